//! Runs the bots on one map of a sweep, in the host or on a server.

use super::Arguments;
use super::tally::Tally;
use crate::baking::map_name;
use crate::hosted::Hosted;
use crate::real_server::{LONGEST_SILENCE, RealServer};
use anyhow::{Result, ensure};
use std::path::Path;
use std::time::Instant;

pub(super) fn mode(arguments: &Arguments) -> &str {
    arguments.mode.as_deref().unwrap_or(if arguments.server.server.is_some() { "play" } else { "tour" })
}

pub(super) fn play(arguments: &Arguments, bsp: &Path) -> Result<Tally> {
    let script = [
        format!("sf_seed {}", arguments.seed),
        format!("surefoot mode {}", mode(arguments)),
        "surefoot watch on".into(),
        format!("surefoot add {}", arguments.bots),
    ];
    let mut tally = Tally::new(arguments.seconds);
    let Some(directory) = &arguments.server.server else {
        let mut hosted = Hosted::start(bsp, &arguments.host, None)?;
        script.iter().for_each(|line| hosted.host.command(line));
        hosted.await_the_mesh();
        for _ in 0..arguments.seconds {
            hosted.host.run(1.0);
            hosted.take_events()?.iter().for_each(|event| tally.take(event));
        }
        return Ok(tally);
    };
    let mut server = RealServer::start(&arguments.server, directory, &map_name(bsp), None)?;
    let match_rules = ["mp_timelimit 0", "mp_fraglimit 0"].map(String::from);
    match_rules.iter().chain(&arguments.host.bake.given_cvars()).chain(&script).for_each(|line| server.command(line));
    let mut last_heard = Instant::now();
    while !tally.is_over() {
        for event in server.wait()? {
            tally.take(&event);
            last_heard = Instant::now();
        }
        ensure!(last_heard.elapsed() < LONGEST_SILENCE, server.silence());
    }
    Ok(tally)
}
