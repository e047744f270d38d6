//! Keeps a command in a file that runs on every map from adding its bots again each time.
//!
//! The engine does not say whether a command was typed or came from a file. So each that adds bots in a map's first
//! seconds is an `Order`, and the same order in a later map's first seconds only replaces the bots that have gone.

use super::paths::find_ignoring_case;
use crate::text::TextFile;
use metamod_ffi::Engine;
use std::path::{Path, PathBuf};

/// By the engine's clock, which starts at 1. AMX Mod X runs a map's own file about 6 s after the others.
const OPENING_SECONDS: f32 = 10.0;
/// How many files are followed from one of the server's own.
const MAX_FILES: usize = 64;

#[derive(Debug, Clone, PartialEq)]
pub(super) struct Order {
    /// In lower case, with one space between words.
    pub line: String,
    /// How many like it came before it in its opening, so that a line that is given twice counts twice.
    turn: usize,
    /// It is in a file that the engine or the game runs.
    pub is_filed: bool,
}

#[derive(Default)]
pub(super) struct Openings {
    /// The console command that is running, as in an order.
    command: String,
    /// Those that have added bots in this opening.
    given: Vec<String>,
    /// It has been said in this opening why an order adds fewer bots than it names.
    pub is_explained: bool,
}

/// The commands of each file that the server runs by itself, with those of the files that it runs in turn.
pub(super) struct ServerFiles(Vec<Vec<String>>);

fn plain<'a>(words: impl Iterator<Item = &'a str>) -> String {
    words.map(|word| word.trim_matches('"').to_lowercase()).collect::<Vec<_>>().join(" ")
}

fn gather(folder: &Path, name: &str, seen: &mut Vec<PathBuf>, commands: &mut Vec<String>) {
    let is_new = |path: &PathBuf| seen.len() < MAX_FILES && !seen.contains(path);
    let Some(Ok(file)) = find_ignoring_case(folder, name).filter(is_new).map(|path| TextFile::read(&path)) else {
        return;
    };
    seen.push(file.path.clone());
    for command in file.lines().flat_map(|(_, line)| line.split("//").next().unwrap_or_default().split(';')) {
        let command = plain(command.split_whitespace());
        match command.strip_prefix("exec ") {
            Some(name) => gather(folder, name, seen, commands),
            None => commands.push(command),
        }
    }
}

impl ServerFiles {
    pub fn read(engine: &Engine) -> Self {
        let commands_of = |cvar| {
            let (name, mut commands) = (engine.cvar_text(cvar).unwrap_or_default(), Vec::new());
            gather(&engine.game_directory(), &name, &mut Vec::new(), &mut commands);
            commands
        };
        Self([c"servercfgfile", c"lservercfgfile", c"mapchangecfgfile"].map(commands_of).into())
    }

    /// How often one run of a file gives a line.
    fn count(&self, line: &str) -> usize {
        self.0.iter().map(|commands| commands.iter().filter(|command| *command == line).count()).max().unwrap_or(0)
    }

    /// Whether the operator has since changed the line that gave an order, or taken it out.
    pub fn have_dropped(&self, order: &Order) -> bool {
        order.is_filed && self.count(&order.line) <= order.turn
    }
}

impl Openings {
    pub fn note_command(&mut self, words: &[String]) {
        self.command = plain(words.iter().map(String::as_str));
    }

    /// What comes before a map belongs to its opening.
    pub fn end_map(&mut self) {
        self.given.clear();
        self.is_explained = false;
    }

    pub fn is_open(engine: &Engine, has_a_map: bool) -> bool {
        !has_a_map || engine.time() < OPENING_SECONDS
    }

    /// The running command as an order. A file may run several times for one map, and gives the same orders each time.
    pub fn take_order(&mut self, files: &ServerFiles) -> Order {
        let (line, in_a_file) = (self.command.clone(), files.count(&self.command));
        let earlier = self.given.iter().filter(|given| **given == line).count();
        self.given.push(line.clone());
        Order { line, turn: earlier.checked_rem(in_a_file).unwrap_or(earlier), is_filed: in_a_file > 0 }
    }
}
