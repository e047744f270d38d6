//! A* over the mesh's polygons and the links between them.

use super::{Kind, LinkId, LinkSet, Mesh, Profile, Spot, Surface, Terrain, Traveller};
use crate::map::{Map, Need};
use crate::physics::{BREATH_SECONDS, Body, CROUCH_SPEED_SHARE, Rules, SWIM_SPEED_SHARE};
use crate::recast::PolyRef;
use glam::Vec3;
use rustc_hash::FxHashMap;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// A route stays under water for at most this share of a breath.
const BREATH_SHARE: f32 = 0.85;

/// Everything that one profile's routes run over.
#[derive(Clone, Copy)]
pub struct Graph<'a> {
    pub map: &'a Map,
    pub rules: &'a Rules,
    pub mesh: &'a Mesh,
    pub links: &'a LinkSet,
    pub profile: &'a Profile,
    pub body: Body,
    /// The body's top speed under the rules.
    pub speed: f32,
}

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
}

impl Arrival {
    pub fn start(spot: Spot) -> Self {
        Self { spot, by_link: None, cost: 0.0, dive_seconds: 0.0, harm: 0.0 }
    }
}

impl<'a> Graph<'a> {
    pub fn new(map: &'a Map, rules: &'a Rules, mesh: &'a Mesh, links: &'a LinkSet, profile: &'a Profile) -> Self {
        let body = profile.body();
        Self { map, rules, mesh, links, profile, body, speed: body.top_speed(rules) }
    }

    pub(super) fn speed_of(&self, kind: Kind) -> f32 {
        match kind {
            Kind::Crouch => self.speed * CROUCH_SPEED_SHARE,
            Kind::Swim => self.speed * SWIM_SPEED_SHARE,
            _ => self.speed,
        }
    }

    pub fn kind_of(&self, surface: Surface) -> Kind {
        if surface.terrain.contains(Terrain::WATER) {
            Kind::Swim
        } else if surface.terrain.contains(Terrain::CROUCH) && self.body.tuck() > 0.0 {
            Kind::Crouch
        } else {
            Kind::Walk
        }
    }

    /// Calls `found` with each polygon that is one step from `here`.
    /// A portal is crossed at the point that `crossing` picks between its ends.
    pub(super) fn expand(
        &self,
        traveller: &Traveller,
        here: &Arrival,
        gates: Gatekeeper,
        crossing: impl Fn([Vec3; 2]) -> Vec3,
        mut found: impl FnMut(Arrival),
    ) {
        let surface = self.mesh.surface(here.spot.poly);
        let is_submerged = |surface: Surface| surface.terrain.contains(Terrain::SUBMERGED);
        // Goes to `exit` within this polygon, then on to `spot`, by a link or by stepping over the edge.
        let mut step = |exit: Vec3, spot: Spot, by_link: Option<LinkId>| {
            let (link, beyond) = (by_link.map(|id| self.links.get(id)), self.mesh.surface(spot.poly));
            let (seconds, mut cost) = traveller.crossing(self, surface, here.spot.point, exit)?;
            cost += by_link.map_or(Some(0.0), |id| traveller.link_cost(self, id))?;
            self.profile.cost_factor(self.kind_of(beyond))?;
            // A link lists what its far end needs.
            let for_link = link.into_iter().flat_map(|link| link.needs_at_start(&self.map.layout));
            for need in for_link.chain(beyond.need.filter(|_| link.is_none())) {
                if Some(need) != surface.need {
                    cost += gates(need, Spot { poly: here.spot.poly, point: exit })?;
                }
            }
            let mut dive_seconds = if is_submerged(surface) { here.dive_seconds + seconds } else { 0.0 };
            if let Some(link) = link.filter(|_| is_submerged(surface) || is_submerged(beyond)) {
                dive_seconds += link.seconds;
            }
            let harm = here.harm + link.map_or(0.0, |link| traveller.harm_of(self, link, 0.0));
            (dive_seconds < BREATH_SECONDS * BREATH_SHARE && harm < traveller.health)
                .then(|| found(Arrival { spot, by_link, cost: here.cost + cost, dive_seconds, harm }))
        };
        for portal in self.mesh.portals(here.spot.poly) {
            let point = crossing(portal.ends);
            step(point, Spot { poly: portal.to, point }, None);
        }
        for &id in self.links.leaving(here.spot.poly) {
            let [from, to] = self.links.ends(id);
            step(from.point, to, Some(id));
        }
    }
}

struct Node {
    arrival: Arrival,
    parent: Option<usize>,
    closed: bool,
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
        let estimate = |point: Vec3| match point.distance(goal.point) {
            straight if straight <= from_an_exit => straight / graph.speed,
            straight => straight.min(to_a_teleporter(0, point) + from_an_exit) / graph.speed,
        };
        let Self { nodes, node_of, open, last } = self;
        nodes.clear();
        node_of.clear();
        open.clear();
        nodes.push(Node { arrival: Arrival::start(start), parent: None, closed: false });
        node_of.insert(start.poly, 0);
        open.push(Reverse((0, 0)));
        let mut least_gap = f32::INFINITY;
        while let Some(Reverse((_, index))) = open.pop() {
            if std::mem::replace(&mut nodes[index].closed, true) {
                continue;
            }
            let here = nodes[index].arrival;
            if here.spot.poly == goal.poly {
                *last = index;
                return Some(here.cost + here.spot.point.distance(goal.point) / graph.speed)
                    .filter(|&cost| cost <= max_cost);
            }
            let gap = graph.mesh.centre(here.spot.poly).point.distance(goal.point);
            if gap < least_gap {
                (least_gap, *last) = (gap, index);
            }
            graph.expand(
                traveller,
                &here,
                gates,
                |ends| crossing_towards(here.spot.point, goal.point, ends),
                |arrival| {
                    let total = arrival.cost + estimate(arrival.spot.point);
                    if total > max_cost {
                        return;
                    }
                    let node = Node { arrival, parent: Some(index), closed: false };
                    let slot = *node_of.entry(arrival.spot.poly).or_insert(nodes.len());
                    match nodes.get_mut(slot) {
                        Some(known)
                            if known.closed || known.arrival.cost + estimate(known.arrival.spot.point) <= total =>
                        {
                            return;
                        }
                        Some(known) => *known = node,
                        None => nodes.push(node),
                    }
                    open.push(Reverse((total.to_bits(), slot)));
                },
            );
        }
        None
    }

    /// The polygons of the last search, from its start to where it ended.
    pub(super) fn trail(&self) -> Vec<Arrival> {
        let backwards =
            std::iter::successors(self.nodes.get(self.last), |node| node.parent.map(|parent| &self.nodes[parent]));
        let mut trail: Vec<_> = backwards.map(|node| node.arrival).collect();
        trail.reverse();
        trail
    }
}
