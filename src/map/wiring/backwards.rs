//! From a named entity back to the things that a player can operate, and the locks on the way.

use super::index::{Wire, Wiring};
use super::inputs::as_control;
use crate::map::{Control, Entity};
use rustc_hash::FxHashSet;

/// Enough for any real map, and a bound on the work for one that fires everything from everything.
const MAX_CHAIN_NAMES: usize = 64;
const MAX_CONTROLS: usize = 16;
/// A lock may have a lock of its own, so many deep.
const MAX_LOCK_DEPTH: u8 = 3;

/// What sets an entity going.
#[derive(Debug, Clone, Default)]
pub struct Drivers {
    /// Any one of these does, once all of `locks` have been operated.
    pub controls: Vec<Control>,
    pub locks: Vec<Control>,
    /// How many seconds into the map it is fired with nobody doing anything.
    pub automatic_after: Option<f32>,
}

pub enum Master {
    /// It is released once these have been operated, which may be none. An input that cannot be followed is left out.
    After(Vec<Control>),
    Never,
}

impl Drivers {
    /// Only the controls with the fewest locks are kept, as a mover has one set of them.
    fn add(&mut self, control: Control, locks: &[Control]) {
        if self.controls.is_empty() || locks.len() < self.locks.len() {
            (self.controls, self.locks) = (Vec::new(), locks.to_vec());
        }
        let is_new = self.controls.iter().all(|known| known.model != control.model);
        if self.locks == locks && is_new && self.controls.len() < MAX_CONTROLS {
            self.controls.push(control);
        }
    }

    /// The controls to operate, in any order, for it to be fired.
    fn steps(self) -> Vec<Control> {
        let last = self.controls.last().copied().filter(|_| self.automatic_after.is_none());
        last.map_or(Vec::new(), |last| self.locks.into_iter().chain([last]).collect())
    }
}

impl<'a> Wiring<'a> {
    /// The buttons and triggers that fire `name`, directly or through relays, managers and doors.
    pub fn drivers_of(&self, name: &str) -> Drivers {
        self.follow(self.wires_to(name), 0)
    }

    /// The same for those that remove it with `killtarget`.
    pub fn removers_of(&self, name: &str) -> Drivers {
        self.follow(self.removing.get(name).map_or(&[], Vec::as_slice), 0)
    }

    pub fn master(&self, name: &str) -> Master {
        self.master_at(name, None, 0)
    }

    fn wires_to(&self, name: &str) -> &[Wire<'a>] {
        self.firing.get(name).map_or(&[], Vec::as_slice)
    }

    fn follow(&self, first: &[Wire<'a>], depth: u8) -> Drivers {
        let (mut drivers, mut seen) = (Drivers::default(), FxHashSet::default());
        let mut open = vec![(first, None, 0.0, Vec::new())];
        while let Some((wires, gate, so_far, locks)) = open.pop() {
            for wire in wires.iter().take_while(|_| self.may_step()) {
                let Some(more) = self.locks_on(wire, gate, depth) else { continue };
                let (from, delay) = (wire.from, so_far + wire.delay.max(0.0));
                let (name, locks): (_, Vec<_>) = (from.text("targetname"), locks.iter().copied().chain(more).collect());
                match as_control(self.bsp, from, delay) {
                    Some(control) => drivers.add(control, &locks),
                    None if from.class() == "trigger_auto" && locks.is_empty() => {
                        drivers.automatic_after = Some(drivers.automatic_after.map_or(delay, |known| known.min(delay)));
                    }
                    None if from.class().starts_with("path_") || locks.len() > MAX_CONTROLS => {}
                    None if seen.len() < MAX_CHAIN_NAMES && seen.insert(name) => {
                        open.push((self.wires_to(name), (from.class() == "multisource").then_some(name), delay, locks));
                    }
                    None => {}
                }
            }
        }
        drivers
    }

    /// What must have been operated for a wire to carry anything, or `None` if it never will. `gate` is the
    /// `multisource` that it leads to, which fires only when all its inputs are on.
    fn locks_on(&self, wire: &Wire, gate: Option<&str>, depth: u8) -> Option<Vec<Control>> {
        let mut locks = Vec::new();
        for (master, input) in [(wire.from.text("master"), None), (gate.unwrap_or_default(), Some(wire.from))] {
            let Master::After(controls) = self.master_at(master, input, depth) else { return None };
            locks.extend(controls);
        }
        if let Some(changer) = wire.made_by {
            locks.extend(self.steps_to_fire(changer, depth)?);
        }
        Some(locks)
    }

    /// `None` if nothing fires it.
    fn steps_to_fire(&self, entity: &Entity, depth: u8) -> Option<Vec<Control>> {
        let wires = Some(self.wires_to(entity.text("targetname"))).filter(|wires| !wires.is_empty())?;
        Some(if depth < MAX_LOCK_DEPTH { self.follow(wires, depth + 1).steps() } else { Vec::new() })
    }

    /// One control for each input of the `multisource` called `name` but `except`, and one for its global state.
    fn master_at(&self, name: &str, except: Option<&Entity>, depth: u8) -> Master {
        let Some(master) = self.named(name).filter(|entity| entity.class() == "multisource" && depth < MAX_LOCK_DEPTH)
        else {
            return Master::After(Vec::new());
        };
        let Some(mut locks) = self.steps_to_turn_on(master.text("globalstate"), depth) else { return Master::Never };
        let inputs = self.wires_to(name).iter().take(MAX_CONTROLS).take_while(|_| self.may_step());
        for input in inputs.filter(|input| except.is_none_or(|except| !std::ptr::eq(except, input.from))) {
            let is_a_relay = matches!(input.from.class(), "trigger_relay" | "multi_manager");
            let takes_two = except.is_some_and(|last| self.lets_go_before(input.from, last));
            if takes_two || is_a_relay && !self.is_fired(input.from.text("targetname")) {
                return Master::Never;
            }
            locks.extend(self.follow(std::slice::from_ref(input), depth + 1).steps());
        }
        Master::After(locks)
    }

    /// Whether a button comes back, and turns its input off, before its presser could have run to `next`.
    fn lets_go_before(&self, button: &Entity, next: &Entity) -> bool {
        const TOGGLES: u32 = 32;
        const RUNNING_SPEED: f32 = 320.0;
        let wait = Some(button.number("wait")).filter(|&wait| wait != 0.0).unwrap_or(1.0);
        let places = as_control(self.bsp, button, 0.0).zip(as_control(self.bsp, next, 0.0));
        let comes_back = button.class() == "func_button" && !button.has_flag(TOGGLES) && wait > 0.0;
        comes_back && places.is_some_and(|(from, to)| from.bounds.distance(to.bounds.centre()) > wait * RUNNING_SPEED)
    }

    /// `None` for a global state that is off, and that nothing turns on.
    fn steps_to_turn_on(&self, state: &str, depth: u8) -> Option<Vec<Control>> {
        const SETS_INITIAL_STATE: u32 = 1;
        let setters = || self.globals.get(state).into_iter().flatten().take(MAX_CONTROLS);
        if state.is_empty() || setters().any(|it| it.has_flag(SETS_INITIAL_STATE) && it.number("initialstate") == 1.0) {
            return Some(Vec::new());
        }
        // The modes are off, on, dead and toggle.
        let mut turning_on = setters().filter(|setter| [1.0, 3.0].contains(&setter.number("triggermode")));
        turning_on.find_map(|setter| self.steps_to_fire(setter, depth))
    }
}
