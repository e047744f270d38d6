//! The host, as a test or a program drives it.

use crate::game::Game;
use crate::plugin::{Loaded, PluginSource, run_server_command};
use crate::server::{SERVER, Server, with};
use crate::text::c_text;
use glam::Vec3;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use surefoot::map::MapError;
use surefoot::physics::{Buttons, View};

/// The engine's clock starts here on every map, in microseconds.
const START_MICROSECONDS: u64 = 1_000_000;

#[derive(Debug, thiserror::Error)]
pub enum HostError {
    #[error("cannot load {}: {cause}", path.display())]
    Library { path: PathBuf, cause: String },
    #[error("the plugin refused to load")]
    Refused,
    #[error("there is no map `{0}`")]
    NoMap(String),
    #[error(transparent)]
    Map(#[from] MapError),
}

#[derive(Debug, Clone)]
pub struct PlayerView {
    pub index: usize,
    pub name: String,
    pub model: String,
    pub user_info: HashMap<String, String>,
    pub feet: Vec3,
    pub view: View,
    pub buttons: Buttons,
    pub health: f32,
    pub deaths: u32,
    /// How far it has moved by its own commands, in units, and how long those commands were.
    pub distance: f32,
    pub commanded_msec: u64,
}

/// A thread has room for one at a time.
pub struct Host {
    plugin: Option<Loaded>,
    microseconds: u64,
    frame_microseconds: u64,
    is_paused: bool,
}

/// Splits at spaces, and keeps what is in quotes together.
fn words(line: &str) -> Vec<String> {
    let parts = line.split('"').enumerate();
    parts
        .flat_map(|(index, part)| if index % 2 == 1 { vec![part] } else { part.split_whitespace().collect() })
        .map(String::from)
        .collect()
}

/// As ReHLDS hands them to a plugin: outside quotes, each of these marks is a word of its own.
fn engine_words(line: &str) -> Vec<String> {
    let spaced =
        |part: &str| "{}()',:".chars().fold(part.to_string(), |part, mark| part.replace(mark, &format!(" {mark} ")));
    let parts =
        line.split('"').enumerate().map(|(index, part)| if index % 2 == 1 { part.into() } else { spaced(part) });
    words(&parts.collect::<Vec<_>>().join("\""))
}

impl Host {
    pub(crate) const START_SECONDS: f64 = START_MICROSECONDS as f64 / 1e6;

    /// A server with no map yet, which runs 100 frames a second.
    pub fn new(game_directory: &Path, max_clients: usize) -> Self {
        let server = Server::new(c_text(&game_directory.to_string_lossy()), max_clients);
        assert!(SERVER.replace(Some(server)).is_none(), "this thread has a host already");
        Self { plugin: None, microseconds: START_MICROSECONDS, frame_microseconds: 10_000, is_paused: false }
    }

    pub fn load_plugin(&mut self, source: &PluginSource) -> Result<(), HostError> {
        self.plugin = None;
        self.plugin = Some(Loaded::new(source)?);
        Ok(())
    }

    /// The address of something that the plugin's library exports.
    pub fn export(&self, name: &std::ffi::CStr) -> Option<metamod_ffi::abi::Function> {
        self.plugin.as_ref()?.export(name)
    }

    pub fn unload_plugin(&mut self) {
        self.plugin = None;
    }

    pub fn set_frame_rate(&mut self, frames_a_second: u64) {
        self.frame_microseconds = 1_000_000 / frames_a_second.max(1);
    }

    pub fn change_level(&mut self, name: &str) -> Result<(), HostError> {
        let map = crate::files::load_map(name).ok_or_else(|| HostError::NoMap(name.into()))??;
        self.end_the_game();
        self.set_clock(START_MICROSECONDS);
        with(|server| {
            server.edicts.globals.get().mapname = server.edicts.intern(name);
            server.game = Some(Game::new(map, &mut server.edicts, server.connections.len()));
        });
        with(|server| server.hooks.clone()).activate();
        Ok(())
    }

    /// What `disconnect` does on a listen server: the map ends, and the plugin stays loaded.
    pub fn end_the_game(&mut self) {
        // The engine drops every bot before it ends the map.
        (1..with(|server| server.connections.len())).for_each(Self::disconnect);
        if with(|server| server.game.take().is_some()) {
            with(|server| server.hooks.clone()).deactivate();
        }
    }

    /// Starts a game from the menu, as a player does. The player takes some frames to connect to it.
    pub fn start_listen_server(&mut self, map: &str, max_clients: usize) -> Result<(), HostError> {
        self.end_the_game();
        with(|server| {
            server.is_dedicated = false;
            server.connections.resize_with(max_clients + 1, || None);
            server.edicts.start_afresh(max_clients);
        });
        self.change_level(map)
    }

    /// While it is paused, the engine runs console commands and no frames, and its clock stands.
    pub fn set_paused(&mut self, is_paused: bool) {
        self.is_paused = is_paused;
    }

    pub(crate) fn disconnect(index: usize) {
        let Some((hooks, edict)) = with(|server| {
            server.connections[index].as_ref().map(|_| (server.hooks.clone(), server.edicts.pointer(index)))
        }) else {
            return;
        };
        if !with(|server| server.admin.hides_disconnects) {
            hooks.client_disconnect(edict);
        }
        with(|server| {
            server.connections[index] = None;
            server.admin.lingering.iter_mut().for_each(|slots| slots.push(index));
            server.play(|game| game.remove(index));
        });
    }

    /// Runs a console command: the plugin's, a cvar's, `kick #userid`, `kick name` or `changelevel`.
    pub fn command(&mut self, line: &str) {
        let words = words(line);
        let Some(name) = words.first() else { return };
        let function = with(|server| {
            server.words = engine_words(line).iter().map(|word| c_text(word)).collect();
            let arguments = line.trim_start().split_once(' ').map_or("", |(_, arguments)| arguments);
            server.arguments = c_text(arguments);
            server.commands.get(name).copied()
        });
        let complaint = match (function, name.as_str(), words.get(1)) {
            (Some(function), ..) => return run_server_command(function),
            (_, "changelevel", Some(map)) => self.change_level(map).err().map(|error| error.to_string()),
            (_, "kick", Some(who)) => {
                let index = with(|server| {
                    server.connections.iter().enumerate().position(|(index, client)| {
                        client.as_ref().is_some_and(|client| {
                            *who == client.name || *who == format!("#{}", server.user_ids[&index])
                        })
                    })
                });
                return index.into_iter().for_each(Self::disconnect);
            }
            (_, cvar, Some(value)) if with(|server| !server.edicts.cvar(cvar).is_null()) => {
                return with(|server| server.edicts.set_cvar(cvar, value));
            }
            _ => Some(format!("unknown command `{line}`")),
        };
        with(|server| server.console.extend(complaint));
    }

    /// Makes this level's breakables ignore damage, as another plugin might.
    pub fn make_invulnerable(&mut self) {
        with(|server| server.play(Game::make_invulnerable));
    }

    /// In seconds.
    pub fn time(&self) -> f64 {
        self.microseconds as f64 / 1e6
    }

    fn set_clock(&mut self, microseconds: u64) {
        self.microseconds = microseconds;
        with(|server| server.edicts.globals.get().time = self.time() as f32);
    }

    pub fn frame(&mut self) {
        self.frame_of(self.frame_microseconds);
    }

    /// Moves the engine's clock on, as if the map had been running for that much longer.
    pub fn age_the_map(&mut self, seconds: u64) {
        self.set_clock(self.microseconds + seconds * 1_000_000);
    }

    /// A frame in which no time passes, for waiting on a bake without changing what happens after it.
    pub fn still_frame(&mut self) {
        self.frame_of(0);
    }

    fn frame_of(&mut self, microseconds: u64) {
        while let Some(line) = with(|server| server.queued.pop_front()) {
            self.command(&line);
        }
        let Some(hooks) = with(|server| server.game.as_ref().map(|_| server.hooks.clone())) else { return };
        if self.is_paused {
            return;
        }
        crate::notices::send_all();
        hooks.start_frame();
        with(|server| server.admin.lingering.iter_mut().for_each(Vec::clear));
        self.set_clock(self.microseconds + microseconds);
        with(|server| server.play(|game| game.advance(microseconds as f32 / 1e6)));
    }

    pub fn run(&mut self, seconds: f64) {
        (0..(seconds * 1e6 / self.frame_microseconds as f64).round() as u64).for_each(|_| self.frame());
    }

    pub fn players(&self) -> Vec<PlayerView> {
        with(|server| {
            let view = |(index, client): (usize, &Option<crate::server::Connection>)| {
                let (client, person) = (client.as_ref()?, server.game.as_ref()?.person(index)?);
                let (name, model) = (client.name.clone(), client.user_info.get("model").cloned().unwrap_or_default());
                let (feet, health, deaths) = (person.body.feet(), person.health, person.deaths);
                Some(PlayerView {
                    index,
                    name,
                    model,
                    user_info: client.user_info.clone(),
                    feet,
                    view: person.body.view,
                    buttons: person.body.old_buttons,
                    health,
                    deaths,
                    distance: person.distance,
                    commanded_msec: person.commanded_msec,
                })
            };
            server.connections.iter().enumerate().filter_map(view).collect()
        })
    }

    /// The lines printed since this was last called.
    pub fn take_console(&mut self) -> Vec<String> {
        with(|server| std::mem::take(&mut server.console))
    }

    /// The coordinates in each message sent since this was last called.
    pub fn take_messages(&mut self) -> Vec<Vec<f32>> {
        with(|server| std::mem::take(&mut server.messages))
    }

    /// What the plugin has done that could hang or stop a real engine.
    pub fn faults(&self) -> Vec<String> {
        with(|server| server.faults.clone())
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        self.plugin = None;
        SERVER.take();
    }
}
