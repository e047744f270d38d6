//! What interrupts a task, and what the trigger does on the way.

use super::super::state::Brief;
use super::grenades::{Grenades, THROWING_DISTANCES, only_weapon};
use super::task::{Task, Work};
use super::wariness::Wariness;
use crate::bot::actions::{Charge, Duel, Fight, Lob, NO_WAY, TakeCover, Throw, shoot_through_cover};
use crate::bot::behaviour::{Above, Fire, Look, Priority, Situation, Start, Transition};
use crate::bot::catalogue::FireKind;
use crate::nav::RouteStyle;
use crate::physics::Buttons;

/// One who runs for it turns to fight only an enemy this near, in units.
const CORNERED_DISTANCE: f32 = 400.0;
/// A charge that has found no way is not tried again for this long, in seconds.
const NO_CHARGE_SECONDS: f64 = 2.0;

#[derive(Default)]
pub(super) struct Fighting {
    wariness: Wariness,
    grenades: Grenades,
    /// The id of the grenade that is all it fights with.
    grenadier: Option<usize>,
    was_blind: bool,
    is_piercing: bool,
    next_charge: f64,
}

impl Fighting {
    fn meet(&mut self, bot: &Situation, enemy: usize) -> Option<Start> {
        let name = bot.knowledge.name_of(enemy);
        match bot.targeting.weapon.map(|weapon| weapon.fire.kind) {
            _ if self.grenadier.is_some() => {
                let fight = Fight::new(enemy, Some(THROWING_DISTANCES.start * 1.4));
                Some(Start::new(fight, "fighting", name, "has only grenades"))
            }
            Some(FireKind::Melee) => (bot.now >= self.next_charge)
                .then(|| Start::new(Charge::default(), "pursuing", name, "has only a knife")),
            _ => Some(Start::new(Duel::default(), "fighting", name, "is in sight")),
        }
    }

    /// Call when the bot has looked about. Returns what to do about the task, if anything.
    pub fn review(&mut self, bot: &mut Situation, brief: &mut Brief, above: Above, task: Task) -> Option<Transition> {
        self.wariness.review(bot, brief, task.work);
        self.grenadier = only_weapon(bot, brief).map(|grenade| grenade.id);
        let (eyes, target, is_blind) = (bot.me.eyes(), bot.target(), bot.knowledge.is_blind(bot.now));
        let is_throwing = above.has::<Lob>() || above.has::<Throw>();
        let start = match (std::mem::replace(&mut self.was_blind, is_blind), target) {
            (false, _) if is_blind => {
                let threat = self.wariness.danger().unwrap_or(eyes + bot.me.view.flat_forward() * CORNERED_DISTANCE);
                let cover = TakeCover::from(bot, threat, |bot| bot.knowledge.is_blind(bot.now))?;
                Start::new(cover, "taking cover", "", "it is blind")
            }
            (_, Some(_)) if is_throwing && self.grenadier.is_none() => {
                return Some(Transition::Done("an enemy has come"));
            }
            _ if is_throwing => return None,
            _ if above.has::<Fight>() && (target.is_none() || self.grenadier.is_none()) => {
                return Some(Transition::Done("it is over"));
            }
            _ if self.grenadier.is_some() => match self.grenades.for_want_of_a_gun(bot, brief) {
                Some(lob) => Start::silent(lob),
                None => self.meet(bot, target.filter(|_| !above.has::<Fight>())?.0)?,
            },
            _ if above.has::<Duel>() || above.has::<Charge>() || above.has::<TakeCover>() => return None,
            (_, Some((_, seen)))
                if matches!(task.work, Work::Run(_)) && seen.origin.distance(eyes) > CORNERED_DISTANCE =>
            {
                return None;
            }
            (_, Some((enemy, _))) => self.meet(bot, enemy)?,
            _ => Start::silent(self.grenades.at_leisure(bot, brief, task)?),
        };
        Some(Transition::SuspendFor(start))
    }

    pub fn note_the_end(&mut self, reason: &str, now: f64) {
        if reason == NO_WAY {
            self.next_charge = now + NO_CHARGE_SECONDS;
        }
    }

    /// Call on every tick, after the actions above.
    pub fn assist(&mut self, bot: &mut Situation, brief: &mut Brief, task: Option<Task>, above: Above) {
        self.grenades.call_flashes(bot.now, brief, above);
        if bot.requests.route_style == RouteStyle::Fastest && !brief.is_a_zombie() {
            bot.requests.route_style = RouteStyle::Wary;
        }
        bot.requests.is_in_a_hurry = task.is_some_and(|task| matches!(task.work, Work::Run(_))) && !above.has::<Duel>();
        if let Some(grenade) = self.grenadier {
            bot.requests.fire(Priority::Glance, Fire::Manual(grenade, Buttons::empty()));
            self.wariness.assist(bot, false);
            bot.target().into_iter().for_each(|(_, seen)| bot.requests.look(Priority::Combat, Look::At(seen.origin)));
        } else if !bot.shoot_at_the_target() && bot.requests.firing().is_none() {
            let is_piercing = shoot_through_cover(bot);
            bot.report_while(is_piercing, &mut self.is_piercing, "shot through cover");
            if !is_piercing {
                self.wariness.assist(bot, !above.has::<TakeCover>());
                self.grenades.wait_for_the_flash(bot);
            }
        }
    }
}
