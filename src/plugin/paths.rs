//! Where things are in a mod's folder.

use crate::text::TextFile;
use std::path::{Path, PathBuf};

/// Within the mod's folder.
pub const HOME: &str = "addons/surefoot";

/// What follows a mod's name in the names of its folders, in the order that the engines share. The last is old Xash3D's.
const CONTENT_SUFFIXES: [&str; 7] = ["/custom", "_lv", "_addon", "_hd", "", "_downloads", "/downloaded"];

#[derive(Clone)]
pub struct Paths {
    game: PathBuf,
}

/// Finds a relative path under `folder`, whatever the letter case of its parts.
pub fn find_ignoring_case(folder: &Path, relative: &str) -> Option<PathBuf> {
    relative.split(['/', '\\']).try_fold(folder.to_path_buf(), |folder, part| {
        let exact = Some(folder.join(part)).filter(|path| path.exists());
        let entries = || std::fs::read_dir(&folder).into_iter().flatten().flatten();
        exact.or_else(|| {
            entries().filter(|entry| entry.file_name().eq_ignore_ascii_case(part)).map(|entry| entry.path()).min()
        })
    })
}

/// The file of that name in any letter case, or with the `.txt` that Notepad adds. If there is none, the name as given.
pub fn as_saved(folder: &Path, relative: &str) -> PathBuf {
    let found = find_ignoring_case(folder, relative).or_else(|| find_ignoring_case(folder, &format!("{relative}.txt")));
    found.unwrap_or_else(|| folder.join(relative))
}

/// The file in `folder` that belongs to a map. No name can lead out of the folder.
pub fn file_for_map(folder: &Path, map: &str, extension: &str) -> PathBuf {
    let name = format!("{}.{extension}", map.to_lowercase().replace(['/', '\\', ':'], "_"));
    as_saved(folder, &name)
}

impl Paths {
    pub fn new(game: PathBuf) -> Self {
        Self { game }
    }

    pub fn settings(&self) -> PathBuf {
        self.own_file("surefoot.cfg")
    }

    pub fn names(&self) -> PathBuf {
        self.own_file("names.txt")
    }

    pub(super) fn own_file(&self, name: &str) -> PathBuf {
        as_saved(&self.game.join(HOME), name)
    }

    pub fn skills(&self) -> PathBuf {
        self.own_file("skills.cfg")
    }

    pub fn sizes(&self) -> PathBuf {
        self.own_file("sizes.cfg")
    }

    pub fn playbook(&self) -> PathBuf {
        self.own_file("ns.cfg")
    }

    pub fn buying(&self) -> PathBuf {
        self.own_file("buying.cfg")
    }

    pub fn evobots(&self, name: &str) -> PathBuf {
        as_saved(&self.game, &format!("addons/evobot/{name}"))
    }

    pub fn plugin_list(&self) -> PathBuf {
        self.in_any_case("addons/metamod/plugins.ini")
    }

    fn in_any_case(&self, relative: &str) -> PathBuf {
        find_ignoring_case(&self.game, relative).unwrap_or_else(|| self.game.join(relative))
    }

    /// The name of the mod's folder, in lower case.
    pub fn mod_name(&self) -> String {
        self.game.file_name().unwrap_or_default().to_string_lossy().to_lowercase()
    }

    pub fn rules_of(&self, mod_name: &str) -> PathBuf {
        file_for_map(&self.game.join(HOME).join("mods"), mod_name, "cfg")
    }

    pub fn profiles(&self) -> PathBuf {
        self.own_file("profiles.toml")
    }

    pub fn navmeshes(&self) -> PathBuf {
        self.game.join(HOME).join("navmeshes")
    }

    fn fallback(&self) -> Option<String> {
        let list = TextFile::read(&find_ignoring_case(&self.game, "liblist.gam")?).ok()?;
        list.lines().find_map(|(_, line)| Some(line.strip_prefix("fallback_dir")?.split('"').nth(1)?.into()))
    }

    fn folders_of(&self, mod_name: &str) -> Vec<PathBuf> {
        let root = self.game.parent().filter(|root| !root.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let names = CONTENT_SUFFIXES.map(|suffix| format!("{mod_name}{suffix}"));
        names.iter().filter_map(|name| find_ignoring_case(root, name)).collect()
    }

    fn own_folders(&self) -> Vec<PathBuf> {
        self.game.file_name().map(|name| self.folders_of(&name.to_string_lossy())).unwrap_or_default()
    }

    /// Every folder that some engine may look in. Only a running engine knows which it does.
    pub fn content_folders(&self) -> Vec<PathBuf> {
        let others = self.fallback().into_iter().chain(["valve".into()]).flat_map(|name| self.folders_of(&name));
        self.own_folders().into_iter().chain(others).collect()
    }

    /// A file of the `maps` folder.
    pub fn find_map_file(&self, map: &str, extension: &str) -> Option<PathBuf> {
        self.content_folders().iter().find_map(|folder| find_ignoring_case(folder, &format!("maps/{map}.{extension}")))
    }

    /// Whether a file is in the mod's folder or in one of those beside it, such as `valve_downloads`.
    pub fn is_in_the_mod(&self, path: &Path) -> bool {
        path.starts_with(&self.game) || self.own_folders().iter().any(|folder| path.starts_with(folder))
    }
}
