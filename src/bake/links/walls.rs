//! The line of a wall climb: up whatever is under a ledge, and out along the underside of any overhang.

use super::proposal::simplified;
use super::survey::Survey;
use crate::nav::Link;
use glam::Vec3;

const LEVEL_SPACING: f32 = 8.0;
/// How far under a ledge the wall may be, in units.
const DEEPEST_RECESS: f32 = 192.0;
/// The climber keeps this far off the surface.
const STAND_OFF: f32 = 2.0;

/// The holds of a climb whose `via` is the rim at the top, or `None` if some stretch has nothing to hold.
pub(super) fn holds(survey: &Survey, link: &Link) -> Option<Vec<Vec3>> {
    let (hull, rim, inward) = (survey.mesh.hull, *link.via.first()?, link.facing);
    let column = rim + inward * (link.from - rim).dot(inward).min(-12.0);
    let levels = ((rim.z - link.from.z) / LEVEL_SPACING).ceil().max(1.0);
    let mut points: Vec<Vec3> = Vec::new();
    for level in 0..=levels as usize {
        let start = column.with_z(
            (link.from.z + 1.0).midpoint(rim.z - 1.0) + (rim.z - link.from.z - 2.0) * (level as f32 / levels - 0.5),
        );
        let wall = survey.scene.trace(hull, start + hull.lift(), start + hull.lift() + inward * DEEPEST_RECESS);
        if wall.is_clear() || wall.start_solid {
            // The first levels may run up a slope, and the last may be over a sloping top.
            if level > 2 && level + 2 < levels as usize {
                return None;
            }
            continue;
        }
        let point = wall.end - hull.lift() - inward * STAND_OFF;
        if let Some(&below) = points.last().filter(|below| (point - **below).dot(inward).abs() > LEVEL_SPACING * 1.5) {
            if (point - below).dot(inward) < 0.0 {
                let ceiling = survey.scene.trace(hull, below + hull.lift(), below.with_z(point.z) + hull.lift()).end
                    - hull.lift();
                points.extend([ceiling - Vec3::Z, point.with_z(ceiling.z - 1.0)]);
            } else {
                points.push(below.with_z(point.z));
            }
        }
        points.push(point);
    }
    (points.len() > 1).then(|| simplified(&points, 2.5))
}
