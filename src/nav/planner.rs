//! Routes between points.

use super::access::Access;
use super::beacons::Beacons;
use super::boost_calls::BoostCalls;
use super::{Errand, Graph, Lessons, LinkId, LinkSet, Mesh, Path, Search, Spot, Traveller};
use crate::map::{Brush, Control, Hull, Machinery, Need};
use glam::Vec3;
use rustc_hash::FxHashMap;
use std::sync::Arc;
use std::task::Poll;

/// How far beside the mesh a point may be, in units.
const SNAP_REACH: f32 = 50.0;
/// A point is given at the height of the feet, the body's centre or the eyes, or it is an item that will fall.
const SNAP_RISE: std::ops::Range<f32> = -100.0..24.0;

#[derive(Debug, Clone)]
pub enum Route {
    Complete(Path),
    /// The goal cannot be reached. The path ends as near to it as one can get.
    Partial(Path),
    StartOffMesh,
    GoalOffMesh,
}

impl Graph<'_> {
    /// The floor that a point stands on or is over, where it is given at the height of the feet or of the body.
    pub fn locate(&self, point: Vec3) -> Option<Spot> {
        let score = |spot: &Spot| {
            let height = point.z - spot.point.z;
            let misfit = (-height).max(0.0) * 2.0 + (height - 40.0).max(0.0) * 0.5 + height.abs() * 0.05;
            spot.point.truncate().distance(point.truncate()) + misfit
        };
        let (bsp, raise) = (&self.map.bsp, Vec3::Z * 16.0);
        let is_in_sight = |spot: &Spot| {
            let sight = Brush::world(bsp).trace(bsp, Hull::Point, spot.point + raise, point + Vec3::Z * 8.0);
            sight.end.distance(point) < 16.0
        };
        let spots = self.mesh.spots_near(point, SNAP_REACH, SNAP_RISE);
        spots
            .map(|spot| (score(&spot), spot))
            .fold(None, |best: Option<(f32, Spot)>, next| match best {
                Some(best) if best.0 <= next.0 => Some(best),
                _ if is_in_sight(&next.1) => Some(next),
                _ => best,
            })
            .map(|(_, spot)| spot)
    }
}

/// A search that has had its share of one tick.
pub(crate) struct Unfinished {
    search: Box<Search>,
    ends: [Spot; 2],
    /// Once it is ready, only the path is still to be made.
    cost: Poll<Option<f32>>,
}

impl Unfinished {
    pub fn goal(&self) -> Spot {
        self.ends[1]
    }

    pub fn is_current(&self, mesh: &Mesh) -> bool {
        self.search.is_current(mesh)
    }
}

/// Plans the routes of one profile on one `Nav`, reusing its memory.
#[derive(Default)]
pub struct Planner {
    search: Search,
    pub(super) beacons: Arc<Beacons>,
    pub(super) access: Access,
    pub(crate) lessons: Lessons,
    pub(crate) boost_calls: BoostCalls,
    /// Whether a body can make a link, for those that differ from the baked one in speed, gravity and friction.
    pub(crate) rehearsed: FxHashMap<(LinkId, [u16; 3]), bool>,
}

impl Planner {
    /// One that has weighed every errand on a baked graph beforehand, so that no route has to.
    pub fn prepared_for(baked: &Graph) -> Self {
        let mut planner = Self::default();
        planner.access.survey(baked);
        planner
    }

    pub(crate) fn machinery(&self, graph: &Graph) -> &Machinery {
        self.access.machinery(graph)
    }

    /// The middle of the nearest polygon, by the way there, whose middle `is_wanted`.
    pub(crate) fn nearest_by_route(
        &mut self,
        graph: &Graph,
        traveller: &Traveller,
        start: Spot,
        is_wanted: impl Fn(Spot) -> bool,
    ) -> Option<Spot> {
        let mut gates = |need, from| self.access.cost(graph, traveller, need, from);
        let is_wanted = |spot: Spot| is_wanted(graph.mesh.centre(spot.poly));
        Some(graph.mesh.centre(self.search.find_nearest(graph, traveller, (start, is_wanted), &mut gates)?.poly))
    }

    /// Call when tiles have been rebuilt.
    pub fn forget_errands(&mut self) {
        self.access.forget();
    }

    /// Counts another kind of search with those for routes.
    pub(crate) fn add_effort(&mut self, polygons: usize) {
        self.search.effort += polygons;
    }

    /// How many polygons have been searched for routes since this was last asked.
    pub fn take_effort(&mut self) -> usize {
        std::mem::take(&mut self.search.effort) + std::mem::take(&mut self.access.search.effort)
    }

    pub fn route(&mut self, graph: &Graph, traveller: &Traveller, from: Vec3, to: Vec3) -> Route {
        match (graph.locate(from), graph.locate(to)) {
            (None, _) => Route::StartOffMesh,
            (_, None) => Route::GoalOffMesh,
            (Some(start), Some(goal)) => self.route_between(graph, traveller, start, goal),
        }
    }

    pub fn route_between(&mut self, graph: &Graph, traveller: &Traveller, start: Spot, goal: Spot) -> Route {
        let mut gates = |need, from| self.access.cost(graph, traveller, need, from);
        let cost = self.search.find(graph, traveller, [start, goal], f32::INFINITY, &mut gates);
        self.route_found(graph, traveller, [start, goal], cost)
    }

    /// Does the work of searching at most `most` polygons, and leaves a route that needs more in `unfinished`. If there is
    /// one, it goes on with that. `baked_goal` is the goal on the baked mesh.
    pub(crate) fn route_in_steps(
        &mut self,
        (graph, traveller): (&Graph, &Traveller),
        (mut ends, baked_goal): ([Spot; 2], Spot),
        most: usize,
        unfinished: &mut Option<Unfinished>,
    ) -> Poll<Route> {
        let (effort, mut cost) = (self.search.effort, Poll::Pending);
        if let Some(begun) = unfinished.take() {
            (self.search, ends, cost) = (*begun.search, begun.ends, begun.cost);
            self.search.effort = effort;
        } else {
            self.search.begin(ends[0]);
            self.search.guide = self.beacons.of(baked_goal.poly).map(|&goal| (self.beacons.clone(), goal));
        }
        let has_to_search = cost.is_pending();
        if has_to_search {
            let mut gates = |need, from| self.access.cost(graph, traveller, need, from);
            cost = self.search.go_on(graph, traveller, ends[1], (f32::INFINITY, effort + most), &mut gates);
        }
        // Making the path cannot be divided, so a long one gets a tick of its own.
        let Poll::Ready(found) = cost else { return self.put_aside(ends, cost, unfinished) };
        let with_the_path = self.search.effort + self.search.straightening_effort();
        if has_to_search && with_the_path + self.access.search.effort > effort + most {
            return self.put_aside(ends, cost, unfinished);
        }
        self.search.effort = with_the_path;
        Poll::Ready(self.route_found(graph, traveller, ends, found))
    }

    fn put_aside(&mut self, ends: [Spot; 2], cost: Poll<Option<f32>>, place: &mut Option<Unfinished>) -> Poll<Route> {
        let search = Box::new(std::mem::take(&mut self.search));
        self.search.effort = search.effort;
        *place = Some(Unfinished { search, ends, cost });
        Poll::Pending
    }

    /// Of the search that has just ended.
    fn route_found(&self, graph: &Graph, traveller: &Traveller, [start, goal]: [Spot; 2], cost: Option<f32>) -> Route {
        let trail = self.search.trail();
        let end = trail.last().map_or(start, |last| graph.mesh.nearest_on(last.spot.poly, goal.point.truncate()));
        let path = Path::along(graph, traveller, &trail, end);
        if cost.is_some() { Route::Complete(path) } else { Route::Partial(path) }
    }

    /// A way between two spots that is open now, takes no link, and is not much longer than the straight line.
    pub fn short_walk(&mut self, graph: &Graph, traveller: &Traveller, ends: [Spot; 2]) -> Option<Path> {
        let no_links = LinkSet::default();
        let graph = &Graph { links: &no_links, ..*graph };
        let max_cost = (ends[0].point.distance(ends[1].point) * 5.0 + 128.0) / graph.speed;
        let mut gates = |need: Need, _| (traveller.pose_of(need.mover) == Some(need.pose)).then_some(0.0);
        self.search.find(graph, traveller, ends, max_cost, &mut gates)?;
        Some(Path::along(graph, traveller, &self.search.trail(), ends[1]))
    }

    /// The best control with which to meet `need`, for someone who will wait for it at `from`.
    pub fn errand_for(&mut self, graph: &Graph, need: Need, from: Spot) -> Option<Errand> {
        self.access.best_errand(graph, need, from)
    }

    pub fn errand_to(&mut self, graph: &Graph, need: Need, control: &Control, from: Spot) -> Option<Errand> {
        self.access.errand(graph, need, control, from)
    }
}

impl Route {
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::Complete(path) | Self::Partial(path) => Some(path),
            Self::StartOffMesh | Self::GoalOffMesh => None,
        }
    }

    pub fn status(&self) -> &'static str {
        match self {
            Self::Complete(_) => "complete",
            Self::Partial(_) => "partial",
            Self::StartOffMesh | Self::GoalOffMesh => "off_mesh",
        }
    }
}
