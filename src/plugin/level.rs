//! Whatever belongs to the running map. It is one value, dropped at the level change.

use super::admission::Admission;
use super::beams::Overlay;
use super::census::Census;
use super::event_log::EventLog;
use super::loader::{self, Baking, Cache, Loading};
use super::lookout::Lookout;
use super::map_source::read_map;
use super::paths::Paths;
use super::roster::Roster;
use super::senses;
use super::teams::TeamWatch;
use super::tracker::Tracker;
use super::turf::Turf;
use crate::bot::Inspection;
use crate::map::{Game, Map};
use crate::movement::World;
use crate::movement::detour::DetourSearch;
use crate::nav::Nav;
use crate::physics::{FallDamage, Rules};
use metamod_ffi::{Engine, release_freed_memory};
use serde_json::json;
use std::sync::Arc;

/// How long after a load the bots have joined and all that it worked in is free, and how often freed memory is given back
/// from then on. In seconds.
const SETTLING_SECONDS: f64 = 10.0;
const TRIM_SECONDS: f64 = 60.0;

/// A map's navigation, and what is worked out from it.
pub(super) struct Ground {
    pub nav: Nav,
    /// One for each profile that bots may have, in the order of the graphs.
    pub turfs: Vec<Turf>,
    pub detours: DetourSearch,
    pub fall_damage: FallDamage,
    pub world: World,
    pub tracker: Tracker,
    /// With the turf that it is of.
    pub inspection: Option<(usize, Inspection)>,
    /// Whether the mod has been shown the graphs.
    pub is_studied: bool,
    /// While the bots are playing.
    pub lookout: Option<Lookout>,
}

impl Ground {
    fn new(engine: &Engine, nav: Nav) -> Option<Self> {
        let fall_damage = senses::fall_damage(engine);
        let in_use = if nav.graphs().next()?.profile.game == Game::Deathmatch { 1 } else { usize::MAX };
        Some(Self {
            turfs: nav.graphs().take(in_use).map(|graph| Turf::new(&graph, fall_damage)).collect::<Option<_>>()?,
            detours: DetourSearch::default(),
            world: World::new(nav.map.fixed_scene()),
            tracker: Tracker::default(),
            nav,
            fall_damage,
            inspection: None,
            is_studied: false,
            lookout: None,
        })
    }

    /// The turf of a profile. A body whose profile the operator has taken out has the first.
    pub fn turf_of(&self, profile: Option<&str>) -> usize {
        let mut profiles = self.nav.profiles.iter().take(self.turfs.len());
        profile.and_then(|name| profiles.position(|(known, _)| known.name.eq_ignore_ascii_case(name))).unwrap_or(0)
    }
}

pub(super) struct Level {
    pub name: String,
    map: Option<Arc<Map>>,
    pub ground: Option<Ground>,
    pub baking: Option<Baking>,
    /// The rules at the last attempt to load, whatever came of it. `None` until bots first need the map.
    tried_with: Option<Rules>,
    /// That attempt came to nothing.
    pub has_failed: bool,
    /// The routes of a `verify` that is waiting for the mesh.
    pub pending_inspection: Option<usize>,
    pub overlay: Option<Overlay>,
    pub census: Census,
    /// The intermission has begun.
    pub is_over: bool,
    /// Since when the number of bots has not been the quota's.
    pub unsettled_since: Option<f64>,
    pub admission: Admission,
    pub teams: TeamWatch,
    pub next_review: f64,
    next_trim: f64,
}

impl Level {
    pub fn new(engine: &Engine) -> Self {
        Self {
            name: engine.map_name().into(),
            map: None,
            ground: None,
            baking: None,
            tried_with: None,
            has_failed: false,
            pending_inspection: None,
            overlay: None,
            census: Census::new(engine),
            is_over: false,
            unsettled_since: None,
            admission: Admission::new(engine),
            teams: TeamWatch::default(),
            next_review: 0.0,
            next_trim: SETTLING_SECONDS,
        }
    }

    pub fn lookout(&mut self) -> Option<&mut Lookout> {
        self.ground.as_mut()?.lookout.as_mut()
    }

    pub fn note_newcomer(&mut self) {
        self.lookout().into_iter().for_each(Lookout::search_soon);
    }

    pub fn give_back_memory(&mut self, now: f64) {
        if now >= self.next_trim && self.was_asked_for() && self.baking.is_none() {
            self.next_trim = now + TRIM_SECONDS;
            release_freed_memory();
        }
    }

    pub fn unload(&mut self) {
        (self.ground, self.baking, self.tried_with) = (None, None, None);
    }

    pub fn was_asked_for(&self) -> bool {
        self.tried_with.is_some()
    }

    /// Whether the map has not been loaded yet, or the server's physics have changed since it was.
    pub fn is_out_of_date(&self, engine: &Engine) -> bool {
        self.tried_with != Some(senses::rules(engine))
    }

    /// Loads the navigation or starts to bake it. Whatever is in use stays until there is something better.
    pub fn load(&mut self, engine: &Engine, paths: &Paths, cache: Cache, roster: &mut Roster, events: &mut EventLog) {
        (self.tried_with, self.has_failed) = (Some(senses::rules(engine)), false);
        let map = self.map.clone().map_or_else(|| read_map(engine, paths, &self.name).map(Arc::new), Ok);
        match map.and_then(|map| loader::load(engine, paths, &self.name, self.map.insert(map).clone(), cache)) {
            Ok(Loading::Baking(baking)) => self.baking = Some(baking),
            Ok(Loading::Ready(nav)) => {
                self.baking = None;
                self.adopt(engine, *nav, "cache", roster, events);
            }
            Err(error) => self.report_failure(&error.to_string(), events),
        }
    }

    pub fn poll_the_bake(&mut self, engine: &Engine, roster: &mut Roster, events: &mut EventLog) {
        let Some(result) = self.baking.as_mut().and_then(Baking::poll) else { return };
        self.baking = None;
        match result {
            Ok(nav) => self.adopt(engine, nav, "bake", roster, events),
            Err(error) => self.report_failure(&error, events),
        }
    }

    fn adopt(&mut self, engine: &Engine, nav: Nav, source: &str, roster: &mut Roster, events: &mut EventLog) {
        let Some(ground) = Ground::new(engine, nav) else {
            return self.report_failure("its bake has no profile, or its mesh could not be copied", events);
        };
        let (polygons, links) =
            ground.nav.graphs().next().map_or((0, 0), |graph| (graph.mesh.polys().count(), graph.links.iter().len()));
        log::info!("{} is ready, from the {source}: {polygons} polygons and {links} links.", self.name);
        events.record(
            None,
            json!({"event": "nav_ready", "map": self.name, "source": source, "polygons": polygons, "links": links}),
        );
        roster.members.iter_mut().for_each(|member| member.bot.forget_the_mesh());
        self.ground = Some(ground);
        self.next_trim = f64::from(engine.time()) + SETTLING_SECONDS;
    }

    fn report_failure(&mut self, cause: &str, events: &mut EventLog) {
        self.has_failed = true;
        let outcome = if self.ground.is_some() { "The mesh in use stays" } else { "Bots cannot move on this map" };
        log::error!("{cause}. {outcome}.");
        events.record(None, json!({"event": "nav_failed", "map": self.name, "cause": cause}));
    }
}
