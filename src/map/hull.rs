//! Point tests and traces through one model's hulls. A hull is the model grown by a player's box, so that the
//! player is a point in it.

use super::bsp::{Bsp, EMPTY_LEAF, SOLID_LEAF};
use glam::Vec3;

/// A surface is floor when its normal points at least this much upwards.
pub const WALKABLE_NORMAL_Z: f32 = 0.7;
/// A trace stops this far short of what it hits, in units.
pub(super) const SURFACE_GAP: f32 = 1.0 / 32.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Hull {
    Point = 0,
    Standing = 1,
    /// The standing onos, in Natural Selection's maps.
    Large = 2,
    Crouched = 3,
}

impl Hull {
    pub const fn half_size(self) -> Vec3 {
        match self {
            Self::Point => Vec3::ZERO,
            Self::Standing => Vec3::new(16.0, 16.0, 36.0),
            Self::Large => Vec3::new(32.0, 32.0, 54.0),
            Self::Crouched => Vec3::new(16.0, 16.0, 18.0),
        }
    }

    /// From the feet to the centre.
    pub const fn lift(self) -> Vec3 {
        Vec3::new(0.0, 0.0, self.half_size().z)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Contents {
    Empty,
    Solid,
    Water,
    Slime,
    Lava,
}

impl Contents {
    /// From the number in a leaf, or in a brush entity's `skin`.
    pub fn from_code(code: i32) -> Self {
        match code {
            SOLID_LEAF => Self::Solid,
            -3 | -14..=-9 => Self::Water,
            -4 => Self::Slime,
            -5 => Self::Lava,
            _ => Self::Empty,
        }
    }

    pub fn is_liquid(self) -> bool {
        !matches!(self, Self::Empty | Self::Solid)
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Trace {
    /// How much of the way was free, from 0 to 1.
    pub fraction: f32,
    pub end: Vec3,
    /// Of the surface that was hit; zero if none was.
    pub normal: Vec3,
    pub start_solid: bool,
    pub hit: Option<super::Owner>,
}

impl Trace {
    pub(super) fn free(end: Vec3) -> Self {
        Self { fraction: 1.0, end, normal: Vec3::ZERO, start_solid: false, hit: None }
    }

    pub fn is_clear(&self) -> bool {
        self.hit.is_none()
    }

    pub fn hit_floor(&self) -> bool {
        self.normal.z >= WALKABLE_NORMAL_Z
    }
}

/// Where a line first meets one shape.
#[derive(Debug, Clone, Copy)]
pub(super) enum Impact {
    StartsInside,
    Surface { fraction: f32, normal: Vec3 },
}

/// A part of the traced line: its ends, each with its fraction of the whole.
type Span = [(f32, Vec3); 2];

fn along(span: Span, share: f32) -> (f32, Vec3) {
    let [(from, start), (to, end)] = span;
    (from + (to - from) * share, start + (end - start) * share)
}

impl Bsp {
    #[inline]
    fn leaf_at(&self, mut index: i32, point: Vec3) -> i32 {
        while index >= 0 {
            let node = &self.nodes[index as usize];
            index = node.children[usize::from(node.height_of(point) < 0.0)];
        }
        index
    }

    /// The contents at a point in the model's own coordinates.
    pub fn contents(&self, model: usize, hull: Hull, point: Vec3) -> Contents {
        Contents::from_code(self.leaf_at(self.models[model].roots[hull as usize], point))
    }

    /// False in a liquid, and in the sky, which the engine takes for one.
    pub(crate) fn is_in_the_air(&self, point: Vec3) -> bool {
        self.leaf_at(self.models[0].roots[Hull::Point as usize], point) == EMPTY_LEAF
    }

    pub(super) fn impact(&self, model: usize, hull: Hull, start: Vec3, end: Vec3) -> Option<Impact> {
        #[cfg(test)]
        crate::work::count(1);
        let root = self.models[model].roots[hull as usize];
        self.first_impact(root, root, [(0.0, start), (1.0, end)])
    }

    fn first_impact(&self, root: i32, mut index: i32, mut span: Span) -> Option<Impact> {
        while index >= 0 {
            let node = &self.nodes[index as usize];
            let [from, to] = span.map(|(_, point)| node.height_of(point));
            let near = usize::from(from < 0.0);
            if (to < 0.0) == (from < 0.0) {
                index = node.children[near];
                continue;
            }
            let outward = if from < 0.0 { -1.0 } else { 1.0 };
            let share = ((from - SURFACE_GAP * outward) / (from - to)).clamp(0.0, 1.0);
            let crossing = along(span, share);
            if let Some(impact) = self.first_impact(root, node.children[near], [span[0], crossing]) {
                return Some(impact);
            }
            index = node.children[1 - near];
            if self.leaf_at(index, crossing.1) == SOLID_LEAF {
                return Some(Impact::Surface {
                    fraction: self.last_free(root, span, share),
                    normal: node.normal * outward,
                });
            }
            span[0] = crossing;
        }
        (index == SOLID_LEAF).then_some(Impact::StartsInside)
    }

    /// Rounding can leave the stopping point inside another plane; the engine then backs off in twentieths.
    fn last_free(&self, root: i32, span: Span, mut share: f32) -> f32 {
        const BACK_OFF: f32 = 0.05;
        while share >= BACK_OFF && self.leaf_at(root, along(span, share).1) == SOLID_LEAF {
            share -= BACK_OFF;
        }
        along(span, share).0
    }
}
