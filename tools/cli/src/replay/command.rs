//! `surefoot replay`.

use super::page;
use crate::baking::{Subject, map_name};
use crate::say;
use anyhow::{Context, Result, ensure};
use serde_json::Value;
use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::PathBuf;

/// A browser opens a page with this much of a log in a few seconds.
const MAX_SCENE_BYTES: usize = 64 << 20;
const MAX_LINE_BYTES: u64 = 1 << 20;
const SHOWN: [&str; 5] = ["snapshot", "outlook", "behaviour", "died", "did"];

#[derive(clap::Args)]
pub struct Arguments {
    /// An event log that was written under `surefoot watch on`
    #[arg(long, value_name = "FILE")]
    log: PathBuf,
    /// The web page to write
    #[arg(long, value_name = "FILE", default_value = "replay.html")]
    out: PathBuf,
    /// Leave out what came before this many seconds of the map's time
    #[arg(long, value_name = "SECONDS", default_value_t = 0)]
    from: u32,
    /// Leave out what came after this many
    #[arg(long, value_name = "SECONDS")]
    to: Option<u32>,
    #[command(flatten)]
    subject: Subject,
}

/// The log's events, a list for each time that the map was played.
fn matches(arguments: &Arguments, map: &str) -> Result<Vec<Vec<Value>>> {
    let name = arguments.log.display();
    let mut reader = BufReader::new(File::open(&arguments.log).with_context(|| format!("cannot open {name}"))?);
    let wanted = f64::from(arguments.from)..=arguments.to.map_or(f64::MAX, f64::from);
    let (mut matches, mut is_this_map, mut bytes, mut line) = (vec![Vec::new()], true, 0, Vec::new());
    for number in 1.. {
        line.clear();
        let length = reader
            .by_ref()
            .take(MAX_LINE_BYTES)
            .read_until(b'\n', &mut line)
            .with_context(|| format!("cannot read {name}"))?;
        ensure!(
            (length as u64) < MAX_LINE_BYTES,
            "{name}, line {number}: it is over 1 MB long, so this is no event log"
        );
        let event: Value = match serde_json::from_slice(&line) {
            Ok(event) => event,
            // The server may still be writing the last.
            Err(_) if !line.ends_with(b"\n") => break,
            Err(_) if line.trim_ascii().is_empty() => continue,
            Err(error) => return Err(error).with_context(|| format!("{name}, line {number}: it is no event")),
        };
        let is_shown = SHOWN.iter().any(|kind| event["event"] == *kind)
            && event["time"].as_f64().is_some_and(|it| wanted.contains(&it));
        if event["event"] == "nav_ready" {
            is_this_map = event["map"].as_str().is_some_and(|name| name.eq_ignore_ascii_case(map));
            matches.push(Vec::new());
        } else if let Some(events) = matches.last_mut().filter(|_| is_shown && is_this_map) {
            bytes += length;
            ensure!(bytes < MAX_SCENE_BYTES, "{name} has over 64 MB to show; choose a part with --from and --to");
            events.push(event);
        }
    }
    matches.retain(|events| events.iter().any(|event| event["event"] == "snapshot"));
    ensure!(
        !matches.is_empty(),
        "{name} has no snapshots of {map} in that time; `surefoot watch on` has the server write them"
    );
    Ok(matches)
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let map = map_name(&arguments.subject.map);
    let (matches, floor) = (matches(arguments, &map)?, page::floor(&arguments.subject.nav()?));
    let scene = |(number, events): (u32, &Vec<Value>)| page::scene(&format!("{map}, match {number}"), &floor, events);
    page::save(&arguments.out, &(1..).zip(&matches).map(scene).collect::<Vec<_>>())?;
    say!("{}", arguments.out.display());
    Ok(())
}
