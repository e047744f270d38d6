//! A volume that does something to a player inside it.

use super::Brush;
use glam::Vec3;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Effect {
    /// Puts the player's feet at `to`.
    Teleport {
        to: Vec3,
        view: Vec3,
    },
    /// A velocity; its vertical part acts as an acceleration.
    Push(Vec3),
    Hurt {
        damage_per_second: f32,
    },
}

#[derive(Debug, Clone, Copy)]
pub struct Trigger {
    pub brush: Brush,
    pub effect: Effect,
}
