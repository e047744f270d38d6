//! Doors, lifts and breakables: solids with a few poses, and the controls that bring them from one to another.

use super::{Bounds, Brush, Control, Entity, MoverId, Operation, Owner, Shape, Solid};
use glam::Vec3;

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
    /// It appears and vanishes. The master of a teleporter is one that is never solid.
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

impl Mover {
    /// Whether two that overlap are always in one pose: they have the same controls or none, and stay where they are sent.
    pub(crate) fn is_ganged_with(&self, other: &Self) -> bool {
        let [mine, others] = [self, other].map(|mover| mover.controls.iter().map(|control| control.model));
        mine.eq(others) && self.dwell.iter().chain(&other.dwell).all(Option::is_none)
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

    pub(crate) fn is_never_solid(&self) -> bool {
        self.poses.iter().all(|pose| *pose == Pose::Away)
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
