//! Who comes and goes: waiting for people and greeting them, bots that go home, and who has killed whom.

use super::chat::Occasion;
use super::roster::{Member, Reason};
use super::{Surefoot, senses};
use metamod_ffi::{Client, Engine, Field};

/// A bot that is going home has this long to say so, in seconds.
const FAREWELL_SECONDS: f64 = 10.0;
/// Those who are there this soon into a map have come from the last one, in seconds.
const RETURNING_SECONDS: f64 = 20.0;

impl Surefoot {
    pub(super) fn review_the_company(&mut self, engine: &Engine, now: f64) {
        let Some(level) = &mut self.level else { return };
        let people: Vec<Client> = senses::people(engine).collect();
        let newcomer = people.iter().copied().find(|person| !level.people.contains(person) && now > RETURNING_SECONDS);
        level.awaits_people = self.play_settings.waits_for_people && people.is_empty();
        level.people = people;
        if newcomer.is_some() {
            self.prompt_any_bot(engine, Occasion::Welcome, newcomer);
        }
        if let Some(leaver) = self.level.as_mut().and_then(|level| level.leaver.take_if(|&mut (_, at)| now >= at)) {
            self.roster.place_of(leaver.0).into_iter().for_each(|index| self.send_home(engine, index));
        }
    }

    /// Call with the time since the last call. A stay runs on from map to map.
    pub(super) fn count_the_stays(&mut self, seconds: f32) {
        let Some(level) = self.level.as_mut().filter(|_| self.play_settings.stay_minutes > 0.0) else { return };
        for member in self.roster.members.iter().filter(|member| member.reason == Reason::Quota) {
            // Each stay is from half of the setting to half as much again, so that bots do not all leave at once.
            let left =
                self.stays.entry(member.regular.name.clone()).or_insert_with(|| 0.5 + level.typists.random.f32());
            *left -= seconds / (self.play_settings.stay_minutes * 60.0);
        }
    }

    /// The quota brings another in its place.
    fn send_home(&mut self, engine: &Engine, index: usize) {
        let name = self.roster.members[index].regular.name.clone();
        self.stays.remove(&name);
        self.roster.cast.send_home(name);
        self.roster.dismiss(engine, index);
    }

    /// It is asked when a bot dies. The bot leaves `FAREWELL_SECONDS` later, and may have respawned by then.
    fn is_due_home(&self, member: &Member) -> bool {
        member.reason == Reason::Quota
            && self.play_settings.stay_minutes > 0.0
            && self.settings.fill != super::quota::Fill::Manual
            && self.stays.get(&member.regular.name).is_some_and(|&left| left <= 0.0)
    }

    /// The message's first fields are the killer, who is nobody for the map, and the victim.
    pub(super) fn note_kill(&mut self, engine: &Engine, fields: &[Field]) {
        let &[Field::Whole(killer), Field::Whole(victim), ..] = fields else { return };
        let Some(victim) = engine.client_at(victim) else { return };
        let is_due = self.roster.member_at(victim).is_some_and(|member| self.is_due_home(member));
        if let Some(level) = self.level.as_mut().filter(|level| is_due && level.leaver.is_none()) {
            level.leaver = Some((victim, f64::from(engine.time()) + FAREWELL_SECONDS));
            self.prompt(engine, victim, Occasion::Leaving, None);
        }
        let Some(killer) = engine.client_at(killer).filter(|&killer| killer != victim) else {
            return self.prompt(engine, victim, Occasion::Suicide, None);
        };
        let players = self.level.as_ref().map_or(&[][..], |level| &level.capture.snapshot.players);
        let bodies = players.get(killer.entity().index()).zip(players.get(victim.entity().index()));
        if bodies.is_some_and(|(killer, victim)| !killer.is_ally_of(victim)) {
            self.rate_a_kill(engine, killer, victim);
            self.prompt(engine, victim, Occasion::Death, Some(killer));
            self.prompt(engine, killer, Occasion::Kill, Some(victim));
        }
    }
}
