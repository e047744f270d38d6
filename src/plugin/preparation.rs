//! From a map's files to a navigation that bots can use at once: by its stored bake, or by a new one. None of it needs the
//! engine, so it runs on the loader's thread.

use super::navigation::Navigation;
use super::paths::{Paths, file_for_map};
use super::tactics::Store;
use super::{files, stored_bakes};
use crate::bake::{Job, Recipe, bake};
use crate::bot::catalogue::Catalogue;
use crate::game::{Chart, Definition, Physique};
use crate::map::Map;
use crate::nav::{Annotations, FileError, Nav, Profiles};
use crate::physics::{FallDamage, Rules};
use crate::world::TacticalMap;
use std::error::Error;
use std::path::PathBuf;
use std::sync::Arc;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Cache {
    Use,
    Replace,
}

/// The server, as it was when the map was asked for.
pub(super) struct Order {
    pub paths: Paths,
    pub name: String,
    pub game: &'static Definition,
    pub physique: Physique,
    pub catalogue: Catalogue,
    pub rules: Rules,
    pub fall_damage: FallDamage,
    pub cache: Cache,
}

/// An order with the operator's profiles and annotations.
pub(super) struct Plan {
    order: Order,
    /// As its files have it, and with what the annotations add.
    plain_map: Arc<Map>,
    map: Arc<Map>,
    recipe: Recipe,
    key: u64,
}

pub(super) struct Prepared {
    pub plain_map: Arc<Map>,
    pub navigation: Navigation,
    pub chart: Chart,
    /// `cache` or `bake`.
    pub source: &'static str,
}

impl Plan {
    pub fn new(order: Order, plain_map: Arc<Map>) -> Result<Self, Box<dyn Error>> {
        let Order { paths, name, game, physique, rules, .. } = &order;
        let profiles = Profiles::parse(&files::read_or(&paths.profiles(), Profiles::DEFAULT_TEXT)?)?;
        let file = files::read_or(&file_for_map(&paths.navmeshes(), name, "toml"), "")?;
        let (map, annotations) = Annotations::parse_for(plain_map.clone(), &file)?;
        let (profiles, rules) = physique.amend(profiles.moving_by(game.movement, map.layout.game), *rules);
        let (recipe, changes) = Recipe::nearest(profiles, rules, annotations)?;
        if !changes.is_empty() {
            log::warn!(
                "The physics are beyond the bake's ranges, so bots play {name} as if {}.",
                changes.join(", and ")
            );
        }
        Ok(Self { key: recipe.key(&map), order, plain_map, map, recipe })
    }

    fn file(&self, extension: &str) -> PathBuf {
        file_for_map(&self.order.paths.navmeshes(), &self.order.name, extension)
    }

    /// Calls `before_a_bake` if no stored one will do.
    pub fn carry_out(self, job: &Job, before_a_bake: impl FnOnce()) -> Result<Prepared, Box<dyn Error>> {
        let (Self { order, map, recipe, key, .. }, path) = (&self, self.file("sfnav"));
        let open =
            |data| recipe.open_for(map.clone(), data, job).map_err(|_| FileError::Damaged("its tiles do not build"));
        let stored = (order.cache == Cache::Use).then(|| stored_bakes::load(&path, *key, &map.layout).and_then(open));
        // A newer Surefoot may share this folder, and its file is left alone.
        let may_save = !matches!(stored, Some(Err(FileError::Newer(_))));
        match stored {
            _ if !job.is_wanted() => return Err("it is no longer wanted".into()),
            Some(Ok(nav)) => return self.prepare(nav, "cache"),
            Some(Err(cause)) => log::info!("{}: {cause}. Baking in the background.", path.display()),
            None => log::info!("Baking {} in the background.", order.name),
        }
        before_a_bake();
        let baked = bake(map, recipe, job)?;
        baked.warnings.iter().for_each(|warning| log::warn!("{warning}"));
        if let Some(Err(error)) = may_save.then(|| stored_bakes::save(&baked.data, &path, &map.layout)) {
            log::error!(
                "cannot write {}: {error}. Bots will play, and the map will be baked again next time.",
                path.display()
            );
        }
        let nav = recipe.open_for(map.clone(), baked.data, job)?;
        self.prepare(nav, "bake")
    }

    fn prepare(self, nav: Nav, source: &'static str) -> Result<Prepared, Box<dyn Error>> {
        let store = Store { path: self.file(TacticalMap::EXTENSION), key: self.key };
        let Order { game, catalogue, rules, fall_damage, .. } = self.order;
        let mut navigation = Navigation::new(nav, store, fall_damage, rules.max_speed)
            .ok_or("its bake has no profile, or its mesh could not be copied")?;
        if game.structures.is_none() {
            navigation.find_the_items(&catalogue);
            navigation.items.iter_mut().for_each(|items| items.measure_all());
        }
        let chart = (game.chart)(&navigation.nav.graphs().collect::<Vec<_>>());
        Ok(Prepared { plain_map: self.plain_map, navigation, chart, source })
    }
}
