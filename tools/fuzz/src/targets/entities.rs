//! The entity text of a map, over the workshop's brushes.

use super::{Depth, Target};
use crate::stage::{RECIPE, WORKSHOP_BSP, bake_and_search, workshop};
use std::sync::Arc;
use surefoot::map::Map;

pub const TARGET: Target = Target { name: "entities", seeds, words: WORDS, run };

const WORDS: &[&str] = &[
    "func_door_rotating",
    "func_train",
    "func_breakable",
    "func_pushable",
    "func_conveyor",
    "func_wall_toggle",
    "func_weldable",
    "func_water",
    "func_rot_button",
    "trigger_push",
    "trigger_hurt",
    "trigger_multiple",
    "multisource",
    "team_hive",
    "\"spawnflags\" \"33\"",
    "\"speed\" \"1e-40\"",
    "\"wait\" \"-1\"",
    "\"lip\" \"-999999\"",
    "\"distance\" \"90\"",
    "\"skin\" \"-3\"",
    "\"master\" \"relay\"",
    "\"angles\" \"45 45 45\"",
    "\"origin\" \"65536 -65536 65536\"",
    "1e38",
    "1e-40",
];

fn seeds() -> Vec<Vec<u8>> {
    let text = workshop().entity_text();
    let with_doors_as =
        |class: &str| text.replace("\"func_door\"", &format!("\"{class}\" \"target\" \"start\" \"dmg\" \"5\""));
    let classes = WORDS.iter().filter(|word| word.starts_with("func_") || word.starts_with("trigger_"));
    classes.map(|class| with_doors_as(class)).chain([text.clone()]).map(String::into_bytes).collect()
}

fn run(text: &[u8], depth: Depth) -> bool {
    let Ok(map) = Map::from_bytes(&WORKSHOP_BSP, Some(text)) else { return false };
    for entity in &map.entities {
        assert!(entity.origin().is_finite() && entity.move_direction().is_finite(), "{entity:?}");
    }
    for mover in &map.layout.movers {
        assert!(mover.travel_time.is_finite(), "{mover:?}");
        assert!(mover.controls.iter().all(|control| control.delay.is_finite()), "{mover:?}");
    }
    if depth == Depth::Use {
        bake_and_search(Arc::new(map), &RECIPE);
    }
    true
}
