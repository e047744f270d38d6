//! One goal, from when it is chosen until it is reached or missed.

use crate::bot::report::BotEvent;
use crate::movement::{Context, Goal, MoveStatus, Navigator};
use glam::Vec3;

/// How a trip has ended, if it has.
pub type Outcome = Option<Result<(), &'static str>>;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    Order,
    Play,
    /// To try a link, or to fetch what that takes.
    InspectLink,
    InspectRoute,
}

pub(crate) struct Trip {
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

    pub fn outcome(&mut self, status: MoveStatus, navigator: &Navigator) -> Outcome {
        self.route_seconds = self.route_seconds.or(navigator.route_seconds());
        match status {
            MoveStatus::Arrived => Some(Ok(())),
            // An operator's order is followed as far as it can be.
            MoveStatus::Partial if self.purpose != Purpose::Order || navigator.is_at_the_end() => Some(Err("no route")),
            MoveStatus::GoalOffMesh => Some(Err("goal is off the mesh")),
            MoveStatus::GaveUp => Some(Err(navigator.gave_up_because())),
            _ => None,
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
