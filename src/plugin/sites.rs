//! Finds where a map's items and chargers are, and which of them are stocked.

use super::senses::vector;
use crate::bot::Site;
use crate::game::Mod;
use crate::map::{Brush, Control, Operation, Place};
use crate::nav::{Graph, control_spots};
use glam::{IVec2, Vec3};
use metamod_ffi::abi::EntVars;
use rustc_hash::FxHashMap;

/// An item falls straight down from where the map puts it, and lies within this height of the floor beside it.
const HEIGHT_TOLERANCE: f32 = 110.0;
/// An item is looked for this far above the floor, in units.
const ITEM_HEIGHT: f32 = 12.0;

/// What tells which site an entity stocks.
#[derive(Default)]
pub(super) struct Stockist {
    by_column: FxHashMap<IVec2, Vec<usize>>,
    by_model: FxHashMap<usize, usize>,
}

fn column(origin: Vec3) -> IVec2 {
    origin.truncate().round().as_ivec2()
}

impl Stockist {
    pub fn survey(graph: &Graph, game: &dyn Mod) -> (Self, Vec<Site>) {
        let (mut stockist, mut sites, bsp) = (Self::default(), Vec::new(), &graph.map.bsp);
        for entity in &graph.map.entities {
            let class = entity.class().to_lowercase();
            if !game.is_supply(&class) {
                continue;
            }
            if let Some(model) = entity.model_in(bsp) {
                let bounds = Brush::new(bsp, model, entity.origin(), Vec3::ZERO).bounds;
                let control = Control { operation: Operation::Use, model, bounds, delay: 0.0 };
                let Some(&spot) = control_spots(graph, &control, |spot| graph.is_fit_to_visit(spot)).first() else {
                    continue;
                };
                let eyes = spot.point + Vec3::Z * 64.0;
                let landmark = bounds.nearest_point(eyes).move_towards(eyes, 2.0);
                stockist.by_model.insert(model, sites.len());
                sites.push(Site { class, spot, landmark, fixture: Some(bounds), is_stocked: true });
            } else {
                let place = Place { class, origin: entity.origin() };
                let Some(spot) = graph.spot_of(&place).filter(|&spot| graph.is_fit_to_visit(spot)) else { continue };
                let landmark = place.origin.with_z(spot.point.z + ITEM_HEIGHT);
                stockist.by_column.entry(column(place.origin)).or_default().push(sites.len());
                sites.push(Site { class: place.class, spot, landmark, fixture: None, is_stocked: true });
            }
        }
        (stockist, sites)
    }

    /// Marks the sites at which a supply that is in view stands.
    pub fn stock(&self, sites: &mut [Site], vars: &EntVars, model: Option<usize>) {
        if let Some(&site) = model.and_then(|model| self.by_model.get(&model)) {
            // A charger that has run dry shows its second texture.
            sites[site].is_stocked = vars.frame == 0.0;
            return;
        }
        let origin = vector(vars.origin);
        for &site in self.by_column.get(&column(origin)).into_iter().flatten() {
            sites[site].is_stocked |= (sites[site].landmark.z - origin.z).abs() < HEIGHT_TOLERANCE;
        }
    }
}
