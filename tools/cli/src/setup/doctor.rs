//! `surefoot doctor`: follows the way from the engine through Metamod to the plugin, and says where it breaks.

use super::binary::Binary;
use super::linking::unmet_need;
use super::mod_folder::{METAMOD, ModFolder};
use super::platform::Platform;
use super::plugin_list::{Mention, PluginList};
use crate::say;
use anyhow::{Context, Result, anyhow, bail, ensure};
use std::path::{Path, PathBuf};
use surefoot::bot::Skills;
use surefoot::game::Rulebook;
use surefoot::game::counter_strike::Buying;
use surefoot::game::ns::Playbook;
use surefoot::nav::{Annotations, Profiles};
use surefoot::plugin::evobot::config::Config;
use surefoot::plugin::paths::{HOME, Paths, file_for_map};
use surefoot::plugin::quota::Sizes;
use surefoot::plugin::spelling::lookalikes;
use surefoot::plugin::{names, settings};
use surefoot::text::{Sheet, TextError, TextFile};

#[derive(clap::Args)]
pub struct Arguments {
    /// The mod's folder, such as hlds/valve
    #[arg(value_name = "MOD_DIR")]
    mod_directory: PathBuf,
    /// What the server's command line gives to -dll, if it loads Metamod that way
    #[arg(long, value_name = "PATH")]
    dll: Option<String>,
    /// The kind of server [default: told from its files]
    #[arg(long)]
    platform: Option<Platform>,
}

/// A library that a list names, if the system's loader would find it under that name.
fn locate(game: &ModFolder, platform: Platform, name: &str) -> Result<PathBuf> {
    let exact = game.path.join(name);
    match game.find(name) {
        _ if exact.is_file() => Ok(exact),
        Some(found) if !platform.is_linux() => Ok(found),
        Some(found) => bail!("`{name}` differs in letter case from {}", found.display()),
        None => bail!("{} does not exist", exact.display()),
    }
}

fn check_library(game: &ModFolder, path: &Path, is_suitable: impl Fn(&Binary) -> Result<()>) -> Result<()> {
    let check = || {
        let binary = Binary::read(path)?;
        is_suitable(&binary)?;
        unmet_need(&binary, &game.server()).map_or(Ok(()), |need| Err(anyhow!(need)))
    };
    check().with_context(|| format!("{} would not load", path.display()))
}

/// Xash3D drops `_i386` from the name in the list, and its 64-bit build adds `_amd64`.
fn as_xash_reads(name: &str, platform: Platform) -> String {
    let stem = name.trim_end_matches(".so").trim_end_matches("_i386").trim_end_matches("_i686");
    match platform {
        Platform::LinuxI386 => format!("{stem}.so"),
        Platform::LinuxAmd64 => format!("{stem}_amd64.so"),
        Platform::WindowsI386 => name.into(),
    }
}

fn check_metamod(game: &ModFolder, platform: Platform, dll: Option<&str>) -> Result<()> {
    let folder = game.path.join(METAMOD);
    let (name, source) = match dll {
        Some(name) => (name.to_string(), "-dll".to_string()),
        None => {
            let ((list, name), key) = (game.game_library(platform)?, platform.game_library_key());
            let name = name.filter(|name| name.to_lowercase().contains("metamod"));
            let Some(name) = name else {
                let own = game.metamods().into_iter().find(|&(_, built_for)| built_for == platform);
                let (library, _) =
                    own.with_context(|| format!("{} has no Metamod for {platform}", folder.display()))?;
                bail!(
                    "{} does not load Metamod. Set its {key} to \"{}\". If the server is started with -dll, give that \
                     to `surefoot doctor --dll`",
                    list.display(),
                    library.strip_prefix(&game.path)?.to_string_lossy().replace('\\', "/")
                );
            };
            (if game.is_xash() { as_xash_reads(&name, platform) } else { name }, list.display().to_string())
        }
    };
    let path = locate(game, platform, &name).with_context(|| format!("the Metamod of {source} is not found"))?;
    check_library(game, &path, |metamod| metamod.check_platform(platform))
}

fn check_plugin(game: &ModFolder, platform: Platform) -> Result<()> {
    let list = PluginList::read(game.plugin_list())?;
    let (mut loaded, mut faults) = (Vec::new(), Vec::new());
    for (line, mention) in list.mentions(platform) {
        let outcome = match mention {
            Mention::Loads(name) => locate(game, platform, &name)
                .and_then(|path| check_library(game, &path, |plugin| plugin.check_plugin(platform)).map(|()| path)),
            Mention::CommentedOut => Err(anyhow!("it is commented out")),
            Mention::ForAnotherSystem => Err(anyhow!("it is for another system than {platform}")),
            Mention::Misread(cause) => Err(anyhow!(cause)),
        };
        match outcome {
            Ok(path) => loaded.push(path.canonicalize()?),
            Err(cause) => faults.push(format!("line {line}: {cause:#}")),
        }
    }
    loaded.dedup();
    let list = list.path.display();
    ensure!(loaded.len() < 2, "{list} loads more than one copy of Surefoot. Keep one line");
    ensure!(!loaded.is_empty() || faults.is_empty(), "{list}, {}", faults.join("; "));
    ensure!(!loaded.is_empty(), "{list} does not list Surefoot. Run `surefoot install {}`", game.path.display());
    Ok(())
}

/// What would keep the plugin from loading.
pub(super) fn obstacles(game: &ModFolder, platform: Platform, dll: Option<&str>) -> Vec<String> {
    let results = [check_metamod(game, platform, dll), check_plugin(game, platform)];
    results.into_iter().filter_map(Result::err).map(|cause| format!("{cause:#}.")).collect()
}

/// In any letter case, and with the `.txt` that Notepad adds or without.
fn files_in(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let paths = std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let as_read = |path: PathBuf| {
        let name = path.file_name()?.to_string_lossy().to_lowercase();
        Some(file_for_map(folder, name.trim_end_matches(".txt").strip_suffix(&format!(".{extension}"))?, extension))
    };
    let mut found: Vec<_> = paths.filter_map(as_read).collect();
    found.sort();
    found.dedup();
    found
}

/// What the plugin would complain of in the operator's files.
fn faults_in_files(paths: &Paths, home: &Path) -> Vec<String> {
    let (mut faults, mut skills) = (Vec::new(), Skills::default());
    let mut check = |path: &Path, read: &mut dyn FnMut(&TextFile) -> Vec<TextError>| {
        faults.extend(lookalikes(path));
        let found = match path.exists().then(|| TextFile::read_with_doubt(path)) {
            Some(Ok((file, doubt))) => doubt.into_iter().chain(read(&file)).collect(),
            Some(Err(fault)) => vec![fault],
            None => Vec::new(),
        };
        faults.extend(found.iter().map(ToString::to_string));
    };
    for path in [paths.names(), paths.evobots("evobot_names.txt")] {
        check(&path, &mut |file| names::read(file).1);
    }
    check(&paths.skills(), &mut |file| skills.read(file, &mut Sheet::default()));
    check(&paths.settings(), &mut |file| settings::parse(file, skills.clone()).filter_map(Result::err).collect());
    check(&paths.profiles(), &mut |file| Profiles::parse(file).err().into_iter().collect());
    let mut wares = Rulebook::counter_strike();
    for path in files_in(&home.join("mods"), "cfg") {
        let mut other = Rulebook::default();
        let is_in_play = ["cstrike".into(), paths.mod_name()].iter().any(|name| paths.rules_of(name) == path);
        check(&path, &mut |file| if is_in_play { &mut wares } else { &mut other }.read(file, &mut Sheet::default()));
    }
    check(&paths.buying(), &mut |file| Buying::built_in().read(file, &wares, &mut Sheet::default()));
    check(&paths.sizes(), &mut |file| Sizes::read(file, &mut Sheet::default()).1);
    check(&paths.playbook(), &mut |file| Playbook::default().read(file, &mut Sheet::default()));
    check(&paths.evobots("evobot.cfg"), &mut |file| Config::parse(file).1);
    for path in files_in(&paths.navmeshes(), "toml") {
        check(&path, &mut |file| Annotations::parse(file).err().into_iter().collect());
    }
    faults
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let game = ModFolder::open(&arguments.mod_directory)?;
    let told = arguments.platform.or(game.platforms().first().copied());
    let platform = told.unwrap_or(Platform::USUAL);
    match told {
        Some(_) => say!("The server is {platform}."),
        None => {
            say!("No engine is beside this folder, so the server is taken to be {platform}. --platform says otherwise.")
        }
    }
    let (paths, home) = (Paths::new(game.path.clone()), game.path.join(HOME));
    for fault in faults_in_files(&paths, &home) {
        say!("Warning: {fault}.");
    }
    let cache = Some(paths.navmeshes()).filter(|folder| folder.exists()).unwrap_or(home);
    if let Some(Err(cause)) = cache.exists().then(|| tempfile::tempfile_in(&cache)) {
        say!(
            "Warning: {} cannot be written ({}), so maps would be baked at every load.",
            cache.display(),
            cause.kind()
        );
    }
    let obstacles = obstacles(&game, platform, arguments.dll.as_deref());
    ensure!(obstacles.is_empty(), "the plugin would not load:\n- {}", obstacles.join("\n- "));
    say!(
        "Nothing was found that would keep the plugin from loading. `meta list` on the console should show it as RUN."
    );
    Ok(())
}
