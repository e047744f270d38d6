//! Natural Selection, in Combat and in Classic.
//!
//! The match's `state` holds the map's `atlas`, each bot's `display`, and for each team the `field` that it knows of and
//! its `strategy`. A `soldier` plays one bot by them, and becomes the `commander` in the chair.

mod arms;
mod atlas;
mod chat;
mod commander;
mod display;
mod field;
mod news;
mod options;
mod placement;
mod playbook;
mod round;
mod soldier;
mod state;
mod strategy;
#[cfg(test)]
mod tests;
mod unit;
mod visibility;
mod wares;

pub use options::{Chambers, Command, Options};
pub use playbook::Playbook;
pub(crate) use state::State;

#[allow(deprecated)]
pub use crate::compat::NaturalSelection;

use super::definition::{Definition, Respawn, Structures};
use crate::bot::behaviour::Start;
use crate::bot::perception::WeaponStates;
use crate::physics::{Buttons, MovementModel};
use unit::{AWAITING_A_KEY, Kind, Side};

pub const OVERHEARD: &[&str] = &[
    "WeaponList",
    "CurWeapon",
    "AmmoX",
    "Damage",
    "ScreenFade",
    "DeathMsg",
    "GameStatus",
    "Countdown",
    "PlayHUDNot",
    "SetOrder",
    "BlipList",
    "SetSelect",
    "SetRequest",
    "SetTech",
    metamod_ffi::CHAT,
];

pub(crate) const DEFINITION: Definition = Definition {
    cvar: Some(c"mp_combattime"),
    rules_name: "ns",
    rules: include_str!("../../../config/mods/ns.cfg"),
    messages: OVERHEARD,
    weapon_states: WeaponStates { drawn: 2, enabled: 4 },
    begins_a_round: |_, _| false,
    movement: MovementModel::HalfLife,
    teams: Some(&super::teams::NATURAL_SELECTION),
    body_of: visibility::body_of,
    respawn_buttons,
    structures: Some(Structures {
        classes: &unit::CLASSES,
        ends_of: |fields| Kind::of_code(fields.iuser3)?.ends(),
        team_with: |profile| if Kind::Marine.profile() == Some(profile) { Side::Marines } else { Side::Aliens }.team(),
        new_observer: || Box::new(news::Reporter::default()),
    }),
    chart: |graphs| Box::new(atlas::Atlas::new(graphs)),
    new_match: || Box::new(State::default()),
    first_action: || Start::silent(soldier::Soldier::default()),
};

fn respawn_buttons(death: Respawn) -> Buttons {
    if death.fields.playerclass == AWAITING_A_KEY && death.held.is_empty() { Buttons::ATTACK } else { Buttons::empty() }
}
