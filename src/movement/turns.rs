//! Taking turns. What is single file takes one direction at a time, first come first served.

use super::follow::Followed;
use super::single_file::{Depth, SingleFile};
use super::{Context, Manner, Navigator, Neighbour, Replan};
use glam::Vec3;

/// How often a bot looks for single file ahead, and how long its claim lasts if it stops looking. In seconds.
const LOOK_SECONDS: f64 = 0.12;
pub(super) const CLAIM_SECONDS: f64 = 0.5;
/// Someone who came at most this much later may follow a stream that is already moving.
const PLATOON_SECONDS: f64 = 2.5;
/// After this long in a queue, a bot looks for another way.
const IMPATIENCE_SECONDS: f64 = 5.0;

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
}
