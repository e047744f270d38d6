//! A bake in progress: its threads, how far it has come, and the means to stop it.

use super::BakeError;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

const MAX_THREADS: usize = 8;

pub struct Job {
    threads: AtomicUsize,
    cancelled: AtomicBool,
    /// The name of the stage, and its part of the whole.
    stage: Mutex<(&'static str, Range<f32>)>,
    /// How much of the stage is done, in millionths.
    done: AtomicU32,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn threads_sparing(cores: usize) -> usize {
    std::thread::available_parallelism().map_or(1, usize::from).saturating_sub(cores).clamp(1, MAX_THREADS)
}

impl Job {
    /// A job for all the processor's cores but `spared`, and at least one.
    pub fn new(spared: usize) -> Self {
        Self {
            threads: AtomicUsize::new(threads_sparing(spared)),
            cancelled: AtomicBool::new(false),
            stage: Mutex::new(("starting", 0.0..0.0)),
            done: AtomicU32::new(0),
        }
    }

    /// For a job whose threads give way to the server's, and so need spare it none.
    pub(crate) fn use_every_core(&self) {
        self.threads.store(threads_sparing(0), Relaxed);
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    /// The stage, and the share of the whole bake that is done.
    pub fn progress(&self) -> (&'static str, f32) {
        let (name, part) = lock(&self.stage).clone();
        (name, part.start + (part.end - part.start) * self.done.load(Relaxed) as f32 / 1e6)
    }

    /// Work that stops for this leaves a result that is not whole, so a `check` must follow it.
    pub(crate) fn is_wanted(&self) -> bool {
        #[cfg(test)]
        crate::work::note_a_chance_to_stop();
        !self.cancelled.load(Relaxed)
    }

    pub(super) fn check(&self) -> Result<(), BakeError> {
        if self.is_wanted() { Ok(()) } else { Err(BakeError::Cancelled) }
    }

    /// Begins round `round` of `rounds` of a stage.
    pub(super) fn begin_stage(&self, name: &'static str, round: usize, rounds: usize, part: Range<f32>) {
        let at = |round: usize| part.start + (part.end - part.start) * round as f32 / rounds as f32;
        self.done.store(0, Relaxed);
        *lock(&self.stage) = (name, at(round)..at(round + 1));
    }

    pub(super) fn map<T: Sync, U: Send>(
        &self,
        items: &[T],
        work: impl Fn(&T) -> Result<U, BakeError> + Sync,
    ) -> Result<Vec<U>, BakeError> {
        self.map_owned(items.iter().collect(), work)
    }

    /// Works through `items` on the job's threads. The results keep their order, so a bake repeats exactly.
    pub(super) fn map_owned<T: Send, U: Send>(
        &self,
        items: Vec<T>,
        work: impl Fn(T) -> Result<U, BakeError> + Sync,
    ) -> Result<Vec<U>, BakeError> {
        let count = items.len();
        let (queue, results) = (Mutex::new(items.into_iter().enumerate()), Mutex::new(Vec::with_capacity(count)));
        let worker = || loop {
            let Some((index, item)) = lock(&queue).next() else { break };
            let result = self.check().and_then(|()| work(item)).and_then(|result| self.check().map(|()| result));
            let mut results = lock(&results);
            results.push((index, result));
            self.done.fetch_max((results.len() as f32 / count as f32 * 1e6) as u32, Relaxed);
        };
        std::thread::scope(|scope| {
            for _ in 1..self.threads.load(Relaxed).min(count) {
                // If no thread can be had, this one does all the work.
                drop(std::thread::Builder::new().spawn_scoped(scope, worker));
            }
            worker();
        });
        let mut results = std::mem::take(&mut *lock(&results));
        results.sort_by_key(|(index, _)| *index);
        results.into_iter().map(|(_, result)| result).collect()
    }
}
