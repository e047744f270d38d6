//! Where machinery that crushes is about to be.

use crate::map::{Brush, Effect, Map, Owner, Trigger};
use crate::nav::CRUSHING;
use crate::plugin::senses::vector;
use glam::Vec3;
use metamod_ffi::abi::EntVars;

/// How far ahead is looked, in seconds. It is enough to run out from under a lift.
const FORESIGHT_SECONDS: f32 = 1.0;
/// Copies of the brush are at most this far apart, in units and in degrees, and there are at most so many.
const SPACING: f32 = 32.0;
const SPACING_DEGREES: f32 = 30.0;
const MAX_COPIES: f32 = 8.0;
/// What is slower still gets this much room, in units.
const LEAST_ROOM: f32 = 24.0;

/// Copies of a brush along its way. What rises carries whoever is on it, and so has none.
pub(super) fn sweep(map: &Map, owner: Owner, brush: Brush, vars: &EntVars) -> impl Iterator<Item = Trigger> {
    let (velocity, spin, angles) = (vector(vars.velocity), vector(vars.avelocity), vector(vars.angles));
    let rises = velocity.z > velocity.truncate().length();
    let way = velocity.normalize_or_zero() * (velocity.length() * FORESIGHT_SECONDS).max(LEAST_ROOM);
    let mut turn = (spin * FORESIGHT_SECONDS).clamp_length_max(360.0);
    let way = match owner {
        Owner::Mover(id) if spin == Vec3::ZERO => {
            let range = map.layout.mover(id).range();
            way.max((range.min - brush.bounds.min).min(Vec3::ZERO)).min((range.max - brush.bounds.max).max(Vec3::ZERO))
        }
        _ => way,
    };
    if matches!(owner, Owner::Mover(_)) || velocity != Vec3::ZERO {
        turn = turn.clamp_length_max(SPACING_DEGREES);
    }
    let copies = (way.length() / SPACING).max(turn.length() / SPACING_DEGREES).ceil().min(MAX_COPIES);
    (1..=if rises { 0 } else { copies as u32 }).map(move |copy| {
        let share = copy as f32 / copies;
        let brush = Brush::new(&map.bsp, brush.model, brush.origin + way * share, angles + turn * share);
        Trigger { brush, effect: Effect::Hurt { damage_per_second: CRUSHING } }
    })
}
