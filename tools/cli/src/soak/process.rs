//! A server that was started by the operator's own command, which may be a script with processes under it.

use anyhow::{Context, Result, bail};
use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessesToUpdate, System};

const QUIT_POLLS: usize = 50;
const QUIT_POLL_INTERVAL: Duration = Duration::from_millis(100);

pub struct ServerProcess {
    child: Child,
    console: BufReader<File>,
    /// The start of a line whose end has not been written yet.
    partial: Vec<u8>,
    system: System,
}

impl ServerProcess {
    pub fn start(command: &[String], console: &Path) -> Result<Self> {
        let output = File::create(console).with_context(|| format!("cannot write {}", console.display()))?;
        let (program, arguments) = command.split_first().context("there is no command to start the server")?;
        let console = BufReader::new(File::open(console)?);
        let mut command = Command::new(program);
        command.args(arguments).stdin(Stdio::piped()).stdout(output.try_clone()?).stderr(output);
        let child = command.spawn().with_context(|| format!("cannot run {program}"))?;
        Ok(Self { child, console, partial: Vec::new(), system: System::new() })
    }

    /// A server that has gone is noticed by `check_running`.
    pub fn command(&mut self, line: &str) {
        let _ = self.child.stdin.as_mut().map(|console| console.write_all(format!("{line}\n").as_bytes()));
    }

    pub fn check_running(&mut self) -> Result<()> {
        match self.child.try_wait()? {
            Some(status) => bail!("it stopped ({status})"),
            None => Ok(()),
        }
    }

    pub fn new_lines(&mut self) -> Result<Vec<String>> {
        let mut lines = Vec::new();
        while self.console.read_until(b'\n', &mut self.partial)? > 0 && self.partial.ends_with(b"\n") {
            lines.push(String::from_utf8_lossy(&std::mem::take(&mut self.partial)).trim().into());
        }
        Ok(lines)
    }

    /// The command's process, and all that it has started.
    fn family(&mut self) -> Vec<&Process> {
        let wanted = ProcessRefreshKind::nothing().without_tasks().with_memory();
        self.system.refresh_processes_specifics(ProcessesToUpdate::All, true, wanted);
        let (system, root) = (&self.system, Pid::from_u32(self.child.id()));
        let is_ours = |process: &&Process| {
            std::iter::successors(Some(process.pid()), |&pid| system.process(pid)?.parent()).any(|pid| pid == root)
        };
        system.processes().values().filter(is_ours).collect()
    }

    /// Of the largest process, which is the engine.
    pub fn resident_bytes(&mut self) -> u64 {
        self.family().into_iter().map(Process::memory).max().unwrap_or(0)
    }
}

impl Drop for ServerProcess {
    fn drop(&mut self) {
        self.command("quit");
        for _ in 0..QUIT_POLLS {
            if self.check_running().is_err() {
                return;
            }
            std::thread::sleep(QUIT_POLL_INTERVAL);
        }
        self.family().into_iter().for_each(|process| _ = process.kill());
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}
