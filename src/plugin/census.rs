//! Who is on the server besides our bots, and on which team.

use crate::game::{Rulebook, TeamsBy};
use metamod_ffi::abi::{EntVars, flags};
use metamod_ffi::{Client, Engine};

pub(super) fn is_spectator(vars: &EntVars) -> bool {
    vars.iuser[0] != 0 || vars.flags & (flags::SPECTATOR | flags::PROXY) != 0
}

/// In lower case.
pub(super) fn team_of(engine: &Engine, client: Client, by: TeamsBy) -> Option<String> {
    match by {
        TeamsBy::Model => Some(engine.user_info(client, c"model").to_lowercase()).filter(|model| !model.is_empty()),
        TeamsBy::Number => engine.vars(client.entity()).filter(|vars| vars.team != 0).map(|vars| vars.team.to_string()),
        TeamsBy::Nothing => None,
    }
}

pub(super) struct Census {
    /// The game reads both when a map begins, whatever they are set to later.
    is_teamplay: bool,
    listed_teams: Vec<String>,
}

impl Census {
    pub fn new(engine: &Engine) -> Self {
        let list = engine.cvar_text(c"mp_teamlist").unwrap_or_default().to_lowercase();
        Self {
            is_teamplay: engine.cvar_number(c"mp_teamplay").is_some_and(|value| value > 0.0),
            listed_teams: list.split(';').map(str::trim).filter(|team| !team.is_empty()).map(String::from).collect(),
        }
    }

    pub fn teams_by(&self, game: &Rulebook) -> TeamsBy {
        Some(game.teams_by).filter(|&by| by != TeamsBy::Model || self.is_teamplay).unwrap_or(TeamsBy::Nothing)
    }

    /// The teams that bots are spread over: the server's list, or else those `in_use` and enough more to make two.
    pub fn teams<'a>(&self, game: &Rulebook, in_use: impl Iterator<Item = &'a String>) -> Vec<String> {
        match self.teams_by(game) {
            TeamsBy::Model if !self.listed_teams.is_empty() => self.listed_teams.clone(),
            TeamsBy::Model => {
                let mut teams: Vec<String> = in_use.cloned().collect();
                teams.sort();
                teams.dedup();
                let more: Vec<String> = game.usual_teams().into_iter().filter(|team| !teams.contains(team)).collect();
                teams.extend(more.into_iter().take(2_usize.saturating_sub(teams.len())));
                teams
            }
            TeamsBy::Number => game.usual_teams(),
            TeamsBy::Nothing => Vec::new(),
        }
    }

    /// The only teams that there are on this map. It is empty if any model makes one, or none does.
    pub fn listed_teams(&self, game: &Rulebook) -> Vec<String> {
        if self.teams_by(game) == TeamsBy::Model { self.listed_teams.clone() } else { Vec::new() }
    }
}
