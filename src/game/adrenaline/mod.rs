//! Adrenaline Gamer: Half-Life deathmatch with matches, rounds, flags and control points. The fighting is deathmatch's.

mod ballot;
mod board;
mod competitor;
mod goals;
mod job;
mod screen;
mod sites;
mod state;
#[cfg(test)]
mod tests;
mod touch;

pub(crate) use ballot::Ballot;
pub(crate) use state::State;

use super::deathmatch;
use super::definition::Definition;
use crate::bot::behaviour::Start;
use crate::physics::Buttons;

pub(crate) const DEFINITION: Definition = Definition {
    // Plugins that imitate the game on Half-Life register most of its other cvars.
    cvar: Some(c"sv_ag_pure"),
    rules_name: "ag",
    rules: concat!(include_str!("../../../config/mods/valve.cfg"), include_str!("../../../config/mods/ag.cfg")),
    messages: &[
        "WeaponList",
        "CurWeapon",
        "AmmoX",
        "Damage",
        "ScreenFade",
        "DeathMsg",
        "Gametype",
        "Countdown",
        "TeamInfo",
        "TeamScore",
        "CTF",
        "CTFFlag",
        "CTFSound",
        "TextMsg",
        "Vote",
    ],
    begins_a_round: screen::begins_a_round,
    // Only attack and use bring a player back, and attack would change whom a spectator watches.
    respawn_buttons: |death| deathmatch::respawn_by(death, Buttons::DUCK, Buttons::USE),
    new_match: || Box::new(State::default()),
    first_action: || Start::silent(competitor::Competitor::default()),
    ..deathmatch::DEFINITION
};
