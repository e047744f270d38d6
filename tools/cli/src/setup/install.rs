//! `surefoot install`.

use super::archive::{self, Archive};
use super::binary::Binary;
use super::mod_folder::{METAMOD, ModFolder};
use super::platform::Platform;
use super::plugin_list::{Mention, PluginList};
use crate::say;
use anyhow::{Context, Result, bail};
use std::path::{Path, PathBuf};
use surefoot::plugin::paths::{HOME, as_saved};

#[derive(clap::Args)]
pub struct Arguments {
    /// The mod's folder, such as hlds/valve
    #[arg(value_name = "MOD_DIR")]
    mod_directory: PathBuf,
    /// The plugin's archive [default: the one for this server, beside this program or in the current folder]
    #[arg(long, value_name = "ARCHIVE")]
    from: Option<PathBuf>,
}

/// Renames a new file into place, so that a server that has the old one loaded is not harmed.
fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    if std::fs::read(path).is_ok_and(|old| old == bytes) {
        return Ok(());
    }
    let draft = path.with_extension(format!("{:x}.tmp", fastrand::u64(..)));
    let write = || {
        path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
        std::fs::write(&draft, bytes).and_then(|()| std::fs::rename(&draft, path))
    };
    let advice = if cfg!(windows) { ", which Windows forbids while a server is using it" } else { "" };
    write()
        .inspect_err(|_| drop(std::fs::remove_file(&draft)))
        .with_context(|| format!("cannot write {}{advice}", path.display()))
}

/// The archive, once it is known to hold a plugin that this server can load.
fn open_archive(game: &ModFolder, named: Option<&Path>) -> Result<(Archive, Platform)> {
    let servers = game.platforms();
    let likeliest = || archive::find(servers.first().copied().unwrap_or(Platform::USUAL));
    let path = named.map_or_else(likeliest, |path| Ok(path.into()))?;
    let archive = Archive::read(&path)?;
    let (platform, plugin) = archive.plugin().with_context(|| format!("{} holds no plugin", path.display()))?;
    if let Some(server) = servers.first().filter(|_| !servers.contains(&platform)) {
        bail!("{} is for {platform}, and the server is {server}. Use {}", path.display(), server.archive_name());
    }
    Binary::parse(plugin)
        .and_then(|plugin| plugin.check_plugin(platform))
        .with_context(|| format!("the plugin in {} would not load", path.display()))?;
    Ok((archive, platform))
}

/// A settings file follows the defaults until the operator edits it, and is left alone from then on.
fn update_settings(home: &Path, name: &str, default: &[u8]) -> Result<()> {
    let (own, old_default) = (as_saved(home, name), std::fs::read(home.join("defaults").join(name)).ok());
    let text = std::fs::read(&own).ok();
    if own.symlink_metadata().is_err() || text.is_some() && text == old_default && !own.is_symlink() {
        return replace(&own, default);
    }
    if text.as_deref() != Some(default) {
        say!("Kept your {name}. This version's is defaults/{name}.");
    }
    Ok(())
}

fn unpack(archive: &Archive, platform: Platform, game: &Path) -> Result<()> {
    // The plugin goes first: it is the one file that a running server can hold.
    let plugin = platform.plugin_path();
    let (first, rest): (Vec<_>, Vec<_>) = archive.files.iter().partition(|(name, _)| **name == plugin);
    for (name, bytes) in first.into_iter().chain(rest) {
        if let Some(settings) = name.strip_prefix(&format!("{HOME}/defaults/")) {
            update_settings(&game.join(HOME), settings, bytes)?;
        }
        replace(&game.join(name), bytes)?;
    }
    Ok(())
}

fn list_in_metamod(game: &ModFolder, platform: Platform) -> Result<()> {
    let list = PluginList::read(game.plugin_list())?;
    let mentions: Vec<Mention> = list.mentions(platform).into_iter().map(|(_, mention)| mention).collect();
    let plugin = game.path.join(platform.plugin_path()).canonicalize()?;
    let is_the_plugin = |path: &str| game.path.join(path).canonicalize().is_ok_and(|path| path == plugin);
    if mentions.iter().any(|mention| matches!(mention, Mention::Loads(path) if is_the_plugin(path))) {
        return Ok(());
    }
    if mentions.contains(&Mention::CommentedOut) {
        say!("Surefoot is commented out in {}, and was left so.", list.path.display());
    } else {
        list.add(platform)?;
        say!("Added Surefoot to {}.", list.path.display());
    }
    Ok(())
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let game = ModFolder::open(&arguments.mod_directory)?;
    let (archive, platform) = open_archive(&game, arguments.from.as_deref())?;
    unpack(&archive, platform, &game.path)?;
    say!("Installed Surefoot for {platform} in {}.", game.path.join(HOME).display());
    if game.metamod_folder().is_none() {
        bail!(
            "Metamod is missing, so nothing will load the plugin yet.\n\
             1. Unpack Metamod-p, Metamod-r or metamod-fwgs into {}.\n\
             2. In liblist.gam, set {} to its library.\n\
             3. Run this command again.",
            game.path.join(METAMOD).display(),
            platform.game_library_key()
        );
    }
    list_in_metamod(&game, platform)?;
    match super::doctor::obstacles(&game, platform, None).as_slice() {
        [] => say!("Start the server, and type `surefoot add 8` on its console."),
        obstacles => say!("Before it will load:\n- {}", obstacles.join("\n- ")),
    }
    Ok(())
}
