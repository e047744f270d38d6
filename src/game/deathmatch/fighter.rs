//! The action at the bottom of a deathmatch bot's stack. It chooses the one above it, the most pressing matter first.

use super::memory::Memory;
use super::{encounter, errands};
use crate::bot::actions::{
    Ambush, BlindFire, Fight, Leaps, Lookout, NO_WAY, Roam, Throw, choose_a_pastime, hold_the_ladder, is_at_a_pastime,
};
use crate::bot::behaviour::{Above, Action, Situation, Start, Transition};
use std::any::Any;

/// A choice stands for this long, unless its action ends or an enemy appears, in seconds.
const COMMITMENT_SECONDS: f64 = 0.8;
/// How long a bot does not pursue after it has found no way, and does not dodge after it has found no room, in seconds.
const NO_PURSUIT_SECONDS: f64 = 3.0;
const NO_ROOM_SECONDS: f64 = 1.5;

#[derive(Default)]
pub(in crate::game) struct Fighter {
    memory: Memory,
    leaps: Leaps,
    lookout: Lookout,
    blind_fire: BlindFire,
    committed_until: f64,
    last_had_a_target: f64,
    /// An action above has just ended, and what must follow that.
    must_choose: bool,
    sequel: Option<Start>,
}

impl Action for Fighter {
    fn review(&mut self, bot: &mut Situation, above: Above) -> Transition {
        if let Some(sequel) = self.sequel.take() {
            return Transition::ChangeTo(sequel);
        }
        if !std::mem::take(&mut self.must_choose) && !bot.is_reviewing {
            return Transition::Continue;
        }
        let (now, target, memory) = (bot.now, bot.target(), &mut self.memory);
        if let Some(detonation) = memory.ordnance.set_off_a_satchel(bot) {
            return Transition::ChangeTo(detonation);
        }
        if above.find::<Fight>().is_some_and(|fight| fight.is_cornered) {
            (memory.no_room_until, self.committed_until) = (now + NO_ROOM_SECONDS, now);
        }
        let is_surprised =
            target.is_some() && now - std::mem::replace(&mut self.last_had_a_target, now) > COMMITMENT_SECONDS;
        // A bot that changed its mind at every review, or while a door is opening for it, would get nowhere.
        let is_committed = now < self.committed_until || target.is_none() && bot.navigator.is_at_a_barrier();
        if is_committed && !is_surprised && above.first().is_some() && !above.has::<Throw>() {
            return Transition::Continue;
        }
        let transition = match (target, bot.targeting.lead) {
            (Some((enemy, seen)), _) => encounter::face(memory, bot, above, enemy, &seen),
            (None, _) if is_at_a_pastime(above) || above.has::<Ambush>() => Transition::Continue,
            (None, lead) => (memory.ordnance.throw_at_a_sign(bot).or_else(|| choose_a_pastime(bot)))
                .map(Transition::ChangeTo)
                .or_else(|| encounter::follow_up(memory, bot, above, lead?))
                .unwrap_or_else(|| errands::go_about(memory, bot, above)),
        };
        match &transition {
            Transition::ChangeTo(new) if above.first().is_none_or(|old| old.doing != new.activity.doing) => {
                self.committed_until = now + COMMITMENT_SECONDS;
            }
            _ if target.is_some() && above.has::<Fight>() => self.committed_until = now + COMMITMENT_SECONDS / 2.0,
            _ => {}
        }
        transition
    }

    fn assist(&mut self, bot: &mut Situation, _: Above) {
        if !bot.shoot_at_the_target() {
            if bot.me.on_ladder || !self.lookout.assist(bot) {
                bot.place_to_watch().into_iter().for_each(|place| bot.watch(place));
            }
            if bot.requests.firing().is_none() {
                self.blind_fire.assist(bot);
            }
        }
        bot.requests.has_other_goals = true;
        hold_the_ladder(bot);
        self.leaps.assist(bot);
    }

    fn after(&mut self, bot: &mut Situation, ended: &dyn Any, reason: &'static str) {
        let (now, memory) = (bot.now, &mut self.memory);
        self.must_choose = true;
        self.sequel = ended.downcast_ref().and_then(|throw| memory.ordnance.after(bot, throw));
        memory.roam.take_if(|_| ended.is::<Roam>());
        if reason == NO_WAY {
            memory.no_pursuit_until = now + NO_PURSUIT_SECONDS;
        }
    }
}
