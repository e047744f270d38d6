//! Whatever belongs to the running map. It is one value, dropped at the level change.

use super::admission::Admission;
use super::beams::Overlay;
use super::capture::Capture;
use super::census::Census;
use super::chat::Typists;
use super::event_log::EventLog;
use super::loader::{self, Baking, Cache, Loading};
use super::map_source::read_map;
use super::marks::HalfMarks;
use super::navigation::Navigation;
use super::paths::{Paths, file_for_map};
use super::roster::Roster;
use super::senses;
use super::tactics::Store;
use super::team_watch::TeamWatch;
use crate::bot::Skill;
use crate::bot::perception::TeamKnowledge;
use crate::game::{Game, Match, MatchView, Observer, Physique};
use crate::map::Map;
use crate::nav::Nav;
use crate::physics::{FallDamage, MovementModel, Rules};
use crate::world::TacticalMap;
use metamod_ffi::{Client, Engine, Field, release_freed_memory};
use serde_json::json;
use std::sync::Arc;

/// How long after a load the bots have joined and all that it worked in is free, and how often freed memory is given back
/// from then on. In seconds.
const SETTLING_SECONDS: f64 = 10.0;
const TRIM_SECONDS: f64 = 60.0;

/// The last attempt to load the navigation, with the server's physics at that time.
pub(super) enum Attempt {
    /// No bot has needed the map yet.
    NotMade,
    Baking(Rules, Baking, Store),
    /// Whatever came of it.
    Over(Rules, FallDamage),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Stage {
    Play,
    Intermission,
}

pub(super) struct Level {
    pub name: String,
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
    next_trim: f64,
}

impl Level {
    pub fn new(engine: &Engine, game: &Game, seed: u64) -> Self {
        let (game, physique) = (game.definition, game.rules.physique);
        Self {
            name: engine.map_name().into(),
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
            next_trim: SETTLING_SECONDS,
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

    pub fn give_back_memory(&mut self, now: f64) {
        if now >= self.next_trim && matches!(self.attempt, Attempt::Over(..)) {
            self.next_trim = now + TRIM_SECONDS;
            release_freed_memory();
        }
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
            Attempt::Baking(rules, ..) => rules != senses::rules(engine, self.movement),
            Attempt::Over(rules, falls) => {
                (rules, falls) != (senses::rules(engine, self.movement), senses::fall_damage(engine))
            }
        }
    }

    /// Loads the navigation or starts to bake it. Whatever is in use stays until there is something better.
    pub fn load(&mut self, engine: &Engine, paths: &Paths, cache: Cache, roster: &mut Roster, events: &mut EventLog) {
        let rules = senses::rules(engine, self.movement);
        self.attempt = Attempt::Over(rules, senses::fall_damage(engine));
        let path = file_for_map(&paths.navmeshes(), &self.name, TacticalMap::EXTENSION);
        let map = self.map.clone().map_or_else(|| read_map(engine, paths, &self.name).map(Arc::new), Ok);
        match map.and_then(|map| {
            loader::load(engine, paths, &self.name, self.map.insert(map).clone(), (self.movement, self.physique), cache)
        }) {
            Ok((Loading::Baking(baking), key)) => self.attempt = Attempt::Baking(rules, baking, Store { path, key }),
            Ok((Loading::Ready(nav), key)) => self.adopt(engine, (*nav, Store { path, key }), "cache", roster, events),
            Err(error) => self.report_failure(&error.to_string(), events),
        }
    }

    pub fn poll_the_bake(&mut self, engine: &Engine, roster: &mut Roster, events: &mut EventLog) {
        self.navigation.iter_mut().for_each(|navigation| navigation.tactics.poll());
        let Attempt::Baking(rules, baking, store) = &mut self.attempt else { return };
        let Some((result, store)) = baking.poll().map(|result| (result, store.clone())) else { return };
        self.attempt = Attempt::Over(*rules, senses::fall_damage(engine));
        match result {
            Ok(nav) => self.adopt(engine, (nav, store), "bake", roster, events),
            Err(error) => self.report_failure(&error, events),
        }
    }

    fn adopt(
        &mut self,
        engine: &Engine,
        (nav, store): (Nav, Store),
        source: &str,
        roster: &mut Roster,
        events: &mut EventLog,
    ) {
        let speed_cap = senses::rules(engine, self.movement).max_speed;
        let Some(navigation) = Navigation::new(nav, store, senses::fall_damage(engine), speed_cap) else {
            return self.report_failure("its bake has no profile, or its mesh could not be copied", events);
        };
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
        self.game.notice(MatchView::NewMesh(&navigation.nav.graphs().collect::<Vec<_>>()));
        self.capture.hurry();
        self.navigation = Some(navigation);
        self.next_trim = f64::from(engine.time()) + SETTLING_SECONDS;
    }

    fn report_failure(&mut self, cause: &str, events: &mut EventLog) {
        let outcome = if self.navigation.is_some() { "The mesh in use stays" } else { "Bots cannot move on this map" };
        log::error!("{cause}. {outcome}.");
        events.record(None, json!({"event": "nav_failed", "map": self.name, "cause": cause}));
    }
}
