//! `surefoot sim`.

use crate::baking::{first_graph, map_name};
use crate::hosted::{HostOptions, Hosted};
use crate::output::progress_bar;
use crate::picture::{Format, Picture};
use crate::{replay, say};
use anyhow::Result;
use glam::Vec3;
use serde_json::json;
use std::collections::BTreeMap;
use std::path::PathBuf;

const TRAIL_POINTS_A_SECOND: u32 = 10;
/// The trails show the start of a long run, as more would only blot the picture.
const MAX_TRAIL_SECONDS: u32 = 600;
const MAX_REPLAY_SECONDS: u32 = 300;

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(value_name = "MAP.bsp")]
    map: PathBuf,
    #[arg(long, value_name = "N", default_value_t = 8, value_parser = clap::value_parser!(u8).range(1..=31))]
    bots: u8,
    /// How much game time to run
    #[arg(long, value_name = "S", default_value_t = 120, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    seconds: u32,
    /// The same seed gives the same run
    #[arg(long, value_name = "K", default_value_t = 1)]
    seed: u64,
    /// The picture of the trails: a .png or a .svg [default: MAP-trails.png]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Write a replay of the first five minutes, as a web page
    #[arg(long, value_name = "FILE.html")]
    replay: Option<PathBuf>,
    /// Keep the event log here, in place of what the file holds
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// Print the summary as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    host: HostOptions,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let name = map_name(&arguments.map);
    let out = arguments.out.clone().unwrap_or_else(|| format!("{name}-trails.png").into());
    let format = Format::of(&out)?;
    let mut hosted = Hosted::start(&arguments.map, &arguments.host, arguments.log.as_deref())?;
    hosted.host.command(&format!("sf_seed {}", arguments.seed));
    hosted.host.command("surefoot mode tour");
    hosted.host.command(&format!("surefoot add {}", arguments.bots));
    hosted.await_the_mesh();
    let mut recorded = Vec::new();
    if arguments.replay.is_some() {
        hosted.host.command("surefoot watch on");
    }
    let (mut trails, mut counts) = (vec![Vec::<Vec3>::new(); arguments.bots.into()], BTreeMap::<String, usize>::new());
    let bar = progress_bar(arguments.seconds.into()).with_message(format!("{name}: bots on tour"));
    for second in bar.wrap_iter(0..arguments.seconds) {
        for _ in 0..TRAIL_POINTS_A_SECOND {
            hosted.host.run(1.0 / f64::from(TRAIL_POINTS_A_SECOND));
            trails
                .iter_mut()
                .zip(hosted.host.players())
                .filter(|_| second < MAX_TRAIL_SECONDS)
                .for_each(|(trail, player)| trail.push(player.feet));
        }
        for event in hosted.take_events()? {
            *counts.entry(event["event"].as_str().unwrap_or_default().into()).or_default() += 1;
            recorded.extend((arguments.replay.is_some() && second < MAX_REPLAY_SECONDS).then_some(event));
        }
    }
    bar.finish_and_clear();

    let mut picture = Picture::of_floor(&first_graph(&hosted.nav)?, f32::MIN..=f32::MAX, &name);
    trails.iter().enumerate().for_each(|(number, trail)| picture.add_trail(number, trail));
    picture.save(&out, format)?;
    if let Some(path) = &arguments.replay {
        replay::save(path, &[replay::scene(&name, &replay::floor(&hosted.nav), &recorded)])?;
    }

    let [reached, missed, links, failed, unsticks] =
        ["goal_reached", "goal_missed", "link_done", "link_failed", "unstick"]
            .map(|event| counts.get(event).copied().unwrap_or(0));
    let players = hosted.host.players();
    let (distance, deaths) = (
        players.iter().map(|player| player.distance).sum::<f32>().round(),
        players.iter().map(|player| player.deaths).sum::<u32>(),
    );
    if arguments.json {
        let summary = json!({
            "map": name, "bots": players.len(), "seconds": arguments.seconds, "seed": arguments.seed,
            "goals_reached": reached, "goals_missed": missed, "links_taken": links, "links_failed": failed,
            "unstuck_moves": unsticks, "deaths": deaths, "distance": distance, "picture": out.display().to_string(),
        });
        say!("{summary}");
        return Ok(());
    }
    say!("{} bots toured {name} for {} s of game time.", players.len(), arguments.seconds);
    say!("Goals reached: {reached} of {}", reached + missed);
    say!("Links completed: {links} of {}", links + failed);
    say!("Distance: {distance} units. Unstuck moves: {unsticks}. Deaths: {deaths}.");
    say!("Trails: {}", out.display());
    if let Some(path) = &arguments.replay {
        say!("Replay: {}", path.display());
    }
    Ok(())
}
