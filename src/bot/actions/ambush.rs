//! Waiting a moment for an enemy to come to a satchel, with the detonator in hand.

use super::footwork::Footwork;
use super::throw::is_clear_of_own_satchels;
use crate::bot::behaviour::{Action, Fire, Move, Priority, Situation, Transition};
use crate::physics::Buttons;

const WAITING_SECONDS: f64 = 2.5;

pub(crate) struct Ambush {
    /// The weapon's id.
    detonator: usize,
    until: f64,
    footwork: Footwork,
}

impl Ambush {
    pub(super) fn new(detonator: usize, now: f64) -> Self {
        Self { detonator, until: now + WAITING_SECONDS, footwork: Footwork::default() }
    }
}

impl Action for Ambush {
    fn act(&mut self, bot: &mut Situation) -> Transition {
        if bot.now > self.until {
            return Transition::Done("nobody has come");
        }
        bot.requests.fire(Priority::Task, Fire::Manual(self.detonator, Buttons::empty()));
        bot.requests.is_stationed = true;
        let satchel = bot.knowledge.hazards.own_satchels(bot.here.index()).next().map(|satchel| satchel.origin);
        let end =
            satchel.filter(|_| !is_clear_of_own_satchels(bot)).and_then(|satchel| self.footwork.flee(bot, satchel));
        bot.requests.go(Priority::Task, end.map_or(Move::Hold, Move::Towards));
        Transition::Continue
    }
}
