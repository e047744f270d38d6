//! Hurt triggers: which are always there, and which are switched.

use super::Entity;
use super::wiring::Wiring;
use rustc_hash::FxHashSet;

const STARTS_OFF: u32 = 2;
const NO_CLIENTS: u32 = 8;

pub(super) fn hurts_players(entity: &Entity) -> bool {
    entity.class() == "trigger_hurt" && !entity.has_flag(NO_CLIENTS) && entity.number("dmg") > 0.0
}

pub(super) fn starts_on(hazard: &Entity) -> bool {
    !hazard.has_flag(STARTS_OFF)
}

/// Whether it hurts everyone for as long as the map runs, so that it can be baked in.
pub(super) fn is_permanent(hazard: &Entity, wiring: &Wiring) -> bool {
    let name = hazard.text("targetname");
    starts_on(hazard) && hazard.number("team_no") == 0.0 && !wiring.is_fired(name) && !wiring.is_removed(name)
}

/// The models of the controls that switch a hazard on.
pub(super) fn alarm_models(entities: &[Entity], wiring: &Wiring) -> FxHashSet<usize> {
    let dormant = entities.iter().filter(|entity| hurts_players(entity) && !starts_on(entity));
    let mut names = FxHashSet::default();
    let names = dormant.map(|hazard| hazard.text("targetname")).filter(|&name| names.insert(name));
    names.flat_map(|name| wiring.drivers_of(name).controls).map(|control| control.model).collect()
}
