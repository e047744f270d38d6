//! `surefoot verify`: runs the plugin's own `verify` command, on the headless host or on a real server.

use crate::baking::map_name;
use crate::hosted::{HostOptions, Hosted};
use crate::output::progress_bar;
use crate::real_server::{LONGEST_SILENCE, RealServer, ServerOptions};
use crate::say;
use anyhow::{Result, ensure};
use serde_json::{Map, Value, json};
use std::path::PathBuf;
use std::time::Instant;
use surefoot::bot::Verdict;

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(value_name = "MAP.bsp")]
    map: PathBuf,
    /// How many sampled routes to travel
    #[arg(long, value_name = "N", default_value_t = 100)]
    routes: u16,
    /// More bots finish sooner on a server that runs in real time, and get in each other's way
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=31))]
    bots: u8,
    #[arg(long, value_name = "K", default_value_t = 1)]
    seed: u64,
    /// Fail if a smaller percentage of the links, or of the routes, passes
    #[arg(long, value_name = "PERCENT", default_value_t = 98.0)]
    require: f64,
    /// Keep the event log here, in place of what the file holds
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    host: HostOptions,
    #[command(flatten)]
    server: ServerOptions,
}

struct Outcome {
    verdict: Verdict,
    /// `links` and `links_passed` for each move that requires something. An older plugin gives none.
    feats: Map<String, Value>,
}

/// Calls `advance` for the latest events until the verdict is among them.
fn await_verdict(name: &str, mut advance: impl FnMut() -> Result<Vec<Value>>) -> Result<Outcome> {
    let bar =
        progress_bar(1).with_message(format!("{name}: verifying")).with_finish(indicatif::ProgressFinish::AndClear);
    loop {
        for mut event in advance()? {
            match event["event"].as_str() {
                Some("verified") => {
                    let feats: Option<_> = serde_json::from_value(event["feats"].take())?;
                    return Ok(Outcome {
                        verdict: serde_json::from_value(event["verdict"].take())?,
                        feats: feats.unwrap_or_default(),
                    });
                }
                Some("verify_progress") => {
                    bar.set_length(event["total"].as_u64().unwrap_or(1));
                    bar.set_position(event["done"].as_u64().unwrap_or(0));
                }
                _ => {}
            }
        }
    }
}

fn obtain_verdict(arguments: &Arguments, name: &str) -> Result<Outcome> {
    let script = [
        format!("sf_seed {}", arguments.seed),
        format!("surefoot add {}", arguments.bots),
        format!("surefoot verify {}", arguments.routes),
    ];
    let Some(directory) = &arguments.server.server else {
        let mut hosted = Hosted::start(&arguments.map, &arguments.host, arguments.log.as_deref())?;
        script.iter().for_each(|line| hosted.host.command(line));
        return await_verdict(name, || {
            hosted.host.run(10.0);
            hosted.take_events()
        });
    };
    let mut server = RealServer::start(&arguments.server, directory, name, arguments.log.as_deref())?;
    let rules = arguments.host.bake.given_cvars();
    ["mp_timelimit 0".into()].iter().chain(&rules).chain(&script).for_each(|line| server.command(line));
    let (began, mut has_spoken) = (Instant::now(), false);
    await_verdict(name, || {
        let events = server.wait()?;
        has_spoken |= !events.is_empty();
        ensure!(has_spoken || began.elapsed() < LONGEST_SILENCE, server.silence());
        Ok(events)
    })
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let Outcome { verdict, feats } = obtain_verdict(arguments, &map_name(&arguments.map))?;
    let percent = |passed: usize, all: usize| if all == 0 { 100.0 } else { passed as f64 * 100.0 / all as f64 };
    let (links, routes) =
        (percent(verdict.links_passed, verdict.links), percent(verdict.routes_passed, verdict.routes));
    if arguments.json {
        let mut all = json!(verdict);
        all["feats"] = json!(feats);
        say!("{all}");
    } else {
        for failure in &verdict.failures {
            say!("{} from {:.0} to {:.0}: {}", failure.kind, failure.from, failure.to, failure.cause);
        }
        say!(
            "Links at the first try: {} of {} ({links:.1}%). No route can use another {}.",
            verdict.links_passed,
            verdict.links,
            verdict.links_out_of_use
        );
        for (name, tally) in &feats {
            say!("  Of those, {name}: {} of {}", tally["links_passed"], tally["links"]);
        }
        say!("Routes: {} of {}", verdict.routes_passed, verdict.routes);
    }
    ensure!(links.min(routes) >= arguments.require, "fewer than {}% passed", arguments.require);
    Ok(())
}
