//! Puts the beacons of a mesh, and measures the ways to them.

use super::beacons::{BEACONS, Beacons, Bearings};
use super::{Distances, Graph, Means, Planner, RoutePenalties, Spot, Traveller};
use std::sync::Arc;

impl Beacons {
    /// Each is put as far as can be from those before it.
    fn new(graph: &Graph) -> Self {
        // A way that anyone at all could take must count, or the estimate would be too high for them.
        let means = RoutePenalties::with_means(Means::ALL);
        let traveller =
            Traveller { has_long_jump: true, grudges: Some(&means), ..Traveller::fresh(graph.profile.game) };
        let mut ways = Distances::with_gates(graph, &traveller, &mut |_, _| Some(0.0));
        let spots: Vec<Spot> = graph.mesh.polys().map(|poly| graph.mesh.centre(poly)).collect();
        let seconds = |ways: &Distances, spot: Spot, goal| ways.cost(ways.origin(spot)?, goal);
        // The first goal is no beacon. It makes the others those that a spawn point can be reached from.
        let Some(spawn) = graph.map.layout.spawns.iter().find_map(|spawn| graph.spot_of(spawn)) else {
            return Self::default();
        };
        ways.add_goal(spawn);
        let mut nearest: Vec<f32> = spots.iter().map(|&spot| seconds(&ways, spot, 0).unwrap_or(0.0)).collect();
        for beacon in 1..=BEACONS {
            let furthest = (0..spots.len()).max_by(|&a, &b| nearest[a].total_cmp(&nearest[b]));
            ways.add_goal(furthest.map_or(spawn, |index| spots[index]));
            for (least, &spot) in nearest.iter_mut().zip(&spots) {
                *least = seconds(&ways, spot, beacon).map_or(*least, |way| way.min(*least));
            }
        }
        let bearings = |spot| Bearings(std::array::from_fn(|it| seconds(&ways, spot, it + 1).unwrap_or(f32::NAN)));
        Self(spots.iter().map(|&spot| (spot.poly, bearings(spot))).collect())
    }
}

impl Planner {
    /// Makes the searches of `route_in_steps` shorter from now on.
    pub(crate) fn set_up_beacons(&mut self, baked: &Graph) {
        self.beacons = Arc::new(Beacons::new(baked));
    }
}
