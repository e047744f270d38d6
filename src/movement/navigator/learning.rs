//! What a bot's mishaps teach all bots, and what the map's hazards ask of it.

use super::state::{LastLink, Navigator};
use crate::map::{Prop, Resistance};
use crate::movement::{Context, SNAG_DISTANCE};
use crate::nav::{CRUSHING, Harm, Lessons, Link, LinkId, Motion, Subject, damage_of, harm_along};
use glam::Vec3;

/// A link that fails with another player this near may have failed for that, in units.
const CROWDING_DISTANCE: f32 = 80.0;
/// A death this soon after a link is the link's doing, and so is a trap that is met this soon. In seconds.
const LINK_BLAME_SECONDS: f64 = 1.5;
const TRAP_BLAME_SECONDS: f64 = 45.0;
/// A refuge lies this far clear of all hazards, in units.
const REFUGE_MARGIN: f32 = 64.0;

fn is_crowded(cx: &Context) -> bool {
    cx.others().any(|other| other.bounds.distance(cx.me.origin) < CROWDING_DISTANCE)
}

impl Navigator {
    /// Call on every tick in a link. A gate's number may go to another, so nothing is learnt of gates.
    pub(super) fn note_link(&mut self, cx: &Context, id: LinkId, link: &Link) {
        let same = self.last_link.filter(|last| last.id == id && cx.now - last.time < LINK_BLAME_SECONDS);
        let health_before = same.map_or(cx.health, |last| last.health_before);
        self.last_link =
            (link.motion != Motion::Gate).then_some(LastLink { id, from: link.from, health_before, time: cx.now });
    }

    /// A link is not blamed for a blow or a crowd.
    pub(super) fn learn_from_a_failed_link(&self, cx: &mut Context, cause: &'static str) {
        if let Some(last) = self.last_link.filter(|last| !is_crowded(cx) && cx.health >= last.health_before) {
            cx.planner.lessons.note_failure(Subject::Link(last.id), last.from, cause, Harm::Delay);
        }
    }

    /// Call when a walk has come to a stop. A prop that can be pushed or broken will not be there for long.
    pub(super) fn learn_from_a_snag(&self, cx: &mut Context, waypoint: Vec3) {
        let may_go = |prop: &Prop| {
            prop.resistance != Resistance::Heavy && prop.solid.bounds().distance(cx.me.origin) < CROWDING_DISTANCE
        };
        if !is_crowded(cx) && !cx.world.props.iter().any(may_go) {
            let ahead = cx.me.feet().move_towards(waypoint, SNAG_DISTANCE);
            cx.planner.lessons.note_failure(Subject::Place, ahead, "stuck", Harm::Delay);
        }
    }

    /// Call when the map itself has killed the bot. `was_hit` is whether an enemy had just hit it.
    pub(crate) fn learn_from_death(&self, lessons: &mut Lessons, now: f64, was_hit: bool) {
        match self.last_link.filter(|last| now - last.time < LINK_BLAME_SECONDS && !was_hit) {
            Some(last) => lessons.note_failure(Subject::Link(last.id), last.from, "death", Harm::Death),
            None => lessons.note_failure(Subject::Place, self.falls.footing, "death", Harm::Death),
        }
    }

    /// One trap is proof enough, so it counts twice.
    pub(super) fn learn_from_a_trap(&self, cx: &mut Context) {
        let way_in = self.last_link.filter(|last| cx.now - last.time < TRAP_BLAME_SECONDS);
        let blamed = way_in.map(|last| (Subject::Link(last.id), last.from)).into_iter();
        for (subject, at) in blamed.chain([(Subject::Place, cx.me.feet()); 2]) {
            cx.planner.lessons.note_failure(subject, at, "no way out", Harm::Death);
        }
    }

    /// The nearest safe floor, if the bot is in a hazard that is on or about to be.
    pub(crate) fn refuge(&mut self, cx: &mut Context) -> Option<Vec3> {
        let (graph, feet) = (cx.graph, cx.me.feet());
        let hazards = cx.world.live_hazards(graph.map);
        let hazards = &hazards[..hazards.partition_point(|hazard| damage_of(hazard) < CRUSHING)];
        let harm = |leg| harm_along(hazards, &graph.map.bsp, graph.body.standing, leg);
        let start = (harm([feet; 2]) > 0.0).then(|| cx.underfoot())??;
        let is_safe = |spot: crate::nav::Spot| {
            let across = |way: Vec3| [spot.point - way * REFUGE_MARGIN, spot.point + way * REFUGE_MARGIN];
            graph.is_fit_to_visit(spot) && harm(across(Vec3::X)) + harm(across(Vec3::Y)) == 0.0
        };
        self.journey.catch_up(cx);
        let traveller = cx.traveller(&self.journey.penalties);
        cx.planner.nearest_by_route(&graph, &traveller, start, is_safe).map(|spot| spot.point)
    }
}
