//! What differs from one mod to another.

mod deathmatch;

pub use deathmatch::Deathmatch;

use crate::physics::Buttons;
use std::ffi::CStr;

/// A bot's death, as the rules need to see it. Both are in seconds.
#[derive(Debug, Clone, Copy)]
pub struct Death {
    pub dead_for: f64,
    pub lived_for: f64,
}

pub trait Mod: Send {
    /// The user info with which a bot joins, on `team` if one is asked for.
    fn user_info(&self, team: Option<&str>) -> Vec<(&'static CStr, String)>;

    /// What a dead bot presses, given what it pressed last.
    fn respawn_buttons(&self, death: Death, held: Buttons) -> Buttons;
}
