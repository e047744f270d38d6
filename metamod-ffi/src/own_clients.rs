//! Keeps this plugin's fake clients on equal terms with people, and known for what they are.

use crate::abi::{self, Edict, Function, flags};
use crate::aligned_entry;
use crate::engine::{Engine, call};
use crate::entity::Client;
use crate::hooks::{hook, is_already_answered, watch};
use libc::{c_char, c_int, c_uint, c_void};
use std::ptr;
use std::sync::atomic::{AtomicBool, AtomicI32, AtomicPtr, AtomicU8, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// Games look a seed up by its lowest byte, and every value of that is equally likely up to this.
const MAX_SEED: c_int = 1 << 24;

/// The client whose command is running, and whether it is meant to lack the fake-client flag meanwhile.
static RUNNING: AtomicPtr<Edict> = AtomicPtr::new(ptr::null_mut());
static RUNS_AS_A_PERSON: AtomicBool = AtomicBool::new(false);

/// The `weaponselect` of the next command, which the engine's call for a fake client has no parameter for.
static SELECTION: AtomicU8 = AtomicU8::new(0);
/// Where that byte is in a `usercmd_t`.
const SELECTION_OFFSET: usize = 33;

/// While a client is being made: the highest user id before it.
static JOINING_AFTER: AtomicI32 = AtomicI32::new(i32::MAX);

fn own_clients() -> MutexGuard<'static, Vec<Client>> {
    static OWN: Mutex<Vec<Client>> = Mutex::new(Vec::new());
    OWN.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Notes a client that this plugin has made, in place of its slot's last occupant.
pub(crate) fn adopt(client: Client) {
    let mut own = own_clients();
    own.retain(|known| known.entity().index() != client.entity().index());
    own.push(client);
}

pub(crate) fn is_own(client: Client) -> bool {
    own_clients().contains(&client)
}

impl Engine {
    /// Whether this plugin has made a client. It is true from the first moment at which another plugin hears of it.
    pub fn is_own(&self, client: Client) -> bool {
        is_own(client) || client.user_id() > JOINING_AFTER.load(Relaxed)
    }

    /// Has the next command that is run for a fake client ask for the weapon with this number.
    pub fn select_with_the_next_command(&mut self, number: u8) {
        SELECTION.store(number, Relaxed);
    }
}

/// Runs the engine's making of a fake client, in which ReHLDS already announces it to other plugins.
pub(crate) fn while_joining<T>(engine: &Engine, make: impl FnOnce() -> T) -> T {
    let occupants = (1..=engine.max_clients() as i32).filter_map(|index| engine.client_at(index));
    JOINING_AFTER.store(occupants.map(Client::user_id).max().unwrap_or(0), Relaxed);
    let made = make();
    JOINING_AFTER.store(i32::MAX, Relaxed);
    made
}

/// Tells the hooks whose command `run` gives the engine, and which fake-client flag it has meanwhile.
pub(crate) fn while_running(edict: *mut Edict, flag: c_int, run: impl FnOnce()) {
    RUNNING.store(edict, Relaxed);
    RUNS_AS_A_PERSON.store(flag == 0, Relaxed);
    run();
    RUNNING.store(ptr::null_mut(), Relaxed);
    SELECTION.store(0, Relaxed);
}

aligned_entry! {
    // A shot's spread comes from its command's seed. A person's counts up, and Xash3D draws one for a fake client.
    // ReHLDS always gives 0, which sends every bullet off at one angle.
    fn command_start(edict: *const Edict, command: *const c_void, seed: c_uint) {
        hook((), |_| {
            if edict.is_null() || edict != RUNNING.load(Relaxed) {
                return None;
            }
            let selection = SELECTION.swap(0, Relaxed);
            if selection != 0 && !command.is_null() {
                // SAFETY: the command is a whole `usercmd_t` on the engine's stack, which games write to as well.
                unsafe { command.cast::<u8>().cast_mut().add(SELECTION_OFFSET).write(selection) };
            }
            if seed != 0 || is_already_answered() {
                return None;
            }
            // SAFETY: the edict and the command are the engine's, and go on to the function that they were meant for.
            unsafe {
                let seed = call!(engine::RANDOM_WHOLE(1, MAX_SEED))?;
                call!(game::COMMAND_START(edict, command, seed as c_uint))
            }
        });
    }

    // A game clears a player's flags as it spawns, and then sets its model. The flag must be back before any other
    // plugin's hook on that spawn runs: on Xash3D, AMX Mod X has no other way to tell a bot.
    fn set_model(edict: *mut Edict, _model: *const c_char) {
        watch(|engine| {
            // SAFETY: the game passes null or one of the engine's edicts, and no reference into it is held.
            unsafe {
                let kind = edict.as_ref().map(|edict| edict.vars.flags & (flags::CLIENT | flags::FAKE_CLIENT));
                let is_disguised = edict == RUNNING.load(Relaxed) && RUNS_AS_A_PERSON.load(Relaxed);
                if kind == Some(flags::CLIENT)
                    && !is_disguised
                    && engine.entity_of(edict).is_some_and(|entity| is_own(Client(entity)))
                {
                    (*edict).vars.flags |= flags::FAKE_CLIENT;
                }
            }
        });
    }
}

/// # Safety
/// `table` is Metamod's table for a plugin's hooks before the game's functions.
pub(crate) unsafe fn set_game_hooks(table: *mut Function) {
    // SAFETY: the caller vouches for the table.
    unsafe { abi::game::COMMAND_START.set(table, command_start) };
}

/// # Safety
/// `table` is Metamod's table for a plugin's hooks on the engine.
pub(crate) unsafe fn set_engine_hooks(table: *mut Function) {
    // SAFETY: the caller vouches for the table.
    unsafe { abi::engine::SET_MODEL.set(table, set_model) };
}
