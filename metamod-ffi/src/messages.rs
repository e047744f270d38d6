//! Network messages to one client.

use crate::abi::Vector;
use crate::engine::{Engine, call};
use crate::entity::Client;
use std::ffi::CStr;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// Games load this sprite themselves. Asking for the index of one that is not loaded is fatal, and so is loading
/// one that is missing, so beams use it only after the game was seen to load it.
pub(crate) const BEAM_SPRITE: &CStr = c"sprites/laserbeam.spr";
pub(crate) static BEAM_SPRITE_LOADED: AtomicBool = AtomicBool::new(false);

const TO_ONE_UNRELIABLY: i32 = 8;
const TEMPORARY_ENTITY: i32 = 23;
const BEAM_BETWEEN_POINTS: i32 = 0;

#[derive(Debug, Clone, Copy)]
pub struct Beam {
    pub ends: [Vector; 2],
    pub colour: [u8; 3],
    pub life_tenths: u8,
}

impl Engine {
    /// False on the map that was already running when the plugin loaded.
    pub fn can_draw_beams(&self) -> bool {
        BEAM_SPRITE_LOADED.load(Relaxed)
    }

    pub fn draw_beam(&mut self, viewer: Client, beam: &Beam) {
        const WIDTH_TENTHS: u8 = 10;
        const BRIGHTNESS: u8 = 220;
        let drawable = self.can_draw_beams() && beam.ends.as_flattened().iter().all(|value| value.is_finite());
        let Some(edict) = self.edict(viewer.entity()).filter(|_| drawable) else { return };
        let [red, green, blue] = beam.colour;
        // SAFETY: the sprite is loaded and the edict is live. No other message is open, because a plugin's events
        // never come from inside a message hook.
        unsafe {
            let Some(sprite) = call!(engine::MODEL_INDEX(BEAM_SPRITE.as_ptr())) else { return };
            call!(engine::MESSAGE_BEGIN(TO_ONE_UNRELIABLY, TEMPORARY_ENTITY, std::ptr::null(), edict));
            call!(engine::WRITE_BYTE(BEAM_BETWEEN_POINTS));
            for &coordinate in beam.ends.as_flattened() {
                call!(engine::WRITE_COORD(coordinate));
            }
            call!(engine::WRITE_SHORT(sprite));
            // The zeros are the first frame, frame rate, noise and scroll speed.
            for byte in [0, 0, beam.life_tenths, WIDTH_TENTHS, 0, red, green, blue, BRIGHTNESS, 0] {
                call!(engine::WRITE_BYTE(byte.into()));
            }
            call!(engine::MESSAGE_END());
        }
    }
}
