//! How a gun's spread grows with running and with firing on.

use crate::text::{Objection, number_within};

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Scatter {
    /// The spread above `steady_speed`, in degrees and in units a second.
    pub running: f32,
    pub steady_speed: f32,
    /// The spread once `burst` shots have been fired in a row.
    pub spray: f32,
    pub burst: f32,
    /// After a pause this long it is as exact as at first, in seconds. Zero for a gun that never tires or kicks.
    pub recovery: f32,
}

impl Scatter {
    pub const NONE: Self = Self { running: 0.0, steady_speed: 0.0, spray: 0.0, burst: 1.0, recovery: 0.0 };

    pub(super) fn set(&mut self, key: &str, value: &str) -> Result<(), Objection> {
        match key {
            "running" => self.running = number_within(value, 0.0..=45.0)?,
            "steady" => self.steady_speed = number_within(value, 0.0..=2000.0)?,
            "spray" => self.spray = number_within(value, 0.0..=45.0)?,
            "burst" => self.burst = number_within(value, 1.0..=255.0)?,
            "recovery" => self.recovery = number_within(value, 0.0..=5.0)?,
            _ => return Err(Objection::Because(format!("a way of firing has no `{key}`"))),
        }
        Ok(())
    }
}
