//! What AMX Mod X offers a module.

use std::ffi::{CStr, c_char, c_int, c_void};
use std::sync::{Mutex, PoisonError};

pub type Cell = i32;
pub type Request = unsafe extern "C" fn(name: *const c_char) -> *const c_void;

/// The start of a Pawn machine.
#[repr(C)]
pub struct Machine {
    pub image: *mut Header,
    pub earlier_pointers: [usize; 3],
    pub earlier_registers: [Cell; 5],
    /// From the start of the data, in bytes. The header has it too, but that is not kept up when a script is compiled to
    /// machine code.
    pub stack_top: Cell,
}

/// The start of a script in memory. Its data, heap and stack begin at an offset from here, in bytes.
#[repr(C, packed)]
pub struct Header {
    pub earlier: [u8; 16],
    pub data_start: i32,
}

#[repr(C)]
pub struct ModuleInfo {
    pub name: *const c_char,
    pub author: *const c_char,
    pub version: *const c_char,
    pub reloads_on_each_map: c_int,
    pub log_tag: *const c_char,
    pub library: *const c_char,
    pub library_class: *const c_char,
}

/// A list of them ends with one that has neither.
#[repr(C)]
pub struct Native {
    pub name: *const c_char,
    pub function: Option<unsafe extern "C" fn(*mut Machine, *const Cell) -> Cell>,
}

// SAFETY: a native's name is a static text.
unsafe impl Sync for Native {}

#[derive(Clone, Copy)]
pub struct Functions {
    pub add_natives: unsafe extern "C" fn(*const Native) -> c_int,
    pub register_forward: unsafe extern "C" fn(name: *const c_char, stopping: c_int, ...) -> c_int,
    pub execute_forward: unsafe extern "C" fn(forward: c_int, ...) -> c_int,
    pub log_error: unsafe extern "C" fn(*mut Machine, error: c_int, format: *const c_char, ...),
    pub player_flags: unsafe extern "C" fn(player: c_int) -> c_int,
    pub script: unsafe extern "C" fn(number: c_int) -> *mut Machine,
    pub find_public: unsafe extern "C" fn(*mut Machine, name: *const c_char, index: *mut c_int) -> c_int,
}

static FUNCTIONS: Mutex<Option<Functions>> = Mutex::new(None);

pub fn functions() -> Option<Functions> {
    *FUNCTIONS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// # Safety
/// `F` is the type of the function that has this name.
unsafe fn ask<F>(request: Request, name: &CStr) -> Option<F> {
    // SAFETY: as the caller promises. An optional function has a pointer's layout.
    unsafe { std::mem::transmute_copy(&request(name.as_ptr())) }
}

/// # Safety
/// `request` is what AMX Mod X has given to `AMXX_Attach`.
pub unsafe fn attach(request: Request) -> Option<Functions> {
    // SAFETY: each field has the type of the function with that name.
    let functions = unsafe {
        Functions {
            add_natives: ask(request, c"AddNatives")?,
            register_forward: ask(request, c"RegisterForward")?,
            execute_forward: ask(request, c"ExecuteForward")?,
            log_error: ask(request, c"LogError")?,
            player_flags: ask(request, c"GetPlayerFlags")?,
            script: ask(request, c"GetAmxScript")?,
            find_public: ask(request, c"amx_FindPublic")?,
        }
    };
    Some(*FUNCTIONS.lock().unwrap_or_else(PoisonError::into_inner).insert(functions))
}
