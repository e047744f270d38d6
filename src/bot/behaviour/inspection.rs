//! `surefoot verify`: bots walk to every link and take it, and then travel sampled routes.
//!
//! They do it by a player's rules, so each link is met as it would be in play. Only the first try counts.

use super::trip::{Purpose, Trip};
use crate::movement::{Context, Goal, NO_HELP, NOT_ARMED, NavEvent};
use crate::nav::{Feat, Graph, Jump, Kind, Link, LinkId, Means, Reach, Route, RoutePenalties, Spot, Traveller};
use glam::Vec3;
use serde::Serialize;
use std::collections::BTreeMap;

/// A link is written off when this many trips to it have ended before it could be tried.
const MAX_APPROACHES: u8 = 4;
/// A bot with less health than this starts a new life, so that no drop is closed to it.
const LOW_HEALTH: f32 = 45.0;
const ITEM_RESPAWN_SECONDS: f64 = 35.0;
const LONG_JUMP_MODULE: &str = "item_longjump";
const GAUSS_GUN: &str = "weapon_gauss";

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

/// What an inspection has for a bot with no trip.
pub(crate) enum Errand {
    /// With a name for the goal.
    Go(Goal, Purpose, &'static str),
    Wait,
    /// Only a new life leads on from here.
    StartAfresh,
}

pub struct Inspection {
    /// Each link's standing, and how many trips have been made to it.
    links: Vec<(Standing, u8)>,
    routes_wanted: usize,
    routes_underway: usize,
    routes_done: usize,
    routes_passed: usize,
    reported: Option<usize>,
    /// Lives in a row in which no route could be drawn.
    false_starts: usize,
    /// Since when a bot has been waiting for an item.
    waiting_since: Option<f64>,
    /// What the bots have between them, or can fetch.
    means: Means,
}

#[derive(Debug, Default, Serialize)]
pub(crate) struct Tally {
    links: usize,
    links_passed: usize,
}

fn supplies(graph: &Graph, reach: &Reach, class: &str) -> Vec<Spot> {
    let items = graph.map.layout.items.iter().filter(|item| item.class == class);
    items.filter_map(|item| graph.spot_of(item)).filter(|spot| reach.has_way_out(spot.poly)).collect()
}

fn has_route(cx: &mut Context, means: Means, from: Spot, to: Spot) -> bool {
    let penalties = RoutePenalties::with_means(means);
    let traveller = cx.traveller(&penalties);
    let ends = cx.graph.mesh.find_again(from, 8.0).zip(cx.graph.mesh.find_again(to, 8.0));
    ends.is_some_and(|(from, to)| {
        matches!(cx.planner.route_between(&cx.graph, &traveller, from, to), Route::Complete(_))
    })
}

impl Inspection {
    pub fn new(graph: &Graph, traveller: &Traveller, planner: &mut crate::nav::Planner, routes: usize) -> Self {
        let plain = Reach::new(graph, &Traveller { grudges: None, ..*traveller }, planner);
        let [has_long_jump, has_a_gun] =
            [LONG_JUMP_MODULE, GAUSS_GUN].map(|class| !supplies(graph, &plain, class).is_empty());
        let mut penalties = traveller.grudges.cloned().unwrap_or_default();
        penalties.means.has_a_gauss_charge &= has_a_gun;
        let traveller = Traveller { has_long_jump, grudges: Some(&penalties), ..*traveller };
        let reach = Reach::new(graph, &traveller, planner);
        let standing = |(id, _)| if reach.uses(id) { (Standing::Untried, 0) } else { (Standing::OutOfUse, 0) };
        Self {
            links: graph.links.iter().map(standing).collect(),
            routes_wanted: routes,
            routes_underway: 0,
            routes_done: 0,
            routes_passed: 0,
            reported: None,
            false_starts: 0,
            waiting_since: None,
            means: penalties.means,
        }
    }

    /// For a bot that would have `own` in play. Any bot strafes here, and any gives a boost once the routes are done.
    pub(crate) fn means_of(&self, own: Means) -> Means {
        let has_a_team_mate = self.means.has_a_team_mate && self.routes_done >= self.routes_wanted;
        Means { speed: self.means.speed, has_a_team_mate, ..own }
    }

    fn settle(&mut self, link: LinkId, standing: Standing) {
        // A phase gate is no link of the bake.
        let Some((known, _)) = self.links.get_mut(link.0 as usize) else { return };
        if matches!(known, Standing::Untried | Standing::Claimed) {
            *known = standing;
        }
    }

    pub(super) fn observe(&mut self, event: &NavEvent) {
        match *event {
            NavEvent::LinkDone { link, .. } => self.settle(link, Standing::Passed),
            // It has not been begun, so it is approached again.
            NavEvent::LinkFailed { cause: NO_HELP | NOT_ARMED, .. } => {}
            NavEvent::LinkFailed { link, cause, .. } => self.settle(link, Standing::Failed(cause)),
            _ => {}
        }
    }

    pub(super) fn trip_ended(&mut self, trip: &Trip, outcome: Result<(), &'static str>) {
        match (trip.purpose, trip.goal) {
            (Purpose::InspectLink, Goal::Through(link)) if outcome == Err("called off") => {
                self.settle(link, Standing::Untried)
            }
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
    fn next_link(&self, cx: &Context, means: Means) -> Option<LinkId> {
        let layout = &cx.graph.map.layout;
        let remoteness = |&(id, link): &(LinkId, &Link)| {
            let breakables =
                link.needs.iter().filter(|need| layout.mover(need.mover).kind == crate::map::MoverKind::Breakable);
            let lateness = breakables.map(|need| if need.pose == 0 { -1.0 } else { 1.0 }).sum::<f32>().clamp(-1.0, 1.0)
                + if link.jump == Jump::Long && !cx.me.has_long_jump || !means.allow(link) { 0.5 } else { 0.0 };
            ((link.from - cx.me.feet()) * Vec3::new(1.0, 1.0, 4.0)).length()
                + lateness * 1e5
                + f32::from(self.links[id.0 as usize].1) * 1e4
        };
        let untried = cx.baked.links.iter().filter(|(id, _)| self.links[id.0 as usize].0 == Standing::Untried);
        // Two who each wait for a boost would get none.
        let is_a_boost = |link: &Link| link.feat() == Some(Feat::Boost);
        let is_one_under_way = cx
            .baked
            .links
            .iter()
            .any(|(id, link)| is_a_boost(link) && self.links[id.0 as usize].0 == Standing::Claimed);
        let untried = untried.filter(|(_, link)| !is_a_boost(link) || means.has_a_team_mate && !is_one_under_way);
        untried.min_by(|a, b| remoteness(a).total_cmp(&remoteness(b))).map(|(id, _)| id)
    }

    pub(crate) fn next_trip(&mut self, cx: &mut Context, reach: &Reach, means: Means) -> Errand {
        let here = cx.baked_underfoot();
        // Routes go first, while the map is as it was baked.
        let choice = match (self.routes_underway + self.routes_done < self.routes_wanted, self.next_link(cx, means)) {
            (false, None) => return Errand::Wait,
            _ if cx.health < LOW_HEALTH => return Errand::StartAfresh,
            (true, _) => self.next_route(cx, reach, here),
            (false, Some(link)) => self.approach(cx, (reach, means), here, link).unwrap_or_else(|| {
                self.note_approach(link);
                Errand::StartAfresh
            }),
        };
        if !matches!(choice, Errand::Wait) {
            self.waiting_since = None;
        }
        choice
    }

    fn next_route(&mut self, cx: &mut Context, reach: &Reach, here: Option<Spot>) -> Errand {
        const DRAWS: usize = 64;
        let mut draw = |here: Spot| {
            let spot =
                reach.random_spot(&cx.baked, here.poly, cx.random).filter(|&spot| cx.baked.is_fit_to_visit(spot))?;
            has_route(cx, Means::default(), here, spot).then_some(spot)
        };
        if let Some(spot) = here.and_then(|here| (0..DRAWS).find_map(|_| draw(here))) {
            (self.routes_underway, self.false_starts) = (self.routes_underway + 1, 0);
            return Errand::Go(Goal::Point(spot.point), Purpose::InspectRoute, "a place");
        }
        // Where no life leads anywhere, the routes fail, and the inspection still ends.
        self.false_starts += 1;
        self.routes_done += usize::from(self.false_starts >= MAX_APPROACHES.into());
        Errand::StartAfresh
    }

    /// `None` if this life cannot take the link.
    fn approach(
        &mut self,
        cx: &mut Context,
        (reach, means): (&Reach, Means),
        here: Option<Spot>,
        link: LinkId,
    ) -> Option<Errand> {
        let is_possible = cx.graph.links.is_open(link)
            && cx.traveller(&RoutePenalties::with_means(means)).link_cost(&cx.graph, link).is_some();
        if is_possible && has_route(cx, means, here?, cx.baked.links.ends(link)[0]) {
            self.settle(link, Standing::Claimed);
            return Some(Errand::Go(Goal::Through(link), Purpose::InspectLink, "the end of a link"));
        }
        // The link, or the way to it, may take a long jump or a gauss jump.
        let (here, wants_the_gun) = (here?, self.means.has_a_gauss_charge && !means.has_a_gauss_charge);
        let mut lacks = [(LONG_JUMP_MODULE, !cx.me.has_long_jump), (GAUSS_GUN, wants_the_gun)];
        if cx.graph.links.get(link).jump != Jump::Long {
            lacks.reverse();
        }
        let (class, supply) = lacks.into_iter().filter(|&(_, is_lacking)| is_lacking).find_map(|(class, _)| {
            let mut spots = supplies(&cx.baked, reach, class);
            spots.sort_by_key(|spot| spot.point.distance(here.point) as u32);
            Some((class, spots.into_iter().find(|&spot| has_route(cx, means, here, spot))?))
        })?;
        if supply.point.distance(here.point) < 24.0 {
            return (cx.now - *self.waiting_since.get_or_insert(cx.now) < ITEM_RESPAWN_SECONDS).then_some(Errand::Wait);
        }
        Some(Errand::Go(Goal::Point(supply.point), Purpose::InspectLink, class))
    }

    /// Frees whatever is not among the bots' `trips`, as its bot has left or has changed its body.
    pub(crate) fn keep_only<'a>(&mut self, trips: impl Iterator<Item = &'a Trip> + Clone) {
        self.routes_underway = trips.clone().filter(|trip| trip.purpose == Purpose::InspectRoute).count();
        for (id, (standing, _)) in (0..).map(LinkId).zip(&mut self.links) {
            if *standing == Standing::Claimed && trips.clone().all(|trip| trip.goal != Goal::Through(id)) {
                *standing = Standing::Untried;
            }
        }
    }

    /// How many links and routes have been dealt with, and how many there are, if that has changed.
    pub fn news(&mut self) -> Option<(usize, usize)> {
        let open = self.links.iter().filter(|(standing, _)| matches!(standing, Standing::Untried | Standing::Claimed));
        let done = self.links.len() - open.count() + self.routes_done;
        (self.reported.replace(done) != Some(done)).then_some((done, self.links.len() + self.routes_wanted))
    }

    /// For each kind of link that requires something of its user.
    pub(crate) fn feats(&self, graph: &Graph) -> BTreeMap<&'static str, Tally> {
        let mut tallies = BTreeMap::<_, Tally>::new();
        for ((_, link), &(standing, _)) in graph.links.iter().zip(&self.links) {
            if let Some(name) = link.feat_name().filter(|_| standing != Standing::OutOfUse) {
                let tally = tallies.entry(name).or_default();
                tally.links += 1;
                tally.links_passed += usize::from(standing == Standing::Passed);
            }
        }
        tallies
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
