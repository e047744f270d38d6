//! Diving, surfacing and climbing out of water.

use super::state::{Now, Phase, Progress, Traversal};
use crate::movement::{Intent, intent::FULL_SPEED};
use crate::nav::Kind;
use crate::physics::Buttons;
use glam::Vec3;

const WAYPOINT_RADIUS: f32 = 16.0;

impl Traversal {
    pub(super) fn swim(&mut self, now: Now) -> Progress {
        let Now { link, me, .. } = now;
        if let Some(&point) = link.via.get(self.via) {
            let is_last_of_a_teleport = link.kind == Kind::Teleport && self.via + 1 == link.via.len();
            self.via += usize::from(me.feet().distance(point) < WAYPOINT_RADIUS && !is_last_of_a_teleport);
            return Progress::Going(now.ducking(Intent::towards(me, point), point));
        }
        if link.kind != Kind::ClimbOut || me.on_ground() && !me.is_swimming() {
            self.phase = Phase::Finish;
            return self.finish(now);
        }
        // The game lifts a swimmer who faces a low bank. Holding jump keeps the body high enough for that.
        let ahead = (link.to - me.feet()).with_z(0.0).normalize_or_zero();
        let intent =
            Intent::moving((ahead + Vec3::Z * if me.is_swimming() { 0.6 } else { 0.0 }) * FULL_SPEED).looking(ahead);
        let tucks =
            link.crouched || me.is_airborne() && me.water_jump.is_none() && link.jump == crate::nav::Jump::Tucked;
        Progress::Going(intent.pressing(Buttons::JUMP, me.water_level == 3).pressing(Buttons::DUCK, tucks))
    }
}
