//! Metamod's part: loading a plugin, and calling its hooks.

use crate::HostError;
use crate::edicts::Shared;
use crate::engine::Tables;
use crate::server::with;
use crate::text::c_text;
use libloading::Library;
use metamod_ffi::abi::{self, Edict, Function, GameTables, MetaGlobals, PluginInfo, engine, game, getters};
use metamod_ffi::{EntryPoints, Field};
use std::ffi::{CStr, c_char, c_int};
use std::path::PathBuf;
use std::ptr::{null, null_mut};
use std::rc::Rc;
use std::sync::{Mutex, MutexGuard, PoisonError};

#[derive(Clone)]
pub enum PluginSource {
    Library(PathBuf),
    /// A plugin has statics, so hosts that use a linked one take turns.
    Linked(EntryPoints),
}

/// Calls a function of the plugin whose arguments and result are machine words.
///
/// # Safety
/// `function` is a C function that is sound to call with the first of these arguments.
#[cfg(not(target_arch = "x86"))]
unsafe fn enter(function: Function, [a, b, c, d]: [usize; 4]) -> usize {
    // SAFETY: the C ABI lets a callee ignore surplus arguments, and the caller vouches for the rest.
    unsafe {
        std::mem::transmute::<Function, unsafe extern "C" fn(usize, usize, usize, usize) -> usize>(function)(a, b, c, d)
    }
}

/// The same, on a stack that is aligned to only 4 bytes, as an old engine's is.
///
/// # Safety
/// `function` is a C function that is sound to call with the first of these arguments.
#[cfg(target_arch = "x86")]
unsafe fn enter(function: Function, arguments: [usize; 4]) -> usize {
    let result;
    // SAFETY: the stack pointer is restored from edi, which the callee preserves, and the caller vouches for the call.
    unsafe {
        std::arch::asm!(
            "mov edi, esp",
            "and esp, -16",
            "sub esp, 4",
            "push dword ptr [ecx + 12]",
            "push dword ptr [ecx + 8]",
            "push dword ptr [ecx + 4]",
            "push dword ptr [ecx]",
            "call eax",
            "mov esp, edi",
            inout("eax") function as usize => result,
            in("ecx") arguments.as_ptr(),
            out("edi") _,
            clobber_abi("C"),
        );
    }
    result
}

struct HookTables {
    before: [Function; game::LENGTH],
    after: [Function; game::LENGTH],
    engine: [Function; engine::LENGTH],
    meta: Shared<MetaGlobals>,
}

/// The loaded plugin's hooks; none while there is no plugin.
#[derive(Clone, Default)]
pub(crate) struct Hooks(Option<Rc<HookTables>>);

/// Calls a hook with up to four words, if the plugin has it.
macro_rules! hook {
    ($hooks:expr, $table:ident, $slot:expr $(, $argument:expr)*) => {
        $hooks.0.as_ref().and_then(|tables| {
            let mut arguments = [$($argument as usize,)* 0, 0, 0, 0].into_iter();
            // SAFETY: the table is the plugin's, the arguments are those of the slot's signature, and the block
            // of results outlives the call.
            unsafe {
                let function = $slot.get(tables.$table.as_ptr())? as Function;
                (*tables.meta.pointer()).result = 0;
                let answer = enter(function, [(); 4].map(|()| arguments.next().unwrap_or(0)));
                match (*tables.meta.pointer()).result {
                    0 => with(|server| server.faults.push(format!("{} set no result", stringify!($slot)))),
                    abi::RESULT_SUPERSEDE => return Some(answer),
                    _ => {}
                }
                None
            }
        })
    };
}

impl Hooks {
    pub fn start_frame(&self) {
        hook!(self, before, game::START_FRAME);
    }

    pub fn activate(&self) {
        hook!(self, engine, engine::PRECACHE_MODEL, c"sprites/laserbeam.spr".as_ptr());
        hook!(self, after, game::SERVER_ACTIVATE);
    }

    pub fn deactivate(&self) {
        hook!(self, before, game::SERVER_DEACTIVATE);
    }

    pub fn client_connect(&self, edict: *mut Edict) {
        hook!(self, before, game::CLIENT_CONNECT, edict, c"".as_ptr(), c"".as_ptr());
    }

    pub fn message(&self, number: usize, to: *mut Edict, fields: &[Field]) {
        const TO_ONE: usize = 1;
        const TO_ALL: usize = 2;
        hook!(self, engine, engine::MESSAGE_BEGIN, if to.is_null() { TO_ALL } else { TO_ONE }, number, 0, to);
        for field in fields {
            match field {
                Field::Whole(value) => drop(hook!(self, engine, engine::WRITE_BYTE, *value)),
                Field::Text(text) => {
                    let text = c_text(text);
                    hook!(self, engine, engine::WRITE_STRING, text.as_ptr());
                }
                // SAFETY: the table is the plugin's. A float is no machine word, so the hook is called as it is.
                Field::Coordinate(value) => unsafe {
                    engine::WRITE_COORD.get(self.engine_table()).into_iter().for_each(|write| write(*value));
                },
            }
        }
        hook!(self, engine, engine::MESSAGE_END);
    }

    pub fn playback_event(&self, invoker: *mut Edict) {
        hook!(self, engine, engine::PLAYBACK_EVENT, 0, invoker);
    }

    pub fn emit_sound(&self, source: *mut Edict, sample: &CStr) {
        const USUAL_ATTENUATION: f32 = 0.8;
        // SAFETY: the table is the plugin's, and the arguments are those of the slot's signature.
        unsafe {
            if let Some(emit) = engine::EMIT_SOUND.get(self.engine_table()) {
                emit(source, 0, sample.as_ptr(), 1.0, USUAL_ATTENUATION, 0, 100);
            }
        }
    }

    fn engine_table(&self) -> *const Function {
        self.0.as_ref().map_or(null(), |tables| tables.engine.as_ptr())
    }

    pub fn client_disconnect(&self, edict: *mut Edict) {
        hook!(self, before, game::CLIENT_DISCONNECT, edict);
    }

    pub fn client_command(&self, edict: *mut Edict) {
        hook!(self, before, game::CLIENT_COMMAND, edict);
    }

    pub fn model_pointer(&self, edict: *mut Edict) {
        hook!(self, engine, engine::MODEL_POINTER, edict);
    }

    pub fn set_model(&self, edict: *mut Edict) {
        hook!(self, engine, engine::SET_MODEL, edict, c"models/player.mdl".as_ptr());
    }

    pub fn takes_over_command_start(&self, edict: *mut Edict, seed: u32) -> bool {
        hook!(self, before, game::COMMAND_START, edict, 0, seed).is_some()
    }

    /// As `command_word`, when a plugin that is listed earlier has given its own answer.
    pub fn command_word_once_answered(&self, index: usize) -> Option<*const c_char> {
        let meta = self.0.as_ref()?.meta.pointer();
        // SAFETY: the block lasts as long as the hooks, and nothing holds a reference to it.
        let set_status = |status| unsafe { (*meta).status = status };
        set_status(abi::RESULT_SUPERSEDE);
        let word = self.command_word(index);
        set_status(0);
        word
    }

    /// A word of the client command that the plugin is faking.
    pub fn command_word(&self, index: usize) -> Option<*const c_char> {
        hook!(self, engine, engine::COMMAND_ARGV, index).map(|word| word as *const c_char)
    }
}

pub(crate) fn run_server_command(function: unsafe extern "C" fn()) {
    // SAFETY: the plugin registered the function, which takes no arguments, and is still loaded.
    unsafe { enter(function as Function, [0; 4]) };
}

pub(crate) struct Loaded {
    entry: EntryPoints,
    _tables: Shared<Tables>,
    library: Option<(Library, tempfile::TempDir)>,
    _turn: Option<MutexGuard<'static, ()>>,
}

/// Opens a private copy, so that each host has its own of the plugin's statics.
fn open(path: &PathBuf) -> Result<(EntryPoints, (Library, tempfile::TempDir)), Box<dyn std::error::Error>> {
    let folder = tempfile::tempdir()?;
    let copy = folder.path().join(path.file_name().unwrap_or_default());
    std::fs::copy(path, &copy)?;
    // SAFETY: the caller chose to run this library, and Metamod's interface fixes these signatures.
    unsafe {
        let library = Library::new(copy)?;
        let entry = EntryPoints {
            give_functions: *library.get(b"GiveFnptrsToDll")?,
            query: *library.get(b"Meta_Query")?,
            attach: *library.get(b"Meta_Attach")?,
            detach: *library.get(b"Meta_Detach")?,
        };
        Ok((entry, (library, folder)))
    }
}

impl Loaded {
    pub fn export(&self, name: &CStr) -> Option<Function> {
        // SAFETY: only the address is taken.
        unsafe { self.library.as_ref()?.0.get(name.to_bytes()) }.ok().map(|symbol| *symbol)
    }

    pub fn new(source: &PluginSource) -> Result<Self, HostError> {
        static TURN: Mutex<()> = Mutex::new(());
        let (entry, library, turn) = match source {
            PluginSource::Linked(entry) => (*entry, None, Some(TURN.lock().unwrap_or_else(PoisonError::into_inner))),
            PluginSource::Library(path) => {
                let (entry, library) =
                    open(path).map_err(|cause| HostError::Library { path: path.clone(), cause: cause.to_string() })?;
                (entry, Some(library), None)
            }
        };
        let mut tables = Shared::new(Box::new(Tables::new()));
        let [engine, game, util] =
            [tables.get().engine.as_mut_ptr(), tables.get().game.as_mut_ptr(), tables.get().util.as_mut_ptr()];
        let meta = MetaGlobals {
            result: 0,
            previous_result: 0,
            status: 0,
            original_return: null_mut(),
            override_return: null_mut(),
        };
        let mut hooks = HookTables {
            before: [null(); game::LENGTH],
            after: [null(); game::LENGTH],
            engine: [null(); engine::LENGTH],
            meta: Shared::new(Box::new(meta)),
        };
        let (mut getters, mut info) = ([null(); getters::LENGTH], null::<PluginInfo>());
        let mut game = GameTables { functions: game, new_functions: null_mut() };
        // SAFETY: these are Metamod's calls in Metamod's order, and what the plugin keeps lives until it is unloaded.
        unsafe {
            (entry.give_functions)(engine, with(|server| server.edicts.globals.pointer()));
            let answer =
                enter(entry.query as Function, [c"5:13".as_ptr() as usize, &raw mut info as usize, util as usize, 0]);
            let is_compatible =
                answer as c_int != 0 && !info.is_null() && CStr::from_ptr((*info).interface_version) == c"5:13";
            let arguments = [
                abi::LOAD_ANY_TIME as usize,
                getters.as_mut_ptr() as usize,
                hooks.meta.pointer() as usize,
                &raw mut game as usize,
            ];
            if !is_compatible || enter(entry.attach as Function, arguments) as c_int == 0 {
                return Err(HostError::Refused);
            }
            let wanted = [
                (getters::GAME_HOOKS, &mut hooks.before[..]),
                (getters::GAME_HOOKS_AFTER, &mut hooks.after),
                (getters::ENGINE_HOOKS, &mut hooks.engine),
            ];
            for (slot, table) in wanted {
                slot.get(getters.as_ptr())
                    .map(|getter| enter(getter as Function, [table.as_mut_ptr() as usize, 0, 0, 0]));
            }
        }
        with(|server| server.hooks = Hooks(Some(Rc::new(hooks))));
        Ok(Self { entry, _tables: tables, library, _turn: turn })
    }
}

impl Drop for Loaded {
    fn drop(&mut self) {
        // SAFETY: the plugin is attached, and none of its code is running.
        unsafe { enter(self.entry.detach as Function, [abi::LOAD_ANY_TIME as usize, 0, 0, 0]) };
        with(|server| (server.hooks, server.commands) = Default::default());
    }
}
