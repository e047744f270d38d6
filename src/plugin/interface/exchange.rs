//! What other plugins have asked for, and what they may read. It is never locked across a call into the game or a listener.

use super::abi::Failure;
use super::places::{Mesh, Routes};
use crate::bot::catalogue::Catalogue;
use glam::Vec3;
use metamod_ffi::Client;
use once_cell::sync::Lazy;
use std::sync::{Mutex, MutexGuard, PoisonError};

const MAX_REQUESTS: usize = 256;

/// What takes the engine, and so waits for the next frame.
pub enum Request {
    Add { ticket: i32, name: Option<String>, team: Option<String>, level: Option<String> },
    Kick(Client),
    Skill(Client, Option<String>),
    Team(Client, String),
}

/// What holds for a bot until it is changed, or the bot leaves the map.
#[derive(Default)]
pub struct Orders {
    pub goal: Option<Vec3>,
    pub look: Option<Vec3>,
    pub enemy: Option<Client>,
    pub weapon: Option<String>,
    pub ignored: Vec<Client>,
    pub is_paused: bool,
    /// The bot has yet to be told.
    pub is_goal_new: bool,
    pub is_look_new: bool,
}

pub struct Bot {
    pub client: Client,
    pub orders: Orders,
    /// As of the last frame.
    pub level: String,
    pub team: String,
    pub weapon: String,
    pub enemy: usize,
    /// How many it had had by then.
    pub ticks: u64,
}

#[derive(Default)]
pub struct Exchange {
    /// Until a plugin has taken the interface, nothing here is kept up.
    pub is_in_use: bool,
    /// Whether any bot's may have changed since the last frame.
    pub has_new_orders: bool,
    pub requests: Vec<Request>,
    pub bots: Vec<Bot>,
    pub ignored_by_all: Vec<Client>,
    pub levels: Vec<String>,
    /// The words for this map's teams. `None` if any word makes one, or no map has begun.
    pub teams: Option<Vec<String>>,
    pub catalogue: Catalogue,
    /// A plugin has asked about the mesh, which is then loaded though there may be no bot.
    pub wants_the_mesh: bool,
    pub mesh: Option<Mesh>,
    pub routes: Routes,
    tickets: i32,
}

pub fn exchange() -> MutexGuard<'static, Exchange> {
    static EXCHANGE: Lazy<Mutex<Exchange>> = Lazy::new(Mutex::default);
    EXCHANGE.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Exchange {
    pub fn bot(&mut self, client: Client) -> &mut Bot {
        let place = self.bots.iter().position(|bot| bot.client == client).unwrap_or_else(|| {
            self.bots.retain(|bot| bot.client.entity().index() != client.entity().index());
            let (orders, level, team, weapon, enemy, ticks) = Default::default();
            self.bots.push(Bot { client, orders, level, team, weapon, enemy, ticks });
            self.bots.len() - 1
        });
        &mut self.bots[place]
    }

    /// A number for a bot that is to be added, or for a route. It is never zero.
    pub(super) fn ticket(&mut self) -> i32 {
        self.tickets = self.tickets % i32::MAX + 1;
        self.tickets
    }

    pub(super) fn ask(&mut self, request: Request) -> Result<i32, Failure> {
        (self.requests.len() < MAX_REQUESTS).then(|| self.requests.push(request)).map(|()| 1).ok_or(Failure::Busy)
    }

    pub(super) fn level_named(&self, word: &str) -> Result<String, Failure> {
        Some(word.to_lowercase()).filter(|level| self.levels.contains(level)).ok_or(Failure::BadArgument)
    }

    pub(super) fn team_named(&self, word: &str) -> Result<String, Failure> {
        let is_known = |team: &String| self.teams.as_ref().is_none_or(|teams| teams.contains(team));
        Some(word.to_lowercase())
            .filter(|team| crate::game::teams::may_be_a_team(team) && is_known(team))
            .ok_or(Failure::BadArgument)
    }

    pub(super) fn mesh(&mut self) -> Result<&mut Mesh, Failure> {
        self.wants_the_mesh = true;
        self.mesh.as_mut().ok_or(Failure::NoMesh)
    }

    pub fn end_the_map(&mut self) {
        let Self { is_in_use, levels, catalogue, tickets, .. } = std::mem::take(self);
        *self = Self { is_in_use, levels, catalogue, tickets, ..Self::default() };
    }
}
