//! The footwork of a fight at range. The shooting is asked for apart, as it goes on whatever the legs are doing.

use super::footwork::Footwork;
use crate::bot::behaviour::{Action, Move, Priority, Situation, Transition};
use crate::bot::catalogue::FireMode;
use crate::bot::combat::favoured_distance;
use crate::movement::Intent;
use glam::Vec2;

/// Being this far from the distance that it wants is as bad as it gets, in units.
const FULL_URGE_DISTANCE: f32 = 300.0;
const LADDER_DUEL_DISTANCE: f32 = 130.0;

/// Runs across an enemy's line of fire, and towards the distance that suits the bot.
pub(crate) struct Fight {
    enemy: usize,
    /// In units. `None` for what suits the weapon.
    distance: Option<f32>,
    footwork: Footwork,
    /// It has found no room to dodge, and stands.
    pub is_cornered: bool,
}

impl PartialEq for Fight {
    fn eq(&self, other: &Self) -> bool {
        (self.enemy, self.distance) == (other.enemy, other.distance)
    }
}

impl Fight {
    pub fn new(enemy: usize, distance: Option<f32>) -> Self {
        Self { enemy, distance, footwork: Footwork::default(), is_cornered: false }
    }
}

impl Action for Fight {
    fn act(&mut self, bot: &mut Situation) -> Transition {
        let Some(seen) = bot.knowledge.enemies.last_seen(self.enemy) else {
            return Transition::Done("it is gone");
        };
        let offset = (seen.origin - bot.me.origin).truncate();
        // With no gun for this distance, it makes the distance that its best gun needs.
        let gun = bot.targeting.weapon_or_best_gun();
        let wanted = self.distance.unwrap_or_else(|| favoured_distance(&gun.map_or(FireMode::PLAIN, |gun| gun.fire)));
        let (towards, urge) =
            (offset.normalize_or(Vec2::X), ((offset.length() - wanted) / FULL_URGE_DISTANCE).clamp(-1.0, 1.0));
        let weight = if bot.targeting.weapon.is_some() { 0.7 } else { 2.0 };
        let merit = |direction: Vec2| direction.perp_dot(towards).abs() + direction.dot(towards) * urge * weight;
        let end = self.footwork.dodge(bot, merit);
        end.into_iter().for_each(|end| bot.requests.go(Priority::Task, Move::Towards(end)));
        self.is_cornered = end.is_none() && bot.me.on_ground();
        Transition::Continue
    }
}

/// Nobody gets past anybody on a ladder, so a bot that can shoot stays put until that is settled.
pub(crate) fn hold_the_ladder(bot: &mut Situation) {
    let me = bot.me;
    let is_near = || bot.target().is_some_and(|(_, seen)| seen.origin.distance(me.origin) < LADDER_DUEL_DISTANCE);
    if me.on_ladder && bot.targeting.weapon.is_some() && is_near() {
        bot.requests.go(Priority::Combat, Move::Pause(Intent::default()));
    }
}
