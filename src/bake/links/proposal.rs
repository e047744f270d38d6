//! A link that the geometry suggests, before any profile has tried it.

use super::survey::Survey;
use crate::nav::{Feat, Kind, Link, Motion, Spot};
use glam::Vec3;

/// A link that may be possible.
#[derive(Clone)]
pub(super) struct Proposal {
    pub link: Link,
    pub ends: [Spot; 2],
}

impl Proposal {
    pub fn new(kind: Kind, motion: Motion, from: Spot, to: Spot) -> Self {
        Self { link: Link::new(kind, motion, from.point, to.point), ends: [from, to] }
    }

    pub fn via(mut self, via: Vec<Vec3>) -> Self {
        self.link.via = via;
        self
    }

    pub fn with_feat(self, feat: Feat) -> Self {
        Self { link: self.link.with_feat(feat), ..self }
    }

    pub fn facing(mut self, facing: Vec3) -> Self {
        self.link.facing = facing;
        self
    }
}

pub(in crate::bake) struct Proposals<'a> {
    pub(super) survey: Survey<'a>,
    pub(super) all: Vec<Proposal>,
}

/// The fewest of `points` that keep within `tolerance` of them all.
pub(super) fn simplified(points: &[Vec3], tolerance: f32) -> Vec<Vec3> {
    let &[first, ref inner @ .., last] = points else { return points.to_vec() };
    let errors = inner.iter().map(|&point| crate::map::nearest_on_segment(first, last, point).distance(point));
    match errors.enumerate().max_by(|a, b| a.1.total_cmp(&b.1)).filter(|&(_, error)| error > tolerance) {
        Some((index, _)) => {
            [&simplified(&points[..index + 2], tolerance)[..], &simplified(&points[index + 1..], tolerance)[1..]]
                .concat()
        }
        None => vec![first, last],
    }
}
