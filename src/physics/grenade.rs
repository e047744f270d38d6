//! The flight of a hand grenade to its end, as the engine bounces it.

use super::View;
use crate::map::{Hull, Scene};
use glam::Vec3;

/// A grenade starts this far ahead of the eyes, in units.
const ARM_LENGTH: f32 = 16.0;
const STEP_SECONDS: f32 = 0.08;
/// One that leaves a floor slower than this stays on it, in units a second, and slides for about this many seconds' way.
const SETTLING_SPEED: f32 = 40.0;
const SLIDING_SECONDS: f32 = 0.1;
/// One that opens only on the ground is followed for up to this long, in seconds.
const LONGEST_FLIGHT_SECONDS: f32 = 5.0;
/// The game looks at a fuse ten times a second, and sets the grenade off at the next look.
const LATENESS_SECONDS: f32 = 0.15;
const MAX_BOUNCES: u8 = 10;
/// The throws that are worth a try, in degrees: pitches, and turns from the line to an opening.
const PITCHES: [f32; 11] = [16.0, 9.0, 3.0, -3.0, -9.0, -15.0, -21.0, -28.0, -35.0, -44.0, -55.0];
const TURNS: [f32; 5] = [0.0, 10.0, -10.0, 24.0, -24.0];
/// A throw must end as well when the hand is off by this much, in degrees.
const TREMOR: f32 = 2.0;

/// The game throws a grenade higher than the eyes look, and the harder the higher. `speed` is that of a level look.
pub(crate) fn throwing_velocity(view: View, speed: f32) -> Vec3 {
    const LIFT_DEGREES: f32 = 10.0;
    let pitch = view.pitch * (90.0 + LIFT_DEGREES.copysign(view.pitch)) / 90.0 - LIFT_DEGREES;
    View { pitch, ..view }.forward() * speed * (90.0 - pitch) / (90.0 + LIFT_DEGREES)
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Grenade {
    /// Of a level throw, and of the hardest, in units a second.
    pub speed: f32,
    pub top_speed: f32,
    /// In units a second squared.
    pub gravity: f32,
    pub friction: f32,
    /// In seconds. With none, it opens where it comes to rest.
    pub fuse: Option<f32>,
}

impl Grenade {
    pub const STRAIGHT_THROWS: usize = PITCHES.len();

    /// The ways to face that may take one to a place: straight at it, and then by way of an opening.
    pub fn throws(eyes: Vec3, place: Vec3, opening: Vec3) -> impl Iterator<Item = View> {
        let [straight, by_the_opening] = [place, opening].map(|point| View::along(point - eyes).yaw);
        let yaws = [straight].into_iter().chain(TURNS.map(|turn| by_the_opening + turn));
        yaws.flat_map(|yaw| PITCHES.map(|pitch| View { pitch, yaw }))
    }

    /// The worse of a shaky hand's misses, if `miss` accepts where both end.
    pub fn worst_miss(&self, scene: &Scene, eyes: Vec3, view: View, miss: impl Fn(Vec3) -> Option<f32>) -> Option<f32> {
        let shaken = |by: f32| miss(self.end(scene, eyes, View { pitch: view.pitch + by, yaw: view.yaw + by })?);
        Some(shaken(TREMOR)?.max(shaken(-TREMOR)?))
    }

    /// Where it goes off, for a thrower who stands still. `None` if it meets water or the sky, which slow it past telling.
    pub fn end(&self, scene: &Scene, eyes: Vec3, view: View) -> Option<Vec3> {
        let mut velocity = throwing_velocity(view, self.speed).clamp_length_max(self.top_speed);
        let (mut at, pull) = (eyes + velocity.normalize_or_zero() * ARM_LENGTH, Vec3::Z * self.gravity);
        let (mut left, mut bounces) = (self.fuse.map_or(LONGEST_FLIGHT_SECONDS, |fuse| fuse + LATENESS_SECONDS), 0);
        while left > 0.0 && bounces < MAX_BOUNCES {
            let step = left.min(STEP_SECONDS);
            let trace = scene.trace(Hull::Point, at, at + (velocity - pull * step / 2.0) * step);
            let flown = step * trace.fraction;
            (at, velocity, left) = (trace.end, velocity - pull * flown, left - flown);
            scene.bsp.is_in_the_air(at).then_some(())?;
            if trace.is_clear() {
                continue;
            }
            velocity -= trace.normal * velocity.dot(trace.normal).min(0.0) * (2.0 - self.friction);
            bounces += 1;
            if trace.hit_floor() && velocity.z < SETTLING_SPEED {
                let slide = velocity.with_z(0.0) * SLIDING_SECONDS.min(left);
                return Some(scene.trace(Hull::Point, at, at + slide).end + Vec3::Z * 2.0);
            }
        }
        Some(at)
    }
}
