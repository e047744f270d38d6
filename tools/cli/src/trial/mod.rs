//! `surefoot trial`.

mod arms;
mod estimate;
pub mod observer;
mod placement;
mod round;
pub mod scatter;

use crate::hosted::{HostOptions, Hosted, MapFiles};
use crate::output::progress_bar;
use crate::real_server::ServerOptions;
use crate::{replay, say};
use anyhow::{Result, bail};
use arms::{ARMS, Arm};
use estimate::Estimate;
use observer::Run;
use round::{Round, Venue};
use serde_json::json;
use std::path::PathBuf;
use surefoot_maps::{Crossing, Subject};

#[derive(clap::Args)]
pub struct Arguments {
    /// Which courses to run, or all those of `props` or of `footing` [default: all]
    #[arg(value_name = "COURSE")]
    courses: Vec<String>,
    /// Which settings to compare [default: those that each course is for]
    #[arg(long, value_name = "ARM,...", value_delimiter = ',', value_parser = ARMS.each_ref().map(|arm| arm.name))]
    arms: Vec<String>,
    /// Rounds for each course and arm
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

/// A figure's key in JSON, its heading, its decimals, and its value in a run.
type Measure = (&'static str, &'static str, usize, fn(&Run) -> Option<f64>);

const STUCK: Measure = ("stuck_events", "stuck events a run", 2, |run| Some(run.stuck_events.into()));
const STALLS: Measure = ("stalls", "stalls a run", 2, |run| Some(run.stalls.into()));
const ARRIVED: Measure = ("arrived", "share that arrive", 2, |run| Some(run.seconds.is_some().into()));
const SECONDS: Measure = ("seconds", "seconds to cross", 1, |run| run.seconds);
const CELLS: Measure = ("cells_searched", "cells searched a run", 0, |run| Some(run.cells_searched as f64));
const FELL: Measure = ("fell", "share that fall", 2, |run| Some(run.has_fallen.into()));
const REPATHS: Measure = ("landing_repaths", "repaths a run", 2, |run| Some(run.landing_repaths.into()));
const REPEATS: Measure = ("repeated_repaths", "repeated in a place", 2, |run| Some(run.repeated_repaths.into()));
const MEASURES: [Measure; 8] = [STUCK, STALLS, ARRIVED, SECONDS, CELLS, FELL, REPATHS, REPEATS];

/// What the table shows. The JSON has every figure.
fn columns(subject: Subject) -> &'static [Measure] {
    match subject {
        Subject::Props => &[STUCK, ARRIVED, SECONDS, CELLS],
        Subject::Landings => &[STUCK, STALLS, SECONDS, REPATHS, REPEATS],
        Subject::Steering | Subject::Crowds => &[STUCK, STALLS, ARRIVED, SECONDS, FELL],
    }
}

fn table_row(course: &Crossing, [first, arm, tiles]: [&str; 3], cell: impl Fn(Measure) -> String) -> String {
    let cells: String = columns(course.subject).iter().map(|&measure| format!("{:<22}", cell(measure))).collect();
    format!("{first:<16}{arm:<12}{cells}{}", if course.subject == Subject::Props { tiles } else { "" })
        .trim_end()
        .into()
}

fn report(arguments: &Arguments, course: &Crossing, arm: &str, rounds: &[Round]) -> String {
    let estimate = |(.., value): Measure| {
        Estimate::of(&rounds.iter().map(|round| round.runs.iter().filter_map(value).collect()).collect::<Vec<_>>())
    };
    let rebuilds = rounds.iter().flat_map(|round| &round.events).filter(|event| event["event"] == "tiles_rebuilt");
    let tiles = rebuilds.filter_map(|event| event["count"].as_u64()).sum::<u64>() / rounds.len() as u64;
    if !arguments.json {
        let cell = |measure: Measure| estimate(measure).map_or("-".into(), |found| found.to_text(measure.2));
        return table_row(course, [course.name, arm, &tiles.to_string()], cell);
    }
    let runs = rounds.len() * course.bots;
    let mut line = json!({"course": course.name, "arm": arm, "runs": runs, "tiles_rebuilt": tiles});
    MEASURES.into_iter().for_each(|measure| line[measure.0] = json!(estimate(measure).map(Estimate::to_json)));
    line.to_string()
}

/// The host or the server, on the course's map, and the floor for a replay.
fn open_venue(arguments: &Arguments, course: &Crossing) -> Result<(Venue, serde_json::Value)> {
    let files = MapFiles { name: course.name, bsp: &course.map.to_bytes(), annotations: course.annotations.as_bytes() };
    let Some(directory) = &arguments.server.server else {
        let hosted = Hosted::start_from_memory(files, &arguments.host)?;
        let floor = replay::floor(&hosted.nav);
        return Ok((Venue::Host(Box::new(hosted)), floor));
    };
    let floor = replay::floor(&files.bake_for(&arguments.server.mod_name, &arguments.host.bake)?);
    Ok((Venue::on_a_server(&arguments.server, directory, &arguments.host, files)?, floor))
}

fn chosen_courses(names: &[String]) -> Result<Vec<Crossing>> {
    let is_meant = |course: &Crossing, name: &String| {
        *name == course.name || name == if course.subject == Subject::Props { "props" } else { "footing" }
    };
    let mut courses = surefoot_maps::crossings();
    if let Some(unknown) = names.iter().find(|name| !courses.iter().any(|course| is_meant(course, name))) {
        let known: Vec<&str> = courses.iter().map(|course| course.name).collect();
        bail!("there is no course `{unknown}`; there are {}", known.join(", "));
    }
    courses.retain(|course| names.is_empty() || names.iter().any(|name| is_meant(course, name)));
    Ok(courses)
}

fn chosen_arms(names: &[String], subject: Subject) -> Vec<&'static Arm> {
    match names {
        [] => ARMS.iter().filter(|arm| arm.subject == subject).collect(),
        _ => names.iter().filter_map(|name| ARMS.iter().find(|arm| arm.name == name)).collect(),
    }
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let (mut scenes, mut subject) = (Vec::new(), None);
    for course in chosen_courses(&arguments.courses)? {
        if subject.replace(course.subject) != Some(course.subject) && !arguments.json {
            say!("{}", table_row(&course, ["course", "arm", "tiles a round"], |measure| measure.1.into()));
        }
        let (mut venue, floor) = open_venue(arguments, &course)?;
        arguments.exec.iter().for_each(|line| venue.command(line));
        venue.prepare(course.bots)?;
        for arm in chosen_arms(&arguments.arms, course.subject) {
            let title = format!("{}: {}", course.name, arm.name);
            let bar = progress_bar(arguments.rounds.into()).with_message(title.clone());
            let seeds = bar.wrap_iter(0..arguments.rounds).map(|round| u64::from(arguments.seed) + u64::from(round));
            let mut rounds = seeds.map(|seed| venue.play(&course, arm, seed)).collect::<Result<Vec<_>>>()?;
            bar.finish_and_clear();
            say!("{}", report(arguments, &course, arm.name, &rounds));
            if arguments.replay.is_some() {
                scenes.push(replay::scene(&title, &floor, &rounds.swap_remove(0).events));
            }
        }
    }
    arguments.replay.as_ref().map_or(Ok(()), |path| replay::save(path, &scenes))
}
