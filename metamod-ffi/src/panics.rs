//! Catches a panic and remembers where it happened, without the default report on standard error.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Mutex, Once, PoisonError};

/// A caught panic.
#[derive(Debug, Clone, thiserror::Error)]
#[error("{message} (at {place})")]
pub struct Panic {
    pub message: String,
    /// File and line.
    pub place: String,
}

// No destructor, as a thread-local with one would keep the library mapped after it is unloaded.
thread_local!(static CATCHING: Cell<bool> = const { Cell::new(false) });
static LAST_PLACE: Mutex<String> = Mutex::new(String::new());

/// Runs `work`, and returns its panic instead of unwinding further.
pub fn catch_panic<T>(work: impl FnOnce() -> T) -> Result<T, Panic> {
    static INSTALL: Once = Once::new();
    INSTALL.call_once(install_hook);
    let outer = CATCHING.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    CATCHING.set(outer);
    result.map_err(|payload| {
        let text = payload.downcast_ref::<&str>().copied().or(payload.downcast_ref::<String>().map(String::as_str));
        Panic {
            message: text.unwrap_or("panic").replace('\n', " "),
            place: LAST_PLACE.lock().unwrap_or_else(PoisonError::into_inner).clone(),
        }
    })
}

fn install_hook() {
    let previous = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        if let Some(place) = info.location() {
            *LAST_PLACE.lock().unwrap_or_else(PoisonError::into_inner) = format!("{}:{}", place.file(), place.line());
        }
        if !CATCHING.get() {
            previous(info);
        }
    }));
}
