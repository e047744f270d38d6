//! How a control is worked, where its `Operation` does not say it all.

use crate::map::Entity;
use crate::map::mover_making::turning_seconds;
use crate::map::track::can_be_driven;
use crate::map::wiring::can_be_broken;

/// A blast reaches this many units for each point of its strength.
const BLAST_REACH: f32 = 2.5;
/// A shot is fired from at most this far beyond the least safe distance, in units.
const SHOOTING_RANGE: f32 = 512.0;

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) enum Handling {
    /// One press or touch, or blows at arm's length.
    #[default]
    Plain,
    /// The use key is held for so many seconds.
    Wheel { seconds: f32 },
    /// It is hit from between these distances, in units.
    Shot { nearest: f32, furthest: f32 },
    /// A train, whose rider sets its speed in quarters of this one.
    Throttle { top_speed: f32 },
}

impl Handling {
    pub(super) fn shot(nearest: f32) -> Self {
        Self::Shot { nearest, furthest: nearest + SHOOTING_RANGE }
    }

    pub(super) fn of(entity: &Entity) -> Self {
        match entity.class() {
            "momentary_rot_button" => Self::Wheel { seconds: turning_seconds(entity) },
            "func_button" | "func_rot_button" if entity.number("health") > 0.0 && !entity.has_flag(256) => {
                Self::shot(0.0)
            }
            "button_target" if !entity.has_flag(1) => Self::shot(0.0),
            "func_tracktrain" if can_be_driven(entity) => {
                Self::Throttle { top_speed: entity.number_or("speed", 100.0).abs() }
            }
            _ if can_be_broken(entity) && entity.number("explodemagnitude") > 0.0 => {
                Self::shot(entity.number("explodemagnitude") * BLAST_REACH + 16.0)
            }
            _ => Self::Plain,
        }
    }
}
