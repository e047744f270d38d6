//! The thread that prepares a map's navigation, so that no frame waits for that.

use super::map_source::MapFiles;
use super::preparation::{Order, Plan, Prepared};
use super::worker::worker;
use crate::bake::Job;
use metamod_ffi::{catch_panic, release_freed_memory, work_in_the_background};
use std::error::Error;
use std::sync::{Arc, mpsc};
use std::thread::JoinHandle;

/// A stored bake is taken exactly this long after it was asked for, so that a run repeats. The server waits for one
/// that is not ready by then, as on a fast clock. In game seconds.
const LOADING_SECONDS: f64 = 1.0;

pub(super) enum Task {
    Read(MapFiles, Order),
    /// The map has been read before.
    CarryOut(Plan),
}

#[derive(Clone, Copy)]
pub(super) enum Patience {
    /// The game's time.
    Until(f64),
    /// A stored bake is waited for now. A new one never is.
    None,
}

/// Dropping it cancels the work, and waits for the thread.
pub(super) struct Loader {
    job: Arc<Job>,
    /// Until it is known whether there must be a bake: when that is due, and what is signalled if so. It closes if not.
    verdict: Option<(f64, mpsc::Receiver<()>)>,
    thread: Option<JoinHandle<Result<Prepared, String>>>,
}

fn work(task: Task, job: &Job, bakes: &mpsc::Sender<()>) -> Result<Prepared, Box<dyn Error>> {
    let plan = match task {
        Task::Read(files, order) => Plan::new(order, Arc::new(files.parse()?))?,
        Task::CarryOut(plan) => plan,
    };
    let prepared = plan.carry_out(job, || {
        // Nobody listens once the loader has been dropped.
        let _ = bakes.send(());
        if work_in_the_background() {
            job.use_every_core();
        }
    });
    release_freed_memory();
    prepared
}

impl Loader {
    pub fn begin(task: Task, now: f64) -> std::io::Result<Self> {
        // One core is left to the server.
        let (job, (bakes, verdict)) = (Arc::new(Job::new(1)), mpsc::channel());
        let shared = job.clone();
        let thread = worker("surefoot-bake").spawn(move || {
            catch_panic(|| work(task, &shared, &bakes).map_err(|error| error.to_string()))
                .unwrap_or_else(|panic| Err(format!("the bake panicked: {panic}")))
        })?;
        Ok(Self { job, verdict: Some((now + LOADING_SECONDS, verdict)), thread: Some(thread) })
    }

    /// The result, once.
    pub fn poll(&mut self, patience: Patience) -> Option<Result<Prepared, String>> {
        let has_ended = match (&self.verdict, patience) {
            (Some((due, _)), Patience::Until(now)) if now < *due => false,
            (Some(_), _) => self.verdict.take().is_some_and(|(_, bakes)| bakes.recv().is_err()),
            (None, _) => self.thread.as_ref().is_some_and(JoinHandle::is_finished),
        };
        let thread = self.thread.take_if(|_| has_ended)?;
        Some(thread.join().unwrap_or_else(|_| Err("the bake panicked".into())))
    }

    pub fn percent_done(&self) -> f32 {
        self.job.progress().1 * 100.0
    }
}

impl Drop for Loader {
    fn drop(&mut self) {
        self.job.cancel();
        drop(self.thread.take().map(JoinHandle::join));
    }
}
