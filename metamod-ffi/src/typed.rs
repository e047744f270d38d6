//! The console commands that clients send to the game.

use crate::abi::{self, Edict, Function};
use crate::aligned_entry;
use crate::engine::Engine;
use crate::entity::Client;
use crate::hooks::watch;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// Later ones are dropped until these have been taken.
const MAX_COMMANDS: usize = 64;

fn commands() -> MutexGuard<'static, Vec<(Client, String)>> {
    static COMMANDS: Mutex<Vec<(Client, String)>> = Mutex::new(Vec::new());
    COMMANDS.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Engine {
    /// Those since this was last called, with one space between words. The plugin's own are not among them.
    pub fn take_client_commands(&self) -> Vec<(Client, String)> {
        std::mem::take(&mut commands())
    }
}

aligned_entry! {
    fn client_command(edict: *mut Edict) {
        watch(|engine| {
            // SAFETY: the engine passes one of its edicts, while it runs that client's command.
            let (client, words) = unsafe { (engine.entity_of(edict), crate::words::of_the_running_command()) };
            let mut commands = commands();
            if let Some(client) = client.filter(|_| commands.len() < MAX_COMMANDS) {
                commands.push((Client(client), words.join(" ")));
            }
        });
    }
}

/// # Safety
/// `table` is Metamod's table for a plugin's hooks on the game.
pub(crate) unsafe fn set_hooks(table: *mut Function) {
    // SAFETY: the caller vouches for the table.
    unsafe { abi::game::CLIENT_COMMAND.set(table, client_command) };
}
