//! Planning a detour, and following it.

use super::grid::{CELL_SIZE, MAX_CELLS_A_SIDE};
use super::look::{Plan, Seen, bounds_of};
use crate::map::{Bounds, Prop, Resistance, nearest_on_segment};
use crate::movement::situation::{Corner, DetourSearch};
use crate::movement::{Context, Intent, feelers::feel};
use glam::Vec3;

/// Around the path and each prop, in units.
const MARGIN: f32 = 48.0;
/// The bot may be standing in light props for this many cells at the start of a route.
const STARTING_CELLS: usize = 3;
/// A wide detour is not searched again while the bot keeps this near to it, for this long.
const ON_ROUTE_DISTANCE: f32 = 16.0;
const WIDE_SEARCH_SECONDS: f64 = 1.0;
const WIDE_SIDE: f32 = CELL_SIZE * MAX_CELLS_A_SIDE;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    Near,
    Wide,
}

pub enum Outcome {
    Found(Detour),
    NoWay,
    /// Only light props are in the way, and there is no room to go round.
    ShoveThrough,
    /// Another bot has had this frame's wide search.
    NotThisFrame,
}

pub struct Detour {
    plan: Plan,
    pub(super) reach: Reach,
    /// From where it was planned.
    corners: Vec<Corner>,
    next: usize,
    /// The region that was searched, how many props were in it, and when.
    searched: (Bounds, usize, f64),
}

fn props_in<'a>(cx: &Context<'a>, region: Bounds) -> impl Iterator<Item = &'a Prop> + use<'a> {
    let reach = region.grown(cx.graph.body.standing.half_size() * 2.0);
    cx.world.props.iter().filter(move |prop| bounds_of(prop).touches(reach))
}

/// Grows a region over every prop that touches it, nearest first, for as long as it fits the grid.
fn grown_over_props(mut region: Bounds, props: &mut [Prop], feet: Vec3) -> Bounds {
    props.sort_unstable_by(|a, b| a.solid.bounds().distance(feet).total_cmp(&b.solid.bounds().distance(feet)));
    loop {
        let before = region;
        for around in props.iter().map(|prop| bounds_of(prop).grown(Vec3::splat(MARGIN))) {
            if around.touches(region) && region.union(around).size().truncate().max_element() <= WIDE_SIDE {
                region = region.union(around);
            }
        }
        if region == before {
            return region;
        }
    }
}

/// Keeps only the corners between which the way is clear. Light props count unless the route went through them.
fn straightened(cx: &Context, search: &DetourSearch) -> Vec<Corner> {
    let route = &search.route;
    let (mut corners, mut at) = (vec![route[0]], 0);
    while at + 1 < route.len() {
        let is_in_line = |&next: &usize| {
            let tolerated =
                route[at..=next].iter().filter_map(|corner| corner.resistance).max().min(Some(Resistance::Light));
            search.is_clear(cx, route[at].spot, route[next].spot, tolerated)
        };
        // Doubling the stride finds the end of a long leg in a few sweeps.
        let (mut furthest, mut stride) = (at + 1, 2);
        while stride > 0 && furthest + 1 < route.len() {
            match Some((furthest + stride).min(route.len() - 1)).filter(is_in_line) {
                Some(next) => (furthest, stride) = (next, stride * 2),
                None => stride /= 2,
            }
        }
        at = furthest;
        corners.push(route[at]);
    }
    corners
}

fn plan_with(cx: &Context, search: &mut DetourSearch, seen: &mut Seen, wanted: &Plan, reach: Reach) -> Option<Outcome> {
    let (feet, mesh) = (cx.me.feet(), cx.baked.mesh);
    let start = mesh
        .nearest(feet, 16.0, -64.0..20.0)
        .map(|spot| crate::nav::Spot { point: feet.with_z(spot.point.z), ..spot })?;
    let mut region = wanted.region.union(Bounds::new(feet, feet)).grown(Vec3::splat(MARGIN));
    let room = if reach == Reach::Wide {
        (WIDE_SIDE - region.size().truncate()).max(glam::Vec2::ZERO).extend(0.0)
    } else {
        Vec3::ZERO
    };
    let whole = region.grown(room / 2.0);
    search.props.clear();
    search.props.extend(props_in(cx, region.grown(room)).filter(|prop| seen.knows(cx, prop)));
    if reach == Reach::Wide {
        region = grown_over_props(region, &mut search.props, feet);
        search.props.retain(|prop| bounds_of(prop).grown(Vec3::splat(MARGIN)).touches(region));
    }
    let ends = [start, mesh.nearest(wanted.rejoin, 16.0, -40.0..40.0)?];
    // Otherwise the search would flood the whole grid to find that out.
    if !wanted.only_light && search.resistance_at(cx, ends[1].point) > Some(Resistance::Light) {
        return None;
    }
    let mut is_found = search.search(cx, region, ends);
    // The map's own pillars may stand between the props, and then the way is beyond all those that touch.
    if !is_found && reach == Reach::Wide {
        region = whole;
        search.props.clear();
        search.props.extend(props_in(cx, region).filter(|prop| seen.knows(cx, prop)));
        is_found = search.search(cx, region, ends);
    }
    if wanted.only_light
        && (!is_found || search.route.iter().skip(1 + STARTING_CELLS).any(|corner| corner.resistance.is_some()))
    {
        return Some(Outcome::ShoveThrough);
    }
    let searched = (region, props_in(cx, region).count(), cx.now);
    is_found
        .then(|| Outcome::Found(Detour { plan: *wanted, reach, corners: straightened(cx, search), next: 1, searched }))
}

pub fn plan(cx: &mut Context, seen: &mut Seen, wanted: &Plan, reach: Reach) -> Outcome {
    if reach == Reach::Wide && cx.detours.wide_frame.replace(cx.world.frame) == Some(cx.world.frame) {
        return Outcome::NotThisFrame;
    }
    let mut search = std::mem::take(cx.detours);
    let outcome = plan_with(cx, &mut search, seen, wanted, reach);
    *cx.detours = search;
    outcome.unwrap_or(Outcome::NoWay)
}

impl Detour {
    pub(super) fn plan(&self) -> Plan {
        Plan { breakable: None, ..self.plan }
    }

    pub(super) fn rejoin_at(&mut self, resume_index: usize, rejoin_index: usize) {
        (self.plan.resume_index, self.plan.rejoin_index) = (resume_index, rejoin_index);
    }

    pub(super) fn corners(&self) -> impl Iterator<Item = Vec3> {
        self.corners[self.next..].iter().map(|corner| corner.spot.point)
    }

    /// Whether this replan can be skipped, which it can only for a wide detour among props at rest.
    pub(super) fn is_still_good(&self, cx: &Context) -> bool {
        let ((region, count, when), feet) = (self.searched, cx.me.feet());
        let [from, to] = [self.next - 1, self.next].map(|index| self.corners[index].spot.point.with_z(feet.z));
        self.reach == Reach::Wide
            && cx.now - when < WIDE_SEARCH_SECONDS
            && nearest_on_segment(from, to, feet).distance(feet) <= ON_ROUTE_DISTANCE
            && props_in(cx, region).count() == count
            && props_in(cx, region).all(|prop| prop.later.is_none())
    }

    /// Moves on past the corners that are behind the bot, and gives the next; `None` at the end.
    pub(super) fn advance(&mut self, cx: &Context) -> Option<Vec3> {
        let (me, feet) = (cx.me, cx.me.feet());
        loop {
            let corner = self.corners.get(self.next)?;
            let distance = (corner.spot.point - feet).truncate().length();
            let is_done = match self.corners.get(self.next + 1) {
                None => distance < 24.0,
                Some(after) => {
                    let way = (after.spot.point - feet).with_z(0.0);
                    distance < if corner.is_tight { 1.0 } else { 5.0 }
                        || distance < 48.0
                            && feel(&cx.world.scene, me.hull(), feet, way, cx.graph.rules.step_size).is_clear()
                }
            };
            if !is_done {
                return Some(corner.spot.point);
            }
            self.next += 1;
        }
    }

    pub(super) fn steer(&self, cx: &Context, corner: Vec3) -> Intent {
        if self.corners[self.next].is_tight { Intent::arriving(cx.me, corner) } else { Intent::towards(cx.me, corner) }
    }
}
