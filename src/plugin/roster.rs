//! The bots that the operator has asked for. The engine drops them at each level change, and this brings them back.

use super::seat::Seat;
use super::settings::Settings;
use crate::bot::Bot;
use crate::game::Mod;
use crate::movement::Navigator;
use crate::text::TextFile;
use metamod_ffi::{Client, Engine, JoinError};
use std::path::Path;

const DEFAULT_NAMES: &str = include_str!("../../config/names.txt");
/// The engine's limit is 31 bytes, and this leaves room for a number.
const MAX_NAME_BYTES: usize = 27;

/// Why a bot is there.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Reason {
    Operator,
    Quota,
}

pub(super) struct Member {
    pub name: String,
    /// How much of the name is the operator's prefix, in bytes.
    prefix_length: usize,
    pub reason: Reason,
    /// In lower case.
    pub team: Option<String>,
    /// A level of its own.
    pub skill: Option<String>,
    pub bot: Bot,
    pub seat: Option<Seat>,
    /// The engine has dropped it. If the map goes on, it was kicked.
    has_left: bool,
}

#[derive(Default)]
pub(super) struct Roster {
    pub members: Vec<Member>,
    names: Vec<String>,
}

/// Without what the engine's info strings and console would choke on.
fn safe_name(line: &str) -> String {
    let mut name: String = line.chars().filter(|&c| !c.is_control() && !"\"\\;%".contains(c)).collect();
    name = name.replace("..", ".").trim_start_matches(['#', '*']).into();
    while name.len() > MAX_NAME_BYTES {
        name.pop();
    }
    name.trim().into()
}

impl Member {
    /// Its own level of skill while there is such a level, or else everyone's.
    pub fn level<'a>(&'a self, settings: &'a Settings) -> &'a str {
        self.skill.as_deref().filter(|own| settings.skills.named(own).is_some()).unwrap_or(&settings.skill)
    }

    /// The team that it was sent to, or has asked for.
    pub fn side(&self) -> Option<&str> {
        self.seat.as_ref().map_or(&self.team, |seat| &seat.team).as_deref()
    }

    /// With its prefix or without, in any letter case.
    pub fn answers_to(&self, name: &str) -> bool {
        let bare = self.name.get(self.prefix_length..).unwrap_or_default().trim();
        [self.name.as_str(), bare].iter().any(|own| own.to_lowercase() == name.to_lowercase())
    }
}

impl Roster {
    pub fn read_names(&mut self, path: &Path) {
        match TextFile::read_or(path, DEFAULT_NAMES) {
            Ok(file) => {
                self.names = file
                    .lines()
                    .filter(|(_, line)| !line.starts_with('/'))
                    .map(|(_, line)| safe_name(line))
                    .filter(|name| !name.is_empty())
                    .collect()
            }
            Err(error) => log::error!("{error}"),
        }
    }

    pub fn waiting(&self) -> usize {
        self.members.iter().filter(|member| member.seat.is_none()).count()
    }

    pub fn member_at(&self, client: Client) -> Option<&Member> {
        self.members.iter().find(|member| member.seat.as_ref().is_some_and(|seat| seat.client == client))
    }

    pub fn seats(&mut self) -> impl Iterator<Item = &mut Seat> {
        self.members.iter_mut().filter_map(|member| member.seat.as_mut())
    }

    /// Of the bots whose bodies have a turf.
    pub fn navigators_on(&mut self, turf: usize) -> impl Iterator<Item = &mut Navigator> {
        let on_it = move |member: &&mut Member| member.seat.as_ref().is_some_and(|seat| seat.turf == Some(turf));
        self.members.iter_mut().filter(on_it).map(|member| &mut member.bot.navigator)
    }

    /// Adds a member, who joins when its turn comes.
    pub fn enrol(&mut self, engine: &Engine, team: Option<&str>, reason: Reason, prefix: &str) {
        let players = engine.clients().filter_map(|client| Some(engine.string(engine.vars(client.entity())?.netname)));
        let taken: Vec<String> =
            players.map(String::from).chain(self.members.iter().map(|member| member.name.clone())).collect();
        let (prefix, numbered) = (safe_name(prefix), (1..).map(|number| format!("Bot {number}")));
        let mut names = self.names.iter().cloned().chain(numbered).map(|name| safe_name(&format!("{prefix}{name}")));
        let name = names.find(|name| !taken.iter().any(|other| other.eq_ignore_ascii_case(name)));
        self.members.push(Member {
            name: name.unwrap_or_default(),
            prefix_length: prefix.len(),
            reason,
            team: team.map(str::to_lowercase),
            skill: None,
            bot: Bot::default(),
            seat: None,
            has_left: false,
        });
    }

    /// Puts the first waiting member on the server, on `any_team` if it has asked for none. If the server will not
    /// have it, all who are waiting are sent away.
    pub fn seat_next(
        &mut self,
        engine: &mut Engine,
        game: &dyn Mod,
        any_team: Option<String>,
        now: f64,
        seed: u64,
    ) -> Result<Option<(&str, Client)>, JoinError> {
        let Some(index) = self.members.iter().position(|member| member.seat.is_none()) else { return Ok(None) };
        let random =
            fastrand::Rng::with_seed(xxhash_rust::xxh3::xxh3_64_with_seed(&(index as u32).to_le_bytes(), seed));
        // A bot looks the same on every map.
        let mut looks =
            fastrand::Rng::with_seed(xxhash_rust::xxh3::xxh3_64_with_seed(self.members[index].name.as_bytes(), seed));
        let team = self.members[index].team.clone().or(any_team);
        let info = game.user_info(team.as_deref(), &mut looks);
        let info: Vec<_> = info.iter().map(|(key, value)| (*key, value.as_str())).collect();
        let client = engine.join(&self.members[index].name, &info).inspect_err(|error| {
            log::error!("{} of the bots could not join: {error}.", self.waiting());
            self.members.retain(|member| member.seat.is_some());
        })?;
        // Each bot's ticks are offset by its own share of one, which spreads the bots over the server's frames.
        let offset = (index as f64 * 0.618).fract() / crate::movement::TICK_RATE as f64;
        self.members[index].seat = Some(Seat::new(client, game, team.as_deref(), random, now + offset));
        Ok(Some((&self.members[index].name, client)))
    }

    pub fn note_departure(&mut self, client: Client) {
        for member in &mut self.members {
            member.has_left |= member.seat.as_ref().is_some_and(|seat| seat.client == client);
        }
    }

    /// Call on each frame, to forget the bots that someone else has kicked.
    pub fn forget_the_departed(&mut self) {
        self.members.retain(|member| !member.has_left);
    }

    /// Finds those whose slots have gone with no word to the game.
    pub fn notice_the_vanished(&mut self, engine: &Engine) {
        self.members
            .retain(|member| member.seat.as_ref().is_none_or(|seat| engine.vars(seat.client.entity()).is_some()));
    }

    /// The quota is worked out afresh for each map, so only the operator's bots come back.
    pub fn await_next_map(&mut self) {
        self.members.retain(|member| member.reason == Reason::Operator);
        for member in &mut self.members {
            (member.bot, member.seat, member.has_left) = (Bot::default(), None, false);
        }
    }

    pub fn dismiss(&mut self, engine: &Engine, index: usize) {
        self.members.remove(index).seat.iter().for_each(|seat| engine.kick(seat.client));
    }

    /// Takes a bot off the server, to wait for a slot.
    pub fn bench_the_newest(&mut self, engine: &Engine) {
        if let Some(member) = self.members.iter_mut().rfind(|member| member.seat.is_some()) {
            member.seat.take().iter().for_each(|seat| engine.kick(seat.client));
            member.bot = Bot::default();
        }
    }

    /// Returns how many were chosen.
    pub fn kick(&mut self, engine: &Engine, is_chosen: impl Fn(&Member) -> bool) -> usize {
        let kicked = self.members.extract_if(.., |member| is_chosen(member));
        kicked
            .inspect(|member| member.seat.iter().filter(|_| !member.has_left).for_each(|seat| engine.kick(seat.client)))
            .count()
    }
}
