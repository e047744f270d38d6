//! When to throw something, lay a mine or set off a satchel.

use super::evade::Evade;
use super::throw::{Throw, is_clear_of_own_satchels};
use crate::bot::behaviour::{Situation, Start};
use crate::bot::catalogue::FireKind;
use crate::bot::combat::usable;
use glam::Vec3;

/// Between two throws, between two thoughts of one, and likewise for mines. In seconds.
const THROW_SECONDS: f64 = 6.0;
const THROW_THOUGHT_SECONDS: f64 = 0.5;
const MINE_SECONDS: f64 = 15.0;
const MINE_THOUGHT_SECONDS: f64 = 1.0;
/// A satchel is set off when an enemy is within this share of its blast, or after this many seconds anyway.
const SATCHEL_TRIGGER_SHARE: f32 = 0.6;
const SATCHEL_SECONDS: f64 = 20.0;

#[derive(Default)]
pub(crate) struct Ordnance {
    next_throw: f64,
    next_mine: f64,
    satchel_laid_at: f64,
    has_tried_to_detonate: bool,
    /// A throw has just been made, so following the enemy would lead into it.
    pub holds_back_until: f64,
}

impl Ordnance {
    /// How far from an enemy a bot with no gun wants to be, in units. `None` if it has nothing to throw either.
    pub fn throwing_distance(bot: &Situation) -> Option<f32> {
        let laid = bot.knowledge.hazards.own_satchels(bot.here.index()).next();
        let weapons = usable(bot.catalogue, &bot.knowledge.hud);
        let mut distances =
            weapons.filter_map(|(it, _)| Throw::distances(&it.fire)).map(|range| range.start.midpoint(range.end));
        laid.map(|satchel| satchel.reach * 2.0).or_else(|| distances.next())
    }

    /// A throw at the floor under an enemy.
    pub fn throw_at(&mut self, bot: &Situation, floor: Vec3, reason: &'static str) -> Option<Start> {
        let now = bot.now;
        if now < self.next_throw || !bot.me.on_ground() || bot.gunner.charged(now) > 0.0 {
            return None;
        }
        let throw = Throw::grenade(bot, floor).or_else(|| Throw::toss(bot, floor));
        let pause = if bot.targeting.best_gun.is_some() { THROW_SECONDS } else { THROW_SECONDS / 3.0 };
        self.next_throw = now + if throw.is_some() { pause } else { THROW_THOUGHT_SECONDS };
        Some(throw?.start(bot, reason))
    }

    pub fn lay_a_mine(&mut self, bot: &Situation) -> Option<Start> {
        if bot.now < self.next_mine {
            return None;
        }
        let mine = Throw::mine(bot);
        self.next_mine = bot.now + if mine.is_some() { MINE_SECONDS } else { MINE_THOUGHT_SECONDS };
        Some(mine?.start(bot, "the way is narrow"))
    }

    pub fn set_off_a_satchel(&mut self, bot: &mut Situation) -> Option<Start> {
        let (now, knowledge) = (bot.now, &*bot.knowledge);
        let satchel = *knowledge.hazards.own_satchels(bot.here.index()).next()?;
        let leads = knowledge.enemies.leads(satchel.origin, now).filter(|lead| now - lead.time < 1.0);
        let mut places =
            leads.map(|lead| lead.place).chain(knowledge.enemies.in_sight(now).map(|(_, seen)| seen.origin));
        let reason = match places.any(|place| place.distance(satchel.origin) < satchel.reach * SATCHEL_TRIGGER_SHARE) {
            _ if now < self.next_throw || !is_clear_of_own_satchels(bot) => return None,
            true => "an enemy is near it",
            false if now - self.satchel_laid_at > SATCHEL_SECONDS => "nobody has come",
            false => return None,
        };
        drop(places);
        // If the satchel is still there after a try, that was the wrong button.
        bot.knowledge.hazards.detonates_with_first_fire ^= std::mem::take(&mut self.has_tried_to_detonate);
        self.next_throw = now + THROW_SECONDS / 2.0;
        Some(Throw::detonation(bot)?.start(bot, reason))
    }

    /// Call when a throw is over. Returns what must follow it.
    pub fn after(&mut self, bot: &Situation, throw: &Throw) -> Option<Start> {
        let now = bot.now;
        self.has_tried_to_detonate = throw.direction.is_none() && throw.has_begun();
        self.holds_back_until = if throw.kind == FireKind::Mine { self.holds_back_until } else { now + 2.0 };
        match (throw.kind, throw.direction) {
            _ if !throw.has_begun() => {}
            (FireKind::Satchel, None) => self.next_throw = now + 1.0,
            (FireKind::Satchel, Some(_)) => self.satchel_laid_at = now,
            (FireKind::Pest, Some(direction)) => {
                let evade = Evade::new(bot.me.origin + direction, now + 0.8);
                return Some(Start::new(evade, "evading", "a snark", "it turns on its thrower"));
            }
            _ => {}
        }
        None
    }
}
