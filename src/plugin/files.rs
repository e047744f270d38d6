//! Reads the operator's files. Each is laid over what is built in, but for the regulars and the chat, which replace it.

use super::chat::{self, Lines};
use super::map_settings::MapSettings;
use super::paths::Paths;
use super::quota::Sizes;
use super::regulars;
use super::settings;
use super::spelling::lookalikes;
use crate::bot::Skills;
use crate::game::counter_strike::{self, Buying};
use crate::game::ns::{self, Playbook};
use crate::game::{Game, Rulebook};
use crate::text::{Sheet, TextError, TextFile};
use metamod_ffi::Engine;
use std::collections::BTreeMap;
use std::ffi::CStr;
use std::path::Path;
use std::sync::Arc;

type Values = BTreeMap<&'static CStr, String>;

#[derive(Default)]
pub(super) struct Files {
    pub sizes: Sizes,
    pub map_settings: MapSettings,
    pub chat: Lines,
    pub playbook: Arc<Playbook>,
    pub buying: Arc<Buying>,
    /// Whether there are rules for the running mod.
    pub knows_the_mod: bool,
    /// What `surefoot.cfg` says, and what all the files said when cvars were last set from them.
    settings: Values,
    applied: Values,
    skills_sheet: Sheet,
    sizes_sheet: Sheet,
    regulars_sheet: Sheet,
    mod_sheets: [Sheet; 2],
    playbook_sheet: Sheet,
    buying_sheet: Sheet,
}

pub(super) fn report(faults: impl IntoIterator<Item = TextError>) {
    faults.into_iter().for_each(|fault| log::error!("{fault}"));
}

/// Names the encoding where it had to be guessed.
pub(super) fn read(path: &Path) -> Result<TextFile, TextError> {
    let (file, doubt) = TextFile::read_with_doubt(path)?;
    doubt.iter().for_each(|doubt| log::warn!("{doubt}."));
    Ok(file)
}

/// The same, with `default` for a file that is not there. It names those that may have been meant for it.
pub(super) fn read_or(path: &Path, default: &str) -> Result<TextFile, TextError> {
    lookalikes(path).iter().for_each(|warning| log::warn!("{warning}."));
    if path.exists() { read(path) } else { Ok(TextFile::new(path, default)) }
}

/// `None` if it cannot be read.
pub(super) fn open(path: &Path, default: &str) -> Option<TextFile> {
    read_or(path, default).map_err(|fault| report([fault])).ok()
}

impl Files {
    pub fn read_settings(&mut self, paths: &Paths, skills: &Skills) {
        let Some(file) = open(&paths.settings(), "") else { return };
        let lines = settings::parse(&file, skills.clone());
        self.settings = lines.filter_map(|line| line.map_err(|fault| report([fault])).ok()).collect();
    }

    /// Sets only the cvars whose values in the files have changed, so that what the console has set stays.
    pub fn apply_settings(&mut self, engine: &mut Engine, outranking: &[(&'static CStr, String)]) {
        let filed: Values = self.settings.clone().into_iter().chain(outranking.iter().cloned()).collect();
        let changed = filed.iter().filter(|&(name, value)| self.applied.get(name) != Some(value));
        changed.for_each(|(name, value)| engine.set_cvar(name, value));
        self.applied = filed;
    }

    /// Has a cvar set from the files the next time, changed or not.
    pub fn forget_setting(&mut self, name: &CStr) {
        self.applied.remove(name);
    }

    pub fn read_skills(&mut self, paths: &Paths) -> Option<Skills> {
        let (file, mut skills) = (open(&paths.skills(), "")?, Skills::default());
        report(skills.read(&file, &mut self.skills_sheet));
        Some(skills)
    }

    pub fn read_sizes(&mut self, paths: &Paths) {
        let Some(file) = open(&paths.sizes(), "") else { return };
        let (sizes, faults) = Sizes::read(&file, &mut self.sizes_sheet);
        self.sizes = sizes;
        report(faults);
    }

    pub fn read_map_settings(&mut self, paths: &Paths, skills: &Skills) {
        open(&paths.own_file("maps.cfg"), "").iter().for_each(|file| report(self.map_settings.read(file, skills)));
    }

    pub fn read_chat(&mut self, paths: &Paths) {
        let Some(file) = open(&paths.own_file("chat.cfg"), chat::DEFAULT_TEXT) else { return };
        let (lines, faults) = Lines::read(&file);
        self.chat = lines;
        report(faults);
    }

    pub fn read_regulars(&mut self, paths: &Paths, skills: &Skills, game: &Game) -> Option<Vec<regulars::Regular>> {
        let file = open(&paths.own_file("regulars.cfg"), regulars::DEFAULT_TEXT)?;
        let is_a_weapon = |word: &str| game.rules.catalogue.weapon_named(word).is_some() || Game::has_the_weapon(word);
        let (regulars, faults) = regulars::read(&file, &mut self.regulars_sheet, skills, &is_a_weapon);
        report(faults);
        Some(regulars)
    }

    pub fn read_playbook(&mut self, paths: &Paths) -> Option<Playbook> {
        let (file, mut playbook) = (open(&paths.playbook(), "")?, Playbook::default());
        report(playbook.read(&file, &mut self.playbook_sheet));
        Some(playbook)
    }

    /// Lays the game's own file over what is built in, and the file of the mod's folder over that.
    pub fn read_rules(&mut self, paths: &Paths, game: &mut Game) {
        let (definition, folder) = (game.definition, paths.mod_name());
        self.knows_the_mod = definition.cvar.is_some()
            || folder == definition.rules_name
            || Game::shipped_rules_of(&folder).is_some()
            || paths.rules_of(&folder).exists();
        if definition.rules_name == ns::DEFINITION.rules_name {
            self.playbook = self.read_playbook(paths).map_or(self.playbook.clone(), Arc::new);
        }
        let layers = [definition.rules_name]
            .into_iter()
            .chain(Some(folder.as_str()).filter(|name| *name != definition.rules_name));
        let mut rules = Rulebook::built_in(definition.rules);
        for (layer, sheet) in layers.zip(&mut self.mod_sheets) {
            let Some(file) = open(&paths.rules_of(layer), Game::shipped_rules_of(layer).unwrap_or_default()) else {
                return;
            };
            report(rules.read(&file, sheet));
        }
        game.rules = rules;
        if definition.rules_name == counter_strike::DEFINITION.rules_name {
            self.buying = self.read_buying(paths, &game.rules).map_or(self.buying.clone(), Arc::new);
        }
    }

    pub fn read_buying(&mut self, paths: &Paths, rules: &Rulebook) -> Option<Buying> {
        let (file, mut buying) = (open(&paths.buying(), "")?, Buying::built_in());
        report(buying.read(&file, rules, &mut self.buying_sheet));
        Some(buying)
    }
}
