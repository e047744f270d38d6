//! One goal, from when it is chosen until it is reached or missed.

use super::{BotEvent, Mode};
use crate::movement::{Context, Goal, MoveStatus, Navigator};
use glam::Vec3;

/// A trip is given up after this many times its route's duration, and this many seconds more.
const PATIENCE_FACTOR: f32 = 3.0;
const PATIENCE_SECONDS: f32 = 30.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    Order,
    Mode(Mode),
    /// To try a link, or to fetch what that takes.
    InspectLink,
    InspectRoute,
}

pub(super) struct Trip {
    pub goal: Goal,
    pub purpose: Purpose,
    point: Vec3,
    /// A class name, or a word for what kind of place it is.
    what: String,
    began: f64,
    /// What the first complete route was to take.
    pub route_seconds: Option<f32>,
}

impl Trip {
    pub fn new(cx: &Context, goal: Goal, purpose: Purpose, what: &str) -> Self {
        let point = match goal {
            Goal::Point(point) => point,
            Goal::Through(link) => cx.graph.links.get(link).to,
        };
        Self { goal, purpose, point, what: what.into(), began: cx.now, route_seconds: None }
    }

    /// How the trip has ended, if it has.
    pub fn outcome(
        &mut self,
        cx: &Context,
        status: MoveStatus,
        navigator: &Navigator,
    ) -> Option<Result<(), &'static str>> {
        self.route_seconds = self.route_seconds.or(navigator.route_seconds());
        let allowed = self.route_seconds.unwrap_or(0.0) * PATIENCE_FACTOR + PATIENCE_SECONDS;
        match status {
            MoveStatus::Arrived => Some(Ok(())),
            // An operator's order is followed as far as it can be.
            MoveStatus::Partial if self.purpose != Purpose::Order || navigator.is_at_the_end() => Some(Err("no route")),
            MoveStatus::GoalOffMesh => Some(Err("goal is off the mesh")),
            MoveStatus::GaveUp => Some(Err("stuck")),
            _ => (cx.now - self.began > f64::from(allowed)).then_some(Err("out of time")),
        }
    }

    pub fn report(self, now: f64, outcome: Result<(), &'static str>) -> BotEvent {
        let (goal, what, seconds, route_seconds) =
            (self.point, self.what, (now - self.began) as f32, self.route_seconds.unwrap_or(0.0));
        match outcome {
            Ok(()) => BotEvent::GoalReached { goal, what, seconds, route_seconds },
            Err(reason) => BotEvent::GoalMissed { goal, what, seconds, route_seconds, reason },
        }
    }
}

impl std::fmt::Display for Trip {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "going to {} at {:.0} {:.0} {:.0}", self.what, self.point.x, self.point.y, self.point.z)
    }
}
