//! The throws that a bot thinks of by itself.

use super::super::state::Brief;
use super::super::variant::Variant;
use super::task::{Task, Work};
use super::wariness::signs;
use crate::bot::actions::{Lob, Throw, in_slot};
use crate::bot::behaviour::{Above, Move, Priority, Situation};
use crate::bot::catalogue::FireKind;
use crate::bot::combat::{Choice, usable};
use crate::world::could_blind;
use glam::Vec3;

/// A grenade is thrown at an enemy within these distances, in units.
pub(super) const THROWING_DISTANCES: std::ops::Range<f32> = 450.0..1100.0;
/// Between two thoughts of a throw by one bot, and by one team. In seconds.
const THROW_SECONDS: f64 = 7.0;
const TEAM_THROW_SECONDS: f64 = 2.5;
/// One who has only grenades thinks of a throw this often, and aims where the enemy will be this much later. In seconds.
const GRENADIER_SECONDS: f64 = 0.6;
const LEAD_SECONDS: f32 = 0.7;
/// A flash has gone off this long after its throw was last seen to be under way, in seconds.
const FLASH_SECONDS: f64 = 1.8;
/// A bot takes this long to stop, in seconds.
const STOPPING_SECONDS: f32 = 0.25;

#[derive(Default)]
pub(super) struct Grenades {
    next_throw: f64,
    /// As on the board.
    flash: Option<(Vec3, f64)>,
}

/// The grenade that a bot must fight with, having no gun or being on that level of a GunGame.
pub(super) fn only_weapon(bot: &Situation, brief: &Brief) -> Option<Choice> {
    let has_a_gun = in_slot(bot, 1).is_some() || in_slot(bot, 2).is_some() && !brief.variant.contains(Variant::GUNGAME);
    let mut weapons = usable(bot.catalogue, &bot.knowledge.hud).map(|(choice, _)| choice);
    (!has_a_gun).then(|| weapons.find(|choice| choice.fire.kind == FireKind::Grenade))?
}

impl Grenades {
    /// Warns the team of the bot's own flash, and takes in its warning.
    pub fn call_flashes(&mut self, now: f64, brief: &mut Brief, above: Above) {
        let own = above.find::<Throw>().and_then(|throw| Some((throw.flash?, now + FLASH_SECONDS)));
        brief.board.flash = own.or(brief.board.flash).filter(|&(_, until)| now < until);
        self.flash = brief.board.flash;
    }

    /// Stops short of where a friend's flash would be seen. Call on every tick with no enemy in sight.
    pub fn wait_for_the_flash(&self, bot: &mut Situation) {
        let Some((flash, _)) = self.flash.filter(|&(_, until)| bot.now < until && !bot.navigator.is_mid_traversal())
        else {
            return;
        };
        let (scene, eyes) = (bot.here.scene, bot.me.eyes());
        if could_blind(scene, flash, eyes + bot.me.velocity * STOPPING_SECONDS) && !scene.has_line_of_fire(flash, eyes)
        {
            bot.requests.go(Priority::Task, Move::Pause(Default::default()));
            bot.requests.is_stationed = true;
        }
    }

    /// For a bot that has nothing else, at its target or at a sign of one.
    pub fn for_want_of_a_gun(&mut self, bot: &Situation, brief: &Brief) -> Option<Lob> {
        let seen = bot.target().map(|(_, seen)| seen.origin + seen.velocity.with_z(0.0) * LEAD_SECONDS);
        let mut places = seen.into_iter().chain(signs(bot, brief)).filter(|_| bot.now >= self.next_throw);
        let place = places.find(|place| THROWING_DISTANCES.contains(&place.distance(bot.me.origin)))?;
        drop(places);
        self.next_throw = bot.now + GRENADIER_SECONDS;
        Lob::at(bot, FireKind::Grenade, bot.here.floor_under(place)?.point, "it has no gun")
    }

    /// For a bot that no enemy is about to see.
    pub fn at_leisure(&mut self, bot: &Situation, brief: &mut Brief, task: Task) -> Option<Lob> {
        let (feet, now) = (bot.me.feet(), bot.now);
        let is_free = matches!(task.work, Work::Go(_) | Work::Hold(_) | Work::Guard(_))
            && bot.me.on_ground()
            && !bot.navigator.is_mid_traversal();
        if now < self.next_throw.max(brief.board.next_throw) || !is_free {
            return None;
        }
        let enemy = signs(bot, brief).find(|place| THROWING_DISTANCES.contains(&place.distance(feet)));
        let at_an_enemy = |kind| Lob::at(bot, kind, bot.here.floor_under(enemy?)?.point, "an enemy is behind cover");
        let lob = at_an_enemy(FireKind::Grenade).or_else(|| at_an_enemy(FireKind::Flash))?;
        (self.next_throw, brief.board.next_throw) = (now + THROW_SECONDS, now + TEAM_THROW_SECONDS);
        Some(lob)
    }
}
