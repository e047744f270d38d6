//! `surefoot verify`: bots walk to every link and take it, and then travel sampled routes.
//!
//! They do it by a player's rules, so each link is met as it would be in play. Only the first try counts.

use super::goals::Choice;
use super::trip::{Purpose, Trip};
use crate::movement::{Context, Goal, NavEvent};
use crate::nav::{Graph, Grudges, Jump, Kind, Link, LinkId, Reach, Route, Spot, Traveller};
use glam::Vec3;
use serde::Serialize;

/// A link is written off when this many trips to it have ended before it could be tried.
const MAX_APPROACHES: u8 = 4;
/// A bot with less health than this starts a new life, so that no drop is closed to it.
const LOW_HEALTH: f32 = 45.0;

#[derive(Debug, Clone, Copy, PartialEq)]
enum Standing {
    Untried,
    Claimed,
    Passed,
    Failed(&'static str),
    /// Fatal under this server's fall damage, or beyond the reach of anyone on this map, so no route has it.
    OutOfUse,
}

#[derive(Debug, Clone, Serialize, serde::Deserialize)]
pub struct LinkFailure {
    pub kind: Kind,
    pub from: Vec3,
    pub to: Vec3,
    pub cause: String,
}

#[derive(Debug, Clone, Serialize, serde::Deserialize)]
pub struct Verdict {
    /// The links that routes can use. One whose start no bot got to counts as failed.
    pub links: usize,
    pub links_passed: usize,
    pub links_out_of_use: usize,
    pub routes: usize,
    pub routes_passed: usize,
    pub failures: Vec<LinkFailure>,
}

pub struct Inspection {
    /// Each link's standing, and how many trips have been made to it.
    links: Vec<(Standing, u8)>,
    routes_wanted: usize,
    routes_underway: usize,
    routes_done: usize,
    routes_passed: usize,
    reported: Option<usize>,
}

fn long_jump_module(graph: &Graph, reach: &Reach) -> Option<Spot> {
    let modules = graph.map.layout.items.iter().filter(|item| item.class == "item_longjump");
    modules.filter_map(|item| graph.spot_of(item)).find(|spot| reach.has_way_out(spot.poly))
}

impl Inspection {
    pub fn new(graph: &Graph, traveller: &Traveller, planner: &mut crate::nav::Planner, routes: usize) -> Self {
        let has_long_jump = long_jump_module(graph, &Reach::new(graph, traveller, planner)).is_some();
        let traveller = Traveller { has_long_jump, ..*traveller };
        let reach = Reach::new(graph, &traveller, planner);
        let standing = |(id, _)| if reach.uses(id) { (Standing::Untried, 0) } else { (Standing::OutOfUse, 0) };
        Self {
            links: graph.links.iter().map(standing).collect(),
            routes_wanted: routes,
            routes_underway: 0,
            routes_done: 0,
            routes_passed: 0,
            reported: None,
        }
    }

    fn settle(&mut self, link: LinkId, standing: Standing) {
        let known = &mut self.links[link.0 as usize].0;
        if matches!(known, Standing::Untried | Standing::Claimed) {
            *known = standing;
        }
    }

    pub(super) fn observe(&mut self, event: &NavEvent) {
        match *event {
            NavEvent::LinkDone { link, .. } => self.settle(link, Standing::Passed),
            NavEvent::LinkFailed { link, cause, .. } => self.settle(link, Standing::Failed(cause)),
            _ => {}
        }
    }

    pub(super) fn trip_ended(&mut self, trip: &Trip, outcome: Result<(), &'static str>) {
        match (trip.purpose, trip.goal) {
            (Purpose::InspectLink, Goal::Through(link)) => self.note_approach(link),
            (Purpose::InspectRoute, _) => {
                (self.routes_underway, self.routes_done) =
                    (self.routes_underway.saturating_sub(1), self.routes_done + 1);
                self.routes_passed += usize::from(outcome.is_ok());
            }
            _ => {}
        }
    }

    fn note_approach(&mut self, link: LinkId) {
        let approaches = &mut self.links[link.0 as usize].1;
        *approaches += 1;
        let standing = if *approaches < MAX_APPROACHES {
            Standing::Untried
        } else {
            Standing::Failed("its start was not reached")
        };
        self.settle(link, standing);
    }

    /// Nearest first, but what is broken stays broken, so links that need something whole go before the rest.
    fn next_link<'a>(&self, cx: &Context<'a>) -> Option<(LinkId, &'a Link)> {
        let layout = &cx.graph.map.layout;
        let remoteness = |&(id, link): &(LinkId, &Link)| {
            let breakables =
                link.needs.iter().filter(|need| layout.mover(need.mover).kind == crate::map::MoverKind::Breakable);
            let lateness = breakables.map(|need| if need.pose == 0 { -1.0 } else { 1.0 }).sum::<f32>().clamp(-1.0, 1.0)
                + if link.jump == Jump::Long && !cx.me.has_long_jump { 0.5 } else { 0.0 };
            ((link.from - cx.me.feet()) * Vec3::new(1.0, 1.0, 4.0)).length()
                + lateness * 1e5
                + f32::from(self.links[id.0 as usize].1) * 1e4
        };
        let untried = cx.graph.links.iter().filter(|(id, _)| self.links[id.0 as usize].0 == Standing::Untried);
        untried.min_by(|a, b| remoteness(a).total_cmp(&remoteness(b)))
    }

    pub(super) fn next_trip(&mut self, cx: &mut Context, reach: &Reach) -> Choice {
        let Some(here) = cx.underfoot().filter(|_| cx.health >= LOW_HEALTH) else { return Choice::StartAfresh };
        let grudges = Grudges::default();
        let traveller = cx.traveller(&grudges);
        let mut has_route =
            |to: Spot| matches!(cx.planner.route_between(&cx.graph, &traveller, here, to), Route::Complete(_));
        // Routes go first, while the map is as it was baked.
        if self.routes_underway + self.routes_done < self.routes_wanted {
            return match reach.random_spot(&cx.graph, here.poly, cx.random) {
                Some(spot) if cx.graph.is_fit_to_visit(spot) && has_route(spot) => {
                    self.routes_underway += 1;
                    Choice::Go(Trip::new(cx, Goal::Point(spot.point), Purpose::InspectRoute, "a place"))
                }
                _ if !reach.has_way_out(here.poly) || cx.random.u8(..) == 0 => Choice::StartAfresh,
                _ => Choice::Wait,
            };
        }
        let Some((id, link)) = self.next_link(cx) else { return Choice::Wait };
        let module = long_jump_module(&cx.graph, reach).filter(|_| link.jump == Jump::Long && !cx.me.has_long_jump);
        let is_possible = module.is_some() || traveller.link_cost(&cx.graph, id).is_some();
        let first_stop = module.unwrap_or(cx.graph.links.ends(id)[0]);
        if !is_possible
            || !matches!(cx.planner.route_between(&cx.graph, &traveller, here, first_stop), Route::Complete(_))
        {
            self.note_approach(id);
            return Choice::StartAfresh;
        }
        match module {
            // It comes back half a minute after it is taken.
            Some(module) if module.point.distance(here.point) < 24.0 && cx.random.u16(..4000) > 0 => Choice::Wait,
            Some(module) if module.point.distance(here.point) < 24.0 => {
                self.note_approach(id);
                Choice::StartAfresh
            }
            Some(module) => Choice::Go(Trip::new(cx, Goal::Point(module.point), Purpose::InspectLink, "item_longjump")),
            None => {
                self.settle(id, Standing::Claimed);
                Choice::Go(Trip::new(cx, Goal::Through(id), Purpose::InspectLink, "the end of a link"))
            }
        }
    }

    /// How many links and routes have been dealt with, and how many there are, if that has changed.
    pub fn news(&mut self) -> Option<(usize, usize)> {
        let open = self.links.iter().filter(|(standing, _)| matches!(standing, Standing::Untried | Standing::Claimed));
        let done = self.links.len() - open.count() + self.routes_done;
        (self.reported.replace(done) != Some(done)).then_some((done, self.links.len() + self.routes_wanted))
    }

    pub fn verdict(&self, graph: &Graph) -> Verdict {
        let count = |wanted: Standing| self.links.iter().filter(|(standing, _)| *standing == wanted).count();
        let failure = |((_, link), (standing, _)): ((_, &Link), &(Standing, u8))| match standing {
            Standing::Failed(cause) => {
                Some(LinkFailure { kind: link.kind, from: link.from, to: link.to, cause: (*cause).into() })
            }
            _ => None,
        };
        Verdict {
            links: self.links.len() - count(Standing::OutOfUse),
            links_passed: count(Standing::Passed),
            links_out_of_use: count(Standing::OutOfUse),
            routes: self.routes_done,
            routes_passed: self.routes_passed,
            failures: graph.links.iter().zip(&self.links).filter_map(failure).collect(),
        }
    }
}
