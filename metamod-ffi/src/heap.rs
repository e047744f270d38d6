//! The heap that a plugin shares with the server.

/// Gives the heap's unused pages back to the system.
///
/// glibc keeps freed pages that lie below one in use, so a server would stay as large as its largest map or bake made it.
/// Windows returns them by itself.
pub fn release_freed_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: it takes the allocator's own locks, and touches no memory that is in use.
    unsafe {
        libc::malloc_trim(0);
    }
}
