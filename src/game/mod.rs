//! What differs from one mod to another.

mod deathmatch;
pub mod ns;
mod survey;
pub(crate) mod teams;

pub use deathmatch::{Deathmatch, Rulebook};
pub use survey::{Bearing, Driver, Fields, Marks, Presence, Reader, Survey};

use crate::bot::{Role, Tactics};
use crate::nav::{Graph, Link};
use crate::physics::Buttons;
use metamod_ffi::Field;
use std::ffi::CStr;

/// A bot's death, as the rules need to see it.
#[derive(Debug, Clone, Copy)]
pub struct Death {
    /// Both in seconds.
    pub dead_for: f64,
    pub lived_for: f64,
    /// How many more entities the server has room for.
    pub free_entities: usize,
    pub marks: Marks,
}

/// What puts two players on one team.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TeamsBy {
    /// The same model, if `mp_teamplay` was on when the map began.
    Model,
    /// The same team number, if it is not zero.
    Number,
    Nothing,
}

pub trait Mod: Send {
    /// The user info with which a bot joins, on `team` if one is asked for.
    fn user_info(&self, team: Option<&str>, random: &mut fastrand::Rng) -> Vec<(&'static CStr, String)>;

    /// The console commands that take a bot that has connected into the game.
    fn join_commands(&self, team: Option<&str>) -> Vec<String>;

    fn teams_by(&self) -> TeamsBy;

    /// The teams to fill where the server names none.
    fn usual_teams(&self) -> Vec<String>;

    /// What a dead bot presses, given what it pressed last.
    fn respawn_buttons(&self, death: Death, held: Buttons) -> Buttons;

    /// Whether an entity of this class, in lower case, has something for a player.
    fn is_supply(&self, class: &str) -> bool;

    /// What a loose entity of this class is, and how far off it does harm.
    fn role_of(&self, class: &str) -> Option<(Role, f32)>;

    fn new_tactics(&self) -> Box<dyn Tactics>;

    /// The team that an operator means by a word in lower case, or why there is none.
    fn team_named(&self, word: &str) -> Result<String, String> {
        Ok(word.into())
    }

    /// A console command for a bot that wants to be on `team`, and is not in the game. It is asked for every second.
    fn rejoin_command(&self, _marks: &Marks, _team: Option<&str>) -> Option<&'static str> {
        None
    }

    /// What a player that the engine takes to be alive is doing in the game.
    fn bearing_of(&self, _marks: &Marks) -> Bearing {
        Bearing::default()
    }

    /// For a structure that players meet as longer than its box: how far its ends lie from its middle along its yaw,
    /// and half its width.
    fn ends_of(&self, _marks: &Marks) -> Option<(f32, f32)> {
        None
    }

    /// The team whose players have a profile, if only one has.
    fn team_with(&self, _profile: &str) -> Option<i32> {
        None
    }

    /// Whether it wants to `observe`.
    fn keeps_watch(&self) -> bool {
        false
    }

    /// Call when a map's navigation is ready, with every profile's graph.
    fn study(&self, _graphs: &[Graph]) {}

    /// Call on every tick. Returns the links between gates if they have changed, which are for the first profile.
    fn observe(&self, _survey: Survey) -> Option<Vec<Link>> {
        None
    }

    /// Takes in a message to one bot, by its index, or to everyone. Chat may be to a person.
    fn overhear(&self, _to: Option<usize>, _name: &str, _fields: &[Field]) {}

    /// For `surefoot status`: what the teams are trying to do, and why.
    fn plans(&self) -> Vec<String> {
        Vec::new()
    }

    /// For the event log: what has happened in the game since the last call.
    fn news(&self) -> Vec<serde_json::Value> {
        Vec::new()
    }

    /// For `surefoot watch`: the state that it goes by.
    fn snapshot(&self) -> Option<serde_json::Value> {
        None
    }
}
