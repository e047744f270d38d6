//! Finds where the items and chargers are, the map's own and those that a plugin places, and which are stocked.

use crate::bot::catalogue::Catalogue;
use crate::map::{Brush, Control, Operation, Place};
use crate::nav::{Additions, Camp, Distances, Graph, Reach, Terrain, Traveller, control_spots};
use crate::plugin::senses::{self, vector};
use crate::world::{ItemMap, ItemSpot};
use glam::{IVec2, Vec3};
use metamod_ffi::Engine;
use metamod_ffi::abi::{EntVars, flags};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// An item falls straight down from where it is put, and lies within this height of the floor beside it.
const HEIGHT_TOLERANCE: f32 = 110.0;
/// An item is looked for this far above the floor, in units.
const ITEM_HEIGHT: f32 = 12.0;
/// No more places than this are looked into on one map, besides its own. Each spot takes a table of distances.
const MAX_PLACED_ITEMS: usize = 128;

pub(in crate::plugin) struct ItemSpots {
    spots: Vec<ItemSpot>,
    distances: Distances,
    /// What tells which spot an entity stocks. A column with no spots is out of reach.
    by_column: FxHashMap<IVec2, Vec<usize>>,
    by_model: FxHashMap<usize, usize>,
    placed: usize,
    camps: Vec<Camp>,
    reach: Arc<Reach>,
}

fn column(origin: Vec3) -> IVec2 {
    origin.truncate().round().as_ivec2()
}

impl ItemSpots {
    pub fn new(graph: &Graph, traveller: &Traveller, reach: Arc<Reach>, catalogue: &Catalogue) -> Self {
        let (spots, by_column, by_model, placed) = Default::default();
        let (distances, camps) = (Distances::new(graph, traveller), Additions::of(graph.map).camps);
        let mut items = Self { spots, distances, by_column, by_model, placed, camps, reach };
        for entity in &graph.map.entities {
            let class = catalogue.variant_of(entity.class().to_lowercase(), |flag| entity.has_flag(flag));
            match entity.model_in(&graph.map.bsp) {
                _ if !catalogue.is_supply(&class) => {}
                Some(model) => items.add_fixture(graph, class, model, entity.origin()),
                None => items.add_item(graph, Place { class, origin: entity.origin() }, true),
            }
        }
        items
    }

    pub fn map(&self) -> ItemMap<'_> {
        ItemMap { spots: &self.spots, distances: Some(&self.distances), camps: &self.camps }
    }

    fn add_fixture(&mut self, graph: &Graph, class: String, model: usize, origin: Vec3) {
        let bounds = Brush::new(&graph.map.bsp, model, origin, Vec3::ZERO).bounds;
        let control = Control { operation: Operation::Use, model, bounds, delay: 0.0 };
        let Some(&spot) = control_spots(graph, &control, |spot| graph.is_fit_to_visit(spot)).first() else { return };
        let eyes = spot.point + Vec3::Z * 64.0;
        let landmark = bounds.nearest_point(eyes).move_towards(eyes, 2.0);
        self.by_model.insert(model, self.spots.len());
        self.spots.push(ItemSpot { class, spot, landmark, fixture: Some(bounds), is_in_the_map: true });
    }

    fn add_item(&mut self, graph: &Graph, place: Place, is_in_the_map: bool) {
        // An item is worth a trip on to a crate, or through a door that must be opened.
        let is_harmless = |spot: &crate::nav::Spot| {
            !graph.mesh.surface(spot.poly).terrain.intersects(Terrain::HURTS | Terrain::AVOID)
        };
        let in_the_column = self.by_column.entry(column(place.origin)).or_default();
        let Some(spot) = self.reach.spot_to_take(graph, &place).filter(is_harmless) else { return };
        let landmark = place.origin.with_z(spot.point.z + ITEM_HEIGHT);
        in_the_column.push(self.spots.len());
        self.spots.push(ItemSpot { class: place.class, spot, landmark, fixture: None, is_in_the_map });
    }

    pub fn measure_all(&mut self) {
        (0..self.spots.len()).for_each(|_| self.measure_one());
    }

    /// Those that turn up in play are measured one a tick, so that they cause no hitch.
    pub(super) fn measure_one(&mut self) {
        if let Some(item) = self.spots.get(self.distances.goals()) {
            self.distances.add_goal(item.spot);
        }
    }

    /// Marks the spots that a supply in view stocks. One that lies anywhere else makes a new spot.
    pub(super) fn meet(&mut self, engine: &Engine, graph: &Graph, vars: &EntVars, stocked: &mut Vec<bool>) {
        if let Some(model) = senses::brush_model(engine, vars) {
            // A charger that has run dry shows its second texture.
            self.by_model.get(&model).into_iter().for_each(|&spot| stocked[spot] = vars.frame == 0.0);
            return;
        }
        let origin = vector(vars.origin);
        let is_at_rest = vars.flags & flags::ON_GROUND != 0 || vector(vars.velocity) == Vec3::ZERO;
        if !self.by_column.contains_key(&column(origin)) && is_at_rest && self.placed < MAX_PLACED_ITEMS {
            self.placed += 1;
            self.add_item(graph, Place { class: engine.string(vars.classname).to_lowercase(), origin }, false);
            stocked.resize(self.spots.len(), false);
        }
        for &spot in self.by_column.get(&column(origin)).into_iter().flatten() {
            stocked[spot] |= (self.spots[spot].landmark.z - origin.z).abs() < HEIGHT_TOLERANCE;
        }
    }
}
