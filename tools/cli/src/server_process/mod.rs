//! A server's process and its console. The command that starts it may be a script with processes under it.

#[cfg(target_os = "linux")]
mod family;

use anyhow::{Context, Result, bail};
use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

/// Together, how long a server has to quit before it is killed.
const QUIT_POLLS: usize = 500;
const QUIT_POLL_INTERVAL: Duration = Duration::from_millis(20);
const LAST_LINES: usize = 8;

pub struct ServerProcess {
    child: Child,
    console_path: PathBuf,
    console: BufReader<File>,
    /// The start of a line whose end has not been written yet.
    partial: Vec<u8>,
}

impl ServerProcess {
    /// What it prints goes to the file `console`.
    pub fn start(command: &mut Command, console: &Path) -> Result<Self> {
        let output = File::create(console).with_context(|| format!("cannot write {}", console.display()))?;
        let (console_path, console) = (console.into(), BufReader::new(File::open(console)?));
        command.stdin(Stdio::piped()).stdout(output.try_clone()?).stderr(output);
        let child = command.spawn().with_context(|| format!("cannot run {}", command.get_program().display()))?;
        Ok(Self { child, console_path, console, partial: Vec::new() })
    }

    /// A server that has gone is noticed by `check_running`.
    pub fn command(&mut self, line: &str) {
        let _ = self.child.stdin.as_mut().map(|console| console.write_all(format!("{line}\n").as_bytes()));
    }

    pub fn check_running(&mut self) -> Result<()> {
        match self.child.try_wait()? {
            Some(status) => bail!("the server stopped ({status}). Its last lines were:\n{}", self.last_words()),
            None => Ok(()),
        }
    }

    /// The whole lines that it has printed since this was last called.
    pub fn new_lines(&mut self) -> Result<Vec<String>> {
        let mut lines = Vec::new();
        while self.console.read_until(b'\n', &mut self.partial)? > 0 && self.partial.ends_with(b"\n") {
            lines.push(String::from_utf8_lossy(&std::mem::take(&mut self.partial)).trim().into());
        }
        Ok(lines)
    }

    pub fn last_words(&self) -> String {
        let console = std::fs::read(&self.console_path).unwrap_or_default();
        let console = String::from_utf8_lossy(&console);
        let lines: Vec<&str> = console.lines().collect();
        lines[lines.len().saturating_sub(LAST_LINES)..].join("\n")
    }
}

impl Drop for ServerProcess {
    fn drop(&mut self) {
        self.command("quit");
        for _ in 0..QUIT_POLLS {
            if !matches!(self.child.try_wait(), Ok(None)) {
                return;
            }
            std::thread::sleep(QUIT_POLL_INTERVAL);
        }
        #[cfg(target_os = "linux")]
        self.kill_the_family();
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}
