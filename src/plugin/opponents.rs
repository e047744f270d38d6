//! Which skill each bot has, and against whom.

use super::Surefoot;
use super::ratings::Exchange;
use super::roster::Member;
use crate::bot::Skill;
use metamod_ffi::{Client, Engine};

impl Surefoot {
    /// A bot's level by name, and its skill, which in a range may lie between two levels.
    pub(super) fn level_of<'a>(&'a self, member: &'a Member) -> (&'a str, Skill) {
        let (skills, play) = (&self.settings.skills, &self.play_settings);
        let named = |level: &'a str| Some((level, skills.named(level)?));
        let by_evobot = || {
            let (level, config) = self.evobot.as_ref().and_then(|it| it.level.as_deref().zip(it.config.as_ref()))?;
            Some((level, config.skills(level)?[usize::from(member.side() == Some("2"))]))
        };
        let by_team = || {
            let is_own = |team: &str| self.game.team_named(team).is_ok_and(|id| member.side() == Some(&id));
            named(&play.team_skills.iter().rfind(|(team, _)| is_own(team))?.1)
        };
        let in_range = || {
            let [from, to] = play.skill_range.as_ref()?.each_ref().map(|level| play.ladder.rung_of(level));
            let rung = from?.min(to?) + (to? - from?).abs() * member.regular.standing;
            Some((play.ladder.nearest_level(rung), play.ladder.skill_at(rung)))
        };
        (member.skill.as_deref().and_then(named).or_else(by_team).or_else(in_range).or_else(by_evobot))
            .unwrap_or_else(|| (&self.settings.skill, skills.named_or_usual(&self.settings.skill)))
    }

    pub(super) fn hand_out_skills(&mut self) {
        for index in 0..self.roster.members.len() {
            let skill = self.level_of(&self.roster.members[index]).1;
            self.roster.members[index].seat.iter_mut().for_each(|seat| seat.skill = skill);
        }
    }

    /// Bots adapt to everyone who does not adapt: people, other plugins' bots, and bots with a level of their own.
    fn adapts(&self, client: Client) -> bool {
        self.roster.member_at(client).is_some_and(|member| member.skill.is_none())
    }

    /// Each player whom bots have adapted to, with the name and the rung.
    pub(super) fn rated_players<'a>(&'a self, engine: &'a Engine) -> impl Iterator<Item = (Client, String, f32)> {
        let players =
            engine.clients_with_vars().filter(|&(client, _)| self.play_settings.is_adaptive && !self.adapts(client));
        players.filter_map(|(client, vars)| {
            let name = engine.string(vars.netname);
            self.ratings.rung_for(&name).map(|rung| (client, name.into(), rung))
        })
    }

    pub(super) fn review_the_ratings(&mut self, engine: &Engine) {
        let rated = self
            .rated_players(engine)
            .map(|(client, _, rung)| (client.entity().index(), self.play_settings.ladder.skill_at(rung)));
        let rated = rated.collect();
        if let Some(level) = &mut self.level {
            level.rated = rated;
            self.roster.seats().filter(|_| level.rated.is_empty()).for_each(|seat| seat.fitted_skill = None);
        }
    }

    /// Call for a kill of one enemy by another.
    pub(super) fn rate_a_kill(&mut self, engine: &Engine, killer: Client, victim: Client) {
        let (person, bot, exchange) = match (self.adapts(killer), self.adapts(victim)) {
            (false, true) => (killer, victim, Exchange::Won),
            (true, false) => (victim, killer, Exchange::Lost),
            _ => return,
        };
        let ladder = &self.play_settings.ladder;
        let first_rung = self.roster.member_at(bot).and_then(|member| ladder.rung_of(self.level_of(member).0));
        if let Some(vars) = engine.vars(person.entity()).filter(|_| self.play_settings.is_adaptive) {
            self.ratings.note(
                &engine.string(vars.netname),
                exchange,
                first_rung.unwrap_or(ladder.top_rung() / 2.0),
                ladder,
            );
        }
    }

    /// Call on each tick. A bot plays at the level of its target, or with none at that of the nearest rated enemy, whom it is
    /// likeliest to meet. That sets only how quick it is, and tells it nothing.
    pub(super) fn fit_the_skills(&mut self) {
        let Some(level) = self.level.as_ref().filter(|level| !level.rated.is_empty()) else { return };
        let snapshot = &level.capture.snapshot;
        for Member { seat, bot, skill, .. } in &mut self.roster.members {
            let Some(seat) = seat else { continue };
            let own = seat.client.entity().index();
            let met = level.rated.iter().filter(|&&(other, _)| {
                skill.is_none()
                    && own.max(other) < snapshot.players.len()
                    && bot.target().map_or_else(|| snapshot.is_enemy_of(other, own), |target| target == other)
            });
            let distance = |other: usize| snapshot.players[other].origin.distance_squared(snapshot.players[own].origin);
            seat.fitted_skill = met.min_by_key(|&&(other, _)| distance(other).to_bits()).map(|&(_, skill)| skill);
        }
    }
}
