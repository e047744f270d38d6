//! The options and the steps that every subcommand shares: from a BSP to its navigation.

use crate::output::progress_bar;
use anyhow::{Context, Result, anyhow};
use clap::{Args, ValueEnum};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;
use surefoot::bake::{Job, Recipe, bake};
use surefoot::map::{Game, Map, Spawning};
use surefoot::nav::{Annotations, Graph, Nav, NavData, Profile, Profiles, Traveller};
use surefoot::physics::{FallDamage, MovementModel};
use surefoot::plugin::paths::file_for_map;
use surefoot::text::TextFile;

#[derive(Clone, Copy, ValueEnum)]
enum GameName {
    #[value(alias = "valve", alias = "hl", alias = "hldm")]
    Deathmatch,
    Ns,
    #[value(alias = "cs", alias = "czero", alias = "counter-strike")]
    Cstrike,
}

/// A bake is used by a server only if these are as the server has them.
#[derive(Args)]
#[command(next_help_heading = "What to bake for")]
pub struct BakeOptions {
    /// The game [default: told from the map's folder, or else from its entities]
    #[arg(long)]
    game: Option<GameName>,
    /// sv_gravity [default: 800]
    #[arg(long)]
    gravity: Option<f32>,
    /// sv_maxspeed [default: 320, or 4000 for ns. It hardly bears on cstrike]
    #[arg(long, alias = "maxspeed")]
    speed: Option<f32>,
    /// sv_stepsize [default: 18]
    #[arg(long)]
    step_size: Option<f32>,
    /// sv_airaccelerate [default: 10]
    #[arg(long)]
    air_accelerate: Option<f32>,
    /// A .ent file that replaces the map's own entities
    #[arg(long, value_name = "FILE")]
    pub entities: Option<PathBuf>,
    /// The server is Xash3D, which keeps the entities that are marked "not in deathmatch"
    #[arg(long)]
    pub xash: bool,
    /// Annotations [default: MAP.toml in the navmeshes folder, if it is there]
    #[arg(long, value_name = "FILE")]
    annotations: Option<PathBuf>,
    /// Profiles, in place of the built-in ones
    #[arg(long, value_name = "FILE")]
    pub profiles: Option<PathBuf>,
}

/// A map, and how it is to be baked.
pub struct Order {
    pub name: String,
    pub map: Arc<Map>,
    pub recipe: Recipe,
    /// The file that the annotations came from, if it exists.
    pub annotations: PathBuf,
}

pub fn map_name(bsp: &Path) -> String {
    bsp.file_stem().unwrap_or_default().to_string_lossy().into()
}

/// Maps of Counter-Strike are played in Half-Life too, and some have none of its entities.
fn likely_model(mod_folder: &str, map: &Map) -> MovementModel {
    match mod_folder.to_lowercase().split('_').next() {
        Some("cstrike" | "czero") => MovementModel::CounterStrike,
        Some("valve") => MovementModel::HalfLife,
        _ if map.is_for_counter_strike() => MovementModel::CounterStrike,
        _ => MovementModel::HalfLife,
    }
}

impl BakeOptions {
    /// The console commands that set the rules which were asked for.
    pub fn given_cvars(&self) -> Vec<String> {
        let given = [
            ("sv_gravity", self.gravity),
            ("sv_maxspeed", self.speed),
            ("sv_stepsize", self.step_size),
            ("sv_airaccelerate", self.air_accelerate),
        ];
        given.into_iter().filter_map(|(name, value)| Some(format!("{name} {}", value?))).collect()
    }

    /// For the mod in whose folder the map lies.
    pub fn order(&self, bsp: &Path, navmeshes: &Path, profile: Option<&str>) -> Result<Order> {
        let path = std::path::absolute(bsp)?;
        let folder = path.ancestors().nth(2).and_then(Path::file_name).unwrap_or_default();
        self.order_for(&folder.to_string_lossy(), bsp, navmeshes, profile)
    }

    /// A `profile` of another game than the map's chooses that game.
    pub fn order_for(&self, mod_folder: &str, bsp: &Path, navmeshes: &Path, profile: Option<&str>) -> Result<Order> {
        let spawning = if self.xash { Spawning::Everything } else { Spawning::Deathmatch };
        let (name, map) = (map_name(bsp), Map::load_spawning(bsp, self.entities.as_deref(), spawning)?);
        let profiles =
            self.profiles.as_deref().map_or(Ok(Profiles::default()), |path| Profiles::parse(&TextFile::read(path)?))?;
        let unknown = |name| anyhow!("there is no profile `{name}`; there are {}", profiles.names().join(", "));
        let profile = profile.map(|name| profiles.named(name).ok_or_else(|| unknown(name))).transpose()?;
        let game = match self.game {
            Some(GameName::Deathmatch | GameName::Cstrike) => Game::Deathmatch,
            Some(GameName::Ns) => Game::NaturalSelection,
            None => profile.map_or(map.layout.game, |profile| profile.game),
        };
        let model = match self.game {
            Some(GameName::Cstrike) => MovementModel::CounterStrike,
            Some(_) => MovementModel::HalfLife,
            None => profile.map_or_else(|| likely_model(mod_folder, &map), Profile::model),
        };
        let annotations = match &self.annotations {
            Some(path) => TextFile::read(path)?,
            None => TextFile::read_or(&file_for_map(navmeshes, &name, "toml"), "")?,
        };
        let mut rules = Recipe::default_rules(game);
        rules.gravity = self.gravity.unwrap_or(rules.gravity);
        rules.max_speed = self.speed.unwrap_or(rules.max_speed);
        rules.step_size = self.step_size.unwrap_or(rules.step_size);
        rules.air_accelerate = self.air_accelerate.unwrap_or(rules.air_accelerate);
        let (map, parsed) = Annotations::parse_for(Arc::new(map), &annotations)?;
        let recipe = Recipe::for_profiles(profiles.moving_by(model, game), rules, parsed)?;
        Ok(Order { name, map, recipe, annotations: annotations.path })
    }
}

impl Order {
    pub fn bake(&self) -> Result<NavData> {
        let (job, bar) = (Job::new(0), progress_bar(1000));
        let baked = std::thread::scope(|scope| {
            let (finished, wait) = std::sync::mpsc::channel::<()>();
            let (job, bar) = (&job, &bar);
            scope.spawn(move || {
                while wait.recv_timeout(Duration::from_millis(50)) == Err(std::sync::mpsc::RecvTimeoutError::Timeout) {
                    let (stage, share) = job.progress();
                    bar.set_message(format!("{}: {stage}", self.name));
                    bar.set_position((share * 1000.0) as u64);
                }
            });
            let baked = bake(&self.map, &self.recipe, job);
            drop(finished);
            baked
        });
        bar.finish_and_clear();
        let baked = baked.with_context(|| format!("cannot bake {}", self.name))?;
        baked.warnings.iter().for_each(|warning| eprintln!("warning: {warning}"));
        Ok(baked.data)
    }

    /// The bake in `navmeshes` if it is current, or else a new one, which is not stored.
    pub fn data(&self, navmeshes: &Path) -> Result<NavData> {
        NavData::load(&file_for_map(navmeshes, &self.name, "sfnav"), self.recipe.key(&self.map), &self.map.layout)
            .or_else(|_| self.bake())
    }

    /// What `data` gives, ready for queries.
    pub fn nav(&self, navmeshes: &Path) -> Result<Nav> {
        Ok(self.recipe.open(self.map.clone(), self.data(navmeshes)?)?)
    }

    /// Returns the file that it wrote.
    pub fn store(&self, data: &NavData, navmeshes: &Path) -> Result<PathBuf> {
        let file = file_for_map(navmeshes, &self.name, "sfnav");
        data.save(&file).with_context(|| format!("cannot write {}", file.display()))?;
        Ok(file)
    }
}

/// That of the game's first profile.
pub fn first_graph(nav: &Nav) -> Result<Graph<'_>> {
    nav.graphs().next().context("the bake has no profile")
}

/// One map as one profile sees it.
#[derive(Args)]
pub struct Subject {
    #[arg(value_name = "MAP.bsp")]
    pub map: PathBuf,
    /// Whose mesh and links to use [default: the game's first: player, marine or counter_strike]
    #[arg(long, value_name = "NAME")]
    profile: Option<String>,
    /// Where to look for the map's annotations, and for a current bake of it
    #[arg(long, value_name = "DIR", default_value = "navmeshes")]
    navmeshes: PathBuf,
    /// mp_falldamage: 0 for a fixed 10, 1 for realistic [default: 0, or 1 for ns]
    #[arg(long, value_name = "0|1", value_parser = clap::value_parser!(u8).range(0..=1))]
    fall_damage: Option<u8>,
    /// Plan for a player who has the long jump module
    #[arg(long)]
    long_jump: bool,
    #[command(flatten)]
    options: BakeOptions,
}

impl Subject {
    pub fn nav(&self) -> Result<Nav> {
        self.options.order(&self.map, &self.navmeshes, self.profile.as_deref())?.nav(&self.navmeshes)
    }

    pub fn graph<'a>(&self, nav: &'a Nav) -> Result<Graph<'a>> {
        self.profile
            .as_deref()
            .map_or(nav.graphs().next(), |name| nav.graph(name))
            .context("that profile belongs to another game")
    }

    pub fn traveller(&self, graph: &Graph) -> Traveller<'static> {
        let fresh = Traveller::fresh(graph.profile.game);
        let fall_damage = self
            .fall_damage
            .map_or(fresh.fall_damage, |value| if value == 0 { FallDamage::Fixed } else { FallDamage::Realistic });
        Traveller { fall_damage, has_long_jump: self.long_jump, ..fresh }
    }
}
