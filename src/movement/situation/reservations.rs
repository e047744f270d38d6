//! What bots reserve, and show to each other: a turn in a narrow place, or a place on a lift.

use crate::map::Need;
use glam::Vec3;

/// A claim or a place lapses if it is not renewed for this long, in seconds.
pub const CLAIM_SECONDS: f64 = 0.5;
pub const MAX_POINTS: usize = 16;

/// How far into a stretch a bot is. One in a link cannot turn back and goes first, and only one outside hangs back.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Depth {
    Outside,
    OnNarrowFloor,
    InALink,
}

/// A stretch of a path on which two cannot pass.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct SingleFile {
    pub(crate) points: [Vec3; MAX_POINTS],
    pub(crate) count: usize,
    pub(crate) depth: Depth,
    /// Not even one direction can share it: it is a teleporter, or its user will turn round in it.
    pub(crate) is_exclusive: bool,
}

/// A place in the queue for a stretch of single file.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Claim {
    pub(crate) stretch: SingleFile,
    pub(crate) since: f64,
    pub(crate) renewed: f64,
    /// Whether its turn has come.
    pub(crate) is_granted: bool,
    /// Whether it has its turn, but hangs back so that the mouth is not jammed.
    pub(crate) hangs_back: bool,
    /// When the bot last looked for another way.
    pub(crate) reconsidered: f64,
}

/// A place on a lift, or in the queue for one.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct LiftPlace {
    /// The lift, where it is boarded.
    pub(crate) lift: Need,
    /// `None` in the queue.
    pub(crate) spot: Option<Vec3>,
    pub(crate) aboard_since: Option<f64>,
    /// There was no safe place after all, so the bot waits for the next trip.
    pub(crate) is_turned_away: bool,
    pub(crate) since: f64,
    pub(crate) renewed: f64,
    pub(crate) reconsidered: f64,
}
