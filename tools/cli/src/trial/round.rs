//! One round: a fresh level, and the bots sent across it.

use super::arms::Arm;
use super::observer::{Run, observe, point};
use crate::hosted::{self, HostOptions, Hosted, MapFiles};
use crate::output::write;
use crate::real_server::{RealServer, ServerOptions};
use anyhow::{Result, ensure};
use glam::{Vec2, Vec3};
use serde_json::Value;
use std::path::Path;
use std::time::{Duration, Instant};
use surefoot::plugin::paths::{Paths, file_for_map};
use surefoot_maps::{COURSE_END, Crossing};

const GOALS_A_ROW: usize = 6;
/// Between the bots' goals, and how far the seed moves each, in units.
const GOAL_SPACING: f32 = 80.0;
const GOAL_JITTER: f32 = 16.0;
const ORDERS_A_LINE: usize = 6;
const PATIENCE: Duration = Duration::from_secs(180);

pub enum Venue {
    Host(Box<Hosted>),
    Server { server: RealServer, map: String },
}

pub struct Round {
    pub runs: Vec<Run>,
    pub events: Vec<Value>,
}

fn count(events: &[Value], kind: &str) -> usize {
    events.iter().filter(|event| event["event"] == kind).count()
}

impl Venue {
    /// Writes a map and its annotations into a server's folder as `sf_<name>`, and starts the server on it.
    pub fn on_a_server(
        options: &ServerOptions,
        directory: &Path,
        host: &HostOptions,
        MapFiles { name, bsp, annotations }: MapFiles,
    ) -> Result<Self> {
        let (map, game) = (format!("sf_{name}"), options.mod_folder(directory));
        ensure!(game.is_dir(), "there is no folder {}", game.display());
        write(&file_for_map(&game.join("maps"), &map, "bsp"), bsp)?;
        if !annotations.is_empty() {
            write(&file_for_map(&Paths::new(game).navmeshes(), &map, "toml"), annotations)?;
        }
        let mut server = RealServer::start(options, directory, &map, None)?;
        host.bake.given_cvars().iter().for_each(|line| server.command(line));
        Ok(Self::Server { server, map })
    }

    pub fn command(&mut self, line: &str) {
        match self {
            Self::Host(hosted) => hosted.host.command(line),
            Self::Server { server, .. } => server.command(line),
        }
    }

    pub fn read_until(&mut self, is_enough: impl Fn(&[Value]) -> bool) -> Result<Vec<Value>> {
        let (mut events, began) = (Vec::new(), Instant::now());
        while !is_enough(&events) {
            events.extend(match self {
                Self::Host(hosted) => {
                    hosted.host.run(1.0);
                    hosted.take_events()?
                }
                Self::Server { server, .. } => server.wait()?,
            });
            ensure!(
                began.elapsed() < PATIENCE,
                "the round does not end; is the plugin installed, with enough free slots?"
            );
        }
        Ok(events)
    }

    /// Gets the bots on to the first level, so that every round can begin with a level change.
    pub fn prepare(&mut self, bots: usize) -> Result<()> {
        for line in ["mp_timelimit 0", "sf_max_stuck_time 0", "surefoot mode hold", "surefoot watch on"] {
            self.command(line);
        }
        self.command(&format!("surefoot add {bots}"));
        self.await_bots(bots).map(drop)
    }

    fn await_bots(&mut self, bots: usize) -> Result<Vec<Value>> {
        self.read_until(|events| count(events, "joined") >= bots && count(events, "nav_ready") > 0)
    }

    pub fn play(&mut self, course: &Crossing, arm: &Arm, seed: u64) -> Result<Round> {
        self.command(&format!("sf_seed {seed}"));
        arm.commands().for_each(|line| self.command(&line));
        match self {
            Self::Host(hosted) => hosted.host.change_level(hosted::MAP)?,
            Self::Server { server, map } => server.command(&format!("changelevel {map}")),
        }
        let mut events = self.await_bots(course.bots)?;
        let orders = orders(course, &events, seed);
        if let Some([x, y, z]) = course.watched {
            self.command(&format!("surefoot look all {x} {y} {z}"));
        }
        let order =
            |(name, goal): &(String, Vec3)| format!("surefoot goto \"{name}\" {} {} {}", goal.x, goal.y, goal.z);
        let lines: Vec<String> = orders.iter().map(order).collect();
        match self {
            Self::Host(hosted) => lines.iter().for_each(|line| hosted.host.command(line)),
            // A server reads a short line a frame at best, and the bots are to set off together.
            Self::Server { server, .. } => lines.chunks(ORDERS_A_LINE).for_each(|some| server.command(&some.join(";"))),
        }
        let is_over = |events: &[Value]| count(events, "goal_reached") + count(events, "goal_missed") >= course.bots;
        events.extend(self.read_until(is_over)?);
        let runs = orders.iter().map(|(name, goal)| observe(&events, name, *goal, course.fall_line as f32)).collect();
        Ok(Round { runs, events })
    }
}

/// A goal for each bot that has joined, at the other end from where it stands.
fn orders(course: &Crossing, events: &[Value], seed: u64) -> Vec<(String, Vec3)> {
    let (mut random, joins) =
        (fastrand::Rng::with_seed(seed), events.iter().filter(|event| event["event"] == "joined"));
    let mut bots: Vec<_> = joins.filter_map(|event| Some((event["bot"].as_str()?, point(&event["at"])?))).collect();
    random.shuffle(&mut bots);
    let order = |(place, (name, start)): (usize, (&str, Vec3))| {
        let jitter = (Vec2::new(random.f32(), random.f32()) * 2.0 - 1.0) * GOAL_JITTER;
        let (row, column) =
            ((place / GOALS_A_ROW) as f32, (place % GOALS_A_ROW) as f32 - (GOALS_A_ROW - 1) as f32 / 2.0);
        let goal = (Vec2::X * COURSE_END as f32 + Vec2::new(row, column) * GOAL_SPACING + jitter).round();
        let goal = if start.x < 0.0 { goal.extend(course.far_height as f32) } else { Vec3::new(-goal.x, goal.y, 0.0) };
        (name.into(), goal)
    };
    bots.into_iter().enumerate().map(order).collect()
}
