//! A whole BSP file.

use super::{Depth, Target};
use crate::stage::{RECIPE, WORKSHOP_BSP, bake_and_search};
use glam::Vec3;
use std::sync::Arc;
use surefoot::map::{Hull, Map};
use surefoot_maps::MapWriter;

pub const TARGET: Target = Target { name: "bsp", seeds, words: &["BSP2", "func_water", "*1", "*2"], run };

fn seeds() -> Vec<Vec<u8>> {
    let mut stairs = MapWriter::room([0, 0, 0], [256, 64, 160]);
    stairs.stairs([64, 0, 0], [192, 64, 48], 3).spawn([32, 32, 0]).spawn([230, 32, 0]);
    vec![WORKSHOP_BSP.clone(), stairs.to_bytes()]
}

fn run(bytes: &[u8], depth: Depth) -> bool {
    let Ok(map) = Map::from_bytes(bytes, None) else { return false };
    let scene = map.fixed_scene();
    for hull in [Hull::Point, Hull::Standing, Hull::Large, Hull::Crouched] {
        let trace = scene.trace(hull, Vec3::new(40.0, 40.0, 60.0), Vec3::new(500.0, 90.0, -20.0));
        assert!((0.0..=1.0).contains(&trace.fraction) && trace.end.is_finite(), "{trace:?}");
    }
    if depth == Depth::Use {
        bake_and_search(Arc::new(map), &RECIPE);
    }
    true
}
