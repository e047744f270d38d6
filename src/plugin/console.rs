//! Carries the `log` crate's messages to the server's console. Any thread may log, and the game's thread prints.

use metamod_ffi::Engine;
use once_cell::sync::Lazy;
use std::sync::{Mutex, PoisonError};

static LINES: Lazy<Mutex<Vec<String>>> = Lazy::new(Mutex::default);

struct Console;

impl log::Log for Console {
    fn enabled(&self, metadata: &log::Metadata) -> bool {
        metadata.target().starts_with("surefoot")
    }

    fn log(&self, record: &log::Record) {
        if self.enabled(record.metadata()) {
            let prefix = if record.level() == log::Level::Error { "error: " } else { "" };
            LINES.lock().unwrap_or_else(PoisonError::into_inner).push(format!("[Surefoot] {prefix}{}", record.args()));
        }
    }

    fn flush(&self) {}
}

pub(super) fn install() {
    // This fails only when it was done by an earlier load of the same library.
    let _ = log::set_logger(&Console);
    log::set_max_level(log::LevelFilter::Info);
}

pub(super) fn flush(engine: &Engine) {
    let lines = std::mem::take(&mut *LINES.lock().unwrap_or_else(PoisonError::into_inner));
    lines.iter().for_each(|line| engine.print(line));
}
