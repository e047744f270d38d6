//! Saves thinking: on a plain walk with nobody near, a bot repeats its last intent for a few ticks.

use super::follower::Follower;
use crate::movement::{Context, Intent, Steering, TICK_SECONDS};
use crate::nav::Kind;

const LONGEST_HOLD_TICKS: f32 = 7.0;
/// What must be left of the way to the corner after a hold of one tick, and after a longer one, in units.
const SHORT_MARGIN: f32 = 12.0;
const LONG_MARGIN: f32 = 48.0;
/// Anyone nearer may have to be steered round, in units.
const CLEAR_RADIUS: f32 = 110.0;
const STRAIGHT_COSINE: f32 = 0.99;

/// Until when `intent` may be repeated, if at all.
pub fn hold_until(cx: &Context, follower: &Follower, intent: Intent) -> Option<f64> {
    let (heading, speed) = intent.velocity.normalize_and_length();
    let is_plain = cx.world.footing.steering == Steering::Exact
        && speed >= cx.graph.speed
        && intent == Intent::moving(intent.velocity);
    let corner = follower.remaining().first().filter(|corner| is_plain && corner.kind == Kind::Walk)?;
    let (way, length) = (corner.spot.point - cx.me.feet()).with_z(0.0).normalize_and_length();
    let ticks_before = |margin: f32| ((length - margin) / (cx.graph.speed * TICK_SECONDS)).floor();
    let is_straight = way.dot(heading) > STRAIGHT_COSINE && cx.me.velocity.dot(heading) > cx.graph.speed * 0.9;
    let straight = if is_straight { ticks_before(LONG_MARGIN).min(LONGEST_HOLD_TICKS) } else { 0.0 };
    let ticks = straight.max(ticks_before(SHORT_MARGIN).min(1.0));
    Some(cx.now + f64::from((ticks + 0.5) * TICK_SECONDS))
}

pub fn held_course(cx: &Context, follower: &Follower) -> Option<Intent> {
    let (intent, _) = follower.held_course.filter(|&(_, until)| cx.now < until && cx.me.on_ground())?;
    cx.others().all(|other| other.feet().distance_squared(cx.me.feet()) > CLEAR_RADIUS.powi(2)).then_some(intent)
}
