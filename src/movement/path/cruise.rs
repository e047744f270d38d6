//! For how many more ticks an intent stays good, so that a bot can coast through those.

use super::follower::Follower;
use crate::movement::{Context, Intent, TICK_SECONDS};
use crate::nav::Kind;

/// No intent stands for more ticks than this after its own.
pub const LONGEST_COAST: u8 = 4;
/// What must be left of the way to the corner after a coast of one tick, and after a longer one, in units.
const SHORT_MARGIN: f32 = 12.0;
const LONG_MARGIN: f32 = 40.0;
/// Anyone who could come this near, in units, within this many seconds may have to be steered round.
const CLEAR_RADIUS: f32 = 56.0;
const CLEAR_SECONDS: f32 = 0.15;
const STRAIGHT_COSINE: f32 = 0.98;
/// A body with less than this share of its top speed may have run into something.
const HEADWAY_SHARE: f32 = 0.3;

/// The most that the players round about allow.
pub fn ticks_in_the_crowd(cx: &Context) -> u8 {
    let (feet, velocity) = (cx.me.feet(), cx.me.velocity);
    let is_alone = cx
        .others()
        .all(|other| other.feet().distance(feet) > CLEAR_RADIUS + other.velocity.distance(velocity) * CLEAR_SECONDS);
    if is_alone { LONGEST_COAST } else { 1 }
}

/// For a walk to the next corner.
pub fn ticks_on_the_path(cx: &Context, follower: &Follower, intent: Intent) -> u8 {
    let (heading, asked) = intent.velocity.normalize_and_length();
    let is_plain = |kind| asked >= cx.graph.speed && matches!(kind, Kind::Walk | Kind::Crouch);
    let Some(corner) = follower.remaining().first().filter(|corner| is_plain(corner.kind)) else { return 0 };
    let (way, length) = (corner.spot.point - cx.me.feet()).with_z(0.0).normalize_and_length();
    let ticks_before = |margin: f32| ((length - margin) / (cx.graph.speed * TICK_SECONDS)) as u8;
    let (course, speed) = cx.me.velocity.normalize_and_length();
    let is_straight =
        way.dot(heading).min(course.dot(heading)) > STRAIGHT_COSINE && speed > cx.graph.speed * HEADWAY_SHARE;
    let straight = if is_straight { ticks_before(LONG_MARGIN).min(ticks_in_the_crowd(cx)) } else { 0 };
    straight.max(ticks_before(SHORT_MARGIN).min(1))
}
