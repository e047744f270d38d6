//! How a mover is set going, and how far it goes.

use super::{Bounds, Entity};
use glam::Vec3;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Operation {
    /// Walk against a solid.
    Touch,
    /// Walk into a trigger.
    Enter,
    Use,
    Hit,
}

/// Something that a player can do to set a mover going.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Control {
    pub operation: Operation,
    pub model: usize,
    pub bounds: Bounds,
    /// From the operation until the mover starts, in seconds.
    pub delay: f32,
}

/// From the closed to the open position of a sliding door or button.
pub fn slide_vector(entity: &Entity, size: Vec3, default_lip: f32) -> Vec3 {
    let direction = entity.move_direction();
    direction * (direction.abs().dot(size) - entity.number_or("lip", default_lip))
}

/// Those of a door, a button or a plat, for `turning_axis`.
const DOOR_AXIS_FLAGS: [u32; 2] = [64, 128];

/// Which of its angles an entity turns: its yaw, unless it has the flag for its roll or its pitch.
pub(super) fn turning_axis(entity: &Entity, [roll, pitch]: [u32; 2]) -> Vec3 {
    let axis = [(roll, Vec3::Z), (pitch, Vec3::X)].into_iter().find(|&(flag, _)| entity.has_flag(flag));
    axis.map_or(Vec3::Y, |(_, axis)| axis)
}

/// The change of angles when a rotating door or button opens.
pub fn swing_vector(entity: &Entity) -> Vec3 {
    turning_axis(entity, DOOR_AXIS_FLAGS) * entity.number("distance") * if entity.has_flag(2) { -1.0 } else { 1.0 }
}

/// The angles of a `func_platrot` at the top. At the bottom it has none.
pub(super) fn plat_turn(entity: &Entity) -> Vec3 {
    turning_axis(entity, DOOR_AXIS_FLAGS) * entity.number("rotation") * f32::from(entity.class() == "func_platrot")
}
