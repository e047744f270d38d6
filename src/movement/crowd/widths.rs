//! How much room bodies need, and how much there is.

use crate::map::nearest_on_segment;
use crate::movement::Context;
use crate::nav::Spot;
use glam::{Vec2, Vec3};

/// Room for two bodies side by side, in units.
pub const PASSING_WIDTH: f32 = 38.0;
/// Two bodies whose middles are nearer than this are in each other's way.
pub const TOUCHING_WIDTH: f32 = 33.0;

/// How near a point is to a way, along whichever axis is further. Height counts only beyond a body's.
pub fn distance_from_way(way: &[Vec3], point: Vec3) -> f32 {
    let gap = |leg: &[Vec3]| {
        let offset = point - nearest_on_segment(leg[0], leg[1], point);
        offset.truncate().abs().max_element().max(offset.z.abs() - 40.0)
    };
    way.windows(2).map(gap).fold(f32::INFINITY, f32::min)
}

/// The room that two bodies need to pass along `heading`. They are boxes that never turn.
pub fn passing_width(cx: &Context, heading: Vec2) -> f32 {
    const SPARE: f32 = 4.0;
    cx.graph.body.standing.half_size().x * 2.0 * heading.abs().element_sum() + SPARE
}

/// How far the mesh goes from a spot in a direction, up to `limit`.
pub fn room(cx: &Context, spot: Spot, direction: Vec2, limit: f32) -> f32 {
    cx.graph.mesh.walk(spot, spot.point.truncate() + direction * limit).1 * limit
}
