//! `surefoot drill`: has bots fight on a real server of Natural Selection until each ability has been seen to work.

mod catalogue;

use crate::real_server::{RealServer, ServerOptions};
use crate::say;
use anyhow::{Context, Result, ensure};
use catalogue::{DRILLS, Drill, Game};
use std::path::Path;
use std::time::{Duration, Instant};

/// A plugin that is loaded logs something well within this.
const SILENCE: Duration = Duration::from_secs(60);
const SETTINGS: [&str; 8] = [
    // Marines of less skill seldom earn the late weapons, or hold a place for a gate.
    "sf_skill hard",
    "mp_timelimit 0",
    "mp_combattime 60",
    "mp_logecho 1",
    "mp_logdetail 3",
    "log on",
    "surefoot add 6 marines",
    "surefoot add 6 aliens",
];

#[derive(clap::Args)]
pub struct Arguments {
    /// [default: all]
    #[arg(value_name = "DRILL", value_parser = DRILLS.map(|drill| drill.name))]
    drills: Vec<String>,
    /// The map for the drills of Combat
    #[arg(long, value_name = "MAP", default_value = "co_faceoff")]
    combat: String,
    /// The map for the drill of Classic
    #[arg(long, value_name = "MAP", default_value = "ns_eclipse")]
    classic: String,
    /// Give a drill up after this many minutes of the game's time
    #[arg(long, value_name = "N", default_value_t = 40)]
    minutes: u16,
    #[command(flatten)]
    server: ServerOptions,
}

/// The game's time at which each ability was first seen.
fn play(arguments: &Arguments, directory: &Path, drill: &Drill) -> Result<Vec<Option<f64>>> {
    let (map, orders) = match drill.game {
        Game::Combat([marines, aliens]) => {
            (&arguments.combat, format!("[combat marines]\ndrill {marines}\n[combat aliens]\ndrill {aliens}\n"))
        }
        Game::Classic(order) => (&arguments.classic, format!("[commander]\norder {order}\n")),
    };
    let builds = tempfile::NamedTempFile::new()?;
    std::fs::write(&builds, orders)?;
    let mut server = RealServer::start(&arguments.server, directory, map, None)?;
    let (mut seen, mut time, mut last_news) = (vec![None; drill.abilities.len()], 0.0, Instant::now());
    server.command("surefoot add 1 marines");
    while seen.contains(&None) && time < f64::from(arguments.minutes) * 60.0 {
        server.wait()?;
        let (events, console) = (server.events.read()?, server.process.new_lines()?);
        // Some engines run the game's own settings after those on the console, so these wait for a bot to be in.
        if time == 0.0 && !events.is_empty() {
            server.command(&format!("surefoot builds \"{}\"", builds.path().display()));
            server.command(&format!("mp_team1damagepercent {}", drill.marines_harm_percent));
            ["surefoot kick all"].iter().chain(&SETTINGS).for_each(|line| server.command(line));
        }
        if let Some(last) = events.last() {
            (time, last_news) = (last["time"].as_f64().unwrap_or(time), Instant::now());
        }
        ensure!(
            last_news.elapsed() < SILENCE,
            "no bot is playing. The server's last lines were:\n{}",
            server.process.last_words()
        );
        for (seen, (_, sign)) in seen.iter_mut().zip(drill.abilities).filter(|(seen, _)| seen.is_none()) {
            let is_seen =
                console.iter().any(|line| sign.is_in_line(line)) || events.iter().any(|event| sign.is_in_event(event));
            *seen = is_seen.then_some(time);
        }
    }
    Ok(seen)
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let directory = arguments.server.server.as_deref().context("drills need the real game: give --server and --mod")?;
    let mut missing = Vec::new();
    for drill in DRILLS
        .iter()
        .filter(|drill| arguments.drills.is_empty() || arguments.drills.iter().any(|name| name == drill.name))
    {
        for (seen, &(ability, _)) in play(arguments, directory, drill)?.into_iter().zip(drill.abilities) {
            say!(
                "{:<8} {ability:<20} {}",
                drill.name,
                seen.map_or("not seen".into(), |time| format!("after {time:.0} s"))
            );
            missing.extend(seen.is_none().then_some(ability));
        }
    }
    ensure!(missing.is_empty(), "these were not seen: {}", missing.join(", "));
    Ok(())
}
