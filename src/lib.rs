//! Surefoot: bots for GoldSrc servers that bake their own navigation.
//!
//! Built as a `cdylib`, this is the Metamod plugin. Each module depends only on those below it in this list:
//! `plugin`, `game`, `bot`, `world`, `bake`, `movement`, `nav`, `recast`, `physics`, `map`, `text`.
//! `compat` adapts what earlier releases exported, and nothing else uses it.

#![deny(unsafe_code)]

pub mod bake;
pub mod bot;
mod compat;
pub mod game;
pub mod map;
pub mod movement;
pub mod nav;
pub mod physics;
pub mod plugin;
#[allow(unsafe_code)]
pub mod recast;
pub mod text;
#[cfg(test)]
mod work;
mod world;

pub use world::{Overview, TacticalMap};

metamod_ffi::export_plugin!(plugin::Surefoot, name: c"Surefoot", tag: c"SUREFOOT");

pub const VERSION: &str = env!("CARGO_PKG_VERSION");

/// Reads a file unless it is too large to be what it claims.
fn read_limited(path: &std::path::Path, max_bytes: u64) -> std::io::Result<Vec<u8>> {
    match std::fs::metadata(path)? {
        // A device or a pipe has no size, and may have no end.
        file if !file.is_file() => Err(std::io::Error::other("it is not a plain file")),
        file if file.len() > max_bytes => Err(std::io::Error::other(format!("it is over {} MB", max_bytes >> 20))),
        _ => std::fs::read(path),
    }
}

/// Writes beside `path` and then renames, so that no reader ever sees half a file.
fn write_whole(path: &std::path::Path, bytes: &[u8]) -> std::io::Result<()> {
    use std::io::Write;
    // Two servers in containers can share a process id, so the name is random.
    let unique = std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), std::process::id());
    let draft = path.with_extension(format!("{unique:x}.tmp"));
    let write = || {
        path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
        let mut file = std::fs::File::create_new(&draft)?;
        file.write_all(bytes)?;
        file.sync_all()?;
        std::fs::rename(&draft, path)
    };
    write().inspect_err(|_| drop(std::fs::remove_file(&draft)))
}
