//! Which floor a player can get to from the spawn points, and get back from.

use super::outposts::{self, Outpost};
use super::traveller::FALL_SPEED_MARGIN;
use super::{Graph, LinkId, Planner, Spot, Terrain, Traveller};
use crate::map::{Objective, Place};
use crate::recast::PolyRef;
use glam::Vec3;
use petgraph::graph::{DiGraph, NodeIndex};
use rustc_hash::{FxHashMap, FxHashSet};

/// Floor within which one can go from anywhere to anywhere.
struct Region {
    polys: Vec<PolyRef>,
    /// The running total of the polygons' areas.
    areas: Vec<f32>,
    /// The largest region that can be reached from this one, itself included.
    largest_ahead: usize,
    /// Whether some spawn point has this as its largest, or one can get from here to such a region.
    has_way_out: bool,
}

impl Region {
    fn area(&self) -> f32 {
        self.areas.last().copied().unwrap_or(0.0)
    }
}

pub struct Reach {
    regions: Vec<Region>,
    region_of: FxHashMap<PolyRef, usize>,
    links: FxHashSet<LinkId>,
    /// The largest part of each region within which no way hurts.
    harmless: FxHashSet<PolyRef>,
    outposts: FxHashMap<PolyRef, Outpost>,
}

impl Graph<'_> {
    /// Whether a spot is one to go to for its own sake: it is always there, and standing on it does no harm.
    pub fn is_fit_to_visit(&self, spot: Spot) -> bool {
        let surface = self.mesh.surface(spot.poly);
        surface.need.is_none() && !surface.terrain.intersects(Terrain::HURTS | Terrain::AVOID)
    }

    /// Where a spawn point or an item comes to rest.
    pub fn spot_of(&self, place: &Place) -> Option<Spot> {
        self.locate(place.origin).or_else(|| self.locate(self.resting_place(place.origin) + Vec3::Z))
    }

    fn resting_place(&self, origin: Vec3) -> Vec3 {
        const LONGEST_FALL: f32 = 1024.0;
        self.map.fixed_scene().trace(crate::map::Hull::Point, origin, origin - Vec3::Z * LONGEST_FALL).end
    }
}

#[derive(PartialEq)]
enum Harm {
    None,
    Some,
}

fn harmless_parts(ways: &DiGraph<PolyRef, Harm>, region_of: &FxHashMap<PolyRef, usize>) -> FxHashSet<PolyRef> {
    let harmless = ways.filter_map(|_, _| Some(()), |_, harm| (*harm == Harm::None).then_some(()));
    let mut parts = petgraph::algo::kosaraju_scc(&harmless);
    parts.sort_by_key(|part| std::cmp::Reverse(part.len()));
    let mut served = FxHashSet::default();
    parts.into_iter().filter(|part| served.insert(region_of[&ways[part[0]]])).flatten().map(|node| ways[node]).collect()
}

impl Reach {
    pub fn new(graph: &Graph, traveller: &Traveller, planner: &mut Planner) -> Self {
        let mut ways = DiGraph::<PolyRef, Harm>::new();
        let mut node_of = FxHashMap::default();
        let mut node = |ways: &mut DiGraph<_, _>, poly| *node_of.entry(poly).or_insert_with(|| ways.add_node(poly));
        let spawns: Vec<_> = graph
            .map
            .layout
            .spawns
            .iter()
            .filter_map(|spawn| graph.spot_of(spawn))
            .map(|spot| node(&mut ways, spot.poly))
            .collect();
        let mut links = FxHashSet::default();
        let mut gates = |need, from| planner.access.cost(graph, traveller, need, from);
        for here in (0..).map(NodeIndex::new) {
            let Some(&poly) = ways.node_weight(here) else { break };
            for arrival in graph.neighbours(traveller, poly, &mut gates) {
                let next = node(&mut ways, arrival.spot.poly);
                let hurts = |id| traveller.harm_of(graph, graph.links.get(id), FALL_SPEED_MARGIN) > 0.0;
                ways.add_edge(here, next, if arrival.by_link.is_some_and(hurts) { Harm::Some } else { Harm::None });
                links.extend(arrival.by_link);
            }
        }

        // Each group comes after all those that it leads to.
        let groups = petgraph::algo::kosaraju_scc(&ways);
        let region_of: FxHashMap<_, _> = groups
            .iter()
            .enumerate()
            .flat_map(|(region, nodes)| nodes.iter().map(move |&node| (node, region)))
            .map(|(node, region)| (ways[node], region))
            .collect();
        let ahead = |region: usize| {
            groups[region]
                .iter()
                .flat_map(|&node| ways.neighbors(node))
                .map(|next| region_of[&ways[next]])
                .filter(move |&next| next != region)
        };
        let mut regions: Vec<Region> = Vec::new();
        for (index, nodes) in groups.iter().enumerate() {
            let polys: Vec<PolyRef> = nodes.iter().map(|&node| ways[node]).collect();
            let areas = polys
                .iter()
                .scan(0.0, |total, &poly| {
                    Some(std::mem::replace(total, *total + graph.mesh.area(poly)) + graph.mesh.area(poly))
                })
                .collect();
            regions.push(Region { polys, areas, largest_ahead: index, has_way_out: false });
            let candidates = ahead(index).map(|next| regions[next].largest_ahead).chain([index]);
            regions[index].largest_ahead =
                candidates.max_by(|&a, &b| regions[a].area().total_cmp(&regions[b].area())).unwrap_or(index);
        }
        for spawn in spawns {
            let home = regions[region_of[&ways[spawn]]].largest_ahead;
            regions[home].has_way_out = true;
        }
        for index in 0..regions.len() {
            regions[index].has_way_out |= ahead(index).any(|next| regions[next].has_way_out);
        }
        let harmless = harmless_parts(&ways, &region_of);
        let is_in_play =
            |poly| region_of.get(&poly).is_some_and(|&it| regions[it].has_way_out && regions[it].largest_ahead == it);
        let outposts = outposts::find(graph, traveller, is_in_play, &mut gates);
        Self { regions, region_of, links, harmless, outposts }
    }

    /// The feats that lead there, if nothing else does and there is a way back.
    pub(crate) fn entrances_to(&self, poly: PolyRef) -> &[LinkId] {
        self.outposts.get(&poly).map_or(&[], |outpost| &outpost.entrances)
    }

    /// Every feat that is the only way to some floor.
    pub(crate) fn entrances(&self) -> impl Iterator<Item = LinkId> {
        self.outposts.values().flat_map(|outpost| outpost.entrances.iter().copied())
    }

    /// Where to stand to take an item: the floor under it, or else floor from which the body touches it.
    pub fn spot_to_take(&self, graph: &Graph, item: &Place) -> Option<Spot> {
        /// Half the width of an item's box and of a body together, less a margin, and the height of the box. In units.
        const TOUCH: f32 = 28.0;
        const HEIGHT: f32 = 16.0;
        let under = graph.spot_of(item);
        let touching = || {
            let rest = graph.resting_place(item.origin);
            let spots = graph.mesh.spots_near(rest, TOUCH * 1.5, -graph.body.standing.half_size().z * 2.0..HEIGHT);
            let touches = |spot: &Spot| (spot.point - rest).truncate().abs().max_element() < TOUCH;
            spots
                .filter(|spot| touches(spot) && self.has_way_out(spot.poly))
                .min_by_key(|spot| spot.point.distance(rest) as u32)
        };
        under.filter(|spot| self.has_way_out(spot.poly)).or_else(touching).or(under)
    }

    /// Where one can stand in an objective, and come back from. Open floor near its middle is first.
    pub fn spots_in(&self, graph: &Graph, objective: &Objective) -> Vec<Spot> {
        let (mesh, middle) = (graph.mesh, objective.place.origin);
        let polys = mesh.polys_near(objective.bounds.grown(graph.body.standing.half_size() * 2.0));
        let in_poly = |poly| {
            let (centre, edge) = (mesh.centre(poly), mesh.nearest_on(poly, middle.truncate()));
            [mesh.inwards(edge, 12.0), centre].into_iter().find(|spot| objective.holds(&graph.map.bsp, spot.point))
        };
        let mut spots: Vec<Spot> = polys.filter(|&poly| self.has_way_out(poly)).filter_map(in_poly).collect();
        spots.retain(|&spot| !mesh.surface(spot.poly).terrain.intersects(Terrain::HURTS | Terrain::AVOID));
        // The top of a crate is small and high.
        let drawback = |spot: &Spot| {
            spot.point.truncate().distance(middle.truncate()) + spot.point.z * 2.0 - mesh.area(spot.poly).sqrt() * 2.0
        };
        spots.sort_by(|a, b| drawback(a).total_cmp(&drawback(b)));
        spots
    }

    /// Whether a route from some spawn point could take the link.
    pub fn uses(&self, link: LinkId) -> bool {
        self.links.contains(&link)
    }

    /// Whether a player can get there from some spawn point.
    pub fn includes(&self, poly: PolyRef) -> bool {
        self.region_of.contains_key(&poly)
    }

    /// The main part of the map, for someone at `from`: the largest that they can reach and move about in.
    fn home(&self, from: PolyRef) -> Option<usize> {
        let region = self.region_of.get(&from).or_else(|| self.region_of.get(&self.outposts.get(&from)?.exit));
        region.map(|&region| self.regions[region].largest_ahead)
    }

    /// Whether `goal` is in the main part of the map for someone at `from`.
    pub fn is_round_trip(&self, from: PolyRef, goal: PolyRef) -> bool {
        self.home(from).is_some_and(|home| self.region_of.get(&goal) == Some(&home))
    }

    /// Whether someone in the main part of the goal's region gets there and back unhurt.
    pub fn is_harmless_round_trip(&self, goal: PolyRef) -> bool {
        self.harmless.contains(&goal)
    }

    /// Whether one can get from there to the largest region of all.
    pub fn leads_to_the_largest_part(&self, poly: PolyRef) -> bool {
        self.home(poly).is_some_and(|home| self.regions.iter().all(|region| region.area() <= self.regions[home].area()))
    }

    /// Whether one can get from there to a part of the map where play goes on.
    pub fn has_way_out(&self, poly: PolyRef) -> bool {
        self.region_of.get(&poly).is_some_and(|&region| self.regions[region].has_way_out)
    }

    /// A spot in the main part of the map for someone at `from`, drawn evenly by area.
    pub fn random_spot(&self, graph: &Graph, from: PolyRef, random: &mut fastrand::Rng) -> Option<Spot> {
        let home = &self.regions[self.home(from)?];
        let drawn = random.f32() * home.area();
        let poly = *home.polys.get(home.areas.partition_point(|&total| total < drawn))?;
        let corner = graph.mesh.corners(poly).nth(random.usize(..graph.mesh.corners(poly).count().max(1)))?;
        Some(graph.mesh.nearest_on(poly, graph.mesh.centre(poly).point.lerp(corner, random.f32() * 0.7).truncate()))
    }

    /// Each place that can be entered and not left: a spot in it, and its area in square units.
    pub fn traps(&self, graph: &Graph) -> Vec<(Spot, f32)> {
        let trapped = self.regions.iter().filter(|region| !region.has_way_out);
        let largest_poly = |region: &Region| {
            region.polys.iter().copied().max_by(|&a, &b| graph.mesh.area(a).total_cmp(&graph.mesh.area(b)))
        };
        trapped.filter_map(|region| Some((graph.mesh.centre(largest_poly(region)?), region.area()))).collect()
    }
}
