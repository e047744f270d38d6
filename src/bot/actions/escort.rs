//! Going ahead of a team-mate who must get somewhere alive.

use super::guard::Watch;
use super::pursue::Chase;
use crate::bot::behaviour::{Action, Situation, Transition};
use glam::Vec3;

/// An escort who is this far ahead waits, and goes on when the gap is that. In units.
const LONGEST_LEAD: f32 = 520.0;
const SHORTEST_LEAD: f32 = 340.0;
/// A ward who is this far off has gone another way.
const PARTED_DISTANCE: f32 = 1100.0;

#[derive(Clone, Copy, PartialEq)]
enum Step {
    Leading,
    Waiting,
    Rejoining,
}

pub(crate) struct Escort {
    ward: usize,
    destination: Vec3,
    step: Step,
    chase: Chase,
    watch: Watch,
}

impl Escort {
    pub fn new(ward: usize, destination: Vec3) -> Self {
        Self { ward, destination, step: Step::Leading, chase: Chase::default(), watch: Watch::default() }
    }
}

impl Action for Escort {
    fn act(&mut self, bot: &mut Situation) -> Transition {
        let Some(ward) = bot.knowledge.ally(self.ward) else { return Transition::Done("its ward is gone") };
        let (feet, gap) = (bot.me.feet(), ward.distance(bot.me.feet()));
        let is_ahead = feet.distance(self.destination) < ward.distance(self.destination);
        self.step = match self.step {
            _ if gap < SHORTEST_LEAD => Step::Leading,
            _ if gap > PARTED_DISTANCE => Step::Rejoining,
            Step::Leading if is_ahead && gap > LONGEST_LEAD => Step::Waiting,
            Step::Waiting if !is_ahead => Step::Leading,
            step => step,
        };
        let outcome = match self.step {
            Step::Leading => bot.travel(self.destination),
            Step::Waiting => return self.watch.act(bot),
            Step::Rejoining => self.chase.follow(bot, ward).filter(Result::is_err),
        };
        outcome.map_or(Transition::Continue, |outcome| Transition::Done(outcome.err().unwrap_or("arrived")))
    }
}
