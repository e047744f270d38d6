//! Finding the throw that takes a grenade to a place, over and off whatever is in between.

use super::throw::Throw;
use crate::bot::behaviour::{Action, Move, Priority, Situation, Transition};
use crate::bot::catalogue::FireKind;
use crate::bot::combat::{Choice, launch, resting_place, usable};
use crate::physics::View;
use glam::Vec3;

/// The throws that are tried, in degrees: pitches, and turns from the straight line. So many are tried on a tick.
const PITCHES: [f32; 11] = [16.0, 9.0, 3.0, -3.0, -9.0, -15.0, -21.0, -28.0, -35.0, -44.0, -55.0];
const TURNS: [f32; 5] = [0.0, 10.0, -10.0, 24.0, -24.0];
const TRIES_A_TICK: usize = 3;
/// A throw must end as well when the hand is off by this much, in degrees.
const TREMOR: f32 = 2.0;
/// How near to its place each kind must go off, and how far from any friend a blast, in units.
const BLAST_MISS: f32 = 150.0;
const FLASH_MISS: f32 = 400.0;
const SMOKE_MISS: f32 = 130.0;
const FRIEND_CLEARANCE_SHARE: f32 = 1.2;

/// Stands, tries throws in its head, and makes the best if that is good enough.
pub(crate) struct Lob {
    grenade: Choice,
    place: Vec3,
    reason: &'static str,
    tried: usize,
    best: Option<(f32, View)>,
}

impl Lob {
    /// `None` if the bot has no grenade of that kind. `place` is on the floor.
    pub fn at(bot: &Situation, kind: FireKind, place: Vec3, reason: &'static str) -> Option<Self> {
        let (grenade, _) = usable(bot.catalogue, &bot.knowledge.hud).find(|(it, _)| it.fire.kind == kind)?;
        Some(Self { grenade, place, reason, tried: 0, best: None })
    }

    /// How far from the place a throw ends, if it would do its work there, and no harm to a friend.
    fn miss_of(&self, bot: &Situation, view: View) -> Option<f32> {
        let (fire, scene, eyes) = (&self.grenade.fire, bot.here.scene, bot.me.eyes());
        let end = resting_place(scene, fire, bot.here.baked.rules.gravity, launch(fire, eyes, view)) + Vec3::Z * 2.0;
        let mut friends = bot.knowledge.allies.iter().map(|ally| ally.centre().with_z(ally.max.z - 12.0)).chain([eyes]);
        let miss = end.distance(self.place);
        let is_good = match fire.kind {
            FireKind::Flash => {
                miss < FLASH_MISS
                    && scene.has_line_of_fire(end, self.place + Vec3::Z * 56.0)
                    && !friends.any(|friend| friend.distance(end) < fire.blast && scene.has_line_of_fire(end, friend))
            }
            FireKind::Smoke => miss < SMOKE_MISS,
            _ => miss < BLAST_MISS && friends.all(|friend| friend.distance(end) > fire.blast * FRIEND_CLEARANCE_SHARE),
        };
        is_good.then_some(miss)
    }
}

impl Action for Lob {
    fn act(&mut self, bot: &mut Situation) -> Transition {
        bot.requests.go(Priority::Task, Move::Hold);
        bot.requests.is_stationed = true;
        if bot.me.velocity.length() > 30.0 && bot.me.on_ground() {
            return Transition::Continue;
        }
        let yaw = View::along(self.place - bot.me.eyes()).yaw;
        for number in (self.tried..PITCHES.len() * TURNS.len()).take(TRIES_A_TICK) {
            let view = View { pitch: PITCHES[number % PITCHES.len()], yaw: yaw + TURNS[number / PITCHES.len()] };
            let shaken = |by: f32| self.miss_of(bot, View { pitch: view.pitch + by, yaw: view.yaw + by });
            let miss = shaken(TREMOR).and_then(|one| Some(one.max(shaken(-TREMOR)?)));
            self.best = self.best.into_iter().chain(miss.map(|miss| (miss, view))).min_by(|a, b| a.0.total_cmp(&b.0));
        }
        self.tried += TRIES_A_TICK;
        match self.best {
            Some((_, view)) if self.tried >= PITCHES.len() => {
                Transition::ChangeTo(Throw::along(bot, self.grenade, view).start(bot, self.reason))
            }
            None if self.tried >= PITCHES.len() * TURNS.len() => Transition::Done("no throw gets there"),
            _ => Transition::Continue,
        }
    }
}
