//! What a bot reports for the event log.

use crate::movement::NavEvent;
use glam::Vec3;
use serde::Serialize;

#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum BotEvent {
    GoalReached {
        goal: Vec3,
        what: String,
        seconds: f32,
        route_seconds: f32,
    },
    GoalMissed {
        goal: Vec3,
        what: String,
        seconds: f32,
        route_seconds: f32,
        reason: &'static str,
    },
    Suicide {
        reason: &'static str,
    },
    Fired {
        weapon: String,
        fire: &'static str,
    },
    /// Something that the game shows to have worked, such as a web that was spun or an enemy that was stunned.
    Did {
        deed: String,
    },
    Behaviour {
        doing: &'static str,
        what: String,
        reason: &'static str,
    },
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Report {
    Bot(BotEvent),
    Nav(NavEvent),
}
