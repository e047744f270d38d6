//! Giving a team-mate a boost.

use crate::bot::behaviour::{Action, Look, Move, Priority, Situation, Transition};
use crate::movement::Intent;
use crate::nav::BoostCall;
use crate::physics::Buttons;
use glam::Vec3;

/// The last of the way is steered straight, and within the second the bot is on its spot. In units.
const STEERING_DISTANCE: f32 = 40.0;
const SPOT_RADIUS: f32 = 3.5;

pub(crate) struct GiveABoost {
    pub call: BoostCall,
    is_mounted: bool,
}

impl GiveABoost {
    pub fn new(call: BoostCall) -> Self {
        Self { call, is_mounted: false }
    }
}

impl Action for GiveABoost {
    fn act(&mut self, bot: &mut Situation) -> Transition {
        let (me, base) = (bot.me, self.call.base);
        if bot.here.boost_call_of(self.call.climber).is_none_or(|call| call.base != base) {
            return Transition::Done("it is no longer wanted");
        } else if bot.targeting.target.is_some() && !self.is_mounted {
            return Transition::Done("an enemy is in sight");
        }
        let distance = me.feet().distance(base);
        if distance > STEERING_DISTANCE {
            return match bot.travel(base) {
                Some(Err(cause)) => Transition::Done(cause),
                _ => Transition::Continue,
            };
        }
        // The game keeps a player crouched until there is room to stand, which the climber's next jump makes.
        self.is_mounted |= me.crouched && bot.here.has_a_player_on_top();
        let is_there = me.feet().truncate().distance(base.truncate()) < SPOT_RADIUS;
        let intent = if is_there || self.is_mounted { Intent::default() } else { Intent::arriving(me, base) };
        bot.requests.go(Priority::Ability, Move::Steer(intent.pressing(Buttons::DUCK, !self.is_mounted)));
        bot.requests.look(Priority::Glance, Look::Along(me.view.flat_forward() + Vec3::Z * 0.2));
        bot.requests.is_stationed = true;
        Transition::Continue
    }

    fn is_committed(&self, bot: &Situation) -> bool {
        bot.targeting.target.is_none() || self.is_mounted
    }
}
