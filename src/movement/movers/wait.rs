//! How long a bot waits for a mover, and what it expects of those that it has set going.

use crate::map::{MoverId, Need};
use crate::movement::Context;
use crate::nav::{Harm, Subject};

/// Tells all bots that a mover has let one down.
pub fn blame(cx: &mut Context, need: Need, cause: &'static str) {
    let range = cx.graph.map.layout.mover(need.mover).range();
    let at = if range.min.is_finite() { range.centre() } else { cx.me.feet() };
    cx.planner.lessons.note_failure(Subject::Mover(need.mover), at, cause, Harm::Delay);
}

#[derive(Default)]
pub struct MoverWait {
    /// The need, and when it first held the bot up.
    pub(super) held_by: Option<(Need, f64)>,
    /// Movers that were set going, each with the time by which it should have started.
    pub(super) expected: Vec<(MoverId, f64)>,
    /// When the bot came up against the door that it is pushing.
    pub(super) pushing_since: Option<f64>,
    /// How often the control has been tried for the current need.
    pub(super) tries: u32,
}

impl MoverWait {
    pub fn awaited(&self) -> Option<MoverId> {
        self.held_by.map(|(need, _)| need.mover)
    }

    pub fn is_pushing_a_door(&self) -> bool {
        self.pushing_since.is_some()
    }

    /// Time on an errand or in a queue does not count as waiting for the mover.
    pub fn restart(&mut self, now: f64) {
        self.held_by.iter_mut().for_each(|(_, since)| *since = now);
    }

    pub fn expect(&mut self, mover: MoverId, by: f64) {
        self.expected.retain(|&(other, _)| other != mover);
        self.expected.push((mover, by));
    }

    /// Starts the clock for a need, and says whether the mover may still come in time.
    pub fn has_patience(&mut self, cx: &Context, need: Need) -> bool {
        const SPARE_SECONDS: f32 = 10.0;
        let mover = cx.graph.map.layout.mover(need.mover);
        let cycle: f32 = mover.dwell.iter().map(|dwell| dwell.unwrap_or(0.0) + mover.travel_time).sum();
        if self.held_by.is_none_or(|(held, _)| held != need) {
            (self.held_by, self.tries) = (Some((need, cx.now)), 0);
        }
        self.held_by.is_some_and(|(_, since)| cx.now - since < f64::from(cycle + SPARE_SECONDS))
    }
}
