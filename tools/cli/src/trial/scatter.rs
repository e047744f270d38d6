//! `surefoot scatter`: tours of any map, without props and with them.

use super::observer::{Trails, episodes, extend_trails};
use super::placement::scatter;
use super::round::Venue;
use crate::baking::first_graph;
use crate::hosted::{HostOptions, Hosted, MapFiles};
use crate::output::{progress_bar, write};
use crate::real_server::ServerOptions;
use crate::say;
use anyhow::{Context, Result, ensure};
use glam::{IVec3, Vec3};
use serde_json::{Value, json};
use std::collections::HashSet;
use std::path::PathBuf;
use surefoot::map::Bsp;

/// On a tour, a bot is stuck when it stays within this many units for this many seconds.
const STUCK_RADIUS: f32 = 40.0;
const STUCK_SECONDS: f64 = 3.0;
const CELL_SIZE: Vec3 = Vec3::new(64.0, 64.0, 128.0);

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(value_name = "MAP.bsp")]
    map: PathBuf,
    #[arg(long, value_name = "N", default_value_t = 60, value_parser = clap::value_parser!(u16).range(1..=400))]
    props: u16,
    #[arg(long, value_name = "N", default_value_t = 12, value_parser = clap::value_parser!(u8).range(1..=31))]
    bots: u8,
    /// The game time of each tour
    #[arg(long, value_name = "S", default_value_t = 600, value_parser = clap::value_parser!(u32).range(1..=86_400))]
    seconds: u32,
    /// Chooses the places of the props, and the bots' goals
    #[arg(long, value_name = "K", default_value_t = 1)]
    seed: u64,
    /// Write the map with its props, and run no tour
    #[arg(long, value_name = "FILE.bsp")]
    out: Option<PathBuf>,
    /// Print one JSON object for each tour
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    host: HostOptions,
    #[command(flatten)]
    server: ServerOptions,
}

#[derive(Default)]
struct Tour {
    trails: Trails,
    goals_reached: usize,
    goals_missed: usize,
}

impl Tour {
    fn record(&mut self, event: &Value) {
        self.goals_reached += usize::from(event["event"] == "goal_reached");
        self.goals_missed += usize::from(event["event"] == "goal_missed");
        extend_trails(&mut self.trails, event);
    }

    fn cells(&self) -> HashSet<IVec3> {
        self.trails.values().flatten().map(|sample| (sample.at / CELL_SIZE).floor().as_ivec3()).collect()
    }
}

fn tour(arguments: &Arguments, name: &str, bsp: &[u8], annotations: &[u8]) -> Result<Tour> {
    let files = MapFiles { name, bsp, annotations };
    let mut venue = match &arguments.server.server {
        Some(directory) => Venue::on_a_server(&arguments.server, directory, &arguments.host, files)?,
        None => Venue::Host(Box::new(Hosted::start_from_memory(files, &arguments.host)?)),
    };
    venue.command(&format!("sf_seed {}", arguments.seed));
    venue.prepare(arguments.bots.into())?;
    venue.command("sf_max_stuck_time 30");
    venue.command("surefoot mode tour");
    let (mut tour, mut began, seconds) = (Tour::default(), None, f64::from(arguments.seconds));
    let bar = progress_bar(arguments.seconds.into()).with_message(format!("{name}: bots on tour"));
    loop {
        for event in venue.read_until(|events| !events.is_empty())? {
            let time = event["time"].as_f64().context("an event has no time")?;
            let elapsed = time - *began.get_or_insert(time);
            if elapsed > seconds {
                bar.finish_and_clear();
                return Ok(tour);
            }
            bar.set_position(elapsed as u64);
            tour.record(&event);
        }
    }
}

fn report(arguments: &Arguments, props: u16, tour: &Tour, plain_cells: &HashSet<IVec3>) -> String {
    let stuck = tour.trails.values().flat_map(|trail| episodes(trail, STUCK_RADIUS, STUCK_SECONDS));
    let stuck: Vec<f64> = stuck.map(|(_, length)| length).collect();
    let per_hour = stuck.len() as f64 * 3600.0 / (f64::from(arguments.seconds) * f64::from(arguments.bots));
    let (longest, cells) = (stuck.iter().copied().fold(0.0, f64::max), tour.cells());
    let share = cells.intersection(plain_cells).count() as f64 / plain_cells.len().max(1) as f64;
    let (reached, missed) = (tour.goals_reached, tour.goals_missed);
    if arguments.json {
        let line = json!({
            "props": props, "stuck_per_hour": per_hour, "longest_stuck_seconds": longest, "cells": cells.len(),
            "share_of_cells": share, "goals_reached": reached, "goals_missed": missed,
        });
        return line.to_string();
    }
    format!(
        "{props} props: each bot was stuck {per_hour:.2} times an hour, for {longest:.1} s at most. They entered {} cells, \
         and {:.0}% of those entered without props. They reached {reached} goals of {}.",
        cells.len(),
        share * 100.0,
        reached + missed
    )
}

pub fn run(arguments: &Arguments) -> Result<()> {
    ensure!(
        arguments.host.bake.entities.is_none(),
        "props are added to the map's own entities, so --entities cannot be used"
    );
    let order = arguments.host.bake.order_for(
        arguments.server.mod_in_play(),
        &arguments.map,
        &arguments.host.navmeshes,
        None,
    )?;
    let nav = order.nav(&arguments.host.navmeshes)?;
    let graph = first_graph(&nav)?;
    let props = scatter(&graph, arguments.props.into(), arguments.seed)?;
    let plain = std::fs::read(&arguments.map)?;
    let furnished =
        surefoot_maps::with_pushables(&plain, Bsp::parse(&plain)?.1, &props).context("the map has no model")?;
    if let Some(path) = &arguments.out {
        return write(path, furnished);
    }
    let annotations = if order.annotations.exists() { std::fs::read(&order.annotations)? } else { Vec::new() };
    let without = tour(arguments, "scatter_plain", &plain, &annotations)?;
    say!("{}", report(arguments, 0, &without, &without.cells()));
    let with = tour(arguments, "scatter_props", &furnished, &annotations)?;
    say!("{}", report(arguments, arguments.props, &with, &without.cells()));
    Ok(())
}
