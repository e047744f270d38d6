//! Finding the throw that takes a grenade to a place, over and off whatever is in between.

use super::throw::{STILL_SPEED, Throw, is_a_friend_in_the_way, loaded};
use super::vigil::end_of_the_view;
use crate::bot::behaviour::{Action, Move, Priority, Situation, Start, Transition};
use crate::bot::catalogue::{FireKind, FireMode};
use crate::bot::combat::Choice;
use crate::physics::{Grenade, View};
use crate::world::{PlannedThrow, ThrowKind};
use glam::Vec3;

const TRIES_A_TICK: usize = 3;
/// How near to its place a blast must go off, in units, and how many of its radii from any friend.
const BLAST_MISS: f32 = 150.0;
const FRIEND_CLEARANCE_SHARE: f32 = 1.2;

/// Stands, tries throws in its head, and makes the best if that is good enough.
pub(crate) struct Lob {
    grenade: Choice,
    place: Vec3,
    /// The way on, as far as that can be seen.
    opening: Option<Vec3>,
    reason: &'static str,
    tried: usize,
    best: Option<(f32, View)>,
}

impl Lob {
    /// `None` if the bot has no grenade of that kind. `place` is on the floor.
    pub fn at(bot: &Situation, kind: FireKind, place: Vec3, reason: &'static str) -> Option<Self> {
        let grenade = loaded(bot, kind)?;
        Some(Self { grenade, place, opening: end_of_the_view(bot), reason, tried: 0, best: None })
    }

    pub fn aimed_at(self, place: Vec3) -> Self {
        Self { place, ..self }
    }

    fn flight(&self, bot: &Situation) -> Grenade {
        let FireMode { kind, speed, top_speed, gravity, friction, interval, .. } = self.grenade.fire;
        let (gravity, fuse) = (bot.here.baked.rules.gravity * gravity, (kind != FireKind::Smoke).then_some(interval));
        Grenade { speed, top_speed, gravity, friction, fuse }
    }

    /// How far from the place a throw ends, if it would do its work there, and no harm to a friend.
    fn miss_of(&self, bot: &Situation, view: View) -> Option<f32> {
        let (fire, scene, eyes) = (&self.grenade.fire, bot.here.scene, bot.me.eyes());
        let friends = || bot.knowledge.allies.iter().map(|ally| ally.centre().with_z(ally.max.z - 12.0)).chain([eyes]);
        (!is_a_friend_in_the_way(bot, view)).then_some(())?;
        self.flight(bot).worst_miss(scene, eyes, view, |end| match fire.kind {
            FireKind::Flash => ThrowKind::Flash.miss(scene, end, self.place, friends()),
            FireKind::Smoke => ThrowKind::Smoke.miss(scene, end, self.place, friends()),
            _ => Some(end.distance(self.place)).filter(|&miss| {
                miss < BLAST_MISS && friends().all(|friend| friend.distance(end) > fire.blast * FRIEND_CLEARANCE_SHARE)
            }),
        })
    }
}

impl Action for Lob {
    fn act(&mut self, bot: &mut Situation) -> Transition {
        bot.requests.go(Priority::Task, Move::Hold);
        (bot.requests.is_stationed, bot.requests.is_undecided) = (true, true);
        if bot.me.velocity.length() > STILL_SPEED && bot.me.on_ground() {
            return Transition::Continue;
        }
        let mut views = Grenade::throws(bot.me.eyes(), self.place, self.opening.unwrap_or(self.place)).skip(self.tried);
        for view in views.by_ref().take(TRIES_A_TICK) {
            let miss = self.miss_of(bot, view);
            self.best = self.best.into_iter().chain(miss.map(|miss| (miss, view))).min_by(|a, b| a.0.total_cmp(&b.0));
        }
        self.tried += TRIES_A_TICK;
        match self.best {
            Some((_, view)) if self.tried >= Grenade::STRAIGHT_THROWS => {
                let end = self.flight(bot).end(bot.here.scene, bot.me.eyes(), view);
                Transition::ChangeTo(Throw::along(bot, self.grenade, view, end).start(bot, self.reason))
            }
            None if views.next().is_none() => Transition::Done("no throw gets there"),
            _ => Transition::Continue,
        }
    }
}

fn fire_kind(kind: ThrowKind) -> FireKind {
    match kind {
        ThrowKind::Flash => FireKind::Flash,
        ThrowKind::Smoke => FireKind::Smoke,
    }
}

pub(crate) fn carries(bot: &Situation, kind: ThrowKind) -> bool {
    loaded(bot, fire_kind(kind)).is_some()
}

/// Goes to where a planned throw is made from, and makes it.
pub(crate) struct LobFrom {
    pub throw: PlannedThrow,
    pub reason: &'static str,
}

impl Action for LobFrom {
    fn act(&mut self, bot: &mut Situation) -> Transition {
        match bot.travel(self.throw.from) {
            None => Transition::Continue,
            Some(Err(cause)) => Transition::Done(cause),
            Some(Ok(())) => Lob::at(bot, fire_kind(self.throw.kind), self.throw.mark, self.reason)
                .map(|lob| Lob { opening: Some(self.throw.opening), ..lob })
                .map_or(Transition::Done("it has none"), |lob| {
                    Transition::ChangeTo(Start::new(lob, "aiming", "a throw", self.reason))
                }),
        }
    }
}
