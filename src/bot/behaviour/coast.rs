//! What of a decision stands on the ticks after it.

use crate::movement::Intent;
use crate::physics::Buttons;

#[derive(Default)]
pub(crate) struct Coast {
    /// The actions, the arbiter and the movement each cut this down to what they can spare.
    pub ticks_left: u8,
    pub intent: Intent,
    pub held: Buttons,
}

impl Coast {
    /// Call at the end of a decision. A button that has just gone down or up may be a tap.
    pub fn begin(&mut self, intent: Intent, held: Buttons, ticks: u8) {
        *self = Self { ticks_left: if held == self.held { self.ticks_left.min(ticks) } else { 0 }, intent, held };
    }
}
