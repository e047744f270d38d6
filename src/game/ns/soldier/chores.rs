//! How far the task in hand has got. A step returns `None` when the task cannot go on.

use super::turn::Turn;
use crate::bot::actions::{Approach, Chase, Guard, Hold, Nearing, Watch};
use crate::bot::behaviour::{Action, Transition};
use crate::game::ns::unit::Unit;
use crate::map::Bounds;
use crate::world::Post;
use glam::Vec3;

/// Work that has shown no result for this long is given up, in seconds.
const FUTILE_SECONDS: f64 = 6.0;
const IMPULSE_SECONDS: f64 = 0.7;
const MAX_REFUSED_SPOTS: usize = 16;

#[derive(Clone, Default)]
pub(super) struct Chores {
    pub approach: Approach,
    pub chase: Chase,
    pub watch: Watch,
    guard: Option<Guard>,
    hold: Option<Hold>,
    /// A spot that the task has chosen, and those that have not done.
    pub spot: Option<Vec3>,
    pub refused: Vec<Vec3>,
    /// What the work is judged by, and since when it has been so.
    result: Option<(f32, f64)>,
    has_reported: bool,
    next_try: f64,
    pub tries: u8,
    /// Which way a web's first shot goes, and when it was begun.
    pub strand: Option<(Vec3, f64)>,
}

impl Chores {
    pub fn for_the_next_task(&self, now: f64) -> Self {
        let refused = self.refused[self.refused.len().saturating_sub(MAX_REFUSED_SPOTS)..].to_vec();
        Self { refused, chase: self.chase, next_try: self.next_try.min(now + IMPULSE_SECONDS), ..Self::default() }
    }

    pub fn near(&mut self, turn: &mut Turn, bounds: Bounds, reach: f32) -> Option<Nearing> {
        Some(self.approach.close_in(turn.bot, bounds, reach)).filter(|nearing| !matches!(nearing, Nearing::Failed))
    }

    pub fn follow(&mut self, turn: &mut Turn, unit: &Unit) -> Option<()> {
        self.chase.follow(turn.bot, unit.feet()).map_or(Some(()), Result::ok)
    }

    pub fn guard(&mut self, turn: &mut Turn, place: Vec3) -> Option<()> {
        let guard = self.guard.get_or_insert_with(|| Guard::new(place));
        // An order to move is done within 90 units.
        guard.must_touch_it = turn.display.order.is_some();
        matches!(guard.act(turn.bot), Transition::Continue).then_some(())
    }

    pub fn lurk(&mut self, turn: &mut Turn, post: Post) -> Option<()> {
        matches!(self.hold.get_or_insert(Hold::new(post)).act(turn.bot), Transition::Continue).then_some(())
    }

    /// Time on the way to the work does not count against it.
    pub fn begin_again(&mut self) -> Option<()> {
        self.result = None;
        Some(())
    }

    /// Call while at work. `None` once `result` has stayed the same for too long.
    pub fn judge(&mut self, turn: &mut Turn, result: f32, deed: &str) -> Option<()> {
        let now = turn.now;
        if self.result.is_some_and(|(old, _)| result > old) && !std::mem::replace(&mut self.has_reported, true) {
            turn.bot.report(deed);
        }
        let (_, since) = *self.result.insert(self.result.filter(|&(old, _)| old == result).unwrap_or((result, now)));
        let is_fruitful = now - since < FUTILE_SECONDS;
        if !is_fruitful {
            turn.bot.report("gave up, with nothing to show");
        }
        is_fruitful.then_some(())
    }

    pub fn is_time_to_try(&mut self, now: f64) -> bool {
        let is_due = now >= self.next_try;
        if is_due {
            (self.next_try, self.tries) = (now + IMPULSE_SECONDS, self.tries.saturating_add(1));
        }
        is_due
    }

    pub fn refuse_the_spot(&mut self) {
        self.refused.extend(self.spot.take());
        self.tries = 0;
    }
}
