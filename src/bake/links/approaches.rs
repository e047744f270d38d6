//! Where a way into a trigger may start.

use super::survey::Survey;
use crate::map::Bounds;
use crate::nav::Spot;
use glam::Vec3;

const TRIGGER_REACH: f32 = 128.0;
const MAX_APPROACHES: usize = 12;

/// What is at least `margin` units inside a trigger, or else its middle.
pub(super) fn core_of(trigger: Bounds, margin: f32) -> Bounds {
    trigger.grown(-(trigger.size() / 2.0).min(Vec3::splat(margin)))
}

/// Places to start from towards a trigger, each with the point of the trigger to make for.
pub(super) fn approaches(survey: &Survey, trigger: Bounds) -> Vec<(Spot, Vec3)> {
    let (mesh, core) = (survey.mesh, core_of(trigger, 24.0));
    let polys = mesh.polys_near(trigger.grown(Vec3::splat(TRIGGER_REACH)));
    let mut spots: Vec<Spot> =
        polys.map(|poly| mesh.nearest_on(poly, core.nearest_point(mesh.centre(poly).point).truncate())).collect();
    spots.retain(|spot| (-140.0..512.0).contains(&(spot.point.z - trigger.nearest_point(spot.point).z)));
    spots.sort_by(|a, b| core.distance(a.point).total_cmp(&core.distance(b.point)));
    let mut approaches: Vec<(Spot, Vec3)> = Vec::new();
    for spot in spots {
        let aim = core.nearest_point(spot.point);
        let from = survey.stepped(spot, (spot.point - aim).truncate().normalize_or_zero(), 16.0);
        if approaches.len() < MAX_APPROACHES
            && approaches.iter().all(|(other, _)| other.point.distance(from.point) > 48.0)
        {
            approaches.push((from, aim));
        }
    }
    approaches
}
