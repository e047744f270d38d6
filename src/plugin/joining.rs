//! Puts waiting bots on the server one at a time, and notices those that are sent away.

use super::admission::{Cause, JOIN_SECONDS};
use super::chat::Occasion;
use super::interface::Notice;
use super::level::Stage;
use super::quota::MAX_PLAYERS;
use super::roster::{Member, Reason};
use super::{Surefoot, senses};
use crate::text::counted;
use metamod_ffi::{Engine, JoinError};
use serde_json::json;

/// No person kicks a bot this soon after it has joined, so it was a plugin's rule.
const KICKED_ON_ARRIVAL_SECONDS: f64 = 0.5;

/// A bot that has stayed this long has been accepted.
const PROBATION_SECONDS: f64 = 30.0;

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
        let Some(level) = self.level.as_mut().filter(|level| level.stage == Stage::Play) else { return };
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
        let outcome = self.roster.seat(engine, index, &self.game, team, now, self.settings.seed);
        let name = &self.roster.members[index].name;
        match outcome {
            Ok(client) => {
                let event = json!({"event": "joined", "map": level.name});
                self.events.record(Some((name, senses::feet(engine, client))), event);
                level.capture.hurry();
                self.notices.push(Notice::BotAdded(Some(client), self.roster.members[index].ticket.unwrap_or(0)));
                self.prompt(engine, client, Occasion::Joining, None);
            }
            Err(JoinError::ServerFull) => level.admission.note_refusal(name, Cause::Full, now),
            Err(JoinError::Refused(reason)) => level.admission.note_refusal(name, Cause::Refused(reason), now),
        }
        self.fit_out_the_bots(engine);
    }

    /// How many more an operator may add. Bots that are there only for the quota give way.
    pub(super) fn room_for_bots(&self, engine: &Engine) -> usize {
        let asked_for = self.roster.asked_for();
        self.slots(engine).saturating_sub(self.roster.others(engine).count() + asked_for + self.settings.free_slots)
    }

    pub(super) fn slots(&self, engine: &Engine) -> usize {
        if self.level.is_some() { engine.max_clients() } else { MAX_PLAYERS }
    }

    pub(super) fn fullness(&self, slots: usize) -> String {
        let kept = match self.settings.free_slots {
            0 => String::new(),
            kept => format!(", of which sf_free_slots keeps {kept} for people"),
        };
        format!("the server is full, with {slots} slots{kept}")
    }

    fn excuse_an_unknown_mod(&mut self) {
        if !self.files.knows_the_mod && !std::mem::replace(&mut self.has_excused_itself, true) {
            let name = self.paths.mod_name();
            log::info!(
                "The mod `{name}` is unknown, so bots play it as Half-Life deathmatch. It can be described in {}.",
                self.paths.rules_of(&name).display()
            );
        }
    }
}
