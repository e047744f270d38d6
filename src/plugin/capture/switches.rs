//! Follows the parts of a map's machinery that are never solid: hazards that switch, set pieces and locked teleporters.

use crate::map::{Alarm, Effect, Machinery, Map, Trigger};
use crate::movement::World;
use crate::nav::{DEADLY_DAMAGE_PER_SECOND, damage_of};
use metamod_ffi::abi::{EntVars, solid};
use metamod_ffi::{Engine, Entity};
use rustc_hash::FxHashMap;

#[derive(Default, Clone, Copy)]
struct Switch {
    entity: Option<Entity>,
    /// A button's texture and a trigger's next think, one of which rises when it fires.
    signs: Option<(f32, f32)>,
    fired_at: Option<f64>,
}

pub(in crate::plugin) struct Switches {
    pub machinery: Machinery,
    /// By model.
    watched: FxHashMap<usize, Switch>,
    /// The hazards that are on and hurt one team, with that team.
    pub for_one_team: Vec<(Trigger, i32)>,
}

impl Switches {
    pub fn new(map: &Map) -> Self {
        let machinery = Machinery::of(map);
        let locks = map.layout.movers.iter().filter(|mover| mover.is_never_solid());
        let controls = locks.flat_map(|lock| lock.controls.iter().chain(&lock.locks));
        let controls = controls.chain(machinery.alarms.iter().map(|alarm| &alarm.control)).map(|control| control.model);
        let models = controls.chain(machinery.hazards.iter().map(|hazard| hazard.trigger.brush.model));
        Self { watched: models.map(|model| (model, Switch::default())).collect(), machinery, for_one_team: Vec::new() }
    }

    pub(super) fn meet(&mut self, entity: Entity, model: usize) {
        self.watched.get_mut(&model).into_iter().for_each(|switch| switch.entity = Some(entity));
    }

    fn seconds_since(&self, model: usize, now: f64) -> Option<f32> {
        Some((now - self.watched.get(&model)?.fired_at?) as f32)
    }

    /// The set pieces that have given their warning and are not over, each with the seconds since it was set off.
    pub fn alarms_under_way(&self, now: f64) -> impl Iterator<Item = (&Alarm, f32)> {
        self.machinery.alarms.iter().filter_map(move |alarm| {
            // One that nothing ends is followed by its hazards' own state.
            let end = if alarm.hurts_until.is_finite() { alarm.hurts_until } else { alarm.hurts_from };
            Some((
                alarm,
                self.seconds_since(alarm.control.model, now).filter(|it| (alarm.warns_at..end + 0.2).contains(it))?,
            ))
        })
    }

    /// Call on every tick, when the scene has only its baked triggers.
    pub(super) fn follow(&mut self, engine: &Engine, map: &Map, world: &mut World, now: f64) {
        let vars_of = |switch: &Switch| switch.entity.and_then(|entity| engine.vars(entity));
        for switch in self.watched.values_mut() {
            let signs = vars_of(switch).map(signs_of);
            let has_fired = switch.signs.zip(signs).is_some_and(|(old, new)| new.0 > old.0 || new.1 > old.1);
            (switch.signs, switch.fired_at) = (signs, if has_fired { Some(now) } else { switch.fired_at });
        }
        self.for_one_team.clear();
        for hazard in &self.machinery.hazards {
            match (vars_of(&self.watched[&hazard.trigger.brush.model]), hazard.team) {
                (Some(vars), Some(team)) if vars.solid != solid::NOT => self.for_one_team.push((hazard.trigger, team)),
                (Some(vars), None) if vars.solid != solid::NOT => world.scene.triggers.push(hazard.trigger),
                _ => {}
            }
        }
        for (alarm, _) in self.alarms_under_way(now) {
            let least = if alarm.is_deadly() { DEADLY_DAMAGE_PER_SECOND } else { 0.0 };
            let feared =
                |it: &Trigger| Trigger { effect: Effect::Hurt { damage_per_second: damage_of(it).max(least) }, ..*it };
            world.scene.triggers.extend(alarm.hazards.iter().map(feared));
        }
        for (id, lock) in map.layout.mover_ids().zip(&map.layout.movers).filter(|(_, it)| it.is_never_solid()) {
            let is_holding = |control: &crate::map::Control| {
                let end = control.delay + lock.dwell[1].unwrap_or(f32::INFINITY);
                self.seconds_since(control.model, now).is_some_and(|seconds| seconds < end)
            };
            let is_open = lock.controls.iter().any(is_holding)
                && lock.locks.iter().all(|control| self.seconds_since(control.model, now).is_some());
            world.poses[usize::from(id.0)] = Some(is_open.into());
        }
    }
}

fn signs_of(vars: &EntVars) -> (f32, f32) {
    // A button thinks as it travels too, so only its texture tells.
    (vars.frame, if vars.solid == solid::TRIGGER { vars.nextthink } else { 0.0 })
}
