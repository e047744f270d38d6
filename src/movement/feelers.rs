//! Short traces that settle what the mesh is too coarse to say: when to duck, and where exactly a gap is.

use crate::map::{Hull, Scene, Trace};
use crate::physics::Player;
use glam::Vec3;

/// How far the body gets towards `offset`, on the level or up a step, whichever is further.
pub(super) fn feel(scene: &Scene, hull: Hull, feet: Vec3, offset: Vec3, step: f32) -> Trace {
    let centre = feet + hull.lift();
    let level = scene.trace(hull, centre, centre + offset);
    if level.is_clear() {
        return level;
    }
    let raised = scene.trace(hull, centre, centre + Vec3::Z * step).end;
    let stepped = scene.trace(hull, raised, raised + offset);
    if stepped.fraction > level.fraction { stepped } else { level }
}

/// Whether the body would get further along `offset` crouched than standing.
pub(super) fn needs_to_crouch(me: &Player, scene: &Scene, offset: Vec3, step: f32) -> bool {
    if me.body.tuck() == 0.0 {
        return false;
    }
    // Off the ground, crouching keeps the centre where it is.
    let feet_of = |hull: Hull| if me.on_ground() { me.feet() + Vec3::Z * 0.25 } else { me.origin - hull.lift() };
    let reach = |hull| feel(scene, hull, feet_of(hull), offset, if me.on_ground() { step } else { 0.0 });
    let standing = reach(me.body.standing);
    !standing.is_clear()
        && !standing.hit_floor()
        && (reach(me.body.crouched).fraction - standing.fraction) * offset.length() > 4.0
}

/// When a wall stands square across the way, the sidestep that clears it, if a short one does.
pub(super) fn sidestep(me: &Player, scene: &Scene, direction: Vec3, step: f32) -> Option<Vec3> {
    const NEAR: f32 = 6.0;
    /// On a wall that slants more than this, the body slides along by itself.
    const SQUARE_COSINE: f32 = 0.75;
    const OFFSETS: [f32; 12] = [1.0, 2.0, 3.0, 4.0, 5.5, 7.0, 9.0, 12.0, 16.0, 24.0, 36.0, 52.0];
    let wall = feel(scene, me.hull(), me.feet(), direction * NEAR, step);
    if wall.is_clear()
        || wall.hit_floor()
        || wall.normal.with_z(0.0).normalize_or_zero().dot(direction) > -SQUARE_COSINE
    {
        return None;
    }
    let through = -wall.normal.with_z(0.0).normalize();
    let side = through.cross(Vec3::Z) * through.cross(Vec3::Z).dot(direction).signum();
    OFFSETS.into_iter().flat_map(|offset| [side * offset, -side * offset]).find(|&shift| {
        let aside = feel(scene, me.hull(), me.feet(), shift, step);
        aside.is_clear()
            && feel(scene, me.hull(), aside.end - me.hull().lift(), through * (NEAR + 4.0), step).is_clear()
    })
}
