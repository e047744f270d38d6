//! Ladders: getting on, following the rungs, and getting off.

use super::flight;
use super::run_up::run_up;
use super::state::{Now, Phase, Progress, Traversal};
use crate::movement::{Intent, feelers::needs_to_crouch, intent::FULL_SPEED};
use crate::physics::{Buttons, ladder_normal};
use glam::Vec3;

const RUNG_RADIUS: f32 = 9.0;
/// How hard to lean on the ladder, and how far out to step to get on from above, in units.
const LEAN: f32 = 8.0;
const STEP_OUT: f32 = 3.0;
/// Getting on may take this long, beyond the way there at this many units a second.
const MOUNTING_SECONDS: f32 = 1.3;
const SLOWEST_APPROACH: f32 = 80.0;

fn held_face(now: Now) -> Option<Vec3> {
    let scene = &now.world.scene;
    ladder_normal(scene, scene.ladder_at(now.me.hull(), now.me.origin)?, now.me.origin)
}

/// Moves along a face, with the view for which the forward key goes exactly that way.
fn along_face(now: Now, normal: Vec3, offset: Vec3) -> Intent {
    let direction = (offset - normal * offset.dot(normal)).normalize_or(Vec3::Z);
    let up_the_face = normal.cross(Vec3::Z.cross(normal).normalize_or_zero());
    let inward = if direction.z >= 0.0 { 0.6 } else { 0.15 };
    let look = direction - (up_the_face + normal) * inward;
    let crouches = needs_to_crouch(now.me, &now.world.scene, direction * 12.0, 0.0);
    Intent::moving(direction * FULL_SPEED).looking(look).pressing(Buttons::DUCK, crouches)
}

/// Leaves the ladder for the link's end: sideways, over the top, or with a push away from it.
pub(super) fn dismount(now: Now) -> Intent {
    const CLEARANCE: f32 = 6.0;
    let Now { link, me, .. } = now;
    let normal = held_face(now).unwrap_or(-link.facing);
    let offset = link.to - me.feet();
    let outward = offset.with_z(0.0).normalize_or_zero().dot(normal);
    let intent = if outward > 0.65 && offset.z < CLEARANCE {
        Intent::towards(me, link.to)
    } else if outward < -0.65 || offset.z > 0.0 {
        along_face(now, normal, offset.with_z(offset.z.max(0.0) + 32.0))
    } else {
        along_face(now, normal, offset + Vec3::Z * CLEARANCE)
    };
    intent.pressing(Buttons::DUCK, link.crouched)
}

impl Traversal {
    pub(super) fn climb_ladder(&mut self, now: Now) -> Progress {
        let Now { link, me, .. } = now;
        let Some(&rung) = link.via.get(self.via) else {
            self.phase = Phase::Finish;
            return Progress::Going(dismount(now));
        };
        let feet = if me.on_ground() { me.feet() } else { me.origin - me.body.standing.lift() };
        let offset = rung - feet;
        let face = held_face(now);
        if self.phase == Phase::RunUp && face.is_none_or(|normal| normal.dot(link.facing) > -0.5) {
            if self.seconds > MOUNTING_SECONDS + link.from.truncate().distance(rung.truncate()) / SLOWEST_APPROACH {
                return Progress::Failed("missed the ladder");
            }
            return Progress::Going(self.mount(now, rung, face));
        }
        self.phase = Phase::Underway;
        let is_last = self.via + 1 == link.via.len();
        let in_face = offset - offset.project_onto_normalized(face.unwrap_or(link.facing));
        // The first rung only says where to get on.
        let is_passed = self.via == 0 && !is_last && offset.length() < 48.0 && (link.via[1] - rung).dot(offset) < 0.0;
        let is_over_the_top = is_last && face.is_none() && me.feet().z > link.to.z - 2.0;
        let is_at_the_foot = is_last && me.on_ground() && (me.feet().z - link.to.z).abs() < now.rules.step_size;
        if in_face.length() < RUNG_RADIUS || is_passed || is_over_the_top || is_at_the_foot {
            self.via += 1;
            return self.climb_ladder(now);
        }
        Progress::Going(match face {
            Some(normal) => along_face(now, normal, offset),
            None if me.on_ground() && offset.z > 96.0 && now.flat_distance(rung) > 32.0 => {
                return Progress::Failed("fell off");
            }
            None => Intent::arriving(me, rung + link.facing * LEAN)
                .looking(link.facing)
                .pressing(Buttons::DUCK, me.crouched),
        })
    }

    fn mount(&self, now: Now, rung: Vec3, face: Option<Vec3>) -> Intent {
        let Now { link, me, .. } = now;
        let is_behind = (rung - me.feet()).dot(link.facing) < 0.0;
        let target = if is_behind { rung - link.facing * STEP_OUT } else { rung + link.facing * LEAN };
        let going = link.via.get(1).map_or(0.0, |next| (next.z - rung.z).signum());
        match face {
            // The top, a side or the back of the ladder. Nothing leads through one, so the way is along it or over.
            Some(normal) => {
                let offset = (target - me.feet()).with_z(0.0);
                let is_square_on = offset.normalize_or_zero().dot(normal) < -0.7;
                along_face(now, normal, if is_square_on { Vec3::Z } else { offset })
                    .pressing(Buttons::DUCK, link.crouched)
            }
            None if me.is_swimming() => Intent::towards(me, target).looking(link.facing),
            None if me.on_ground() => {
                run_up(now, target).looking(link.facing + Vec3::Z * going * if going < 0.0 { 4.0 } else { 0.6 })
            }
            None if is_behind || link.jump == crate::nav::Jump::None => {
                Intent::arriving(me, target).pressing(Buttons::DUCK, me.crouched)
            }
            None => flight::steer(now, target + link.facing * 32.0).pressing(Buttons::DUCK, link.crouched),
        }
    }
}
