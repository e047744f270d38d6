//! Everything that is true on one tick. Of a bot's parts, only `perception` is given it.

use super::{Beep, EntityState, Noise, Object, PlayerState, Site};
use crate::map::Cloud;
use glam::Vec3;
use std::collections::VecDeque;
use std::sync::Arc;

/// More than all players make between two moments at which a bot listens.
const MAX_NOISES: usize = 256;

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

#[derive(Default)]
pub(crate) struct Snapshot {
    pub now: f64,
    /// Both by the players' indices, so the first is nobody.
    pub players: Vec<PlayerState>,
    pub names: Arc<[String]>,
    /// The latest, oldest first, and how many there have been on this map.
    pub noises: VecDeque<Noise>,
    pub noises_made: u64,
    pub things: Vec<Thing>,
    /// Apart from the other things, as there may be hundreds. The oldest is first.
    pub loot: Vec<Thing>,
    pub objects: Vec<Object>,
    pub sites: Vec<Site>,
    pub last_beep: Option<Beep>,
    pub clouds: Vec<Cloud>,
    /// Whether each item spot has its item.
    pub stocked: Vec<bool>,
    /// In a game with structures: the players, and whatever else has a team or a kind. Both by rising index.
    pub player_entities: Vec<EntityState>,
    pub entities: Vec<EntityState>,
    /// Counts the walks over the entity table. Only a walk renews `entities`.
    pub walks: u64,
    /// How many more entities the server has room for.
    pub free_entities: usize,
    pub has_friendly_fire: bool,
}

impl Snapshot {
    pub fn add_noise(&mut self, noise: Noise) {
        self.noises.reserve(MAX_NOISES - self.noises.len().min(MAX_NOISES));
        if self.noises.len() >= MAX_NOISES {
            self.noises.pop_front();
        }
        self.noises.push_back(noise);
        self.noises_made += 1;
    }

    /// The noises after the first `count`.
    pub fn noises_since(&self, count: u64) -> impl Iterator<Item = &Noise> {
        self.noises.iter().skip(self.noises.len().saturating_sub(self.noises_made.saturating_sub(count) as usize))
    }

    /// Whether the player at `index` is one that the player at `viewer` should fight.
    pub fn is_enemy_of(&self, index: usize, viewer: usize) -> bool {
        let other = &self.players[index];
        other.is_playing() && !other.is_protected && index != viewer && !other.is_ally_of(&self.players[viewer])
    }
}
