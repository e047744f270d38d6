//! From an intent to a user command.

use super::strafe::{SIDE_KEYS, strafing_wish};
use crate::map::Scene;
use crate::movement::Intent;
use crate::physics::{
    AIR_WISH_LIMIT, Buttons, CROUCH_SPEED_SHARE, Command, Player, Rules, View, ladder_normal, ladder_velocity,
};
use glam::{Vec2, Vec3};
use std::f32::consts::FRAC_PI_4;

/// In degrees a second: the limit where no skill sets one, and the most for merely looking ahead.
pub const DEFAULT_TURN_RATE: f32 = 1080.0;
const LOOK_AHEAD_TURN_RATE: f32 = 420.0;
/// Friction stops a body that is slower than this within a unit or two.
const COASTING_SPEED: f32 = 40.0;

/// The view after turning for `msec` at no more than `rate` degrees a second: to the look that the intent needs, or
/// else to `aim`, or else to where the body is going.
pub fn turned(me: &Player, intent: &Intent, aim: Option<View>, rate: f32, msec: u8) -> View {
    let ahead = intent.velocity.with_z(0.0);
    let (wanted, rate) = match intent.look.map(View::along).or(aim) {
        Some(wanted) => (wanted, rate),
        None if ahead.length() > COASTING_SPEED => (View::along(ahead), rate.min(LOOK_AHEAD_TURN_RATE)),
        None => return me.view,
    };
    let wrapped = |degrees: f32| (degrees + 180.0).rem_euclid(360.0) - 180.0;
    let pitch = wanted.pitch.clamp(-View::MAX_PITCH, View::MAX_PITCH);
    let turn = Vec2::new(pitch - me.view.pitch, wrapped(wanted.yaw - me.view.yaw))
        .clamp_length_max(rate.max(0.0) * f32::from(msec) / 1000.0);
    View { pitch: me.view.pitch + turn.x, yaw: wrapped(me.view.yaw + turn.y) }
}

/// The level velocity once friction has acted on it.
fn coasting(me: &Player, rules: &Rules, seconds: f32) -> Vec3 {
    let velocity = me.velocity.with_z(0.0);
    let lost = velocity.length().max(rules.stop_speed) * rules.friction * seconds;
    if me.is_airborne() { velocity } else { velocity.move_towards(Vec3::ZERO, lost) }
}

/// What the legs must add to a conveyor's or a wind's `drift`, to go as nearly at `wanted` as they can.
fn own_velocity(wanted: Vec3, drift: Vec3, top_speed: f32) -> Vec3 {
    /// Less than this share of the top speed is no progress.
    const CRAWL_SHARE: f32 = 0.2;
    let (belt, crawl) = (drift.with_z(0.0), top_speed * CRAWL_SHARE);
    let own = (wanted.clamp_length_max(top_speed + drift.length()) - belt).clamp_length_max(top_speed);
    if belt == Vec3::ZERO || wanted.length() < crawl || (own + belt).length() > crawl {
        return own;
    }
    // It would run on the spot. The way to a place upstream is to step off first, on that place's side.
    (own + wanted.reject_from(belt).normalize_or_zero() * crawl * 2.0).clamp_length_max(top_speed)
}

/// The wish that changes the velocity to `wanted` in one command, or goes as far towards it as the rules allow.
fn exact_wish(me: &Player, wanted: Vec3, rules: &Rules, seconds: f32) -> Vec3 {
    let top_speed = me.body.top_speed(rules);
    let velocity = me.velocity.with_z(0.0);
    if me.is_airborne() {
        // Air control cannot add speed beyond a crawl, so asking for more would only drown the steering.
        let direction = wanted.normalize_or_zero();
        let headway = velocity.dot(direction);
        if me.base_velocity.z > 0.0 && headway > AIR_WISH_LIMIT / 2.0 && wanted.length() > headway + AIR_WISH_LIMIT {
            // But a wish across the flight does add some, and is the only quick way off a fan.
            let across = Vec3::Z.cross(velocity).normalize();
            return across * top_speed.copysign(across.dot(direction));
        }
        let change = direction * wanted.length().min(headway.max(AIR_WISH_LIMIT + 5.0)) - velocity;
        let strength = (change.length() / (rules.air_accelerate.max(0.01) * seconds)).max(AIR_WISH_LIMIT);
        return if change.length() < 1.0 { Vec3::ZERO } else { change.normalize() * strength.min(top_speed) };
    }
    if wanted == Vec3::ZERO && velocity.length() < COASTING_SPEED {
        return Vec3::ZERO;
    }
    let share = if me.crouched { CROUCH_SPEED_SHARE } else { 1.0 };
    let coasting = coasting(me, rules, seconds);
    let change = own_velocity(wanted, me.base_velocity, top_speed * share) - coasting;
    let direction = change.normalize_or_zero();
    let strength = (change.length() / (rules.accelerate * seconds)).max(change.length() + coasting.dot(direction));
    direction * (strength / share).min(top_speed)
}

/// The direction buttons that move most nearly along `wanted` on a ladder, wherever the eyes are.
fn ladder_keys(me: &Player, view: View, wanted: Vec3, normal: Vec3, rules: &Rules, scene: &Scene) -> Buttons {
    let Some(direction) = wanted.try_normalize() else { return Buttons::empty() };
    let merit = |keys: &Buttons| {
        let velocity = ladder_velocity(me, view, *keys, normal, rules, scene);
        let headway = velocity.dot(direction);
        if headway > 0.0 {
            headway.min(me.body.ladder_speed) - (velocity - direction * headway).length() * 0.8
        } else {
            headway
        }
    };
    let none = Buttons::empty();
    let choices = [none, Buttons::BACK, Buttons::FORWARD]
        .into_iter()
        .flat_map(|along| [none, Buttons::LEFT, Buttons::RIGHT].map(|across| along | across));
    choices.rev().max_by(|a, b| merit(a).total_cmp(&merit(b))).unwrap_or(none)
}

fn keys_of(movement: Vec3) -> Buttons {
    // Within 22.5 degrees of an axis, one key does.
    let threshold = movement.truncate().length() * 0.38;
    let keys = [
        (movement.x, Buttons::FORWARD),
        (-movement.x, Buttons::BACK),
        (movement.y, Buttons::RIGHT),
        (-movement.y, Buttons::LEFT),
    ];
    keys.into_iter().filter(|&(amount, _)| amount > threshold).map(|(_, key)| key).collect()
}

/// Forward and right, each -1, 0 or 1. A key is all or nothing, so a slow walk is made by letting go.
fn nearest_keys(me: &Player, wanted: Vec3, view: View) -> Vec3 {
    let (direction, speed) = wanted.normalize_and_length();
    if speed == 0.0 || me.velocity.dot(direction) > speed {
        return Vec3::ZERO;
    }
    let angle = direction.dot(view.right()).atan2(direction.dot(view.flat_forward()));
    Vec2::from_angle((angle / FRAC_PI_4).round() * FRAC_PI_4).round().extend(0.0)
}

/// `exact`, with the nearest of eight key combinations in place of its direction.
pub fn with_keys_only(exact: Command, me: &Player, intent: &Intent, rules: &Rules) -> Command {
    let movement = nearest_keys(me, intent.velocity.with_z(0.0), exact.view) * me.body.top_speed(rules);
    let directions = Buttons::FORWARD | Buttons::BACK | Buttons::LEFT | Buttons::RIGHT;
    Command { movement, buttons: (exact.buttons - directions) | keys_of(movement), ..exact }
}

/// The command of a body that steers exactly, and looks where it is going.
pub fn command_for(me: &Player, intent: &Intent, rules: &Rules, scene: &Scene, msec: u8) -> Command {
    command_with(me, intent, turned(me, intent, None, DEFAULT_TURN_RATE, msec), rules, scene, msec)
}

pub fn command_with(me: &Player, intent: &Intent, view: View, rules: &Rules, scene: &Scene, msec: u8) -> Command {
    let seconds = f32::from(msec) / 1000.0;
    let top_speed = me.body.top_speed(rules);
    let mut buttons = intent.buttons;
    // Letting go half-way down makes a player hop.
    if me.crouching || me.body.clings && !intent.cling {
        buttons |= Buttons::DUCK;
    }
    buttons.remove(me.old_buttons & Buttons::USE);

    let ladder = scene.ladder_at(me.hull(), me.origin).filter(|_| me.body.ladder_speed > 0.0);
    if let Some(normal) = ladder.and_then(|ladder| ladder_normal(scene, ladder, me.origin)) {
        // No key leads away from a ladder that is not on the ground.
        let leaves = intent.velocity.normalize_or_zero().dot(normal.with_z(0.0)) > 0.6;
        buttons.set(Buttons::JUMP, leaves);
        let keys = ladder_keys(me, view, intent.velocity, normal, rules, scene);
        let axis = |plus, minus| keys.axis(plus, minus) * top_speed;
        let movement = Vec3::new(axis(Buttons::FORWARD, Buttons::BACK), axis(Buttons::RIGHT, Buttons::LEFT), 0.0);
        return Command { view, movement, buttons: buttons | keys, msec };
    }

    let movement = if me.is_swimming() {
        let wanted = intent.velocity.clamp_length_max(top_speed);
        // Holding one's place against a current would be swimming for nothing.
        let is_adrift = wanted == Vec3::ZERO
            && (me.velocity.truncate().length() < COASTING_SPEED || me.base_velocity != Vec3::ZERO);
        let wish = (wanted * 1.5 - if is_adrift { me.velocity * Vec3::Z } else { me.velocity } * 0.5)
            .clamp_length_max(top_speed);
        // With the eyes far up or down, the forward key would only drown the others.
        let levelness = view.pitch.to_radians().cos();
        let forward = if levelness > 0.5 { wish.dot(view.flat_forward()) / levelness } else { 0.0 };
        // With no key at all a swimmer sinks.
        Vec3::new(forward, wish.dot(view.right()), wish.z - forward * view.forward().z + 0.01)
    } else {
        buttons.remove(me.old_buttons & Buttons::JUMP);
        if intent.is_strafing() && !me.clinging {
            // A body that jumps is in the air before it is pushed.
            let me = &Player { ground: me.ground.filter(|_| !buttons.contains(Buttons::JUMP)), view, ..*me };
            let wish = strafing_wish(me, coasting(me, rules, seconds).truncate(), intent, rules, seconds);
            let movement = Vec3::new(wish.dot(view.flat_forward()), wish.dot(view.right()), 0.0);
            return Command { view, movement, buttons: buttons | (keys_of(movement) - SIDE_KEYS), msec };
        }
        let (wanted, forward) = if me.clinging {
            (intent.velocity, view.forward())
        } else {
            (intent.velocity.with_z(0.0), view.flat_forward())
        };
        let wish =
            if me.clinging { wanted.clamp_length_max(top_speed) } else { exact_wish(me, wanted, rules, seconds) };
        Vec3::new(wish.dot(forward), wish.dot(view.right()), 0.0)
    };
    Command { view, movement, buttons: buttons | keys_of(movement), msec }
}
