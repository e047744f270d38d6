//! What a soldier is about when it is not fighting.

use super::shopping::Purchase;
use crate::game::ns::unit::Kind;
use crate::world::Post;
use glam::Vec3;

/// A `usize` is the index of a unit, and a `Vec3` a place on the floor.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) enum Task {
    #[default]
    Idle,
    /// Go there, and keep watch.
    Guard(Vec3),
    Escort(usize),
    /// Stay, for the squad to catch up or for an enemy to walk into reach.
    Wait,
    /// Lie hidden beside the way that an enemy is coming.
    Lurk(Post),
    Hunt(Vec3),
    Destroy(usize),
    /// Hold the use key on it: to build, to resupply or to command.
    Use(usize),
    Mend(usize),
    Fetch(usize),
    Recover(Vec3),
    Evolve(Purchase),
    Plant(Kind, Vec3),
    LayMine(Vec3),
    SpinWeb,
}

impl Task {
    pub fn name(self) -> &'static str {
        match self {
            Self::Idle => "idle",
            Self::Guard(_) => "guarding",
            Self::Escort(_) => "escorting",
            Self::Wait | Self::Lurk(_) => "waiting",
            Self::Hunt(_) => "hunting",
            Self::Destroy(_) => "destroying",
            Self::Use(_) => "using",
            Self::Mend(_) => "mending",
            Self::Fetch(_) => "fetching",
            Self::Recover(_) => "recovering",
            Self::Evolve(_) => "evolving",
            Self::Plant(..) => "planting",
            Self::LayMine(_) => "laying a mine",
            Self::SpinWeb => "spinning a web",
        }
    }

    pub fn target(self) -> Option<usize> {
        match self {
            Self::Escort(index) | Self::Destroy(index) | Self::Use(index) | Self::Mend(index) | Self::Fetch(index) => {
                Some(index)
            }
            _ => None,
        }
    }

    pub fn because(self, why: &'static str) -> Errand {
        Errand { task: self, why }
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) struct Errand {
    pub task: Task,
    pub why: &'static str,
}
