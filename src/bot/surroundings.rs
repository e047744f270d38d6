//! What is there to be seen and heard. A bot must pass it through its senses before it acts on it.

use super::{Exposure, Noise, Screen};
use crate::map::{Bounds, Optics};
use crate::nav::{Distances, Spot};
use glam::Vec3;
use std::collections::VecDeque;

/// A player.
#[derive(Debug, Clone, Default)]
pub struct Figure {
    pub name: String,
    /// Players with the same number are team-mates. `None` is against everyone.
    pub team: Option<usize>,
    /// Alive, and no spectator. Everyone is told of a death, so this is no secret.
    pub is_playing: bool,
    pub is_drawn: bool,
    /// The centre of the body.
    pub origin: Vec3,
    pub velocity: Vec3,
    pub half_height: f32,
    pub half_width: f32,
    pub is_airborne: bool,
}

impl Figure {
    /// From the centre of the body.
    pub fn offset_of(&self, part: Exposure) -> Vec3 {
        let share = match part {
            Exposure::Chest => 0.4,
            Exposure::Head => 0.75,
        };
        Vec3::Z * self.half_height * share
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::around(self.origin, Vec3::new(self.half_width, self.half_width, self.half_height))
    }

    pub fn is_ally_of(&self, other: &Self) -> bool {
        self.team.is_some() && self.team == other.team
    }
}

/// What a loose entity means to a player.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// It will go off by itself.
    Grenade,
    /// It goes off when its owner chooses.
    Satchel,
    /// It goes off when its beam is broken.
    Mine,
    /// It chases whoever is near.
    Pest,
    /// What a dead player dropped.
    Loot,
    /// The spot of a laser sight.
    Dot,
}

#[derive(Debug, Clone, Copy)]
pub struct Thing {
    /// No other has it on this map.
    pub id: u64,
    pub role: Role,
    pub origin: Vec3,
    pub velocity: Vec3,
    /// How far off it does harm, in units.
    pub reach: f32,
    /// The player who left it there.
    pub owner: Option<usize>,
    /// Where a mine's beam ends.
    pub beam_end: Vec3,
}

/// A place where the map offers something. Anyone who has played the map knows where they are.
#[derive(Debug, Clone)]
pub struct Site {
    /// In lower case.
    pub class: String,
    /// Where to stand, on the mesh as it was baked.
    pub spot: Spot,
    /// Where to look to tell whether it is stocked.
    pub landmark: Vec3,
    /// Of something that is used where it hangs, such as a charger.
    pub fixture: Option<Bounds>,
    pub is_stocked: bool,
}

pub struct Surroundings {
    pub optics: Optics,
    pub screen: Screen,
    /// By the players' indices, so the first is nobody.
    pub figures: Vec<Figure>,
    /// The latest, oldest first, and how many there have been on this map.
    pub noises: VecDeque<Noise>,
    pub noises_made: u64,
    pub things: Vec<Thing>,
    /// Apart from the other things, as there may be hundreds. The oldest is first.
    pub loot: Vec<Thing>,
    pub sites: Vec<Site>,
    /// Its goals are the sites.
    pub distances: Distances,
    pub has_friendly_fire: bool,
}

impl Surroundings {
    /// The noises after the first `count`.
    pub fn noises_since(&self, count: u64) -> impl Iterator<Item = &Noise> {
        self.noises.iter().skip(self.noises.len().saturating_sub(self.noises_made.saturating_sub(count) as usize))
    }

    /// The living team-mates of a player.
    pub fn allies_of(&self, index: usize) -> impl Iterator<Item = &Figure> {
        let me = &self.figures[index];
        let candidates = if me.team.is_some() { &self.figures[..] } else { &[] };
        candidates.iter().filter(move |other| other.is_playing && other.is_ally_of(me) && !std::ptr::eq(*other, me))
    }
}
