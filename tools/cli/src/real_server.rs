//! Runs a real dedicated server, and talks to it through its console and the plugin's event log.

use crate::events::{EventReader, log_command};
use crate::server_process::ServerProcess;
use anyhow::{Context, Error, Result, anyhow, bail, ensure};
use serde_json::Value;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use surefoot::plugin::paths::Paths;

const POLL_INTERVAL: Duration = Duration::from_millis(20);
/// A plugin that is loaded, and has been asked for bots, logs something well within this.
pub const LONGEST_SILENCE: Duration = Duration::from_secs(60);

#[derive(clap::Args)]
#[command(next_help_heading = "On a real server")]
pub struct ServerOptions {
    /// The folder of a ReHLDS, HLDS or Xash3D server that has the plugin and the map [default: the headless host]
    #[arg(long, value_name = "DIR")]
    pub server: Option<PathBuf>,
    /// The mod's folder within it
    #[arg(long = "mod", value_name = "NAME", default_value = "valve")]
    pub mod_name: String,
    /// A program that starts the server, run as `PROGRAM DIR MOD MAP` with the console on standard input
    #[arg(long, value_name = "PROGRAM", env = "SUREFOOT_LAUNCHER")]
    launcher: Option<PathBuf>,
}

pub struct RealServer {
    pub process: ServerProcess,
    events: EventReader,
    /// Holds the console's file, so it is dropped last.
    _folder: tempfile::TempDir,
}

impl ServerOptions {
    pub fn mod_folder(&self, directory: &Path) -> PathBuf {
        directory.join(&self.mod_name)
    }

    /// The name of the mod that will be played. The headless host has only one.
    pub fn mod_in_play(&self) -> &str {
        if self.server.is_some() { &self.mod_name } else { crate::hosted::MOD }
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
        let game = options.mod_folder(&directory);
        ensure!(
            Paths::new(game.clone()).find_map_file(map, "bsp").is_some(),
            "{} has no maps/{map}.bsp; copy the map there first",
            game.display()
        );
        let folder = tempfile::tempdir()?;
        let log = log.map_or(Ok(folder.path().join("events.jsonl")), std::path::absolute)?;
        let events = EventReader::create(&log)?;
        let mut process =
            ServerProcess::start(&mut options.command(&directory, map)?, &folder.path().join("console.txt"))?;
        process.command(&log_command(&log));
        Ok(Self { process, events, _folder: folder })
    }

    /// A server that has gone is noticed by `wait`.
    pub fn command(&mut self, line: &str) {
        self.process.command(line);
    }

    /// The error for a plugin that has logged nothing for too long.
    pub fn silence(&self) -> Error {
        anyhow!(
            "the plugin does not answer; is it installed? The server's last lines were:\n{}",
            self.process.last_words()
        )
    }

    /// Lets the server run for a moment, and returns the events since this was last called.
    pub fn wait(&mut self) -> Result<Vec<Value>> {
        std::thread::sleep(POLL_INTERVAL);
        self.process.check_running()?;
        let events = self.events.read()?;
        if let Some(failure) = events.iter().find(|event| event["event"] == "nav_failed") {
            bail!("the plugin cannot use the map: {}", failure["cause"].as_str().unwrap_or_default());
        }
        Ok(events)
    }
}
