//! Diving, surfacing and climbing out of water.

use super::state::{Now, Phase, Progress, Traversal};
use crate::movement::{Intent, intent::FULL_SPEED};
use crate::nav::Kind;
use crate::physics::Buttons;
use glam::Vec3;

const WAYPOINT_RADIUS: f32 = 16.0;

const STALLED_SPEED: f32 = 40.0;

/// A swimmer who has cut a corner slides along what it has met at full speed.
fn stroke_towards(now: Now, point: Vec3) -> Intent {
    let (me, straight) = (now.me, Intent::towards(now.me, point));
    let ahead = now.world.scene.trace(me.hull(), me.origin, me.origin + straight.velocity.clamp_length_max(2.0));
    let along = (straight.velocity - ahead.normal * straight.velocity.dot(ahead.normal)).try_normalize();
    along.filter(|_| !ahead.is_clear()).map_or(straight, |along| Intent::moving(along * FULL_SPEED))
}

impl Traversal {
    pub(super) fn swim(&mut self, now: Now) -> Progress {
        let Now { link, me, .. } = now;
        if let Some(&point) = link.via.get(self.via) {
            let is_last_of_a_teleport = link.kind == Kind::Teleport && self.via + 1 == link.via.len();
            self.via += usize::from(me.feet().distance(point) < WAYPOINT_RADIUS && !is_last_of_a_teleport);
            return Progress::Going(now.ducking(stroke_towards(now, point), point));
        }
        if link.kind != Kind::ClimbOut || me.on_ground() && !me.is_swimming() {
            self.phase = Phase::Finish;
            return self.finish(now);
        }
        // The game lifts a swimmer who faces a low bank. Holding jump keeps the body high enough for that.
        let ahead = (link.to - me.feet()).with_z(0.0).normalize_or_zero();
        let intent =
            Intent::moving((ahead + Vec3::Z * if me.is_swimming() { 0.6 } else { 0.0 }) * FULL_SPEED).looking(ahead);
        // A bank that is too low for that takes a kick and a tuck, once the body has lost its way.
        let is_stalled = me.velocity.truncate().length() < STALLED_SPEED && self.seconds - self.headway.1 > 0.1;
        let is_out = me.is_airborne() && me.water_jump.is_none();
        let tucks = link.crouched || is_out && (link.jump == crate::nav::Jump::Tucked || is_stalled || me.crouched);
        let kicks = me.water_level == 3 || is_stalled && me.is_swimming();
        Progress::Going(intent.pressing(Buttons::JUMP, kicks).pressing(Buttons::DUCK, tucks))
    }
}
