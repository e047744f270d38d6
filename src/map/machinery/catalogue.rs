//! The facts about a map's machinery that the bake and the bots look up.

use super::alarms::{Alarm, hurt_trigger};
use super::handling::Handling;
use crate::map::control::turning_axis;
use crate::map::hazards::{hurts_players, is_permanent, starts_on};
use crate::map::track::{Track, can_be_driven};
use crate::map::wiring::Wiring;
use crate::map::{Bounds, Brush, Bsp, Control, Entity, Hull, Map, MoverId, MoverKind, Operation, Trigger};
use glam::Vec3;
use rustc_hash::{FxHashMap, FxHashSet};

/// A thing that deals less than this each time that it is blocked is survived.
const CRUSHING_DAMAGE: f32 = 5.0;
/// Something that spins is taken to fill all that it does at so many angles.
const SPIN_STEPS: usize = 12;
/// A map has at most this many of each of the things that are tested one by one.
const MAX_OF_A_KIND: usize = 128;

/// A hurt trigger that is not in the bake, as it is switched or is for one team.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Hazard {
    pub trigger: Trigger,
    pub starts_on: bool,
    /// The only team that it hurts, in a game that numbers them.
    pub team: Option<i32>,
}

/// A train on a loop of track, which a rider can drive.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Vehicle {
    pub model: usize,
    pub top_speed: f32,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Machinery {
    pub hazards: Vec<Hazard>,
    pub alarms: Vec<Alarm>,
    pub vehicles: Vec<Vehicle>,
    /// Whoever touches one keeps its share of the server's gravity.
    gravity_zones: Vec<(Brush, f32)>,
    /// Each solid that spins, at several of its angles, and their bounds.
    spinners: Vec<(Bounds, Vec<Brush>)>,
    model_count: usize,
    /// The rest are by model.
    handling: FxHashMap<usize, Handling>,
    crushers: FxHashSet<usize>,
    awaiting_a_start: FxHashSet<usize>,
    track_trains: FxHashSet<usize>,
}

fn crushes(entity: &Entity) -> bool {
    const HURTS_BY_TOUCH: u32 = 32;
    // What spins or travels goes on pressing, where a door turns back.
    let presses_on = matches!(entity.class(), "func_rotating" | "func_train" | "func_tracktrain" | "func_pendulum");
    entity.number("dmg") >= CRUSHING_DAMAGE && entity.class().starts_with("func_")
        || entity.class().starts_with("func_door") && entity.number("dmg") > 0.0 && entity.number("wait") < 0.0
        || presses_on && entity.number_or("dmg", 2.0) > 0.0
        || entity.class() == "func_rotating" && entity.has_flag(HURTS_BY_TOUCH)
}

fn spinner(bsp: &Bsp, entity: &Entity, model: usize) -> (Bounds, Vec<Brush>) {
    const AXIS_FLAGS: [u32; 2] = [4, 8];
    let turn = turning_axis(entity, AXIS_FLAGS) * 360.0 / SPIN_STEPS as f32;
    let at = |step: usize| Brush::new(bsp, model, entity.origin(), entity.angles() + turn * step as f32);
    let brushes: Vec<Brush> = (0..SPIN_STEPS).map(at).collect();
    (brushes.iter().fold(Bounds::EMPTY, |all, brush| all.union(brush.bounds)), brushes)
}

impl Machinery {
    pub fn of(map: &Map) -> Self {
        let (bsp, mut machinery) = (&*map.bsp, Self { model_count: map.bsp.models.len(), ..Self::default() });
        let wiring = Wiring::new(bsp, &map.entities);
        for (entity, model) in map.entities.iter().filter_map(|entity| Some((entity, entity.model_in(bsp)?))) {
            machinery.add(bsp, entity, model, &wiring);
        }
        let dormant = machinery.hazards.iter().filter(|hazard| !hazard.starts_on);
        for hazard in dormant.filter_map(|hazard| wiring.with_model(hazard.trigger.brush.model)) {
            for control in wiring.drivers_of(hazard.text("targetname")).controls {
                let is_new = machinery.alarms.iter().all(|known| known.control.model != control.model);
                let entity =
                    wiring.with_model(control.model).filter(|_| is_new && machinery.alarms.len() < MAX_OF_A_KIND);
                machinery.alarms.extend(entity.and_then(|entity| Alarm::of(bsp, entity, control, &wiring)));
            }
        }
        machinery
    }

    fn add(&mut self, bsp: &Bsp, entity: &Entity, model: usize, wiring: &Wiring) {
        const SPINNER_IS_NOT_SOLID: u32 = 64;
        let (name, handling) = (entity.text("targetname"), Handling::of(entity));
        self.handling.extend((handling != Handling::Plain).then_some((model, handling)));
        self.crushers.extend(crushes(entity).then_some(model));
        self.track_trains.extend((entity.class() == "func_tracktrain").then_some(model));
        match entity.class() {
            _ if hurts_players(entity) && !is_permanent(entity, wiring) && self.hazards.len() < MAX_OF_A_KIND => {
                let (starts_on, team) =
                    (starts_on(entity), Some(entity.number("team_no") as i32).filter(|&it| it != 0));
                self.hazards.extend(hurt_trigger(bsp, entity).map(|trigger| Hazard { trigger, starts_on, team }));
            }
            "trigger_gravity" if self.gravity_zones.len() < MAX_OF_A_KIND => {
                let brush = Brush::new(bsp, model, entity.origin(), Vec3::ZERO);
                self.gravity_zones.push((brush, entity.number_or("gravity", 1.0).clamp(0.05, 10.0)));
            }
            "func_rotating" if !entity.has_flag(SPINNER_IS_NOT_SOLID) && self.spinners.len() < MAX_OF_A_KIND => {
                let ever_turns = entity.has_flag(1) || wiring.is_fired(name);
                self.spinners.extend(ever_turns.then(|| spinner(bsp, entity, model)));
            }
            "func_train" if !name.is_empty() && wiring.drivers_of(name).automatic_after.is_none() => {
                self.awaiting_a_start.insert(model);
            }
            "func_tracktrain" if can_be_driven(entity) && Track::of(entity, wiring).is_some_and(|it| it.is_a_loop) => {
                self.vehicles.push(Vehicle { model, top_speed: entity.number_or("speed", 100.0).abs() });
            }
            _ => {}
        }
    }

    pub fn handling_of(&self, control: &Control) -> Handling {
        match self.handling.get(&control.model) {
            // An operator has said that a point is to be shot.
            None if control.operation == Operation::Hit && control.model >= self.model_count => Handling::shot(0.0),
            known => known.copied().unwrap_or_default(),
        }
    }

    /// Whether the brush entity with this model harms whoever blocks it.
    pub fn crushes(&self, model: usize) -> bool {
        self.crushers.contains(&model)
    }

    pub fn follows_a_track(&self, model: usize) -> bool {
        self.track_trains.contains(&model)
    }

    /// Whether a train would run by itself, but stands until it is first fired. `seen_to_move` have been.
    pub fn awaits_a_start(&self, map: &Map, id: MoverId, seen_to_move: &[MoverId]) -> bool {
        let mover = map.layout.mover(id);
        mover.kind == MoverKind::Sliding
            && mover.dwell[0].is_some()
            && self.awaiting_a_start.contains(&mover.model)
            && !seen_to_move.contains(&id)
    }

    /// The share of the server's gravity that a body gets by being there.
    pub fn gravity_at(&self, bsp: &Bsp, hull: Hull, centre: Vec3) -> Option<f32> {
        self.gravity_zones.iter().rev().find(|(zone, _)| zone.holds(bsp, hull, centre)).map(|&(_, share)| share)
    }

    /// Whether something that spins would meet a body there.
    pub fn is_swept(&self, bsp: &Bsp, hull: Hull, centre: Vec3) -> bool {
        let reach = Vec3::splat(hull.half_size().length());
        let mut near = self.spinners.iter().filter(|(bounds, _)| bounds.grown(reach).contains(centre));
        near.any(|(_, brushes)| brushes.iter().any(|brush| brush.holds(bsp, hull, centre)))
    }
}
