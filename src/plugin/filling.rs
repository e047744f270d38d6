//! Adds and removes bots to meet the quota, and to keep slots free for people.

use super::Surefoot;
use super::census::is_spectator;
use super::level::{Level, Stage};
use super::quota::{Count, Fill, PausedQuota, Side};
use super::roster::{Member, Reason, Roster};
use super::settings::{Settings, name_of};
use crate::game::TeamsBy;
use metamod_ffi::Engine;
use metamod_ffi::abi::flags;

/// The numbers must be wrong for this long before they are put right, in seconds. People reconnect and change teams.
const SETTLING_SECONDS: f64 = 3.0;

/// Someone who counts.
struct Head {
    team: Option<String>,
    is_filler: bool,
}

/// How the bots differ from what the quota wants.
struct Reckoning {
    /// A filler that is not wanted.
    surplus: Option<usize>,
    /// The team that lacks one most, which is `None` where there are no teams.
    lacking: Option<Option<String>>,
    /// There are not slots for them all.
    has_too_many_fillers: bool,
}

impl Surefoot {
    /// A filler counts for the team that it asked for, so that a game that puts it elsewhere causes no churn.
    fn heads(&self, engine: &Engine, level: &Level) -> Vec<Head> {
        let (census, rules) = (&level.census, &self.game.rules);
        let others = self.roster.others(engine).filter_map(|client| {
            let vars = engine.vars(client.entity()).filter(|vars| vars.flags & flags::PROXY == 0)?;
            // One who watches while waiting to respawn keeps its team's number.
            let team = census.team_of(engine, client, rules);
            let is_waiting =
                census.spectators_take_turns || census.teams_by(rules) == TeamsBy::Number && team.is_some();
            match is_spectator(vars) && !is_waiting {
                true => self.settings.counts_spectators.then_some(None),
                false => Some(team),
            }
        });
        let ours = self.roster.members.iter().map(|member| {
            let seated = member.seat.as_ref().filter(|_| member.reason == Reason::Operator);
            let team = seated
                .and_then(|seat| census.team_of(engine, seat.client, rules))
                .or_else(|| member.side().map(String::from));
            Head { team, is_filler: member.reason == Reason::Quota }
        });
        others.map(|team| Head { team, is_filler: false }).chain(ours).collect()
    }

    fn teams(&self, level: &Level, heads: &[Head]) -> Vec<String> {
        level
            .census
            .teams(&self.game.rules, heads.iter().filter(|head| !head.is_filler).filter_map(|head| head.team.as_ref()))
    }

    /// The team for a bot that has asked for none.
    pub(super) fn smallest_team(&self, engine: &Engine) -> Option<String> {
        let level = self.level.as_ref()?;
        let heads = self.heads(engine, level);
        let size = |team: &String| heads.iter().filter(|head| head.team.as_ref() == Some(team)).count();
        self.teams(level, &heads).into_iter().min_by_key(size)
    }

    /// The number of players that this map is filled to, or the size of each team.
    pub(super) fn size(&self) -> Vec<usize> {
        if let Some((level, config)) =
            self.level.as_ref().zip(self.evobot.as_ref().and_then(|evobot| evobot.config.as_ref()))
        {
            return config.sizes_on(&level.name).into();
        }
        let own = self.level.as_ref().and_then(|level| self.files.sizes.of(&level.name));
        own.map_or(vec![self.settings.quota], <[usize]>::to_vec)
    }

    /// Adds at once the bots that `fill` would, as if the operator had asked for each.
    pub(super) fn fill_once(&mut self, engine: &Engine, fill: Fill) {
        let Some(level) = &self.level else { return log::error!("no map is running.") };
        let room = self.roster.free_slots(engine).saturating_sub(self.settings.free_slots + self.roster.waiting());
        let heads = self.heads(engine, level);
        let teams = self.teams(level, &heads);
        let side = |team| Side { fillers: 0, others: heads.iter().filter(|head| head.team.as_ref() == team).count() };
        let sides = (0..teams.len().max(1)).map(|number| side(teams.get(number))).collect();
        for (number, wanted) in
            (Count { sides, bystanders: 0, room }).wanted(fill, &self.size()).into_iter().enumerate()
        {
            for _ in 0..wanted {
                self.roster.enrol(
                    engine,
                    teams.get(number).map(String::as_str),
                    Reason::Operator,
                    &self.settings.name_prefix,
                );
            }
        }
    }

    fn reckon(&self, engine: &Engine, level: &Level) -> Reckoning {
        let (free, kept_free) = (self.roster.free_slots(engine), self.settings.free_slots);
        let heads = self.heads(engine, level);
        let teams = self.teams(level, &heads);
        let side_of = |team: &Option<String>| match team {
            _ if teams.is_empty() => Some(0),
            team => teams.iter().position(|known| Some(known) == team.as_ref()),
        };
        let seated = self.roster.members.len() - self.roster.waiting();
        let room = (free + seated).saturating_sub(kept_free + self.roster.asked_for());
        let mut count = Count { sides: vec![Side::default(); teams.len().max(1)], bystanders: 0, room };
        for head in &heads {
            match (side_of(&head.team), head.is_filler) {
                (Some(side), true) => count.sides[side].fillers += 1,
                (Some(side), false) => count.sides[side].others += 1,
                (None, is_filler) => count.bystanders += usize::from(!is_filler),
            }
        }
        let wanted = count.wanted(self.settings.fill, &self.size());
        let is_filler = |member: &Member| member.reason == Reason::Quota;
        let is_surplus = |member: &Member| match side_of(&member.team) {
            Some(side) => count.sides[side].fillers > wanted[side],
            None => self.settings.fill != Fill::Manual,
        };
        let surplus = self.roster.members.iter().rposition(|member| is_filler(member) && is_surplus(member));
        let lacking = (0..wanted.len()).filter(|&side| count.sides[side].fillers < wanted[side]);
        let lacking = lacking.min_by_key(|&side| count.sides[side].fillers + count.sides[side].others);
        let fillers = self.roster.members.iter().filter(|member| is_filler(member)).count();
        Reckoning {
            surplus,
            lacking: lacking.map(|side| teams.get(side).cloned()),
            has_too_many_fillers: fillers > room,
        }
    }

    /// Whether the quota is about to add a bot.
    pub(super) fn is_under_the_quota(&self, engine: &Engine) -> bool {
        self.level.as_ref().is_some_and(|level| self.reckon(engine, level).lacking.is_some())
    }

    /// Keeps the quota from undoing a kick, until the operator sets a quota or a way of filling again.
    pub(super) fn pause_the_quota(&mut self, engine: &mut Engine) {
        self.paused_quota = Some(PausedQuota { fill: self.settings.fill, quota: self.settings.quota });
        let fill = name_of(std::mem::replace(&mut self.settings.fill, Fill::Manual), &Fill::NAMES);
        engine.set_cvar(c"sf_fill", "manual");
        log::info!(
            "sf_fill is now manual, as the quota would undo that. `sf_fill {fill}` or a new sf_quota ends that."
        );
    }

    pub(super) fn resume_a_changed_quota(&mut self, engine: &mut Engine) {
        let Settings { fill, quota, .. } = self.settings;
        if let Some(paused) = self.paused_quota.take_if(|paused| fill != Fill::Manual || quota != paused.quota)
            && fill == Fill::Manual
        {
            let name = name_of(paused.fill, &Fill::NAMES);
            self.settings.fill = paused.fill;
            engine.set_cvar(c"sf_fill", &name);
            log::info!("sf_fill is {name} again, as sf_quota has changed.");
        }
    }

    /// Makes at most one change.
    pub(super) fn review_the_numbers(&mut self, engine: &Engine, now: f64) {
        let Some(reckoning) = self.level.as_ref().map(|level| self.reckon(engine, level)) else { return };
        let Reckoning { surplus, lacking, has_too_many_fillers } = reckoning;
        let Some(level) = &mut self.level else { return };
        level.unsettled_since = (surplus.is_some() || lacking.is_some()).then(|| level.unsettled_since.unwrap_or(now));
        let is_due =
            level.unsettled_since.is_some_and(|since| now - since >= SETTLING_SECONDS) && level.stage == Stage::Play;
        let is_short_of_slots = self.roster.free_slots(engine) < self.settings.free_slots;
        match (surplus, lacking) {
            _ if is_short_of_slots => make_room(&mut self.roster, engine, surplus, |member| member.seat.is_some()),
            _ if has_too_many_fillers => make_room(&mut self.roster, engine, surplus, |_| true),
            (Some(member), _) if is_due => self.roster.dismiss(engine, member),
            (None, Some(team)) if is_due => {
                self.roster.enrol(engine, team.as_deref(), Reason::Quota, &self.settings.name_prefix);
            }
            _ => {}
        }
    }
}

/// Of those that may go, a surplus filler goes first, then any filler, and then the operator's newest bot.
fn make_room(roster: &mut Roster, engine: &Engine, surplus: Option<usize>, may_go: impl Fn(&Member) -> bool) {
    let candidates = roster.members.iter().enumerate().filter(|(_, member)| may_go(member));
    let first = candidates.max_by_key(|&(index, member)| (Some(index) == surplus, member.reason == Reason::Quota));
    if let Some((index, _)) = first {
        roster.give_way(engine, index);
    }
}
