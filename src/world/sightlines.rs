//! What all bots share of the lines between players, so that few of those need a trace. It never changes what is seen.

use super::PlayerState;
use crate::map::{Bounds, Bsp, Neighbourhood, Occluder};
use glam::Vec3;
use std::cell::Cell;

/// A player's neighbourhood is found again when it is this far from where that was last done, in units.
const LEASH: Vec3 = Vec3::new(56.0, 56.0, 24.0);
/// How far from its origin any part of a player may be, with the step that it has made since the snapshot. In units.
const BODY: Vec3 = Vec3::new(24.0, 24.0, 64.0);

#[derive(Default)]
struct Station {
    anchor: Option<Vec3>,
    neighbourhood: Neighbourhood,
    /// A bit for each player whom the map's own visibility data rules out.
    hidden: u64,
}

#[derive(Default)]
pub(crate) struct Sightlines {
    /// By the players' indices.
    stations: Vec<Station>,
    /// For each pair, the wall that was last between the two, whichever of them looked.
    occluders: Vec<Cell<Occluder>>,
}

fn pairs_among(players: usize) -> usize {
    players * players.saturating_sub(1) / 2
}

impl Sightlines {
    /// Call with each snapshot.
    pub fn follow(&mut self, bsp: &Bsp, players: &[PlayerState]) {
        self.stations.resize_with(players.len(), Station::default);
        self.occluders.resize_with(pairs_among(players.len()), Cell::default);
        for (index, player) in players.iter().enumerate().filter(|(_, player)| player.is_playing()) {
            let station = &mut self.stations[index];
            if station.anchor.is_none_or(|anchor| (player.origin - anchor).abs().cmpgt(LEASH).any()) {
                station.anchor = Some(player.origin);
                bsp.look_round(Bounds::around(player.origin, LEASH + BODY), &mut station.neighbourhood);
                self.compare_with_the_others(index);
            }
        }
    }

    fn compare_with_the_others(&mut self, index: usize) {
        for other in 0..self.stations.len() {
            let is_hidden = !self.stations[index].neighbourhood.may_see(&self.stations[other].neighbourhood);
            for (one, bit) in [(index, other % 64), (other, index % 64)] {
                let hidden = &mut self.stations[one].hidden;
                *hidden = *hidden & !(1 << bit) | u64::from(is_hidden) << bit;
            }
        }
    }

    /// A bit for each player whom this one cannot possibly see.
    pub fn hidden_from(&self, viewer: usize) -> u64 {
        self.stations.get(viewer).map_or(0, |station| station.hidden)
    }

    pub fn occluder_between(&self, one: usize, other: usize) -> Option<&Cell<Occluder>> {
        self.occluders.get(pairs_among(one.max(other)) + one.min(other))
    }
}
