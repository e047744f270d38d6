//! What a bot shows of itself to the others in the crowd.

use super::{Manner, Navigator, Neighbour};
use crate::map::Bounds;
use crate::physics::Player;

/// A bot that found no lay-by is cornered until it has come this far, in units.
const CORNER_RADIUS: f32 = 48.0;

impl Navigator {
    pub fn as_neighbour(&self, index: usize, me: &Player) -> Neighbour {
        let mut ahead = [me.feet(); 5];
        let mut points = self.detour().into_iter().flatten().chain(self.way_ahead());
        for slot in 1..ahead.len() {
            ahead[slot] = points.next().unwrap_or(ahead[slot - 1]);
        }
        let manner = match &self.follower {
            Some(follower)
                if follower.is_committed()
                    || self.berth.is_some_and(|berth| berth.is_aboard()) && follower.traversal.is_some() =>
            {
                Manner::Committed
            }
            Some(follower)
                if !follower.remaining().is_empty()
                    && self.cornered_at.is_some_and(|place| place.distance(me.feet()) < CORNER_RADIUS) =>
            {
                Manner::Cornered
            }
            Some(follower) if follower.remaining().is_empty() || self.vigil.is_waiting() => Manner::Standing,
            Some(_) if self.is_giving_way() => Manner::GivingWay,
            Some(_) => Manner::Travelling,
            None => Manner::Standing,
        };
        let bounds = Bounds::around(me.origin, me.hull().half_size());
        Neighbour {
            index,
            bounds,
            velocity: me.velocity,
            manner,
            ahead,
            blocked_by: self.courtesy.blocked_by(),
            claim: self.claim,
            berth: self.berth,
            errand: self.errand(),
            is_in_line: self.courtesy.is_in_line || self.vigil.is_waiting(),
        }
    }
}
