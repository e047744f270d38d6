//! Strafing: a push across one's own motion, to each side in turn, gains speed that a push along it cannot.

use crate::movement::Intent;
use crate::physics::{AIR_WISH_LIMIT, Buttons, Player, Rules};
use glam::{Vec2, Vec3};

/// A strafe goes on until the motion is this far past the wanted heading, in radians. At a run that takes about a
/// seventh of a second, which is as fast as a good player changes keys.
const SWING: f32 = 0.34;
/// Further off than this, the turn matters more than the gain.
const WIDE_OF_THE_HEADING: f32 = SWING * 1.35;
/// The hardest push in the air that costs no speed, in units a second.
const HARDEST_AIR_PUSH: f32 = AIR_WISH_LIMIT * 1.9;
/// In a hard turn on the ground, the push has this cosine to the motion.
const HARD_TURN_COSINE: f32 = 0.3;
/// A person strafes with the keys and the mouse together, so there is no gain while the eyes are further off than this.
const FACING_COSINE: f32 = 0.6;

pub(super) const SIDE_KEYS: Buttons = Buttons::LEFT.union(Buttons::RIGHT);

/// Strafes about the heading of `wanted`, up to its speed. The key that was held last tells which side it is on.
pub fn strafe(me: &Player, wanted: Vec3) -> Intent {
    let (motion, held) = (me.velocity.truncate(), me.old_buttons & SIDE_KEYS);
    let error = motion.perp_dot(wanted.truncate()).atan2(motion.dot(wanted.truncate()));
    let side = match error {
        _ if error.abs() < SWING && !held.is_empty() && held != SIDE_KEYS => held,
        0.0.. => Buttons::LEFT,
        _ => Buttons::RIGHT,
    };
    Intent::moving(wanted).pressing(side, true).looking(motion.try_normalize().map_or(wanted, |way| way.extend(0.0)))
}

/// How sharply a body in the air can turn and keep its speed, in units a second for each second.
pub(super) fn turning_power(top_speed: f32, rules: &Rules, seconds: f32) -> f32 {
    (rules.air_accelerate * top_speed).min(HARDEST_AIR_PUSH / seconds)
}

/// The wish that carries out a strafing intent. `velocity` is what friction leaves of the body's.
pub(super) fn strafing_wish(me: &Player, velocity: Vec2, intent: &Intent, rules: &Rules, seconds: f32) -> Vec3 {
    let (top_speed, wanted) = (me.body.top_speed(rules), intent.velocity.truncate());
    let (rate, limit) =
        if me.on_ground() { (rules.accelerate, top_speed) } else { (rules.air_accelerate.max(0.01), AIR_WISH_LIMIT) };
    let (way, speed) = velocity.normalize_and_length();
    let (push, error) = (rate * top_speed * seconds, way.perp_dot(wanted).atan2(way.dot(wanted)));
    let may_gain = speed < wanted.length() && me.view.flat_forward().truncate().dot(way) > FACING_COSINE;
    let at_cosine = |cosine: f32| {
        let across = if intent.buttons.contains(Buttons::LEFT) { way.perp() } else { -way.perp() };
        way * cosine + across * (1.0 - cosine * cosine).sqrt()
    };
    let wish = if may_gain && error.abs() < WIDE_OF_THE_HEADING {
        at_cosine(((limit - push).max(0.0) / speed).min(1.0)) * top_speed
    } else if may_gain && me.on_ground() {
        at_cosine(HARD_TURN_COSINE) * top_speed
    } else {
        let sharpest = push.min(HARDEST_AIR_PUSH) / speed.max(AIR_WISH_LIMIT);
        let turned = Vec2::from_angle(error.clamp(-sharpest, sharpest)).rotate(way);
        (turned * speed.min(wanted.length()) - velocity) / (rate * seconds)
    };
    wish.clamp_length_max(top_speed).extend(0.0)
}
