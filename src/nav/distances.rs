//! The rough cost of the way from anywhere to each of a few goals, so that choosing among them takes no search.

use super::search::{Arrival, Gatekeeper};
use super::{Graph, Planner, Spot, Traveller};
use crate::recast::PolyRef;
use rustc_hash::FxHashMap;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Where a way starts.
#[derive(Debug, Clone, Copy)]
pub struct Origin(usize);

pub struct Distances {
    number_of: FxHashMap<PolyRef, usize>,
    /// For each polygon, those that lead to it and what the step from centre to centre costs.
    ways_in: Vec<Vec<(usize, f32)>>,
    /// For each goal, the cost from each polygon.
    costs: Vec<Vec<f32>>,
}

impl Distances {
    pub fn new(graph: &Graph, traveller: &Traveller) -> Self {
        let mut planner = Planner::default();
        Self::with_gates(graph, traveller, &mut |need, from| planner.access.cost(graph, traveller, need, from))
    }

    pub(super) fn with_gates(graph: &Graph, traveller: &Traveller, gates: Gatekeeper) -> Self {
        let number_of: FxHashMap<_, _> = graph.mesh.polys().zip(0..).collect();
        let mut ways_in = vec![Vec::new(); number_of.len()];
        for (from, poly) in graph.mesh.polys().enumerate() {
            for Arrival { spot, cost, .. } in graph.neighbours(traveller, poly, gates) {
                let onwards = spot.point.distance(graph.mesh.centre(spot.poly).point) / graph.speed;
                ways_in[number_of[&spot.poly]].push((from, cost + onwards));
            }
        }
        Self { number_of, ways_in, costs: Vec::new() }
    }

    pub fn goals(&self) -> usize {
        self.costs.len()
    }

    /// Goals are numbered in the order that they are added.
    pub fn add_goal(&mut self, goal: Spot) {
        let mut costs = vec![f32::INFINITY; self.ways_in.len()];
        // Costs are never negative, so their bits sort as they do.
        let mut open: BinaryHeap<_> =
            self.number_of.get(&goal.poly).map(|&goal| Reverse((0, goal))).into_iter().collect();
        while let Some(Reverse((bits, here))) = open.pop() {
            if costs[here].is_infinite() {
                costs[here] = f32::from_bits(bits);
                let before = self.ways_in[here].iter().filter(|&&(from, _)| costs[from].is_infinite());
                open.extend(before.map(|&(from, step)| Reverse(((costs[here] + step).to_bits(), from))));
            }
        }
        self.costs.push(costs);
    }

    pub fn origin(&self, spot: Spot) -> Option<Origin> {
        self.number_of.get(&spot.poly).copied().map(Origin)
    }

    /// In seconds. `None` if there is no way, or the goal has not been added yet.
    pub fn cost(&self, from: Origin, goal: usize) -> Option<f32> {
        self.costs.get(goal).map(|costs| costs[from.0]).filter(|cost| cost.is_finite())
    }
}
