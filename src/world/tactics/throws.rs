//! The grenades that help a team into a place: a flash that it does not see itself, and smoke on the enemy's way in.

use super::HEAD;
use crate::map::Scene;
use crate::physics::Grenade;
use glam::Vec3;
use serde::{Deserialize, Serialize};

/// How near to its mark each must go off, in units.
const FLASH_MISS: f32 = 800.0;
const SMOKE_MISS: f32 = 130.0;
/// Nobody throws further, in units.
const LONGEST_THROW: f32 = 1600.0;
const STANDS: usize = 4;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum ThrowKind {
    Flash,
    Smoke,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct PlannedThrow {
    pub kind: ThrowKind,
    /// Both on the floor: where to stand, and what it is meant for.
    pub from: Vec3,
    pub mark: Vec3,
    /// What it is thrown towards, and where it goes off.
    pub opening: Vec3,
    pub ends_at: Vec3,
}

/// Whether a flash would reach someone, give or take a step and a bounce.
pub(crate) fn could_blind(scene: &Scene, flash: Vec3, eyes: Vec3) -> bool {
    const MARGIN: f32 = 48.0;
    const REACH: f32 = 1500.0;
    let across = Vec3::Z.cross(eyes - flash).normalize_or_zero() * MARGIN;
    let mut shifts = [Vec3::ZERO, across, -across, Vec3::Z * MARGIN].into_iter();
    flash.distance(eyes) < REACH
        && shifts.any(|by| scene.has_line_of_fire(flash + by, eyes) || scene.has_line_of_fire(flash, eyes + by))
}

impl ThrowKind {
    /// As Counter-Strike's fly. A bot tries the throw again with the grenade that it really has.
    fn grenade(self, gravity: f32) -> Grenade {
        let fuse = (self == Self::Flash).then_some(1.5);
        Grenade { speed: 600.0, top_speed: 750.0, gravity: gravity * 0.5, friction: 0.8, fuse }
    }

    /// How far from its mark one has gone off, if it does its work there. `friends` are their eyes.
    pub fn miss(self, scene: &Scene, end: Vec3, mark: Vec3, mut friends: impl Iterator<Item = Vec3>) -> Option<f32> {
        let miss = end.distance(mark);
        let is_good = match self {
            Self::Smoke => miss < SMOKE_MISS,
            Self::Flash => {
                miss < FLASH_MISS
                    && [1.0, 1.6].iter().any(|height| scene.has_line_of_fire(end, mark + HEAD * height))
                    && !friends.any(|eyes| could_blind(scene, end, eyes))
            }
        };
        is_good.then_some(miss)
    }

    /// From one of the first few points of a lane, which are the `stands`, with the team waiting at `friends`.
    pub(super) fn plan(
        self,
        scene: &Scene,
        gravity: f32,
        [stands, friends]: [&[Vec3]; 2],
        mark: Vec3,
    ) -> Option<PlannedThrow> {
        let grenade = self.grenade(gravity);
        stands.iter().take(STANDS * 2).step_by(2).filter(|from| from.distance(mark) < LONGEST_THROW).find_map(|&from| {
            let opening = *stands.iter().rfind(|&&feet| scene.has_line_of_fire(from + HEAD, feet + HEAD))?;
            let miss = |end| self.miss(scene, end, mark, friends.iter().chain([&from]).map(|&feet| feet + HEAD));
            let mut views = Grenade::throws(from + HEAD, mark, opening);
            let view = views.find(|&view| grenade.worst_miss(scene, from + HEAD, view, miss).is_some())?;
            Some(PlannedThrow { kind: self, from, mark, opening, ends_at: grenade.end(scene, from + HEAD, view)? })
        })
    }
}
