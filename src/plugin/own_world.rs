//! What differs in the world for one bot, for as long as it thinks: who is solid to it, and which hazards hurt it.

use super::capture::Obstacles;
use crate::movement::{Neighbour, World};
use crate::nav::{CRUSHING, damage_of};
use crate::world::Snapshot;
use std::ops::Range;

#[derive(Default)]
pub(super) struct OwnWorld {
    passed_through: Vec<Neighbour>,
    /// Where its team's hazards are among the scene's triggers.
    own_hazards: Range<usize>,
}

impl OwnWorld {
    pub fn enter(
        &mut self,
        world: &mut World,
        obstacles: &Obstacles,
        snapshot: &Snapshot,
        (index, team): (usize, i32),
    ) {
        if obstacles.semiclip.lets_any_through() {
            let passes = |other: &mut Neighbour| {
                other.index != index
                    && obstacles.semiclip.lets_through(&snapshot.players[index], &snapshot.players[other.index])
            };
            self.passed_through.extend(world.crowd.extract_if(.., passes));
        }
        let (hazards, triggers) = (&obstacles.switches.for_one_team, &mut world.scene.triggers);
        if !hazards.is_empty() {
            // A game that does not number its teams ignores the key, and hurts everyone.
            let own = hazards.iter().filter(|&&(_, hurt)| team == 0 || hurt == team).map(|&(trigger, _)| trigger);
            let first = triggers.partition_point(|trigger| damage_of(trigger) < CRUSHING);
            self.own_hazards = first..first + own.clone().count();
            triggers.splice(first..first, own);
        }
    }

    pub fn leave(&mut self, world: &mut World) {
        world.crowd.append(&mut self.passed_through);
        world.scene.triggers.drain(std::mem::take(&mut self.own_hazards));
    }
}
