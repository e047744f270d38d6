//! When a bot that is on no team asks for one.

use crate::game::teams::TeamRules;

const FIRST_WAIT_SECONDS: f64 = 1.0;

#[derive(Default)]
pub(super) struct Requests {
    /// When the last was made, and how long the next waits.
    last: Option<(f64, f64)>,
}

impl Requests {
    /// Call once a second, for a bot in the lobby. Each request that does not get it out doubles the wait.
    pub fn is_one_due(&mut self, rules: &TeamRules, now: f64) -> bool {
        let wait = match self.last {
            Some((then, wait)) if now - then < wait - FIRST_WAIT_SECONDS / 2.0 => return false,
            Some((_, wait)) => (wait * 2.0).min(rules.longest_wait),
            None => FIRST_WAIT_SECONDS,
        };
        self.last = Some((now, wait));
        true
    }
}
