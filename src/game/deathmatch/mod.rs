//! Half-Life deathmatch.

use super::{Death, Mod};
use crate::physics::Buttons;
use std::ffi::CStr;

/// Every death leaves gibs and a weapon box, so bots that die in a loop could fill the entity table.
const RESPAWN_SECONDS: f64 = 1.0;
const RESPAWN_AFTER_SHORT_LIFE_SECONDS: f64 = 5.0;
const SHORT_LIFE_SECONDS: f64 = 3.0;

pub struct Deathmatch;

impl Mod for Deathmatch {
    /// In teamplay, a player's model is the team.
    fn user_info(&self, team: Option<&str>) -> Vec<(&'static CStr, String)> {
        vec![(c"model", team.unwrap_or("gordon").into())]
    }

    /// The game wants every button released, and then one pressed.
    fn respawn_buttons(&self, death: Death, held: Buttons) -> Buttons {
        let wait =
            if death.lived_for < SHORT_LIFE_SECONDS { RESPAWN_AFTER_SHORT_LIFE_SECONDS } else { RESPAWN_SECONDS };
        if death.dead_for >= wait && held.is_empty() { Buttons::JUMP } else { Buttons::empty() }
    }
}
