//! Sets the headless host up with a map, its bake and the plugin, in a folder that is removed afterwards.

use crate::baking::BakeOptions;
use crate::events::{EventReader, log_command};
use crate::output::write;
use anyhow::{Result, ensure};
use serde_json::Value;
use std::path::{Path, PathBuf};
use surefoot::map::Game;
use surefoot::nav::Nav;
use surefoot::physics::MovementModel;
use surefoot::plugin::paths::{Paths, file_for_map};
use surefoot_host::{Host, PluginSource};

#[derive(clap::Args)]
pub struct HostOptions {
    /// The plugin library to load, built for this machine [default: the same code, linked in]
    #[arg(long, value_name = "FILE")]
    plugin: Option<PathBuf>,
    /// Where to look for the map's annotations, and for a current bake of it
    #[arg(long, value_name = "DIR", default_value = "navmeshes")]
    pub navmeshes: PathBuf,
    #[command(flatten)]
    pub bake: BakeOptions,
}

pub struct Hosted {
    pub host: Host,
    events: EventReader,
    pub nav: Nav,
    _folder: tempfile::TempDir,
}

/// A map that a subcommand has made.
#[derive(Clone, Copy)]
pub struct MapFiles<'a> {
    pub name: &'a str,
    pub bsp: &'a [u8],
    pub annotations: &'a [u8],
}

impl MapFiles<'_> {
    /// Returns the path of the `.bsp`.
    fn write_into(self, folder: &Path) -> Result<PathBuf> {
        let [bsp, annotations] = ["bsp", "toml"].map(|extension| file_for_map(folder, self.name, extension));
        write(&bsp, self.bsp)?;
        write(&annotations, self.annotations)?;
        Ok(bsp)
    }

    pub fn bake_for(self, mod_name: &str, options: &BakeOptions) -> Result<Nav> {
        let folder = tempfile::tempdir()?;
        options.order_for(mod_name, &self.write_into(folder.path())?, folder.path(), None)?.nav(folder.path())
    }
}

/// The name under which the host knows any map, so that no file name needs quoting.
pub const MAP: &str = "hosted";
pub const MOD: &str = "valve";

impl Hosted {
    pub fn start(bsp: &Path, options: &HostOptions, log: Option<&Path>) -> Result<Self> {
        Self::start_with(bsp, &options.navmeshes, options, log)
    }

    /// On a map that is in no folder, and so is baked afresh.
    pub fn start_from_memory(files: MapFiles, options: &HostOptions) -> Result<Self> {
        let folder = tempfile::tempdir()?;
        Self::start_with(&files.write_into(folder.path())?, folder.path(), options, None)
    }

    fn start_with(bsp: &Path, navmeshes: &Path, options: &HostOptions, log: Option<&Path>) -> Result<Self> {
        let order = options.bake.order_for(MOD, bsp, navmeshes, None)?;
        ensure!(
            order.recipe.model() == MovementModel::HalfLife,
            "the headless host does not play Counter-Strike; give --server"
        );
        ensure!(
            order.recipe.profiles[0].game == order.map.layout.game,
            "the plugin tells the game from the map, so --game cannot change it here"
        );
        let (data, folder) = (order.data(navmeshes)?, tempfile::tempdir()?);
        let game = folder.path().join(MOD);
        let paths = Paths::new(game.clone());
        std::fs::create_dir_all(game.join("maps"))?;
        data.save(&file_for_map(&paths.navmeshes(), MAP, "sfnav"))?;
        let copies = [
            (Some(bsp), game.join(format!("maps/{MAP}.bsp"))),
            (options.bake.entities.as_deref(), game.join(format!("maps/{MAP}.ent"))),
            (options.bake.profiles.as_deref(), paths.profiles()),
            (
                Some(order.annotations.as_path()).filter(|path| path.exists()),
                file_for_map(&paths.navmeshes(), MAP, "toml"),
            ),
        ];
        for (from, to) in copies {
            from.map(|from| std::fs::copy(from, to)).transpose()?;
        }

        let mut host = Host::new(&game, 32);
        host.load_plugin(
            &options.plugin.clone().map_or(PluginSource::Linked(surefoot::ENTRY_POINTS), PluginSource::Library),
        )?;
        let log = log.map_or(folder.path().join("events.jsonl"), PathBuf::from);
        let events = EventReader::create(&log)?;
        host.command(&log_command(&log));
        host.command("sv_use_entity_file 1");
        if options.bake.xash {
            host.add_cvar("host_ver", "headless");
        }
        host.command(&format!("mp_falldamage {}", u8::from(order.map.layout.game == Game::NaturalSelection)));
        options.bake.given_cvars().iter().for_each(|line| host.command(line));
        host.change_level(MAP)?;
        Ok(Self { host, events, nav: order.recipe.open(order.map, data)?, _folder: folder })
    }

    /// Call once bots have been asked for. The clock stands still until the map has been loaded.
    pub fn await_the_mesh(&mut self) {
        self.host.still_frame();
        self.host.command("surefoot status");
    }

    /// Those since this was last called. Fails if the plugin has reported an error, or done anything that would hurt
    /// a real engine.
    pub fn take_events(&mut self) -> Result<Vec<Value>> {
        let errors = self.host.take_console().into_iter().filter(|line| line.contains("error:"));
        let faults: Vec<String> = self.host.faults().into_iter().chain(errors).collect();
        ensure!(faults.is_empty(), "the plugin went wrong: {}", faults.join("; "));
        self.events.read()
    }
}
