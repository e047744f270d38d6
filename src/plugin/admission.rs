//! Puts waiting bots on the server one at a time, and backs off while the server turns them away.

use super::roster::{Member, Reason};
use super::{Surefoot, senses};
use crate::text::counted;
use metamod_ffi::{Engine, JoinError};
use serde_json::json;
use std::mem::discriminant;

/// Bots join this far apart, in seconds, so that one is off a spawn point before the next arrives.
/// It is no whole number of ticks, so that their ticks fall on different frames.
const JOIN_SECONDS: f64 = 0.258;
/// Xash3D frees a slot only at the end of a whole frame. A new map runs for up to this many seconds before it has one.
const XASH_SETTLING_SECONDS: f64 = 1.0;
/// The wait after a refusal doubles from the first of these to the second.
const FIRST_RETRY_SECONDS: f64 = 2.0;
const MAX_RETRY_SECONDS: f64 = 60.0;
/// No person kicks a bot this soon after it has joined, so it was a plugin's rule.
const KICKED_ON_ARRIVAL_SECONDS: f64 = 0.5;
/// A bot that has stayed this long has been accepted.
const PROBATION_SECONDS: f64 = 30.0;

enum Cause {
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
struct Refusal {
    cause: Cause,
    at: f64,
    wait: f64,
}

pub(super) struct Admission {
    next_join: f64,
    refusal: Option<Refusal>,
    has_lingering_slots: bool,
    /// It has been said that bots wait for a slot.
    is_short_of_slots: bool,
}

impl Admission {
    pub fn new(engine: &Engine) -> Self {
        let has_lingering_slots = engine.cvar_text(c"host_ver").is_some();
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

    fn note_refusal(&mut self, name: &str, cause: Cause, now: f64) {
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

impl Surefoot {
    /// Call on each frame. A bot that someone else has kicked is forgotten, unless it was never let in.
    pub(super) fn review_departures(&mut self, engine: &Engine, now: f64) {
        let Some(level) = &mut self.level else { return };
        // Metamod-fwgs tells no plugin of a disconnect, and here it matters on which frame a bot has gone.
        let is_new = |member: &Member| member.seat.is_some() && now - member.joined_at < KICKED_ON_ARRIVAL_SECONDS;
        if self.roster.members.iter().any(is_new) {
            self.roster.notice_the_vanished(engine);
        }
        if self.roster.forget_those_kicked(engine) {
            level.admission.note_departure(now);
        }
        while let Some(index) = self.roster.members.iter().position(|member| member.has_left) {
            let member = &mut self.roster.members[index];
            let stay = now - member.joined_at;
            let is_replaced = member.reason == Reason::Quota && stay < PROBATION_SECONDS;
            // Those that joined in one round and are kicked in turn count as one refusal.
            let is_news = level.admission.refusal.as_ref().is_none_or(|last| member.joined_at > last.at);
            if is_news && (stay < KICKED_ON_ARRIVAL_SECONDS || is_replaced) {
                level.admission.note_refusal(&member.name, Cause::Kicked, now);
            }
            if stay < KICKED_ON_ARRIVAL_SECONDS {
                member.refusals += 1;
                member.stand_by();
            } else {
                self.roster.members.remove(index);
            }
        }
        let mut seated = self.roster.members.iter().filter(|member| member.seat.is_some());
        level.admission.refusal.take_if(|last| {
            seated.any(|member| member.joined_at > last.at && now - member.joined_at >= PROBATION_SECONDS)
        });
    }

    pub(super) fn seat_a_bot(&mut self, engine: &mut Engine, now: f64) {
        let Some(level) = self.level.as_mut().filter(|level| !level.is_over) else { return };
        let admission = &mut level.admission;
        let Some(index) = self.roster.next_to_join().filter(|_| !engine.awaits_its_player()) else {
            admission.is_short_of_slots = false;
            return;
        };
        if now < admission.next_join || admission.refusal.as_ref().is_some_and(|last| now < last.at + last.wait) {
            return;
        }
        admission.next_join = now + JOIN_SECONDS;
        if engine.free_slots() <= self.settings.free_slots {
            let will_have_room =
                self.roster.has_leavers() || self.roster.members.iter().any(|member| member.reason == Reason::Quota);
            if !will_have_room && !std::mem::replace(&mut admission.is_short_of_slots, true) {
                let bots = counted(self.roster.waiting(), "bot");
                log::info!("{bots} will join when there is room, as {}.", self.fullness(engine.max_clients()));
            }
            return;
        }
        admission.is_short_of_slots = false;
        self.excuse_an_unknown_mod();
        let team = self.team_for(engine, index);
        let Some(level) = &mut self.level else { return };
        let outcome = self.roster.seat(engine, index, &*self.game, team, now, self.settings.seed);
        let name = &self.roster.members[index].name;
        match outcome {
            Ok(client) => {
                let event = json!({"event": "joined", "map": level.name});
                self.events.record(Some((name, senses::feet(engine, client))), event);
                level.note_newcomer();
            }
            Err(JoinError::ServerFull) => level.admission.note_refusal(name, Cause::Full, now),
            Err(JoinError::Refused(reason)) => level.admission.note_refusal(name, Cause::Refused(reason), now),
        }
        self.hand_out_skills();
    }

    pub(super) fn fullness(&self, slots: usize) -> String {
        let kept = match self.settings.free_slots {
            0 => String::new(),
            kept => format!(", of which sf_free_slots keeps {kept} for people"),
        };
        format!("the server is full, with {slots} slots{kept}")
    }

    fn excuse_an_unknown_mod(&mut self) {
        if !self.files.knows_the_mod && self.ns.is_none() && !std::mem::replace(&mut self.has_excused_itself, true) {
            let name = self.paths.mod_name();
            log::info!(
                "The mod `{name}` is unknown, so bots play it as Half-Life deathmatch. It can be described in {}.",
                self.paths.rules_of(&name).display()
            );
        }
    }
}
