//! The Metamod plugin: the only code that sees the engine.

mod admission;
mod beams;
mod census;
pub mod commands;
mod console;
mod event_log;
pub mod evobot;
mod files;
mod filling;
mod frame;
mod gibs;
mod level;
mod loader;
mod lookout;
mod map_source;
mod messages;
pub mod names;
mod openings;
pub mod paths;
mod perf;
mod props;
pub mod quota;
mod roster;
mod seat;
mod senses;
pub mod settings;
mod sites;
pub mod spelling;
mod stored_bakes;
mod survey;
mod teams;
mod tracker;
mod turf;
mod viewpoint;
mod watch;

use crate::bot::{Decision, Skills};
use crate::game::ns::{self, NaturalSelection};
use crate::game::{Deathmatch, Mod, Rulebook};
use event_log::EventLog;
use files::Files;
use level::Level;
use metamod_ffi::{CHAT, Engine, Event, Panic, Plugin, release_freed_memory};
use paths::Paths;
use roster::Roster;
use settings::Settings;

pub struct Surefoot {
    paths: Paths,
    settings: Settings,
    files: Files,
    game: Box<dyn Mod>,
    /// The same, if it is that game, which has settings of its own.
    ns: Option<NaturalSelection>,
    /// `None` where Evobot itself is installed.
    evobot: Option<evobot::Evobot>,
    roster: Roster,
    openings: openings::Openings,
    paused_quota: Option<filling::PausedQuota>,
    /// What each member of the roster is about to do. It is kept between frames only for its memory.
    decisions: Vec<(usize, Option<Decision>)>,
    events: EventLog,
    watch: Option<watch::Watch>,
    stopwatch: perf::Stopwatch,
    /// Everything that belongs to the running map.
    level: Option<Level>,
    /// After a panic, bots stand still until the next map or `surefoot reload`.
    is_parked: bool,
    /// Whether it has said that it does not know this mod.
    has_excused_itself: bool,
}

impl Surefoot {
    fn lookout(&mut self) -> Option<&mut lookout::Lookout> {
        self.level.as_mut()?.lookout()
    }

    /// Natural Selection is told by a cvar of its own, which it has not registered yet when a plugin is loaded.
    fn meet_the_game(&mut self, engine: &mut Engine) {
        if self.ns.is_none() && engine.cvar_text(c"mp_combattime").is_some() {
            let ns = NaturalSelection::default();
            self.files.read_playbook(&self.paths).into_iter().for_each(|playbook| ns.set_playbook(playbook));
            engine.overhear(ns::OVERHEARD);
            (self.game, self.ns) = (Box::new(ns.clone()), Some(ns));
        }
        self.ns.iter().for_each(NaturalSelection::begin_map);
        engine.overhear_for_anyone(self.team_rules().map_or(&[], |rules| rules.refusal_messages));
    }

    fn read_files(&mut self, engine: &mut Engine) {
        if let Some(skills) = self.files.read_skills(&self.paths) {
            if skills.named(&self.settings.skill).is_none() {
                self.settings.skill = Skills::USUAL.into();
            }
            self.settings.skills = skills;
        }
        if let Some(rulebook) = self.files.read_rulebook(&self.paths).filter(|_| self.ns.is_none()) {
            self.game = Box::new(Deathmatch::new(rulebook));
            self.level.iter_mut().flat_map(|level| &mut level.ground).for_each(|ground| ground.lookout = None);
        }
        if let Some(ns) = &self.ns {
            self.files.read_playbook(&self.paths).into_iter().for_each(|playbook| ns.set_playbook(playbook));
        }
        self.files.read_sizes(&self.paths);
        self.files.read_settings(&self.paths, &self.settings.skills);
        self.roster.read_names(&self.paths.names());
        self.evobot.iter_mut().for_each(|evobot| evobot.is_pinned = false);
        self.read_evobots_files(engine);
    }
}

impl Plugin for Surefoot {
    fn attach(engine: &mut Engine) -> Self {
        console::install();
        settings::register(engine);
        engine.add_command(c"surefoot");
        engine.overhear(messages::OVERHEARD);
        let paths = Paths::new(engine.game_directory());
        let evobot =
            (!evobot::is_installed(&paths)).then(evobot::Evobot::default).inspect(|_| engine.add_command(c"evobot"));
        let mut plugin = Self {
            paths,
            evobot,
            settings: Settings::default(),
            files: Files::default(),
            game: Box::new(Deathmatch::new(Rulebook::default())),
            ns: None,
            roster: Roster::default(),
            openings: openings::Openings::default(),
            paused_quota: None,
            decisions: Vec::new(),
            events: EventLog::default(),
            watch: None,
            stopwatch: perf::Stopwatch::default(),
            level: None,
            is_parked: false,
            has_excused_itself: false,
        };
        plugin.read_files(engine);
        console::flush(engine);
        plugin
    }

    fn handle(&mut self, engine: &mut Engine, event: Event) {
        match event {
            Event::MapStarted => {
                self.meet_the_game(engine);
                self.read_evobots_files(engine);
                (self.level, self.is_parked) = (Some(Level::new(engine)), false);
                self.roster.await_next_map(self.settings.fill);
                self.watch = self.watch.take().map(|_| watch::Watch::default());
            }
            Event::Frame => {
                self.stopwatch.begin_frame();
                self.start_frame(engine);
                self.stopwatch.end_frame();
            }
            Event::Command(words) => self.run_console_command(engine, &words),
            Event::ClientConnecting(client) => {
                if let Some(level) = self.level.as_mut().filter(|_| self.roster.member_at(client).is_none()) {
                    // The next to come needs a slot too.
                    level.next_review = 0.0;
                }
            }
            Event::ClientLeft(client) => {
                self.roster.note_departure(client);
                self.level.iter_mut().for_each(|level| level.admission.note_departure(engine.time().into()));
            }
            Event::Message(message) => {
                if self.overhear_refusal(engine, &message) {
                    return;
                }
                if self.watch.is_some() && self.game.keeps_watch() {
                    self.events
                        .record(None, watch::message(message.name, Some(message.to.entity().index()), &message.fields));
                }
                if message.name == CHAT {
                    return self.game.overhear(Some(message.to.entity().index()), CHAT, &message.fields);
                }
                return self.roster.seats().filter(|seat| seat.client == message.to).for_each(|seat| {
                    messages::read(&mut seat.hud, &message);
                    self.game.overhear(Some(seat.client.entity().index()), message.name, &message.fields);
                });
            }
            Event::Announcement(name, fields) => {
                if self.watch.is_some() {
                    self.events.record(None, watch::message(name, None, &fields));
                }
                return self.game.overhear(None, name, &fields);
            }
            Event::Sound(sound) => return self.lookout().into_iter().for_each(|lookout| lookout.hear_sound(&sound)),
            Event::WeaponFired(client) => {
                return self
                    .lookout()
                    .into_iter()
                    .for_each(|lookout| lookout.hear_weapon(client, engine.time().into()));
            }
            Event::Intermission => self.level.iter_mut().for_each(|level| level.is_over = true),
            Event::MapEnded => {
                self.level = None;
                self.settings.refresh(engine);
                self.roster.await_next_map(self.settings.fill);
                self.openings.end_map();
                release_freed_memory();
            }
            Event::Unloading => {
                self.level = None;
                self.roster.kick(engine, |_| true);
                release_freed_memory();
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
