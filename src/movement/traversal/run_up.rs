//! The run before a take-off.

use super::state::Now;
use crate::movement::{Intent, TICK_SECONDS, feelers::feel, intent::FULL_SPEED};
use crate::nav::Jump;
use crate::physics::{Buttons, GROUND_SNAP};
use glam::Vec3;

/// Runs along the line from the link's start to `aim`, and jumps when the link says to.
pub(super) fn run_up(now: Now, aim: Vec3) -> Intent {
    const LINE_PULL: f32 = 12.0;
    let Now { link, me, rules, .. } = now;
    if link.jump == Jump::None {
        return now.ducking(Intent::arriving(me, aim), aim);
    }
    let direction = (aim - link.from).with_z(0.0).normalize_or(me.view.flat_forward());
    let offset = (me.feet() - link.from).with_z(0.0);
    let aside = offset - direction * offset.dot(direction);
    let run = Intent::moving((direction * me.body.top_speed(rules) - aside * LINE_PULL).normalize() * FULL_SPEED);

    let jumps = me.on_ground() && (offset.dot(direction) >= link.run_up || is_the_last_stride(now, direction));
    let run =
        run.pressing(Buttons::JUMP, jumps).pressing(Buttons::DUCK, link.crouched || jumps && link.jump == Jump::Long);
    if link.jump == Jump::Long { run.looking(direction) } else { run }
}

/// Whether the next stride along `direction` would leave the floor, or meet a wall.
pub(super) fn is_the_last_stride(now: Now, direction: Vec3) -> bool {
    let Now { me, world, rules, .. } = now;
    let stride = direction * (me.velocity.length() * TICK_SECONDS * 1.2 + 1.0);
    let next = feel(&world.scene, me.hull(), me.feet(), stride, rules.step_size);
    // Even a step down would leave the body in the air, and too late to jump.
    // At full speed, a slope that falls away faster than the ground holds the feet is as bad.
    let dip =
        if me.velocity.length() > me.body.top_speed(rules) * 0.9 { GROUND_SNAP } else { stride.length().min(6.0) };
    let footing = (next.end.z - me.origin.z).max(0.0) + dip;
    let is_at_edge = !world.scene.trace(me.hull(), next.end, next.end - Vec3::Z * footing).hit_floor();
    is_at_edge || !next.is_clear() && !next.hit_floor()
}
