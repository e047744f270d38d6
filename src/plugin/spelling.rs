//! Finds files that an operator meant for Surefoot, and saved under a name that it does not read.

use std::path::{Path, PathBuf};

/// What a settings file may end in, rightly or not.
const EXTENSIONS: [&str; 4] = ["cfg", "txt", "toml", "ini"];

/// Says which files beside `read` look as if they were meant for it.
pub fn lookalikes(read: &Path) -> Vec<String> {
    let stem_of = |path: &Path| {
        let name = path.file_name()?.to_string_lossy().to_lowercase();
        let (stem, endings) = name.split_once('.').unwrap_or((&name, "txt"));
        endings.split('.').all(|ending| EXTENSIONS.contains(&ending)).then(|| stem.trim().to_string())
    };
    let Some((stem, Ok(entries))) = stem_of(read).zip(read.parent().map(std::fs::read_dir)) else { return Vec::new() };
    // Where the file system ignores letter case, the file that is read may be listed in another spelling.
    let is_another = |path: &PathBuf| path.canonicalize().ok() != read.canonicalize().ok();
    let paths = entries.flatten().map(|entry| entry.path());
    let mut others: Vec<_> =
        paths.filter(|path| stem_of(path).as_ref() == Some(&stem) && path.is_file() && is_another(path)).collect();
    others.sort();
    let name = read.file_name().unwrap_or_default().to_string_lossy();
    others.iter().map(|other| format!("{} is not read, as Surefoot reads {name}", other.display())).collect()
}
