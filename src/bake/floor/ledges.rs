//! What a ledge makes of the floor behind it: a cliff above a harmful fall, and precise where it is narrow.

use super::judge::{HOVER, Judge};
use super::source::NARROW_WIDTH;
use crate::map::{Bounds, Contents, Effect};
use crate::nav::Terrain;
use glam::Vec3;

/// How far out from a ledge a slip comes down, and how far down it is followed, in units.
const SLIP_DISTANCE: f32 = 20.0;
const DEEPEST_FALL: f32 = 8192.0;

fn is_harmful(judge: &Judge, top: Vec3, bottom: Vec3) -> bool {
    let (scene, fall) = (&judge.scene, Bounds::new(top, bottom));
    let passes_a_hazard = scene.triggers.iter().any(|trigger| {
        matches!(trigger.effect, Effect::Hurt { .. })
            && trigger.brush.reach(judge.hull).touches(fall)
            && !trigger.brush.trace(&scene.bsp, judge.hull, top, bottom).is_clear()
    });
    passes_a_hazard
        || match scene.contents(bottom - judge.hull.lift() + Vec3::Z) {
            Contents::Lava | Contents::Slime => true,
            Contents::Water => false,
            _ => top.z - bottom.z > judge.harmless_drop,
        }
}

/// Whether a wall or another ledge is close behind.
fn is_narrow(judge: &Judge, centre: Vec3, outward: Vec3) -> bool {
    let (hull, step) = (judge.hull, Vec3::Z * judge.step_size);
    let raised = judge.scene.trace(hull, centre, centre + step).end;
    let across = judge.scene.trace(hull, raised, raised - outward * NARROW_WIDTH);
    if across.is_clear() {
        return judge.scene.trace(hull, across.end, across.end - step * 3.0).is_clear();
    }
    // Stairs and slopes go on, where a wall does not.
    !across.hit_floor() && !judge.scene.fits(hull, across.end - outward * 2.0 + step)
}

/// The marks of the floor at `feet`, which ends in the direction `outward`.
pub(super) fn marks(judge: &Judge, feet: Vec3, outward: Vec3) -> Terrain {
    let centre = feet + HOVER + judge.hull.lift();
    let top = judge.scene.trace(judge.hull, centre, centre + outward * SLIP_DISTANCE).end;
    let bottom = judge.scene.trace(judge.hull, top, top - Vec3::Z * DEEPEST_FALL).end;
    let mut marks = Terrain::empty();
    marks.set(Terrain::CLIFF, is_harmful(judge, top, bottom));
    marks.set(Terrain::PRECISE, top.z - bottom.z > judge.step_size && is_narrow(judge, centre, outward));
    marks
}
