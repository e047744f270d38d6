//! The Metamod plugin: the only code that sees the engine.

mod beams;
pub mod commands;
mod console;
mod event_log;
mod frame;
mod level;
mod loader;
pub mod paths;
mod props;
mod roster;
mod senses;
pub mod settings;
mod tracker;
mod watch;

use crate::game::{Deathmatch, Mod};
use event_log::EventLog;
use level::Level;
use metamod_ffi::{Engine, Event, Panic, Plugin};
use paths::Paths;
use roster::Roster;
use settings::Settings;

pub struct Surefoot {
    paths: Paths,
    settings: Settings,
    game: Box<dyn Mod>,
    roster: Roster,
    events: EventLog,
    watch: Option<watch::Watch>,
    /// Everything that belongs to the running map.
    level: Option<Level>,
    /// After a panic, bots stand still until the next map or `surefoot reload`.
    is_parked: bool,
}

impl Surefoot {
    fn read_files(&mut self, engine: &mut Engine) {
        settings::apply_file(engine, &self.paths.settings());
        self.settings.refresh(engine);
        self.roster.read_names(&self.paths.names());
    }
}

impl Plugin for Surefoot {
    fn attach(engine: &mut Engine) -> Self {
        console::install();
        settings::register(engine);
        engine.add_command(c"surefoot");
        let mut plugin = Self {
            paths: Paths::new(engine.game_directory()),
            settings: Settings::default(),
            game: Box::new(Deathmatch),
            roster: Roster::default(),
            events: EventLog::default(),
            watch: None,
            level: None,
            is_parked: false,
        };
        plugin.read_files(engine);
        console::flush(engine);
        plugin
    }

    fn handle(&mut self, engine: &mut Engine, event: Event) {
        match event {
            Event::MapStarted => {
                (self.level, self.is_parked) = (Some(Level::new(engine)), false);
                self.roster.await_next_map();
                self.watch = self.watch.take().map(|_| watch::Watch::default());
            }
            Event::Frame => self.start_frame(engine),
            Event::Command(words) => self.run_command(engine, words.get(1..).unwrap_or_default()),
            Event::ClientLeft(client) => self.roster.note_departure(client),
            Event::MapEnded => {
                self.level = None;
                self.roster.await_next_map();
            }
            Event::Unloading => {
                self.level = None;
                self.roster.kick(engine, |_| true);
            }
        }
        self.events.flush();
        console::flush(engine);
    }

    fn recover(&mut self, engine: &mut Engine, hook: &str, panic: &Panic) {
        if !std::mem::replace(&mut self.is_parked, true) {
            let (version, map) = (crate::VERSION, engine.map_name());
            log::error!(
                "version {version} panicked in {hook} on map `{map}`: {panic}. Bots are parked until the next map or `surefoot reload`."
            );
        }
        if let Some(level) = &mut self.level {
            level.unload();
        }
        console::flush(engine);
    }
}
