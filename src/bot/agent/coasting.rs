//! The ticks between decisions. While nothing has happened and nothing is about to, a bot keeps to what it last decided:
//! it still steers, turns and looks for enemies, but asks no action and follows no path.

use super::{Agent, Duty, Mode};
use crate::bot::catalogue::Catalogue;
use crate::bot::perception::{Attention, Senses, Witness};
use crate::movement::Coaster;
use crate::physics::Command;

impl Agent {
    /// Has the bot decide on its next tick.
    pub fn wake(&mut self) {
        self.mind.coast.ticks_left = 0;
    }

    pub fn may_coast(&self) -> bool {
        self.mind.coast.ticks_left > 0
    }

    pub fn is_out_of_play(&self) -> bool {
        self.mind.duty != Some(Duty::Mode(Mode::Play))
    }

    /// Takes the place of `bot_think`, unless that is due, in which case it gives `None` and changes nothing.
    pub fn coast(
        &mut self,
        body: Coaster,
        senses: Senses,
        catalogue: &Catalogue,
        witness: &mut Witness,
    ) -> Option<Command> {
        let is_playing = !self.is_out_of_play();
        let Self { knowledge, legs, arbiter, mind, .. } = self;
        let (attention, now, skill) = (mind.attention(knowledge, catalogue), witness.now, witness.skill);
        let has_a_target = mind.targeting.target.is_some();
        let is_due = mind.coast.ticks_left == 0
            || attention == Attention::Everything
            || has_a_target && attention != Attention::Nothing
            || knowledge.hud.hit_from.is_some()
            || mind.targeting.is_out_of_date(body.me.origin, now, knowledge);
        if is_due {
            return None;
        }
        (mind.coast.ticks_left, mind.ticks) = (mind.coast.ticks_left - 1, mind.ticks + 1);
        if !mind.coast.held.is_empty() {
            arbiter.gunner.feel(&knowledge.hud, skill, now, witness.random, &mut legs.reports);
        }
        if attention != Attention::Nothing && is_playing {
            knowledge.look_for_enemies(senses, (body.scene, body.me), attention, witness);
            mind.targeting.expect(knowledge, now);
        }
        let aim = arbiter.coast(body.me, &knowledge.hud, skill, witness.random);
        let command = legs.navigator.coast(body, &mind.coast.intent, aim, skill.turn_speed);
        Some(Command { buttons: command.buttons | mind.coast.held, ..command })
    }
}
