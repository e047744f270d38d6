//! Who has asked a team-mate for a boost, and who has answered.

use glam::Vec3;

/// A call or an answer that is not renewed for this long is over, in seconds.
const LAPSE_SECONDS: f64 = 0.5;

#[derive(Debug, Clone, Copy)]
pub(crate) struct BoostCall {
    pub climber: usize,
    /// Where the team-mate is to crouch.
    pub base: Vec3,
    called_at: f64,
    answered_at: f64,
}

impl BoostCall {
    pub fn is_answered(&self, now: f64) -> bool {
        now - self.answered_at < LAPSE_SECONDS
    }
}

#[derive(Default)]
pub(crate) struct BoostCalls {
    calls: Vec<BoostCall>,
    /// Whether someone will answer each call in the end, as in `verify`.
    pub are_all_answered: bool,
}

impl BoostCalls {
    /// Call on every tick for as long as the boost is wanted.
    pub fn renew(&mut self, climber: usize, base: Vec3, now: f64) {
        let answered_at = self.of(climber, now).filter(|old| old.base == base).map_or(f64::MIN, |old| old.answered_at);
        self.calls.retain(|call| call.climber != climber && now - call.called_at < LAPSE_SECONDS);
        self.calls.push(BoostCall { climber, base, called_at: now, answered_at });
    }

    /// Call on every tick while on the way to give it, or giving it.
    pub fn answer(&mut self, climber: usize, now: f64) {
        self.calls.iter_mut().filter(|call| call.climber == climber).for_each(|call| call.answered_at = now);
    }

    pub fn standing(&self, now: f64) -> impl Iterator<Item = &BoostCall> {
        self.calls.iter().filter(move |call| now - call.called_at < LAPSE_SECONDS)
    }

    pub fn is_help_coming(&self, climber: usize, now: f64) -> bool {
        self.of(climber, now).is_some_and(|call| self.are_all_answered || call.is_answered(now))
    }

    pub fn of(&self, climber: usize, now: f64) -> Option<&BoostCall> {
        self.standing(now).find(|call| call.climber == climber)
    }
}
