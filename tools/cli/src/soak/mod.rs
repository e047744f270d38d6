//! `surefoot soak`: hours of play on a real server, under seeded disorder.

mod disorder;
mod record;

use crate::events::{EventReader, log_command};
use crate::say;
use crate::server_process::ServerProcess;
use anyhow::{Context, Result, ensure};
use disorder::{Disorder, Disturbance, Step};
use record::Record;
use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use surefoot::plugin::paths::Paths;

const POLL_INTERVAL: Duration = Duration::from_millis(50);
/// The event log is begun again after this many events, which keeps it under 20 MB.
const EVENTS_A_LOG: usize = 100_000;

#[derive(clap::Args)]
pub struct Arguments {
    /// The mod's folder. Its stored bakes are damaged on purpose, so use a copy of the server
    #[arg(value_name = "MOD_DIR")]
    mod_directory: PathBuf,
    /// The maps to change between
    #[arg(long, value_delimiter = ',', required = true)]
    maps: Vec<String>,
    /// The game time to play on each server
    #[arg(long, default_value_t = 1.0)]
    hours: f64,
    #[arg(long, default_value_t = 30, value_parser = clap::value_parser!(u8).range(1..=31))]
    bots: u8,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The mean game time between disturbances
    #[arg(long, value_name = "SECONDS", default_value_t = 120, value_parser = clap::value_parser!(u16).range(1..))]
    every: u16,
    /// Disturbances to leave out
    #[arg(long, value_delimiter = ',', value_name = "KINDS")]
    without: Vec<Disturbance>,
    /// A console command to add to the changes of setting, such as one of the mod's own; may be repeated
    #[arg(long, value_name = "COMMAND")]
    also: Vec<String>,
    /// How many servers share the folder
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=4))]
    servers: u8,
    /// A server on which no bot has done anything for this long is hung
    #[arg(long, value_name = "SECONDS", default_value_t = 120)]
    patience: u64,
    /// Where each server's console and last events are left
    #[arg(long, value_name = "DIR", default_value = "soak")]
    out: PathBuf,
    /// The command that starts the server on a map, with its console on standard input
    #[arg(last = true, required = true, value_name = "COMMAND")]
    command: Vec<String>,
}

struct Soak {
    process: ServerProcess,
    disorder: Disorder,
    record: Record,
    steps: VecDeque<Step>,
    /// In game seconds.
    next_disturbance: f64,
    /// The two event logs are used in turn.
    logs: [PathBuf; 2],
    events: EventReader,
    events_in_log: usize,
    /// Polls are counted and not timed, so that a machine that sleeps does not look like a server that hangs.
    silent_polls: u32,
}

impl Soak {
    fn start(arguments: &Arguments, out: &Path, number: u8) -> Result<Self> {
        let logs = ["a", "b"].map(|letter| out.join(format!("events-{number}{letter}.jsonl")));
        let mut disorder = Disorder::new(arguments, arguments.seed.wrapping_add(number.into()));
        let (program, options) = arguments.command.split_first().context("there is no command to start the server")?;
        Ok(Self {
            events: EventReader::create(&logs[0])?,
            process: ServerProcess::start(
                Command::new(program).args(options),
                &out.join(format!("console-{number}.txt")),
            )?,
            steps: disorder.opening().into(),
            next_disturbance: disorder.interval(),
            disorder,
            record: Record::default(),
            logs,
            events_in_log: 0,
            silent_polls: 0,
        })
    }

    fn open_the_log(&mut self) {
        self.process.command(&log_command(&self.logs[0]));
    }

    fn listen(&mut self, patience: Duration) -> Result<()> {
        self.process.new_lines()?.iter().try_for_each(|line| self.record.note_line(line))?;
        self.process.check_running()?;
        let events = self.events.read()?;
        events.iter().try_for_each(|event| self.record.note_event(event))?;
        self.silent_polls = if events.is_empty() { self.silent_polls + 1 } else { 0 };
        ensure!(POLL_INTERVAL * self.silent_polls < patience, "no bot has done anything for {patience:?}");
        self.events_in_log += events.len();
        if self.events_in_log > EVENTS_A_LOG {
            self.logs.reverse();
            (self.events, self.events_in_log) = (EventReader::create(&self.logs[0])?, 0);
            self.open_the_log();
        }
        if self.record.wants_a_sample() {
            self.record.note_memory(self.process.resident_bytes());
        }
        Ok(())
    }

    /// Takes at most one step, so that the server runs some frames between any two.
    fn disturb(&mut self, paths: &Paths) -> Result<()> {
        if self.steps.is_empty() && self.record.seconds >= self.next_disturbance {
            self.next_disturbance = self.record.seconds + self.disorder.interval();
            if let Some((kind, steps)) = self.disorder.next(&self.record.last_bot) {
                self.record.note_disturbance(kind);
                self.steps = steps.into();
            }
        }
        match self.steps.pop_front() {
            Some(Step::Command(line)) => self.process.command(&line),
            Some(Step::OpenTheLog) => self.open_the_log(),
            Some(Step::DamageTheBakeOf(map)) => self.disorder.damage(paths, &map)?,
            None => {}
        }
        Ok(())
    }
}

pub fn run(arguments: &Arguments) -> Result<()> {
    ensure!(arguments.hours > 0.0 && arguments.hours.is_finite(), "--hours must be above zero");
    let paths = Paths::new(arguments.mod_directory.clone());
    for map in &arguments.maps {
        ensure!(
            paths.find_map_file(map, "bsp").is_some(),
            "{} has no maps/{map}.bsp",
            arguments.mod_directory.display()
        );
    }
    let out = std::path::absolute(&arguments.out)?;
    std::fs::create_dir_all(&out).with_context(|| format!("cannot make {}", out.display()))?;
    let mut soaks: Vec<Soak> =
        (1..=arguments.servers).map(|number| Soak::start(arguments, &out, number)).collect::<Result<_>>()?;
    let (seconds, patience) = (arguments.hours * 3600.0, Duration::from_secs(arguments.patience));
    let bar = crate::output::progress_bar(seconds as u64).with_message("soaking");
    let mut outcome = Ok(());
    while outcome.is_ok() && soaks.iter().any(|soak| soak.record.seconds < seconds) {
        std::thread::sleep(POLL_INTERVAL);
        bar.set_position(soaks[0].record.seconds as u64);
        outcome = (1..).zip(&mut soaks).try_for_each(|(number, soak)| {
            soak.listen(patience).and_then(|()| soak.disturb(&paths)).with_context(|| {
                format!("server {number} failed after {:.0} s of play; see {}", soak.record.seconds, out.display())
            })
        });
    }
    bar.finish_and_clear();
    for soak in &soaks {
        say!("{}", soak.record.summary());
    }
    outcome.and_then(|()| soaks.iter().try_for_each(|soak| soak.record.check_memory()))
}
