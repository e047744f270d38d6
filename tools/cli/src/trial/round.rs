//! One round: a fresh level, and six bots sent across it.

use super::observer::{Run, observe};
use crate::hosted::{self, Hosted};
use crate::real_server::RealServer;
use anyhow::{Result, bail, ensure};
use glam::Vec2;
use serde_json::Value;
use std::time::{Duration, Instant};
use surefoot_maps::PROP_COURSE_END;

pub const BOTS: usize = 6;
/// Between the bots' goals, and how far the seed moves each, in units.
const GOAL_SPACING: f32 = 80.0;
const GOAL_JITTER: f32 = 16.0;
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
    pub fn command(&mut self, line: &str) {
        match self {
            Self::Host(hosted) => hosted.host.command(line),
            Self::Server { server, .. } => server.command(line),
        }
    }

    fn read_until(&mut self, is_enough: impl Fn(&[Value]) -> bool) -> Result<Vec<Value>> {
        let (mut events, began) = (Vec::new(), Instant::now());
        while !is_enough(&events) {
            events.extend(match self {
                Self::Host(hosted) => {
                    hosted.host.run(1.0);
                    hosted.check_health().and_then(|()| hosted.events.read())?
                }
                Self::Server { server, .. } => server.wait().and_then(|()| server.events.read())?,
            });
            if let Some(failure) = events.iter().find(|event| event["event"] == "nav_failed") {
                bail!("the plugin cannot bake the course: {}", failure["cause"]);
            }
            ensure!(
                began.elapsed() < PATIENCE,
                "the round does not end; is the plugin installed, with {BOTS} free slots?"
            );
        }
        Ok(events)
    }

    /// Gets the bots on to the first level, so that every round can begin with a level change.
    pub fn prepare(&mut self) -> Result<()> {
        for line in ["mp_timelimit 0", "sf_max_stuck_time 0", "surefoot mode hold", "surefoot watch on"] {
            self.command(line);
        }
        self.command(&format!("surefoot add {BOTS}"));
        self.await_bots().map(drop)
    }

    fn await_bots(&mut self) -> Result<Vec<Value>> {
        self.read_until(|events| count(events, "joined") >= BOTS && count(events, "nav_ready") > 0)
    }

    pub fn play(&mut self, defence: &str, seed: u64) -> Result<Round> {
        self.command(&format!("sf_seed {seed}"));
        self.command(&format!("sf_prop_defence {defence}"));
        match self {
            Self::Host(hosted) => hosted.host.change_level(hosted::MAP)?,
            Self::Server { server, map } => server.command(&format!("changelevel {map}")),
        }
        let (mut events, mut random) = (self.await_bots()?, fastrand::Rng::with_seed(seed));
        let joins = events.iter().filter(|event| event["event"] == "joined");
        let mut names: Vec<String> = joins.filter_map(|event| event["bot"].as_str().map(String::from)).collect();
        random.shuffle(&mut names);
        let goal = |place: usize| {
            let jitter = (Vec2::new(random.f32(), random.f32()) * 2.0 - 1.0) * GOAL_JITTER;
            (Vec2::new(PROP_COURSE_END as f32, (place as f32 - (BOTS - 1) as f32 / 2.0) * GOAL_SPACING) + jitter)
                .round()
        };
        let orders: Vec<(&String, Vec2)> = names.iter().zip((0..BOTS).map(goal)).collect();
        let lines = orders.iter().map(|(name, goal)| format!("surefoot goto \"{name}\" {} {} 0", goal.x, goal.y));
        match self {
            Self::Host(hosted) => lines.for_each(|line| hosted.host.command(&line)),
            // A server reads a line a frame at best, and the bots are to set off together.
            Self::Server { server, .. } => server.command(&lines.collect::<Vec<_>>().join(";")),
        }
        events.extend(self.read_until(|events| count(events, "goal_reached") + count(events, "goal_missed") >= BOTS)?);
        Ok(Round { runs: orders.iter().map(|(name, goal)| observe(&events, name, *goal)).collect(), events })
    }
}
