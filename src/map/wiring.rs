//! Follows `target` chains backwards, from a named entity to the things that a player can operate.

use super::{Brush, Bsp, Control, Entity, Operation, slide_vector};
use glam::Vec3;
use rustc_hash::{FxHashMap, FxHashSet};
use std::cell::Cell;

/// Enough for any real map, and a bound on the work for one that fires everything from everything.
const MAX_CHAIN_NAMES: usize = 64;
const MAX_CONTROLS: usize = 16;
const MAX_CORNERS: usize = 256;
/// Sources and corners followed in a whole map. Past this, doors have no controls and trains no stops.
const MAX_STEPS: usize = 100_000;

pub(super) struct Wiring<'a> {
    bsp: &'a Bsp,
    /// For each name, who fires it and after how many seconds.
    sources: FxHashMap<&'a str, Vec<(&'a Entity, f32)>>,
    named: FxHashMap<&'a str, &'a Entity>,
    steps_left: Cell<usize>,
}

impl<'a> Wiring<'a> {
    pub fn new(bsp: &'a Bsp, entities: &'a [Entity]) -> Self {
        let mut wiring =
            Self { bsp, sources: FxHashMap::default(), named: FxHashMap::default(), steps_left: Cell::new(MAX_STEPS) };
        for entity in entities {
            wiring.named.entry(entity.text("targetname")).or_insert(entity);
            let on_arrival = (entity.class() == "path_corner").then(|| (entity.text("message"), 0.0));
            for (name, delay) in entity.targets().into_iter().chain(on_arrival) {
                wiring.sources.entry(name).or_default().push((entity, delay));
            }
        }
        wiring.named.remove("");
        wiring.sources.remove("");
        wiring
    }

    fn may_step(&self) -> bool {
        self.steps_left.replace(self.steps_left.get().saturating_sub(1)) > 0
    }

    /// The first entity with this name.
    pub fn named(&self, name: &str) -> Option<&'a Entity> {
        self.named.get(name).copied()
    }

    pub fn is_fired(&self, name: &str) -> bool {
        self.sources.contains_key(name)
    }

    fn as_control(&self, entity: &Entity, delay: f32) -> Option<Control> {
        let model = entity.model_in(self.bsp)?;
        let bounds = Brush::new(self.bsp, model, entity.origin(), Vec3::ZERO).bounds;
        let travel = match entity.class() {
            "func_button" if !entity.has_flag(1) => slide_vector(entity, bounds.size(), 4.0).length(),
            "func_rot_button" => entity.number("distance").abs(),
            _ => 0.0,
        };
        let operation = match entity.class() {
            "func_button" | "func_rot_button" if entity.has_flag(256) => Operation::Touch,
            "func_button" | "func_rot_button" => Operation::Use,
            "trigger_multiple" | "trigger_once" if !entity.has_flag(2) => Operation::Enter,
            // Its flag is "no players".
            "trigger_presence" if !entity.has_flag(1) => Operation::Enter,
            _ => return None,
        };
        Some(Control { operation, model, bounds, delay: delay + travel / entity.number_or("speed", 40.0).abs() })
    }

    /// The buttons and triggers that fire `name`, directly or through relays, managers and doors.
    pub fn controls_of(&self, name: &str) -> Vec<Control> {
        let mut controls: Vec<Control> = Vec::new();
        let mut seen = FxHashSet::default();
        let mut open = vec![(name, 0.0)];
        while let Some((name, so_far)) = open.pop() {
            if seen.len() == MAX_CHAIN_NAMES || !seen.insert(name) {
                continue;
            }
            for &(source, delay) in self.sources.get(name).into_iter().flatten().take_while(|_| self.may_step()) {
                match self.as_control(source, so_far + delay.max(0.0)) {
                    Some(_) if controls.len() == MAX_CONTROLS => {}
                    Some(control) if controls.iter().any(|known| known.model == control.model) => {}
                    Some(control) => controls.push(control),
                    None if source.class() == "path_corner" => {}
                    None => open.push((source.text("targetname"), so_far + delay.max(0.0))),
                }
            }
        }
        controls
    }

    /// One control for each input of the `multisource` called `master`.
    pub fn locks_of(&self, master: &str) -> Vec<Control> {
        if self.named.get(master).is_none_or(|entity| entity.class() != "multisource") {
            return Vec::new();
        }
        let inputs = self.sources.get(master).into_iter().flatten().take(MAX_CONTROLS).take_while(|_| self.may_step());
        inputs
            .filter_map(|&(input, delay)| {
                self.as_control(input, delay).or_else(|| self.controls_of(input.text("targetname")).pop())
            })
            .collect()
    }

    /// A train's corners in order, up to the end of the line or the first repeat.
    pub fn corners_from(&self, first: &str) -> Vec<&'a Entity> {
        let mut corners: Vec<&Entity> = Vec::new();
        let mut next = self.named.get(first);
        while let Some(&corner) = next.filter(|&&corner| !corners.iter().any(|&seen| std::ptr::eq(seen, corner))) {
            corners.push(corner);
            next = self.named.get(corner.text("target")).filter(|_| corners.len() < MAX_CORNERS && self.may_step());
        }
        corners
    }
}
