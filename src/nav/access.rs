//! Whether, and by which control, a mover can be brought to the pose that a route needs.

use super::controls::spots_to_work;
use super::{Graph, Search, Spot, Traveller};
use crate::map::{Control, Handling, Machinery, Mover, MoverKind, Need, Operation};
use crate::recast::PolyRef;
use glam::IVec3;
use rustc_hash::FxHashMap;
use std::sync::OnceLock;

/// Nobody goes further than this for a button, in seconds.
const MAX_ERRAND_SECONDS: f32 = 20.0;
const SMASH_SECONDS: f32 = 3.0;
const MAX_REMEMBERED: usize = 1 << 14;

/// A trip to a control.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Errand {
    pub control: Control,
    /// Where to stand.
    pub spot: Spot,
    /// The way there, in seconds.
    pub cost: f32,
}

/// Works out errands, and remembers them: they depend on the mesh alone.
#[derive(Default)]
pub(super) struct Access {
    pub search: Search,
    machinery: OnceLock<Machinery>,
    /// Where each control can be worked from, by its model.
    spots: FxHashMap<usize, Vec<Spot>>,
    known: FxHashMap<(Need, usize, PolyRef), Option<Errand>>,
    /// What each errand cost with no props about. A polygon goes by its centre, which outlasts a rebuild of its tile.
    surveyed: FxHashMap<(Need, usize, IVec3), Option<f32>>,
}

fn place_of(graph: &Graph, from: Spot) -> IVec3 {
    graph.mesh.centre(from.poly).point.as_ivec3()
}

/// Whether the mover is still in its pose when the traveller is back from an errand that costs this much.
fn is_in_time(mover: &Mover, pose: u8, control: &Control, cost: f32) -> bool {
    let dwell = mover.dwell[usize::from(pose)].unwrap_or(f32::INFINITY);
    // A lift that starts when it is touched cannot be called from another floor.
    cost <= match control.operation {
        Operation::Touch if control.model == mover.model => 1.0,
        _ => control.delay + mover.travel_time + dwell,
    }
}

impl Access {
    pub fn machinery(&self, graph: &Graph) -> &Machinery {
        self.machinery.get_or_init(|| Machinery::of(graph.map))
    }

    /// Works out every errand that a route could ask about. One route may ask about hundreds, each of them a search.
    pub fn survey(&mut self, graph: &Graph) {
        let traveller = Traveller { has_long_jump: true, ..Traveller::fresh(graph.profile.game) };
        let mut gates = |need: Need, from| {
            let mover = graph.map.layout.mover(need.mover);
            let takes_an_errand = !mover.comes_by_itself(need.pose) && can_be_sent(mover, need.pose);
            for control in mover.controls.iter().chain(&mover.locks).filter(|_| takes_an_errand) {
                if self.surveyed.len() < MAX_REMEMBERED {
                    let cost = self.errand(graph, need, control, from).map(|errand| errand.cost);
                    self.surveyed.insert((need, control.model, place_of(graph, from)), cost);
                }
            }
            Some(0.0)
        };
        graph.mesh.polys().for_each(|poly| graph.neighbours(&traveller, poly, &mut gates).for_each(drop));
        self.forget();
        self.search.effort = 0;
    }

    fn errand_cost(&mut self, graph: &Graph, need: Need, control: &Control, from: Spot) -> Option<f32> {
        let surveyed = self.surveyed.get(&(need, control.model, place_of(graph, from))).copied();
        surveyed.unwrap_or_else(|| self.errand(graph, need, control, from).map(|errand| errand.cost))
    }

    pub fn forget(&mut self) {
        self.known.clear();
        self.spots.clear();
    }

    /// The way to one control from `from`, without passing what `need` is needed for.
    pub fn errand(&mut self, graph: &Graph, need: Need, control: &Control, from: Spot) -> Option<Errand> {
        if self.known.len() > MAX_REMEMBERED {
            self.known.clear();
        }
        let handling = self.machinery(graph).handling_of(control);
        *self.known.entry((need, control.model, from.poly)).or_insert_with(|| {
            let traveller = Traveller::fresh(graph.profile.game);
            let mut gates = |other: Need, _| {
                let can_open = other.pose == 0 || !graph.map.layout.mover(other.mover).controls.is_empty();
                (other != need && can_open).then_some(0.0)
            };
            let spots = self.spots.entry(control.model).or_insert_with(|| spots_to_work(graph, control, handling));
            let is_a_shot = matches!(handling, Handling::Shot { .. });
            let spots = || {
                let needs = spots.iter().map(|spot| (spot, graph.mesh.surface(spot.poly).need));
                needs.filter(|&(_, there)| there != Some(need) && !(is_a_shot && there.is_some())).map(|(spot, _)| spot)
            };
            // The nearest spots may be on the far side of a door, so one that is near `from` is tried too.
            let near_me = spots().min_by(|a, b| a.point.distance(from.point).total_cmp(&b.point.distance(from.point)));
            let errands = spots().take(1).chain(near_me).filter_map(|&spot| {
                let cost = self.search.find(graph, &traveller, [from, spot], MAX_ERRAND_SECONDS, &mut gates)?;
                Some(Errand { control: *control, spot, cost })
            });
            errands.min_by(|a, b| a.cost.total_cmp(&b.cost))
        })
    }

    /// The cheapest errand after which the mover is still in its pose when the traveller is back at `from`.
    pub fn best_errand(&mut self, graph: &Graph, need: Need, from: Spot) -> Option<Errand> {
        let mover = graph.map.layout.mover(need.mover);
        let errands = mover.controls.iter().filter_map(|control| self.errand(graph, need, control, from));
        errands
            .filter(|errand| is_in_time(mover, need.pose, &errand.control, errand.cost))
            .min_by(|a, b| a.cost.total_cmp(&b.cost))
    }

    /// The cost of having the need met at `from`, or `None` if it cannot be.
    pub fn cost(&mut self, graph: &Graph, traveller: &Traveller, need: Need, from: Spot) -> Option<f32> {
        let mover = graph.map.layout.mover(need.mover);
        let is_there = traveller.pose_of(need.mover) == Some(need.pose);
        let penalty = traveller.grudges.map_or(Some(0.0), |penalties| penalties.mover_cost(need.mover));
        if is_there && mover.dwell[usize::from(need.pose)].is_none() {
            return penalty.or(Some(0.0));
        }
        let penalty = penalty?;
        let awaits_a_start = self.machinery(graph).awaits_a_start(graph.map, need.mover, traveller.unlocked);
        if mover.comes_by_itself(need.pose) && !awaits_a_start {
            return Some(penalty + mover.travel_time);
        }
        if !can_be_sent(mover, need.pose) {
            return None;
        }
        let locks = mover
            .locks
            .iter()
            .filter(|_| !traveller.unlocked.contains(&need.mover))
            .map(|lock| self.errand_cost(graph, need, lock, from).map(|cost| cost * 2.0));
        let locks: f32 = locks.sum::<Option<f32>>()?;
        let errands = mover.controls.iter().filter_map(|control| {
            let cost = self.errand_cost(graph, need, control, from)?;
            is_in_time(mover, need.pose, control, cost).then_some((control, cost))
        });
        let (control, cost) = errands.min_by(|a, b| a.1.total_cmp(&b.1))?;
        let work = if mover.kind == MoverKind::Breakable { SMASH_SECONDS } else { mover.travel_time };
        Some(penalty + locks + cost * 2.0 + control.delay + work)
    }
}

/// Whether every other pose is one that the mover leaves, by itself or when told to.
fn can_be_sent(mover: &Mover, pose: u8) -> bool {
    mover
        .pose_numbers()
        .all(|other| other == pose || mover.answers_in(other) || mover.dwell[usize::from(other)].is_some())
}
