//! One brush entity that moves, breaks or fires something.

use crate::edicts::Edicts;
use glam::Vec3;
use metamod_ffi::abi::{flags, movetype, solid};
use surefoot::map::{Bounds, Brush, Entity, Map, Owner, Shape, Solid, corner_position, slide_vector, swing_vector};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Class {
    Door,
    Button,
    Plat,
    Train,
    Breakable,
    Wall,
    ToggleWall,
    Trigger,
    Pushable,
    Pendulum,
    Spinner,
    /// A push trigger that starts off.
    Gust,
    /// A hurt trigger that is switched, or is for one team.
    Hazard,
    /// A teleporter with a master.
    Gate,
    Wheel,
    /// It follows its wheel.
    WheelDoor,
    TrackTrain,
    /// It changes the gravity or the friction of whoever touches it.
    Field,
}

/// Doors, buttons and plats go between two ends.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum End {
    Rest,
    Far,
}

impl End {
    pub fn other(self) -> Self {
        if self == Self::Rest { Self::Far } else { Self::Rest }
    }
}

/// An origin, and angles.
pub(super) type Placing = [Vec3; 2];

#[derive(Debug, Clone, Copy)]
pub(super) struct Trip {
    pub to: Placing,
    pub rate: Placing,
    pub seconds_left: f32,
}

pub(super) struct Machine {
    pub class: Class,
    pub entity: Entity,
    pub index: usize,
    pub model: usize,
    pub brush: Brush,
    pub placing: Placing,
    pub ends: [Placing; 2],
    /// The end that it is at, or on its way to.
    pub end: End,
    pub trip: Option<Trip>,
    /// How long until it goes on by itself, or can fire again.
    pub timer: Option<f32>,
    /// The corner that a train is at, or on its way to.
    pub corner: Option<Entity>,
    /// The velocity of a pushable or of what is driven, or the spin of what turns. `None` at rest.
    pub drift: Option<Vec3>,
    /// How far a wheel is turned, from 0 to 1, or how far a train is along its track.
    pub progress: f32,
    /// Which way a wheel turns next, or a train's speed in quarters.
    pub gear: i32,
    /// When a trigger last fired, or a wheel was last held.
    pub worked_at: f32,
    pub health: f32,
    pub is_solid: bool,
    pub is_gone: bool,
    pub has_changed: bool,
}

/// In degrees a second.
fn spin_of(entity: &Entity) -> Vec3 {
    let axis = [(4, Vec3::Z), (8, Vec3::X)].into_iter().find(|&(flag, _)| entity.has_flag(flag));
    axis.map_or(Vec3::Y, |(_, axis)| axis)
        * entity.number_or("speed", 100.0)
        * if entity.has_flag(2) { -1.0 } else { 1.0 }
}

impl Machine {
    pub fn new(map: &Map, entity: &Entity, index: usize) -> Option<Self> {
        let model = entity.model_in(&map.bsp)?;
        let (origin, bounds) = (entity.origin(), map.bsp.models[model].bounds);
        let rest = [origin, Vec3::ZERO];
        let slid = |lip| [rest, [origin + slide_vector(entity, bounds.size(), lip), Vec3::ZERO]];
        let swung = [[origin, entity.angles()], [origin, entity.angles() + swing_vector(entity)]];
        let corner = map
            .entities
            .iter()
            .find(|other| !entity.text("target").is_empty() && other.text("targetname") == entity.text("target"));
        let is_named = !entity.text("targetname").is_empty();
        let (class, mut ends, is_solid) = match entity.class() {
            "func_door" | "func_seethroughdoor" if entity.number("skin") == 0.0 => {
                (Class::Door, slid(0.0), !entity.has_flag(8))
            }
            "func_door_rotating" => (Class::Door, swung, !entity.has_flag(8)),
            "func_button" => (Class::Button, if entity.has_flag(1) { [rest; 2] } else { slid(4.0) }, true),
            "func_rot_button" => (Class::Button, swung, !entity.has_flag(1)),
            "func_plat" | "func_platrot" => {
                let bottom = origin - Vec3::Z * entity.number_or("height", bounds.size().z - 6.0);
                (Class::Plat, [[bottom, Vec3::ZERO], [origin, Vec3::Y * entity.number("rotation")]], true)
            }
            "momentary_door" => (Class::WheelDoor, slid(0.0), true),
            "momentary_rot_button" => (Class::Wheel, [rest; 2], entity.has_flag(1)),
            "func_tracktrain" => (Class::TrackTrain, [super::track::placing(map, entity, 0.0)?.0; 2], true),
            "func_wall" if is_named => (Class::Wall, [rest; 2], true),
            "trigger_hurt" if !map.layout.triggers.iter().any(|baked| baked.brush.model == model) => {
                (Class::Hazard, [rest; 2], false)
            }
            "trigger_teleport" if !entity.text("master").is_empty() => (Class::Gate, [rest; 2], false),
            "trigger_gravity" | "func_friction" => (Class::Field, [rest; 2], false),
            "func_train" => (
                Class::Train,
                [[corner.map_or(origin, |corner| corner_position(corner, bounds)), Vec3::ZERO]; 2],
                !entity.has_flag(8),
            ),
            "func_breakable" => (Class::Breakable, [rest; 2], true),
            "func_wall_toggle" => (Class::ToggleWall, [rest; 2], !entity.has_flag(1)),
            "func_weldable" => (Class::ToggleWall, [rest; 2], entity.has_flag(2)),
            "trigger_multiple" | "trigger_once" if !entity.has_flag(2) => (Class::Trigger, [rest; 2], false),
            "func_pushable" => (Class::Pushable, [[origin + Vec3::Z, Vec3::ZERO]; 2], true),
            "trigger_push" if entity.has_flag(2) => (Class::Gust, [rest; 2], false),
            "func_pendulum" => (Class::Pendulum, swung, !entity.has_flag(8)),
            "func_rotating" => (Class::Spinner, swung, !entity.has_flag(64)),
            _ => return None,
        };
        if class == Class::Door && entity.has_flag(1) {
            ends.reverse();
        }
        let end = if class == Class::Plat && is_named || class == Class::Hazard && !entity.has_flag(2) {
            End::Far
        } else {
            End::Rest
        };
        let placing = ends[end as usize];
        Some(Self {
            class,
            entity: entity.clone(),
            index,
            model,
            brush: Brush::new(&map.bsp, model, placing[0], placing[1]),
            placing,
            ends,
            end,
            trip: None,
            timer: (class == Class::Train && !is_named).then_some(0.1),
            corner: corner.cloned(),
            drift: match class {
                Class::Pushable => Some(Vec3::ZERO),
                Class::Pendulum => entity.has_flag(1).then_some(Vec3::ZERO),
                Class::Spinner => entity.has_flag(1).then(|| spin_of(entity)),
                _ => None,
            },
            progress: 0.0,
            gear: if class == Class::Wheel { -1 } else { 0 },
            worked_at: -1.0,
            health: entity.number("health"),
            is_solid,
            is_gone: false,
            has_changed: true,
        })
    }

    pub fn can_break(&self) -> bool {
        self.class == Class::Breakable || self.class == Class::Pushable && self.entity.has_flag(128)
    }

    pub fn owner(&self) -> Owner {
        Owner::Prop(self.index)
    }

    /// The engine grows a model's box by a unit on each side.
    pub fn outer_bounds(&self) -> Bounds {
        self.brush.bounds.grown(Vec3::ONE)
    }

    pub fn solid(&self) -> Option<Solid> {
        let shape =
            if self.class == Class::Pushable { Shape::Box(self.outer_bounds()) } else { Shape::Brush(self.brush) };
        (self.is_solid && !self.is_gone).then(|| Solid::new(shape, self.owner()))
    }

    pub fn move_to(&mut self, map: &Map, placing: Placing) {
        (self.placing, self.brush, self.has_changed) =
            (placing, Brush::new(&map.bsp, self.model, placing[0], placing[1]), true);
    }

    pub fn set_off(&mut self, to: Placing) {
        let usual_speed = match self.class {
            Class::Button => 40.0,
            Class::Plat => 150.0,
            _ => 100.0,
        };
        let change = [to[0] - self.placing[0], to[1] - self.placing[1]];
        let way = if change[0] == Vec3::ZERO { change[1] } else { change[0] };
        let seconds = way.length() / self.entity.number_or("speed", usual_speed).abs();
        self.trip = Some(Trip { to, rate: change.map(|change| change / seconds.max(1e-6)), seconds_left: seconds });
        (self.timer, self.has_changed) = (None, true);
    }

    pub fn send(&mut self, end: End) {
        self.end = end;
        self.set_off(self.ends[end as usize]);
    }

    pub fn turn_back(&mut self) {
        self.send(self.end.other());
    }

    pub fn is_at(&self, end: End) -> bool {
        self.trip.is_none() && self.end == end
    }

    pub fn publish(&mut self, edicts: &mut Edicts) {
        self.has_changed = false;
        if self.is_gone {
            return edicts.free(self.index);
        }
        let rate = match self.drift {
            Some(velocity) if matches!(self.class, Class::Pushable | Class::TrackTrain | Class::WheelDoor) => {
                [velocity, Vec3::ZERO]
            }
            Some(spin) => [Vec3::ZERO, spin],
            None => self.trip.map_or([Vec3::ZERO; 2], |trip| trip.rate),
        };
        let vars = edicts.vars(self.index);
        (vars.health, vars.takedamage) = (self.health, f32::from(self.can_break() && !self.entity.has_flag(1)));
        vars.flags = if self.class == Class::Pushable && rate[0].z == 0.0 { flags::ON_GROUND } else { 0 };
        [vars.origin, vars.angles, vars.velocity, vars.avelocity] =
            [self.placing[0], self.placing[1], rate[0], rate[1]].map(Into::into);
        [vars.mins, vars.maxs] =
            [self.outer_bounds().min, self.outer_bounds().max].map(|corner| (corner - self.placing[0]).into());
        vars.movetype = if self.class == Class::Pushable { movetype::PUSH_STEP } else { 0 };
        (vars.frame, vars.nextthink) = (f32::from(self.class == Class::Button && self.is_at(End::Far)), self.worked_at);
        vars.solid = match self.class {
            Class::Trigger => solid::TRIGGER,
            Class::Hazard if self.end == End::Far => solid::TRIGGER,
            _ if !self.is_solid => solid::NOT,
            Class::Pushable => solid::BOX,
            _ => solid::BSP,
        };
    }
}
