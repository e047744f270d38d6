//! Getting away from a danger: a few steps with no route, or a run for shelter.

use super::footwork::Footwork;
use crate::bot::behaviour::{Above, Action, Move, Priority, Situation, Transition};
use crate::world::Role;
use glam::Vec3;

/// An evasion that is still needed goes on for this much longer, in seconds.
const EXTENSION_SECONDS: f64 = 0.4;

pub(crate) struct Evade {
    from: Vec3,
    until: f64,
    footwork: Footwork,
    way_back: Option<Vec3>,
}

/// Where the most pressing thing is that could hurt the bot now or in a moment, and what it is.
pub(super) fn danger(bot: &Situation) -> Option<(Vec3, Role)> {
    let (hazards, here) = (&bot.knowledge.hazards, &bot.here);
    [0.0, 0.25].into_iter().find_map(|seconds| hazards.danger_to(here, here.me.origin + here.me.velocity * seconds))
}

impl Evade {
    pub fn new(from: Vec3, until: f64) -> Self {
        Self { from, until, footwork: Footwork::default(), way_back: None }
    }
}

impl Action for Evade {
    fn act(&mut self, bot: &mut Situation) -> Transition {
        if bot.now >= self.until {
            let Some((from, _)) = danger(bot) else { return Transition::Done("it is clear") };
            (self.from, self.until) = (from, bot.now + EXTENSION_SECONDS);
        }
        if let Some(end) = self.footwork.flee(bot, self.from) {
            bot.requests.go(Priority::Task, Move::Towards(end));
        } else if !bot.me.is_airborne() {
            self.way_back = self.way_back.or(bot.navigator.way_back());
            self.way_back.into_iter().for_each(|place| _ = bot.travel(place));
        }
        Transition::Continue
    }

    fn is_committed(&self, _: &Situation) -> bool {
        true
    }
}

/// Runs for safe floor, whoever is about.
pub(super) struct Shelter(pub Vec3);

impl Action for Shelter {
    fn act(&mut self, bot: &mut Situation) -> Transition {
        if bot.here.live_hazards().is_empty() {
            return Transition::Done("it is over");
        }
        bot.travel(self.0)
            .map_or(Transition::Continue, |outcome| Transition::Done(outcome.err().unwrap_or("it is safe")))
    }

    fn is_committed(&self, _: &Situation) -> bool {
        true
    }
}

/// Whether the bot is getting away from a blast or a hazard.
pub(crate) fn is_escaping(stack: Above) -> bool {
    stack.has::<Evade>() || stack.has::<Shelter>()
}
