//! Small corrections to a step: ducking, hopping and stepping round an edge.

use super::ledges::is_over_marked_floor;
use crate::movement::feelers::{needs_to_crouch, sidestep};
use crate::movement::{Context, Intent, intent::offset_to};
use crate::physics::Buttons;
use glam::Vec3;

/// A steep bevel at the foot of a step lifts a slow body off the ground, and only one on the ground takes a step.
/// So the body lets itself slide back, and jumps.
fn hop_over_a_bevel(cx: &Context, intent: Intent, direction: Vec3) -> Option<Intent> {
    const STEEP: std::ops::Range<f32> = 0.1..crate::map::WALKABLE_NORMAL_Z;
    const REACH: f32 = 4.0;
    const CRAWLING_SPEED: f32 = 60.0;
    let (me, scene) = (cx.me, &cx.world.scene);
    if me.velocity.length() > CRAWLING_SPEED || me.is_swimming() || me.on_ladder {
        return None;
    }
    let (ahead, high) = (direction * REACH, me.origin + Vec3::Z * (cx.graph.rules.step_size + 1.0));
    let is_a_bevel = STEEP.contains(&scene.trace(me.hull(), me.origin, me.origin + ahead).normal.z);
    let top = high + ahead * 3.0;
    let is_a_step = is_a_bevel
        && scene.trace(me.hull(), high, top).is_clear()
        && scene.trace(me.hull(), top, top.with_z(me.origin.z)).hit_floor();
    is_a_step.then(|| if me.on_ground() { intent.pressing(Buttons::JUMP, true) } else { Intent::default() })
}

/// Ducks under what is too low, and steps round an edge that the body has caught.
pub fn feel_the_way(cx: &Context, intent: Intent, target: Vec3) -> Intent {
    const LOOK_AHEAD: f32 = 24.0;
    const HEADWAY_SHARE: f32 = 0.5;
    let (me, scene, step) = (cx.me, &cx.world.scene, cx.graph.rules.step_size);
    let direction = offset_to(me, target).normalize_or_zero();
    // A body that makes headway has met nothing that is square to it, which spares most ticks every trace.
    if me.velocity.dot(direction) > cx.graph.speed.min(me.body.top_speed(cx.graph.rules)) * HEADWAY_SHARE
        || direction == Vec3::ZERO
    {
        return intent;
    }
    if needs_to_crouch(me, scene, direction * LOOK_AHEAD, step) {
        return intent.pressing(Buttons::DUCK, true);
    }
    if let Some(hop) = hop_over_a_bevel(cx, intent, direction) {
        return hop;
    }
    // Beside a drop, only a shift that keeps to the floor will do.
    let has_floor = |shift: Vec3| {
        let beyond = scene.trace(me.hull(), me.origin, me.origin + shift + shift.normalize() * 4.0).end;
        scene.trace(me.hull(), beyond, beyond - Vec3::Z * step).hit_floor()
    };
    let is_safe = |&shift: &Vec3| {
        !is_over_marked_floor(cx)
            || cx.graph.mesh.nearest(me.feet() + shift, 2.0, -step..step).is_some()
            || has_floor(shift)
    };
    match sidestep(me, scene, direction, step).filter(is_safe) {
        // Pressing on as well makes the body slip in on the tick that it lines up.
        Some(shift) => {
            Intent { velocity: shift.normalize() * (shift.length() * 12.0 + 25.0) + direction * 60.0, ..intent }
        }
        None => intent,
    }
}

/// No key walks on a ladder, so a level intent there becomes a climb to the floor nearby.
pub fn climb_to_the_floor(cx: &Context, intent: Intent) -> Intent {
    let is_walking = cx.me.on_ladder && intent.velocity.z == 0.0;
    let rise = is_walking.then(|| cx.underfoot()).flatten().map_or(0.0, |floor| floor.point.z - cx.me.feet().z);
    let climb = if rise.abs() > 1.0 { intent.velocity.length().copysign(rise) } else { 0.0 };
    Intent { velocity: intent.velocity + Vec3::Z * climb, ..intent }
}
