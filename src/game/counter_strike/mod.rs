//! Counter-Strike and Condition Zero.
//!
//! The match's `state` holds the map's `atlas`, the `round`, each bot's `display`, and for each side the `board` of what
//! its bots have told each other, with its `plan`. A `player` plays one bot by them.

mod atlas;
mod board;
mod buying;
mod display;
mod options;
mod plan;
mod player;
mod radio;
mod round;
mod shortcomings;
mod side;
mod state;
#[cfg(test)]
mod tests;
mod variant;

pub use buying::Buying;
pub(crate) use options::{Conditions, Objectives, Options};
pub use shortcomings::shortcomings;
pub(crate) use state::State;
pub(crate) use variant::Variant;

use super::definition::Definition;
use super::rulebook::Rulebook;
use crate::bot::behaviour::Start;
use crate::bot::perception::WeaponStates;
use crate::nav::COUNTER_STRIKE_PROFILE;
use crate::physics::{Buttons, MovementModel};
use crate::world::{BodyState, Embodiment};

pub(crate) const DEFINITION: Definition = Definition {
    cvar: Some(c"mp_c4timer"),
    rules_name: "cstrike",
    rules: Rulebook::COUNTER_STRIKE_TEXT,
    messages: &[
        "CurWeapon",
        "AmmoX",
        "Damage",
        "ScreenFade",
        "DeathMsg",
        "TeamInfo",
        "ScoreAttrib",
        "TextMsg",
        "HLTV",
        "Money",
        "ArmorType",
        "StatusIcon",
        "RoundTime",
        "BarTime",
        "BombDrop",
        "BombPickup",
        "HostagePos",
        "HostageK",
        "SendAudio",
        metamod_ffi::CHAT,
    ],
    weapon_states: WeaponStates { drawn: !0, enabled: !0 },
    begins_a_round: round::begins,
    movement: MovementModel::CounterStrike,
    teams: Some(&super::teams::COUNTER_STRIKE),
    body_of: |_| BodyState {
        embodiment: Embodiment::Walking,
        profile: Some(COUNTER_STRIKE_PROFILE),
        ..BodyState::default()
    },
    // The next round brings it back, and a key would only change whom it watches.
    respawn_buttons: |_| Buttons::empty(),
    structures: None,
    chart: state::chart,
    new_match: || Box::new(State::default()),
    first_action: || Start::silent(player::Player::default()),
};
