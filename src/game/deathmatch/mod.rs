//! Half-Life deathmatch, which is also how a mod that has no rules of its own here is played.

mod behaviour;
mod deliberation;
mod encounter;
mod errands;
mod fighter;
mod gunner;
mod handling;
mod hazards;
mod leaps;
mod legs;
mod ordnance;
mod review;
mod rulebook;
mod supplies;
mod wandering;
mod weapon_choice;

pub use rulebook::Rulebook;

use super::{Death, Mod, TeamsBy};
use crate::bot::{Role, Tactics};
use crate::physics::Buttons;
use std::ffi::CStr;
use std::sync::Arc;

/// Every death leaves gibs and a weapon box, so bots that die in a loop could fill the entity table.
const RESPAWN_SECONDS: f64 = 1.0;
const RESPAWN_AFTER_SHORT_LIFE_SECONDS: f64 = 5.0;
const SHORT_LIFE_SECONDS: f64 = 3.0;
/// With room for fewer entities than this, each one less adds to the wait.
const AMPLE_FREE_ENTITIES: usize = 400;
const SECONDS_AN_ENTITY: f64 = 0.15;

pub struct Deathmatch(Arc<Rulebook>);

impl Deathmatch {
    pub fn new(rulebook: Rulebook) -> Self {
        Self(Arc::new(rulebook))
    }
}

impl Mod for Deathmatch {
    fn user_info(&self, team: Option<&str>, random: &mut fastrand::Rng) -> Vec<(&'static CStr, String)> {
        let any_model = random.choice(&self.0.models).map_or("gordon", String::as_str);
        vec![
            (c"model", team.filter(|_| self.0.teams_by == TeamsBy::Model).unwrap_or(any_model).into()),
            (c"topcolor", random.u8(..).to_string()),
            (c"bottomcolor", random.u8(..).to_string()),
            // The bot chooses its own weapon, where the game lets it.
            (c"cl_autowepswitch", "0".into()),
        ]
    }

    fn join_commands(&self, team: Option<&str>) -> Vec<String> {
        let commands = self.0.join.split(';').map(|command| command.trim().replace("{team}", team.unwrap_or("")));
        commands.filter(|command| !command.is_empty()).collect()
    }

    fn teams_by(&self) -> TeamsBy {
        self.0.teams_by
    }

    fn usual_teams(&self) -> Vec<String> {
        match self.0.teams_by {
            TeamsBy::Model => self.0.models.iter().take(2).cloned().collect(),
            TeamsBy::Number => vec!["1".into(), "2".into()],
            TeamsBy::Nothing => Vec::new(),
        }
    }

    /// The game wants every button released, and then one pressed. Until they are released, it forces no respawn.
    fn respawn_buttons(&self, death: Death, held: Buttons) -> Buttons {
        let pause =
            if death.lived_for < SHORT_LIFE_SECONDS { RESPAWN_AFTER_SHORT_LIFE_SECONDS } else { RESPAWN_SECONDS };
        let wait = pause + AMPLE_FREE_ENTITIES.saturating_sub(death.free_entities) as f64 * SECONDS_AN_ENTITY;
        match (death.dead_for < wait, held.is_empty()) {
            (true, _) => Buttons::USE,
            (false, true) => Buttons::JUMP,
            (false, false) => Buttons::empty(),
        }
    }

    fn is_supply(&self, class: &str) -> bool {
        self.0.is_supply(class)
    }

    fn role_of(&self, class: &str) -> Option<(Role, f32)> {
        self.0.class(class).and_then(|class| Some((class.role?, class.reach)))
    }

    fn new_tactics(&self) -> Box<dyn Tactics> {
        Box::new(fighter::Fighter::new(self.0.clone()))
    }
}
