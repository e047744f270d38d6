//! What an admin's plugins do to those who connect, and how the engines differ over slots.

use crate::host::Host;
use crate::server::with;
use crate::text::c_text;
use std::ffi::{CStr, c_char, c_int};

/// What becomes of each bot that connects.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Welcome {
    #[default]
    Admitted,
    /// With the reason `not on the list`.
    Refused,
    /// Before the next frame.
    Kicked,
    /// Before the call returns.
    KickedAtOnce,
    /// The engine makes no client, as if it were full.
    NoSlot,
}

#[derive(Default)]
pub(crate) struct Admin {
    pub welcome: Welcome,
    /// The times of all attempts to make a bot.
    pub attempts: Vec<f32>,
    /// Each client command that the plugin has faked, after its player's name.
    pub commands: Vec<(String, String)>,
    /// The text of the menus that the plugin has sent.
    pub menu_text: String,
    /// The plugin is not told of a disconnect.
    pub hides_disconnects: bool,
    /// The slots that were left during this frame, if the engine holds those back.
    pub lingering: Option<Vec<usize>>,
}

/// The plugins' part in a bot's `ClientConnect`.
pub(crate) fn greet(index: usize, reason: *mut c_char) -> c_int {
    match with(|server| server.admin.welcome) {
        Welcome::Refused => {
            let text = c"not on the list";
            // SAFETY: the ABI gives the reason 128 bytes.
            unsafe { reason.copy_from(text.as_ptr(), text.count_bytes() + 1) };
            return 0;
        }
        Welcome::Kicked => with(|server| server.queued.push_back(format!("kick #{}", server.user_ids[&index]))),
        Welcome::KickedAtOnce => Host::disconnect(index),
        Welcome::Admitted | Welcome::NoSlot => {}
    }
    1
}

impl Host {
    pub fn welcome_bots(&mut self, welcome: Welcome) {
        with(|server| server.admin.welcome = welcome);
    }

    /// When the plugin has asked the engine for a bot since this was last called, by the engine's clock.
    pub fn take_attempts(&mut self) -> Vec<f32> {
        with(|server| std::mem::take(&mut server.admin.attempts))
    }

    /// The client commands that the plugin has faked since this was last called, each after its player's name.
    pub fn take_commands_by_name(&mut self) -> Vec<(String, String)> {
        with(|server| std::mem::take(&mut server.admin.commands))
    }

    /// The text of the menus that the plugin has sent since this was last called.
    pub fn take_menu_text(&mut self) -> String {
        with(|server| std::mem::take(&mut server.admin.menu_text))
    }

    /// A player's console command, as the plugin's hook sees it. It panics if there is no such player.
    pub fn type_as(&mut self, name: &str, line: &CStr) {
        let index = self.players().iter().find(|player| player.name == name).expect("the player is in the game").index;
        let (hooks, edict) = with(|server| {
            let line = line.to_string_lossy();
            server.words = line.split(' ').map(c_text).collect();
            server.arguments = c_text(line.split_once(' ').unwrap_or_default().1);
            (server.hooks.clone(), server.edicts.pointer(index))
        });
        hooks.client_command(edict);
    }

    /// From now on a slot is free only at the end of the frame after its player left, as on Xash3D.
    pub fn let_slots_linger(&mut self) {
        self.add_cvar("host_ver", "0");
        with(|server| server.admin.lingering = Some(Vec::new()));
    }

    /// From now on the plugin is not told of a disconnect, as under metamod-fwgs.
    pub fn hide_disconnects(&mut self) {
        with(|server| server.admin.hides_disconnects = true);
    }

    /// Gives a slot to a person of whom the game has not been told: one who is downloading, or is left from the last map.
    pub fn hold_a_slot(&mut self, name: &str) -> bool {
        with(|server| server.connect(name, false).map(|index| server.edicts.vars(index).flags = 0).is_some())
    }

    /// Changes the name in a player's user info, as AMX Mod X does. It panics if there is no such player.
    pub fn rename(&mut self, name: &str, new_name: &str) {
        with(|server| {
            let client = server.connections.iter_mut().flatten().find(|client| client.name == name);
            let client = client.unwrap_or_else(|| panic!("there is no player called {name}"));
            client.name = new_name.into();
            client.user_info.insert("name".into(), new_name.into());
        });
    }
}
