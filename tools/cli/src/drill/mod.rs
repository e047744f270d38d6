//! `surefoot drill`: has bots fight on a real server until each ability has been seen to work.

mod catalogue;
mod counter_strike;
mod natural_selection;

use crate::real_server::{LONGEST_SILENCE, RealServer, ServerOptions};
use crate::say;
use anyhow::{Context, Result, ensure};
use catalogue::{Drill, Game, Objective};
use std::path::Path;
use std::time::Instant;

const SETTINGS: [&str; 6] = [
    "surefoot kick all",
    // Marines of less skill seldom earn the late weapons, or hold a place for a gate.
    "sf_skill hard",
    "mp_timelimit 0",
    "mp_logecho 1",
    "mp_logdetail 3",
    "log on",
];
const ROUNDS: [&str; 5] =
    ["mp_freezetime 4", "mp_roundtime 2", "mp_limitteams 0", "mp_autoteambalance 0", "sv_restart 5"];

fn all() -> impl Iterator<Item = &'static Drill> {
    natural_selection::DRILLS.iter().chain(&counter_strike::DRILLS)
}

#[derive(clap::Args)]
pub struct Arguments {
    /// [default: all those of the mod]
    #[arg(value_name = "DRILL", value_parser = all().map(|drill| drill.name).collect::<Vec<_>>())]
    drills: Vec<String>,
    /// The map for the drills of Combat
    #[arg(long, value_name = "MAP", default_value = "co_faceoff")]
    combat: String,
    /// The map for the drill of Classic
    #[arg(long, value_name = "MAP", default_value = "ns_eclipse")]
    classic: String,
    /// The maps for the drills of Counter-Strike: one with bomb sites
    #[arg(long, value_name = "MAP", default_value = "de_dust2")]
    bomb: String,
    /// One with hostages
    #[arg(long, value_name = "MAP", default_value = "cs_italy")]
    hostages: String,
    /// One with a VIP
    #[arg(long, value_name = "MAP", default_value = "as_oilrig")]
    vip: String,
    /// Give a drill up after this many minutes of the game's time
    #[arg(long, value_name = "N", default_value_t = 40)]
    minutes: u16,
    #[command(flatten)]
    server: ServerOptions,
}

impl Drill {
    fn map<'a>(&self, arguments: &'a Arguments) -> &'a str {
        match self.game {
            Game::Combat(..) => &arguments.combat,
            Game::Classic(..) => &arguments.classic,
            Game::Rounds(Objective::Bomb, ..) | Game::Arsenal => &arguments.bomb,
            Game::Rounds(Objective::Hostages, ..) => &arguments.hostages,
            Game::Rounds(Objective::Vip, ..) => &arguments.vip,
        }
    }

    fn is_of_rounds(&self) -> bool {
        matches!(self.game, Game::Rounds(..) | Game::Arsenal)
    }

    fn settings(&self) -> Vec<String> {
        let own: Vec<&str> = match self.game {
            Game::Combat(_, harm) | Game::Classic(_, harm) => {
                let teams = ["mp_combattime 60", "surefoot add 6 marines", "surefoot add 6 aliens"];
                return teams.map(String::from).into_iter().chain([format!("mp_team1damagepercent {harm}")]).collect();
            }
            Game::Rounds(.., lines) => lines.into(),
            Game::Arsenal => counter_strike::RICH_SIDES.into(),
        };
        ROUNDS.into_iter().chain(own).map(String::from).collect()
    }

    /// What is laid over the build orders or the buying, when some abilities have been seen.
    fn orders(&self, seen: &[Option<f64>]) -> String {
        match self.game {
            Game::Combat([marines, aliens], _) => {
                format!("[combat marines]\ndrill {marines}\n[combat aliens]\ndrill {aliens}\n")
            }
            Game::Classic(order, _) => format!("[commander]\norder {order}\n"),
            Game::Rounds(_, buying, _) => format!("[both]\n{buying}\n"),
            Game::Arsenal => {
                let unseen = self.abilities.iter().zip(seen).filter(|(_, seen)| seen.is_none());
                let next =
                    |side: &str| unseen.clone().find_map(|((line, _), _)| line.strip_prefix(side)).unwrap_or_default();
                let [t, ct] = ["[t]", "[ct]"].map(|side| format!("{side}\n{}\n", next(side)));
                format!("[both]\nguns none\ncheap_guns none\nsnipers 0\npistols none\ngrenades none\n{t}{ct}")
            }
        }
    }
}

/// The game's time at which each ability was first seen.
fn play(arguments: &Arguments, directory: &Path, drill: &Drill) -> Result<Vec<Option<f64>>> {
    let (builds, mut orders) = (tempfile::NamedTempFile::new()?, None);
    let mut server = RealServer::start(&arguments.server, directory, drill.map(arguments), None)?;
    let (mut seen, mut time, mut last_news) = (vec![None; drill.abilities.len()], 0.0, Instant::now());
    server.command("surefoot add 1");
    while seen.contains(&None) && time < f64::from(arguments.minutes) * 60.0 {
        let (events, console) = (server.wait()?, server.process.new_lines()?);
        // Some engines run the game's own settings after those on the console, so these wait for a bot to be in.
        if !events.is_empty() && orders != Some(drill.orders(&seen)) {
            let is_first = orders.is_none();
            std::fs::write(&builds, orders.insert(drill.orders(&seen)))?;
            server.command(&format!("surefoot builds \"{}\"", builds.path().display()));
            let lines = if is_first {
                [SETTINGS.map(String::from).into(), drill.settings()].concat()
            } else {
                vec!["sv_restart 1".into()]
            };
            lines.iter().for_each(|line| server.command(line));
        }
        if let Some(last) = events.last() {
            (time, last_news) = (last["time"].as_f64().unwrap_or(time), Instant::now());
        }
        ensure!(
            last_news.elapsed() < LONGEST_SILENCE,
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
    let has_rounds = ["cstrike", "czero"].iter().any(|name| arguments.server.mod_name.to_lowercase().starts_with(name));
    let is_wanted = |drill: &&Drill| match &arguments.drills[..] {
        [] => drill.is_of_rounds() == has_rounds,
        names => names.iter().any(|name| name == drill.name),
    };
    for drill in all().filter(is_wanted) {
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
