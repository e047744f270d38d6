//! A map's stored bakes: the latest, and the two that it replaced.
//!
//! Games set `sv_gravity` to 800 as each map begins, and an operator's file or plugin sets it again seconds later.
//! With only one bake stored, each of those would replace the other's on every visit to the map.

use crate::map::Layout;
use crate::nav::{FileError, NavData};
use std::io;
use std::path::{Path, PathBuf};

/// Enough for the game's own physics, the server's, and the map's.
const BAKES_KEPT: usize = 3;

/// `map.sfnav`, `map.sfnav.1` and `map.sfnav.2`, from the latest on.
fn files(latest: &Path) -> [PathBuf; BAKES_KEPT] {
    std::array::from_fn(|age| if age == 0 { latest.into() } else { latest.with_extension(format!("sfnav.{age}")) })
}

/// The bake with this key. The error is that of the latest file.
pub(super) fn load(latest: &Path, key: u64, layout: &Layout) -> Result<NavData, FileError> {
    match NavData::load(latest, key, layout) {
        Err(FileError::Stale) => {
            files(latest)[1..].iter().find_map(|file| NavData::load(file, key, layout).ok()).ok_or(FileError::Stale)
        }
        result => result,
    }
}

/// Stores a bake as the latest. A sound one with another key moves down, and the oldest goes.
pub(super) fn save(data: &NavData, latest: &Path, layout: &Layout) -> io::Result<()> {
    if matches!(NavData::load(latest, data.key, layout), Err(FileError::Stale)) {
        for pair in files(latest).windows(2).rev() {
            // One that is missing or cannot be moved costs only a later bake.
            let _ = std::fs::rename(&pair[0], &pair[1]);
        }
    }
    data.save(latest)
}
