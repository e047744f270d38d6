//! The `surefoot` console command.

mod bots;
mod insight;
mod marking;

use super::Surefoot;
use super::level::Level;
use super::loader::Patience;
use super::preparation::Cache;
use crate::game::counter_strike::{self, Buying};
use crate::text::Sheet;
use metamod_ffi::Engine;
use std::path::Path;

enum Refusal {
    /// The arguments are not what the command takes.
    Usage,
    Because(String),
}

type Outcome = Result<(), Refusal>;

fn refuse<T>(cause: impl Into<String>) -> Result<T, Refusal> {
    Err(Refusal::Because(cause.into()))
}

pub struct Subcommand {
    pub name: &'static str,
    pub arguments: &'static str,
    summary: &'static str,
    run: fn(&mut Surefoot, &mut Engine, &[&str]) -> Outcome,
}

const fn subcommand(
    name: &'static str,
    arguments: &'static str,
    summary: &'static str,
    run: fn(&mut Surefoot, &mut Engine, &[&str]) -> Outcome,
) -> Subcommand {
    Subcommand { name, arguments, summary, run }
}

pub const SUBCOMMANDS: [Subcommand; 19] = [
    subcommand("add", "[count] [team]", "add bots", Surefoot::add),
    subcommand("kick", "[name|all]", "remove a bot; the newest if none is named", Surefoot::kick),
    subcommand(
        "skill",
        "[level] [name|all]",
        "set the skill of one bot or of all, or list the levels",
        Surefoot::skill,
    ),
    subcommand("status", "", "show the map's state and what each bot is doing", Surefoot::status),
    subcommand("goto", "<name|all> x y z", "send bots to a point, where they wait", Surefoot::go_to),
    subcommand("look", "<name|all> x y z|off", "have bots keep their eyes on a point", Surefoot::look),
    subcommand("mode", "play|tour|hold", "choose what bots do, and end all orders", Surefoot::mode),
    subcommand("bake", "", "bake this map again", Surefoot::bake),
    subcommand("log", "<file>|off", "write events as JSON Lines", Surefoot::log),
    subcommand("watch", "on|off", "add ten snapshots a second to the log", Surefoot::watch),
    subcommand("reload", "", "apply what has changed in the operator's files", Surefoot::reload),
    subcommand("builds", "<file>", "lay a file over ns.cfg or buying.cfg, until the next reload", Surefoot::builds),
    subcommand("show", "path|mesh|off [player]", "draw beams for a player in the game", Surefoot::show),
    subcommand("menu", "[player]", "open the menu for a player in the game", Surefoot::menu),
    subcommand("mark", "<what> [player]", "annotate the map where a player stands or looks", Surefoot::mark),
    subcommand("verify", "[routes]", "have the bots try sampled routes and every link", Surefoot::verify),
    subcommand("perf", "", "show where the frames' time has gone since this was last asked", Surefoot::perf),
    subcommand("version", "", "show the version", Surefoot::version),
    subcommand("help", "", "show this list", Surefoot::help),
];

/// These wait for a stored bake that is on its way, so that a script can use them straight after `reload`, or a
/// frame after `add`.
const NEED_THE_MESH: [&str; 5] = ["status", "goto", "show", "mark", "verify"];

fn running(level: &mut Option<Level>) -> Result<&mut Level, Refusal> {
    level.as_mut().map_or_else(|| refuse("no map is running"), Ok)
}

fn no_arguments(arguments: &[&str]) -> Outcome {
    if arguments.is_empty() { Ok(()) } else { Err(Refusal::Usage) }
}

impl Surefoot {
    /// Takes a line from the console, with `surefoot` or `evobot` as its first word.
    pub(super) fn run_console_command(&mut self, engine: &mut Engine, words: &[String]) {
        self.openings.note_command(words);
        self.roster.notice_new_names(engine);
        match words.split_first() {
            Some((name, words)) if name.eq_ignore_ascii_case("evobot") => self.run_evobot_command(engine, words),
            _ => self.run_command(engine, words.get(1..).unwrap_or_default()),
        }
    }

    pub(super) fn run_command(&mut self, engine: &mut Engine, words: &[String]) {
        let words: Vec<&str> = words.iter().map(String::as_str).collect();
        let (name, arguments) = words.split_first().unwrap_or((&"help", &[]));
        let Some(command) = SUBCOMMANDS.iter().find(|command| command.name.eq_ignore_ascii_case(name)) else {
            return log::error!("there is no command `{name}`. `surefoot help` lists them.");
        };
        self.settings.refresh(engine, &mut self.play_settings);
        if let Some(level) = self.level.as_mut().filter(|_| NEED_THE_MESH.contains(&command.name)) {
            level.poll(Patience::None, &mut self.roster, &mut self.events);
        }
        match (command.run)(self, engine, arguments) {
            Ok(()) => {}
            Err(Refusal::Because(cause)) => log::error!("{cause}."),
            Err(Refusal::Usage) => log::error!(
                "`{}` does not fit `{}`.",
                words.join(" "),
                format!("surefoot {} {}", command.name, command.arguments).trim()
            ),
        }
    }

    fn bake(&mut self, engine: &mut Engine, arguments: &[&str]) -> Outcome {
        no_arguments(arguments)?;
        self.is_parked = false;
        running(&mut self.level)?.load(engine, &self.paths, &self.game, Cache::Replace, &mut self.events);
        Ok(())
    }

    fn reload(&mut self, engine: &mut Engine, arguments: &[&str]) -> Outcome {
        no_arguments(arguments)?;
        self.is_parked = false;
        self.read_files(engine);
        log::info!("Read the settings, names, skills, sizes and rules.");
        self.reload_the_mesh(engine);
        Ok(())
    }

    fn builds(&mut self, engine: &mut Engine, arguments: &[&str]) -> Outcome {
        let [file] = arguments else { return Err(Refusal::Usage) };
        let buys = self.game.definition.rules_name == counter_strike::DEFINITION.rules_name && self.level.is_some();
        if self.natural_selection().is_none() && !buys {
            return refuse("no map of Natural Selection or Counter-Strike is running");
        }
        let file = super::files::read(Path::new(file)).or_else(|fault| refuse(fault.to_string()))?;
        if buys {
            let mut buying = self.files.read_buying(&self.paths, &self.game.rules).unwrap_or_else(Buying::built_in);
            super::files::report(buying.read(&file, &self.game.rules, &mut Sheet::default()));
            self.files.buying = buying.into();
        } else {
            let mut playbook = self.files.read_playbook(&self.paths).unwrap_or_default();
            super::files::report(playbook.read(&file, &mut Sheet::default()));
            self.files.playbook = playbook.into();
        }
        self.configure_the_match(engine);
        Ok(())
    }

    pub(super) fn reload_the_mesh(&mut self, engine: &Engine) {
        if let Some(level) = self.level.as_mut().filter(|level| level.was_asked_for()) {
            level.load(engine, &self.paths, &self.game, Cache::Use, &mut self.events);
        }
    }

    fn version(&mut self, _: &mut Engine, arguments: &[&str]) -> Outcome {
        no_arguments(arguments).inspect(|()| log::info!("Surefoot {}", crate::VERSION))
    }

    fn help(&mut self, _: &mut Engine, _: &[&str]) -> Outcome {
        for command in &SUBCOMMANDS {
            log::info!("surefoot {:<28} {}", format!("{} {}", command.name, command.arguments), command.summary);
        }
        Ok(())
    }
}
