//! What a bot keeps in mind for one round.

use super::super::radio::Call;
use glam::Vec3;

/// A place that could not be reached is left alone for this long, in seconds.
const RETRY_SECONDS: f64 = 8.0;
/// Two points this near each other are one place, in units.
const SAME_PLACE: f32 = 32.0;
const MAX_VISITS: usize = 48;

/// What a person has asked of the bot, and where that person stood.
#[derive(Clone, Copy)]
pub(super) struct Order {
    pub call: Call,
    pub place: Option<Vec3>,
    pub until: f64,
}

#[derive(Default)]
pub(super) struct Memory {
    visited: Vec<Vec3>,
    failures: Vec<(Vec3, f64)>,
    /// The entities of the guns that it has gone to.
    pub tried_guns: Vec<usize>,
    pub next_rescue: f64,
    pub next_change_of_course: f64,
    pub backs_up_until: f64,
    /// Since when it has waited for a friend to catch up.
    pub led_since: Option<f64>,
    pub order: Option<Order>,
    /// The words for why it has left the bomb for good.
    pub flight: Option<[&'static str; 3]>,
}

impl Memory {
    pub fn note_visit(&mut self, place: Vec3) {
        // A life may last for hours where players come back.
        self.visited.drain(..self.visited.len().saturating_sub(MAX_VISITS));
        if !self.has_visited(place) {
            self.visited.push(place);
        }
    }

    pub fn has_visited(&self, place: Vec3) -> bool {
        self.visited.iter().any(|visited| visited.distance(place) < SAME_PLACE)
    }

    pub fn note_failure(&mut self, place: Vec3, now: f64) {
        self.failures.retain(|&(_, then)| now - then < RETRY_SECONDS);
        self.failures.push((place, now));
    }

    pub fn has_failed_at(&self, place: Vec3, now: f64) -> bool {
        self.failures.iter().any(|&(failed, then)| failed.distance(place) < SAME_PLACE && now - then < RETRY_SECONDS)
    }

    /// Whether a place is still to be gone to, once.
    pub fn is_new(&self, place: Vec3, now: f64) -> bool {
        !self.has_visited(place) && !self.has_failed_at(place, now)
    }
}
