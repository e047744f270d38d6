//! What every kind of proposal needs to know of a mesh and its map.

use crate::bake::{Job, Recipe};
use crate::map::{Machinery, Map, Need, Scene, Trigger};
use crate::nav::{Graph, LinkSet, Mesh, Profile, Spot, Terrain};
use crate::physics::Rules;
use crate::recast::PolyRef;
use glam::{Vec2, Vec3};
use rustc_hash::{FxHashMap, FxHashSet};

pub(super) struct Survey<'a> {
    pub map: &'a Map,
    pub recipe: &'a Recipe,
    pub mesh: &'a Mesh,
    pub job: &'a Job,
    /// The profiles that use this mesh.
    pub profiles: Vec<&'a Profile>,
    /// Without any mover.
    pub scene: Scene,
    pub machinery: Machinery,
    /// Floor that can be walked all over is one island.
    island_of: FxHashMap<PolyRef, usize>,
    pub islands: Vec<Vec<PolyRef>>,
    islands_with_items: FxHashSet<usize>,
    no_links: LinkSet,
    /// By the teleporter's model.
    teleporter_locks: FxHashMap<usize, Need>,
}

impl<'a> Survey<'a> {
    pub fn new(map: &'a Map, recipe: &'a Recipe, mesh: &'a Mesh, job: &'a Job) -> Self {
        let (mut island_of, mut islands) = (FxHashMap::default(), Vec::new());
        for first in mesh.polys() {
            let (mut island, mut open) = (Vec::new(), vec![first]);
            while let Some(poly) = open.pop() {
                if let std::collections::hash_map::Entry::Vacant(entry) = island_of.entry(poly) {
                    entry.insert(islands.len());
                    island.push(poly);
                    open.extend(mesh.portals(poly).map(|portal| portal.to));
                }
            }
            islands.extend((!island.is_empty()).then_some(island));
        }
        let locks = map.layout.mover_ids().zip(&map.layout.movers).filter(|(_, mover)| mover.is_never_solid());
        let profiles = recipe.profiles.iter().filter(|profile| profile.body().crouched == mesh.hull).collect();
        let mut survey = Self {
            map,
            recipe,
            mesh,
            job,
            profiles,
            scene: map.fixed_scene(),
            machinery: Machinery::of(map),
            island_of,
            islands,
            islands_with_items: FxHashSet::default(),
            no_links: LinkSet::default(),
            teleporter_locks: locks.map(|(id, lock)| (lock.model, Need { mover: id, pose: 1 })).collect(),
        };
        let items = map.layout.items.iter().filter_map(|item| survey.graph().spot_of(item));
        survey.islands_with_items = items.map(|spot| survey.island(spot)).collect();
        survey
    }

    pub fn has_an_item(&self, island: usize) -> bool {
        self.islands_with_items.contains(&island)
    }

    /// The mesh as the first of its profiles sees it, with no links.
    pub fn graph(&self) -> Graph<'_> {
        Graph::new(self.map, &self.recipe.rules, self.mesh, &self.no_links, self.profiles[0])
    }

    /// The rules for a body with its feet at a point, where the map may have another gravity.
    pub fn rules_at(&self, feet: Vec3) -> Rules {
        let share = self.machinery.gravity_at(&self.map.bsp, self.mesh.hull, feet + self.mesh.hull.lift() + Vec3::Z);
        Rules { gravity: self.recipe.rules.gravity * share.unwrap_or(1.0), ..self.recipe.rules }
    }

    /// What a teleporter with a master needs, to work.
    pub fn lock_of(&self, trigger: &Trigger) -> Option<Need> {
        self.teleporter_locks.get(&trigger.brush.model).copied()
    }

    pub fn island(&self, spot: Spot) -> usize {
        self.island_of[&spot.poly]
    }

    pub fn has(&self, spot: Spot, terrain: Terrain) -> bool {
        self.mesh.surface(spot.poly).terrain.contains(terrain)
    }

    pub fn need(&self, spot: Spot) -> Option<Need> {
        self.mesh.surface(spot.poly).need
    }

    /// Goes up to `distance` along the mesh, stopping short of its edge and of floor with another need.
    pub fn stepped(&self, from: Spot, direction: Vec2, distance: f32) -> Spot {
        let target = |distance: f32| from.point.truncate() + direction * distance;
        let room = self.mesh.walk(from, target(distance + 6.0)).1 * (distance + 6.0);
        let distance = (room - 6.0).max(room / 2.0);
        let spots = [distance, distance / 2.0].into_iter().map(|distance| self.mesh.walk(from, target(distance)).0);
        spots.into_iter().find(|&spot| self.need(spot) == self.need(from) || self.need(spot).is_none()).unwrap_or(from)
    }

    /// Whether the mesh's hull can follow a line of points for the feet.
    pub fn is_clear(&self, points: &[Vec3]) -> bool {
        let lift = self.mesh.hull.lift() + Vec3::Z;
        points.windows(2).all(|leg| self.scene.trace(self.mesh.hull, leg[0] + lift, leg[1] + lift).is_clear())
    }

    /// The mesh reaches a few units into walls, and rounds heights up. This is the true floor at or beside a spot.
    pub fn footing(&self, spot: Spot) -> Option<Spot> {
        let (hull, lift) = (self.mesh.hull, self.mesh.hull.lift());
        let shifts = [0.0, 1.0, 2.0, 4.0, 6.0].into_iter().flat_map(|distance| {
            let directions = [
                Vec2::X,
                Vec2::Y,
                Vec2::NEG_X,
                Vec2::NEG_Y,
                Vec2::ONE,
                Vec2::NEG_ONE,
                Vec2::new(1.0, -1.0),
                Vec2::new(-1.0, 1.0),
            ];
            directions.into_iter().take(if distance == 0.0 { 1 } else { 8 }).map(move |direction| direction * distance)
        });
        shifts.map(|shift| self.mesh.walk(spot, spot.point.truncate() + shift).0).find_map(|spot| {
            let centre = [0.25, 6.0]
                .into_iter()
                .map(|rise| spot.point + lift + Vec3::Z * rise)
                .find(|&centre| self.scene.fits(hull, centre))?;
            let floor = self.scene.trace(hull, centre, centre - Vec3::Z * 10.0);
            Some(Spot { point: if floor.hit_floor() { floor.end } else { centre } - lift, ..spot })
        })
    }
}
