//! Gets a map's tactical facts: from their file, or from a thread. Bots play without them meanwhile.

use crate::bake::Job;
use crate::nav::Nav;
use crate::world::TacticalMap;
use metamod_ffi::{catch_panic, release_freed_memory, work_in_the_background};
use std::path::PathBuf;
use std::sync::Arc;
use std::thread::JoinHandle;

/// Where they are kept, and the key of the bake that they must be of.
#[derive(Clone)]
pub(super) struct Store {
    pub path: PathBuf,
    pub key: u64,
}

/// Dropping it stops the work, and waits for the thread.
#[derive(Default)]
pub(super) struct Tactics {
    pub map: Option<Arc<TacticalMap>>,
    work: Option<(Arc<Job>, JoinHandle<Option<TacticalMap>>)>,
}

fn survey(nav: &Nav, store: &Store, job: &Job) -> Option<TacticalMap> {
    let map = TacticalMap::survey(nav, &|| job.is_wanted());
    match map.as_ref().map(|map| map.save(&store.path, store.key)) {
        Some(Err(error)) => {
            log::warn!("cannot write {}: {error}. It will be worked out again next time.", store.path.display())
        }
        None if job.is_wanted() => {
            log::warn!("The map's floor is in too many pieces for tactics, so bots play without them.")
        }
        _ => {}
    }
    map
}

impl Tactics {
    pub fn begin(nav: &Arc<Nav>, store: Store) -> Self {
        if let Some(map) = TacticalMap::load(&store.path, store.key) {
            return Self { map: Some(Arc::new(map)), work: None };
        }
        let (nav, job) = (nav.clone(), Arc::new(Job::new(1)));
        let (shared, builder) = (job.clone(), super::worker::worker("surefoot-tactics"));
        let thread = builder.spawn(move || {
            work_in_the_background();
            let map = catch_panic(|| survey(&nav, &store, &shared));
            release_freed_memory();
            map.inspect_err(|panic| log::error!("the survey of tactics panicked: {panic}. Bots play without them."))
                .ok()?
        });
        let thread =
            thread.inspect_err(|error| log::error!("cannot survey the tactics: {error}. Bots play without them."));
        Self { map: None, work: thread.ok().map(|thread| (job, thread)) }
    }

    pub fn is_under_way(&self) -> bool {
        self.work.is_some()
    }

    pub fn poll(&mut self) {
        if let Some((_, thread)) = self.work.take_if(|(_, thread)| thread.is_finished()) {
            self.map = thread.join().ok().flatten().map(Arc::new);
        }
    }
}

impl Drop for Tactics {
    fn drop(&mut self) {
        if let Some((job, thread)) = self.work.take() {
            job.cancel();
            drop(thread.join());
        }
    }
}
