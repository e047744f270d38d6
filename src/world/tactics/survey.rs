//! All the tactical facts of one map, and the order in which they are worked out.

use super::cells::{Cell, Cells, Course, times};
use super::cutting::into_cells;
use super::lanes::Lane;
use super::posts::Post;
use super::sight::SightLines;
use super::sites::{Site, Surveyor};
use super::traffic::{choke_points, courses, traffic};
use super::vantage::Floor;
use crate::nav::{Nav, Planner, Reach, Traveller};
use crate::world::landmarks::{Landmark, LandmarkKind};
use glam::Vec3;
use serde::{Deserialize, Serialize};

/// What a map's shape means for a fight. It is of the first profile's mesh, with no door or prop in the way.
#[derive(PartialEq, Serialize, Deserialize)]
pub struct TacticalMap {
    pub(crate) cells: Cells,
    pub(crate) sight: SightLines,
    /// The first lead to the landmarks, in their order.
    pub(crate) courses: Vec<Course>,
    /// By cell, from 0 to 1.
    pub(crate) traffic: Vec<f32>,
    pub(crate) choke_points: Vec<[Vec3; 2]>,
    /// By side and cell: how soon after the start it can be there, in seconds.
    pub(crate) arrival: [Vec<f32>; 2],
    /// By landmark.
    pub(crate) sites: Vec<Site>,
    pub(crate) sniping_lines: Vec<Post>,
    pub(crate) perches: Vec<Post>,
    pub(crate) strongholds: Vec<Post>,
}

impl TacticalMap {
    /// `None` for a map that has no floor or too many scraps of it, and once the work is no longer wanted.
    pub fn survey(nav: &Nav, is_wanted: &dyn Fn() -> bool) -> Option<Self> {
        let (graph, mut planner) = (&nav.graphs().next()?, Planner::default());
        let (reach, scene) =
            (&Reach::new(graph, &Traveller::fresh(graph.profile.game), &mut planner), &nav.map.fixed_scene());
        let (landmarks, cells) = (Landmark::all(graph, reach), into_cells(graph, reach).filter(|_| is_wanted())?);
        let sight = SightLines::new(&cells, scene, is_wanted)?;
        let starts = [0, 1].map(|side| landmarks.iter().find(|it| it.kind == LandmarkKind::Start(side)));
        let arrival = starts.map(|start| times(&cells.ways_out, start.and_then(|start| cells.at(start.point()))));
        let mut lanes_to = |place: &Landmark| {
            let mut from = |start: &Landmark| Lane::all_between(graph, &mut planner, [start.spots[0], place.spots[0]]);
            is_wanted().then(|| starts.map(|start| start.map(&mut from).unwrap_or_default()))
        };
        let lanes: Vec<[Vec<Lane>; 2]> = landmarks.iter().map(&mut lanes_to).collect::<Option<_>>()?;
        let vias = lanes.iter().flatten().flatten().filter_map(|lane| Some(lane.points[lane.via?]));
        let goals = landmarks.iter().map(Landmark::point).chain(vias);
        let goals: Vec<Cell> = goals.map(|point| cells.at(point).unwrap_or_default()).collect();
        let courses = courses(&cells, &goals);
        let traffic = traffic(&cells, &courses);
        let floor = &Floor { cells: &cells, sight: &sight, traffic: &traffic };
        let surveyor = Surveyor { graph, reach, scene, floor, arrival: &arrival };
        let sites = lanes.into_iter().zip(&landmarks).zip(&courses);
        let sites =
            sites.map(|((lanes, place), course)| is_wanted().then(|| surveyor.site(lanes, place.spots[0], course)));
        Some(Self {
            sites: sites.collect::<Option<_>>()?,
            choke_points: choke_points(graph, &cells, &traffic),
            sniping_lines: floor.sniping_lines(),
            perches: floor.perches(),
            strongholds: floor.strongholds(),
            cells,
            sight,
            courses,
            traffic,
            arrival,
        })
    }
}
