//! The distinct ways from one place to another.

use super::throws::PlannedThrow;
use crate::nav::{Graph, Kind, Path, Planner, Route, RoutePenalties, RouteStyle, Spot, Traveller};
use glam::Vec3;
use serde::{Deserialize, Serialize};

const MAX_LANES: usize = 3;
/// Between a lane's points, in units.
const SPACING: f32 = 80.0;
/// A lane is another than those before it if it gets this far from them all, in units.
const DISTINCT_DISTANCE: f32 = 450.0;
/// It takes at most this many times as long as the shortest, and this many seconds more.
const LONGEST_SHARE: f32 = 1.6;
const LONGEST_EXTRA_SECONDS: f32 = 6.0;
/// All lanes share the floor this near to their ends, in units.
const SHARED_RADIUS: f32 = 600.0;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Lane {
    /// On the floor, from its start to its end.
    pub points: Vec<Vec3>,
    /// How many climbs, jumps, crawls and swims it has, which a team takes one at a time with its eyes elsewhere.
    pub obstacles: usize,
    /// The rest are numbers of points. Whoever goes by way of this takes the lane. `None` for the shortest.
    pub via: Option<usize>,
    /// The last that is hidden from its end, and the first that the other side can reach as soon.
    pub staging: usize,
    pub front: usize,
    pub throws: Vec<PlannedThrow>,
}

fn points_of(path: &Path) -> Vec<Vec3> {
    let mut points: Vec<Vec3> = Vec::new();
    for leg in path.waypoints.windows(2) {
        let (from, to) = (leg[0].spot.point, leg[1].spot.point);
        let steps = if leg[1].link.is_some() { 1.0 } else { (from.distance(to) * 2.0 / SPACING).ceil() };
        for point in (1..=steps as u32).map(|step| from.lerp(to, step as f32 / steps)) {
            points.extend(points.last().is_none_or(|last| last.distance(point) > SPACING * 0.75).then_some(point));
        }
    }
    points
}

impl Lane {
    /// The shortest is first. Each of the others is found by making the floor near those before it dear.
    pub fn all_between(graph: &Graph, planner: &mut Planner, [from, to]: [Spot; 2]) -> Vec<Self> {
        let (mut lanes, mut penalties, mut shortest) = (Vec::<Self>::new(), RoutePenalties::default(), None);
        penalties.style = RouteStyle::Wary;
        while lanes.len() < MAX_LANES {
            let traveller = Traveller { grudges: Some(&penalties), ..Traveller::fresh(graph.profile.game) };
            let Route::Complete(path) = planner.route_between(graph, &traveller, from, to) else { break };
            let points = points_of(&path);
            let gap = |point: Vec3| {
                lanes.iter().flat_map(|lane| &lane.points).map(|it| it.distance(point)).fold(f32::INFINITY, f32::min)
            };
            let is_apart = |&at: &usize| gap(points[at]) > DISTINCT_DISTANCE && graph.locate(points[at]).is_some();
            let apart = (0..points.len()).filter(|_| !lanes.is_empty()).filter(is_apart);
            let via = apart.max_by_key(|&at| gap(points[at]) as u32);
            let longest = *shortest.get_or_insert(path.seconds) * LONGEST_SHARE + LONGEST_EXTRA_SECONDS;
            if !lanes.is_empty() && via.is_none() || path.seconds > longest || points.is_empty() {
                break;
            }
            let stretches = path.waypoints.chunk_by(|a, b| a.kind == b.kind);
            let obstacles = stretches.filter(|it| !matches!(it[0].kind, Kind::Walk | Kind::Drop)).count();
            lanes.push(Self { points, via, obstacles, ..Self::default() });
            let is_midway = |point: &Vec3| [from, to].iter().all(|end| end.point.distance(*point) > SHARED_RADIUS);
            penalties
                .set_perils(lanes.iter().flat_map(|lane| lane.points.iter().step_by(5)).copied().filter(is_midway));
        }
        lanes
    }
}
