//! A map's entities by the names that they have, fire and remove.

use crate::map::{Bsp, Entity};
use rustc_hash::{FxHashMap, FxHashSet};
use std::cell::Cell;

/// The class of the entity that an operator's `[[control]]` becomes.
pub const ANNOTATED_CONTROL: &str = "surefoot_control";

const MAX_CORNERS: usize = 256;
/// Wires and corners followed in a whole map, and for each of its entities. Past this, the rest are not followed.
const BASE_STEPS: usize = 100_000;
const STEPS_AN_ENTITY: usize = 32;
/// Their `target` is a place or a thing to change, and is not fired.
const POINTING_CLASSES: [&str; 9] = [
    "func_tracktrain",
    "func_train",
    "func_traincontrols",
    "func_tankcontrols",
    "path_corner",
    "path_track",
    "trigger_camera",
    "trigger_changetarget",
    "trigger_teleport",
];

/// One entity's firing, or removing, of a name.
#[derive(Clone, Copy)]
pub struct Wire<'a> {
    pub from: &'a Entity,
    /// In seconds.
    pub delay: f32,
    /// The `trigger_changetarget` that must have made it first.
    pub made_by: Option<&'a Entity>,
}

type ByName<'a, T> = FxHashMap<&'a str, Vec<T>>;

pub struct Wiring<'a> {
    pub(super) bsp: &'a Bsp,
    pub(super) firing: ByName<'a, Wire<'a>>,
    pub(super) removing: ByName<'a, Wire<'a>>,
    /// The `env_global`s, by the state that they set.
    pub(super) globals: ByName<'a, &'a Entity>,
    named: ByName<'a, &'a Entity>,
    by_model: FxHashMap<usize, &'a Entity>,
    pub annotated_controls: Vec<&'a Entity>,
    steps_left: Cell<usize>,
}

/// The names that an entity fires, each with its delay in seconds.
pub fn fired_by(entity: &Entity) -> Vec<(&str, f32)> {
    let mut names = match entity.class() {
        "path_corner" | "path_track" => vec![(entity.text("message"), 0.0)],
        class if POINTING_CLASSES.contains(&class) => Vec::new(),
        _ => entity.targets(),
    };
    names.retain(|(name, _)| !name.is_empty());
    names
}

impl<'a> Wiring<'a> {
    pub fn new(bsp: &'a Bsp, entities: &'a [Entity]) -> Self {
        let (firing, removing, globals, named, by_model, annotated_controls) = Default::default();
        let steps_left = Cell::new(BASE_STEPS + STEPS_AN_ENTITY * entities.len());
        let mut wiring = Self { bsp, firing, removing, globals, named, by_model, annotated_controls, steps_left };
        for from in entities {
            wiring.named.entry(from.text("targetname")).or_default().push(from);
            wiring.by_model.extend(from.model_in(bsp).map(|model| (model, from)));
            for (name, delay) in fired_by(from) {
                wiring.firing.entry(name).or_default().push(Wire { from, delay, made_by: None });
            }
            let removal = Wire { from, delay: from.number("delay"), made_by: None };
            wiring.removing.entry(from.text("killtarget")).or_default().push(removal);
            match from.class() {
                "env_global" => wiring.globals.entry(from.text("globalstate")).or_default().push(from),
                ANNOTATED_CONTROL => wiring.annotated_controls.push(from),
                _ => {}
            }
        }
        wiring.named.remove("");
        wiring.removing.remove("");
        for changer in entities.iter().filter(|entity| entity.class() == "trigger_changetarget") {
            if let Some(from) = wiring.named(changer.text("target")) {
                let wire = Wire { from, delay: from.number("delay"), made_by: Some(changer) };
                wiring.firing.entry(changer.text("m_iszNewTarget")).or_default().push(wire);
            }
        }
        wiring.firing.remove("");
        wiring
    }

    pub(super) fn may_step(&self) -> bool {
        self.steps_left.replace(self.steps_left.get().saturating_sub(1)) > 0
    }

    /// Whether some wires were not followed, as there are too many.
    pub fn is_too_tangled(&self) -> bool {
        self.steps_left.get() == 0
    }

    pub fn all_named(&self, name: &str) -> &[&'a Entity] {
        self.named.get(name).map_or(&[], Vec::as_slice)
    }

    /// The first entity with this name.
    pub fn named(&self, name: &str) -> Option<&'a Entity> {
        self.all_named(name).first().copied()
    }

    pub fn with_model(&self, model: usize) -> Option<&'a Entity> {
        self.by_model.get(&model).copied()
    }

    pub fn first_to_fire(&self, name: &str, class: &str) -> Option<&'a Entity> {
        let wires = self.firing.get(name).into_iter().flatten().take_while(|_| self.may_step());
        wires.map(|wire| wire.from).find(|from| from.class() == class)
    }

    pub fn is_fired(&self, name: &str) -> bool {
        self.firing.contains_key(name)
    }

    pub fn is_removed(&self, name: &str) -> bool {
        self.removing.contains_key(name)
    }

    /// A name that `entity` fires and no entity has.
    pub fn loose_wire_of<'b>(&self, entity: &'b Entity) -> Option<&'b str> {
        fired_by(entity).into_iter().map(|(name, _)| name).find(|name| !self.named.contains_key(name))
    }

    /// A train's corners in order, up to the end of the line or the first repeat.
    pub fn corners_from(&self, first: &str) -> Vec<&'a Entity> {
        let mut seen = FxHashSet::default();
        std::iter::successors(self.named(first), |corner| self.named(corner.text("target")))
            .take_while(|corner| seen.insert(corner.text("targetname")) && self.may_step())
            .take(MAX_CORNERS)
            .collect()
    }
}
