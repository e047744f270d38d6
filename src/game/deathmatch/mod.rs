//! Half-Life deathmatch, which is also how a mod that has no rules of its own here is played.

mod encounter;
mod errands;
mod fighter;
mod memory;
#[cfg(test)]
mod tests;

pub(super) use fighter::Fighter;
pub(super) use memory::collect;

use super::definition::{Definition, Match, MatchView, Respawn};
use super::rulebook::Rulebook;
use crate::bot::behaviour::Start;
use crate::bot::perception::{FogOfWar, WeaponStates};
use crate::physics::{Buttons, MovementModel};
use crate::world::{BodyState, Embodiment};

/// Every death leaves gibs and a weapon box, so bots that die in a loop could fill the entity table.
const RESPAWN_SECONDS: f64 = 1.0;
const RESPAWN_AFTER_SHORT_LIFE_SECONDS: f64 = 5.0;
const SHORT_LIFE_SECONDS: f64 = 3.0;
/// With room for fewer entities than this, each one less adds to the wait.
const AMPLE_FREE_ENTITIES: usize = 400;
const SECONDS_AN_ENTITY: f64 = 0.15;

pub(crate) const DEFINITION: Definition = Definition {
    cvar: None,
    rules_name: "valve",
    rules: Rulebook::DEFAULT_TEXT,
    messages: &["WeaponList", "CurWeapon", "AmmoX", "Damage", "ScreenFade", "DeathMsg"],
    weapon_states: WeaponStates { drawn: !0, enabled: !0 },
    begins_a_round: |_, _| false,
    movement: MovementModel::HalfLife,
    teams: None,
    body_of: |_| BodyState { embodiment: Embodiment::Walking, hops: true, ..BodyState::default() },
    respawn_buttons: |death| respawn_by(death, Buttons::USE, Buttons::JUMP),
    structures: None,
    chart: |_| Box::new(()),
    new_match: || Box::new(FreeForAll),
    first_action: || Start::silent(Fighter::default()),
};

/// The game wants every button released, and then one pressed. Until they are released, it forces no respawn.
pub(super) fn respawn_by(death: Respawn, waiting: Buttons, returning: Buttons) -> Buttons {
    let pause = if death.lived_for < SHORT_LIFE_SECONDS { RESPAWN_AFTER_SHORT_LIFE_SECONDS } else { RESPAWN_SECONDS };
    let wait = pause + AMPLE_FREE_ENTITIES.saturating_sub(death.free_entities) as f64 * SECONDS_AN_ENTITY;
    match (death.dead_for < wait, death.held.is_empty()) {
        (true, _) => waiting,
        (false, true) => returning,
        (false, false) => Buttons::empty(),
    }
}

/// Each bot plays for itself, so they share nothing.
struct FreeForAll;

impl Match for FreeForAll {
    fn notice(&mut self, _: MatchView) {}

    fn plans(&self) -> Vec<String> {
        Vec::new()
    }

    fn fog(&self) -> Option<FogOfWar> {
        None
    }
}
