//! Saving oneself in the air, after a blow, a recoil or a slip. Air control barely speeds a body up, but it brakes hard.

use crate::map::Contents;
use crate::movement::{Context, Intent, gait::is_harmful};
use crate::nav::{Ability, DEADLY_DAMAGE_PER_SECOND, Reach, Terrain, harm_along};
use glam::Vec3;

const STEP_SECONDS: f32 = 0.2;
const MAX_STEPS: usize = 16;
/// A flight is traced again when its level speed has changed by this much, in units a second.
const NEW_FLIGHT_SPEED: f32 = 80.0;
/// A body slides for about this long after it lands, in seconds.
const SKID_SECONDS: f32 = 0.08;
/// The shares of its level speed that a body may keep, the mildest first. At the last it steers back.
const KEPT_SHARES: [f32; 3] = [0.6, 0.3, 0.0];

#[derive(Default)]
pub struct FallWatch {
    /// Where the feet last were on the floor.
    pub footing: Vec3,
    /// The level velocity that was last traced, and what to steer for if that ends badly.
    flight: Option<(Vec3, Option<Vec3>)>,
}

/// Whether a body that flies on at this level velocity comes to rest alive, where play goes on.
fn ends_well(cx: &Context, reach: &Reach, level: Vec3) -> bool {
    let (me, scene, mesh) = (cx.me, &cx.world.scene, cx.baked.mesh);
    let (hull, pull) = (me.hull(), Vec3::Z * cx.graph.rules.gravity * STEP_SECONDS);
    let (mut origin, mut velocity) = (me.origin, level.with_z(me.velocity.z));
    for _ in 0..MAX_STEPS {
        let trace = scene.trace(hull, origin, origin + (velocity - pull / 2.0) * STEP_SECONDS);
        let feet = trace.end - hull.lift();
        if harm_along(&scene.triggers, &scene.bsp, hull, [origin - hull.lift(), feet]) >= DEADLY_DAMAGE_PER_SECOND {
            return false;
        }
        (origin, velocity) = (trace.end, velocity - pull * trace.fraction);
        let is_in_water = scene.contents(feet + Vec3::Z) == Contents::Water;
        if trace.hit_floor() || trace.start_solid || is_in_water {
            let is_cushioned = is_in_water || cx.graph.profile.can(Ability::SafeFall);
            let is_fatal =
                !is_cushioned && cx.graph.profile.model().fall_damage(cx.fall_damage, -velocity.z) >= cx.health;
            let spot = mesh.nearest(feet, 24.0, -48.0..48.0);
            let skids_off = |spot: crate::nav::Spot| {
                let (end, share) = mesh.walk(spot, (spot.point + velocity * SKID_SECONDS).truncate());
                share < 1.0 && mesh.surface(end.poly).terrain.contains(Terrain::CLIFF)
            };
            let is_a_trap = spot.is_some_and(|spot| reach.includes(spot.poly) && !reach.has_way_out(spot.poly));
            return !is_fatal && !is_a_trap && !is_harmful(scene, hull, origin) && !spot.is_some_and(skids_off);
        }
        velocity -= trace.normal * velocity.dot(trace.normal).min(0.0);
    }
    true
}

impl FallWatch {
    /// Call on every tick. `may_steer` is false in a link, whose flight has been proved.
    pub fn check(&mut self, cx: &Context, reach: &Reach, may_steer: bool) -> Option<Intent> {
        let (me, level) = (cx.me, cx.me.velocity.with_z(0.0));
        if me.on_ground() {
            self.footing = me.feet();
        }
        if !me.is_airborne() || !may_steer || me.base_velocity != Vec3::ZERO {
            self.flight = None;
            return None;
        }
        let is_as_traced = |&(traced, rescue): &(Vec3, Option<Vec3>)| match rescue {
            Some(_) => level.length() < traced.length() + NEW_FLIGHT_SPEED,
            None => traced.distance(level) < NEW_FLIGHT_SPEED,
        };
        let rescue =
            self.flight.filter(is_as_traced).map_or_else(|| self.rescue(cx, reach, level), |(_, rescue)| rescue);
        let traced = self.flight.filter(is_as_traced).filter(|_| rescue.is_none()).map_or(level, |(traced, _)| traced);
        self.flight = Some((traced, rescue));
        rescue.map(Intent::moving)
    }

    fn rescue(&self, cx: &Context, reach: &Reach, level: Vec3) -> Option<Vec3> {
        if ends_well(cx, reach, level) {
            return None;
        }
        let back = (self.footing - cx.me.feet()).with_z(0.0).normalize_or(-level.normalize_or_zero()) * cx.graph.speed;
        let slower = KEPT_SHARES.map(|share| level * share).into_iter().find(|&kept| ends_well(cx, reach, kept));
        Some(slower.unwrap_or(back))
    }
}
