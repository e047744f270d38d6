//! Where players pass: the courses to goals all over a map, how many of them cross each cell, and where they narrow.

use super::cells::{Cell, Cells, Course, times};
use crate::movement::compass;
use crate::nav::Graph;
use glam::{Vec2, Vec3};

const COURSES: usize = 40;
/// A choke point has floor no wider than this, is this far from another, and has this much of the busiest cell's traffic.
const CHOKE_WIDTH: f32 = 130.0;
const CHOKE_SPACING: f32 = 320.0;
const CHOKE_TRAFFIC: f32 = 0.12;

/// To each of the `goals`, and then to whatever is furthest from all the goals so far.
pub(super) fn courses(cells: &Cells, goals: &[Cell]) -> Vec<Course> {
    let (ways_in, mut courses) = (cells.ways_in(), Vec::<Course>::new());
    let mut gaps = vec![f32::MAX; cells.points.len()];
    while courses.len() < COURSES.max(goals.len()) {
        let furthest =
            || cells.all().filter(|&it| cells.is_stand[it] && gaps[it] > 0.0).max_by_key(|&it| gaps[it] as u32);
        let Some(goal) = goals.get(courses.len()).copied().or_else(furthest) else { break };
        gaps.iter_mut().zip(&cells.points).for_each(|(gap, point)| *gap = gap.min(point.distance(cells.points[goal])));
        courses.push(Course { goal, seconds: times(&ways_in, [goal]) });
    }
    courses
}

/// By cell, from 0 to 1: how many of the ways between the goals pass it, or pass beside it.
pub(super) fn traffic(cells: &Cells, courses: &[Course]) -> Vec<f32> {
    let mut counts = vec![0.0_f32; cells.points.len()];
    for (course, start) in courses.iter().flat_map(|course| courses.iter().map(move |other| (course, other.goal))) {
        std::iter::successors(Some(start), |&cell| Some(cells.next(cell, course)?.0))
            .for_each(|cell| counts[cell] += 1.0);
    }
    let busiest = counts.iter().copied().fold(1.0, f32::max);
    let spread =
        |cell: Cell| cells.ways_out[cell].iter().map(|&(next, _)| counts[next] / 2.0).fold(counts[cell], f32::max);
    cells.all().map(|cell| spread(cell) / busiest).collect()
}

/// Each as a line across the floor, the worst first.
pub(super) fn choke_points(graph: &Graph, cells: &Cells, traffic: &[f32]) -> Vec<[Vec3; 2]> {
    let width = |[left, right]: [Vec3; 2]| left.distance(right);
    let narrowest = |cell: Cell| {
        let spot = graph.locate(cells.points[cell])?;
        let end = |way: Vec2| graph.mesh.walk(spot, spot.point.truncate() + way * CHOKE_WIDTH).0.point;
        // A line across a corner is short too, but has no way through it.
        let is_a_passage = |way: &Vec2| [way.perp(), -way.perp()].iter().all(|&on| end(on).distance(spot.point) > 48.0);
        let lines = compass().take(4).filter(is_a_passage).map(|way| [end(way), end(-way)]);
        let line = lines.filter(|&line| width(line) < CHOKE_WIDTH - 1.0).min_by_key(|&line| width(line) as u32)?;
        Some(((width(line) + CHOKE_WIDTH) / traffic[cell], line))
    };
    let mut lines: Vec<_> = cells.all().filter(|&cell| traffic[cell] > CHOKE_TRAFFIC).filter_map(narrowest).collect();
    lines.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut kept: Vec<[Vec3; 2]> = Vec::new();
    for (_, line) in lines {
        kept.extend(kept.iter().all(|other| other[0].distance(line[0]) > CHOKE_SPACING).then_some(line));
    }
    kept
}
