//! Right of way: who waits, and who backs out, when two cannot pass.

use super::chore::{Chore, Task};
use super::groping::Trail;
use super::{Context, Intent, Manner, Navigator, Neighbour, Replan, compass};
use crate::map::{Hull, nearest_on_segment};
use crate::nav::{Spot, Traveller};
use glam::Vec3;

/// How long someone must be in the way to count as blocking, in seconds.
const BLOCKED_SECONDS: f64 = 0.35;
/// Waiting behind someone is not being stuck, for this long.
const QUEUE_SECONDS: f64 = 2.5;
const LINE_SECONDS: f64 = 8.0;
const GIVE_WAY_SECONDS: f64 = 6.0;

/// Room for two bodies side by side, in units.
pub(super) const PASSING_WIDTH: f32 = 38.0;
/// Two bodies whose middles are nearer than this are in each other's way.
pub(super) const TOUCHING_WIDTH: f32 = 33.0;
const LAY_BY_DISTANCES: [f32; 6] = [44.0, 72.0, 112.0, 168.0, 240.0, 340.0];
/// Swerving is not getting anywhere until the bot has come this far.
const HEADWAY: f32 = 40.0;

#[derive(Default)]
pub(super) struct Courtesy {
    /// The sign of the swerve in hand, or zero.
    pub swerve_side: f32,
    /// Who is in the way, since when, and where the bot was then.
    obstacle: Option<(usize, f64, Vec3)>,
    last_obstructed: f64,
    is_blocked: bool,
    pub is_in_line: bool,
    next_search: f64,
    /// A person who was last seen coming at the bot, and when. One who has run into it shows no way of their own.
    oncoming: Option<(Neighbour, f64)>,
}

impl Courtesy {
    pub fn blocked_by(&self) -> Option<usize> {
        self.obstacle.filter(|_| self.is_blocked && !self.is_in_line).map(|(index, ..)| index)
    }

    pub fn is_queueing(&self, now: f64) -> bool {
        self.obstacle
            .is_some_and(|(_, since, _)| now - since < if self.is_in_line { LINE_SECONDS } else { QUEUE_SECONDS })
    }

    /// A person whose way the bot stands in, or who has met it where there is no room to pass.
    fn person_in_need(&mut self, cx: &Context, mine: &Neighbour) -> Option<Neighbour> {
        const NOTICE_DISTANCE: f32 = 160.0;
        const MEMORY_SECONDS: f64 = 1.5;
        let is_coming = |other: &&Neighbour| {
            let offset = mine.feet() - other.feet();
            other.manner == Manner::Human
                && offset.length() < NOTICE_DISTANCE
                && other.heading().dot(offset) > 0.0
                && distance_from_way(&other.ahead, mine.feet()) < TOUCHING_WIDTH
        };
        let remembered = self.oncoming.filter(|(_, when)| cx.now - when < MEMORY_SECONDS);
        self.oncoming = cx.world.crowd.iter().find(is_coming).map(|other| (*other, cx.now)).or(remembered);
        let (other, _) = self.oncoming?;
        (mine.manner == Manner::Standing || mine.blocked_by == Some(other.index)).then_some(other)
    }

    pub fn note_free(&mut self, cx: &Context) {
        if cx.now - self.last_obstructed > 0.25 {
            *self = Self { next_search: self.next_search, oncoming: self.oncoming, ..Self::default() };
        }
    }

    pub fn note_obstacle(&mut self, cx: &Context, other: &Neighbour, wanted: Vec3, swerve: Option<f32>) {
        let feet = cx.me.feet();
        let (since, place) = match self.obstacle {
            Some((_, since, place))
                if (feet - place).dot(wanted.normalize_or_zero()) < HEADWAY && feet.distance(place) < HEADWAY * 3.0 =>
            {
                (since, place)
            }
            _ => (cx.now, feet),
        };
        (self.obstacle, self.last_obstructed) = (Some((other.index, since, place)), cx.now);
        self.is_blocked = cx.now - since > BLOCKED_SECONDS * if swerve.is_some() { 2.0 } else { 1.0 };
        self.swerve_side = swerve.map_or(self.swerve_side, f32::signum);
    }
}

/// How near a point is to a way, along whichever axis is further. Height counts only beyond a body's.
pub(super) fn distance_from_way(way: &[Vec3], point: Vec3) -> f32 {
    let gap = |leg: &[Vec3]| {
        let offset = point - nearest_on_segment(leg[0], leg[1], point);
        offset.truncate().abs().max_element().max(offset.z.abs() - 40.0)
    };
    way.windows(2).map(gap).fold(f32::INFINITY, f32::min)
}

/// How far apart the bot's middle and another's must be for them to pass, in units. An onos is twice as wide as most.
fn clearance(cx: &Context, other: &Neighbour) -> f32 {
    PASSING_WIDTH + cx.me.hull().half_size().x + other.bounds.size().x / 2.0 - Hull::Standing.half_size().x * 2.0
}

impl Neighbour {
    fn distance_from_its_way(&self, point: Vec3) -> f32 {
        let claimed = self.claim.as_ref().map_or(f32::INFINITY, |claim| distance_from_way(claim.way(), point));
        distance_from_way(&self.ahead, point).min(claimed)
    }
}

/// Whether the player `to`, who was given way at `met_at`, no longer needs it.
pub(super) fn has_passed(cx: &Context, to: usize, met_at: Vec3, since: f64) -> bool {
    let Some(other) = cx.world.neighbour(to).filter(|_| cx.now - since < GIVE_WAY_SECONDS) else { return true };
    let near = clearance(cx, other) * 2.0;
    let is_coming = |point: Vec3| {
        let is_behind = (point - other.feet()).dot(other.heading()) < 0.0 && point.distance(other.feet()) < near;
        !is_behind && other.distance_from_its_way(point) < near
    };
    let has_stopped = other.manner == Manner::Standing && cx.now - since > 1.5;
    cx.now - since > 0.4 && (has_stopped || !is_coming(cx.me.feet()) && !is_coming(met_at))
}

/// The nearest spot that is off the other's way and can be walked to without passing it. From the top of a crate,
/// that takes a hop down, which comes with it.
fn find_lay_by(cx: &mut Context, other: &Neighbour) -> Option<(Spot, Option<Trail>)> {
    let (here, mesh) = (cx.underfoot()?, cx.graph.mesh);
    let is_free =
        |spot: &Spot| {
            let is_taken = |third: &Neighbour| {
                third.index != cx.index && (third.feet() - spot.point).abs().max_element() < clearance(cx, third)
            };
            mesh.surface(spot.poly).need.is_none_or(|need| mesh.surface(here.poly).need == Some(need))
                && !cx.world.crowd.iter().any(is_taken)
                && !cx.world.props.iter().any(|prop| {
                    prop.solid.stops(&cx.world.scene.bsp, cx.me.hull(), spot.point, cx.graph.rules.step_size)
                })
        };
    let rings = LAY_BY_DISTANCES.into_iter().flat_map(|distance| compass().map(move |way| way * distance));
    let spots = rings.filter_map(|offset| {
        mesh.nearest(
            here.point + offset.extend(0.0),
            offset.length() * 0.35,
            -offset.length() * 0.8..offset.length() * 0.8,
        )
    });
    let spots: Vec<Spot> = spots
        .map(|spot| mesh.nearest_on(spot.poly, spot.point.move_towards(mesh.centre(spot.poly).point, 4.0).truncate()))
        .filter(is_free)
        .collect();
    let width = clearance(cx, other);
    let towards_other = (other.feet() - here.point).with_z(0.0).normalize_or_zero();
    let traveller = Traveller { poses: &cx.world.poses, ..Traveller::fresh(cx.graph.profile.game) };
    let leads_away = |cx: &mut Context, spot: &Spot| {
        let path = cx.planner.short_walk(&cx.graph, &traveller, [here, *spot]);
        let Some(points) = path.map(|path| path.points().collect::<Vec<_>>()) else { return false };
        let first = points.iter().find(|point| point.distance(here.point) > 16.0);
        let first = first.map_or(Vec3::ZERO, |point| (*point - here.point).normalize());
        first.dot(towards_other) < 0.3 && distance_from_way(&points[1..], other.feet()) > width * 0.7
    };
    let is_aside = |point: Vec3| other.distance_from_its_way(point) >= width;
    if let Some(&spot) = spots.iter().filter(|spot| is_aside(spot.point)).take(12).find(|spot| leads_away(cx, spot)) {
        return Some((spot, None));
    }
    // Where there is no room at the side, backing off as far as possible may lead to some.
    let is_worth_it = |spot: &&Spot| spot.point.distance(here.point) > width * 2.0;
    if let Some(&spot) = spots.iter().rev().filter(is_worth_it).take(16).find(|spot| leads_away(cx, spot)) {
        return Some((spot, None));
    }
    Trail::hop_aside(cx, is_aside).map(|(spot, trail)| (spot, Some(trail)))
}

impl Navigator {
    /// Backs out of the way of whoever is blocked by this bot and outranks it.
    pub(super) fn give_way_if_asked(&mut self, cx: &mut Context) {
        if cx.now < self.courtesy.next_search || self.hop.is_some() || !cx.world.footing.manners {
            return;
        }
        let (world, index) = (cx.world, cx.index);
        let Some(mine) = world.neighbour(index).filter(|mine| mine.manner != Manner::Committed) else { return };
        let must_yield = |other: &&Neighbour| {
            let is_mutual = mine.blocked_by == Some(other.index);
            if !is_mutual && other.blocked_by != Some(index) {
                return false;
            }
            let is_oncoming = other.heading().dot(mine.feet() - other.feet()) > 0.0;
            let is_asked =
                other.blocked_by == Some(index) || is_mutual && other.manner >= Manner::Cornered && is_oncoming;
            // Someone who is just behind, and going the same way, has only to queue.
            let is_leaving = mine.blocked_by.is_none()
                && !mine.is_in_line
                && mine.heading().dot((other.feet() - mine.feet()).normalize_or_zero()) < 0.3;
            let is_in_the_way =
                is_mutual || mine.manner == Manner::Standing || other.manner > Manner::Travelling && !is_leaving;
            // One in a line behind the other has still to let it by, if their shoulders have jammed.
            let is_second = mine.is_in_line
                && !other.is_in_line
                && other.manner >= mine.manner
                && other.feet().distance(mine.feet()) < clearance(cx, other) * 1.3;
            is_asked && (is_second || is_in_the_way && (other.manner, index) > (mine.manner, other.index))
        };
        if let Some(other) =
            self.courtesy.person_in_need(cx, mine).or_else(|| world.crowd.iter().find(must_yield).copied())
        {
            self.give_way_to(cx, &other);
        }
    }

    /// Returns whether there is somewhere to go.
    pub(super) fn give_way_to(&mut self, cx: &mut Context, other: &Neighbour) -> bool {
        if cx.now < self.courtesy.next_search {
            return false;
        }
        self.courtesy = Courtesy { next_search: cx.now + 0.5, ..Courtesy::default() };
        let found = find_lay_by(cx, other);
        self.cornered_at = found.is_none().then(|| cx.me.feet());
        let Some((spot, hop)) = found else { return false };
        self.hop = hop;
        self.chores.retain(|chore| !matches!(chore.task, Task::GiveWay { .. }));
        self.chores.push(Chore::new(spot, Task::GiveWay { to: other.index, met_at: cx.me.feet(), since: cx.now }));
        self.drop_path(Replan::GivingWay);
        true
    }

    pub(super) fn hop_aside(&mut self, cx: &Context) -> Option<Intent> {
        let intent = self.hop.as_mut()?.follow(cx);
        self.hop.take_if(|_| intent.is_none());
        intent
    }

    pub fn is_giving_way(&self) -> bool {
        matches!(self.chores.last(), Some(Chore { task: Task::GiveWay { .. }, .. }))
    }
}
