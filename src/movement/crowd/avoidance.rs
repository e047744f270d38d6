//! Steering round other players, without leaving the mesh.

use super::blockage::Blockage;
use super::widths::{PASSING_WIDTH, distance_from_way};
use crate::movement::{Context, Intent, Neighbour, feelers::feel};
use crate::nav::Spot;
use glam::Vec2;

/// Players further off than this are no concern yet, in units.
const NOTICE_DISTANCE: f32 = 128.0;
/// Collisions further off than this are ignored, in seconds.
const HORIZON_SECONDS: f32 = 0.3;
const PERSONAL_SPACE: f32 = 2.0;
/// How much mesh a swerve needs ahead of it.
const SWERVE_ROOM: f32 = 20.0;
/// In degrees. Everyone prefers the right, so that two who meet choose opposite sides of the way.
const SWERVES: [f32; 10] = [-20.0, 20.0, -40.0, 40.0, -60.0, 60.0, -80.0, 80.0, -100.0, 100.0];
/// A swerve of this many degrees or more makes no headway.
const SHARP_SWERVE: f32 = 70.0;

/// When a point at `offset` from the centre of a square, moving at `velocity`, enters it.
fn time_to_hit(offset: Vec2, velocity: Vec2, half: f32) -> Option<f32> {
    if offset.abs().max_element() < half {
        let face =
            if offset.x.abs() > offset.y.abs() { Vec2::X * offset.x.signum() } else { Vec2::Y * offset.y.signum() };
        return (velocity.dot(face) < -10.0).then_some(0.0);
    }
    let (near, far) = ((-half - offset) / velocity, (half - offset) / velocity);
    let (entry, exit) = (near.min(far).max_element(), near.max(far).min_element());
    (entry < exit && (0.0..HORIZON_SECONDS).contains(&entry)).then_some(entry)
}

fn turned(velocity: Vec2, degrees: f32) -> Vec2 {
    Vec2::from_angle(degrees.to_radians()).rotate(velocity)
}

fn is_near(cx: &Context, other: &Neighbour) -> bool {
    let offset = other.bounds.centre() - cx.me.origin;
    let shares_the_height = offset.z.abs() < cx.me.hull().half_size().z + other.bounds.size().z / 2.0 - 1.0;
    shares_the_height && offset.truncate().length_squared() < NOTICE_DISTANCE.powi(2)
}

/// Who would be hit first at this velocity, and when.
fn first_hit<'a>(cx: &Context<'a>, velocity: Vec2) -> Option<(f32, &'a Neighbour)> {
    let hits = cx.others().filter(|other| is_near(cx, other)).filter_map(|other| {
        let half = cx.me.hull().half_size().x + other.bounds.size().x / 2.0 + PERSONAL_SPACE;
        Some((
            time_to_hit((cx.me.origin - other.bounds.centre()).truncate(), velocity - other.velocity.truncate(), half)?,
            other,
        ))
    });
    hits.min_by(|a, b| a.0.total_cmp(&b.0))
}

/// Whether a step at `velocity` keeps to the mesh, and meets no wall.
fn has_room(cx: &Context, here: Option<Spot>, velocity: Vec2) -> bool {
    let (me, ahead) = (cx.me, velocity.normalize_or_zero() * SWERVE_ROOM);
    here.is_none_or(|here| cx.graph.mesh.walk(here, here.point.truncate() + ahead).1 == 1.0)
        && feel(&cx.world.scene, me.hull(), me.feet(), ahead.extend(0.0) * 0.6, cx.graph.rules.step_size).is_clear()
}

/// What is left of `wanted` along the side of someone whom the body only grazes.
fn brushing_past(cx: &Context, other: &Neighbour, wanted: Vec2) -> Option<Vec2> {
    const MIN_SHARE: f32 = 0.7;
    let offset = (cx.me.origin - other.bounds.centre()).truncate().abs();
    let along = if offset.x > offset.y { wanted.with_x(0.0) } else { wanted.with_y(0.0) };
    let is_abreast = offset.max_element() >= cx.me.hull().half_size().x + other.bounds.size().x / 2.0;
    (is_abreast && along.length() > wanted.length() * MIN_SHARE).then_some(along)
}

/// Whether the bot should stay behind someone who is bound for the same narrow place, and is nearer to it.
fn is_in_line_behind(cx: &Context, other: &Neighbour, wanted: Vec2, is_near_a_ledge: bool) -> bool {
    let Some(mine) = cx.world.neighbour(cx.index).filter(|_| cx.world.footing.manners) else { return false };
    let is_leading = other.claim.is_some() || other.is_in_line || is_near_a_ledge;
    let corners = mine.ahead[1..].iter();
    let mut shared = corners.filter(|&&corner| distance_from_way(&other.ahead, corner) < PASSING_WIDTH / 2.0);
    is_leading
        && other.heading().truncate().dot(wanted) > 0.0
        && shared.next_back().is_some_and(|&corner| other.feet().distance(corner) < cx.me.feet().distance(corner))
}

/// The least turn, in degrees, that meets nobody.
fn find_swerve(cx: &Context, here: Option<Spot>, wanted: Vec2, side: f32) -> Option<f32> {
    // Keeping to the side that it has begun on stops a bot from dithering.
    let merit = |degrees: f32| -degrees.abs() + if degrees.signum() == side { 45.0 } else { 0.0 } - degrees.signum();
    let mut swerves = SWERVES;
    swerves.sort_by(|a, b| merit(*b).total_cmp(&merit(*a)));
    swerves.into_iter().find(|&degrees| {
        first_hit(cx, turned(wanted, degrees)).is_none() && has_room(cx, here, turned(wanted, degrees))
    })
}

pub fn avoid_players(cx: &Context, blockage: &mut Blockage, intent: Intent, is_near_a_ledge: bool) -> Intent {
    let top_speed = cx.graph.speed * if cx.me.crouched { crate::physics::CROUCH_SPEED_SHARE } else { 1.0 };
    let wanted = intent.velocity.truncate().clamp_length_max(top_speed);
    let going =
        |velocity: Vec2| Intent { velocity: velocity.extend(intent.velocity.z.clamp(-top_speed, top_speed)), ..intent };
    let Some((seconds, blocker)) = first_hit(cx, wanted).filter(|_| wanted != Vec2::ZERO && !cx.me.is_airborne())
    else {
        blockage.note_free(cx);
        return intent;
    };
    let here = cx.underfoot();
    let is_clear = |&along: &Vec2| first_hit(cx, along).is_none() && has_room(cx, here, along);
    if let Some(along) = brushing_past(cx, blocker, wanted).filter(is_clear) {
        blockage.note_free(cx);
        return going(along);
    }
    let is_in_line = is_in_line_behind(cx, blocker, wanted, is_near_a_ledge);
    let swerve = if is_in_line { None } else { find_swerve(cx, here, wanted, blockage.swerve_side) };
    let swerve = swerve.filter(|degrees| degrees.abs() < SHARP_SWERVE || !blockage.is_mirrored(cx));
    blockage.note_obstacle(cx, blocker, wanted.extend(0.0), swerve);
    blockage.is_in_line = is_in_line;
    // Creeping up on someone who stands would be pushing to no purpose.
    let stops = seconds < 0.05 || is_in_line && blocker.velocity.length() < top_speed / 8.0 && seconds < 0.12;
    going(match swerve {
        Some(degrees) => turned(wanted, degrees),
        None if stops => Vec2::ZERO,
        None => wanted * seconds / HORIZON_SECONDS,
    })
}
