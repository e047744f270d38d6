//! Going to one place, and staying in one.

use crate::bot::behaviour::{Action, Move, Priority, Purpose, Situation, Transition};
use crate::movement::Goal;
use glam::Vec3;

#[derive(PartialEq)]
pub(crate) struct GoTo(pub Goal, pub Purpose);

impl GoTo {
    pub fn place(place: Vec3) -> Self {
        Self(Goal::Point(place), Purpose::Play)
    }
}

impl Action for GoTo {
    fn act(&mut self, bot: &mut Situation) -> Transition {
        let Some(outcome) = bot.outcome_of(self.0) else {
            bot.requests.go(Priority::Task, Move::To(self.0, self.1));
            return Transition::Continue;
        };
        Transition::Done(outcome.err().unwrap_or("arrived"))
    }
}

#[derive(PartialEq)]
pub(crate) enum Stay {
    Anywhere,
    OnTheMesh,
}

impl Action for Stay {
    fn act(&mut self, bot: &mut Situation) -> Transition {
        if matches!(self, Self::Anywhere) || bot.here.underfoot().is_some() {
            bot.requests.go(Priority::Task, Move::Hold);
            bot.requests.is_stationed = true;
        }
        Transition::Continue
    }
}
