//! What a bot keeps in mind between reviews.

use crate::bot::actions::{Collect, Ordnance, Pick, Roam, Shopping};
use crate::bot::behaviour::{Above, Situation, Transition};
use glam::Vec3;

/// An item with this much appeal is fetched even under fire.
pub(super) const PRESSING_APPEAL: f32 = 7.0;

#[derive(Default)]
pub(super) struct Memory {
    pub ordnance: Ordnance,
    pub shopping: Shopping,
    /// A fight does not change where it roams to, so it gets there in the end.
    pub roam: Option<Roam>,
    pub next_change_of_course: f64,
    pub no_pursuit_until: f64,
    pub no_room_until: f64,
}

impl Memory {
    pub fn shop(&mut self, bot: &mut Situation, above: Above, threat: Option<Vec3>) -> Option<Pick> {
        self.shopping.choose(bot, above.find::<Collect>().map(|collect| collect.0.spot), threat)
    }

    pub fn may_pursue(&self, now: f64) -> bool {
        now >= self.no_pursuit_until.max(self.ordnance.holds_back_until)
    }
}

pub(in crate::game) fn collect(bot: &Situation, above: Above, pick: Pick) -> Transition {
    above.keep_or_start(Collect(pick), "collecting", &bot.items.spots[pick.spot].class, pick.reason)
}
