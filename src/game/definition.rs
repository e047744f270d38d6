//! What a game must say of itself.

use super::teams::TeamRules;
use crate::bot::behaviour::Start;
use crate::bot::perception::{FogOfWar, TeamKnowledge, WeaponStates};
use crate::nav::{Graph, Link};
use crate::physics::{Buttons, MovementModel};
use crate::world::{BodyState, EntityState, UserFields};
use metamod_ffi::Field;
use serde_json::Value;
use std::any::Any;
use std::ffi::CStr;

/// A dead bot, as the rules for coming back need to see it.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Respawn {
    /// Both in seconds.
    pub dead_for: f64,
    pub lived_for: f64,
    /// How many more entities the server has room for.
    pub free_entities: usize,
    pub fields: UserFields,
    /// What it pressed last.
    pub held: Buttons,
}

/// What a game whose teams build must add.
pub(crate) struct Structures {
    /// The classes that it tells apart by name. Any other entity is known by its user fields.
    pub classes: &'static [&'static str],
    /// For a structure that players meet as longer than its box: how far its ends lie from its middle along its yaw, and
    /// half its width.
    pub ends_of: fn(&UserFields) -> Option<(f32, f32)>,
    /// The team whose players have a navigation profile.
    pub team_with: fn(&str) -> i32,
    pub new_observer: fn() -> Box<dyn Observer>,
}

pub(crate) struct Definition {
    /// A cvar that only this game has. The game with none is played wherever no other is recognised.
    pub cvar: Option<&'static CStr>,
    /// Its file under `mods`, and the built-in text of that: how to join, and its weapons and items.
    pub rules_name: &'static str,
    pub rules: &'static str,
    /// The user messages that it reads, with those of a player's screen.
    pub messages: &'static [&'static str],
    pub weapon_states: WeaponStates,
    /// Whether a message says that everyone, and the map, has been put back at the start.
    pub begins_a_round: fn(&str, &[Field]) -> bool,
    pub movement: MovementModel,
    /// If it has two fixed teams, which a player asks to join.
    pub teams: Option<&'static TeamRules>,
    /// What a player is, whom the engine takes to be alive.
    pub body_of: fn(&UserFields) -> BodyState,
    /// What a dead bot presses.
    pub respawn_buttons: fn(Respawn) -> Buttons,
    /// With none, its items lie at fixed spots.
    pub structures: Option<Structures>,
    /// Works out what its match must know of a map, from every profile's graph. It runs on the loader's thread.
    pub chart: fn(&[Graph]) -> Chart,
    pub new_match: fn() -> Box<dyn Match>,
    /// The bottom of a bot's stack of actions, made anew for each life.
    pub first_action: fn() -> Start,
}

/// Each game has a type of its own for it.
pub(crate) type Chart = Box<dyn Any + Send>;

/// What a match is shown, and told.
pub(crate) enum MatchView<'a> {
    /// A map's navigation is ready.
    NewMesh(Chart),
    /// A user message to one bot, by its index, or to everyone. Chat may be to a person.
    Message { to: Option<usize>, name: &'a str, fields: &'a [Field], now: f64 },
    /// A tick, with the first profile's baked graph and what teams 1 and 2 know. A game may put links into `gates`, which
    /// replace those that it gave before.
    Tick { now: f64, graph: &'a Graph<'a>, teams: &'a [TeamKnowledge; 2], gates: &'a mut Option<Vec<Link>> },
}

/// What one team intends and believes.
pub(crate) struct Outlook {
    /// As the census has it.
    pub team: &'static str,
    pub name: &'static str,
    pub plan: Option<String>,
    /// Each place where it expects enemies, with how many.
    pub enemies: Vec<(glam::Vec3, f32)>,
}

/// The state that all bots share on one map. A game's actions borrow it with `Situation::with_match`.
pub(crate) trait Match: Any + Send {
    fn notice(&mut self, view: MatchView);

    /// For `surefoot status`: what the teams are trying to do, and why.
    fn plans(&self) -> Vec<String>;

    /// For `surefoot watch`, in a game whose teams keep a belief.
    fn outlooks(&self) -> Vec<Outlook> {
        Vec::new()
    }

    /// What its teams can tell of each other's entities, if the game shows them any.
    fn fog(&self) -> Option<FogOfWar>;

    /// While a round is over: the id of the team that has won it, if that is known.
    fn outcome(&self) -> Option<Option<&'static str>> {
        self.is_between_rounds().then_some(None)
    }

    /// While it is, what the teams knew of each other is forgotten.
    fn is_between_rounds(&self) -> bool {
        false
    }
}

/// Writes what happens in a game to the event log. It sees the true state, so it is kept apart from the match.
pub(crate) trait Observer: Send {
    fn overhear(&mut self, to: Option<usize>, name: &str, fields: &[Field], now: f64);

    /// The events since the last call.
    fn compare(&mut self, players: &[EntityState], others: &[EntityState], now: f64) -> Vec<Value>;

    /// For `surefoot watch`.
    fn state(&self) -> Value;
}
