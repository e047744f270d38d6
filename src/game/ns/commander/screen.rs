//! What the commander sees, can do, and remembers.

use super::camera::Camera;
use crate::bot::locale::Locale;
use crate::game::ns::atlas::Atlas;
use crate::game::ns::display::{Display, Request};
use crate::game::ns::field::Field;
use crate::game::ns::placement::{Plot, Surveyor};
use crate::game::ns::playbook::Playbook;
use crate::game::ns::strategy::{Goal, Strategy};
use crate::game::ns::unit::{Kind, Side, Unit};
use crate::game::ns::wares::Research;
use glam::Vec3;

pub(super) const US: Side = Side::Marines;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Deed {
    Drop(Kind, Vec3),
    /// At a structure.
    Research(Research, usize),
    /// From an observatory.
    Scan(usize, Vec3),
    Order(usize, Vec3),
    TurnTo(Request),
}

/// What the commander's screen shows.
pub(super) struct Screen<'a> {
    pub here: Locale<'a>,
    pub random: fastrand::Rng,
    pub field: &'a Field,
    pub atlas: &'a Atlas,
    pub playbook: &'a Playbook,
    pub strategy: &'a Strategy,
    pub display: &'a Display,
    pub camera: &'a Camera,
    pub me: Unit,
}

/// What the commander remembers of one round.
#[derive(Default)]
pub(super) struct Memory {
    pub round: u32,
    /// Spots where the game would not have a structure.
    pub refused: Vec<Vec3>,
    /// What was done lately, and until when it is not to be done again.
    pub recent: Vec<(Deed, f64)>,
    pub wishes: Vec<Wish>,
    pub orders: Vec<Given>,
}

impl Screen<'_> {
    pub fn can_afford(&self, cost: f32) -> bool {
        self.me.points >= cost
    }

    pub fn offers(&self, kind: Kind) -> bool {
        kind.ware().is_some_and(|ware| self.display.offers(ware.impulse))
    }

    pub fn place(&mut self, plot: &Plot, memory: &Memory) -> Option<Vec3> {
        let surveyor = Surveyor {
            graph: &self.here.graph,
            baked: &self.here.baked,
            scene: self.here.scene,
            field: self.field,
            side: US,
            refused: &memory.refused,
        };
        surveyor.choose(plot, &mut self.random, |feet| self.camera.can_build_at(feet))
    }
}

impl Memory {
    pub fn has_lately(&self, now: f64, is_meant: impl Fn(&Deed) -> bool) -> bool {
        self.recent.iter().any(|(action, until)| now < *until && is_meant(action))
    }
}

/// Something that a marine has asked for.
pub(super) struct Wish {
    pub kind: Kind,
    pub marine: usize,
    pub until: f64,
}

pub(super) struct Given {
    pub player: usize,
    pub goal: Goal,
    pub at: f64,
}
