//! What holds for every fight of a game.

use crate::text::{Objection, number_within, one_of};

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Tempo {
    /// How much nearer an enemy comes before a weapon can be drawn and used, in units.
    pub closing_distance: f32,
    /// With nobody in sight, a bot holds what is best at this distance, in units.
    pub usual_distance: f32,
    pub draw_seconds: f32,
    /// How many times as much a shot to the head is worth trying for as one to the chest.
    pub head_factor: f32,
    /// Steps are silent up to this speed, in units a second.
    pub silent_speed: f32,
    /// Between its looks at everything, a bot looks for enemies this often, in seconds.
    pub glance_seconds: Option<f32>,
    /// A weapon is under water from this `water_level` of its holder.
    pub submerged_level: u8,
}

/// Half-Life's.
impl Default for Tempo {
    fn default() -> Self {
        Self {
            closing_distance: 0.0,
            usual_distance: 450.0,
            draw_seconds: 0.5,
            head_factor: 1.0,
            silent_speed: 220.0,
            glance_seconds: None,
            submerged_level: 3,
        }
    }
}

impl Tempo {
    pub fn set(&mut self, key: &str, value: &str) -> Result<(), Objection> {
        match key {
            "closing" => self.closing_distance = number_within(value, 0.0..=2000.0)?,
            "distance" => self.usual_distance = number_within(value, 0.0..=8000.0)?,
            "draw" => self.draw_seconds = number_within(value, 0.0..=5.0)?,
            "head" => self.head_factor = number_within(value, 0.0..=10.0)?,
            "silent" => self.silent_speed = number_within(value, 0.0..=2000.0)?,
            "glance" => self.glance_seconds = Some(number_within(value, 0.02..=1.0)?),
            "submerged" => self.submerged_level = one_of(value, &[("feet", 1), ("waist", 2), ("eyes", 3)])?,
            _ => return Err(Objection::Because(format!("[game] has no `{key}`"))),
        }
        Ok(())
    }
}
