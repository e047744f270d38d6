//! A phase gate: it sends on whoever uses it, and the far end is crowded, so nobody lines up at either.

use super::state::{Now, Progress, Traversal};
use crate::movement::Intent;
use crate::physics::Buttons;

/// How near to the middle a gate is used, and how near to the other one counts as having come out there, in units.
const USE_RADIUS: f32 = 30.0;
const ARRIVAL_RADIUS: f32 = 64.0;

impl Traversal {
    pub(super) fn use_gate(&self, now: Now) -> Progress {
        let Now { link, me, .. } = now;
        if self.teleported {
            let is_there = me.feet().distance(link.to) < ARRIVAL_RADIUS;
            return if is_there { Progress::Arrived } else { Progress::Failed("came out elsewhere") };
        }
        let is_near = now.flat_distance(link.from) < USE_RADIUS;
        Progress::Going(if is_near {
            Intent::default().aiming(me, link.from, Buttons::USE)
        } else {
            Intent::arriving(me, link.from)
        })
    }
}
