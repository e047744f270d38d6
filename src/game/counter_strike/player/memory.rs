//! What a bot keeps in mind for one round.

use glam::Vec3;

/// A place that could not be reached is left alone for this long, in seconds.
const RETRY_SECONDS: f64 = 8.0;
/// Two points this near each other are one place, in units.
const SAME_PLACE: f32 = 32.0;

#[derive(Default)]
pub(super) struct Memory {
    visited: Vec<Vec3>,
    failures: Vec<(Vec3, f64)>,
    /// The entities of the guns that it has gone to.
    pub tried_guns: Vec<usize>,
    pub next_rescue: f64,
    pub is_fleeing: bool,
}

impl Memory {
    pub fn note_visit(&mut self, place: Vec3) {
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
