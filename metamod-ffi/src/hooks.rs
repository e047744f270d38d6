//! The functions that Metamod calls around the game's and the engine's own.

use crate::abi::{self, Edict, Function, RESULT_IGNORED, RESULT_SUPERSEDE, flags};
use crate::aligned_entry;
use crate::clients::{FakedCommand, faked_command};
use crate::dispatch::{Event, deliver, post};
use crate::engine::{Engine, TABLES};
use crate::entity::{Client, MAP_GENERATION};
use crate::messages::{BEAM_SPRITE, BEAM_SPRITE_LOADED};
use crate::panics::catch_panic;
use libc::{c_char, c_int, c_void};
use std::ffi::CStr;
use std::ptr;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

pub(crate) static MAP_RUNNING: AtomicBool = AtomicBool::new(false);

/// Runs a hook's body. `Some` replaces the hooked function and gives its result; `None`, or a panic, lets it run.
pub(crate) fn hook<T>(fallback: T, body: impl FnOnce(&mut Engine) -> Option<T>) -> T {
    // SAFETY: Metamod calls hooks on the game's thread, and only after it has handed over the tables.
    let answer = catch_panic(|| body(&mut unsafe { Engine::new() })).unwrap_or(None);
    // The result is set last, because nested hooks write the same place.
    // SAFETY: the pointer is null or Metamod's block, which lasts as long as the plugin.
    if let Some(meta) = unsafe { TABLES.meta.load(Relaxed).as_mut() } {
        meta.result = if answer.is_some() { RESULT_SUPERSEDE } else { RESULT_IGNORED };
    }
    answer.unwrap_or(fallback)
}

/// Whether a plugin that is listed earlier has replaced the hooked function. Ask before any call that could nest a hook.
pub(crate) fn is_already_answered() -> bool {
    // SAFETY: the pointer is null or Metamod's block, which lasts as long as the plugin.
    unsafe { TABLES.meta.load(Relaxed).as_ref() }.is_some_and(|meta| meta.status == RESULT_SUPERSEDE)
}

/// Runs a hook that only watches.
pub(crate) fn watch(body: impl FnOnce(&mut Engine)) {
    hook((), |engine| {
        body(engine);
        None
    });
}

fn start_map(engine: &mut Engine) {
    if !MAP_RUNNING.swap(true, Relaxed) {
        deliver(engine, Event::MapStarted);
    }
}

/// Another plugin that answers is faking a command of its own from inside ours, and Metamod takes the last answer.
fn answer_from_faked_command<T>(fallback: T, answer: impl FnOnce(&FakedCommand) -> T) -> T {
    hook(fallback, |_| faked_command().as_ref().filter(|_| !is_already_answered()).map(answer))
}

/// Drops text aimed at a fake client, which has no connection to carry it.
fn drop_if_fake(edict: *mut Edict) {
    // SAFETY: the game passes null or one of the engine's edicts.
    hook((), |_| unsafe { edict.as_ref() }.filter(|edict| edict.vars.flags & flags::FAKE_CLIENT != 0).map(drop));
}

aligned_entry! {
    fn start_frame() {
        watch(|engine| {
            start_map(engine);
            deliver(engine, Event::Frame);
        });
    }

    fn server_activate(_edicts: *mut Edict, _count: c_int, _max_clients: c_int) {
        watch(start_map);
    }

    fn server_deactivate() {
        watch(|engine| {
            // The engine may deactivate one map twice.
            if MAP_RUNNING.swap(false, Relaxed) {
                deliver(engine, Event::MapEnded);
                MAP_GENERATION.fetch_add(1, Relaxed);
                BEAM_SPRITE_LOADED.store(false, Relaxed);
                crate::overhear::forget_message_numbers();
            }
        });
    }

    fn client_connect(edict: *mut Edict, _name: *const c_char, _address: *const c_char, _why: *mut c_char) -> c_int {
        watch(|engine| {
            // SAFETY: the engine passes one of its edicts.
            if let Some(entity) = unsafe { engine.entity_of(edict) } {
                post(Event::ClientConnecting(Client(entity)));
            }
        });
        1
    }

    fn client_disconnect(edict: *mut Edict) {
        watch(|engine| {
            // SAFETY: the engine passes one of its edicts.
            if let Some(entity) = unsafe { engine.entity_of(edict) } {
                deliver(engine, Event::ClientLeft(Client(entity)));
            }
        });
    }

    pub(crate) fn server_command() {
        // A command is no hook, so Metamod's result is left alone. `deliver` reports the plugin's own panics.
        let _ = catch_panic(|| {
            // SAFETY: the engine runs commands on the game's thread.
            let (mut engine, words) = unsafe { (Engine::new(), crate::words::of_the_running_command()) };
            deliver(&mut engine, Event::Command(words));
        });
    }

    fn precache_model(name: *const c_char) -> c_int {
        watch(|_| {
            // SAFETY: the game passes null or a C string.
            if !name.is_null() && unsafe { CStr::from_ptr(name) } == BEAM_SPRITE {
                BEAM_SPRITE_LOADED.store(true, Relaxed);
            }
        });
        0
    }

    fn model_pointer(edict: *mut Edict) -> *mut c_void {
        // Natural Selection gives players a model index of -1, on which ReHLDS stops with a fatal error.
        // SAFETY: the game passes null or one of the engine's edicts.
        let has_no_model = unsafe { edict.as_ref() }.is_some_and(|edict| edict.vars.modelindex < 0);
        hook(ptr::null_mut(), |_| has_no_model.then_some(ptr::null_mut()))
    }

    fn client_command(edict: *mut Edict, _format: *const c_char) {
        drop_if_fake(edict);
    }

    fn client_print(edict: *mut Edict, _kind: c_int, _text: *const c_char) {
        drop_if_fake(edict);
    }

    fn command_args() -> *const c_char {
        answer_from_faked_command(ptr::null(), |command| command.arguments.as_ptr())
    }

    fn command_argv(index: c_int) -> *const c_char {
        answer_from_faked_command(ptr::null(), |command| {
            command.words.get(index as usize).map_or(c"".as_ptr(), |word| word.as_ptr())
        })
    }

    fn command_argc() -> c_int {
        answer_from_faked_command(0, |command| command.words.len() as c_int)
    }

    pub(crate) fn game_hooks(table: *mut Function, _version: *mut c_int) -> c_int {
        // SAFETY: Metamod passes a cleared table of the game's functions.
        unsafe {
            abi::game::START_FRAME.set(table, start_frame);
            abi::game::CLIENT_CONNECT.set(table, client_connect);
            abi::game::CLIENT_DISCONNECT.set(table, client_disconnect);
            abi::game::SERVER_DEACTIVATE.set(table, server_deactivate);
            crate::own_clients::set_game_hooks(table);
            crate::typed::set_hooks(table);
        }
        1
    }

    pub(crate) fn game_hooks_after(table: *mut Function, _version: *mut c_int) -> c_int {
        // SAFETY: Metamod passes a cleared table of the game's functions.
        unsafe { abi::game::SERVER_ACTIVATE.set(table, server_activate) };
        1
    }

    pub(crate) fn engine_hooks(table: *mut Function, _version: *mut c_int) -> c_int {
        // SAFETY: Metamod passes a cleared table of the engine's functions.
        unsafe {
            abi::engine::PRECACHE_MODEL.set(table, precache_model);
            abi::engine::MODEL_POINTER.set(table, model_pointer);
            abi::engine::CLIENT_COMMAND.set(table, client_command);
            abi::engine::CLIENT_PRINT.set(table, client_print);
            abi::engine::COMMAND_ARGS.set(table, command_args);
            abi::engine::COMMAND_ARGV.set(table, command_argv);
            abi::engine::COMMAND_ARGC.set(table, command_argc);
            crate::overhear::set_hooks(table);
            crate::own_clients::set_engine_hooks(table);
        }
        1
    }
}
