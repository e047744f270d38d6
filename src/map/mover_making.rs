//! Makes the mover that a brush entity is, by the rules of its class.

use super::track::{Track, can_be_driven};
use super::wiring::{Drivers, Master, Wiring, can_be_broken};
use super::{Bounds, Brush, Bsp, Control, Entity, Mover, MoverKind, Operation, Pose};
use super::{corner_position, slide_vector, swing_vector};
use glam::Vec3;
use rustc_hash::FxHashSet;

/// A crowbar takes about this much of a breakable's health in a second.
const BREAKING_RATE: f32 = 60.0;
/// One with no more than this is broken in passing.
const WEAK_HEALTH: f32 = 300.0;
/// What it counts for to stand back from something that explodes, and to spend shots on it. In seconds.
const EXPLOSIVE_SECONDS: f32 = 8.0;
const MAX_TRAIN_STOPS: usize = 8;
/// What the map does by itself within this many seconds of its start is as good as done.
const OPENING_SECONDS: f32 = 10.0;
/// An operator's point is this near to the mover that it means, and a control is this large around its own. In units.
const ANNOTATION_REACH: f32 = 24.0;
const ANNOTATED_HALF_SIZE: f32 = 4.0;

pub(super) enum Mobility {
    Moves(Mover),
    /// It could move, but nothing makes it. `None` if it is never solid.
    Stands(Option<Brush>),
    /// It stops nowhere that a route could count on, and is met as a prop.
    Roams,
    /// Its class does not move.
    Built,
}

pub(super) struct Maker<'a> {
    pub bsp: &'a Bsp,
    pub entity: &'a Entity,
    pub model: usize,
    pub wiring: &'a Wiring<'a>,
    /// The models of the controls that switch a hazard on, which nobody works just to open a door.
    pub alarms: &'a FxHashSet<usize>,
}

/// How long a wheel is held to turn it all the way.
pub(super) fn turning_seconds(wheel: &Entity) -> f32 {
    (wheel.number("distance") / wheel.number_or("speed", 100.0)).abs()
}

impl Maker<'_> {
    pub fn mobility(&self) -> Mobility {
        let mover = match self.entity.class() {
            "func_door" | "func_door_rotating" | "func_seethroughdoor" => self.door(),
            "momentary_door" => self.wheel_door(),
            "func_plat" | "func_platrot" => self.plat(),
            "func_train" => self.train(),
            "func_tracktrain" => match self.track_train() {
                Some(mover) => mover,
                None => return Mobility::Roams,
            },
            "func_breakable" => self.breakable(),
            "func_wall_toggle" | "func_weldable" => self.switched(),
            _ if self.wiring.is_removed(self.name()) => {
                return Mobility::Moves(self.removable(self.at(self.entity.origin(), Vec3::ZERO)));
            }
            _ => return Mobility::Built,
        };
        self.settle(mover)
    }

    fn name(&self) -> &str {
        self.entity.text("targetname")
    }

    fn at(&self, origin: Vec3, angles: Vec3) -> Pose {
        Pose::At(Brush::new(self.bsp, self.model, origin, angles))
    }

    fn driven(&self, kind: MoverKind, poses: Vec<Pose>, travel_time: f32, drivers: Drivers) -> Mover {
        let Drivers { mut controls, locks, automatic_after } = drivers;
        controls.retain(|control| !self.alarms.contains(&control.model));
        let mut dwell = vec![None; poses.len()];
        if let Some(first) = dwell.first_mut().filter(|_| controls.is_empty()) {
            *first = automatic_after.filter(|&seconds| seconds < OPENING_SECONDS);
        }
        Mover { kind, model: self.model, poses, controls, locks, dwell, toggles: false, travel_time }
    }

    fn mover(&self, kind: MoverKind, poses: Vec<Pose>, travel_time: f32) -> Mover {
        self.driven(kind, poses, travel_time, self.wiring.drivers_of(self.name()))
    }

    fn removable(&self, pose: Pose) -> Mover {
        self.driven(MoverKind::Switched, vec![pose, Pose::Away], 0.0, self.wiring.removers_of(self.name()))
    }

    fn own_control(&self, operation: Operation, mover: &Mover) -> Control {
        let bounds = mover.brush(0).map_or(self.bsp.models[self.model].bounds, |brush| brush.bounds);
        Control { operation, model: self.model, bounds, delay: 0.0 }
    }

    /// Each has a model number of its own, past those of the map.
    fn annotated_controls(&self, range: Bounds) -> impl Iterator<Item = Control> {
        let all = self.wiring.annotated_controls.iter().zip(self.bsp.models.len()..);
        all.filter(move |(note, _)| range.distance(note.vector("mover")) <= ANNOTATION_REACH).map(|(note, model)| {
            let operation = match note.text("operation") {
                "touch" => Operation::Touch,
                "enter" => Operation::Enter,
                "shoot" => Operation::Hit,
                _ => Operation::Use,
            };
            let bounds = Bounds::around(note.origin(), Vec3::splat(ANNOTATED_HALF_SIZE));
            Control { operation, model, bounds, delay: note.number("delay").max(0.0) }
        })
    }

    /// Adds what any class may have, and tells a mover from what only could be one.
    fn settle(&self, mut mover: Mover) -> Mobility {
        match self.wiring.master(self.entity.text("master")) {
            Master::After(locks) => mover.locks.extend(locks),
            Master::Never => mover.controls.clear(),
        }
        let annotated: Vec<Control> = self.annotated_controls(mover.range()).collect();
        if !annotated.is_empty() {
            (mover.controls, mover.locks) = (annotated, Vec::new());
        }
        let class = self.entity.class();
        let runs_unbidden = class == "func_weldable" || class == "func_train" && self.name().is_empty();
        let can_move = runs_unbidden || !mover.controls.is_empty() || self.wiring.is_fired(self.name());
        match mover.poses[..] {
            [_, _, ..] if can_move && (!mover.controls.is_empty() || !self.wiring.is_removed(self.name())) => {
                Mobility::Moves(mover)
            }
            [first @ Pose::At(_), ..] if self.wiring.is_removed(self.name()) => Mobility::Moves(self.removable(first)),
            _ if can_move => Mobility::Roams,
            _ => Mobility::Stands(mover.brush(0).copied()),
        }
    }

    /// `open` is where the door goes from where the map has it.
    fn door_between(&self, kind: MoverKind, [closed, open]: [Pose; 2], travel_time: f32) -> Mover {
        const STARTS_OPEN: u32 = 1;
        let poses = if self.entity.has_flag(STARTS_OPEN) { vec![open, closed] } else { vec![closed, open] };
        self.mover(kind, poses, travel_time)
    }

    fn sliding_door(&self) -> Mover {
        let (entity, origin) = (self.entity, self.entity.origin());
        let slide = slide_vector(entity, self.bsp.models[self.model].bounds.size(), 0.0);
        let poses = [origin, origin + slide].map(|origin| self.at(origin, Vec3::ZERO));
        self.door_between(MoverKind::Sliding, poses, slide.length() / entity.number_or("speed", 100.0).abs())
    }

    fn door(&self) -> Mover {
        const ONE_WAY_OR_STARTS_OPEN: u32 = 16 | 1;
        const TOGGLES: u32 = 32;
        const USE_ONLY: u32 = 256;
        let (entity, origin) = (self.entity, self.entity.origin());
        let mut mover = if entity.class() == "func_door_rotating" {
            let (angles, swing) = (entity.angles(), swing_vector(entity));
            let swings_away = swing.y.abs() >= 45.0 && !entity.has_flag(ONE_WAY_OR_STARTS_OPEN);
            let open = if swings_away { Pose::Away } else { self.at(origin, angles + swing) };
            let seconds = swing.length() / entity.number_or("speed", 100.0).abs();
            self.door_between(MoverKind::Swinging, [self.at(origin, angles), open], seconds)
        } else {
            self.sliding_door()
        };
        mover.toggles = entity.has_flag(TOGGLES);
        // The engine never runs a pusher's think that is due at once, so a wait of 0 is a wait for ever.
        mover.dwell[1] = Some(entity.number("wait")).filter(|&wait| wait > 0.0 && !mover.toggles);
        if mover.dwell[1].is_some() {
            mover.dwell[0] = None;
        }
        if entity.has_flag(USE_ONLY) {
            mover.controls.insert(0, self.own_control(Operation::Use, &mover));
        } else if self.name().is_empty() {
            mover.controls.insert(0, self.own_control(Operation::Touch, &mover));
        }
        mover
    }

    /// It moves only while its wheel is turned, and so takes as long as that does.
    fn wheel_door(&self) -> Mover {
        const RETURNS: u32 = 16;
        /// A door that winds back is too far shut to pass after about this share of the way.
        const PASSABLE_SHARE: f32 = 0.3;
        let mut mover = self.sliding_door();
        let Some(wheel) = self.wiring.first_to_fire(self.name(), "momentary_rot_button") else { return mover };
        let return_speed = Some(wheel.number("returnspeed")).filter(|&speed| speed > 0.0 && wheel.has_flag(RETURNS));
        mover.dwell[1] = return_speed.map(|speed| wheel.number("distance").abs() / speed * PASSABLE_SHARE);
        (mover.travel_time, mover.toggles) = (turning_seconds(wheel), return_speed.is_none());
        mover
    }

    fn plat(&self) -> Mover {
        const WAIT_AT_TOP_SECONDS: f32 = 3.0;
        let (entity, top) = (self.entity, self.entity.origin());
        // The engine's bounds are a unit larger on each side.
        let drop = entity.number_or("height", self.bsp.models[self.model].bounds.size().z + 2.0 - 8.0);
        let poses = vec![self.at(top - Vec3::Z * drop, Vec3::ZERO), self.at(top, super::control::plat_turn(entity))];
        let mut mover = self.mover(MoverKind::Sliding, poses, drop.abs() / entity.number_or("speed", 150.0).abs());
        (mover.toggles, mover.dwell[0]) = (entity.has_flag(1), None);
        if !mover.toggles {
            mover.kind = MoverKind::Plat;
            mover.dwell[1] = Some(WAIT_AT_TOP_SECONDS);
            mover.controls.insert(0, self.own_control(Operation::Touch, &mover));
        }
        // A named plat waits at the top until it is first fired.
        if !self.name().is_empty() {
            mover.poses.reverse();
            mover.dwell.reverse();
        }
        mover
    }

    fn train(&self) -> Mover {
        const WAITS_FOR_TRIGGER: u32 = 1;
        let bounds = self.bsp.models[self.model].bounds;
        let corners = self.wiring.corners_from(self.entity.text("target"));
        let mut mover = self.mover(MoverKind::Sliding, Vec::new(), 0.0);
        mover.toggles = true;
        for (index, corner) in corners.iter().enumerate() {
            let is_last = index + 1 == corners.len() && corner.text("target") != corners[0].text("targetname");
            let halts = corner.has_flag(WAITS_FOR_TRIGGER) || corner.number("wait") < 0.0 || is_last;
            if (halts || corner.number("wait") > 0.0 || index == 0 && !self.name().is_empty())
                && mover.poses.len() < MAX_TRAIN_STOPS
            {
                mover.poses.push(self.at(corner_position(corner, bounds), Vec3::ZERO));
                mover.dwell.push((!halts).then(|| corner.number("wait")));
            }
            let next = corners[(index + 1) % corners.len()];
            mover.travel_time += corner.origin().distance(next.origin()) / self.entity.number_or("speed", 100.0).abs();
        }
        mover.travel_time /= mover.poses.len().max(1) as f32;
        if corners.is_empty() {
            mover.poses.push(self.at(self.entity.origin(), Vec3::ZERO));
            mover.dwell.push(None);
        }
        mover
    }

    /// One on a line with two ends. On a loop it stops wherever it is left.
    fn track_train(&self) -> Option<Mover> {
        const FORWARD_ONLY: u32 = 4;
        let entity = self.entity;
        let track = Track::of(entity, self.wiring).filter(|track| !track.is_a_loop)?;
        let poses = track.ends(entity).map(|(origin, angles)| self.at(origin, angles)).into();
        let mut mover = self.mover(MoverKind::Sliding, poses, track.length() / entity.number_or("speed", 100.0).abs());
        if entity.number("startspeed") > 0.0 {
            mover.dwell[0] = Some(0.0);
        } else if can_be_driven(entity) {
            mover.toggles = !entity.has_flag(FORWARD_ONLY);
            mover.controls = vec![self.own_control(Operation::Use, &mover)];
        }
        Some(mover)
    }

    fn breakable(&self) -> Mover {
        let entity = self.entity;
        let mut mover = self.mover(MoverKind::Breakable, vec![self.at(entity.origin(), Vec3::ZERO), Pose::Away], 0.0);
        let explodes = entity.number("explodemagnitude") > 0.0;
        let work = (entity.number("health") - WEAK_HEALTH).max(0.0) / BREAKING_RATE * 2.0;
        let delay = work + if explodes { EXPLOSIVE_SECONDS } else { 0.0 };
        if can_be_broken(entity) && (delay == 0.0 || mover.controls.is_empty()) {
            (mover.controls, mover.locks) =
                (vec![Control { delay, ..self.own_control(Operation::Hit, &mover) }], vec![]);
        }
        mover
    }

    fn switched(&self) -> Mover {
        let poses = vec![self.at(self.entity.origin(), Vec3::ZERO), Pose::Away];
        let mut mover = Mover { toggles: true, ..self.mover(MoverKind::Switched, poses, 0.0) };
        // The flags are "welding opens it", and "starts off".
        let is_weldable = self.entity.class() == "func_weldable";
        let starts_absent = if is_weldable { !self.entity.has_flag(2) } else { self.entity.has_flag(1) };
        if starts_absent {
            mover.poses.reverse();
        }
        mover
    }

    /// The master of a teleporter, as a mover that is never solid. The teleporter works in its second pose.
    pub fn teleporter_lock(&self) -> Option<Mover> {
        let master = Some(self.entity.text("master")).filter(|_| self.entity.class() == "trigger_teleport")?;
        let Master::After(mut locks) = self.wiring.master(master) else { return None };
        let control = locks.pop()?;
        let drivers = Drivers { controls: vec![control], locks, automatic_after: None };
        let mut lock = self.driven(MoverKind::Switched, vec![Pose::Away; 2], 0.0, drivers);
        lock.dwell[1] = self.wiring.seconds_released(master, control.model);
        Some(lock)
    }
}
