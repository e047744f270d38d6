//! The entities that a player can work, and how.

use crate::map::{Brush, Bsp, Control, Entity, Operation, slide_vector};
use glam::Vec3;

/// A crowbar would take over a minute on anything stronger.
pub const MAX_BREAKABLE_HEALTH: f32 = 3000.0;

pub fn can_be_broken(entity: &Entity) -> bool {
    const ONLY_BY_TRIGGER: u32 = 1;
    const UNBREAKABLE_GLASS: f32 = 7.0;
    entity.class() == "func_breakable"
        && !entity.has_flag(ONLY_BY_TRIGGER)
        && entity.number("material") != UNBREAKABLE_GLASS
        && entity.number("health") <= MAX_BREAKABLE_HEALTH
}

fn operation_of(entity: &Entity) -> Option<Operation> {
    /// On a button it means "touch only", and on a door "use only".
    const OTHER_WAY: u32 = 256;
    Some(match entity.class() {
        "func_button" | "func_rot_button" if entity.has_flag(OTHER_WAY) => Operation::Touch,
        // One that takes damage ignores the use key.
        "func_button" | "func_rot_button" if entity.number("health") > 0.0 => Operation::Hit,
        "func_button" | "func_rot_button" => Operation::Use,
        // The flag makes a wheel a part of its door, which nobody can turn.
        "momentary_rot_button" if !entity.has_flag(1) => Operation::Use,
        "button_target" if entity.has_flag(1) => Operation::Use,
        "button_target" => Operation::Hit,
        // The flags are "no clients", and "no players".
        "trigger_multiple" | "trigger_once" if !entity.has_flag(2) => Operation::Enter,
        "trigger_presence" if !entity.has_flag(1) => Operation::Enter,
        "func_door" if entity.has_flag(OTHER_WAY) => Operation::Use,
        "func_door" if entity.text("targetname").is_empty() => Operation::Touch,
        _ if can_be_broken(entity) && entity.number("explodemagnitude") <= 0.0 => Operation::Hit,
        _ => return None,
    })
}

/// `delay` is from its firing. The control's own also has the time that it takes to go in.
pub fn as_control(bsp: &Bsp, entity: &Entity, delay: f32) -> Option<Control> {
    let (model, operation) = (entity.model_in(bsp)?, operation_of(entity)?);
    let bounds = Brush::new(bsp, model, entity.origin(), Vec3::ZERO).bounds;
    let (travel, usual_speed) = match entity.class() {
        "func_button" if !entity.has_flag(1) => (slide_vector(entity, bounds.size(), 4.0).length(), 40.0),
        "func_rot_button" => (entity.number("distance"), 40.0),
        "func_door" => (slide_vector(entity, bounds.size(), 0.0).length(), 100.0),
        _ => (0.0, 1.0),
    };
    let delay = delay + (travel / entity.number_or("speed", usual_speed)).abs();
    Some(Control { operation, model, bounds, delay })
}
