//! The loose things that a game of rounds is played with.

use super::Noise;
use glam::Vec3;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum ObjectKind {
    /// A grenade that blinds, and one that makes smoke.
    Flash,
    Smoke,
    /// One that has been planted.
    Bomb,
    /// Someone who is led about, such as a hostage.
    Follower,
    /// On the floor, with its id.
    Weapon(usize),
    /// For defusing.
    Kit,
    /// One that has been dropped, with the index of its side.
    Flag(usize),
    /// With the side that holds it.
    ControlPoint(Option<usize>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum SiteKind {
    /// Where the flag of a side belongs.
    Base(usize),
    ControlPoint,
}

/// The place of an objective, which anyone who has played the map knows. It says nothing of what is there now.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Site {
    /// Of its entity.
    pub index: usize,
    pub kind: SiteKind,
    pub origin: Vec3,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Object {
    /// Of its entity.
    pub index: usize,
    pub kind: ObjectKind,
    pub origin: Vec3,
}

/// The sound of a planted bomb.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Beep {
    pub time: f64,
    pub noise: Noise,
}
