//! Right of way: who waits, and who backs out, when two cannot pass.

use super::blockage::Blockage;
use super::widths::{PASSING_WIDTH, TOUCHING_WIDTH, distance_from_way};
use crate::map::Hull;
use crate::movement::{Context, Intent, Manner, Neighbour, Trail, compass};
use crate::nav::{Spot, Traveller};
use glam::Vec3;

/// The longest stay in a lay-by.
const GIVE_WAY_SECONDS: f64 = 6.0;
/// A bot that found no lay-by is cornered until it has come this far, in units.
const CORNER_RADIUS: f32 = 48.0;

const LAY_BY_DISTANCES: [f32; 6] = [44.0, 72.0, 112.0, 168.0, 240.0, 340.0];

/// A spot off another player's way, where a bot stays until that player has passed `met_at`.
#[derive(Clone, Copy)]
struct LayBy {
    spot: Spot,
    for_whom: usize,
    met_at: Vec3,
    since: f64,
}

#[derive(Default)]
pub struct GiveWay {
    lay_by: Option<LayBy>,
    pub has_arrived: bool,
    /// The way down to a lay-by that no walk leads to.
    hop: Option<Trail>,
    /// Where the bot last found no lay-by.
    cornered_at: Option<Vec3>,
    next_search: f64,
    /// A person who was last seen coming at the bot, and when. One who has run into it shows no way of their own.
    oncoming: Option<(Neighbour, f64)>,
}

/// How far apart the bot's middle and another's must be for them to pass, in units. An onos is twice as wide as most.
fn clearance(cx: &Context, other: &Neighbour) -> f32 {
    PASSING_WIDTH + cx.me.hull().half_size().x + other.bounds.size().x / 2.0 - Hull::Standing.half_size().x * 2.0
}

impl Neighbour {
    fn distance_from_its_way(&self, point: Vec3) -> f32 {
        let claimed = self.claim.as_ref().map_or(f32::INFINITY, |claim| distance_from_way(claim.stretch.way(), point));
        distance_from_way(&self.ahead, point).min(claimed)
    }
}

fn has_passed(cx: &Context, LayBy { for_whom, met_at, since, .. }: LayBy) -> bool {
    let Some(other) = cx.world.neighbour(for_whom).filter(|_| cx.now - since < GIVE_WAY_SECONDS) else { return true };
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
            let is_taken = |third: &Neighbour| (third.feet() - spot.point).abs().max_element() < clearance(cx, third);
            mesh.surface(spot.poly).need.is_none_or(|need| mesh.surface(here.poly).need == Some(need))
                && !cx.others().any(is_taken)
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
    let spots: Vec<Spot> = spots.map(|spot| mesh.inwards(spot, 4.0)).filter(is_free).collect();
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

impl GiveWay {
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

    /// Whoever is blocked by this bot and outranks it.
    pub fn who_asks(&mut self, cx: &Context) -> Option<Neighbour> {
        if cx.now < self.next_search || self.hop.is_some() || !cx.world.footing.manners {
            return None;
        }
        let (world, index) = (cx.world, cx.index);
        let mine = world.neighbour(index).filter(|mine| mine.manner != Manner::Committed)?;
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
        self.person_in_need(cx, mine).or_else(|| world.crowd.iter().find(must_yield).copied())
    }

    /// Looks for a lay-by. Returns whether it has found one, to which a path must now be planned.
    pub fn begin(&mut self, cx: &mut Context, other: &Neighbour, blockage: &mut Blockage) -> bool {
        if cx.now < self.next_search {
            return false;
        }
        (*blockage, self.next_search, self.oncoming) = (Blockage::default(), cx.now + 0.5, None);
        let found = find_lay_by(cx, other);
        self.cornered_at = found.is_none().then(|| cx.me.feet());
        let Some((spot, hop)) = found else { return false };
        self.lay_by = Some(LayBy { spot, for_whom: other.index, met_at: cx.me.feet(), since: cx.now });
        (self.hop, self.has_arrived) = (hop, false);
        true
    }

    pub fn spot(&self) -> Option<Spot> {
        self.lay_by.map(|lay_by| lay_by.spot)
    }

    pub fn is_cornered(&self, feet: Vec3) -> bool {
        self.cornered_at.is_some_and(|place| place.distance(feet) < CORNER_RADIUS)
    }

    pub fn hop_aside(&mut self, cx: &Context) -> Option<Intent> {
        let intent = self.hop.as_mut()?.follow(cx);
        self.hop.take_if(|_| intent.is_none());
        intent
    }

    /// Returns whether it has just ended.
    pub fn end_if_passed(&mut self, cx: &Context) -> bool {
        self.lay_by.take_if(|lay_by| has_passed(cx, *lay_by)).is_some()
    }

    pub fn abandon(&mut self) {
        self.lay_by = None;
    }
}
