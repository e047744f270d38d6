//! Whether this machine has the shared libraries that a Linux library needs, in the versions that it needs.

use super::binary::{Binary, Need};
use super::platform::Platform;
use std::path::{Path, PathBuf};

const SYSTEM_FOLDERS: [&str; 10] = [
    "/lib/i386-linux-gnu",
    "/usr/lib/i386-linux-gnu",
    "/lib/x86_64-linux-gnu",
    "/usr/lib/x86_64-linux-gnu",
    "/lib32",
    "/usr/lib32",
    "/lib64",
    "/usr/lib64",
    "/lib",
    "/usr/lib",
];

/// A server's start script puts its own folder first, which is how an old libstdc++ there hides the system's.
fn search_path(server: &Path) -> Vec<PathBuf> {
    let own = std::env::var_os("LD_LIBRARY_PATH").unwrap_or_default();
    [server.into()].into_iter().chain(std::env::split_paths(&own)).chain(SYSTEM_FOLDERS.map(PathBuf::from)).collect()
}

fn lack(need: &Need, platform: Platform, server: &Path) -> Option<String> {
    let candidates = search_path(server).into_iter().map(|folder| folder.join(&need.library));
    let found = candidates
        .filter_map(|path| Some((Binary::read(&path).ok()?, path)))
        .find(|(library, _)| library.platform == platform);
    let Some((library, path)) = found else {
        return Some(format!("it needs {} for {platform}, which is not installed", need.library));
    };
    let version = need.versions.iter().find(|version| !library.versions.contains(version))?;
    let remedy = if path.starts_with(server) {
        "Delete that copy, so that the system's is used"
    } else {
        "Use a build for older systems"
    };
    Some(format!("it needs {version}, and {} is older than that. {remedy}", path.display()))
}

/// The first need that would stop it from loading. Only a Linux machine can tell, and only for a Linux library.
pub fn unmet_need(binary: &Binary, server: &Path) -> Option<String> {
    let can_tell = cfg!(target_os = "linux") && binary.platform.is_linux();
    binary.needs.iter().filter(|_| can_tell).find_map(|need| lack(need, binary.platform, server))
}
