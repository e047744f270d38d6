//! For each landmark: how each side gets there, where it gathers and what it throws first, and where it holds it from.

use super::cells::{Cell, Course};
use super::lanes::Lane;
use super::posts::Post;
use super::throws::ThrowKind;
use super::vantage::Floor;
use crate::map::Scene;
use crate::nav::{Graph, Reach, Spot};
use glam::Vec3;
use serde::{Deserialize, Serialize};

/// In seconds of the way: a place takes in the floor this near, a post is at most this far, and a team gathers within these.
const PLACE_SECONDS: f32 = 1.8;
const POST_SECONDS: f32 = 4.0;
const STAGING_SECONDS: std::ops::Range<f32> = 3.5..8.0;
/// A team gathers where this many of a lane's points in a row are hidden from the place.
const HIDDEN_POINTS: usize = 3;
/// A side takes the floor that it reaches this long before the other can, in seconds.
const LEAD_SECONDS: f32 = 3.0;
/// Smoke goes this far from a place, in units.
const SMOKE_DISTANCE: f32 = 450.0;

/// Each part is by side.
#[derive(PartialEq, Serialize, Deserialize)]
pub(crate) struct Site {
    /// From that side's start.
    pub lanes: [Vec<Lane>; 2],
    /// Where it stands to keep the other out.
    pub posts: [Vec<Post>; 2],
}

pub(super) struct Surveyor<'a> {
    pub graph: &'a Graph<'a>,
    pub reach: &'a Reach,
    pub scene: &'a Scene,
    pub floor: &'a Floor<'a>,
    pub arrival: &'a [Vec<f32>; 2],
}

impl Surveyor<'_> {
    fn mark_out(&self, lane: &mut Lane, side: usize, course: &Course) {
        let Floor { cells, sight, .. } = self.floor;
        let place: Vec<Cell> = cells.within(course.goal, PLACE_SECONDS).map(|(cell, _)| cell).collect();
        let along: Vec<Cell> = lane.points.iter().map(|&point| cells.at(point).unwrap_or(course.goal)).collect();
        let is_hidden = |&cell: &Cell| cells.is_stand[cell] && !place.iter().any(|&it| sight.sees(it, cell));
        let is_fit = |run: &[Cell]| course.seconds[run[0]] > STAGING_SECONDS.start && run.iter().all(is_hidden);
        let furthest = along.iter().rposition(|&cell| course.seconds[cell] > STAGING_SECONDS.end).unwrap_or(0);
        lane.staging = along.windows(HIDDEN_POINTS).rposition(is_fit).unwrap_or(furthest);
        let is_contested = |&cell: &Cell| self.arrival[side][cell] + LEAD_SECONDS > self.arrival[1 - side][cell];
        lane.front = along.iter().position(is_contested).unwrap_or(along.len() - 1);
    }

    fn plan_throws(&self, lane: &mut Lane, place: Vec3, enemy_lanes: &[Lane]) {
        let stands = &lane.points[lane.staging..];
        let friends = &lane.points[lane.staging.saturating_sub(HIDDEN_POINTS)..=lane.staging];
        let is_off_the_lane = |mouth: &Vec3| lane.points.iter().all(|it| it.distance(*mouth) > SMOKE_DISTANCE * 0.7);
        let mouths =
            enemy_lanes.iter().filter_map(|it| it.points.iter().rfind(|at| at.distance(place) > SMOKE_DISTANCE));
        let plan = |kind: ThrowKind, mark| kind.plan(self.scene, self.graph.rules.gravity, [stands, friends], mark);
        let smoke = mouths.copied().filter(is_off_the_lane).find_map(|mouth| plan(ThrowKind::Smoke, mouth));
        lane.throws = smoke.into_iter().chain(plan(ThrowKind::Flash, place)).collect();
    }

    /// `course` leads to `place`.
    pub fn site(&self, mut lanes: [Vec<Lane>; 2], place: Spot, course: &Course) -> Site {
        for side in [0, 1] {
            let enemy_lanes = lanes[1 - side].clone();
            for lane in &mut lanes[side] {
                self.mark_out(lane, side, course);
                self.plan_throws(lane, place.point, &enemy_lanes);
            }
        }
        let is_handy = |spot: Spot| {
            self.floor.cells.at(spot.point).is_some_and(|cell| course.seconds[cell] < POST_SECONDS)
                && self.reach.is_round_trip(place.poly, spot.poly)
        };
        Site { posts: [1, 0].map(|other| Post::all_for(self.graph, self.scene, &lanes[other], is_handy)), lanes }
    }
}
