//! Where a flight with no steering in it would end.

use crate::bot::locale::Locale;
use crate::nav::{Spot, Terrain};
use glam::Vec3;

const STEP_SECONDS: f32 = 0.15;
const LONGEST_FLIGHT_STEPS: usize = 12;
/// How far a body slides after it has landed, as a share of a second at its speed.
const SKID_SECONDS: f32 = 0.13;
/// No flight is worth more of the bot's health than this share.
const AFFORDABLE_SHARE: f32 = 0.15;

/// Where a body that is launched from `origin` comes to rest, if that is safe.
pub(super) fn landing(here: &Locale, mut origin: Vec3, mut velocity: Vec3) -> Option<Spot> {
    let (scene, hull, mesh) = (here.scene, here.me.hull(), here.baked.mesh);
    let pull = Vec3::Z * here.graph.rules.gravity * STEP_SECONDS;
    let trace = (0..LONGEST_FLIGHT_STEPS).find_map(|_| {
        let trace = scene.trace(hull, origin, origin + (velocity - pull / 2.0) * STEP_SECONDS);
        (origin, velocity) = (trace.end, velocity - pull * trace.fraction);
        if trace.hit_floor() || trace.start_solid {
            return Some(trace);
        }
        velocity -= trace.normal * velocity.dot(trace.normal).min(0.0);
        None
    })?;
    let spot = mesh.nearest(trace.end - hull.lift(), 4.0, -8.0..8.0).filter(|_| !trace.start_solid)?;
    let skid = velocity.with_z(0.0) * SKID_SECONDS;
    let stops = mesh.walk(spot, (spot.point + skid).truncate()).1 == 1.0
        || !scene.trace(hull, trace.end, trace.end + skid).is_clear();
    let is_dry = !mesh.surface(spot.poly).terrain.contains(Terrain::WATER);
    let is_affordable =
        here.graph.profile.model().fall_damage(here.fall_damage, -velocity.z) <= here.health * AFFORDABLE_SHARE;
    (stops && is_dry && is_affordable && here.baked.is_fit_to_visit(spot) && !here.is_to_be_shunned(spot.point))
        .then_some(spot)
}

/// Whether a take-off on the way to `end` would come down on the same floor, and not overshoot by more than `spare`.
pub(super) fn ends_on_the_way(here: &Locale, velocity: Vec3, end: Vec3, spare: f32) -> bool {
    let level_flight = velocity.truncate().length() * 2.0 * velocity.z / here.graph.rules.gravity.max(1.0);
    level_flight < (end - here.me.feet()).truncate().length() + spare
        && landing(here, here.me.origin, velocity)
            .zip(here.baked_underfoot())
            .is_some_and(|(spot, start)| here.baked.mesh.is_straight_walk(start, spot))
}
