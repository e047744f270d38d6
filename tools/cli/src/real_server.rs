//! Runs a real dedicated server, and talks to it through its console and the plugin's event log.

use crate::events::EventReader;
use anyhow::{Context, Result, bail, ensure};
use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use surefoot::plugin::paths::Paths;

const POLL_INTERVAL: Duration = Duration::from_millis(20);
const QUIT_TIME: Duration = Duration::from_secs(10);

#[derive(clap::Args)]
#[command(next_help_heading = "On a real server")]
pub struct ServerOptions {
    /// The folder of a ReHLDS, HLDS or Xash3D server that has the plugin and the map [default: the headless host]
    #[arg(long, value_name = "DIR")]
    pub server: Option<PathBuf>,
    /// The mod's folder within it
    #[arg(long = "mod", value_name = "NAME", default_value = "valve")]
    mod_name: String,
    /// A program that starts the server, run as `PROGRAM DIR MOD MAP` with the console on standard input
    #[arg(long, value_name = "PROGRAM", env = "SUREFOOT_LAUNCHER")]
    launcher: Option<PathBuf>,
}

pub struct RealServer {
    child: Child,
    pub events: EventReader,
    console: BufReader<File>,
    folder: tempfile::TempDir,
}

impl ServerOptions {
    pub fn mod_folder(&self, directory: &Path) -> PathBuf {
        directory.join(&self.mod_name)
    }

    fn command(&self, directory: &Path, map: &str) -> Result<Command> {
        if let Some(launcher) = &self.launcher {
            let mut command = Command::new(launcher);
            command.arg(directory).args([&self.mod_name, map]);
            return Ok(command);
        }
        let engine = ["hlds_linux", "xash"].into_iter().map(|name| directory.join(name)).find(|path| path.exists());
        let mut command =
            Command::new(engine.with_context(|| format!("{} has neither hlds_linux nor xash", directory.display()))?);
        command.current_dir(directory).env("LD_LIBRARY_PATH", directory);
        command.args([
            "-game",
            &self.mod_name,
            "-nomaster",
            "-insecure",
            "-ip",
            "127.0.0.1",
            "+ip",
            "127.0.0.1",
            "+sv_lan",
            "1",
        ]);
        command.args(["+maxplayers", "32", "+map", map]);
        Ok(command)
    }
}

impl RealServer {
    pub fn start(options: &ServerOptions, directory: &Path, map: &str, log: Option<&Path>) -> Result<Self> {
        let directory = directory.canonicalize().with_context(|| format!("cannot open {}", directory.display()))?;
        let game = directory.join(&options.mod_name);
        ensure!(
            Paths::new(game.clone()).find_map_file(map, "bsp").is_some(),
            "{} has no maps/{map}.bsp; copy the map there first",
            game.display()
        );
        let folder = tempfile::tempdir()?;
        let log = log.map_or(Ok(folder.path().join("events.jsonl")), std::path::absolute)?;
        let (events, console) = (EventReader::create(&log)?, File::create(folder.path().join("console.txt"))?);
        let mut command = options.command(&directory, map)?;
        let child = command.stdin(Stdio::piped()).stdout(console.try_clone()?).stderr(console).spawn();
        let mut server = Self {
            child: child.with_context(|| format!("cannot run {}", command.get_program().display()))?,
            events,
            console: BufReader::new(File::open(folder.path().join("console.txt"))?),
            folder,
        };
        server.command(&format!("surefoot log \"{}\"", log.display()));
        Ok(server)
    }

    /// A server that has gone is noticed by `wait`.
    pub fn command(&mut self, line: &str) {
        let _ = self.child.stdin.as_mut().map(|console| writeln!(console, "{line}"));
    }

    /// The whole lines that it has printed since this was last called.
    pub fn read_console(&mut self) -> Result<String> {
        let mut text = Vec::new();
        while self.console.read_until(b'\n', &mut text)? > 0 {}
        let whole = text.iter().rposition(|&byte| byte == b'\n').map_or(0, |last| last + 1);
        self.console.seek_relative(whole as i64 - text.len() as i64)?;
        Ok(String::from_utf8_lossy(&text[..whole]).into())
    }

    pub fn last_words(&self) -> String {
        let console = std::fs::read(self.folder.path().join("console.txt")).unwrap_or_default();
        let console = String::from_utf8_lossy(&console);
        let lines: Vec<&str> = console.lines().collect();
        lines[lines.len().saturating_sub(8)..].join("\n")
    }

    /// Lets the server run for a moment.
    pub fn wait(&mut self) -> Result<()> {
        std::thread::sleep(POLL_INTERVAL);
        match self.child.try_wait()? {
            Some(status) => bail!("the server stopped ({status}). Its last lines were:\n{}", self.last_words()),
            None => Ok(()),
        }
    }
}

impl Drop for RealServer {
    fn drop(&mut self) {
        self.command("quit");
        let asked = Instant::now();
        while asked.elapsed() < QUIT_TIME && self.wait().is_ok() {}
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}
