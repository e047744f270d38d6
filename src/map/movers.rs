//! Doors, lifts and breakables: solids with a few poses, and the controls that bring them from one to another.

use super::wiring::Wiring;
use super::{Bounds, Brush, Bsp, Control, Entity, MoverId, Operation, Owner, Shape, Solid, slide_vector, swing_vector};
use glam::Vec3;

/// A crowbar would take over 5 s on anything stronger.
const MAX_BREAKABLE_HEALTH: f32 = 300.0;
const UNBREAKABLE_GLASS: f32 = 7.0;
const MAX_TRAIN_STOPS: usize = 8;

/// A mover must be in a pose, for some floor to be there or for some way to be clear.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Need {
    pub mover: MoverId,
    pub pose: u8,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum MoverKind {
    Sliding,
    /// A lift that rises when anyone comes near, and stays up for as long as they do.
    Plat,
    Swinging,
    Breakable,
    /// It appears and vanishes.
    Switched,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Pose {
    At(Brush),
    /// Broken, switched off, or swung away from whoever opened it.
    Away,
}

#[derive(Debug, Clone)]
pub struct Mover {
    pub kind: MoverKind,
    pub model: usize,
    /// The first is where it starts.
    pub poses: Vec<Pose>,
    /// Any one of these moves it.
    pub controls: Vec<Control>,
    /// All of these must have been operated first, to release its master.
    pub locks: Vec<Control>,
    /// After how many seconds it goes on from each pose by itself.
    pub dwell: Vec<Option<f32>>,
    /// Whether a control moves it on from any pose, and not only from the first.
    pub toggles: bool,
    /// The longest trip between two poses, in seconds.
    pub travel_time: f32,
}

/// A train's origin when its centre is on a `path_corner`.
pub fn corner_position(corner: &Entity, model_bounds: Bounds) -> Vec3 {
    corner.origin() - model_bounds.centre()
}

struct Maker<'a> {
    bsp: &'a Bsp,
    entity: &'a Entity,
    model: usize,
    wiring: &'a Wiring<'a>,
}

impl Maker<'_> {
    fn at(&self, origin: Vec3, angles: Vec3) -> Pose {
        Pose::At(Brush::new(self.bsp, self.model, origin, angles))
    }

    fn mover(&self, kind: MoverKind, poses: Vec<Pose>, travel_time: f32) -> Mover {
        let controls = self.wiring.controls_of(self.entity.text("targetname"));
        let locks = self.wiring.locks_of(self.entity.text("master"));
        Mover {
            kind,
            model: self.model,
            dwell: vec![None; poses.len()],
            poses,
            controls,
            locks,
            toggles: false,
            travel_time,
        }
    }

    fn own_control(&self, operation: Operation, mover: &Mover) -> Control {
        let bounds = mover.brush(0).map_or(self.bsp.models[self.model].bounds, |brush| brush.bounds);
        Control { operation, model: self.model, bounds, delay: 0.0 }
    }

    fn is_named(&self) -> bool {
        !self.entity.text("targetname").is_empty()
    }

    /// Keeps only the first pose of a mover that nothing can ever move.
    fn settle(&self, mut mover: Mover) -> Mover {
        if mover.controls.is_empty() && !self.wiring.is_fired(self.entity.text("targetname")) {
            mover.poses.truncate(1);
        }
        mover
    }

    fn door(&self) -> Mover {
        const STARTS_OPEN: u32 = 1;
        const ONE_WAY: u32 = 16;
        const TOGGLES: u32 = 32;
        const USE_ONLY: u32 = 256;
        let (entity, origin) = (self.entity, self.entity.origin());
        let speed = entity.number_or("speed", 100.0).abs();
        let mut mover = if entity.class() == "func_door_rotating" {
            let (angles, swing) = (entity.angles(), swing_vector(entity));
            let swings_away = swing.y.abs() >= 45.0 && !entity.has_flag(ONE_WAY | STARTS_OPEN);
            let open = if swings_away { Pose::Away } else { self.at(origin, angles + swing) };
            self.mover(MoverKind::Swinging, vec![self.at(origin, angles), open], swing.length() / speed)
        } else {
            let slide = slide_vector(entity, self.bsp.models[self.model].bounds.size(), 0.0);
            self.mover(
                MoverKind::Sliding,
                vec![self.at(origin, Vec3::ZERO), self.at(origin + slide, Vec3::ZERO)],
                slide.length() / speed,
            )
        };
        if entity.has_flag(STARTS_OPEN) {
            mover.poses.reverse();
        }
        mover.toggles = entity.has_flag(TOGGLES);
        mover.dwell[1] = Some(entity.number("wait")).filter(|&wait| wait >= 0.0 && !mover.toggles);
        if entity.has_flag(USE_ONLY) {
            mover.controls.insert(0, self.own_control(Operation::Use, &mover));
        } else if !self.is_named() {
            mover.controls.insert(0, self.own_control(Operation::Touch, &mover));
        }
        self.settle(mover)
    }

    fn plat(&self) -> Mover {
        const WAIT_AT_TOP_SECONDS: f32 = 3.0;
        let top = self.entity.origin();
        // The engine's bounds are a unit larger on each side.
        let drop = self.entity.number_or("height", self.bsp.models[self.model].bounds.size().z + 2.0 - 8.0);
        let poses = vec![self.at(top - Vec3::Z * drop, Vec3::ZERO), self.at(top, Vec3::ZERO)];
        let mut mover = self.mover(MoverKind::Sliding, poses, drop.abs() / self.entity.number_or("speed", 150.0).abs());
        mover.toggles = self.entity.has_flag(1);
        if !mover.toggles {
            mover.kind = MoverKind::Plat;
            mover.dwell[1] = Some(WAIT_AT_TOP_SECONDS);
            mover.controls.insert(0, self.own_control(Operation::Touch, &mover));
        }
        // A named plat waits at the top until it is first fired.
        if self.is_named() {
            mover.poses.reverse();
            mover.dwell.reverse();
        }
        self.settle(mover)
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
            if (halts || corner.number("wait") > 0.0 || index == 0 && self.is_named())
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
        }
        if self.is_named() { self.settle(mover) } else { mover }
    }

    fn breakable(&self) -> Mover {
        const ONLY_BY_TRIGGER: u32 = 1;
        let entity = self.entity;
        let mut mover = self.mover(MoverKind::Breakable, vec![self.at(entity.origin(), Vec3::ZERO), Pose::Away], 0.0);
        let can_be_smashed = !entity.has_flag(ONLY_BY_TRIGGER)
            && entity.number("material") != UNBREAKABLE_GLASS
            && entity.number("health") <= MAX_BREAKABLE_HEALTH
            && entity.number("explodemagnitude") <= 0.0;
        if can_be_smashed {
            mover.controls = vec![self.own_control(Operation::Hit, &mover)];
        }
        self.settle(mover)
    }

    fn switched(&self) -> Mover {
        let mut mover =
            self.mover(MoverKind::Switched, vec![self.at(self.entity.origin(), Vec3::ZERO), Pose::Away], 0.0);
        mover.toggles = true;
        let is_weldable = self.entity.class() == "func_weldable";
        // The flags are "welding opens it", and "starts off".
        let starts_absent = if is_weldable { !self.entity.has_flag(2) } else { self.entity.has_flag(1) };
        if starts_absent {
            mover.poses.reverse();
        }
        if is_weldable { mover } else { self.settle(mover) }
    }
}

impl Mover {
    /// `None` for a class that does not move. One that could, but that nothing fires, has a single pose.
    pub(super) fn of(bsp: &Bsp, entity: &Entity, model: usize, wiring: &Wiring) -> Option<Self> {
        let maker = Maker { bsp, entity, model, wiring };
        match entity.class() {
            "func_door" | "func_door_rotating" | "func_seethroughdoor" => Some(maker.door()),
            "func_plat" | "func_platrot" => Some(maker.plat()),
            "func_train" => Some(maker.train()),
            "func_breakable" => Some(maker.breakable()),
            "func_wall_toggle" | "func_weldable" => Some(maker.switched()),
            _ => None,
        }
    }

    pub fn brush(&self, pose: u8) -> Option<&Brush> {
        match self.poses.get(usize::from(pose))? {
            Pose::At(brush) => Some(brush),
            Pose::Away => None,
        }
    }

    pub fn solid(&self, need: Need) -> Option<Solid> {
        self.brush(need.pose).map(|brush| Solid::new(Shape::Brush(*brush), Owner::Mover(need.mover)))
    }

    pub fn pose_numbers(&self) -> std::ops::Range<u8> {
        0..self.poses.len() as u8
    }

    /// Which pose it is in when it stands still as `brush`, or when it is not solid.
    pub fn pose_when(&self, brush: Option<&Brush>) -> Option<u8> {
        const TOLERANCE: f32 = 4.0;
        let is_at = |pose: u8| {
            let both = self.brush(pose).zip(brush).map(|(ours, theirs)| (ours.bounds, theirs.bounds));
            both.is_some_and(|(ours, theirs)| {
                ours.min.distance(theirs.min).max(ours.max.distance(theirs.max)) < TOLERANCE
            })
        };
        self.pose_numbers()
            .find(|&pose| is_at(pose))
            .or_else(|| self.pose_numbers().find(|&pose| self.brush(pose).is_none()))
    }

    /// Bounds around every pose.
    pub fn range(&self) -> Bounds {
        self.pose_numbers()
            .filter_map(|pose| self.brush(pose))
            .fold(Bounds::EMPTY, |all, brush| all.union(brush.bounds))
    }

    /// Whether it goes up and down.
    pub fn is_lift(&self) -> bool {
        self.brush(0).zip(self.brush(1)).is_some_and(|(first, second)| (first.origin.z - second.origin.z).abs() > 1.0)
    }

    /// Whether it travels, and is wide enough to be a platform and not a door.
    pub fn can_be_ridden(&self) -> bool {
        const MIN_WIDTH: f32 = 32.0;
        let is_wide = self.brush(0).is_some_and(|brush| brush.bounds.size().truncate().min_element() >= MIN_WIDTH);
        is_wide && matches!(self.kind, MoverKind::Sliding | MoverKind::Plat)
    }

    /// The control that is the mover itself, if it has one.
    pub fn own_operation(&self) -> Option<Operation> {
        self.controls.first().filter(|control| control.model == self.model).map(|control| control.operation)
    }

    /// Whether it gets to `pose` from any other with nobody doing anything.
    pub fn comes_by_itself(&self, pose: u8) -> bool {
        self.pose_numbers().all(|other| other == pose || self.dwell[usize::from(other)].is_some())
    }

    /// Whether a control moves it on when it is in `pose`.
    pub fn answers_in(&self, pose: u8) -> bool {
        !self.controls.is_empty()
            && (self.toggles || self.dwell[usize::from(pose)].is_none() && (pose == 0 || self.dwell[0].is_some()))
    }
}
