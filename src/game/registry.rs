//! The games that there are, and the one that is running.

use super::definition::Definition;
use super::rulebook::Rulebook;
use super::teams::Team;
use super::{adrenaline, counter_strike, deathmatch, ns};
use once_cell::sync::Lazy;
use std::ffi::CStr;

const GAMES: [&Definition; 4] =
    [&ns::DEFINITION, &counter_strike::DEFINITION, &adrenaline::DEFINITION, &deathmatch::DEFINITION];
static BUILT_IN: Lazy<[Rulebook; GAMES.len()]> = Lazy::new(|| GAMES.map(|game| Rulebook::built_in(game.rules)));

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

    /// The file that is built in for a mod with no code of its own, by the name of its folder.
    pub fn shipped_rules_of(folder: &str) -> Option<&'static str> {
        match folder {
            "dmc" => Some(include_str!("../../config/mods/dmc.cfg")),
            "gearbox" => Some(include_str!("../../config/mods/gearbox.cfg")),
            _ => None,
        }
    }

    /// The team that an operator means by a word in lower case, or why there is none.
    pub fn team_named(&self, word: &str) -> Result<String, String> {
        let Some(rules) = self.definition.teams else { return Ok(word.into()) };
        let team = rules.teams.iter().find(|team| team.words().any(|known| known == word));
        let names = || rules.teams.each_ref().map(Team::word).join(" or ");
        team.map(|team| team.id.into()).ok_or_else(|| format!("there is no team `{word}`. It can be {}", names()))
    }

    /// Whether any game has a weapon of that name, by its built-in rules.
    pub fn has_the_weapon(word: &str) -> bool {
        BUILT_IN.iter().any(|rules| rules.catalogue.weapon_named(word).is_some())
    }

    /// The same for a player's model.
    pub fn has_the_model(model: &str) -> bool {
        let mut teams = GAMES.iter().flat_map(|game| game.teams).flat_map(|rules| &rules.teams);
        teams.any(|team| team.models.contains(&model))
            || BUILT_IN.iter().flat_map(Rulebook::models).any(|it| it == model)
    }
}
