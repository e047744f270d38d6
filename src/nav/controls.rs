//! Where to stand to work a control.

use super::{Graph, Spot, Terrain};
use crate::map::{Brush, Control, Handling, Hull, Operation};
use glam::Vec3;

/// The game lets a player use things within 64 units of the body's centre. This leaves room to stand inexactly.
pub const USE_REACH: f32 = 56.0;
/// A line that ends this near to a control has met the control itself, in units.
const SIGHT_TOLERANCE: f32 = 12.0;

fn centre_at(graph: &Graph, spot: Spot) -> (Hull, Vec3) {
    let is_low = graph.mesh.surface(spot.poly).terrain.contains(Terrain::CROUCH);
    let hull = if is_low { graph.body.crouched } else { graph.body.standing };
    (hull, spot.point + hull.lift())
}

/// Whether a player there is near enough to operate a control.
fn is_in_reach(graph: &Graph, control: &Control, spot: Spot) -> bool {
    let (hull, centre) = centre_at(graph, spot);
    let target = control.bounds.nearest_point(centre);
    let within = match control.operation {
        Operation::Use | Operation::Hit => target.distance(centre) <= USE_REACH,
        Operation::Touch | Operation::Enter => {
            control.bounds.grown(hull.half_size() + Vec3::new(16.0, 16.0, 0.0)).contains(centre)
        }
    };
    // The game would let a button be pressed through a wall, which no player thinks of.
    let sight = || Brush::world(&graph.map.bsp).trace(&graph.map.bsp, Hull::Point, centre + Vec3::Z * 12.0, target);
    within && sight().end.distance(target) < SIGHT_TOLERANCE
}

fn nearest_first(graph: &Graph, control: &Control, spots: impl Iterator<Item = Spot>) -> Vec<Spot> {
    let mut spots: Vec<Spot> = spots.collect();
    let distance = |spot: &Spot| control.bounds.distance(spot.point + graph.body.standing.lift());
    spots.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
    spots
}

/// The spots from which a control can be operated by hand, nearest first, that `allowed` accepts.
pub fn control_spots(graph: &Graph, control: &Control, allowed: impl Fn(Spot) -> bool) -> Vec<Spot> {
    let spots = graph.mesh.polys_near(control.bounds.grown(Vec3::splat(USE_REACH))).map(|poly| {
        let centre = graph.mesh.centre(poly).point;
        let edge = graph.mesh.nearest_on(poly, control.bounds.nearest_point(centre).truncate());
        graph.mesh.inwards(edge, 8.0)
    });
    nearest_first(graph, control, spots.filter(|&spot| allowed(spot) && is_in_reach(graph, control, spot)))
}

/// The same for a control of any handling. A train is driven only from aboard, so it has none.
pub(crate) fn spots_to_work(graph: &Graph, control: &Control, handling: Handling) -> Vec<Spot> {
    let (nearest, furthest) = match handling {
        Handling::Plain | Handling::Wheel { .. } => return control_spots(graph, control, |_| true),
        Handling::Throttle { .. } => return Vec::new(),
        Handling::Shot { nearest, furthest } => (nearest, furthest),
    };
    let (scene, target) = (graph.map.fixed_scene(), control.bounds.centre());
    let movers = graph.map.layout.movers.iter().filter(|mover| mover.model != control.model);
    let at_rest: Vec<&Brush> = movers.filter_map(|mover| mover.brush(0)).collect();
    let has_a_shot = |&spot: &Spot| {
        let (hull, centre) = centre_at(graph, spot);
        let eyes = centre + hull.lift() * 0.7;
        (nearest..furthest).contains(&target.distance(centre))
            && !graph.mesh.surface(spot.poly).terrain.intersects(Terrain::WATER | Terrain::HURTS)
            && control.bounds.distance(scene.trace(Hull::Point, eyes, target).end) < 1.0
            && at_rest.iter().all(|mover| mover.trace(&graph.map.bsp, Hull::Point, eyes, target).is_clear())
    };
    let polys = graph.mesh.polys_near(control.bounds.grown(Vec3::splat(furthest)));
    let far = nearest_first(graph, control, polys.map(|poly| graph.mesh.centre(poly)).filter(has_a_shot));
    [control_spots(graph, control, |_| nearest == 0.0), far].concat()
}
