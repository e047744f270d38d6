//! The processor that a plugin's threads share with the server.

/// Lets any ordinary thread, such as a game's, go before this one and before those that it starts. False where the system
/// has no way to say that for all of them.
pub fn work_in_the_background() -> bool {
    #[cfg(target_os = "linux")]
    {
        /// On a core that is busy, such a thread still gets about a tenth of the time.
        const NICENESS: libc::c_int = 10;
        // SAFETY: it takes no pointer. On Linux, it concerns the calling thread alone.
        unsafe { libc::setpriority(libc::PRIO_PROCESS, 0, NICENESS) == 0 }
    }
    #[cfg(not(target_os = "linux"))]
    false
}
