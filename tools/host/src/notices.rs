//! What a game tells its clients, passed through the plugin's hooks on the engine.

use crate::server::with;
use metamod_ffi::Field;
use std::ffi::{CStr, c_int};

/// The user messages, which are numbered from here.
const FIRST_USER_MESSAGE: usize = 64;
const INTERMISSION: usize = 30;

/// Players and other entities are given by their indices.
pub(crate) enum Notice {
    Message { name: &'static CStr, to: usize, fields: Vec<Field> },
    Announcement { name: &'static CStr, fields: Vec<Field> },
    Intermission,
    IntermissionFor(usize),
    WeaponFired(usize),
    Sound { source: usize, sample: &'static CStr },
}

pub(crate) fn message_name(number: c_int) -> Option<&'static CStr> {
    with(|server| server.message_names.get((number as usize).checked_sub(FIRST_USER_MESSAGE)?).copied())
}

/// A message gets its number when it is first sent.
fn message_number(name: &'static CStr) -> usize {
    with(|server| {
        let names = &mut server.message_names;
        let index = names.iter().position(|known| *known == name).unwrap_or(names.len());
        names.resize(names.len().max(index + 1), name);
        FIRST_USER_MESSAGE + index
    })
}

pub(crate) fn send_all() {
    let (hooks, notices) =
        with(|server| (server.hooks.clone(), server.game.as_mut().map(|game| std::mem::take(&mut game.notices))));
    let edict = |index| with(|server| server.edicts.pointer(index));
    for notice in notices.into_iter().flatten() {
        match notice {
            Notice::Message { name, to, fields } => hooks.message(message_number(name), edict(to), &fields),
            Notice::Announcement { name, fields } => hooks.message(message_number(name), std::ptr::null_mut(), &fields),
            Notice::Intermission => hooks.message(INTERMISSION, std::ptr::null_mut(), &[]),
            Notice::IntermissionFor(player) => hooks.message(INTERMISSION, edict(player), &[]),
            Notice::WeaponFired(player) => hooks.playback_event(edict(player)),
            Notice::Sound { source, sample } => hooks.emit_sound(edict(source), sample),
        }
    }
}
