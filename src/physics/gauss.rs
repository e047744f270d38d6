//! The recoil of the gauss gun's charged shot.

use super::View;
use glam::Vec3;

/// The gun fires no sooner than the first, and is fully charged after the second. In seconds.
pub(crate) const GAUSS_CHARGE_SECONDS: std::ops::RangeInclusive<f32> = 0.55..=1.5;
/// What each second of charging adds to the push, in units a second.
pub(crate) const GAUSS_PUSH_RATE: f32 = 1000.0 / 1.5;
/// At a shallower angle to a floor, in degrees, the beam glances off it with a blast that reaches the shooter.
pub(crate) const GAUSS_LEAST_PITCH: f32 = 35.0;

/// What a shot adds to the shooter's velocity.
pub(crate) fn gauss_push(view: View, charge_seconds: f32) -> Vec3 {
    -view.forward() * charge_seconds.min(*GAUSS_CHARGE_SECONDS.end()) * GAUSS_PUSH_RATE
}
