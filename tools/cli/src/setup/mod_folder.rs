//! A mod's folder, and what it shows of the server that runs it.

use super::binary::Binary;
use super::platform::Platform;
use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};
use surefoot::plugin::paths::find_ignoring_case;
use surefoot::text::{TextFile, name_and_value};

const ENGINES: [&str; 8] = ["hlds_linux", "xash", "xash3d", "hl_linux", "hlds.exe", "xash.exe", "xash3d.exe", "hl.exe"];
pub const METAMOD: &str = "addons/metamod";

pub struct ModFolder {
    pub path: PathBuf,
}

/// The last value of a key in a file of `key "value"` lines.
fn value_in(path: &Path, key: &str) -> Option<String> {
    let file = TextFile::read(path).ok()?;
    let pairs = file.lines().map(|(_, line)| name_and_value(line));
    pairs.filter(|(name, _)| name.eq_ignore_ascii_case(key)).last().map(|(_, value)| value.replace('\\', "/"))
}

impl ModFolder {
    pub fn open(path: &Path) -> Result<Self> {
        ensure!(path.is_dir(), "{} is not a folder", path.display());
        let folder = Self { path: path.into() };
        ensure!(
            ["liblist.gam", "gameinfo.txt", "addons", "maps", "dlls"].iter().any(|name| folder.find(name).is_some()),
            "{} is not a mod's folder, as it has no liblist.gam. Name one such as hlds/valve",
            path.display()
        );
        Ok(folder)
    }

    /// In any letter case.
    pub fn find(&self, relative: &str) -> Option<PathBuf> {
        find_ignoring_case(&self.path, relative)
    }

    /// The engine's folder.
    pub fn server(&self) -> PathBuf {
        match self.path.file_name().and(self.path.parent()) {
            Some(parent) if !parent.as_os_str().is_empty() => parent.into(),
            Some(_) => ".".into(),
            None => self.path.join(".."),
        }
    }

    pub fn is_xash(&self) -> bool {
        ENGINES.iter().any(|name| name.starts_with("xash") && self.server().join(name).is_file())
    }

    pub fn metamod_folder(&self) -> Option<PathBuf> {
        self.find(METAMOD)
    }

    /// The libraries in Metamod's folder that an engine could load as its game.
    pub fn metamods(&self) -> Vec<(PathBuf, Platform)> {
        let folders = [METAMOD.into(), format!("{METAMOD}/dlls")].into_iter().filter_map(|name| self.find(&name));
        let mut files: Vec<PathBuf> =
            folders.flat_map(std::fs::read_dir).flatten().flatten().map(|entry| entry.path()).collect();
        files.sort();
        let platform =
            |path: &Path| Some(Binary::read(path).ok().filter(|file| file.exports("GiveFnptrsToDll"))?.platform);
        files.into_iter().filter_map(|path| platform(&path).map(|platform| (path, platform))).collect()
    }

    /// Told by the engine's program, or else by Metamod's library. One folder can hold several.
    pub fn platforms(&self) -> Vec<Platform> {
        let engines = ENGINES.iter().filter_map(|name| Binary::read(&self.server().join(name)).ok());
        let mut found: Vec<Platform> = engines.map(|engine| engine.platform).collect();
        if found.is_empty() {
            found.extend(self.metamods().into_iter().map(|(_, platform)| platform));
        }
        found.sort_by_key(|platform| platform.is_linux() != Platform::USUAL.is_linux());
        found
    }

    /// The file that names the game's library, and the name in it. Xash3D prefers `gameinfo.txt`.
    pub fn game_library(&self, platform: Platform) -> Result<(PathBuf, Option<String>)> {
        let list = self.find("gameinfo.txt").filter(|_| self.is_xash()).or_else(|| self.find("liblist.gam"));
        let list = list.with_context(|| format!("{} has no liblist.gam", self.path.display()))?;
        let library = value_in(&list, platform.game_library_key());
        Ok((list, library))
    }

    /// Metamod's list of plugins, or where it would be.
    pub fn plugin_list(&self) -> PathBuf {
        let moved = self.find(&format!("{METAMOD}/config.ini")).and_then(|config| value_in(&config, "plugins_file"));
        let usual = || self.metamod_folder().unwrap_or(self.path.join(METAMOD)).join("plugins.ini");
        let existing = moved.into_iter().chain([format!("{METAMOD}/plugins.ini"), "metamod.ini".into()]);
        existing.filter_map(|name| self.find(&name)).next().unwrap_or_else(usual)
    }
}
