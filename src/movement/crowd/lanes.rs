//! Spreading across the width: two who meet where there is just room each take a side, in good time.

use super::widths::{distance_from_way, passing_width, room};
use crate::movement::{Context, Neighbour};
use glam::{Vec2, Vec3};

/// In units. It is half a second for two who run at each other.
const MEETING_DISTANCE: f32 = 320.0;
/// Floor with room for this many passes side by side is open, and a swerve will do.
const OPEN_WIDTHS: f32 = 2.5;

/// `target`, which is on the path just ahead, moved to one side if someone is coming the other way.
pub fn keep_to_a_side(cx: &Context, target: Vec3, heading: Vec2) -> Option<Vec3> {
    let feet = cx.me.feet();
    let mut near = cx.others().filter(|other| other.feet().distance_squared(feet) < MEETING_DISTANCE.powi(2));
    let way = cx.world.neighbour(cx.index).filter(|_| cx.world.footing.manners)?;

    let (needed, right) = (passing_width(cx, heading), -heading.perp());
    let is_oncoming = |other: &&Neighbour| {
        (other.feet() - feet).truncate().dot(heading) > -needed
            && other.heading().truncate().dot(heading) < -0.7
            && distance_from_way(&way.ahead, other.feet()) < needed * 1.5
    };
    let other = near.find(is_oncoming)?;
    let spot = cx.graph.mesh.nearest(target, 4.0, -24.0..24.0)?;
    let [to_left, to_right] = [-right, right].map(|side| room(cx, spot, side, needed * OPEN_WIDTHS));
    let width = to_left + to_right;
    // Two who are already to the left of each other stay so.
    let side = if (other.feet() - feet).truncate().dot(right) > needed * 0.75 { -1.0 } else { 1.0 };
    let shift = (to_right - to_left) / 2.0 + side * (width / 2.0 - 1.0).min(needed / 2.0 + 2.0);
    (needed..needed * OPEN_WIDTHS).contains(&width).then(|| target + right.extend(0.0) * shift)
}
