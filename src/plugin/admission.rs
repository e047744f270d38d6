//! When the next bot may try to join. It backs off while the server turns bots away.

use super::senses::is_xash;
use metamod_ffi::Engine;
use std::mem::discriminant;

/// Bots join this far apart, in seconds, so that one is off a spawn point before the next arrives.
/// It is no whole number of ticks, so that their ticks fall on different frames.
pub(super) const JOIN_SECONDS: f64 = 0.258;
/// Xash3D frees a slot only at the end of a whole frame. A new map runs for up to this many seconds before it has one.
const XASH_SETTLING_SECONDS: f64 = 1.0;
/// The wait after a refusal doubles from the first of these to the second.
const FIRST_RETRY_SECONDS: f64 = 2.0;
const MAX_RETRY_SECONDS: f64 = 60.0;

pub(super) enum Cause {
    Full,
    Refused(String),
    Kicked,
}

impl std::fmt::Display for Cause {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Full => formatter.write_str("the engine has no free slot"),
            Self::Refused(reason) => match reason.trim().trim_end_matches('.') {
                "" => formatter.write_str("the game or a plugin refuses the connection"),
                reason => write!(formatter, "the game or a plugin refuses the connection (`{reason}`)"),
            },
            Self::Kicked => formatter.write_str("a plugin or an admin kicks bots soon after they join"),
        }
    }
}

/// The latest of a series of refusals.
pub(super) struct Refusal {
    pub cause: Cause,
    pub at: f64,
    pub wait: f64,
}

pub(super) struct Admission {
    pub next_join: f64,
    pub refusal: Option<Refusal>,
    pub has_lingering_slots: bool,
    /// It has been said that bots wait for a slot.
    pub is_short_of_slots: bool,
}

impl Admission {
    pub fn new(engine: &Engine) -> Self {
        let has_lingering_slots = is_xash(engine);
        let next_join = if has_lingering_slots { f64::from(engine.time()) + XASH_SETTLING_SECONDS } else { 0.0 };
        Self { next_join, refusal: None, has_lingering_slots, is_short_of_slots: false }
    }

    pub fn note_departure(&mut self, now: f64) {
        if self.has_lingering_slots {
            self.next_join = self.next_join.max(now + JOIN_SECONDS);
        }
    }

    /// An operator who asks again gets an attempt at once, and its outcome.
    pub fn try_afresh(&mut self) {
        self.refusal = None;
    }

    pub fn note_refusal(&mut self, name: &str, cause: Cause, now: f64) {
        let last = self.refusal.take();
        if last.as_ref().is_none_or(|last| discriminant(&last.cause) != discriminant(&cause)) {
            log::error!("{name} could not join, as {cause}. Bots will try again, at least once a minute.");
        }
        let wait = last.map_or(FIRST_RETRY_SECONDS, |last| (last.wait * 2.0).min(MAX_RETRY_SECONDS));
        self.refusal = Some(Refusal { cause, at: now, wait });
    }

    /// For `surefoot status`: what a bot that is not on the server is waiting for.
    pub fn describe_the_wait(&self, now: f64) -> String {
        match &self.refusal {
            _ if self.is_short_of_slots => "waiting for a free slot".into(),
            Some(Refusal { cause, at, wait }) if now < at + wait => {
                format!("waiting to join in {:.0} s, as {cause}", (at + wait - now).ceil())
            }
            _ => "waiting to join".into(),
        }
    }
}
