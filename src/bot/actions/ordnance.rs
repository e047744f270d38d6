//! When to throw something, lay a mine or set off a satchel.

use super::ambush::Ambush;
use super::evade::Evade;
use super::throw::{Throw, is_clear_of_own_satchels};
use crate::bot::behaviour::{Situation, Start};
use crate::bot::catalogue::FireKind;
use crate::bot::combat::usable;
use crate::map::Hull;
use glam::Vec3;

/// Between two throws, between two thoughts of one, and likewise for mines. In seconds.
const THROW_SECONDS: f64 = 4.0;
const THROW_THOUGHT_SECONDS: f64 = 0.5;
const MINE_SECONDS: f64 = 5.0;
const MINE_THOUGHT_SECONDS: f64 = 0.4;
/// A satchel is set off when an enemy is within this share of its blast, or after this many seconds anyway.
const SATCHEL_TRIGGER_SHARE: f32 = 0.6;
const SATCHEL_SECONDS: f64 = 20.0;
/// The detonator does nothing for this long after a throw or a press, in seconds.
const ARMING_SECONDS: f64 = 0.8;
/// A sign of an enemy is acted on while it is this fresh, in seconds.
const FRESH_SECONDS: f64 = 1.2;
/// With a sign this near, in units, there is no time to put the gun away.
const IMMINENT_DISTANCE: f32 = 280.0;

#[derive(Default)]
pub(crate) struct Ordnance {
    next_throw: f64,
    next_mine: f64,
    next_detonation: f64,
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

    /// A throw at the nearest enemy who has just been seen or heard, and is out of sight.
    pub fn throw_at_a_sign(&mut self, bot: &Situation) -> Option<Start> {
        let signs =
            bot.knowledge.enemies.signs(bot.now).filter(|it| it.enemy != 0 && bot.now - it.time < FRESH_SECONDS);
        let distance = |place: &Vec3| place.distance(bot.me.origin);
        let nearest = signs.map(|sign| sign.place).min_by(|a, b| distance(a).total_cmp(&distance(b)));
        let place = nearest.filter(|place| distance(place) > IMMINENT_DISTANCE)?;
        self.throw_at(bot, Self::floor_of(place), "an enemy is behind cover")
    }

    /// Just above the floor under someone who stands at `origin`.
    pub fn floor_of(origin: Vec3) -> Vec3 {
        origin - Hull::Standing.lift() * 0.8
    }

    /// A throw at the floor under an enemy.
    pub fn throw_at(&mut self, bot: &Situation, floor: Vec3, reason: &'static str) -> Option<Start> {
        let now = bot.now;
        if now < self.next_throw || !bot.me.on_ground() || bot.gunner.charged(now) > 0.0 {
            return None;
        }
        let throw = Throw::grenade(bot, floor).or_else(|| Throw::toss(bot, floor));
        let pause = if bot.targeting.best_gun.is_some() { THROW_SECONDS } else { THROW_SECONDS / 2.0 };
        self.next_throw = now + if throw.is_some() { pause } else { THROW_THOUGHT_SECONDS };
        Some(throw?.start(bot, reason))
    }

    pub fn lay_a_mine(&mut self, bot: &Situation) -> Option<Start> {
        if bot.now < self.next_mine || bot.gunner.charged(bot.now) > 0.0 {
            return None;
        }
        let mine = Throw::mine(bot);
        self.next_mine = bot.now + if mine.is_some() { MINE_SECONDS } else { MINE_THOUGHT_SECONDS };
        Some(mine?.start(bot, "the way is narrow"))
    }

    pub fn set_off_a_satchel(&mut self, bot: &mut Situation) -> Option<Start> {
        let (now, knowledge) = (bot.now, &*bot.knowledge);
        let satchel = *knowledge.hazards.own_satchels(bot.here.index()).next()?;
        if now < self.next_detonation || !is_clear_of_own_satchels(bot) {
            return None;
        }
        let detonation = Throw::detonation(bot)?;
        let delay = if knowledge.hud.has_drawn(detonation.id) { 0.0 } else { bot.catalogue.tempo.draw_seconds };
        let is_caught = |place: Vec3, velocity: Vec3| {
            (place + velocity.with_z(0.0) * delay).distance(satchel.origin) < satchel.reach * SATCHEL_TRIGGER_SHARE
                && bot.here.scene.has_line_of_fire(satchel.origin + Vec3::Z * 8.0, place)
        };
        let enemies = &knowledge.enemies;
        let is_anyone_caught = enemies.in_sight(now).any(|(_, seen)| is_caught(seen.origin, seen.velocity))
            || enemies.signs(now).any(|sign| now - sign.time < FRESH_SECONDS && is_caught(sign.place, sign.velocity));
        let reason = match is_anyone_caught {
            true => "an enemy is near it",
            false if now - self.satchel_laid_at > SATCHEL_SECONDS && bot.targeting.target.is_none() => {
                "nobody has come"
            }
            false => return None,
        };
        // If the satchel is still there after a try, that was the wrong button.
        bot.knowledge.hazards.detonates_with_first_fire ^= std::mem::take(&mut self.has_tried_to_detonate);
        self.next_detonation = now + THROW_SECONDS / 2.0;
        Some(detonation.start(bot, reason))
    }

    /// Call when a throw is over. Returns what must follow it.
    pub fn after(&mut self, bot: &Situation, throw: &Throw) -> Option<Start> {
        let now = bot.now;
        self.has_tried_to_detonate = throw.direction.is_none() && throw.has_begun();
        self.holds_back_until = if throw.kind == FireKind::Mine { self.holds_back_until } else { now + 2.0 };
        match (throw.kind, throw.direction) {
            _ if !throw.has_begun() => {}
            (FireKind::Satchel, None) => self.next_detonation = now + ARMING_SECONDS,
            (FireKind::Satchel, Some(_)) => {
                (self.satchel_laid_at, self.next_detonation) = (now, now + ARMING_SECONDS);
                return Some(Start::new(Ambush::new(throw.id, now), "waiting", "by a satchel", "an enemy is coming"));
            }
            (FireKind::Pest, Some(direction)) => {
                let evade = Evade::new(bot.me.origin + direction, now + 0.8);
                return Some(Start::new(evade, "evading", "a snark", "it turns on its thrower"));
            }
            _ => {}
        }
        None
    }
}
