//! The entities that bots cannot make sense of, and what they take each for.

use crate::map::layout::{is_solid, is_understood};
use crate::map::wiring::{ANNOTATED_CONTROL, MAX_BREAKABLE_HEALTH, Master, Wiring};
use crate::map::{Brush, Entity, Map, Mover};
use glam::{IVec3, Vec3};
use rustc_hash::{FxHashMap, FxHashSet};

/// Something in a map that is not understood.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Puzzle {
    pub class: String,
    pub at: Vec3,
    /// What is wrong, and what it is taken for.
    pub cause: String,
}

fn about_a_machine(entity: &Entity, mover: Option<&Mover>, wiring: &Wiring) -> Option<String> {
    let (class, name) = (entity.class(), entity.text("targetname"));
    let is_a_door = class.starts_with("func_door") || class == "momentary_door";
    let cause = match mover {
        _ if matches!(wiring.master(entity.text("master")), Master::Never) => "its master is never released",
        Some(mover) if mover.controls.is_empty() && mover.dwell[0].is_none() && class != "func_weldable" => {
            "no control that a player can work was found, so bots pass it only as it stands"
        }
        None if is_a_door && !name.is_empty() => "nothing fires it, so it is taken for a wall",
        None if class == "func_breakable" && !entity.has_flag(1) && entity.number("health") > MAX_BREAKABLE_HEALTH => {
            "it is too strong to break, so it is taken for a wall"
        }
        None if matches!(class, "func_trackchange" | "func_trackautochange") => "it is taken for a wall",
        _ => return None,
    };
    Some(cause.into())
}

fn about_a_trigger(entity: &Entity, wiring: &Wiring) -> Option<String> {
    match entity.class() {
        "trigger_teleport" if wiring.named(entity.text("target")).is_none() => {
            Some("it has no destination, so it is ignored".into())
        }
        "trigger_teleport" if matches!(wiring.master(entity.text("master")), Master::Never) => {
            Some("its master is never released, so it is ignored".into())
        }
        "trigger_push" if entity.has_flag(1 | 2) => Some("it is off at first or pushes once, so it is ignored".into()),
        class if !is_understood(class) => Some("its class is not known, so it is met as the server shows it".into()),
        _ => None,
    }
}

impl Map {
    pub fn puzzles(&self) -> Vec<Puzzle> {
        let (bsp, wiring) = (&*self.bsp, Wiring::new(&self.bsp, &self.entities));
        let movers: FxHashMap<usize, &Mover> = self.layout.movers.iter().map(|mover| (mover.model, mover)).collect();
        let controls = || self.layout.movers.iter().flat_map(|mover| &mover.controls);
        let annotated: FxHashSet<IVec3> = controls()
            .filter(|control| control.model >= bsp.models.len())
            .map(|control| control.bounds.centre().round().as_ivec3())
            .collect();
        let puzzle = |entity: &Entity| {
            let model = entity.model_in(bsp);
            let own = match model {
                Some(model) if is_solid(entity, self.layout.game) && entity.number("skin") == 0.0 => {
                    about_a_machine(entity, movers.get(&model).copied(), &wiring)
                }
                Some(_) => about_a_trigger(entity, &wiring),
                None if entity.class() == ANNOTATED_CONTROL => {
                    let is_used = annotated.contains(&entity.origin().round().as_ivec3());
                    (!is_used).then(|| "there is no door, lift or breakable at its `mover`".into())
                }
                None => None,
            };
            let loose = || {
                let name = wiring.loose_wire_of(entity).filter(|_| model.is_some())?;
                Some(format!("it fires `{}`, which nothing is called", name.escape_debug()))
            };
            let centre = |model| Brush::new(bsp, model, entity.origin(), Vec3::ZERO).bounds.centre();
            let at = model.map_or(entity.origin(), centre);
            Some(Puzzle { class: entity.class().escape_debug().to_string(), at, cause: own.or_else(loose)? })
        };
        let mut puzzles: Vec<Puzzle> = self.entities.iter().filter_map(puzzle).collect();
        if crate::map::Layout::with_wiring(bsp, &self.entities).1.is_too_tangled() {
            let cause = "its wiring is too tangled to follow whole, so some movers have no controls".into();
            puzzles.insert(0, Puzzle { class: "worldspawn".into(), at: Vec3::ZERO, cause });
        }
        puzzles
    }
}
