//! Whether, and by which control, a mover can be brought to the pose that a route needs.

use super::{Graph, Search, Spot, Terrain, Traveller};
use crate::map::{Control, Hull, Mover, Need, Operation};
use crate::recast::PolyRef;
use glam::{IVec3, Vec3};
use rustc_hash::FxHashMap;

/// The game lets a player use things within 64 units of the body's centre. This leaves room to stand inexactly.
pub const USE_REACH: f32 = 56.0;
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

/// Whether a player with the feet at `feet` is near enough to operate a control.
fn is_in_reach(graph: &Graph, control: &Control, feet: Vec3, terrain: Terrain) -> bool {
    let hull = if terrain.contains(Terrain::CROUCH) { graph.body.crouched } else { graph.body.standing };
    let centre = feet + hull.lift();
    let target = control.bounds.nearest_point(centre);
    let within = match control.operation {
        Operation::Use | Operation::Hit => target.distance(centre) <= USE_REACH,
        Operation::Touch | Operation::Enter => {
            control.bounds.grown(hull.half_size() + Vec3::new(16.0, 16.0, 0.0)).contains(centre)
        }
    };
    // The game would let a button be pressed through a wall, which no player thinks of.
    let sight =
        crate::map::Brush::world(&graph.map.bsp).trace(&graph.map.bsp, Hull::Point, centre + Vec3::Z * 12.0, target);
    within && sight.end.distance(target) < 12.0
}

/// The spots from which a control can be operated, nearest first, that `allowed` accepts.
pub fn control_spots(graph: &Graph, control: &Control, allowed: impl Fn(Spot) -> bool) -> Vec<Spot> {
    let mut spots: Vec<Spot> = graph
        .mesh
        .polys_near(control.bounds.grown(Vec3::splat(USE_REACH)))
        .map(|poly| {
            let centre = graph.mesh.centre(poly).point;
            let edge = graph.mesh.nearest_on(poly, control.bounds.nearest_point(centre).truncate());
            graph.mesh.nearest_on(poly, edge.point.move_towards(centre, 8.0).truncate())
        })
        .filter(|&spot| allowed(spot) && is_in_reach(graph, control, spot.point, graph.mesh.surface(spot.poly).terrain))
        .collect();
    let distance = |spot: &Spot| control.bounds.distance(spot.point + graph.body.standing.lift());
    spots.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
    spots
}

/// Works out errands, and remembers them: they depend on the mesh alone.
#[derive(Default)]
pub(super) struct Access {
    pub search: Search,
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
    }

    /// The way to one control from `from`, without passing what `need` is needed for.
    pub fn errand(&mut self, graph: &Graph, need: Need, control: &Control, from: Spot) -> Option<Errand> {
        if self.known.len() > MAX_REMEMBERED {
            self.known.clear();
        }
        *self.known.entry((need, control.model, from.poly)).or_insert_with(|| {
            let traveller = Traveller::fresh(graph.profile.game);
            let mut gates = |other: Need, _| {
                let can_open = other.pose == 0 || !graph.map.layout.mover(other.mover).controls.is_empty();
                (other != need && can_open).then_some(0.0)
            };
            let spots = control_spots(graph, control, |spot| graph.mesh.surface(spot.poly).need != Some(need));
            // The nearest spots may be on the far side of a door, so one that is near `from` is tried too.
            let near_me =
                spots.iter().min_by(|a, b| a.point.distance(from.point).total_cmp(&b.point.distance(from.point)));
            let errands = spots.first().into_iter().chain(near_me).filter_map(|&spot| {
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
        if mover.comes_by_itself(need.pose) {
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
        let work = if control.operation == Operation::Hit { SMASH_SECONDS } else { mover.travel_time };
        Some(penalty + locks + cost * 2.0 + control.delay + work)
    }
}

/// Whether every other pose is one that the mover leaves, by itself or when told to.
fn can_be_sent(mover: &Mover, pose: u8) -> bool {
    mover
        .pose_numbers()
        .all(|other| other == pose || mover.answers_in(other) || mover.dwell[usize::from(other)].is_some())
}
