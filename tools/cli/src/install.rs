//! `surefoot install`.

use crate::say;
use anyhow::{Context, Result, bail, ensure};
use std::io::Write;
use std::path::{Path, PathBuf};
use surefoot::plugin::paths::{HOME, find_ignoring_case};
use surefoot::text::TextFile;

const PLUGIN: &str = "dlls/surefoot_mm_i386.so";
/// The operator's to edit, so each is written only where it is missing.
const EDITABLE: [(&str, &str); 7] = [
    ("surefoot.cfg", include_str!("../../../config/surefoot.cfg")),
    ("names.txt", include_str!("../../../config/names.txt")),
    ("skills.cfg", include_str!("../../../config/skills.cfg")),
    ("sizes.cfg", include_str!("../../../config/sizes.cfg")),
    ("mods/valve.cfg", include_str!("../../../config/mods/valve.cfg")),
    ("profiles.toml", include_str!("../../../config/profiles.toml")),
    ("navmeshes/README.md", include_str!("../../../navmeshes/README.md")),
];

#[derive(clap::Args)]
pub struct Arguments {
    /// The mod's folder, such as hlds/valve
    #[arg(value_name = "MOD_DIR")]
    mod_directory: PathBuf,
    /// The 32-bit plugin [default: the one that `tools/dev package` left in dist]
    #[arg(long, value_name = "FILE")]
    plugin: Option<PathBuf>,
}

/// Looks beside this program, in the folders above it, and in the current one.
fn find_plugin() -> Result<PathBuf> {
    let program = std::env::current_exe()?;
    let folders = program.ancestors().skip(1).take(4).chain([Path::new(".")]);
    let mut places =
        folders.flat_map(|folder| [folder.join(HOME), folder.join("dist").join(HOME)]).map(|home| home.join(PLUGIN));
    places
        .find(|path| path.is_file())
        .context("the plugin has not been built: run `tools/dev package`, or name it with --plugin")
}

/// Renames a new file into place, so that a server that has the old one loaded is not harmed.
fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    let draft = path.with_extension("new");
    let write = || {
        path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
        std::fs::write(&draft, bytes).and_then(|()| std::fs::rename(&draft, path))
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

fn list_in_metamod(list: &Path, line: &str) -> Result<()> {
    let bytes = if list.exists() {
        std::fs::read(list).with_context(|| format!("cannot read {}", list.display()))?
    } else {
        Vec::new()
    };
    ensure!(
        !bytes.contains(&0),
        "{} is saved as UTF-16, which Metamod cannot read. Save it as UTF-8, and run this again",
        list.display()
    );
    let text = TextFile::new(list, &bytes).text.to_lowercase().replace('\\', "/");
    let mentions: Vec<&str> = text.lines().map(str::trim).filter(|known| known.contains(PLUGIN)).collect();
    if mentions.is_empty() {
        let newline = if bytes.contains(&b'\r') { "\r\n" } else { "\n" };
        let opening = if bytes.last().is_none_or(|&last| last == b'\n') { "" } else { newline };
        let appended = std::fs::OpenOptions::new()
            .create(true)
            .append(true)
            .open(list)
            .and_then(|mut file| write!(file, "{opening}{line}{newline}"));
        appended.with_context(|| format!("cannot write {}", list.display()))?;
        say!("Added Surefoot to {}.", list.display());
    } else if mentions.iter().all(|known| known.starts_with([';', '#', '/'])) {
        say!("Surefoot is commented out in {}, and was left so.", list.display());
    }
    Ok(())
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let game = &arguments.mod_directory;
    let find = |name: &str| find_ignoring_case(game, name);
    ensure!(game.is_dir(), "{} is not a folder", game.display());
    let is_a_mod = ["liblist.gam", "gameinfo.txt", "addons", "maps", "dlls"].iter().any(|name| find(name).is_some());
    ensure!(
        is_a_mod,
        "{} is not a mod's folder, as it has no liblist.gam. Name one such as hlds/valve",
        game.display()
    );
    let source = arguments.plugin.clone().map_or_else(find_plugin, Ok)?;
    let plugin = std::fs::read(&source).with_context(|| format!("cannot read {}", source.display()))?;
    ensure!(plugin.starts_with(b"\x7fELF\x01"), "{} is not a 32-bit Linux library", source.display());

    let home = game.join(HOME);
    replace(&home.join(PLUGIN), &plugin)?;
    for (name, text) in EDITABLE {
        if home.join(name).exists() { say!("Kept your {name}.") } else { replace(&home.join(name), text.as_bytes())? }
    }
    say!("Installed Surefoot {} in {}.", surefoot::VERSION, home.display());

    let Some(metamod) = find("addons/metamod") else {
        bail!(
            "Metamod is missing, so nothing will load the plugin yet.\n\
             1. Unpack Metamod-p or Metamod-r into {}.\n\
             2. In liblist.gam, set gamedll_linux to its library, such as \"addons/metamod/metamod.so\".\n\
             3. Run this command again.",
            game.join("addons/metamod").display()
        );
    };
    list_in_metamod(
        &find_ignoring_case(&metamod, "plugins.ini").unwrap_or(metamod.join("plugins.ini")),
        &format!("linux {HOME}/{PLUGIN}"),
    )?;
    if find("liblist.gam")
        .and_then(|path| TextFile::read(&path).ok())
        .is_some_and(|list| !list.text.to_lowercase().contains("metamod"))
    {
        say!(
            "liblist.gam does not name Metamod. Set its gamedll_linux to Metamod's library, or start the server with -dll."
        );
    }
    say!("Start the server, and type `surefoot add 8` on its console.");
    Ok(())
}
