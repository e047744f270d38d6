//! What movement reports, for the log and for whoever chose the goal.

use crate::nav::{Kind, LinkId};
use glam::Vec3;
use serde::Serialize;

/// Why a path was planned.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
pub enum Replan {
    #[default]
    #[serde(rename = "no path")]
    NoPath,
    #[serde(rename = "goal changed")]
    GoalChanged,
    #[serde(rename = "profile changed")]
    ProfileChanged,
    #[serde(rename = "off to the side")]
    OffToTheSide,
    #[serde(rename = "far below")]
    FarBelow,
    #[serde(rename = "fell off")]
    FellOff,
    #[serde(rename = "off the mesh")]
    OffTheMesh,
    #[serde(rename = "link failed")]
    LinkFailed,
    #[serde(rename = "way is shut")]
    WayIsShut,
    #[serde(rename = "errand")]
    Errand,
    #[serde(rename = "giving way")]
    GivingWay,
    #[serde(rename = "long queue")]
    Queue,
    #[serde(rename = "came up for air")]
    Breath,
    #[serde(rename = "tiles changed")]
    TilesChanged,
    #[serde(rename = "stuck")]
    Stuck,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum NavEvent {
    Replan {
        reason: Replan,
        result: &'static str,
        length: f32,
        seconds: f32,
    },
    LinkDone {
        link: LinkId,
        kind: Kind,
    },
    LinkFailed {
        link: LinkId,
        kind: Kind,
        cause: &'static str,
        from: Vec3,
        to: Vec3,
    },
    Unstick {
        attempt: u32,
        remedy: &'static str,
    },
    /// A search for a way round props. `grid` is its corner, its cell size, its columns and its rows.
    Detour {
        result: &'static str,
        wide: bool,
        cells: u32,
        grid: [f32; 5],
    },
    /// Operated a button, a trigger, a door or a breakable, named by its brush model.
    Operated {
        model: usize,
    },
}
