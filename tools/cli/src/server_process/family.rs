//! A process and all that it has started.

use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessesToUpdate, System};

fn map_members<T>(root: u32, read: impl Fn(&Process) -> T) -> Vec<T> {
    let (mut system, root) = (System::new(), Pid::from_u32(root));
    let wanted = ProcessRefreshKind::nothing().without_tasks().with_memory();
    system.refresh_processes_specifics(ProcessesToUpdate::All, true, wanted);
    let is_member = |process: &&Process| {
        std::iter::successors(Some(process.pid()), |&pid| system.process(pid)?.parent()).any(|pid| pid == root)
    };
    system.processes().values().filter(is_member).map(read).collect()
}

impl super::ServerProcess {
    /// Of the largest process, which is the engine.
    pub fn resident_bytes(&self) -> u64 {
        map_members(self.child.id(), Process::memory).into_iter().max().unwrap_or(0)
    }

    pub(super) fn kill_the_family(&self) {
        map_members(self.child.id(), Process::kill);
    }
}
