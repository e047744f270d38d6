//! What differs between the movement of one game and another's, beyond the server's cvars.

use super::{FallDamage, JUMP_SPEED, Rules, SAFE_FALL_SPEED};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum MovementModel {
    #[default]
    HalfLife,
    /// Jumps tire, hops are capped sooner, a crouch slows from its first moment, and falls hurt more.
    CounterStrike,
    /// As in Half-Life, but for a higher jump. Deathmatch Classic has it.
    Quake,
}

/// What is left of the tiredness from the last jump.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Fatigue {
    milliseconds: f32,
}

impl Fatigue {
    pub(super) const AFTER_A_JUMP: Self = Self { milliseconds: 1315.79 };

    pub(super) fn rest(&mut self, msec: u8) {
        self.milliseconds = (self.milliseconds - f32::from(msec)).max(0.0);
    }

    /// As the game shows it in the player's `fuser2`.
    pub(crate) fn milliseconds(self) -> f32 {
        self.milliseconds
    }

    /// The share of its speed that a body keeps, on each command on the ground and at a take-off.
    pub(super) fn vigour(self) -> f32 {
        1.0 - self.milliseconds * 0.000_19
    }
}

impl MovementModel {
    /// The rules once the game has set those that it insists on, which it does some time after a map has begun.
    pub fn enforce(self, rules: Rules) -> Rules {
        match self {
            Self::HalfLife | Self::Quake => rules,
            Self::CounterStrike => Rules { accelerate: 5.0, friction: 4.0, stop_speed: 75.0, ..rules },
        }
    }

    /// Upward speed at take-off, in units a second.
    pub(crate) fn jump_speed(self) -> f32 {
        if self == Self::Quake { 295.0 } else { JUMP_SPEED }
    }

    /// Landing faster than this hurts, in units a second.
    pub fn safe_fall_speed(self) -> f32 {
        match self {
            Self::HalfLife | Self::Quake => SAFE_FALL_SPEED,
            Self::CounterStrike => 500.0,
        }
    }

    /// The deepest fall that does not hurt, in units.
    pub(crate) fn harmless_drop(self, rules: &Rules) -> f32 {
        self.safe_fall_speed().powi(2) / (2.0 * rules.gravity)
    }

    /// Valve's Counter-Strike has no `setting`, so its falls are always taken to hurt.
    pub fn fall_damage(self, setting: FallDamage, landing_speed: f32) -> f32 {
        const FATAL_SPEED: f32 = 980.0;
        match (self, self.safe_fall_speed()) {
            (Self::HalfLife | Self::Quake, _) => setting.at(landing_speed),
            (Self::CounterStrike, safe) => (landing_speed - safe).max(0.0) * 100.0 / (FATAL_SPEED - safe),
        }
    }

    /// Above this share of the top speed, a jump cuts the speed to that share.
    pub(crate) fn hop_cap(self) -> (f32, f32) {
        match self {
            Self::HalfLife | Self::Quake => (1.7, 1.7 * 0.65),
            Self::CounterStrike => (1.2, 1.2 * 0.8),
        }
    }

    /// Whether a jump would fall short of a fresh one. `tired_ms` is the player's `fuser2`.
    pub(crate) fn is_winded(self, tired_ms: f32, seconds_since_a_hit: f32) -> bool {
        /// This much wears off during the shortest run-up.
        const HARMLESS_MS: f32 = 50.0;
        /// A hit halves the speed, which comes back by a hundredth with each command.
        const SLOWED_SECONDS: f32 = 0.85;
        self == Self::CounterStrike && (tired_ms > HARMLESS_MS || seconds_since_a_hit < SLOWED_SECONDS)
    }
}
