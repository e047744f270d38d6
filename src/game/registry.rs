//! The games that there are, and the one that is running.

use super::definition::Definition;
use super::rulebook::Rulebook;
use super::{counter_strike, deathmatch, ns};
use std::ffi::CStr;

const GAMES: [&Definition; 3] = [&ns::DEFINITION, &counter_strike::DEFINITION, &deathmatch::DEFINITION];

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
        let team = teams.find(|(team, name)| {
            [team.id, name, name.trim_end_matches('s')].contains(&word) || team.spellings.contains(&word)
        });
        team.map(|(team, _)| team.id.into())
            .ok_or_else(|| format!("there is no team `{word}`. It can be {}", names.join(" or ")))
    }
}
