//! The line that a fast body takes along a path: clear of the walls, wide round the corners, and with a limit on the
//! speed at each point.

use super::strafe::turning_power;
use crate::movement::{Context, TICK_SECONDS, feelers::feel};
use crate::nav::{Spot, Terrain, Waypoint};
use glam::{Vec2, Vec3};
use smallvec::SmallVec;

const MAX_POINTS: usize = 36;
/// In units: the most and the least between two points, and how far beside the path the line may run.
const SPACING: f32 = 40.0;
const LEAST_SPACING: f32 = 12.0;
const WIDEST_SHIFT: f32 = 48.0;
/// What is kept between the line and a wall, and between it and a ledge, in units.
const WALL_MARGIN: f32 = 14.0;
const LEDGE_MARGIN: f32 = 26.0;
const SMOOTHING_PASSES: usize = 12;
/// The shares of the body's power with which it is planned to turn, and to brake.
const TURNING_SHARE: f32 = 0.75;
const BRAKING_SHARE: f32 = 0.5;
/// The body steers along the line as it runs this far ahead, and is drawn back to it over that distance. In units.
const LEAD: f32 = 26.0;
const RETURN_DISTANCE: f32 = 64.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Ground {
    Open,
    /// Floor from which a slip would be a fall.
    Perilous,
    /// A drop or a jump, which can only be flown over.
    Leap,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Point {
    /// At the height of the feet.
    pub at: Vec3,
    /// Of the stretch that begins here, as is the waypoint which that leads to.
    pub ground: Ground,
    pub waypoint: usize,
    /// In units a second.
    speed_limit: f32,
    /// Along the line, in units.
    pub distance: f32,
}

/// How far a point of the path may be moved to the left, from the least to the most.
#[derive(Clone, Copy)]
struct Leeway {
    left: Vec2,
    shifts: [f32; 2],
}

#[derive(Default)]
pub(super) struct RacingLine {
    points: SmallVec<[Point; MAX_POINTS]>,
    /// Whether the way goes on as before beyond its last point.
    pub is_cut_short: bool,
}

/// Where a body is along a line.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Place {
    index: usize,
    pub distance: f32,
}

impl Place {
    /// One from which `follow` can find feet that are a little behind this one.
    pub fn drawn_back(self) -> Self {
        Self { index: self.index.saturating_sub(2), ..self }
    }
}

/// `None` for a segment that takes all of a bot's attention.
fn ground_of(cx: &Context, waypoint: &Waypoint) -> Option<Ground> {
    let surface = waypoint.surface;
    let is_hazardous = surface.terrain.contains(Terrain::SWITCHED) && !cx.world.live_hazards(cx.graph.map).is_empty();
    let is_plain = surface.terrain.is_dry_and_open()
        && !is_hazardous
        && surface.drift == glam::I16Vec2::ZERO
        && surface.need.is_none_or(|need| cx.world.meets(need));
    match waypoint.link.map(|id| cx.graph.links.get(id)) {
        _ if !is_plain => None,
        None if surface.terrain.is_marked() => Some(Ground::Perilous),
        None => Some(Ground::Open),
        Some(link) => {
            let is_simple = link.is_a_plain_leap()
                && (link.via.is_empty() && link.needs.is_empty() && !link.crouched && link.damage == 0.0)
                && link.feat().is_none();
            is_simple.then_some(Ground::Leap)
        }
    }
}

/// `None` if there is no room between two ledges, or between a ledge and a wall.
fn leeway_at(cx: &Context, spot: Spot, left: Vec2) -> Option<Leeway> {
    let side = |way: Vec2| {
        let reach = WIDEST_SHIFT + WALL_MARGIN;
        let (end, share) = cx.graph.mesh.walk(spot, spot.point.truncate() + way * reach);
        let beyond =
            || feel(&cx.world.scene, cx.me.body.standing, end.point + Vec3::Z * 2.0, way.extend(0.0) * 10.0, 0.0);
        let is_a_ledge = share < 1.0 && beyond().is_clear();
        (share * reach - if is_a_ledge { LEDGE_MARGIN } else { WALL_MARGIN }, is_a_ledge)
    };
    let ((most, drops_left), (least, drops_right)) = (side(left), side(-left));
    match most + least {
        0.0.. => Some(Leeway { left, shifts: [-least, most] }),
        _ if drops_left || drops_right => None,
        _ => Some(Leeway { left, shifts: [(most - least) / 2.0; 2] }),
    }
}

impl RacingLine {
    /// From `start`, which lies on the segment that leads to the waypoint numbered `next`.
    pub fn along(cx: &Context, waypoints: &[Waypoint], next: usize, start: Vec3) -> Self {
        let (mut line, mesh) = (Self::default(), cx.graph.mesh);
        let point = |at, ground, waypoint| Point { at, ground, waypoint, speed_limit: f32::INFINITY, distance: 0.0 };
        let (mut from, mut last) = (start, (Ground::Open, next));
        for (number, waypoint) in waypoints.iter().enumerate().skip(next) {
            // The last link of a path is what the trip is for.
            let is_the_goal = number + 1 == waypoints.len() && waypoint.link.is_some();
            let Some(ground) = ground_of(cx, waypoint).filter(|_| !is_the_goal) else { break };
            let to = waypoint.spot.point;
            let length = from.truncate().distance(to.truncate());
            let pieces = (length / SPACING).ceil();
            if length < LEAST_SPACING && ground != Ground::Leap {
                continue;
            }
            let points = (0..pieces.max(1.0) as usize).map(|piece| from.lerp(to, piece as f32 / pieces.max(1.0)));
            line.points.extend(points.map(|at| point(at, ground, number)).take(MAX_POINTS - line.points.len()));
            (from, last) = (to, (ground, number));
            if line.points.len() == MAX_POINTS {
                line.is_cut_short = true;
                break;
            }
        }
        line.points.extend((!line.is_cut_short).then(|| point(from, last.0, last.1)));

        let mut leeways: SmallVec<[Option<Leeway>; MAX_POINTS]> = smallvec::smallvec![None; line.points.len()];
        for index in 1..line.points.len() - 1 {
            let [before, here, after] = [index - 1, index, index + 1].map(|index| line.points[index]);
            if before.ground == Ground::Leap || here.ground == Ground::Leap {
                continue;
            }
            let way = |from: Point, to: Point| (to.at - from.at).truncate().normalize_or_zero();
            let left = (way(before, here) + way(here, after)).normalize_or_zero().perp();
            let spot = mesh.nearest(here.at, LEAST_SPACING, -24.0..24.0);
            leeways[index] = spot.and_then(|spot| leeway_at(cx, spot, left));
            line.points[index].at = spot.map_or(here.at, |spot| spot.point);
            if leeways[index].is_none() {
                line.points[index].ground = Ground::Perilous;
            }
        }
        line.points[0].at = cx.me.feet();
        line.smooth(&leeways);
        line.limit_the_speed(cx);
        line
    }

    /// Moves each point, within its leeway, to where the line bends least.
    fn smooth(&mut self, leeways: &[Option<Leeway>]) {
        let mut shifts = [0.0_f32; MAX_POINTS];
        let last = self.points.len() - 1;
        for _ in 0..SMOOTHING_PASSES {
            for (index, Leeway { left, shifts: [least, most] }) in
                leeways.iter().enumerate().filter_map(|(index, leeway)| Some((index, (*leeway)?)))
            {
                let at = |index: usize| self.points[index].at.truncate();
                let (here, near) = (at(index), at(index - 1) + at(index + 1));
                let ideal = match index {
                    2.. if index + 2 <= last => (near * 4.0 - at(index - 2) - at(index + 2)) / 6.0,
                    _ => near / 2.0,
                };
                let shift = (shifts[index] + (ideal - here).dot(left)).clamp(least, most);
                self.points[index].at += left.extend(0.0) * (shift - std::mem::replace(&mut shifts[index], shift));
            }
        }
    }

    fn limit_the_speed(&mut self, cx: &Context) {
        let top_speed = cx.me.body.top_speed(cx.graph.rules);
        let (power, last) = (turning_power(top_speed, cx.graph.rules, TICK_SECONDS), self.points.len() - 1);
        for index in 1..=last {
            let [before, here] = [self.points[index - 1], self.points[index]];
            self.points[index].distance = before.distance + before.at.truncate().distance(here.at.truncate()).max(0.01);
        }
        for index in (1..last).rev() {
            let (here, after) = (self.points[index], self.points[index + 1]);
            let [back, on] = [-SPACING, SPACING].map(|step| self.point_at(index, here.distance + step) - here.at);
            let turn = (-back.truncate()).angle_to(on.truncate()).abs();
            let turning = (power * TURNING_SHARE * SPACING / turn).sqrt().max(top_speed);
            let braking = after.speed_limit.powi(2) + 2.0 * power * BRAKING_SHARE * (after.distance - here.distance);
            self.points[index].speed_limit = turning.min(braking.sqrt());
        }
    }

    /// `near` is the index of any point, from which the search is short.
    fn point_at(&self, near: usize, distance: f32) -> Vec3 {
        let (mut index, last) = (near.min(self.points.len() - 2), self.points.len() - 1);
        while index > 0 && self.points[index].distance > distance {
            index -= 1;
        }
        while index + 1 < last && self.points[index + 1].distance < distance {
            index += 1;
        }
        let [from, to] = [self.points[index], self.points[index + 1]];
        from.at.lerp(to.at, (distance - from.distance) / (to.distance - from.distance))
    }

    pub fn length(&self) -> f32 {
        self.points.last().map_or(0.0, |last| last.distance)
    }

    /// Moves a place on to where the feet are, and returns the way from them to the line. It must have some length.
    pub fn follow(&self, place: &mut Place, feet: Vec3) -> Vec3 {
        loop {
            let [from, to] = [self.points[place.index], self.points[place.index + 1]];
            let length = to.distance - from.distance;
            let along = (feet - from.at).truncate().dot((to.at - from.at).truncate()) / length;
            if along < length || place.index + 2 == self.points.len() {
                place.distance = from.distance + along.max(0.0);
                return from.at.lerp(to.at, along.max(0.0) / length) - feet;
            }
            place.index += 1;
        }
    }

    /// The heading to take from a place, and the most speed. `offset` is what `follow` returned.
    pub fn course(&self, place: Place, offset: Vec3) -> (Vec3, f32) {
        let ahead = |lead: f32| self.point_at(place.index, place.distance + lead);
        let tangent = (ahead(LEAD + SPACING / 2.0) - ahead(LEAD - SPACING / 2.0)).with_z(0.0).normalize_or_zero();
        let heading = (tangent * RETURN_DISTANCE + offset.with_z(0.0)).normalize_or(tangent);
        (heading, self.points[place.index].speed_limit.min(self.points[place.index + 1].speed_limit))
    }

    /// The point behind a place, and those within so many units after it.
    pub fn ahead(&self, place: Place, reach: f32) -> impl Iterator<Item = &Point> + Clone {
        self.points[place.index..].iter().take_while(move |point| point.distance <= place.distance + reach)
    }

    /// Whether the next so many units are all open floor.
    pub fn is_open(&self, place: Place, reach: f32) -> bool {
        place.distance + reach < self.length() && self.ahead(place, reach).all(|point| point.ground == Ground::Open)
    }
}
