//! A route that is searched for a little at a time, so that no frame pays for all of it.

use super::{Graph, Path, Planner, Search, Spot, Traveller};
use std::task::Poll;

/// Without it, a large map could not be asked for a hundred routes a second.
const HASTE: f32 = 1.0;

#[derive(Default)]
pub(crate) struct Instalments {
    search: Search,
    is_found: bool,
}

impl Instalments {
    pub fn begin(&mut self, start: Spot) {
        self.search.begin(start);
        (self.is_found, self.search.haste) = (false, HASTE);
    }

    /// Takes what it does from `budget`, in polygons. The last step cannot be divided, so it waits for a budget that is
    /// enough or is `full`, and may overdraw that.
    pub fn go_on(
        &mut self,
        (graph, planner): (&Graph, &mut Planner),
        traveller: &Traveller,
        goal: Spot,
        (budget, full): (&mut isize, isize),
    ) -> Poll<Option<Path>> {
        if !self.is_found {
            let mut gates = |need, from| planner.access.cost(graph, traveller, need, from);
            let cost =
                self.search.go_on(graph, traveller, goal, (f32::INFINITY, (*budget).max(0) as usize), &mut gates);
            *budget -= (std::mem::take(&mut self.search.effort) + planner.take_effort()) as isize;
            match cost {
                Poll::Ready(Some(_)) => self.is_found = true,
                _ => return cost.map(|_| None),
            }
        }
        let effort = self.search.straightening_effort() as isize;
        if *budget < effort.min(full) {
            return Poll::Pending;
        }
        *budget -= effort;
        Poll::Ready(Some(Path::along(graph, traveller, &self.search.trail(), goal)))
    }
}
