//! A map's navigation, and what is worked out from it. It is dropped when another mesh takes its place.

use super::capture::{ItemSpots, Obstacles, Scenery};
use super::profile_mesh::ProfileMesh;
use super::tactics::{Store, Tactics};
use crate::bot::Inspection;
use crate::bot::catalogue::Catalogue;
use crate::map::{Game, Hull, Optics};
use crate::movement::World;
use crate::movement::detour::DetourSearch;
use crate::nav::{Graph, Means, Nav, Planner, RoutePenalties, Traveller};
use crate::physics::FallDamage;
use std::sync::Arc;

pub(super) struct Navigation {
    pub nav: Arc<Nav>,
    pub tactics: Tactics,
    /// One for each profile that bots may have, in the order of the graphs.
    pub meshes: Vec<ProfileMesh>,
    /// For the routes that other plugins ask for. What a planner remembers is of one mesh, and theirs is the baked one.
    pub baked_planner: Planner,
    pub detours: DetourSearch,
    pub fall_damage: FallDamage,
    /// The server's `sv_maxspeed`. The bake has it cut down to the speed of its fastest profile.
    pub speed_cap: f32,
    pub world: World,
    pub obstacles: Obstacles,
    pub optics: Optics,
    /// `None` in a game whose players build. Reading the rules again drops them, and they are found again for play.
    pub items: Option<ItemSpots>,
    /// With the number of the mesh that it is of.
    pub inspection: Option<(usize, Inspection)>,
    /// When the lessons last faded.
    pub faded_at: f64,
}

impl Navigation {
    pub fn new(nav: Nav, store: Store, fall_damage: FallDamage, speed_cap: f32) -> Option<Self> {
        let nav = Arc::new(nav);
        let in_use = if nav.graphs().next()?.profile.game == Game::Deathmatch { 1 } else { usize::MAX };
        let baked_planner = Planner::prepared_for(&nav.graphs().next()?);
        Some(Self {
            meshes: nav
                .graphs()
                .take(in_use)
                .map(|graph| ProfileMesh::new(&graph, fall_damage))
                .collect::<Option<_>>()?,
            baked_planner,
            detours: DetourSearch::default(),
            world: World::new(nav.map.fixed_scene()),
            obstacles: Obstacles::new(&nav.map),
            optics: Optics::new(&nav.map),
            tactics: Tactics::begin(&nav, store),
            nav,
            fall_damage,
            speed_cap,
            items: None,
            inspection: None,
            faded_at: 0.0,
        })
    }

    /// The number of a profile's mesh. A body whose profile the operator has taken out has the first.
    pub fn mesh_of(&self, profile: Option<&str>) -> usize {
        let mut profiles = self.nav.profiles.iter().take(self.meshes.len());
        profile.and_then(|name| profiles.position(|(known, _)| known.name.eq_ignore_ascii_case(name))).unwrap_or(0)
    }

    pub fn inspection_mut(&mut self) -> Option<&mut Inspection> {
        self.inspection.as_mut().map(|(_, inspection)| inspection)
    }

    pub fn traveller(&self, graph: &Graph) -> Traveller<'static> {
        Traveller { fall_damage: self.fall_damage, ..Traveller::fresh(graph.profile.game) }
    }

    /// Whether a set piece will kill at most spawn points before anyone could get away from them.
    pub fn is_no_time_to_spawn(&self, now: f64) -> bool {
        const ESCAPE_SECONDS: f32 = 12.0;
        let (map, spawns) = (&self.nav.map, &self.nav.map.layout.spawns);
        self.obstacles.switches.alarms_under_way(now).any(|(alarm, seconds)| {
            let is_caught = |at| alarm.hazards.iter().any(|it| it.brush.holds(&map.bsp, Hull::Standing, at));
            let is_brief = alarm.hurts_until - alarm.hurts_from < ESCAPE_SECONDS;
            (is_brief && alarm.is_deadly() && alarm.hurts_from - seconds < ESCAPE_SECONDS)
                && spawns.iter().filter(|spawn| is_caught(spawn.origin)).count() * 2 > spawns.len()
        })
    }

    pub fn find_the_items(&mut self, catalogue: &Catalogue) {
        let [plain, with_long_jump] = &self.meshes[0].reach;
        self.items = self.nav.graphs().next().map(|graph| {
            // A feat that is only a short cut would make an item seem nearer than it is for most.
            let mut penalties = RoutePenalties::with_means(Means::ALL);
            penalties
                .beyond_its_body
                .extend(graph.links.iter().filter(|(_, link)| link.feat().is_some()).map(|it| it.0));
            for link in plain.entrances() {
                penalties.beyond_its_body.remove(&link);
            }
            let (has_long_jump, grudges) = (!Arc::ptr_eq(plain, with_long_jump), Some(&penalties));
            let traveller = Traveller { has_long_jump, grudges, ..self.traveller(&graph) };
            ItemSpots::new(&graph, &traveller, with_long_jump.clone(), catalogue)
        });
    }

    pub fn scenery(&mut self) -> Option<Scenery<'_>> {
        let Self { nav, world, obstacles, optics, items, .. } = self;
        Some(Scenery { graph: nav.graphs().next()?, world, obstacles, optics, items: items.as_mut() })
    }
}
