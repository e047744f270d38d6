//! Whatever belongs to the running map. It is one value, dropped at the level change.

use super::admission::Admission;
use super::beams::Overlay;
use super::capture::Capture;
use super::census::Census;
use super::chat::Typists;
use super::event_log::EventLog;
use super::loader::{Loader, Patience, Task};
use super::map_source::{MapFiles, read_map};
use super::marks::HalfMarks;
use super::navigation::Navigation;
use super::paths::Paths;
use super::preparation::{Cache, Order, Plan, Prepared};
use super::roster::Roster;
use super::senses;
use super::team_watch::TeamWatch;
use crate::bot::Skill;
use crate::bot::perception::TeamKnowledge;
use crate::game::{Game, Match, MatchView, Observer, Physique};
use crate::map::Map;
use crate::physics::{FallDamage, MovementModel, Rules};
use metamod_ffi::{Client, Engine, Field, release_freed_memory};
use serde_json::json;
use std::sync::Arc;

/// How often the heap's free pages are given back to the system, in game seconds.
const HEAP_TRIM_SECONDS: f64 = 30.0;

type Physics = (Rules, FallDamage);

/// The last attempt to load the navigation, with the server's physics at that time.
pub(super) enum Attempt {
    /// No bot has needed the map yet.
    NotMade,
    Loading(Physics, Loader),
    /// Whatever came of it.
    Over(Physics),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Stage {
    Play,
    Intermission,
}

pub(super) struct Level {
    pub name: String,
    /// They are read as the map begins, as that takes too long for a frame, and parsed when a bot needs them.
    files: Option<MapFiles>,
    map: Option<Arc<Map>>,
    movement: MovementModel,
    physique: Physique,
    pub navigation: Option<Navigation>,
    pub attempt: Attempt,
    pub stage: Stage,
    pub capture: Capture,
    pub game: Box<dyn Match>,
    pub observer: Option<Box<dyn Observer>>,
    /// Of teams 1 and 2, in a game that has a fog of war.
    pub team_knowledge: [TeamKnowledge; 2],
    /// The routes of a `verify` that is waiting for the mesh.
    pub pending_inspection: Option<usize>,
    pub overlay: Option<Overlay>,
    pub half_marks: HalfMarks,
    pub census: Census,
    /// Since when the number of bots has not been the quota's.
    pub unsettled_since: Option<f64>,
    pub admission: Admission,
    pub teams: TeamWatch,
    pub typists: Typists<Client>,
    pub is_in_a_round: bool,
    /// As of the last review.
    pub people: Vec<Client>,
    pub awaits_people: bool,
    /// The bot that is going home, and when.
    pub leaver: Option<(Client, f64)>,
    /// The index of each player whom bots have adapted to, with their skill against that player.
    pub rated: Vec<(usize, Skill)>,
    /// The operator's words for weapons that have been checked against this game.
    pub weapon_words: Vec<String>,
    pub last_review: Option<f64>,
    pub next_review: f64,
    next_heap_trim: f64,
}

impl Level {
    pub fn new(engine: &Engine, paths: &Paths, game: &Game, seed: u64) -> Self {
        let (game, physique) = (game.definition, game.rules.physique);
        Self {
            name: engine.map_name().into(),
            files: read_map(engine, paths, &engine.map_name()).ok(),
            map: None,
            movement: game.movement,
            physique,
            navigation: None,
            attempt: Attempt::NotMade,
            stage: Stage::Play,
            capture: Capture::default(),
            game: (game.new_match)(),
            observer: game.structures.as_ref().map(|structures| (structures.new_observer)()),
            team_knowledge: Default::default(),
            pending_inspection: None,
            overlay: None,
            half_marks: HalfMarks::default(),
            census: Census::new(engine, game.teams),
            unsettled_since: None,
            admission: Admission::new(engine),
            teams: TeamWatch::default(),
            typists: Typists::new(seed),
            is_in_a_round: false,
            people: Vec::new(),
            awaits_people: false,
            leaver: None,
            rated: Vec::new(),
            weapon_words: Vec::new(),
            last_review: None,
            next_review: 0.0,
            next_heap_trim: f64::from(engine.time()) + HEAP_TRIM_SECONDS,
        }
    }

    /// Takes in a message to one player, by its index, or to everyone.
    pub fn overhear(&mut self, to: Option<usize>, name: &str, fields: &[Field], now: f64) {
        if self.census.overhear(name, fields) {
            self.capture.hurry();
        }
        self.game.notice(MatchView::Message { to, name, fields, now });
        self.observer.iter_mut().for_each(|observer| observer.overhear(to, name, fields, now));
    }

    pub fn unload(&mut self) {
        (self.navigation, self.attempt) = (None, Attempt::NotMade);
    }

    pub fn was_asked_for(&self) -> bool {
        !matches!(self.attempt, Attempt::NotMade)
    }

    /// Whether the map has not been loaded yet, or the server's physics have changed since it was.
    pub fn is_out_of_date(&self, engine: &Engine) -> bool {
        match self.attempt {
            Attempt::NotMade => true,
            Attempt::Loading((rules, _), _) => rules != self.physics(engine).0,
            Attempt::Over(physics) => physics != self.physics(engine),
        }
    }

    fn physics(&self, engine: &Engine) -> Physics {
        (senses::rules(engine, self.movement), senses::fall_damage(engine))
    }

    /// Starts to load the navigation, or to bake it. Whatever is in use stays until there is something better.
    pub fn load(&mut self, engine: &Engine, paths: &Paths, game: &Game, cache: Cache, events: &mut EventLog) {
        let physics @ (rules, fall_damage) = self.physics(engine);
        self.attempt = Attempt::Over(physics);
        let (paths, name, catalogue) = (paths.clone(), self.name.clone(), game.rules.catalogue.clone());
        let order =
            Order { paths, name, game: game.definition, physique: self.physique, catalogue, rules, fall_damage, cache };
        let task = match self.map.clone() {
            // An operator who has changed a file hears of its faults at once.
            Some(map) => Plan::new(order, map).map(Task::CarryOut).map_err(|error| error.to_string()),
            None => {
                let files = self.files.take().map_or_else(|| read_map(engine, &order.paths, &self.name), Ok);
                files.map(|files| Task::Read(files, order))
            }
        };
        match task.and_then(|task| Loader::begin(task, engine.time().into()).map_err(|error| error.to_string())) {
            Ok(loader) => self.attempt = Attempt::Loading(physics, loader),
            Err(cause) => self.report_failure(&cause, events),
        }
    }

    /// Takes up whatever a thread has finished.
    pub fn poll(&mut self, patience: Patience, roster: &mut Roster, events: &mut EventLog) {
        self.navigation.iter_mut().for_each(|navigation| navigation.tactics.poll());
        let Attempt::Loading(physics, loader) = &mut self.attempt else { return };
        let Some(result) = loader.poll(patience) else { return };
        self.attempt = Attempt::Over(*physics);
        match result {
            Ok(prepared) => self.adopt(prepared, roster, events),
            Err(cause) => self.report_failure(&cause, events),
        }
    }

    /// What is freed in play stays resident, and over many maps the gaps that it leaves add up.
    pub fn trim_the_heap(&mut self, now: f64) {
        // A thread of low priority may hold one of the allocator's locks for longer than a frame.
        let has_a_thread = matches!(self.attempt, Attempt::Loading(..))
            || self.navigation.as_ref().is_some_and(|navigation| navigation.tactics.is_under_way());
        if now >= self.next_heap_trim && !has_a_thread {
            self.next_heap_trim = now + HEAP_TRIM_SECONDS;
            release_freed_memory();
        }
    }

    fn adopt(&mut self, prepared: Prepared, roster: &mut Roster, events: &mut EventLog) {
        let Prepared { plain_map, navigation, chart, source } = prepared;
        let (polygons, links) = navigation
            .nav
            .graphs()
            .next()
            .map_or((0, 0), |graph| (graph.mesh.polys().count(), graph.links.iter().len()));
        log::info!("{} is ready, from the {source}: {polygons} polygons and {links} links.", self.name);
        events.record(
            None,
            json!({"event": "nav_ready", "map": self.name, "source": source, "polygons": polygons, "links": links}),
        );
        roster.members.iter_mut().for_each(|member| member.bot.forget_the_mesh());
        self.game.notice(MatchView::NewMesh(chart));
        self.capture.hurry();
        (self.map, self.navigation) = (Some(plain_map), Some(navigation));
    }

    fn report_failure(&mut self, cause: &str, events: &mut EventLog) {
        let outcome = if self.navigation.is_some() { "The mesh in use stays" } else { "Bots cannot move on this map" };
        log::error!("{cause}. {outcome}.");
        events.record(None, json!({"event": "nav_failed", "map": self.name, "cause": cause}));
    }
}
