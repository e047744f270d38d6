//! Finds the next stretch of a path on which two cannot pass: a vent, a doorway, a beam, a ladder or a jump.

use super::widths::{PASSING_WIDTH, TOUCHING_WIDTH, distance_from_way, passing_width, room};
use crate::map::{Bounds, nearest_on_segment};
use crate::movement::situation::{Depth, MAX_POINTS, SingleFile};
use crate::movement::{Context, path::Follower};
use crate::nav::{Kind, Motion, Spot};
use glam::{Vec2, Vec3};
use smallvec::SmallVec;

/// A stretch is found this far before it begins, which is where a bot waits, clear of whoever comes out. In units.
const QUEUE_DISTANCE: f32 = 128.0;
/// Wider floor that is shorter than this is no place to wait, so the stretch goes on through it.
const PASSING_PLACE: f32 = 96.0;
const LONGEST_STRETCH: f32 = 2048.0;
const PROBE_SPACING: f32 = 24.0;
const PARALLEL_COSINE: f32 = 0.7;

fn is_narrow(cx: &Context, spot: Spot, heading: Vec2) -> bool {
    /// Two at a run do not hold their lanes to the unit.
    const SLACK: f32 = 6.0;
    let needed = passing_width(cx, heading) + SLACK;
    let left = room(cx, spot, heading.perp(), needed);
    left < needed && left + room(cx, spot, -heading.perp(), needed) < needed
}

impl SingleFile {
    /// `progress` is how far the bot has come since a look that found none, if the last did.
    pub fn ahead(cx: &Context, follower: &Follower, progress: Option<f32>) -> Option<Self> {
        let mut found = Self { points: [Vec3::ZERO; MAX_POINTS], count: 0, depth: Depth::Outside, is_exclusive: false };
        // Along the path to the start of the leg in hand, and to where the search ends unless more is narrow.
        let (mut distance, mut limit, mut kept) = (0.0, QUEUE_DISTANCE, 0);
        let known_to_be_wide = progress.map_or(0.0, |progress| QUEUE_DISTANCE - progress - PROBE_SPACING);
        for (index, leg) in follower.path.waypoints[follower.next - 1..].windows(2).enumerate() {
            if let Some(link) = leg[1].link.map(|id| cx.graph.links.get(id)) {
                if link.motion == Motion::Ride {
                    break;
                }
                let mut way: SmallVec<[Vec3; 8]> = link.way().collect();
                // What is behind a bot that is well on its way is free again.
                if index == 0 && follower.is_committed() && link.motion == Motion::Ladder {
                    let gap = |leg: usize| distance_from_way(&way[leg..leg + 2], cx.me.feet());
                    let here = (0..way.len() - 1).min_by(|&a, &b| gap(a).total_cmp(&gap(b))).unwrap_or(0);
                    way[here] = cx.me.feet();
                    way.drain(..here);
                }
                way.into_iter().for_each(|point| found.push(point));
                if index == 0 && follower.is_committed() {
                    found.depth = Depth::InALink;
                }
                found.is_exclusive |= link.kind == Kind::Teleport;
                (limit, kept) = (distance + PASSING_PLACE, found.count);
                continue;
            }
            let start = if index == 0 { follower.on_segment(cx.me.feet(), 0.0) } else { leg[0].spot.point };
            let (heading, length) = (leg[1].spot.point - start).truncate().normalize_and_length();
            let (mut spot, mut along) = (leg[0].spot, (known_to_be_wide - distance).max(0.0));
            while along < length && distance + along <= limit && leg[1].kind != Kind::Swim {
                spot = cx.graph.mesh.walk(spot, start.truncate() + heading * along).0;
                if is_narrow(cx, spot, heading) {
                    found.push(spot.point);
                    found.push(spot.point.move_towards(leg[1].spot.point, PROBE_SPACING));
                    if index == 0 && along == 0.0 {
                        found.depth = Depth::OnNarrowFloor;
                    }
                    (limit, kept) = ((distance + along + PASSING_PLACE).min(LONGEST_STRETCH), found.count);
                }
                along += PROBE_SPACING;
            }
            distance += length;
            if distance > limit {
                break;
            } else if found.count > 0 {
                found.push(leg[1].spot.point);
            }
        }
        found.count = kept;
        let goal = follower.path.waypoints.last()?.spot;
        let last = *found.way().last()?;
        found.is_exclusive |=
            last.distance(goal.point) < 1.0 && [Vec2::X, Vec2::Y].iter().any(|&way| is_narrow(cx, goal, way));
        Some(found)
    }

    /// Points in a line are kept as one leg.
    fn push(&mut self, point: Vec3) {
        let is_in_line = match *self.way() {
            [.., last] if last.distance(point) < 1.0 => return,
            [.., before, last] => nearest_on_segment(before, point, last).distance(last) < 4.0,
            _ => false,
        };
        self.count += usize::from(!is_in_line && self.count < MAX_POINTS);
        self.points[self.count - 1] = point;
    }

    pub fn way(&self) -> &[Vec3] {
        &self.points[..self.count]
    }

    /// For each pair of legs that share space, the cosine of the angle between them.
    fn meetings(&self, other: &Self) -> impl Iterator<Item = f32> {
        let bounds = |stretch: &Self| Bounds::of(stretch.way().iter().copied());
        let is_near = bounds(self).grown(Vec3::splat(PASSING_WIDTH * 2.0)).touches(bounds(other));
        let reaches = |a: &[Vec3], b: &[Vec3]| {
            [a[0], a[0].midpoint(a[1]), a[1]].iter().any(|&point| distance_from_way(b, point) < TOUCHING_WIDTH)
        };
        let direction = |leg: &[Vec3]| (leg[1] - leg[0]).normalize_or_zero();
        let legs = self.way().windows(2).filter(move |_| is_near);
        legs.flat_map(|mine| other.way().windows(2).map(move |theirs| (mine, theirs)))
            .filter(move |(mine, theirs)| reaches(mine, theirs) || reaches(theirs, mine))
            .map(move |(mine, theirs)| direction(mine).dot(direction(theirs)))
    }

    /// Whether a body at `feet` is in the way of its user.
    pub fn is_blocked_at(&self, feet: Vec3) -> bool {
        distance_from_way(self.way(), feet) < TOUCHING_WIDTH
    }

    /// Whether the two run the same way over the same ground.
    pub fn runs_with(&self, other: &Self) -> bool {
        self.meetings(other).any(|cosine| cosine > PARALLEL_COSINE)
    }

    /// Whether the two cannot be used at once. Those that only cross can.
    pub fn is_against(&self, other: &Self) -> bool {
        match self.is_exclusive || other.is_exclusive {
            true => self.meetings(other).next().is_some(),
            false => self.meetings(other).any(|cosine| cosine < -PARALLEL_COSINE),
        }
    }
}
