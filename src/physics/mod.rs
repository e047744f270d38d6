//! GoldSrc player movement. The bake proves links with it, and the headless host moves players with it.

mod duck;
mod gauss;
mod grenade;
mod ladder;
mod model;
mod player;
mod slide;
mod step;
mod triggers;
mod walk;
mod water;

pub(crate) use gauss::{GAUSS_CHARGE_SECONDS, GAUSS_LEAST_PITCH, GAUSS_PUSH_RATE, gauss_push};
pub(crate) use grenade::{Grenade, throwing_velocity};
pub use ladder::{ladder_normal, ladder_velocity};
pub use model::{Fatigue, MovementModel};
pub use player::{Body, Buttons, Command, Player, Rules, SECOND_FIRE, View};
pub use step::{Contacts, GROUND_SNAP, advance};
pub(crate) use walk::accelerated;

/// Upward speed at take-off, in units a second. It lifts a player 45 units at a gravity of 800.
pub const JUMP_SPEED: f32 = 268.328_16;
/// Forward and upward speed of a long jump.
pub const LONG_JUMP_SPEED: f32 = 560.0;
pub const LONG_JUMP_LIFT: f32 = 299.332_6;
/// In the air, a player can gain speed in a direction only up to this, in units a second.
pub const AIR_WISH_LIMIT: f32 = 30.0;
/// Shares of the top speed.
pub const CROUCH_SPEED_SHARE: f32 = 0.333;
pub const SWIM_SPEED_SHARE: f32 = 0.8;
/// Landing faster than this hurts, in units a second.
pub const SAFE_FALL_SPEED: f32 = 580.0;
/// How long a player lasts under water unhurt.
pub const BREATH_SECONDS: f32 = 12.0;

/// What `mp_falldamage` selects.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FallDamage {
    Fixed,
    Realistic,
}

impl FallDamage {
    pub fn at(self, landing_speed: f32) -> f32 {
        const FATAL_FALL_SPEED: f32 = 1024.0;
        match self {
            _ if landing_speed <= SAFE_FALL_SPEED => 0.0,
            Self::Fixed => 10.0,
            Self::Realistic => (landing_speed - SAFE_FALL_SPEED) * 100.0 / (FATAL_FALL_SPEED - SAFE_FALL_SPEED),
        }
    }
}
