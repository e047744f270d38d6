//! What there is to hear. As in the engine, a sound fades with distance, and walls do not muffle it.

use glam::Vec3;
use serde::Serialize;

/// Anything fainter is lost, where 1 is full volume at the ear.
const FAINTEST: f32 = 0.1;
/// A sound with an attenuation of 1 has faded to nothing this far off, in units.
const FADING_DISTANCE: f32 = 1000.0;
/// The attenuation of nearly every sound.
const USUAL_ATTENUATION: f32 = 0.8;
/// A sound is placed to within this share of its distance.
const PLACING_ERROR: f32 = 0.12;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum NoiseKind {
    Shot,
    Footstep,
    Pickup,
    Door,
    /// Any other that a player makes: pain, a landing, a reload.
    Body,
    /// Being hit or jostled, which a player can tell the direction of.
    Blow,
}

#[derive(Debug, Clone, Copy)]
pub struct Noise {
    pub kind: NoiseKind,
    pub origin: Vec3,
    /// The player who made it, if it comes from one.
    pub maker: Option<usize>,
    /// How far it can be heard, in units.
    range: f32,
}

impl Noise {
    pub fn new(kind: NoiseKind, origin: Vec3, maker: Option<usize>, volume: f32, attenuation: f32) -> Self {
        let range = (1.0 - FAINTEST / volume.max(FAINTEST)) * FADING_DISTANCE / attenuation.max(0.1);
        Self { kind, origin, maker, range }
    }

    pub fn shot(origin: Vec3, maker: usize) -> Self {
        Self::new(NoiseKind::Shot, origin, Some(maker), 1.0, USUAL_ATTENUATION)
    }

    pub fn footstep(origin: Vec3, maker: usize) -> Self {
        Self::new(NoiseKind::Footstep, origin, Some(maker), 0.5, USUAL_ATTENUATION)
    }

    /// From where a blow came.
    pub fn blow(origin: Vec3) -> Self {
        Self { kind: NoiseKind::Blow, origin, maker: None, range: f32::INFINITY }
    }

    /// Where it seems to come from, if it carries as far as `ears`.
    pub fn heard_at(&self, ears: Vec3, random: &mut fastrand::Rng) -> Option<Vec3> {
        let distance = Some(self.origin.distance(ears)).filter(|&distance| distance < self.range)?;
        let mut error = || (random.f32() * 2.0 - 1.0) * distance * PLACING_ERROR;
        Some(self.origin + Vec3::new(error(), error(), 0.0))
    }
}
