//! Walking along a segment of a path.

use super::follower::Follower;
use crate::movement::{Context, Intent, gait::feel_the_way, intent::offset_to};
use crate::nav::{Kind, Terrain, Waypoint};
use crate::physics::Buttons;
use glam::Vec3;

/// Steering at a point this far along the segment brings the bot back to its line, in units.
const STEERING_LEAD: f32 = 56.0;
/// Crouching takes 0.4 s, which is this far at a run.
const CROUCH_AHEAD: f32 = 96.0;
/// A body whose friction leaves it less than this of `sv_accelerate` cannot turn at a run.
const SLIPPERY_ACCELERATE: f32 = 4.0;

/// The point of the path to steer at. `None` if the bot has been put beside the path, with no floor in between.
pub fn steering_point(cx: &Context, follower: &Follower) -> Option<Vec3> {
    const ON_THE_LINE: f32 = 12.0;
    let (me, feet) = (cx.me, cx.me.feet());
    let is_aside =
        me.on_ground() && !me.is_swimming() && offset_to(me, follower.on_segment(feet, 0.0)).length() > ON_THE_LINE;
    let here = is_aside.then(|| cx.underfoot()).flatten();
    let is_walkable = |target: &Vec3| {
        here.is_none_or(|here| {
            cx.graph.mesh.walk(here, target.truncate()).0.point.truncate().distance(target.truncate()) < 4.0
        })
    };
    let points = [STEERING_LEAD, STEERING_LEAD / 3.0, 0.0].map(|lead| follower.on_segment(feet, lead));
    // A bot that is under its path, and not beside it, is left to the landing repath.
    let is_below = points[0].z - feet.z > cx.graph.rules.step_size;
    points.into_iter().find(is_walkable).or(is_below.then_some(points[0]))
}

/// On slippery floor, the most from which the body can still slow down for the next corner, or stop for a link.
fn speed_on_ice(cx: &Context, ahead: &[Waypoint]) -> f32 {
    let (rate, speed) = (cx.graph.rules.accelerate, cx.graph.speed);
    if rate >= SLIPPERY_ACCELERATE {
        return f32::INFINITY;
    }
    let goes_on = ahead.get(1).is_some_and(|after| after.link.is_none());
    let at_the_corner = if goes_on { speed * rate / SLIPPERY_ACCELERATE } else { 0.0 };
    // Half of the braking is kept in hand for steering.
    (at_the_corner.powi(2) + rate * speed * offset_to(cx.me, ahead[0].spot.point).length()).sqrt()
}

/// `lane` may move the target to one side of the path.
pub fn walk(cx: &Context, follower: &Follower, mut target: Vec3, lane: impl FnOnce(Vec3) -> Option<Vec3>) -> Intent {
    let (me, ahead) = (cx.me, follower.remaining());
    if ahead[0].kind == Kind::Swim && !ahead[0].surface.terrain.contains(Terrain::SUBMERGED) && me.water_level == 3 {
        target.z = target.z.max(me.feet().z + 32.0);
    }
    let stops_there = ahead.get(1).is_none_or(|after| after.link.is_some()) && target == ahead[0].spot.point;
    let intent = if stops_there {
        Intent::arriving(me, target)
    } else {
        target = lane(target).unwrap_or(target);
        Intent::towards(me, target)
    };
    let intent = Intent { velocity: intent.velocity.clamp_length_max(speed_on_ice(cx, ahead)), ..intent };
    let mut from = me.feet();
    let mut near = ahead.iter().take_while(|waypoint| waypoint.link.is_none()).scan(0.0, |distance, waypoint| {
        let start = *distance;
        *distance += std::mem::replace(&mut from, waypoint.spot.point).distance(waypoint.spot.point);
        (start < if me.crouched { CROUCH_AHEAD / 3.0 } else { CROUCH_AHEAD }).then_some(waypoint)
    });
    let is_low = me.body.tuck() > 0.0 && near.any(|waypoint| waypoint.surface.terrain.contains(Terrain::CROUCH));
    feel_the_way(cx, intent.pressing(Buttons::DUCK, is_low), target)
}
