//! The engine's file system: an archive, and then the game's folders.

use crate::host::Host;
use crate::server::with;
use std::ffi::{CStr, c_char, c_int};
use std::path::PathBuf;
use surefoot::map::{Map, MapError, Spawning};
use surefoot::plugin::paths::{Paths, find_ignoring_case};

fn paths() -> Paths {
    Paths::new(with(|server| server.game_directory.to_string_lossy().into_owned()).into())
}

fn find(name: &str) -> Option<PathBuf> {
    with(|server| server.packed_files.get(name).cloned())
        .or_else(|| paths().content_folders().iter().find_map(|folder| find_ignoring_case(folder, name)))
}

fn find_named(name: *const c_char) -> Option<PathBuf> {
    // SAFETY: the ABI gives a file's name as a C string.
    find(&unsafe { CStr::from_ptr(name) }.to_string_lossy())
}

fn seconds_of(file: PathBuf) -> Option<u64> {
    Some(file.metadata().ok()?.modified().ok()?.duration_since(std::time::UNIX_EPOCH).ok()?.as_secs())
}

/// The map that the engine plays under this name, if it finds one. With the cvar `host_ver`, it is Xash3D.
pub(crate) fn load_map(name: &str) -> Option<Result<Map, MapError>> {
    let (bsp, entities) = (find(&format!("maps/{name}.bsp"))?, find(&format!("maps/{name}.ent")));
    Some(if with(|server| server.edicts.cvar("host_ver").is_null()) {
        let is_read = with(|server| server.edicts.cvar_number("sv_use_entity_file") > 0.0);
        Map::load(&bsp, entities.as_deref().filter(|_| is_read))
    } else {
        let is_read =
            |file: &PathBuf| paths().is_in_the_mod(file) && seconds_of(file.clone()) >= seconds_of(bsp.clone());
        Map::load_spawning(&bsp, entities.filter(is_read).as_deref(), Spawning::Everything)
    })
}

pub(crate) extern "C" fn load_file(name: *const c_char, length: *mut c_int) -> *mut u8 {
    let Some(mut bytes) = find_named(name).and_then(|file| std::fs::read(file).ok()) else {
        return std::ptr::null_mut();
    };
    // SAFETY: the ABI gives a place for the length.
    unsafe { length.write(bytes.len() as c_int) };
    let start = bytes.as_mut_ptr();
    with(|server| server.loaded_files.push(bytes));
    start
}

pub(crate) extern "C" fn free_file(start: *mut u8) {
    with(|server| match server.loaded_files.iter().position(|bytes| bytes.as_ptr() == start) {
        Some(index) => drop(server.loaded_files.swap_remove(index)),
        None => server.faults.push("a file was freed that was not loaded".into()),
    });
}

pub(crate) extern "C" fn compare_file_times(first: *const c_char, second: *const c_char, order: *mut c_int) -> c_int {
    let [first, second] = [first, second].map(|name| find_named(name).and_then(seconds_of));
    let answer = first.zip(second).map(|(first, second)| first.cmp(&second) as c_int);
    // SAFETY: the ABI gives a place for the answer.
    unsafe { order.write(answer.unwrap_or(0)) };
    answer.is_some().into()
}

impl Host {
    /// Has the engine find `file` under a name such as `maps/test.bsp` before it looks in any folder, as if in a PAK.
    pub fn pack_file(&mut self, name: &str, file: PathBuf) {
        with(|server| server.packed_files.insert(name.into(), file));
    }
}
