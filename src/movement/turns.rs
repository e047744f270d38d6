//! Taking turns at links. Ladders and teleporters take one direction at a time, first come first served.

use super::follow::{Followed, Follower};
use super::give_way::{PASSING_WIDTH, distance_from_way};
use super::{Context, Intent, Manner, Navigator, Neighbour, Replan};
use crate::map::Bounds;
use crate::nav::{Kind, Link, LinkId, Motion};
use crate::physics::Buttons;
use glam::Vec3;

/// A bot joins the queue this far before a link, and waits there, clear of whoever comes out. In units.
const QUEUE_DISTANCE: f32 = 128.0;
/// Someone who came at most this much later may follow a stream that is already moving, in seconds.
const PLATOON_SECONDS: f64 = 2.5;
/// After this long in a queue, a bot looks for another way.
const IMPATIENCE_SECONDS: f64 = 5.0;

const LADDER_WAIT_SECONDS: f64 = 8.0;
/// Between two on a ladder, in units.
const LADDER_GAP: f32 = 64.0;

/// A place in the queue for a link.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Claim {
    link: LinkId,
    since: f64,
    /// Whether its turn has come.
    is_granted: bool,
    /// When the bot last looked for another way.
    reconsidered: f64,
}

fn is_single_file(link: &Link) -> bool {
    matches!(link.motion, Motion::Ladder | Motion::WallClimb) || link.kind == Kind::Teleport
}

fn share_space(a: &Link, b: &Link) -> bool {
    let touches = |a: &Link, b: &Link| {
        a.via.iter().chain([&a.to]).any(|&point| distance_from_way(&b.way().collect::<Vec<_>>(), point) < PASSING_WIDTH)
    };
    touches(a, b) || touches(b, a)
}

/// Two who come out of a teleporter together are stuck in each other, so not even one direction can share it.
fn can_follow(a: &Link, b: &Link) -> bool {
    a.kind != Kind::Teleport && b.kind != Kind::Teleport && (a.to.z - a.from.z) * (b.to.z - b.from.z) > 0.0
}

/// The next link on the path, if it is near and takes a queue.
fn link_to_queue_for(cx: &Context, follower: &Follower) -> Option<LinkId> {
    let (mut from, mut distance) = (cx.me.feet(), 0.0);
    for waypoint in follower.remaining() {
        if let Some(id) = waypoint.link {
            return is_single_file(cx.graph.links.get(id)).then_some(id);
        }
        distance += std::mem::replace(&mut from, waypoint.spot.point).distance(waypoint.spot.point);
        if distance > QUEUE_DISTANCE {
            break;
        }
    }
    None
}

fn has_its_turn(cx: &Context, mine: Claim) -> bool {
    let link = cx.graph.links.get(mine.link);
    let claims = cx
        .world
        .crowd
        .iter()
        .filter(|other| other.index != cx.index)
        .filter_map(|other| Some((other.index, other.claim?)));
    let rivals: Vec<_> = claims.filter(|(_, claim)| share_space(link, cx.graph.links.get(claim.link))).collect();
    let is_with_me = |claim: &Claim| can_follow(link, cx.graph.links.get(claim.link));
    let head_start =
        if rivals.iter().any(|(_, claim)| claim.is_granted && is_with_me(claim)) { PLATOON_SECONDS } else { 0.0 };
    rivals.iter().all(|(index, claim)| {
        is_with_me(claim) || !claim.is_granted && (mine.since - head_start, cx.index) < (claim.since, *index)
    })
}

fn standing(cx: &Context) -> Followed {
    Followed::Going(Intent { cling: true, ..Intent::default() }.pressing(Buttons::DUCK, cx.me.crouched))
}

impl Navigator {
    /// Joins, holds and leaves queues. `None` lets the bot go on.
    pub(super) fn queue(&mut self, cx: &Context) -> Option<Followed> {
        if self.is_giving_way() {
            return None;
        }
        let Some(link) = self.follower.as_ref().and_then(|follower| link_to_queue_for(cx, follower)) else {
            // A swerve on the way in does not cost the bot its place.
            self.claim
                .take_if(|claim| cx.graph.links.get(claim.link).from.distance(cx.me.feet()) > QUEUE_DISTANCE * 1.5);
            return None;
        };
        let kept = self.claim.filter(|claim| claim.link == link);
        let claim =
            self.claim.insert(kept.unwrap_or(Claim { link, since: cx.now, is_granted: false, reconsidered: cx.now }));
        claim.is_granted = claim.is_granted || has_its_turn(cx, *claim);
        if claim.is_granted {
            return None;
        }
        self.vigil.note_waiting();
        if cx.now - claim.reconsidered < IMPATIENCE_SECONDS {
            return Some(standing(cx));
        }
        claim.reconsidered = cx.now;
        self.grudges.against_place(cx.graph.links.get(link).from);
        Some(Followed::Dropped(Replan::Queue))
    }

    /// Holds a bot back from a link while someone stands in it, and has it wait in one for whoever is ahead.
    pub(super) fn keep_distance(&mut self, cx: &Context, link: &Link) -> Option<Followed> {
        let (me, follower) = (cx.me, self.follower.as_ref()?);
        let mut others = cx.world.crowd.iter().filter(|other| other.index != cx.index);
        let onward = link.to - me.feet();
        let is_ahead = |other: &Neighbour| (other.feet() - me.feet()).dot(onward) > 0.0;
        let is_underway = follower.is_committed() || link.motion == Motion::Ride;
        let blocker = if is_underway {
            // Too close behind on a ladder, a bot's head becomes the floor of the one who is getting off.
            let gap = if me.on_ladder { LADDER_GAP } else { 0.0 };
            let body = Bounds::around(me.origin, me.hull().half_size() + 3.0 + Vec3::Z * gap);
            let is_held_up = me.on_ladder || me.velocity.length() < 40.0 && link.motion != Motion::Ride;
            others.find(|other| is_held_up && other.bounds.touches(body) && is_ahead(other))
        } else {
            let way: Vec<Vec3> = link.way().collect();
            others.find(|other| {
                let is_leaving =
                    other.velocity.dot(onward.normalize_or_zero()) > 60.0 && other.feet().distance(me.feet()) > 72.0;
                // Two who wait at opposite ends would wait for ever, so the one with the lower index goes.
                let defers = other.blocked_by == Some(cx.index)
                    && other.manner < Manner::Committed
                    && other.index > cx.index
                    && other.feet().distance(me.feet()) > 64.0;
                let is_near = other.feet().distance(me.feet()) < 96.0 || !is_single_file(link);
                is_near
                    && !is_leaving
                    && !defers
                    && is_ahead(other)
                    && distance_from_way(&way, other.feet()) < PASSING_WIDTH - 5.0
            })
        };
        let Some(other) = blocker else {
            self.courtesy.note_free(cx);
            return None;
        };
        self.courtesy.note_obstacle(cx, other, onward, None);
        // Whoever is on a ladder has nowhere better to be.
        let extra = if me.on_ladder { LADDER_WAIT_SECONDS } else { 0.0 };
        (self.courtesy.is_queueing(cx.now - extra) && !me.is_airborne()).then(|| standing(cx))
    }
}
