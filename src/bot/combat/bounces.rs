//! The flight of a hand grenade to its end, as the engine bounces it.

use super::ballistics::throwing_velocity;
use crate::bot::catalogue::{FireKind, FireMode};
use crate::map::{Hull, Scene};
use crate::physics::View;
use glam::Vec3;

/// A grenade starts this far ahead of the eyes, in units.
const ARM_LENGTH: f32 = 16.0;
const STEP_SECONDS: f32 = 0.08;
/// One that leaves a floor slower than this stays on it, in units a second, and slides for about this many seconds' way.
const SETTLING_SPEED: f32 = 40.0;
const SLIDING_SECONDS: f32 = 0.1;
/// Smoke opens only on the ground, so it is followed for up to this long, in seconds.
const LONGEST_FLIGHT_SECONDS: f32 = 5.0;
const MAX_BOUNCES: u8 = 10;

/// Where a grenade starts and how fast, for a thrower who stands still.
pub(crate) fn launch(fire: &FireMode, eyes: Vec3, view: View) -> (Vec3, Vec3) {
    let velocity = throwing_velocity(view, fire.speed).clamp_length_max(fire.top_speed);
    (eyes + velocity.normalize_or_zero() * ARM_LENGTH, velocity)
}

/// Where it goes off. `gravity` is the server's.
pub(crate) fn resting_place(
    scene: &Scene,
    fire: &FireMode,
    gravity: f32,
    (mut at, mut velocity): (Vec3, Vec3),
) -> Vec3 {
    let (pull, mut bounces) = (Vec3::Z * gravity * fire.gravity, 0);
    let mut left = if fire.kind == FireKind::Smoke { LONGEST_FLIGHT_SECONDS } else { fire.interval };
    while left > 0.0 && bounces < MAX_BOUNCES {
        let step = left.min(STEP_SECONDS);
        let trace = scene.trace(Hull::Point, at, at + (velocity - pull * step / 2.0) * step);
        let flown = step * trace.fraction;
        (at, velocity, left) = (trace.end, velocity - pull * flown, left - flown);
        if trace.is_clear() {
            continue;
        }
        velocity -= trace.normal * velocity.dot(trace.normal).min(0.0) * (2.0 - fire.friction);
        bounces += 1;
        if trace.hit_floor() && velocity.z < SETTLING_SPEED {
            return scene.trace(Hull::Point, at, at + velocity.with_z(0.0) * SLIDING_SECONDS.min(left)).end;
        }
    }
    at
}
