//! Flies a hop in the mind before it is made, with the steering that the body will use.

use super::racing_line::{Place, RacingLine};
use super::strafe::{SIDE_KEYS, strafe, strafing_wish};
use crate::movement::{Context, Intent, TICK_RATE, TICK_SECONDS};
use crate::nav::Ability;
use crate::physics::{AIR_WISH_LIMIT, Player, View, accelerated};
use glam::Vec3;

/// The flight is traced in pieces of this many ticks, and for at most so many.
const TICKS_A_TRACE: u64 = 5;
const LONGEST_FLIGHT_TICKS: u64 = TICK_RATE * 2;
/// A wall may be brushed, if that leaves this share of the speed.
const BRUSHING_SHARE: f32 = 0.93;
/// A landing is this near to the line, across and in height, and has this much open floor after it. In units.
const LANDING_WIDTH: f32 = 28.0;
pub(super) const LANDING_HEIGHT: f32 = 24.0;
const RUN_OUT: f32 = 36.0;
/// A real landing may be this much harder, in units a second.
const FALL_SPEED_MARGIN: f32 = 30.0;

/// Strafes along the line, gaining speed up to `most`, and keeping any more that it has.
pub(super) fn along_the_line(me: &Player, line: &RacingLine, (place, offset): (Place, Vec3), most: f32) -> Intent {
    let (heading, limit) = line.course(place, offset);
    strafe(me, heading * limit.min(most.max(me.velocity.truncate().length() - 0.01)))
}

/// The level speed after the landing, if a take-off with that velocity ends on the line and does no harm.
pub(super) fn landing_speed(cx: &Context, line: &RacingLine, mut place: Place, launch: Vec3, most: f32) -> Option<f32> {
    let (scene, rules, hull) = (&cx.world.scene, cx.graph.rules, cx.me.hull());
    let mut body = Player { velocity: launch, ground: None, ..*cx.me };
    for _ in 0..LONGEST_FLIGHT_TICKS / TICKS_A_TRACE {
        let start = body.origin;
        // The view follows the motion, and one that is near enough to it makes no difference.
        body.view = View::along(body.velocity);
        for _ in 0..TICKS_A_TRACE {
            let offset = line.follow(&mut place, body.feet());
            let intent = along_the_line(&body, line, (place, offset), most);
            let wish = strafing_wish(&body, body.velocity.truncate(), &intent, rules, TICK_SECONDS);
            body.velocity = accelerated(body.velocity, wish, AIR_WISH_LIMIT, rules.air_accelerate, TICK_SECONDS);
            body.origin += (body.velocity - Vec3::Z * rules.gravity * TICK_SECONDS / 2.0) * TICK_SECONDS;
            body.velocity.z -= rules.gravity * TICK_SECONDS;
            body.old_buttons = intent.buttons & SIDE_KEYS;
        }
        let trace = scene.trace(hull, start, body.origin);
        let is_caught =
            scene.triggers_at(hull, trace.end).next().is_some() || scene.ladder_at(hull, trace.end).is_some();
        if trace.start_solid || is_caught || place.distance > line.length() + RUN_OUT {
            return None;
        }
        let (before, rest) = (body.velocity, body.origin - trace.end);
        body.velocity -= trace.normal * before.dot(trace.normal).min(0.0);
        if trace.hit_floor() {
            let feet = trace.end - hull.lift();
            let mut place = place.drawn_back();
            let offset = line.follow(&mut place, feet);
            let is_soft = -before.z + FALL_SPEED_MARGIN < cx.graph.profile.model().safe_fall_speed()
                || cx.graph.profile.can(Ability::SafeFall);
            let is_on_the_line = offset.truncate().length() < LANDING_WIDTH && offset.z.abs() < LANDING_HEIGHT;
            let has_floor = || cx.graph.mesh.nearest(feet, 4.0, -12.0..12.0).is_some();
            return (is_soft && is_on_the_line && line.is_open(place, RUN_OUT) && has_floor())
                .then(|| body.velocity.truncate().length());
        }
        if body.velocity.truncate().length() < before.truncate().length() * BRUSHING_SHARE {
            return None;
        }
        if !trace.is_clear() {
            body.origin = scene.trace(hull, trace.end, trace.end + rest.reject_from_normalized(trace.normal)).end;
        }
    }
    None
}
