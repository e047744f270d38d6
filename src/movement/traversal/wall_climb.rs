//! The skulk's climb. It moves where it looks, for as long as a wall or a ceiling is within reach.

use super::state::{Now, Phase, Progress, Traversal};
use crate::movement::Intent;

const HOLD_RADIUS: f32 = 7.0;
/// Slowing for a corner keeps the wall within reach.
const SPEED_PER_UNIT: f32 = 8.0;
const CORNER_SPEED: f32 = 70.0;

impl Traversal {
    pub(super) fn climb_wall(&mut self, now: Now) -> Progress {
        let Now { link, me, .. } = now;
        let Some(&hold) = link.via.get(self.via) else {
            if me.on_ground() || me.is_airborne() && me.velocity.z < 0.0 {
                self.phase = Phase::Finish;
            }
            let over = link.to - me.feet();
            let direction = over.with_z(0.0).normalize_or_zero().with_z(if over.z > -2.0 { 1.0 } else { 0.0 });
            return Progress::Going(Intent {
                cling: over.z > -2.0,
                ..Intent::moving(direction * 200.0).looking(direction)
            });
        };
        let offset = hold - me.feet();
        if offset.length() < HOLD_RADIUS || self.via == 0 && now.flat_distance(hold) < HOLD_RADIUS {
            (self.phase, self.via) = (Phase::Underway, self.via + 1);
            return self.climb_wall(now);
        }
        let direction = offset.normalize();
        // Until the eyes have come round, pushing on would lead off the wall.
        let is_facing = !me.clinging || me.view.forward().dot(direction) > 0.9;
        let speed = if is_facing { offset.length() * SPEED_PER_UNIT + CORNER_SPEED } else { 0.0 };
        Progress::Going(Intent { cling: self.via > 0, ..Intent::moving(direction * speed).looking(direction) })
    }
}
