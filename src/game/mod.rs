//! What differs from one mod to another.

mod deathmatch;

pub use deathmatch::{Deathmatch, Rulebook};

use crate::bot::{Role, Tactics};
use crate::physics::Buttons;
use std::ffi::CStr;

/// A bot's death, as the rules need to see it.
#[derive(Debug, Clone, Copy)]
pub struct Death {
    /// Both in seconds.
    pub dead_for: f64,
    pub lived_for: f64,
    /// How many more entities the server has room for.
    pub free_entities: usize,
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
}
