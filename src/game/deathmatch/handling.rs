//! Before and after a use of ordnance, and when to set off a satchel.

use super::behaviour::Behaviour;
use super::fighter::Fighter;
use super::ordnance::Use;
use super::rulebook::Kind;
use crate::bot::{Bot, Lead, Outlook};
use crate::movement::Context;

/// Between thoughts of throwing something or setting it off, in seconds.
pub(super) const THROW_SECONDS: f64 = 3.0;
/// A satchel is set off when an enemy is within this share of its blast, or after this many seconds anyway.
const SATCHEL_TRIGGER_SHARE: f32 = 0.6;
const SATCHEL_SECONDS: f64 = 20.0;

impl Fighter {
    pub(super) fn start_using(&mut self, bot: &mut Bot, outlook: Outlook, weapon: Use, reason: &'static str) {
        let class = outlook.hud.with_id(weapon.id).map_or("", |weapon| &weapon.class);
        self.take_up(bot, Behaviour::Use(weapon), class, reason);
    }

    /// Call when a throw or the like is over.
    pub(super) fn after_use(&mut self, bot: &mut Bot, cx: &Context) {
        let Behaviour::Use(weapon) = self.activity.behaviour else { return };
        self.finish();
        match (weapon.kind, weapon.direction) {
            _ if !weapon.is_committed() => {}
            // If the satchel is still there next time, that was the wrong button.
            (Kind::Satchel, None) => self.deliberation.next_throw = cx.now + 1.0,
            (Kind::Satchel, Some(_)) => self.deliberation.satchel_laid_at = cx.now,
            (Kind::Pest, Some(direction)) => {
                let from = cx.me.origin + direction;
                self.take_up(bot, Behaviour::Evade { from, until: cx.now + 0.8 }, "a snark", "it turns on its thrower");
            }
            _ => {}
        }
        if matches!(weapon.kind, Kind::Grenade | Kind::Satchel | Kind::Pest) {
            self.deliberation.no_pursuit_until = cx.now + 2.0;
        }
        self.deliberation.has_tried_to_detonate = weapon.is_detonation() && weapon.is_committed();
    }

    pub(super) fn is_clear_of_satchels(&self, cx: &Context, outlook: Outlook) -> bool {
        let allies = || outlook.around.allies_of(cx.index).map(|ally| ally.origin);
        self.hazards
            .own_satchels(cx.index)
            .all(|satchel| allies().chain([cx.me.origin]).all(|friend| friend.distance(satchel.origin) > satchel.reach))
    }

    pub(super) fn consider_the_satchel(&mut self, bot: &mut Bot, cx: &Context, outlook: Outlook) -> bool {
        let Some(satchel) = self.hazards.own_satchels(cx.index).next() else { return false };
        let is_near = |lead: Lead| {
            cx.now - lead.time < 1.0 && lead.place.distance(satchel.origin) < satchel.reach * SATCHEL_TRIGGER_SHARE
        };
        let reason = match bot.enemies.leads(satchel.origin, cx.now).any(is_near) {
            _ if cx.now < self.deliberation.next_throw || !self.is_clear_of_satchels(cx, outlook) => return false,
            true => "an enemy is near it",
            false if cx.now - self.deliberation.satchel_laid_at > SATCHEL_SECONDS => "nobody has come",
            false => return false,
        };
        self.detonates_with_first_fire ^= std::mem::take(&mut self.deliberation.has_tried_to_detonate);
        self.deliberation.next_throw = cx.now + THROW_SECONDS;
        let detonation = Use::detonation(cx, outlook, &self.rulebook, self.detonates_with_first_fire);
        detonation.map(|weapon| self.start_using(bot, outlook, weapon, reason)).is_some()
    }
}
