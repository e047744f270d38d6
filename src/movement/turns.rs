//! Taking turns. What is single file takes one direction at a time, first come first served.

use super::follow::Followed;
use super::give_way::{TOUCHING_WIDTH, distance_from_way};
use super::single_file::{Depth, SingleFile};

use super::{Context, Intent, Manner, Navigator, Neighbour, Replan};
use crate::map::Bounds;
use crate::nav::{Kind, Link, Motion};
use crate::physics::Buttons;
use glam::Vec3;
use smallvec::SmallVec;

/// How often a bot looks for single file ahead, and how long its claim lasts if it stops looking. In seconds.
const LOOK_SECONDS: f64 = 0.12;
pub(super) const CLAIM_SECONDS: f64 = 0.5;
/// Someone who came at most this much later may follow a stream that is already moving.
const PLATOON_SECONDS: f64 = 2.5;
/// After this long in a queue, a bot looks for another way.
const IMPATIENCE_SECONDS: f64 = 5.0;

const LADDER_WAIT_SECONDS: f64 = 8.0;
/// Between two on a ladder, in units.
const LADDER_GAP: f32 = 64.0;

/// A place in the queue for a stretch of single file.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Claim {
    stretch: SingleFile,
    since: f64,
    renewed: f64,
    /// Whether its turn has come.
    is_granted: bool,
    /// Whether it has its turn, but hangs back so that the mouth is not jammed.
    hangs_back: bool,
    /// When the bot last looked for another way.
    reconsidered: f64,
}

fn is_single_file(link: &Link) -> bool {
    matches!(link.motion, Motion::Ladder | Motion::WallClimb) || link.kind == Kind::Teleport
}

fn rivals<'a>(cx: &Context<'a>) -> impl Iterator<Item = (&'a Neighbour, &'a Claim)> + Clone {
    let (index, now) = (cx.index, cx.now);
    let others = cx.world.crowd.iter().filter(move |other| other.index != index);
    others
        .filter_map(|other| Some((other, other.claim.as_ref()?)))
        .filter(move |(_, claim)| now - claim.renewed < CLAIM_SECONDS)
}

/// Whether enough others are already closing in on the same mouth.
fn must_hang_back(cx: &Context, mine: &Claim) -> bool {
    const AT_THE_MOUTH: usize = 2;
    const SAME_MOUTH_RADIUS: f32 = 64.0;
    let mouth = mine.stretch.way()[0];
    let is_before_me = |(other, claim): &(&Neighbour, &Claim)| {
        claim.stretch.depth == Depth::Outside
            && claim.is_granted
            && claim.stretch.way()[0].distance(mouth) < SAME_MOUTH_RADIUS
            && other.feet().distance(mouth) < cx.me.feet().distance(mouth) - 4.0
    };
    mine.stretch.depth == Depth::Outside && rivals(cx).filter(is_before_me).count() >= AT_THE_MOUTH
}

/// Whoever comes the other way, and goes before this bot.
fn first_before<'a>(cx: &Context<'a>, mine: &Claim) -> Option<(&'a Neighbour, &'a Claim)> {
    let is_in_a_stream = || {
        rivals(cx).any(|(_, claim)| {
            claim.is_granted && claim.stretch.runs_with(&mine.stretch) && !claim.stretch.is_against(&mine.stretch)
        })
    };
    // One who stands in the other's way is as good as inside, and one who is inside but out of the way can wait there.
    let standing = |own: &Claim, who: &Neighbour, other: &Claim| {
        let is_in_the_way = other.stretch.is_blocked_at(who.feet());
        (
            own.stretch.depth == Depth::InALink,
            is_in_the_way,
            is_in_the_way && who.manner == Manner::Cornered,
            own.is_granted,
        )
    };
    let me = cx.world.neighbour(cx.index)?;
    let goes_first = |&(other, claim): &(&Neighbour, &Claim)| {
        let order = standing(claim, other, mine).cmp(&standing(mine, me, claim));
        let head_start = if order.is_eq() && !mine.is_granted && is_in_a_stream() { PLATOON_SECONDS } else { 0.0 };
        order.is_gt() || order.is_eq() && (claim.since, other.index) < (mine.since - head_start, cx.index)
    };
    let against = rivals(cx).filter(|(_, claim)| claim.stretch.is_against(&mine.stretch));
    against.filter(goes_first).max_by_key(|(_, claim)| claim.stretch.is_blocked_at(cx.me.feet()))
}

fn standing(cx: &Context) -> Followed {
    Followed::Going(Intent { cling: true, ..Intent::default() }.pressing(Buttons::DUCK, cx.me.crouched))
}

impl Claim {
    pub(super) fn way(&self) -> &[Vec3] {
        self.stretch.way()
    }
}

impl Navigator {
    /// Returns whoever the bot has to back out for.
    fn renew_the_claim<'a>(&mut self, cx: &Context<'a>) -> Option<&'a Neighbour> {
        let old = self.claim.take();
        let stretch = SingleFile::ahead(cx, self.follower.as_ref()?)?;
        let fresh = Claim {
            stretch,
            since: cx.now,
            renewed: cx.now,
            is_granted: false,
            hangs_back: false,
            reconsidered: cx.now,
        };
        let kept = old.filter(|old| cx.now - old.renewed < CLAIM_SECONDS * 2.0 && old.stretch.runs_with(&stretch));
        let claim = Claim { stretch, renewed: cx.now, ..kept.unwrap_or(fresh) };
        let rival = first_before(cx, &claim);
        let is_granted = rival.is_none() || stretch.depth == Depth::InALink;
        self.claim = Some(Claim { is_granted, hangs_back: must_hang_back(cx, &claim), ..claim });
        let (other, _) = rival
            .filter(|(_, theirs)| !is_granted && theirs.is_granted && theirs.stretch.is_blocked_at(cx.me.feet()))?;
        Some(other)
    }

    /// Joins, holds and leaves queues. `None` lets the bot go on.
    pub(super) fn queue(&mut self, cx: &mut Context) -> Option<Followed> {
        if self.is_giving_way() || !cx.world.footing.manners {
            return None;
        }
        if cx.now >= self.next_claim && !self.is_path_stale {
            self.next_claim = cx.now + LOOK_SECONDS;
            if let Some(other) = self.renew_the_claim(cx)
                && self.give_way_to(cx, other)
            {
                return Some(Followed::Dropped(Replan::GivingWay));
            }
        }
        let claim = self.claim.as_mut().filter(|_| !cx.me.is_airborne())?;
        if claim.is_granted && !claim.hangs_back {
            return None;
        }
        self.vigil.note_waiting();
        if cx.now - claim.reconsidered < IMPATIENCE_SECONDS {
            return Some(Followed::Going(self.shuffle.wait(cx, None)));
        }
        claim.reconsidered = cx.now;
        self.grudges.against_place(claim.stretch.way()[0]);
        Some(Followed::Dropped(Replan::Queue))
    }

    /// Holds a bot back from a link while someone stands in it, and has it wait in one for whoever is ahead.
    pub(super) fn keep_distance(&mut self, cx: &Context, link: &Link) -> Option<Followed> {
        let (me, follower) = (cx.me, self.follower.as_ref().filter(|_| link.motion != Motion::Ride)?);
        let mut others = cx.world.crowd.iter().filter(|other| other.index != cx.index && cx.world.footing.manners);
        let onward = link.to - me.feet();
        let is_ahead = |other: &Neighbour| {
            let offset = other.feet() - me.feet();
            // At the end of a climb, the next climber is not ahead, whichever way the last step goes.
            let is_stacked = me.on_ladder && offset.z.abs() > me.hull().half_size().z;
            if is_stacked {
                offset.z * (link.to.z - link.from.z) > 0.0
                    && offset.z.abs() < onward.z.abs() + me.body.standing.half_size().z * 2.0
            } else {
                offset.dot(onward) > 0.0
            }
        };
        let blocker = if follower.is_committed() {
            // Too close behind on a ladder, a bot's head becomes the floor of the one who is getting off.
            let gap = if me.on_ladder { LADDER_GAP } else { 0.0 };
            let body = Bounds::around(me.origin, me.hull().half_size() + 3.0 + Vec3::Z * gap);
            let is_held_up = me.on_ladder || me.velocity.length() < 40.0;
            others.find(|other| is_held_up && other.bounds.touches(body) && is_ahead(other))
        } else {
            let way: SmallVec<[Vec3; 8]> = link.way().collect();
            others.find(|other| {
                let is_leaving =
                    other.velocity.dot(onward.normalize_or_zero()) > 60.0 && other.feet().distance(me.feet()) > 72.0;
                // Two who wait at opposite ends would wait for ever, so the one with the lower index goes.
                let defers = other.blocked_by == Some(cx.index)
                    && other.manner < Manner::Committed
                    && other.index > cx.index
                    && other.feet().distance(me.feet()) > 64.0;
                let is_near = other.feet().distance(me.feet()) < 96.0 || !is_single_file(link);
                // Two who close in on the start from opposite sides keep each other off it.
                let is_on_the_start =
                    other.bounds.grown(me.hull().half_size() - 1.0).contains(link.from + me.hull().lift());
                is_on_the_start && other.velocity.length() < 60.0
                    || is_near
                        && !is_leaving
                        && !defers
                        && is_ahead(other)
                        && distance_from_way(&way, other.feet()) < TOUCHING_WIDTH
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
