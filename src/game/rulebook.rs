//! A game's file under `mods`: how to join it, and its weapons and items.

use super::Physique;
use crate::bot::catalogue::{Catalogue, Dialect, words};
use crate::text::{Objection, Sheet, TextError, TextFile, one_of, parse_switch};
use std::ffi::CStr;

/// What puts two players on one team.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TeamsBy {
    /// The same model, if `mp_teamplay` was on when the map began.
    Model,
    /// The same team number, if it is not zero.
    Number,
    Nothing,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Rulebook {
    models: Vec<String>,
    pub(crate) teams_by: TeamsBy,
    /// With `;` between the commands.
    join: String,
    pub(crate) catalogue: Catalogue,
    pub(crate) physique: Physique,
}

/// Half-Life's.
impl Default for Rulebook {
    fn default() -> Self {
        Self::built_in(Self::DEFAULT_TEXT)
    }
}

impl Rulebook {
    pub const DEFAULT_TEXT: &str = include_str!("../../config/mods/valve.cfg");
    pub(crate) const COUNTER_STRIKE_TEXT: &str = include_str!("../../config/mods/cstrike.cfg");

    pub fn counter_strike() -> Self {
        Self::built_in(Self::COUNTER_STRIKE_TEXT)
    }

    pub(crate) fn built_in(text: &str) -> Self {
        let (models, join, catalogue, physique) = Default::default();
        let mut rulebook = Self { models, teams_by: TeamsBy::Model, join, catalogue, physique };
        rulebook.read(&TextFile::new("the built-in rules", text), &mut Sheet::default());
        rulebook
    }

    /// Changes and adds whatever is in a file.
    pub fn read(&mut self, file: &TextFile, sheet: &mut Sheet) -> Vec<TextError> {
        let (mut own, mut inherits) = (Catalogue::default(), true);
        let faults = sheet.read(file, |section, key, value| match section {
            "" => Err(Objection::Because(format!("`{key}` must be under a heading, such as [game]"))),
            "game" if key == "inherit" => {
                inherits = parse_switch(value).ok_or("1 or 0".to_string())?;
                Ok(())
            }
            "game" => self.set(key, value),
            _ => self.catalogue.set(section, key, value).and_then(|()| own.set(section, key, value)),
        });
        if !inherits {
            self.catalogue.replace_classes(own);
        }
        faults
    }

    fn set(&mut self, key: &str, value: &str) -> Result<(), Objection> {
        const TEAMS: [(&str, TeamsBy); 3] =
            [("model", TeamsBy::Model), ("number", TeamsBy::Number), ("none", TeamsBy::Nothing)];
        let is_model = |word: &String| word.chars().all(|c| c.is_ascii_alphanumeric() || "_-".contains(c));
        match key {
            "models" => {
                let models = Some(words(value)).filter(|models| !models.is_empty() && models.iter().all(is_model));
                self.models = models.ok_or("names of letters, digits, `_` and `-`".to_string())?;
            }
            "teams" => self.teams_by = one_of(value, &TEAMS)?,
            "join" => self.join = value.into(),
            _ if Dialect::KEYS.contains(&key) => self.catalogue.dialect.set(key, value)?,
            _ if Physique::KEYS.contains(&key) => self.physique.set(key, value)?,
            _ => self.catalogue.tempo.set(key, value)?,
        }
        Ok(())
    }

    pub(crate) fn models(&self) -> &[String] {
        &self.models
    }

    /// The user info with which a bot joins, on `team` if one is asked for. A game with no models needs none.
    pub(crate) fn user_info(
        &self,
        team: Option<&str>,
        model: Option<&str>,
        colours: [u8; 2],
    ) -> Vec<(&'static CStr, String)> {
        let Some(model) = model.filter(|_| !self.models.is_empty()) else { return Vec::new() };
        vec![
            (c"model", team.filter(|_| self.teams_by == TeamsBy::Model).unwrap_or(model).into()),
            (c"topcolor", colours[0].to_string()),
            (c"bottomcolor", colours[1].to_string()),
            // The bot chooses its own weapon, where the game lets it.
            (c"cl_autowepswitch", "0".into()),
        ]
    }

    /// The console commands that take a bot that has connected into the game.
    pub(crate) fn join_commands(&self, team: Option<&str>) -> Vec<String> {
        let commands = self.join.split(';').map(|command| command.trim().replace("{team}", team.unwrap_or("")));
        commands.filter(|command| !command.is_empty()).collect()
    }

    /// The teams to fill where the server names none.
    pub(crate) fn usual_teams(&self) -> Vec<String> {
        match self.teams_by {
            TeamsBy::Model => self.models.iter().take(2).cloned().collect(),
            TeamsBy::Number => vec!["1".into(), "2".into()],
            TeamsBy::Nothing => Vec::new(),
        }
    }
}
