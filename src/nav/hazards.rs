//! Hurt triggers that are not in the bake, as they bear on a route.

use crate::map::{Bounds, Bsp, Effect, Hull, Trigger};
use glam::Vec3;

/// Nobody enters what hurts faster than this, in points a second. What is milder is only dear.
pub(crate) const DEADLY_DAMAGE_PER_SECOND: f32 = 40.0;
/// The rate of a trigger that stands for where some machinery is about to be. No map's own is as high.
pub(crate) const CRUSHING: f32 = f32::MAX;

pub(crate) fn damage_of(trigger: &Trigger) -> f32 {
    if let Effect::Hurt { damage_per_second } = trigger.effect { damage_per_second } else { 0.0 }
}

/// The worst rate of harm that a body meets with its feet going straight between two points.
pub(crate) fn harm_along(hazards: &[Trigger], bsp: &Bsp, hull: Hull, [from, to]: [Vec3; 2]) -> f32 {
    let [from, to] = [from, to].map(|feet| feet + hull.lift() + Vec3::Z);
    let is_met = |hazard: &&Trigger| {
        hazard.brush.reach(hull).touches(Bounds::new(from, to)) && !hazard.brush.trace(bsp, hull, from, to).is_clear()
    };
    hazards.iter().filter(is_met).map(damage_of).fold(0.0, f32::max)
}
