//! How the engine, the game and an admin plugin such as AMX Mod X treat a fake client.

use crate::host::Host;
use crate::server::with;
use metamod_ffi::abi::{Edict, flags};
use std::ffi::{c_char, c_int, c_uint, c_void};

pub(crate) struct FakeClients {
    random: fastrand::Rng,
    /// Of the last command that the game was given.
    seed: c_uint,
    /// Those whom the admin plugin knows, by user id, and whether it took each for a bot.
    known_to_admin: Vec<(i32, bool)>,
    /// What the admin plugin has a client type from inside that client's next command.
    nested_command: Option<String>,
}

impl Default for FakeClients {
    fn default() -> Self {
        Self { random: fastrand::Rng::with_seed(1), seed: 0, known_to_admin: Vec::new(), nested_command: None }
    }
}

pub(crate) extern "C" fn random_whole(low: c_int, high: c_int) -> c_int {
    with(|server| server.fake_clients.random.i32(low..=high))
}

pub(crate) extern "C" fn command_start(_edict: *const Edict, _command: *const c_void, seed: c_uint) {
    with(|server| server.fake_clients.seed = seed);
}

/// As on ReHLDS, the engine has no seed for a fake client's command.
pub(crate) fn start_command(edict: *mut Edict) {
    if !with(|server| server.hooks.clone()).takes_over_command_start(edict, 0) {
        command_start(edict, std::ptr::null(), 0);
    }
}

/// A game clears a player's flags as it spawns, and then sets its model.
pub(crate) fn begin_spawn(edict: *mut Edict) {
    with(|server| server.edicts.vars(server.edicts.index_of(edict)).flags &= !flags::FAKE_CLIENT);
    with(|server| server.hooks.clone()).set_model(edict);
}

/// The admin plugin meets a bot when its user info changes, and a person when it is put in the server.
fn meet(edict: *mut Edict, expects_a_bot: bool) {
    with(|server| {
        let index = server.edicts.index_of(edict);
        let (id, is_bot) = (server.user_ids[&index], server.edicts.vars(index).flags & flags::FAKE_CLIENT != 0);
        let known = &mut server.fake_clients.known_to_admin;
        if is_bot == expects_a_bot && !known.contains(&(id, is_bot)) {
            known.push((id, is_bot));
        }
    });
}

pub(crate) extern "C" fn user_info_changed_hooked(edict: *mut Edict, _buffer: *mut c_char) {
    meet(edict, true);
}

pub(crate) fn after_put_in_server(edict: *mut Edict) {
    meet(edict, false);
}

/// The admin plugin is listed first, so it has answered for its command's words before the plugin's hook is asked.
pub(crate) fn run_nested_command() {
    let Some(own_word) = with(|server| server.fake_clients.nested_command.take()) else { return };
    let word = with(|server| server.hooks.clone()).command_word_once_answered(0);
    // SAFETY: a hook that answers gives a C string.
    let word = word.map_or(own_word, |word| unsafe { std::ffi::CStr::from_ptr(word) }.to_string_lossy().into());
    with(|server| server.client_commands.push(word));
}

impl Host {
    /// The random seed that the game had with the last command of any bot.
    pub fn last_command_seed(&self) -> u32 {
        with(|server| server.fake_clients.seed)
    }

    /// For each arrival that an admin plugin has announced, whether it took the player for a bot.
    pub fn arrivals_taken_for_bots(&self) -> Vec<bool> {
        with(|server| server.fake_clients.known_to_admin.iter().map(|&(_, is_bot)| is_bot).collect())
    }

    /// Has an admin plugin answer the next command that a bot types by having it type this word, as `engclient_cmd` does.
    pub fn nest_a_client_command(&mut self, word: &str) {
        with(|server| server.fake_clients.nested_command = Some(word.into()));
    }
}
