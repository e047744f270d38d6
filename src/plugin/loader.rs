//! Gets a map's navigation: from its stored bake, or from a bake in the background.

use super::paths::{Paths, file_for_map};
use super::{files, senses, stored_bakes};
use crate::bake::{Job, Recipe, bake};
use crate::game::Physique;
use crate::map::Map;
use crate::nav::{Annotations, FileError, Nav, Profiles};
use crate::physics::MovementModel;
use metamod_ffi::{Engine, catch_panic};
use std::error::Error;
use std::sync::Arc;
use std::thread::JoinHandle;

/// Enough for the deepest tree that the BSP reader accepts.
const BAKE_STACK_BYTES: usize = 4 << 20;

/// A bake on its own thread. Dropping it cancels the bake and waits for the thread.
pub(super) struct Baking {
    job: Arc<Job>,
    thread: Option<JoinHandle<Result<Nav, String>>>,
}

pub(super) enum Loading {
    Ready(Box<Nav>),
    Baking(Baking),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Cache {
    Use,
    Replace,
}

pub(super) fn worker(name: &str) -> std::thread::Builder {
    std::thread::Builder::new().name(name.into()).stack_size(BAKE_STACK_BYTES)
}

/// Also gives the bake's key.
pub(super) fn load(
    engine: &Engine,
    paths: &Paths,
    name: &str,
    map: Arc<Map>,
    (model, physique): (MovementModel, Physique),
    cache: Cache,
) -> Result<(Loading, u64), Box<dyn Error>> {
    let profiles = Profiles::parse(&files::read_or(&paths.profiles(), Profiles::DEFAULT_TEXT)?)?;
    let file = files::read_or(&file_for_map(&paths.navmeshes(), name, "toml"), "")?;
    let (map, annotations) = Annotations::parse_for(map, &file)?;
    let (profiles, rules) = physique.amend(profiles.moving_by(model, map.layout.game), senses::rules(engine, model));
    let (recipe, changes) = Recipe::nearest(profiles, rules, annotations)?;
    if !changes.is_empty() {
        log::warn!("The physics are beyond the bake's ranges, so bots play {name} as if {}.", changes.join(", and "));
    }
    let (path, key) = (file_for_map(&paths.navmeshes(), name, "sfnav"), recipe.key(&map));
    let open = |data| recipe.open(map.clone(), data).map_err(|_| FileError::Damaged("its tiles do not build"));
    let stored = (cache == Cache::Use).then(|| stored_bakes::load(&path, key, &map.layout).and_then(open));
    // A newer Surefoot may share this folder, and its file is left alone.
    let may_save = !matches!(stored, Some(Err(FileError::Newer(_))));
    match stored {
        Some(Ok(nav)) => return Ok((Loading::Ready(Box::new(nav)), key)),
        Some(Err(cause)) => log::info!("{}: {cause}. Baking in the background.", path.display()),
        None => log::info!("Baking {name} in the background."),
    }
    // One core is left to the server.
    let job = Arc::new(Job::new(1));
    let shared = job.clone();
    let work = move || {
        let baked = bake(&map, &recipe, &shared).map_err(|error| error.to_string())?;
        baked.warnings.iter().for_each(|warning| log::warn!("{warning}"));
        if let Some(Err(error)) = may_save.then(|| stored_bakes::save(&baked.data, &path, &map.layout)) {
            log::error!(
                "cannot write {}: {error}. Bots will play, and the map will be baked again next time.",
                path.display()
            );
        }
        recipe.open_for(map, baked.data, &shared).map_err(|error| error.to_string())
    };
    let thread = worker("surefoot-bake");
    let thread =
        thread.spawn(|| catch_panic(work).unwrap_or_else(|panic| Err(format!("the bake panicked: {panic}"))))?;
    Ok((Loading::Baking(Baking { job, thread: Some(thread) }), key))
}

impl Baking {
    /// The result, once, when the bake has ended.
    pub fn poll(&mut self) -> Option<Result<Nav, String>> {
        self.thread
            .take_if(|thread| thread.is_finished())
            .map(|thread| thread.join().unwrap_or_else(|_| Err("the bake panicked".into())))
    }

    pub fn percent_done(&self) -> f32 {
        self.job.progress().1 * 100.0
    }
}

impl Drop for Baking {
    fn drop(&mut self) {
        self.job.cancel();
        drop(self.thread.take().map(JoinHandle::join));
    }
}
