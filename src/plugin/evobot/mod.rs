//! Evobot's command and files, for an operator who has replaced it.

mod command;
pub mod config;

use super::paths::Paths;
use super::{Surefoot, files};
use crate::text::TextFile;
use config::Config;
use metamod_ffi::Engine;

pub const TEMPLATE: &str = include_str!("template.cfg");

#[derive(Default)]
pub(super) struct Evobot {
    /// `None` while there is no file.
    pub config: Option<Config>,
    /// The level that all bots have, unless one of Surefoot's own has been chosen since.
    pub level: Option<String>,
    /// A command has changed something, so the file is not read again at a level change.
    pub is_pinned: bool,
    /// The keys that have been named as having no meaning here.
    named: Vec<String>,
}

/// Whether Metamod loads Evobot itself, which then keeps its command and its files.
pub(super) fn is_installed(paths: &Paths) -> bool {
    let list = TextFile::read(&paths.plugin_list()).ok();
    let system = if cfg!(windows) { "win" } else { "lin" };
    list.is_some_and(|list| {
        list.lines()
            .map(|(_, line)| line.to_lowercase())
            .any(|line| line.starts_with(system) && line.contains("evobot_mm"))
    })
}

impl Surefoot {
    /// Evobot reads its file on every map.
    pub(super) fn read_evobots_files(&mut self, engine: &mut Engine) {
        let Some(evobot) = self.evobot.as_mut().filter(|evobot| !evobot.is_pinned) else { return };
        let (path, names) = (self.paths.evobots("evobot.cfg"), self.paths.evobots("evobot_names.txt"));
        if names.exists() {
            self.roster.read_names(&names);
        }
        if !path.exists() {
            (evobot.config, evobot.level) = (None, None);
            return;
        }
        let Ok(text) = TextFile::read(&path).map_err(|fault| files::report([fault])) else { return };
        let (config, faults) = Config::parse(&text);
        files::report(faults);
        for key in &config.ignored {
            if !evobot.named.contains(key) {
                log::info!("{}: `{key}` has no meaning for Surefoot.", path.display());
                evobot.named.push(key.clone());
            }
        }
        config.cvars.iter().for_each(|(name, value)| engine.set_cvar(name, value));
        (evobot.level, evobot.config) = (Some(config.level.clone()), Some(config));
        self.settings.refresh(engine);
    }
}
