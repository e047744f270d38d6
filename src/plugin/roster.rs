//! The bots that the operator has asked for. The engine drops them at each level change, and this brings them back.

use super::cast::Cast;
use super::census::Census;
use super::names::{safe_name, without_forbidden};
use super::openings::Order;
use super::quota::Fill;
use super::regulars::Regular;
use super::seat::Seat;
use crate::bot::Agent;
use crate::game::Game;
use crate::movement::Navigator;
use metamod_ffi::{Client, Engine, JoinError};

/// Why a bot is there.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Reason {
    Operator,
    Quota,
}

pub(super) struct Member {
    /// As players see it. The engine or a plugin may have changed it from the one that it joins with.
    pub name: String,
    given_name: String,
    /// The operator's, when it was named.
    prefix: String,
    pub regular: Regular,
    pub reason: Reason,
    /// Of the request with which another plugin added it. Such a bot stays for one map.
    pub ticket: Option<i32>,
    /// What added it, if that was in a map's opening.
    pub order: Option<Order>,
    /// In lower case.
    pub team: Option<String>,
    /// A level of its own.
    pub skill: Option<String>,
    pub bot: Agent,
    /// What its taste in weapons was last worked out from: those that it knew of, and the words for them.
    pub taste_basis: (u32, [Vec<String>; 3]),
    pub seat: Option<Seat>,
    /// By the level's clock.
    pub joined_at: f64,
    /// How often this map's server has turned it away.
    pub refusals: u32,
    /// The engine has dropped it. If the map goes on, it was kicked.
    pub has_left: bool,
}

#[derive(Default)]
pub(super) struct Roster {
    pub members: Vec<Member>,
    pub cast: Cast,
    /// The bots that have been kicked from here, and that the engine has not dropped yet.
    leavers: Vec<Client>,
}

impl Member {
    pub fn client(&self) -> Option<Client> {
        self.seat.as_ref().map(|seat| seat.client)
    }

    /// The team that it was sent to, or has asked for.
    pub fn side(&self) -> Option<&str> {
        self.seat.as_ref().map_or(&self.team, |seat| &seat.team).as_deref()
    }

    /// The game or a plugin may move a player to balance or swap the teams. The quota must then count it there.
    pub fn go_along_with_a_swap(&mut self, census: &Census) {
        let Some(seat) = &mut self.seat else { return };
        if let Some(team) = census.announced_team(seat.client).filter(|&team| seat.team.as_deref() != Some(team)) {
            seat.team = Some(team.into());
            if self.reason == Reason::Quota {
                self.team = Some(team.into());
            }
        }
    }

    /// With its prefix or without, in any letter case.
    fn is_called(&self, own: &str, name: &str) -> bool {
        let bare = own.strip_prefix(&self.prefix).unwrap_or(own).trim();
        [own, bare].iter().any(|own| own.to_lowercase() == name.to_lowercase())
    }

    /// Has it wait to join again.
    pub fn stand_by(&mut self) {
        (self.bot, self.seat, self.has_left) = (Agent::default(), None, false);
        self.taste_basis = Default::default();
        self.name.clone_from(&self.given_name);
    }
}

impl Roster {
    /// A new model shows when its bot next joins.
    pub fn renew_the_regulars(&mut self, regulars: Vec<Regular>) {
        self.cast.set_regulars(regulars);
        for member in &mut self.members {
            let regular = self.cast.regular_named(&member.regular.name);
            if regular.level != member.regular.level {
                member.skill.clone_from(&regular.level);
            }
            member.regular = regular;
        }
    }

    pub fn place_of(&self, client: Client) -> Option<usize> {
        self.members.iter().position(|member| member.client() == Some(client))
    }

    /// The member that has a name now, or else the one that joined with it.
    pub fn find(&self, name: &str) -> Option<usize> {
        let members = || self.members.iter();
        members()
            .position(|member| member.name == name)
            .or_else(|| members().position(|member| member.is_called(&member.name, name)))
            .or_else(|| members().position(|member| member.is_called(&member.given_name, name)))
    }

    /// A plugin may rename a player in its user info, in its entity, or in both.
    pub fn notice_new_names(&mut self, engine: &Engine) {
        for member in &mut self.members {
            let Some(client) = member.client() else { continue };
            let Some(vars) = engine.vars(client.entity()) else { continue };
            let (in_info, in_entity) = (engine.user_info(client, c"name"), engine.string(vars.netname));
            let new = [&*in_info, &*in_entity].into_iter().find(|name| !name.is_empty() && *name != member.given_name);
            new.unwrap_or(&member.given_name).clone_into(&mut member.name);
        }
    }

    pub fn waiting(&self) -> usize {
        self.members.iter().filter(|member| member.seat.is_none()).count()
    }

    /// How many the operator or a plugin has added, whether seated or waiting.
    pub fn asked_for(&self) -> usize {
        self.members.iter().filter(|member| member.reason == Reason::Operator).count()
    }

    pub fn member_at(&self, client: Client) -> Option<&Member> {
        self.place_of(client).map(|index| &self.members[index])
    }

    pub fn seats(&mut self) -> impl Iterator<Item = &mut Seat> {
        self.members.iter_mut().filter_map(|member| member.seat.as_mut())
    }

    /// Of the bots whose bodies walk on the mesh with this number.
    pub fn navigators_on(&mut self, mesh: usize) -> impl Iterator<Item = &mut Navigator> {
        let on_it = move |member: &&mut Member| member.seat.as_ref().is_some_and(|seat| seat.mesh == Some(mesh));
        self.members.iter_mut().filter(on_it).map(|member| &mut member.bot.legs.navigator)
    }

    /// Everyone in the game who is not ours, and has not been.
    pub fn others<'a>(&'a self, engine: &'a Engine) -> impl Iterator<Item = Client> + 'a {
        engine.clients().filter(|&client| self.member_at(client).is_none() && !self.leavers.contains(&client))
    }

    pub fn has_leavers(&self) -> bool {
        !self.leavers.is_empty()
    }

    /// As they will be when the bots that have been kicked are gone.
    pub fn free_slots(&self, engine: &Engine) -> usize {
        engine.free_slots() + self.leavers.iter().filter(|client| engine.vars(client.entity()).is_some()).count()
    }

    /// Adds a member, who joins when its turn comes.
    pub fn enrol(&mut self, engine: &Engine, team: Option<&str>, reason: Reason, prefix: &str) -> &mut Member {
        self.enrol_as(engine, None, team, reason, prefix)
    }

    /// The same under a name, if no player has it.
    pub fn enrol_as(
        &mut self,
        engine: &Engine,
        wanted: Option<&str>,
        team: Option<&str>,
        reason: Reason,
        prefix: &str,
    ) -> &mut Member {
        let players =
            self.others(engine).filter_map(|client| Some(engine.string(engine.vars(client.entity())?.netname)));
        let ours = self.members.iter().flat_map(|member| [member.name.clone(), member.given_name.clone()]);
        let taken: Vec<String> = players.map(String::from).chain(ours).collect();
        let prefix = without_forbidden(prefix);
        let with_prefix = |bare: String| (safe_name(&format!("{prefix}{bare}")), bare);
        let names = wanted.map(String::from).into_iter().chain(self.cast.names_in_turn());
        let is_free = |name: &str| !name.is_empty() && !taken.iter().any(|other| other.eq_ignore_ascii_case(name));
        let (name, bare) = names.map(with_prefix).find(|(name, _)| is_free(name)).unwrap_or_default();
        let regular = self.cast.regular_named(&bare);
        let index = self.members.len();
        self.members.push(Member {
            given_name: name.clone(),
            name,
            prefix,
            reason,
            order: None,
            team: team.map(str::to_lowercase),
            skill: regular.level.clone(),
            regular,
            ticket: None,
            taste_basis: Default::default(),
            bot: Agent::default(),
            seat: None,
            joined_at: 0.0,
            refusals: 0,
            has_left: false,
        });
        &mut self.members[index]
    }

    /// One that the server will not have, as for its name, holds up no other.
    pub fn next_to_join(&self) -> Option<usize> {
        let waiting = self.members.iter().enumerate().filter(|(_, member)| member.seat.is_none());
        waiting.min_by_key(|(_, member)| member.refusals).map(|(index, _)| index)
    }

    /// Puts a waiting member on the server. If the server will not have it, it goes on waiting.
    pub fn seat(
        &mut self,
        engine: &mut Engine,
        index: usize,
        game: &Game,
        team: Option<String>,
        now: f64,
        seed: u64,
    ) -> Result<Client, JoinError> {
        let random =
            fastrand::Rng::with_seed(xxhash_rust::xxh3::xxh3_64_with_seed(&(index as u32).to_le_bytes(), seed));
        let member = &mut self.members[index];
        let model = member.regular.model(game.rules.models());
        let info = game.rules.user_info(team.as_deref(), model, member.regular.colours);
        // With this key, a scoreboard shows BOT in place of a ping.
        let info: Vec<_> = info.iter().map(|(key, value)| (*key, value.as_str())).chain([(c"*bot", "1")]).collect();
        let client = engine.join(&member.name, &info).inspect_err(|_| member.refusals += 1)?;
        // Each bot's ticks are offset by its own share of one, which spreads the bots over the server's frames.
        let offset = (index as f64 * 0.618).fract() / crate::movement::TICK_RATE as f64;
        member.seat = Some(Seat::new(client, game, (team.as_deref(), &member.regular), random, now + offset));
        member.joined_at = now;
        member.bot.knowledge.hud.learn_from(&game.rules.catalogue);
        Ok(client)
    }

    pub fn note_departure(&mut self, client: Client) {
        for member in &mut self.members {
            member.has_left |= member.client() == Some(client);
        }
    }

    /// Returns whether the engine has dropped any since the last call.
    pub fn forget_those_kicked(&mut self, engine: &Engine) -> bool {
        self.leavers.extract_if(.., |client| engine.vars(client.entity()).is_none()).count() > 0
    }

    /// Finds those whose slots have gone with no word to the game.
    pub fn notice_the_vanished(&mut self, engine: &Engine) {
        for member in &mut self.members {
            member.has_left |= member.seat.as_ref().is_some_and(|seat| engine.vars(seat.client.entity()).is_none());
        }
    }

    /// A quota is worked out afresh for each map. Under `manual` nothing would bring its bots back, so they stay.
    pub fn await_next_map(&mut self, fill: Fill) {
        self.members
            .retain(|member| member.ticket.is_none() && (member.reason == Reason::Operator || fill == Fill::Manual));
        for member in &mut self.members {
            member.stand_by();
            member.refusals = 0;
        }
    }

    fn unseat(&mut self, engine: &Engine, index: usize) {
        let member = &mut self.members[index];
        if let Some(seat) = member.seat.as_ref().filter(|_| !member.has_left) {
            engine.kick(seat.client);
            self.leavers.push(seat.client);
        }
        member.stand_by();
    }

    pub fn dismiss(&mut self, engine: &Engine, index: usize) {
        self.unseat(engine, index);
        self.members.remove(index);
    }

    /// Frees a member's place. One that the operator added waits to join again.
    pub fn give_way(&mut self, engine: &Engine, index: usize) {
        match self.members[index].reason {
            Reason::Operator => self.unseat(engine, index),
            Reason::Quota => self.dismiss(engine, index),
        }
    }

    pub fn kick(&mut self, engine: &Engine, is_chosen: impl Fn(&Member) -> bool) {
        while let Some(index) = self.members.iter().position(&is_chosen) {
            self.dismiss(engine, index);
        }
    }
}
