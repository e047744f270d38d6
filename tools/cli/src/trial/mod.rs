//! `surefoot trial`.

mod estimate;
mod observer;
mod round;

use crate::baking::progress_bar;
use crate::hosted::{HostOptions, Hosted};
use crate::real_server::{RealServer, ServerOptions};
use crate::{replay, say};
use anyhow::{Context, Result, bail};
use estimate::Estimate;
use observer::Run;
use round::{BOTS, Round, Venue};
use serde_json::json;
use std::path::{Path, PathBuf};

const ARMS: [&str; 4] = ["none", "tiles", "lookahead", "both"];

#[derive(clap::Args)]
pub struct Arguments {
    /// Which prop courses to run [default: all]
    #[arg(value_name = "COURSE")]
    courses: Vec<String>,
    /// Which defences to compare
    #[arg(long, value_name = "ARM,...", value_delimiter = ',', default_values = ARMS, value_parser = ARMS)]
    arms: Vec<String>,
    /// Rounds of six bots, for each course and arm
    #[arg(long, value_name = "N", default_value_t = 8, value_parser = clap::value_parser!(u32).range(1..=1000))]
    rounds: u32,
    /// The seed of each arm's first round
    #[arg(long, value_name = "K", default_value_t = 1)]
    seed: u32,
    /// A console command to run before each course, such as "pushablemode -1"
    #[arg(long, value_name = "LINE")]
    exec: Vec<String>,
    /// Write the first round of each course and arm as a web page
    #[arg(long, value_name = "FILE.html")]
    replay: Option<PathBuf>,
    /// Print one JSON object for each course and arm
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    host: HostOptions,
    #[command(flatten)]
    server: ServerOptions,
}

/// A column's key in JSON, its heading, its decimals, and its value in a run.
type Measure = (&'static str, &'static str, usize, fn(&Run) -> Option<f64>);

const MEASURES: [Measure; 4] = [
    ("stuck_events", "stuck events a run", 2, |run| Some(run.stuck_events.into())),
    ("arrived", "share that arrive", 2, |run| Some(run.seconds.is_some().into())),
    ("seconds", "seconds to cross", 1, |run| run.seconds),
    ("cells_searched", "cells searched a run", 0, |run| Some(run.cells_searched as f64)),
];

fn table_row(course: &str, arm: &str, cells: [String; 4], tiles: &str) -> String {
    format!("{course:<16}{arm:<10}{}{tiles}", cells.map(|cell| format!("{cell:<22}")).concat())
}

fn report(arguments: &Arguments, course: &str, arm: &str, rounds: &[Round]) -> String {
    let estimate = |(.., value): Measure| {
        Estimate::of(&rounds.iter().map(|round| round.runs.iter().filter_map(value).collect()).collect::<Vec<_>>())
    };
    let rebuilds = rounds.iter().flat_map(|round| &round.events).filter(|event| event["event"] == "tiles_rebuilt");
    let tiles = rebuilds.filter_map(|event| event["count"].as_u64()).sum::<u64>() / rounds.len() as u64;
    if !arguments.json {
        let cells = MEASURES.map(|measure| estimate(measure).map_or("-".into(), |found| found.to_text(measure.2)));
        return table_row(course, arm, cells, &tiles.to_string());
    }
    let mut line = json!({"course": course, "arm": arm, "runs": rounds.len() * BOTS, "tiles_rebuilt": tiles});
    MEASURES.into_iter().for_each(|measure| line[measure.0] = json!(estimate(measure).map(Estimate::to_json)));
    line.to_string()
}

fn open_venue(arguments: &Arguments, name: &str, bsp: &Path, hosted: Hosted) -> Result<Venue> {
    let Some(directory) = &arguments.server.server else { return Ok(Venue::Host(Box::new(hosted))) };
    let map = format!("sf_{name}");
    let copy = arguments.server.maps_folder(directory).join(format!("{map}.bsp"));
    std::fs::copy(bsp, &copy).with_context(|| format!("cannot write {}", copy.display()))?;
    let mut server = RealServer::start(&arguments.server, directory, &map, None)?;
    arguments.host.bake.given_cvars().iter().for_each(|line| server.command(line));
    Ok(Venue::Server { server, map })
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let mut courses = surefoot_maps::prop_courses();
    let known: Vec<&str> = courses.iter().map(|(name, _)| *name).collect();
    if let Some(unknown) = arguments.courses.iter().find(|name| !known.contains(&name.as_str())) {
        bail!("there is no prop course `{unknown}`; there are {}", known.join(", "));
    }
    courses.retain(|(name, _)| arguments.courses.is_empty() || arguments.courses.iter().any(|wanted| wanted == name));
    if !arguments.json {
        say!("{}", table_row("course", "defence", MEASURES.map(|measure| measure.1.into()), "tiles a round"));
    }
    let (folder, mut scenes) = (tempfile::tempdir()?, Vec::new());
    for (name, map) in courses {
        let bsp = folder.path().join(format!("{name}.bsp"));
        std::fs::write(&bsp, map.to_bytes())?;
        let hosted = Hosted::start(&bsp, &arguments.host, None)?;
        let floor = replay::floor(&hosted.nav);
        let mut venue = open_venue(arguments, name, &bsp, hosted)?;
        arguments.exec.iter().for_each(|line| venue.command(line));
        venue.prepare()?;
        for arm in &arguments.arms {
            let bar = progress_bar(arguments.rounds.into()).with_message(format!("{name}: {arm}"));
            let seeds = bar.wrap_iter(0..arguments.rounds).map(|round| u64::from(arguments.seed) + u64::from(round));
            let mut rounds = seeds.map(|seed| venue.play(arm, seed)).collect::<Result<Vec<_>>>()?;
            bar.finish_and_clear();
            say!("{}", report(arguments, name, arm, &rounds));
            if arguments.replay.is_some() {
                scenes.push(replay::scene(&format!("{name}, defence: {arm}"), &floor, &rounds.swap_remove(0).events));
            }
        }
    }
    arguments.replay.as_ref().map_or(Ok(()), |path| replay::save(path, &scenes))
}
