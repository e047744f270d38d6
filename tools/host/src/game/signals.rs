//! What sets machines going: touches, the use key, and names fired through relays, managers and masters.

use super::Game;
use super::machine::{Class, End};
use std::collections::{HashMap, HashSet};
use surefoot::map::{Effect, Entity, Trigger, corner_position};
use surefoot::physics::Player;

const TOGGLES: u32 = 32;
/// On a door it means "use only", and on a button "touch only".
const OTHER_WAY: u32 = 256;
/// Entities that fire each other in a ring must not stall a frame.
const MAX_PENDING: usize = 256;

struct Signal {
    due: f64,
    name: String,
    /// Who sent it, which a `multisource` needs to know.
    sender: String,
    /// Whether it removes what it names, and does not use it.
    kills: bool,
}

#[derive(Default)]
pub(super) struct Signals {
    pending: Vec<Signal>,
    /// The inputs of masters that are on: each master's name, and the sender.
    on: HashSet<(String, String)>,
    /// The global states that an `env_global` has turned on.
    globals: HashSet<String>,
    /// The targets that have been changed, by their entities' names.
    retargeted: HashMap<String, String>,
}

fn identity(entity: &Entity) -> String {
    [entity.text("model"), entity.text("targetname"), entity.text("origin")].join(" ")
}

impl Game {
    pub(super) fn start_signals(&mut self) {
        let automatic: Vec<Entity> =
            self.map.entities.iter().filter(|entity| entity.class() == "trigger_auto").cloned().collect();
        automatic.iter().for_each(|entity| self.fire_targets(entity));
    }

    pub(super) fn fire_targets(&mut self, entity: &Entity) {
        let changed = self.signals.retargeted.get(entity.text("targetname"));
        let targets = changed.map_or(entity.targets(), |name| vec![(name, entity.number("delay"))]);
        let victim = Some((entity.text("killtarget"), entity.number("delay"))).filter(|(name, _)| !name.is_empty());
        let all = targets.into_iter().map(|target| (target, false)).chain(victim.map(|victim| (victim, true)));
        let signals: Vec<Signal> = all
            .map(|((name, delay), kills)| Signal {
                due: self.now + f64::from(delay),
                name: name.into(),
                sender: identity(entity),
                kills,
            })
            .collect();
        self.signals.pending.extend(signals);
        self.signals.pending.truncate(MAX_PENDING);
    }

    pub(super) fn deliver_signals(&mut self) {
        let due: Vec<Signal> = self.signals.pending.extract_if(.., |signal| signal.due <= self.now + 1e-4).collect();
        for signal in due {
            for index in 0..self.machines.len() {
                let machine = &mut self.machines[index];
                match machine.entity.text("targetname") == signal.name {
                    true if signal.kills => (machine.is_gone, machine.has_changed) = (true, true),
                    true => self.activate(index, None),
                    false => {}
                }
            }
            let named: Vec<Entity> =
                self.map.entities.iter().filter(|entity| entity.text("targetname") == signal.name).cloned().collect();
            for entity in named.into_iter().filter(|_| !signal.kills) {
                let input = (signal.name.clone(), signal.sender.clone());
                let passes_on = match entity.class() {
                    "trigger_relay" | "multi_manager" => true,
                    "multisource" => {
                        !self.signals.on.remove(&input)
                            && self.signals.on.insert(input)
                            && self.is_released(&signal.name)
                    }
                    "env_global" => {
                        self.signals.globals.insert(entity.text("globalstate").into());
                        false
                    }
                    "trigger_changetarget" => {
                        self.signals
                            .retargeted
                            .insert(entity.text("target").into(), entity.text("m_iszNewTarget").into());
                        false
                    }
                    _ => false,
                };
                if passes_on {
                    self.fire_targets(&entity);
                }
            }
        }
    }

    fn is_released(&self, master: &str) -> bool {
        if master.is_empty() {
            return true;
        }
        let entities = &self.map.entities;
        let mut inputs = entities.iter().filter(|entity| entity.targets().iter().any(|(name, _)| *name == master));
        let found =
            entities.iter().find(|entity| entity.class() == "multisource" && entity.text("targetname") == master);
        found.map(|found| found.text("globalstate")).is_none_or(|state| {
            (state.is_empty() || self.signals.globals.contains(state))
                && inputs.all(|input| self.signals.on.contains(&(master.into(), identity(input))))
        })
    }

    /// Has a hazard or a locked teleporter in the scene only while it works.
    pub(super) fn keep_the_trigger(&mut self, index: usize) {
        let machine = &self.machines[index];
        let (brush, entity) = (machine.brush, &machine.entity);
        let trigger = match machine.class {
            _ if machine.is_gone => None,
            Class::Hazard => (machine.end == End::Far)
                .then(|| Trigger { brush, effect: Effect::Hurt { damage_per_second: entity.number("dmg") } }),
            _ => self
                .map
                .layout
                .triggers
                .iter()
                .find(|it| it.brush == brush && self.is_released(entity.text("master")))
                .copied(),
        };
        self.scene.triggers.retain(|other| other.brush != brush);
        self.scene.triggers.extend(trigger);
    }

    /// What the game calls using an entity.
    pub(super) fn activate(&mut self, index: usize, by: Option<&Player>) {
        let master = self.machines[index].entity.text("master");
        if !self.is_released(master) {
            return;
        }
        let machine = &mut self.machines[index];
        match machine.class {
            Class::Door | Class::Button if machine.is_at(End::Rest) => {
                machine.send(End::Far);
                // A swinging door opens away from whoever opens it, unless its flag says "one way".
                let swing = machine.ends[1][1] - machine.ends[0][1];
                let turns_back =
                    by.is_some_and(|by| (by.origin - machine.placing[0]).cross(by.view.flat_forward()).z < 0.0);
                if machine.class == Class::Door && swing.y != 0.0 && turns_back && !machine.entity.has_flag(16) {
                    machine.set_off([machine.ends[1][0], -machine.ends[1][1]]);
                }
            }
            Class::Door | Class::Button if machine.is_at(End::Far) && machine.entity.has_flag(TOGGLES) => {
                machine.send(End::Rest)
            }
            Class::Plat if machine.is_at(End::Far) || machine.is_at(End::Rest) && machine.entity.has_flag(1) => {
                machine.turn_back()
            }
            Class::Train if machine.trip.is_none() && machine.timer.is_none() => self.go_on(index),
            Class::ToggleWall => (machine.is_solid, machine.has_changed) = (!machine.is_solid, true),
            Class::Hazard => (machine.end, machine.has_changed) = (machine.end.other(), true),
            Class::Wheel if by.is_some() => self.hold_the_wheel(index),
            Class::Breakable => self.damage_machine(index, f32::INFINITY),
            Class::Gust => {
                let (triggers, brush) = (&mut self.scene.triggers, machine.brush);
                let effect = Effect::Push(machine.entity.move_direction() * machine.entity.number_or("speed", 100.0));
                if triggers.extract_if(.., |trigger| trigger.brush == brush).count() == 0 {
                    triggers.push(Trigger { brush, effect });
                }
            }
            _ => {}
        }
    }

    pub(super) fn is_usable(&self, index: usize) -> bool {
        let machine = &self.machines[index];
        match machine.class {
            Class::Door => machine.entity.has_flag(OTHER_WAY),
            Class::Button => !machine.entity.has_flag(OTHER_WAY) && machine.health <= 0.0,
            Class::Wheel => !machine.entity.has_flag(1),
            _ => false,
        }
    }

    pub(super) fn touch(&mut self, index: usize, by: &Player) {
        let machine = &self.machines[index];
        let opens = machine.class == Class::Door && machine.entity.text("targetname").is_empty()
            || machine.class == Class::Button && machine.entity.has_flag(OTHER_WAY);
        if opens && !self.is_usable(index) {
            self.activate(index, Some(by));
        }
    }

    /// Triggers, and the space over a plat that calls it.
    pub(super) fn enter_fields(&mut self, player: &Player) {
        const PLAT_FIELD_SHIFT: glam::Vec3 = glam::Vec3::new(25.0, 25.0, 0.0);
        for index in 0..self.machines.len() {
            let is_released = self.machines[index].class == Class::Trigger
                && self.is_released(self.machines[index].entity.text("master"));
            let machine = &mut self.machines[index];
            if is_released
                && machine.timer.is_none()
                && !machine.is_gone
                && machine.brush.holds(&self.map.bsp, player.hull(), player.origin)
            {
                machine.timer = Some(machine.entity.number_or("wait", 0.2));
                machine.is_gone = machine.entity.class() == "trigger_once" || machine.entity.number("wait") < 0.0;
                (machine.worked_at, machine.has_changed) = (self.now as f32, true);
                let entity = machine.entity.clone();
                self.fire_targets(&entity);
            } else if machine.class == Class::Plat && !machine.entity.has_flag(1) {
                let mut field =
                    machine.outer_bounds().moved(machine.ends[1][0] - machine.placing[0] + PLAT_FIELD_SHIFT);
                (field.min.z, field.max.z) =
                    (field.max.z - (machine.ends[1][0].z - machine.ends[0][0].z), field.max.z + 8.0);
                let is_inside = field.grown(player.hull().half_size() + 2.0).contains(player.origin);
                if is_inside && machine.is_at(End::Rest) {
                    machine.send(End::Far);
                } else if is_inside && machine.is_at(End::Far) {
                    machine.timer = machine.timer.map(|_| 1.0);
                }
            }
        }
    }

    pub fn make_invulnerable(&mut self) {
        self.machines.iter_mut().for_each(|machine| machine.health = f32::MAX);
    }

    pub(super) fn damage_machine(&mut self, index: usize, damage: f32) {
        if self.machines[index].class == Class::Button && self.machines[index].health > 0.0 {
            return self.activate(index, None);
        }
        let machine = &mut self.machines[index];
        let is_proof = machine.entity.has_flag(1) && damage.is_finite() || machine.entity.number("material") == 7.0;
        if machine.can_break() && !machine.is_gone && !is_proof {
            machine.health -= damage;
            (machine.is_gone, machine.has_changed) = (machine.health <= 0.0, true);
            if let Some(entity) = machine.is_gone.then(|| machine.entity.clone()) {
                self.fire_targets(&entity);
                self.explode(self.machines[index].brush.bounds.centre(), entity.number("explodemagnitude"));
                // Whatever stood on it falls.
                for pushable in self.machines.iter_mut().filter(|machine| machine.class == Class::Pushable) {
                    pushable.drift.get_or_insert_default();
                }
            }
        }
    }

    /// A machine's timer has run out.
    pub(super) fn go_on(&mut self, index: usize) {
        let machine = &mut self.machines[index];
        match machine.class {
            Class::Door | Class::Button | Class::Plat => machine.send(End::Rest),
            Class::Train => {
                let name = machine.corner.as_ref().map(|corner| corner.text("target")).filter(|name| !name.is_empty());
                if let Some(next) = self.map.entities.iter().find(|entity| Some(entity.text("targetname")) == name) {
                    machine
                        .set_off([corner_position(next, self.map.bsp.models[machine.model].bounds), glam::Vec3::ZERO]);
                    machine.corner = Some(next.clone());
                }
            }
            _ => {}
        }
    }

    pub(super) fn arrive(&mut self, index: usize) {
        let machine = &mut self.machines[index];
        let (entity, is_far) = (machine.entity.clone(), machine.end == End::Far);
        let stays = !is_far || entity.has_flag(TOGGLES);
        machine.timer = match machine.class {
            // The engine never runs a think that is due at once.
            Class::Door => Some(entity.number("wait")).filter(|&wait| !stays && wait != 0.0),
            Class::Button => Some(entity.number_or("wait", 1.0)).filter(|_| !stays),
            Class::Plat => Some(3.0).filter(|_| is_far && !entity.has_flag(1)),
            _ => machine.corner.as_ref().filter(|corner| !corner.has_flag(1)).map(|corner| corner.number("wait")),
        }
        .filter(|&wait| wait >= 0.0);
        // A button that comes back turns its master's input off again.
        let target_is_a_master = || {
            self.map
                .entities
                .iter()
                .any(|other| other.class() == "multisource" && other.text("targetname") == entity.text("target"))
        };
        if machine.class == Class::Door
            || machine.class == Class::Button && (is_far || entity.has_flag(TOGGLES) || target_is_a_master())
        {
            self.fire_targets(&entity);
        }
    }
}
