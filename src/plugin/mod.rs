//! The Metamod plugin: the only code that sees the engine.

mod admission;
mod arms;
mod beams;
mod capture;
mod cast;
mod census;
mod chat;
pub mod commands;
mod company;
mod console;
mod event_log;
pub mod evobot;
mod evobot_config;
mod files;
mod filling;
mod frame;
pub mod interface;
mod joining;
mod learning;
mod level;
mod loader;
mod lobby;
mod map_settings;
mod map_source;
mod marks;
mod matches;
mod menu;
mod mouse;
pub mod names;
mod navigation;
mod open_menus;
mod openings;
mod opponents;
mod own_world;
pub mod paths;
mod perf;
mod play_settings;
mod posture;
mod preparation;
mod profile_mesh;
mod props;
pub mod quota;
mod ratings;
#[doc(hidden)]
pub mod readers;
mod regulars;
mod roster;
mod rounds;
mod scripting;
mod seat;
mod senses;
pub mod settings;
pub mod spelling;
mod state;
mod stored_bakes;
mod tactics;
mod talking;
mod team_watch;
mod teams;
mod watch;
mod worker;

pub use state::Surefoot;

use crate::bot::perception::read_message;
use crate::bot::{Ladder, Skills};
use crate::game::{Game, deathmatch, ns};
use event_log::EventLog;
use files::Files;
use level::{Level, Stage};
use metamod_ffi::{CHAT, Client, Engine, Event, Field, Panic, Plugin, release_freed_memory};
use navigation::Navigation;
use paths::Paths;
use roster::Roster;
use settings::Settings;
use std::any::Any;

impl Surefoot {
    /// A game is told by a cvar of its own, which it has not registered yet when a plugin is loaded.
    fn meet_the_game(&mut self, engine: &mut Engine) {
        let definition = Game::recognise(|cvar| engine.cvar_text(cvar).is_some());
        if definition.cvar != self.game.definition.cvar {
            self.game = Game::new(definition);
            engine.overhear(definition.messages);
            self.read_the_rules(engine);
        }
        engine.overhear_for_anyone(definition.teams.map_or(&[], |rules| rules.refusal_messages));
    }

    fn read_the_rules(&mut self, engine: &Engine) {
        let before = self.game.rules.catalogue.clone();
        self.files.read_rules(&self.paths, &mut self.game);
        let catalogue = &self.game.rules.catalogue;
        engine.overhear_too(catalogue.dialect.carried_message.as_deref());
        for member in &mut self.roster.members {
            member.taste_basis = Default::default();
            member.bot.knowledge.hud.learn_from(catalogue);
        }
        self.publish_the_rules();
        if let Some(Level { capture, navigation, .. }) = &mut self.level {
            capture.forget_the_classes();
            navigation.iter_mut().filter(|_| *catalogue != before).for_each(|navigation| navigation.items = None);
        }
    }

    /// Natural Selection has settings of its own.
    fn natural_selection(&mut self) -> Option<&mut ns::State> {
        (&mut *self.level.as_mut()?.game as &mut dyn Any).downcast_mut()
    }

    fn configure_the_match(&mut self, engine: &Engine) {
        self.configure_the_rounds(engine);
        self.configure_the_turns();
        let (options, playbook) = (self.settings.ns, self.files.playbook.clone());
        self.natural_selection()
            .into_iter()
            .for_each(|state| (state.options, state.playbook) = (options, playbook.clone()));
    }

    /// Takes in a user message to one player, or to everyone.
    fn overhear(&mut self, engine: &Engine, to: Option<Client>, name: &str, fields: &[Field]) {
        let (now, index) = (f64::from(engine.time()), to.map(|client| client.entity().index()));
        let Some(level) = &mut self.level else { return };
        if self.watch.is_some() && (to.is_none() || self.game.definition.cvar.is_some()) {
            self.events.record(None, watch::message(name, index, fields));
        }
        if (self.game.definition.begins_a_round)(name, fields) {
            let mut inspection = level.navigation.as_mut().and_then(Navigation::inspection_mut);
            self.roster.members.iter_mut().for_each(|member| member.bot.begin_anew(now, inspection.as_deref_mut()));
            level.capture.hurry();
        }
        let mut is_for_a_bot = false;
        for member in &mut self.roster.members {
            if member.seat.as_ref().is_some_and(|seat| to.is_none_or(|to| to == seat.client)) {
                read_message(&mut member.bot.knowledge.hud, name, fields, self.game.definition.weapon_states, now);
                is_for_a_bot = true;
            }
        }
        if is_for_a_bot || to.is_none() || name == CHAT {
            level.overhear(index, name, fields, now);
        }
    }

    fn read_files(&mut self, engine: &mut Engine) {
        if let Some(skills) = self.files.read_skills(&self.paths) {
            if skills.named(&self.settings.skill).is_none() {
                self.settings.skill = Skills::USUAL.into();
            }
            self.settings.skills = skills;
        }
        self.play_settings.ladder = Ladder::of(&self.settings.skills);
        self.read_the_rules(engine);
        if let Some(regulars) = self.files.read_regulars(&self.paths, &self.settings.skills, &self.game) {
            self.roster.renew_the_regulars(regulars);
        }
        self.files.read_chat(&self.paths);
        self.files.map_settings.lift(engine);
        self.files.read_map_settings(&self.paths, &self.settings.skills);
        self.files.read_sizes(&self.paths);
        self.files.read_settings(&self.paths, &self.settings.skills);
        self.roster.cast.read_names(&self.paths.names());
        self.evobot.iter_mut().for_each(|evobot| evobot.is_pinned = false);
        self.read_evobots_files(engine);
    }
}

impl Plugin for Surefoot {
    fn attach(engine: &mut Engine) -> Self {
        console::install();
        settings::register(engine);
        engine.add_command(c"surefoot");
        engine.overhear(deathmatch::DEFINITION.messages);
        let paths = Paths::new(engine.game_directory());
        let evobot = (!evobot::is_installed(&paths))
            .then(evobot_config::Evobot::default)
            .inspect(|_| engine.add_command(c"evobot"));
        let mut plugin = Self {
            paths,
            evobot,
            settings: Settings::default(),
            play_settings: Default::default(),
            files: Files::default(),
            game: Game::new(&deathmatch::DEFINITION),
            roster: Roster::default(),
            openings: openings::Openings::default(),
            paused_quota: None,
            ratings: Default::default(),
            stays: Default::default(),
            menus: Vec::new(),
            notices: Vec::new(),
            maps_played: 0,
            has_announced_itself: false,
            decisions: Vec::new(),
            events: EventLog::default(),
            watch: None,
            stopwatch: perf::Stopwatch::default(),
            level: None,
            is_parked: false,
            has_excused_itself: false,
        };
        plugin.read_files(engine);
        plugin.claim_the_menus_commands(engine);
        console::flush(engine);
        plugin
    }

    fn handle(&mut self, engine: &mut Engine, event: Event) {
        match event {
            Event::MapStarted => {
                self.meet_the_game(engine);
                self.read_evobots_files(engine);
                self.maps_played += 1;
                let seed = self.settings.seed.wrapping_add(self.maps_played);
                (self.level, self.is_parked) = (Some(Level::new(engine, &self.paths, &self.game, seed)), false);
                self.publish_the_rules();
                if !std::mem::replace(&mut self.has_announced_itself, true) {
                    interface::announce_arrival(engine);
                }
                self.configure_the_match(engine);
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
                if let Some(level) = &mut self.level {
                    level.admission.note_departure(engine.time().into());
                    level.census.note_departure(client);
                }
            }
            Event::Message(message) if self.overhear_refusal(engine, &message) => return,
            Event::Message(message) => return self.overhear(engine, Some(message.to), message.name, &message.fields),
            Event::Announcement(name @ learning::DEATH_MESSAGE, fields) => {
                self.note_death(engine, &fields);
                self.note_kill(engine, &fields);
                return self.overhear(engine, None, name, &fields);
            }
            Event::Announcement(name, fields) => {
                self.follow_the_vote(engine, name, &fields);
                return self.overhear(engine, None, name, &fields);
            }
            Event::Sound(sound) => {
                let (catalogue, now) = (&self.game.rules.catalogue, engine.time().into());
                return self.level.iter_mut().for_each(|level| level.capture.hear_sound(&sound, catalogue, now));
            }
            Event::WeaponFired(client) => {
                return self.level.iter_mut().for_each(|level| level.capture.hear_weapon(client, engine.time().into()));
            }
            Event::Intermission => {
                self.level.iter_mut().for_each(|level| level.stage = Stage::Intermission);
                self.prompt_any_bot(engine, chat::Occasion::RoundOver, None);
            }
            Event::MapEnded => {
                self.level = None;
                interface::exchange().end_the_map();
                self.notices.clear();
                self.close_menus(engine, |_| true);
                self.files.map_settings.lift(engine);
                self.settings.refresh(engine, &mut self.play_settings);
                self.roster.await_next_map(self.settings.fill);
                self.openings.end_map();
                release_freed_memory();
            }
            Event::Unloading => {
                interface::announce_departure(engine);
                self.level = None;
                self.files.map_settings.lift(engine);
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
