//! A* over the mesh's polygons and the links between them.

use super::beacons::{Beacons, Bearings};
use super::{Graph, LinkId, Mesh, Spot, Surface, Terrain, Traveller};
use crate::map::Need;
use crate::physics::BREATH_SECONDS;
use crate::recast::PolyRef;
use glam::Vec3;
use rustc_hash::FxHashMap;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;
use std::task::Poll;

/// A route stays under water for at most this share of a breath.
const BREATH_SHARE: f32 = 0.85;

/// Asked when a route meets a mover: the cost of bringing it to a pose from a spot, or `None` if that is impossible.
pub type Gatekeeper<'a> = &'a mut dyn FnMut(Need, Spot) -> Option<f32>;

/// Arriving in a polygon.
#[derive(Debug, Clone, Copy)]
pub(super) struct Arrival {
    pub spot: Spot,
    pub by_link: Option<LinkId>,
    pub cost: f32,
    /// For how long the head has been under water.
    dive_seconds: f32,
    /// The health that the links so far have cost.
    harm: f32,
    /// What has been learnt of its polygon, if that has been worked out.
    learnt: Option<f32>,
}

/// Going to `exit` within one polygon, and on to `spot` in another, by a link or over the edge.
struct Step {
    exit: Vec3,
    spot: Spot,
    by_link: Option<LinkId>,
}

impl Arrival {
    fn start(spot: Spot) -> Self {
        Self { spot, by_link: None, cost: 0.0, dive_seconds: 0.0, harm: 0.0, learnt: None }
    }
}

impl Graph<'_> {
    /// A portal is crossed at the point that `crossing` picks between its ends.
    fn steps_from(&self, poly: PolyRef, crossing: impl Fn([Vec3; 2]) -> Vec3) -> impl Iterator<Item = Step> {
        let over_an_edge = self.mesh.portals(poly).map(move |portal| {
            let point = crossing(portal.ends);
            Step { exit: point, spot: Spot { poly: portal.to, point }, by_link: None }
        });
        over_an_edge.chain(self.links.leaving(poly).iter().map(|&id| {
            let [from, to] = self.links.ends(id);
            Step { exit: from.point, spot: to, by_link: Some(id) }
        }))
    }

    /// `None` if the traveller cannot take that step.
    fn take_step(&self, traveller: &Traveller, here: &Arrival, step: Step, gates: Gatekeeper) -> Option<Arrival> {
        let Step { exit, spot, by_link } = step;
        let (surface, beyond) = (self.mesh.surface(here.spot.poly), self.mesh.surface(spot.poly));
        let link = by_link.map(|id| self.links.get(id));
        let (seconds, mut cost) = traveller.crossing(self, surface, here.spot.point, exit)?;
        cost += by_link.map_or(Some(0.0), |id| traveller.link_cost(self, id))?;
        // A place is paid for once, however many polygons lie round it.
        let learnt = traveller.learnt_cost(self, spot);
        cost += (learnt - here.learnt.unwrap_or_else(|| traveller.learnt_cost(self, here.spot))).max(0.0);
        self.profile.cost_factor(self.kind_of(beyond))?;
        // A link lists what its far end needs.
        let for_link = link.into_iter().flat_map(|link| link.needs_at_start(&self.map.layout));
        for need in for_link.chain(beyond.need.filter(|_| link.is_none())) {
            if Some(need) != surface.need {
                cost += gates(need, Spot { poly: here.spot.poly, point: exit })?;
            }
        }
        let is_submerged = |surface: Surface| surface.terrain.contains(Terrain::SUBMERGED);
        let mut dive_seconds = if is_submerged(surface) { here.dive_seconds + seconds } else { 0.0 };
        if let Some(link) = link.filter(|_| is_submerged(surface) || is_submerged(beyond)) {
            dive_seconds += link.seconds;
        }
        let harm = here.harm + link.map_or(0.0, |link| traveller.harm_of(self, link, 0.0));
        let arrival = Arrival { spot, by_link, cost: here.cost + cost, dive_seconds, harm, learnt: Some(learnt) };
        (dive_seconds < BREATH_SECONDS * BREATH_SHARE && harm < traveller.health).then_some(arrival)
    }

    /// Each polygon that is one step from the middle of another.
    pub(super) fn neighbours(
        &self,
        traveller: &Traveller,
        poly: PolyRef,
        gates: Gatekeeper,
    ) -> impl Iterator<Item = Arrival> {
        let here = Arrival::start(self.mesh.centre(poly));
        let steps = self.steps_from(poly, |[left, right]| left.midpoint(right));
        steps.filter_map(move |step| self.take_step(traveller, &here, step, gates))
    }
}

struct Node {
    arrival: Arrival,
    /// With the estimate for the rest of the way.
    total: f32,
    parent: Option<usize>,
    closed: bool,
}

/// What a search looks for.
struct Target<E, R> {
    point: Option<Vec3>,
    /// The least that the rest of the way from a spot can cost, given that for the spot before, less the step.
    estimate: E,
    is_reached: R,
}

/// A search's memory, kept from one search to the next.
#[derive(Default)]
pub struct Search {
    nodes: Vec<Node>,
    node_of: FxHashMap<PolyRef, usize>,
    /// Costs are never negative, so their bits sort as they do.
    open: BinaryHeap<Reverse<(u32, usize)>>,
    /// Where the last search ended: at the goal, or as near as it came.
    last: usize,
    least_gap: f32,
    /// The share by which it overrates the rest of the way. It then searches less, for a route that may be that much dearer.
    pub(super) haste: f32,
    /// Counts the polygons that are searched.
    pub(super) effort: usize,
    /// With those of the goal, if they are to guide this search.
    pub(super) guide: Option<(Arc<Beacons>, Bearings)>,
}

/// Where the line from `from` to `goal` meets a portal, or the nearer end of the portal.
fn crossing_towards(from: Vec3, goal: Vec3, [left, right]: [Vec3; 2]) -> Vec3 {
    let (along, heading) = ((right - left).truncate(), (goal - from).truncate());
    let offset = (from - left).truncate();
    let leads_through = along.perp_dot(heading) * along.perp_dot(offset) < 0.0;
    let share = if leads_through {
        offset.perp_dot(heading) / along.perp_dot(heading)
    } else {
        offset.dot(along) / along.length_squared().max(1e-6)
    };
    left.lerp(right, share.clamp(0.1, 0.9))
}

/// Of a search that had no limit on its effort.
fn finished(outcome: Poll<Option<f32>>) -> Option<f32> {
    if let Poll::Ready(cost) = outcome { cost } else { None }
}

impl Search {
    /// The cost of the cheapest route, if there is one under `max_cost`.
    pub fn find(
        &mut self,
        graph: &Graph,
        traveller: &Traveller,
        [start, goal]: [Spot; 2],
        max_cost: f32,
        gates: Gatekeeper,
    ) -> Option<f32> {
        self.begin(start);
        finished(self.go_on(graph, traveller, goal, (max_cost, usize::MAX), gates))
    }

    pub(super) fn begin(&mut self, start: Spot) {
        self.nodes.clear();
        self.node_of.clear();
        self.open.clear();
        self.nodes.push(Node { arrival: Arrival::start(start), total: 0.0, parent: None, closed: false });
        self.node_of.insert(start.poly, 0);
        self.open.push(Reverse((0, 0)));
        (self.least_gap, self.guide) = (f32::INFINITY, None);
    }

    /// False once a tile that it has been in is rebuilt.
    pub(super) fn is_current(&self, mesh: &Mesh) -> bool {
        self.nodes.iter().all(|node| mesh.has(node.arrival.spot.poly))
    }

    /// Goes on with a search that has begun. Its `limits` are the highest cost, and the `effort` at which it stops for now.
    pub(super) fn go_on(
        &mut self,
        graph: &Graph,
        traveller: &Traveller,
        goal: Spot,
        limits: (f32, usize),
        gates: Gatekeeper,
    ) -> Poll<Option<f32>> {
        // The rest of the way is at least the straight line, or else the way into one teleporter and out of another.
        let to_a_teleporter = |end: usize, point: Vec3| {
            graph
                .links
                .teleporters()
                .iter()
                .map(|ends| ends[end].distance_squared(point))
                .fold(f32::INFINITY, f32::min)
                .sqrt()
        };
        let from_an_exit = to_a_teleporter(1, goal.point);
        let speed = graph.speed / (1.0 + self.haste);
        let guide = self.guide.clone();
        let estimate = |Spot { poly, point }: Spot, inherited: f32| {
            let by_the_beacons = guide.as_ref().map_or(0.0, |(beacons, goal)| {
                beacons.of(poly).map_or(inherited, |bearings| bearings.seconds_to(goal))
            });
            match by_the_beacons.max(point.distance(goal.point) / speed) {
                on_foot if on_foot <= from_an_exit / speed => on_foot,
                on_foot => on_foot.min((to_a_teleporter(0, point) + from_an_exit) / speed),
            }
        };
        let goal = Target { point: Some(goal.point), estimate, is_reached: |spot: Spot| spot.poly == goal.poly };
        self.explore(graph, traveller, goal, limits, gates)
    }

    /// The cheapest place to get to in a polygon that `is_wanted`.
    pub(super) fn find_nearest(
        &mut self,
        graph: &Graph,
        traveller: &Traveller,
        (start, is_wanted): (Spot, impl Fn(Spot) -> bool),
        gates: Gatekeeper,
    ) -> Option<Spot> {
        let goal = Target { point: None, estimate: |_, _| 0.0, is_reached: is_wanted };
        self.begin(start);
        finished(self.explore(graph, traveller, goal, (f32::INFINITY, usize::MAX), gates))?;
        Some(self.nodes[self.last].arrival.spot)
    }

    fn explore(
        &mut self,
        graph: &Graph,
        traveller: &Traveller,
        goal: Target<impl Fn(Spot, f32) -> f32, impl Fn(Spot) -> bool>,
        (max_cost, max_effort): (f32, usize),
        gates: Gatekeeper,
    ) -> Poll<Option<f32>> {
        let Self { nodes, node_of, open, last, least_gap, effort, .. } = self;
        while *effort < max_effort {
            let Some(Reverse((_, index))) = open.pop() else { return Poll::Ready(None) };
            if std::mem::replace(&mut nodes[index].closed, true) {
                continue;
            }
            let (here, total_here) = (nodes[index].arrival, nodes[index].total);
            let aim = goal.point.unwrap_or(here.spot.point);
            if (goal.is_reached)(here.spot) {
                *last = index;
                let cost = here.cost + here.spot.point.distance(aim) / graph.speed;
                return Poll::Ready((cost <= max_cost).then_some(cost));
            }
            let gap = graph.mesh.centre(here.spot.poly).point.distance(aim);
            if gap < *least_gap {
                (*least_gap, *last) = (gap, index);
            }
            *effort += 1;
            for step in graph.steps_from(here.spot.poly, |ends| crossing_towards(here.spot.point, aim, ends)) {
                let slot = node_of.get(&step.spot.poly).copied().unwrap_or(nodes.len());
                if nodes.get(slot).is_some_and(|known| known.closed) {
                    continue;
                }
                let Some(arrival) = graph.take_step(traveller, &here, step, gates) else { continue };
                let total = arrival.cost + (goal.estimate)(arrival.spot, total_here - arrival.cost);
                let node = Node { arrival, total, parent: Some(index), closed: false };
                match nodes.get_mut(slot) {
                    _ if total > max_cost => continue,
                    Some(known) if known.total <= total => continue,
                    Some(known) => *known = node,
                    None => {
                        node_of.insert(arrival.spot.poly, slot);
                        nodes.push(node);
                    }
                }
                open.push(Reverse((total.to_bits(), slot)));
            }
        }
        Poll::Pending
    }

    fn backwards(&self) -> impl Iterator<Item = &Node> {
        std::iter::successors(self.nodes.get(self.last), |node| node.parent.map(|parent| &self.nodes[parent]))
    }

    /// What it takes to make a path of the trail, as a number of polygons searched.
    pub(super) fn straightening_effort(&self) -> usize {
        const FOR_EACH_POLYGON: usize = 4;
        self.backwards().count() * FOR_EACH_POLYGON
    }

    /// The polygons of the last search, from its start to where it ended.
    pub(super) fn trail(&self) -> Vec<Arrival> {
        let mut trail: Vec<_> = self.backwards().map(|node| node.arrival).collect();
        trail.reverse();
        trail
    }
}
