//! Props: solid things that can move or appear, which no bake can know of.

use super::{Bsp, Hull, Shape, Solid};
use glam::Vec3;

/// How a player gets past a prop where there is no way round.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Resistance {
    /// It is shoved aside, or is low enough to be climbed.
    Light,
    Breakable,
    Heavy,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Prop {
    pub solid: Solid,
    pub resistance: Resistance,
    /// Where it will be in a second, if it is moving.
    pub later: Option<Solid>,
}

impl Solid {
    /// Whether a body of `hull` that stands at `feet` overlaps it, and cannot just step on to it.
    pub fn stops(&self, bsp: &Bsp, hull: Hull, feet: Vec3, step: f32) -> bool {
        [0.25, step].into_iter().all(|rise| self.holds(bsp, hull, feet + hull.lift() + Vec3::Z * rise))
    }

    /// The share of a walk at which a body of `hull` first meets it, from a step above the floor upwards.
    pub fn meets_walk(&self, bsp: &Bsp, hull: Hull, [from, to]: [Vec3; 2], step: f32) -> Option<f32> {
        let (bounds, half) = (self.bounds(), hull.half_size());
        let is_overhead = bounds.min.z >= from.z.max(to.z) + half.z * 2.0;
        let lift = hull.lift() + Vec3::Z * step;
        if is_overhead || !self.reach(hull).touches(super::Bounds::new(from + lift, to + lift)) {
            return None;
        }
        let share = self.first_contact(bsp, hull, from + lift, to + lift)?;
        // The raised body reaches higher than the real one, so a turned brush may be over its head after all.
        let is_real = matches!(self.shape, Shape::Box(_))
            || self.first_contact(bsp, hull, from + hull.lift(), to + hull.lift()).is_some();
        is_real.then_some(share)
    }
}
