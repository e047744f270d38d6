//! The clock that bots think by.

/// Bots think this many times in a second of game time.
pub const TICK_RATE: u64 = 60;
pub const TICK_SECONDS: f32 = 1.0 / TICK_RATE as f32;

/// The whole milliseconds of a tick. They run 16, 17, 17, so that no time is lost.
pub fn tick_msec(tick: u64) -> u8 {
    ((tick + 1) * 1000 / TICK_RATE - tick * 1000 / TICK_RATE) as u8
}
