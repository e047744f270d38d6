//! A planned way, as points with the kind of segment that leads to each.

use super::search::Arrival;
use super::straighten::{Corridor, straighten};
use super::{Graph, Kind, LinkId, Mesh, Spot, Surface, Traveller};
use crate::recast::PolyRef;
use glam::Vec3;

/// A leg is divided where the floor is further than this from it, in units.
const MAX_HEIGHT_ERROR: f32 = 16.0;
const PROBE_SPACING: f32 = 48.0;

#[derive(Debug, Clone, Copy)]
pub struct Waypoint {
    pub spot: Spot,
    /// Of the segment that ends here.
    pub kind: Kind,
    pub link: Option<LinkId>,
    /// What the segment runs over; for a link, what it ends on.
    pub surface: Surface,
}

#[derive(Debug, Clone)]
pub struct Path {
    /// The first is where the path starts.
    pub waypoints: Vec<Waypoint>,
    /// Every polygon that it runs over.
    pub polys: Vec<PolyRef>,
    /// How long it takes with nothing to wait for, in seconds.
    pub seconds: f32,
}

/// The polygons under a leg. One that runs exactly along an edge is followed just beside it.
fn crossed_polys(mesh: &Mesh, from: Spot, to: Spot) -> Vec<PolyRef> {
    let aside = (to.point - from.point).truncate().normalize_or_zero().perp();
    let attempts = [0.0, 0.5, -0.5].into_iter().map(|shift| {
        let (start, mut crossed) = (mesh.walk(from, from.point.truncate() + aside * shift).0, Vec::new());
        let share = mesh.walk_over(start, to.point.truncate() + aside * shift, |poly| crossed.push(poly)).1;
        (share, crossed)
    });
    let mut best = (-1.0, Vec::new());
    for attempt in attempts {
        best = if attempt.0 > best.0 { attempt } else { best };
        if best.0 == 1.0 {
            break;
        }
    }
    best.1
}

impl Path {
    pub(super) fn along(graph: &Graph, traveller: &Traveller, trail: &[Arrival], end: Spot) -> Self {
        let mut path = Self { waypoints: Vec::new(), polys: Vec::new(), seconds: 0.0 };
        let mut runs = trail.chunk_by(|_, next| next.by_link.is_none()).peekable();
        while let Some(run) = runs.next() {
            path.push(graph, run[0].spot, graph.mesh.surface(run[0].spot.poly), run[0].by_link);
            let to = runs.peek().and_then(|next| next[0].by_link).map_or(end, |link| graph.links.ends(link)[0]);
            let corridor: Vec<PolyRef> = run.iter().map(|arrival| arrival.spot.poly).collect();
            let chosen = Corridor { polys: &corridor, is_shunned: &|poly| traveller.shuns(graph, poly) };
            for leg in straighten(graph.mesh, run[0].spot, to, &chosen).windows(2) {
                path.push_leg(graph, leg[0], leg[1]);
            }
            path.polys.extend(corridor);
        }
        path
    }

    /// Moves each corner on plain floor outwards by what `berth` gives for it, in units, if there is as much again to spare.
    pub(crate) fn widen_the_corners(&mut self, mesh: &Mesh, mut berth: impl FnMut() -> f32) {
        /// Most paths are dropped before they have been followed further.
        const CORNERS: usize = 8;
        for corner in 1..self.waypoints.len().saturating_sub(2).min(CORNERS) {
            let [before, here, after, beyond] = std::array::from_fn(|step| self.waypoints[corner - 1 + step]);
            let is_plain =
                |it: &Waypoint| it.link.is_none() && it.surface.terrain.is_empty() && it.surface.need.is_none();
            let from = |other: Waypoint| (here.spot.point - other.spot.point).truncate().normalize_or_zero();
            let (outwards, bend) = (from(before) + from(after)).normalize_and_length();
            if bend < 0.1 || ![here, after, beyond].iter().all(is_plain) {
                continue;
            }
            let reach = |from: Spot, to: glam::Vec2| {
                let mut is_alike = true;
                let (end, share) = mesh.walk_over(from, to, |poly| is_alike &= mesh.surface(poly) == here.surface);
                (share == 1.0 && is_alike).then_some(end)
            };
            let joins = |from: Spot, to: Spot| {
                reach(from, to.point.truncate()).is_some_and(|end| (end.point.z - to.point.z).abs() < MAX_HEIGHT_ERROR)
            };
            let (start, shift) = (here.spot.point.truncate(), outwards * berth());
            let wider = reach(here.spot, start + shift * 2.0).and_then(|_| reach(here.spot, start + shift));
            if let Some(wider) = wider.filter(|&wider| joins(before.spot, wider) && joins(wider, after.spot)) {
                self.waypoints[corner].spot = wider;
                self.polys.push(wider.poly);
            }
        }
    }

    /// Adds a link to a path that ends at its start.
    pub fn push_link(&mut self, graph: &Graph, link: LinkId) {
        let end = graph.links.ends(link)[1];
        self.push(graph, end, graph.mesh.surface(end.poly), Some(link));
        self.polys.push(end.poly);
    }

    fn push(&mut self, graph: &Graph, spot: Spot, surface: Surface, link: Option<LinkId>) {
        let kind = link.map_or(graph.kind_of(surface), |link| graph.links.get(link).kind);
        let distance = self.waypoints.last().map_or(0.0, |last| last.spot.point.distance(spot.point));
        self.seconds += link.map_or(distance / graph.speed_of(kind), |link| graph.links.get(link).seconds);
        self.waypoints.push(Waypoint { spot, kind, link, surface });
    }

    /// Adds a straight leg, divided where the surface changes or the floor bends.
    fn push_leg(&mut self, graph: &Graph, from: Spot, to: Spot) {
        let mesh = graph.mesh;
        let crossed = crossed_polys(mesh, from, to);
        self.polys.extend(&crossed);
        let (start, heading) = (from.point.truncate(), (to.point - from.point).truncate());
        let (mut piece_start, mut surface) = (from, mesh.surface(from.poly));
        for pair in crossed.windows(2).filter(|pair| mesh.surface(pair[0]) != mesh.surface(pair[1])) {
            let Some(portal) = mesh.portals(pair[0]).find(|portal| portal.to == pair[1]) else { continue };
            let along = (portal.ends[1] - portal.ends[0]).truncate();
            let share = (portal.ends[0].truncate() - start).perp_dot(along) / heading.perp_dot(along);
            let border =
                mesh.nearest_on(pair[0], start + heading * if share.is_finite() { share.clamp(0.0, 1.0) } else { 0.0 });
            self.push_piece(graph, piece_start, border, surface);
            (piece_start, surface) = (border, mesh.surface(pair[1]));
        }
        self.push_piece(graph, piece_start, to, surface);
    }

    fn push_piece(&mut self, graph: &Graph, from: Spot, to: Spot, surface: Surface) {
        let probes = (from.point.distance(to.point) / PROBE_SPACING) as usize;
        let mut reached = from;
        let error_at = |index: usize| {
            let expected = from.point.lerp(to.point, index as f32 / (probes + 1) as f32);
            let (spot, share) = graph.mesh.walk(reached, expected.truncate());
            reached = spot;
            (if share < 1.0 { 0.0 } else { (spot.point.z - expected.z).abs() }, spot)
        };
        // Where the floor is sheer, the bend can be at an end, and dividing there would never stop.
        let span = |a: Spot, b: Spot| a.point.truncate().distance(b.point.truncate());
        let shortens = |bend: Spot| span(from, bend).max(span(bend, to)) < span(from, to) - 1.0;
        match (1..=probes).map(error_at).max_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((error, bend)) if error > MAX_HEIGHT_ERROR && shortens(bend) => {
                self.push_piece(graph, from, bend, surface);
                self.push_piece(graph, bend, to, surface);
            }
            _ => self.push(graph, to, surface, None),
        }
    }

    pub fn points(&self) -> impl Iterator<Item = Vec3> {
        self.waypoints.iter().map(|waypoint| waypoint.spot.point)
    }

    /// In units. A teleporter adds none.
    pub fn length(&self) -> f32 {
        let travelled = self.waypoints.windows(2).filter(|pair| pair[1].kind != Kind::Teleport);
        travelled.map(|pair| pair[0].spot.point.distance(pair[1].spot.point)).fold(0.0, |sum, length| sum + length)
    }
}
