//! The memory that the plugin reads directly: entities, globals, strings and cvars.

use crate::text::c_text;
use metamod_ffi::abi::{Cvar, Edict, EntVars, Globals, StringOffset};
use std::collections::HashMap;
use std::ffi::{CString, c_char};
use std::ptr::NonNull;

pub(crate) const MAX_EDICTS: usize = 2048;

/// A heap value whose address is handed out, so that it is never held by reference for long.
pub(crate) struct Shared<T: ?Sized>(NonNull<T>);

impl<T: ?Sized> Shared<T> {
    pub fn new(value: Box<T>) -> Self {
        Self(NonNull::from(Box::leak(value)))
    }

    pub fn pointer(&self) -> *mut T {
        self.0.as_ptr()
    }

    pub fn get(&mut self) -> &mut T {
        // SAFETY: the value is live. The plugin runs on this thread and keeps no reference across a call to the
        // host, and the host keeps none across a call to the plugin.
        unsafe { self.0.as_mut() }
    }
}

impl<T: ?Sized> Drop for Shared<T> {
    fn drop(&mut self) {
        // SAFETY: the pointer came from a box, and this runs once.
        drop(unsafe { Box::from_raw(self.pointer()) });
    }
}

fn blank_edict() -> Edict {
    // SAFETY: an edict is numbers and pointers, all of which may be zero.
    unsafe { std::mem::zeroed() }
}

fn free_edicts() -> Shared<[Edict]> {
    Shared::new((0..MAX_EDICTS).map(|_| Edict { free: 1, ..blank_edict() }).collect())
}

pub(crate) struct Edicts {
    table: Shared<[Edict]>,
    pub globals: Shared<Globals>,
    strings: Vec<CString>,
    cvars: HashMap<String, (Shared<Cvar>, CString)>,
}

impl Edicts {
    pub fn new(max_clients: usize) -> Self {
        // SAFETY: the globals are numbers and pointers, all of which may be zero.
        let globals = Globals {
            max_clients: max_clients as i32,
            max_entities: MAX_EDICTS as i32,
            ..unsafe { std::mem::zeroed() }
        };
        Self {
            table: free_edicts(),
            globals: Shared::new(Box::new(globals)),
            strings: vec![CString::default()],
            cvars: HashMap::new(),
        }
    }

    /// A new game has its entities at another address, and may have another number of slots.
    pub fn start_afresh(&mut self, max_clients: usize) {
        self.table = free_edicts();
        self.globals.get().max_clients = max_clients as i32;
    }

    pub fn pointer(&self, index: usize) -> *mut Edict {
        self.table.pointer().cast::<Edict>().wrapping_add(index)
    }

    pub fn index_of(&self, edict: *const Edict) -> usize {
        (edict.addr() - self.pointer(0).addr()) / size_of::<Edict>()
    }

    pub fn edict(&mut self, index: usize) -> &mut Edict {
        &mut self.table.get()[index]
    }

    pub fn vars(&mut self, index: usize) -> &mut EntVars {
        &mut self.edict(index).vars
    }

    pub fn occupy(&mut self, index: usize) -> &mut EntVars {
        let edict = self.edict(index);
        *edict = Edict { serial: edict.serial, ..blank_edict() };
        &mut edict.vars
    }

    pub fn free(&mut self, index: usize) {
        let edict = self.edict(index);
        (edict.free, edict.serial) = (1, edict.serial + 1);
    }

    pub fn intern(&mut self, text: &str) -> StringOffset {
        self.strings.push(c_text(text));
        self.strings.len() as StringOffset - 1
    }

    pub fn string(&self, offset: StringOffset) -> *const c_char {
        self.strings.get(offset as usize).unwrap_or(&self.strings[0]).as_ptr()
    }

    pub fn cvar(&self, name: &str) -> *mut Cvar {
        self.cvars.get(name).map_or(std::ptr::null_mut(), |(cvar, _)| cvar.pointer())
    }

    pub fn cvar_text(&self, name: &str) -> Option<String> {
        self.cvars.get(name).map(|(_, text)| text.to_string_lossy().into())
    }

    pub fn cvar_number(&self, name: &str) -> f32 {
        self.cvars.get(name).and_then(|(_, text)| text.to_str().ok()?.parse().ok()).unwrap_or(0.0)
    }

    pub fn set_cvar(&mut self, name: &str, value: &str) {
        let blank =
            || Cvar { name: c"".as_ptr(), string: c"".as_ptr(), flags: 0, value: 0.0, next: std::ptr::null_mut() };
        let (cvar, text) =
            self.cvars.entry(name.into()).or_insert_with(|| (Shared::new(Box::new(blank())), CString::default()));
        *text = c_text(value);
        (cvar.get().string, cvar.get().value) = (text.as_ptr(), value.parse().unwrap_or(0.0));
    }
}
