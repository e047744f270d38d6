//! A search of the floor that has no mesh, by traces, for the nearest way on to some that has.

use super::Context;
use super::feelers::feel;
use crate::map::{Bounds, Contents, Effect};
use crate::physics::SAFE_FALL_SPEED;
use glam::Vec3;
use rustc_hash::FxHashSet;

/// In units.
const STRIDE: f32 = 32.0;
const MAX_PLACES: usize = 600;

/// Where a stride ends: along the level, or after a jump, and then down to the floor. `None` if that does harm.
fn stride(cx: &Context, feet: Vec3, direction: Vec3) -> Option<Vec3> {
    let (scene, rules, hull) = (&cx.world.scene, cx.graph.rules, cx.me.body.crouched);
    let jump = rules.jump_height() + cx.me.body.tuck() - 2.0;
    let level = feel(scene, hull, feet, direction * STRIDE, rules.step_size);
    let across = if level.is_clear() { level } else { feel(scene, hull, feet, direction * STRIDE, jump) };
    let safe_drop = SAFE_FALL_SPEED.powi(2) / (2.0 * rules.gravity);
    let down = scene.trace(hull, across.end, across.end - Vec3::Z * safe_drop);
    let is_harmful = matches!(scene.contents(down.end - hull.lift() + Vec3::Z), Contents::Lava | Contents::Slime)
        || scene.triggers_at(hull, down.end).any(|trigger| matches!(trigger.effect, Effect::Hurt { .. }));
    let body = Bounds::around(across.end, hull.half_size());
    let is_taken = cx.world.crowd.iter().any(|other| other.index != cx.index && other.bounds.touches(body));
    (down.hit_floor() && !is_harmful && !is_taken).then(|| down.end - hull.lift() + Vec3::Z * 0.25)
}

/// The places to walk through, with the last first. It is empty if no mesh was found.
pub(super) fn way_back(cx: &Context) -> Vec<Vec3> {
    let cell = |feet: Vec3| (feet / (STRIDE / 2.0)).round().as_ivec3();
    let start = cx.me.feet() + Vec3::Z * 0.25;
    let (mut places, mut seen) = (vec![(start, None)], FxHashSet::from_iter([cell(start)]));
    for index in 0..MAX_PLACES {
        let Some(&(feet, _)) = places.get(index) else { break };
        if index > 0 && cx.graph.mesh.nearest(feet, 4.0, -8.0..8.0).is_some() {
            let trail = std::iter::successors(Some(index), |&index| places[index].1.filter(|&parent| parent > 0));
            return trail.map(|index| places[index].0).collect();
        }
        let reached = [Vec3::X, Vec3::Y, Vec3::NEG_X, Vec3::NEG_Y].into_iter().filter_map(|way| stride(cx, feet, way));
        places.extend(reached.filter(|&next| seen.insert(cell(next))).map(|next| (next, Some(index))));
    }
    Vec::new()
}
