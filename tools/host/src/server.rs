//! The state behind the engine's functions. They take no context, so it is found through the thread.

use crate::admin::Admin;
use crate::edicts::{Edicts, Shared};
use crate::fake_clients::FakeClients;
use crate::game::{Game, PushMode};
use crate::plugin::Hooks;
use glam::Vec3;
use metamod_ffi::abi::{Function, flags, game};
use std::cell::RefCell;
use std::collections::{HashMap, VecDeque};
use std::ffi::{CStr, CString};
use std::path::PathBuf;
use surefoot::physics::{FallDamage, Rules};

thread_local!(pub(crate) static SERVER: RefCell<Option<Server>> = const { RefCell::new(None) });

/// Never call the plugin from inside `work`: it would call back.
pub(crate) fn with<T>(work: impl FnOnce(&mut Server) -> T) -> T {
    SERVER.with_borrow_mut(|server| work(server.as_mut().expect("a host runs on this thread")))
}

pub(crate) struct Connection {
    pub name: String,
    pub user_info: HashMap<String, String>,
    /// The last value of it that the plugin asked for.
    pub answer: CString,
}

pub(crate) struct Server {
    pub game_directory: CString,
    /// Files that are found before any folder is searched, and those that the plugin has loaded and not yet freed.
    pub packed_files: HashMap<String, PathBuf>,
    pub loaded_files: Vec<Vec<u8>>,
    pub fake_clients: FakeClients,
    pub is_dedicated: bool,
    pub edicts: Edicts,
    /// By entity index, so the first is always empty.
    pub connections: Vec<Option<Connection>>,
    pub last_user_id: i32,
    /// Of each slot that has been used. As on Xash3D, one stays when its player has left.
    pub user_ids: HashMap<usize, i32>,
    pub game: Option<Game>,
    pub admin: Admin,
    pub hooks: Hooks,
    pub hooked_game: Shared<[Function; game::LENGTH]>,
    pub commands: HashMap<String, unsafe extern "C" fn()>,
    pub queued: VecDeque<String>,
    /// Every console command that the plugin has queued.
    pub server_commands: Vec<String>,
    pub message_names: Vec<&'static CStr>,
    /// The words of the command that is running.
    pub words: Vec<CString>,
    /// All of it but the first word, as it was typed.
    pub arguments: CString,
    pub console: Vec<String>,
    pub client_commands: Vec<String>,
    /// Those whose arrival other plugins would have seen.
    pub announced: Vec<String>,
    /// What the plugin did that could hang or stop a real engine.
    pub faults: Vec<String>,
    /// The coordinates of each message that was sent, and of the one that is open.
    pub messages: Vec<Vec<f32>>,
    pub open_message: Option<Vec<f32>>,
}

const CVARS: [(&str, &str); 15] = [
    ("sv_gravity", "800"),
    ("sv_maxspeed", "320"),
    ("sv_stepsize", "18"),
    ("sv_accelerate", "10"),
    ("sv_airaccelerate", "10"),
    ("sv_friction", "4"),
    ("edgefriction", "2"),
    ("sv_stopspeed", "100"),
    ("mp_falldamage", "0"),
    ("pushablemode", "0"),
    ("sv_use_entity_file", "0"),
    ("mp_teamplay", "0"),
    ("mp_teamlist", "hgrunt;scientist"),
    ("mp_friendlyfire", "0"),
    ("mp_footsteps", "1"),
];

impl Server {
    pub fn new(game_directory: CString, max_clients: usize) -> Self {
        let mut edicts = Edicts::new(max_clients);
        CVARS.iter().for_each(|(name, value)| edicts.set_cvar(name, value));
        Self {
            game_directory,
            packed_files: HashMap::new(),
            loaded_files: Vec::new(),
            fake_clients: FakeClients::default(),
            is_dedicated: true,
            edicts,
            connections: (0..=max_clients).map(|_| None).collect(),
            last_user_id: 0,
            user_ids: HashMap::new(),
            game: None,
            admin: Admin::default(),
            hooks: Hooks::default(),
            hooked_game: Shared::new(Box::new(crate::engine::hooked_game_table())),
            commands: HashMap::new(),
            queued: VecDeque::new(),
            server_commands: Vec::new(),
            message_names: Vec::new(),
            words: Vec::new(),
            arguments: CString::default(),
            console: Vec::new(),
            client_commands: Vec::new(),
            announced: Vec::new(),
            faults: Vec::new(),
            messages: Vec::new(),
            open_message: None,
        }
    }

    pub fn rules(&self) -> (Rules, FallDamage) {
        let [gravity, max_speed, step_size, accelerate, air_accelerate, friction, edge_friction, stop_speed, falls, ..] =
            CVARS.map(|(name, _)| self.edicts.cvar_number(name));
        let rules =
            Rules { gravity, max_speed, step_size, accelerate, air_accelerate, friction, edge_friction, stop_speed };
        (rules, if falls == 1.0 { FallDamage::Realistic } else { FallDamage::Fixed })
    }

    pub fn push_mode(&self) -> PushMode {
        if self.edicts.cvar_number("pushablemode") == -1.0 { PushMode::ForwardKey } else { PushMode::AnyTouch }
    }

    /// As in the real engine, the slot keeps whatever its last occupant left there.
    pub fn connect(&mut self, name: &str, is_fake: bool) -> Option<usize> {
        let lingers = |index| self.admin.lingering.as_ref().is_some_and(|slots| slots.contains(&index));
        let index = (1..self.connections.len()).find(|&index| self.connections[index].is_none() && !lingers(index))?;
        self.last_user_id += 1;
        self.user_ids.insert(index, self.last_user_id);
        self.connections[index] =
            Some(Connection { name: name.into(), user_info: HashMap::new(), answer: CString::default() });
        let netname = self.edicts.intern(name);
        let edict = self.edicts.edict(index);
        (edict.free, edict.vars.netname, edict.vars.flags) =
            (0, netname, flags::CLIENT | if is_fake { flags::FAKE_CLIENT } else { 0 });
        Some(index)
    }

    pub fn require_finite(&mut self, what: &str, vector: Vec3) -> bool {
        if !vector.is_finite() {
            self.faults.push(format!("{what} is not finite: {vector}"));
        }
        vector.is_finite()
    }

    /// Works on the game, and then shows the plugin what has changed.
    pub fn play(&mut self, work: impl FnOnce(&mut Game)) {
        if let Some(game) = &mut self.game {
            work(game);
            game.publish(&mut self.edicts);
        }
    }
}
