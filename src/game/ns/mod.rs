//! Natural Selection, in Combat and in Classic.
//!
//! The `theatre` holds what all bots share: the `field` of units, the map's `atlas`, each bot's `display` and each
//! team's `strategy`. A `soldier` plays one bot by it, and becomes the `commander` in the chair.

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
mod strategy;
#[cfg(test)]
mod tests;
mod theatre;
mod unit;
mod wares;

pub use options::{Chambers, Command, Options};
pub use playbook::Playbook;

use super::{Bearing, Death, Marks, Mod, Presence, Survey, TeamsBy};
use crate::bot::{Role, Tactics};
use crate::nav::{Graph, Link};
use crate::physics::Buttons;
use metamod_ffi::{CHAT, Field};
use serde_json::{Value, json};
use std::ffi::CStr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use theatre::Theatre;
use unit::{AWAITING_A_KEY, Kind, PLAYING, READY_ROOM, Side, kind_and_state, state};

pub const OVERHEARD: &[&str] = &[
    "WeaponList",
    "CurWeapon",
    "AmmoX",
    "Damage",
    "GameStatus",
    "Countdown",
    "PlayHUDNot",
    "SetOrder",
    "BlipList",
    "SetSelect",
    "SetRequest",
    "SetTech",
    CHAT,
];

/// Each copy is a handle on the same game. The lock is never held across a call to the engine.
#[derive(Clone)]
pub struct NaturalSelection(Arc<Mutex<Theatre>>);

impl Default for NaturalSelection {
    fn default() -> Self {
        Self(Arc::new(Mutex::new(Theatre::new(Options::default(), Playbook::default()))))
    }
}

impl NaturalSelection {
    fn theatre(&self) -> MutexGuard<'_, Theatre> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn begin_map(&self) {
        let mut theatre = self.theatre();
        *theatre = Theatre::new(theatre.options, theatre.playbook.clone());
    }

    pub fn set_options(&self, options: Options) {
        self.theatre().options = options;
    }

    pub fn set_playbook(&self, playbook: Playbook) {
        self.theatre().playbook = playbook;
    }
}

impl Mod for NaturalSelection {
    fn user_info(&self, _: Option<&str>, _: &mut fastrand::Rng) -> Vec<(&'static CStr, String)> {
        Vec::new()
    }

    fn join_commands(&self, _: Option<&str>) -> Vec<String> {
        Vec::new()
    }

    fn teams_by(&self) -> TeamsBy {
        TeamsBy::Number
    }

    fn usual_teams(&self) -> Vec<String> {
        Side::BOTH.map(|side| side.team().to_string()).into()
    }

    fn team_named(&self, word: &str) -> Result<String, String> {
        let is_meant =
            |side: &Side| [side.name(), side.name().trim_end_matches('s'), &side.team().to_string()].contains(&word);
        let team = Side::BOTH.into_iter().find(is_meant).map(|side| side.team().to_string());
        team.ok_or_else(|| format!("there is no team `{word}`. It can be marines or aliens"))
    }

    /// A join is refused while the teams are uneven and after a victory, and each round ends in the ready room.
    fn rejoin_command(&self, marks: &Marks, team: Option<&str>) -> Option<&'static str> {
        (marks.player_class == READY_ROOM).then_some(match team {
            Some("1") => "jointeamone",
            Some("2") => "jointeamtwo",
            _ => "autoassign",
        })
    }

    fn respawn_buttons(&self, death: Death, held: Buttons) -> Buttons {
        let is_asked = death.marks.player_class == AWAITING_A_KEY && held.is_empty();
        if is_asked { Buttons::ATTACK } else { Buttons::empty() }
    }

    fn bearing_of(&self, marks: &Marks) -> Bearing {
        let (kind, bits) = kind_and_state(marks);
        let presence = match kind {
            _ if marks.player_class != PLAYING => Presence::Absent,
            None => Presence::Absent,
            Some(Kind::Egg) => Presence::Rooted,
            Some(Kind::Commander) => Presence::Aloof,
            Some(Kind::Marine) if bits & state::DIGESTING != 0 => Presence::Aloof,
            Some(_) => Presence::Afoot,
        };
        // How faint a cloaked alien is stays inside the game, but it marks as sighted those who can be made out.
        let may_be_cloaked = kind != Some(Kind::Marine) && bits & (state::CLOAKING | state::NEAR_SENSORY) != 0;
        Bearing {
            presence,
            profile: kind.map(|kind| kind.profile().unwrap_or("marine")),
            is_clinging: kind == Some(Kind::Skulk) && bits & state::CLINGING != 0,
            is_camouflaged: may_be_cloaked && bits & state::SIGHTED == 0,
        }
    }

    fn ends_of(&self, marks: &Marks) -> Option<(f32, f32)> {
        kind_and_state(marks).0?.ends()
    }

    fn team_with(&self, profile: &str) -> Option<i32> {
        Some(if Kind::Marine.profile() == Some(profile) { Side::Marines } else { Side::Aliens }.team())
    }

    fn is_supply(&self, _: &str) -> bool {
        false
    }

    fn role_of(&self, _: &str) -> Option<(Role, f32)> {
        None
    }

    fn new_tactics(&self) -> Box<dyn Tactics> {
        Box::new(soldier::Soldier::new(self.clone()))
    }

    fn keeps_watch(&self) -> bool {
        true
    }

    fn study(&self, graphs: &[Graph]) {
        let mut theatre = self.theatre();
        theatre.atlas = atlas::Atlas::new(graphs);
        // The new mesh has none.
        theatre.gates.clear();
    }

    fn observe(&self, survey: Survey) -> Option<Vec<Link>> {
        self.theatre().observe(&survey)
    }

    fn overhear(&self, to: Option<usize>, name: &str, fields: &[Field]) {
        self.theatre().overhear(to, name, fields);
    }

    fn plans(&self) -> Vec<String> {
        let theatre = self.theatre();
        theatre.strategies.iter().flat_map(|strategy| strategy.describe(&theatre.field)).collect()
    }

    fn news(&self) -> Vec<Value> {
        std::mem::take(&mut self.theatre().reporter.news)
    }

    fn snapshot(&self) -> Option<Value> {
        Some(json!({"event": "state", "field": self.theatre().field}))
    }
}
