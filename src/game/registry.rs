//! The games that there are, and the one that is running.

use super::definition::Definition;
use super::rulebook::Rulebook;
use super::{deathmatch, ns};
use crate::world::UserFields;
use std::ffi::CStr;

const GAMES: [&Definition; 2] = [&ns::DEFINITION, &deathmatch::DEFINITION];

pub(crate) struct Game {
    pub definition: &'static Definition,
    /// The definition's, with the operator's files laid over it.
    pub rules: Rulebook,
}

impl Game {
    pub fn new(definition: &'static Definition) -> Self {
        Self { definition, rules: Rulebook::built_in(definition.rules) }
    }

    pub fn recognise(has_cvar: impl Fn(&CStr) -> bool) -> &'static Definition {
        GAMES.into_iter().find(|game| game.cvar.is_some_and(&has_cvar)).unwrap_or(&deathmatch::DEFINITION)
    }

    /// The team that an operator means by a word in lower case, or why there is none.
    pub fn team_named(&self, word: &str) -> Result<String, String> {
        let Some(rules) = self.definition.teams else { return Ok(word.into()) };
        let names = rules.teams.each_ref().map(|team| team.name.trim_start_matches("the "));
        let mut teams = rules.teams.iter().zip(names);
        let team = teams.find(|(team, name)| [team.id, name, name.trim_end_matches('s')].contains(&word));
        team.map(|(team, _)| team.id.into())
            .ok_or_else(|| format!("there is no team `{word}`. It can be {}", names.join(" or ")))
    }

    /// The console command for a bot that waits in the lobby, where each round may end. It wants to be on `team`.
    pub fn rejoin_command(&self, fields: &UserFields, team: Option<&str>) -> Option<&'static str> {
        let rules = self.definition.teams.filter(|rules| fields.playerclass == rules.lobby_class)?;
        Some(rules.teams.iter().find(|known| Some(known.id) == team).map_or(rules.any_request, |team| team.request))
    }
}
