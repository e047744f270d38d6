//! Taking turns. What is single file takes one direction at a time, first come first served.

use crate::movement::path::{Interruption, Journey};
use crate::movement::situation::{CLAIM_SECONDS, Claim, Depth, SingleFile};
use crate::movement::{Context, Manner, Neighbour, Replan};

/// How often a bot looks for single file ahead, in seconds.
const LOOK_SECONDS: f64 = 0.12;
/// Someone who came at most this much later may follow a stream that is already moving.
const PLATOON_SECONDS: f64 = 2.5;
/// After this long in a queue, a bot looks for another way.
const PATIENCE_SECONDS: f64 = 5.0;

fn rivals<'a>(cx: &Context<'a>) -> impl Iterator<Item = (&'a Neighbour, &'a Claim)> + Clone {
    let now = cx.now;
    cx.others()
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

#[derive(Default)]
pub struct Queue {
    pub claim: Option<Claim>,
    next_look: f64,
    /// Where the bot was at the last look, if that found no single file.
    clear_from: Option<glam::Vec3>,
}

impl Queue {
    pub fn look_again(&mut self) {
        (self.next_look, self.clear_from) = (0.0, None);
    }

    /// Renews the claim when that is due. Returns whoever the bot has to back out for.
    pub fn renew<'a>(&mut self, cx: &Context<'a>, journey: &Journey) -> Option<&'a Neighbour> {
        if cx.now < self.next_look || journey.is_path_stale {
            return None;
        }
        self.next_look = cx.now + LOOK_SECONDS;
        let old = self.claim.take();
        let progress = self.clear_from.replace(cx.me.feet()).map(|place| place.distance(cx.me.feet()));
        let stretch = SingleFile::ahead(cx, journey.follower.as_ref()?, progress)?;
        self.clear_from = None;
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

    /// `None` when it is the bot's turn.
    pub fn wait(&mut self, cx: &Context, journey: &mut Journey) -> Option<Interruption> {
        let claim = self.claim.as_mut().filter(|_| !cx.me.is_airborne())?;
        if claim.is_granted && !claim.hangs_back {
            return None;
        }
        if cx.now - claim.reconsidered < PATIENCE_SECONDS {
            return Some(Interruption::Wait(None));
        }
        claim.reconsidered = cx.now;
        journey.penalties.against_place(claim.stretch.way()[0]);
        Some(Interruption::Replan(Replan::Queue))
    }
}
