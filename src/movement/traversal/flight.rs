//! Steering in the air. Air control can brake hard and barely speed up, so a leap starts fast and sheds speed.

use super::state::Now;
use crate::movement::{Intent, intent::FULL_SPEED};
use glam::Vec3;

/// The body is steered to be over its aim after this share of the fall, and then drops straight.
const EARLY_SHARE: f32 = 0.8;
/// In low gravity, it does so sooner.
const LONGEST_GLIDE_SECONDS: f32 = 1.0;

/// Until the feet come down to a height, or are as near to it as they will get.
pub(super) fn seconds_to(now: Now, height: f32) -> f32 {
    let (me, gravity) = (now.me, now.rules.gravity);
    let discriminant = me.velocity.z.powi(2) - 2.0 * gravity * (height - me.feet().z);
    (me.velocity.z + discriminant.max(0.0).sqrt()) / gravity
}

pub(super) fn steer(now: Now, aim: Vec3) -> Intent {
    let (me, offset, seconds_left) = (now.me, aim - now.me.feet(), seconds_to(now, aim.z));
    let seconds_left = if offset.z < 0.0 { seconds_left.min(LONGEST_GLIDE_SECONDS) } else { seconds_left };
    Intent::moving(offset.with_z(0.0) / (seconds_left * EARLY_SHARE).max(0.05) - me.base_velocity.with_z(0.0))
}

/// Nothing is gained against a wind that is faster than the body, so all the steering goes across it. `None` in any
/// lesser wind, or where the wind itself leads to the aim.
pub(super) fn across_the_wind(now: Now, aim: Vec3) -> Option<Intent> {
    const HALF_WIDTH: f32 = 16.0;
    let (me, wind) = (now.me, now.me.base_velocity.with_z(0.0));
    let aside = (aim - me.feet()).with_z(0.0).reject_from(wind);
    let carried = if me.is_airborne() { Vec3::ZERO } else { wind };
    (wind.length() > me.body.top_speed(now.rules) && aside.length() > HALF_WIDTH)
        .then(|| Intent::moving(carried + aside.normalize() * FULL_SPEED))
}
