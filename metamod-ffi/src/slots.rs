//! The server's slots for players.

use crate::abi::Edict;
use crate::engine::{Engine, call};
use std::ffi::CStr;

const NAME_KEY: &[u8] = br"\name\";

/// Each engine keeps a name in a slot's user info from the first packet until the drop, through level changes. Other
/// keys prove nothing: a game that was not told of the drop goes on writing them.
///
/// # Safety
/// `edict` is the engine's, for one of the players' slots.
pub(crate) unsafe fn has_a_client(edict: *mut Edict) -> bool {
    // SAFETY: the caller vouches for the edict, and its user info is null or a C string that is read at once.
    unsafe {
        let info = call!(engine::INFO_BUFFER(edict)).filter(|info| !info.is_null());
        info.is_some_and(|info| CStr::from_ptr(info).to_bytes().windows(NAME_KEY.len()).any(|key| key == NAME_KEY))
    }
}

impl Engine {
    /// The slots that nobody has, in the game or on the way to it. Xash3D hands out an emptied slot only from the next
    /// frame on.
    pub fn free_slots(&self) -> usize {
        let last = self.globals().max_clients;
        // SAFETY: the index is at most that of the last player.
        let edict_at = |index| unsafe { call!(engine::EDICT_AT(index)) }.filter(|edict| !edict.is_null());
        // Valve's engine and Xash3D hide the last slot's edict until it has a player. Edicts lie in one array.
        let hidden_last = || {
            let [first, second]: [*mut Edict; 2] = [edict_at(0)?, edict_at(1)?];
            Some(first.wrapping_byte_add((second.addr() - first.addr()) * last as usize))
        };
        let is_taken = |&index: &i32| {
            let edict = edict_at(index).or_else(|| (index == last).then(hidden_last).flatten());
            // SAFETY: the edict is the engine's, for one of the players' slots.
            edict.is_some_and(|edict| unsafe { (*edict).free == 0 && has_a_client(edict) })
        };
        self.max_clients() - (1..=last).filter(is_taken).count()
    }
}
