//! A bake stops at once when it is called off, whatever stage it is in.

use super::{BakeError, Job, Recipe, bake};
use crate::map::Map;
use crate::nav::Annotations;
use crate::text::TextFile;
use crate::work::{Meter, measure};
use std::sync::Arc;

/// In hull traces. The floor of one tile, which is never broken off, takes the most.
const MAX_WORK: u64 = 20_000;

/// Every kind of link, with a wide ladder and annotated links that no jump makes.
fn bake_and_call_off_at(due: u64) -> (Result<(), BakeError>, Meter) {
    let mut map = surefoot_maps::demo();
    map.solid_entity("func_ladder", [0, 1532, 0], [1500, 1536, 500], &[]);
    let map = Arc::new(Map::from_bytes(&map.to_bytes(), None).unwrap());
    let links: String = (0..64)
        .map(|index| format!("[[link]]\nfrom = [{}, 900, 0]\nto = [1900, 1200, 160]\n", 64 + index * 8))
        .collect();
    let annotations = Annotations::parse(&TextFile::new("demo.toml", links)).unwrap();
    // One thread, which is the one that is measured.
    let (recipe, job) = (Recipe { annotations, ..Recipe::standard(map.layout.game) }, Arc::new(Job::new(usize::MAX)));
    let shared = job.clone();
    measure(
        due,
        move || shared.cancel(),
        || recipe.open_for(map.clone(), bake(&map, &recipe, &job)?.data, &job).map(drop),
    )
}

#[test]
fn every_stage_stops_at_once_when_it_is_called_off() {
    const MOMENTS: u64 = 8;
    let (outcome, whole) = bake_and_call_off_at(u64::MAX);
    assert!(outcome.is_ok() && whole.done > MAX_WORK * 50, "{outcome:?} after {}", whole.done);
    assert!(whole.longest_stretch <= MAX_WORK, "{} without a chance to stop", whole.longest_stretch);
    for due in (1..=MOMENTS).map(|moment| (whole.done - MAX_WORK * 2) * moment / MOMENTS) {
        let (outcome, meter) = bake_and_call_off_at(due);
        assert!(matches!(outcome, Err(BakeError::Cancelled)), "{outcome:?} at {due}");
        assert!(meter.done - due <= MAX_WORK, "{} more after {due}", meter.done - due);
    }
}
