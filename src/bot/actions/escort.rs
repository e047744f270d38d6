//! Going ahead of a team-mate who must get somewhere alive, and going along with one who leads.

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

/// Keeps near a team-mate, and keeps watch when that one stops.
pub(crate) struct Follow {
    leader: usize,
    is_near: bool,
    chase: Chase,
    watch: Watch,
}

impl Follow {
    pub fn new(leader: usize) -> Self {
        Self { leader, is_near: false, chase: Chase::default(), watch: Watch::default() }
    }
}

impl Action for Follow {
    fn act(&mut self, bot: &mut Situation) -> Transition {
        /// It stops this near, and this much further off for each who is there already. In units.
        const GAP: f32 = 150.0;
        const CROWDING: f32 = 40.0;
        let Some(leader) = bot.knowledge.ally(self.leader) else { return Transition::Done("its leader is gone") };
        let gap = leader.distance(bot.me.feet());
        let wanted = GAP + CROWDING * bot.knowledge.allies_within(leader, gap).saturating_sub(1) as f32;
        self.is_near = gap < wanted * if self.is_near { 1.6 } else { 1.0 } && !bot.navigator.is_mid_traversal();
        if self.is_near {
            return self.watch.act(bot);
        }
        self.chase.follow(bot, leader).and_then(Result::err).map_or(Transition::Continue, Transition::Done)
    }
}
