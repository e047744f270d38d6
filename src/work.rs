//! For tests: counts a thread's hull traces and built tiles, so that promptness is judged without a clock.

use std::cell::RefCell;

#[derive(Default)]
pub struct Meter {
    pub done: u64,
    /// The most that was done between two chances to stop.
    pub longest_stretch: u64,
    at_the_last_chance: u64,
    /// What is called when that much has been done.
    alarm: Option<(u64, Box<dyn FnOnce()>)>,
}

thread_local!(static METER: RefCell<Meter> = RefCell::default());

/// Building a tile takes about as long as this many traces.
pub const TILE: u64 = 1000;

pub fn count(amount: u64) {
    METER.with_borrow_mut(|meter| {
        meter.done += amount;
        meter.alarm.take_if(|(due, _)| meter.done >= *due).into_iter().for_each(|(_, alarm)| alarm());
    });
}

pub fn note_a_chance_to_stop() {
    METER.with_borrow_mut(|meter| {
        meter.longest_stretch = meter.longest_stretch.max(meter.done - meter.at_the_last_chance);
        meter.at_the_last_chance = meter.done;
    });
}

/// Runs `work`, and calls `alarm` in the middle of it when `due` has been done.
pub fn measure<T>(due: u64, alarm: impl FnOnce() + 'static, work: impl FnOnce() -> T) -> (T, Meter) {
    METER.set(Meter { alarm: Some((due, Box::new(alarm))), ..Meter::default() });
    let result = work();
    note_a_chance_to_stop();
    (result, METER.take())
}
