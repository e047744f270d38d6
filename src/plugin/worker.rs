//! The plugin's own threads.

/// Enough for the deepest tree that the BSP reader accepts.
const BAKE_STACK_BYTES: usize = 4 << 20;

pub(super) fn worker(name: &str) -> std::thread::Builder {
    std::thread::Builder::new().name(name.into()).stack_size(BAKE_STACK_BYTES)
}
