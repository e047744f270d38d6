//! The bots that the operator has asked for. The engine drops them at each level change, and this brings them back.

use crate::bot::Bot;
use crate::game::Mod;
use crate::text::TextFile;
use metamod_ffi::{Client, Engine};
use std::path::Path;

const DEFAULT_NAMES: &str = include_str!("../../config/names.txt");
/// The engine's limit is 31 bytes, and this leaves room for a number.
const MAX_NAME_BYTES: usize = 27;

/// When a bot was last born or killed, by the level's clock.
#[derive(Debug, Clone, Copy)]
pub(super) enum Life {
    Alive { since: f64 },
    Dead { since: f64, lived_for: f64 },
}

/// A member that is on the server.
pub(super) struct Seat {
    pub client: Client,
    pub random: fastrand::Rng,
    pub life: Life,
    /// When its first tick was due, and how many it has had.
    pub joined_at: f64,
    pub ticks: u64,
}

pub(super) struct Member {
    pub name: String,
    team: Option<String>,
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

impl Roster {
    pub fn read_names(&mut self, path: &Path) {
        match TextFile::read_or(path, DEFAULT_NAMES) {
            Ok(file) => {
                self.names = file.lines().map(|(_, line)| safe_name(line)).filter(|name| !name.is_empty()).collect()
            }
            Err(error) => log::error!("{error}"),
        }
    }

    pub fn waiting(&self) -> usize {
        self.members.iter().filter(|member| member.seat.is_none()).count()
    }

    /// Adds a member, who joins when its turn comes.
    pub fn enrol(&mut self, engine: &Engine, team: Option<&str>) {
        let players = engine.clients().filter_map(|client| Some(engine.string(engine.vars(client.entity())?.netname)));
        let taken: Vec<String> =
            players.map(String::from).chain(self.members.iter().map(|member| member.name.clone())).collect();
        let numbered = (1..).map(|number| format!("Bot {number}"));
        let name = self
            .names
            .iter()
            .cloned()
            .chain(numbered)
            .find(|name| !taken.iter().any(|other| other.eq_ignore_ascii_case(name)));
        self.members.push(Member {
            name: name.unwrap_or_default(),
            team: team.map(String::from),
            bot: Bot::default(),
            seat: None,
            has_left: false,
        });
    }

    /// Puts the first waiting member on the server, and returns its name.
    pub fn seat_next(&mut self, engine: &mut Engine, game: &dyn Mod, now: f64, seed: u64) -> Option<(&str, Client)> {
        let index = self.members.iter().position(|member| member.seat.is_none())?;
        let info = game.user_info(self.members[index].team.as_deref());
        let info: Vec<_> = info.iter().map(|(key, value)| (*key, value.as_str())).collect();
        let client = match engine.join(&self.members[index].name, &info) {
            Ok(client) => client,
            Err(error) => {
                log::error!("{} of the bots could not join: {error}.", self.waiting());
                self.members.retain(|member| member.seat.is_some());
                return None;
            }
        };
        // Each bot's ticks are offset by its own share of one, which spreads the bots over the server's frames.
        let offset = (index as f64 * 0.618).fract() / crate::movement::TICK_RATE as f64;
        let random =
            fastrand::Rng::with_seed(xxhash_rust::xxh3::xxh3_64_with_seed(&(index as u32).to_le_bytes(), seed));
        self.members[index].seat =
            Some(Seat { client, random, life: Life::Alive { since: now }, joined_at: now + offset, ticks: 0 });
        Some((&self.members[index].name, client))
    }

    pub fn note_departure(&mut self, client: Client) {
        for member in &mut self.members {
            member.has_left |= member.seat.as_ref().is_some_and(|seat| seat.client == client);
        }
    }

    /// Call on each frame, to forget the bots that someone else has kicked.
    pub fn forget_the_departed(&mut self, engine: &Engine) {
        self.members.retain(|member| {
            !member.has_left && member.seat.as_ref().is_none_or(|seat| engine.vars(seat.client.entity()).is_some())
        });
    }

    pub fn await_next_map(&mut self) {
        for member in &mut self.members {
            (member.bot, member.seat, member.has_left) = (Bot::default(), None, false);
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
