//! The `surefoot` console command.

use super::Surefoot;
use super::beams::{Overlay, Subject};
use super::level::Level;
use super::loader::Cache;
use super::quota::{Fill, MAX_PLAYERS};
use super::roster::{Member, Reason};
use super::seat::Life;
use crate::bot::Mode;
use crate::text::{Sheet, TextFile, alternatives, parse_number};
use glam::Vec3;
use metamod_ffi::{Engine, abi::flags};
use std::path::Path;

const DEFAULT_VERIFY_ROUTES: usize = 100;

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

pub const SUBCOMMANDS: [Subcommand; 17] = [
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
    subcommand("reload", "", "read all of the operator's files again", Surefoot::reload),
    subcommand("builds", "<file>", "lay other build orders over ns.cfg, until the next reload", Surefoot::builds),
    subcommand("show", "path|mesh|off [player]", "draw beams for a player in the game", Surefoot::show),
    subcommand("verify", "[routes]", "have the bots try sampled routes and every link", Surefoot::verify),
    subcommand("perf", "", "show where the frames' time has gone since this was last asked", Surefoot::perf),
    subcommand("version", "", "show the version", Surefoot::version),
    subcommand("help", "", "show this list", Surefoot::help),
];

fn running(level: &mut Option<Level>) -> Result<&mut Level, Refusal> {
    level.as_mut().map_or_else(|| refuse("no map is running"), Ok)
}

fn no_arguments(arguments: &[&str]) -> Outcome {
    if arguments.is_empty() { Ok(()) } else { Err(Refusal::Usage) }
}

fn name_and_point(arguments: &[&str]) -> Result<(String, Vec3), Refusal> {
    let [name @ .., x, y, z] = arguments else { return Err(Refusal::Usage) };
    let [x, y, z] =
        [x, y, z].map(|word| parse_number(word).filter(|number| number.abs() <= 65_536.0).ok_or(Refusal::Usage));
    Ok((Some(name.join(" ")).filter(|name| !name.is_empty()).ok_or(Refusal::Usage)?, Vec3::new(x?, y?, z?)))
}

fn is_meant(member: &Member, name: &str) -> bool {
    name.eq_ignore_ascii_case("all") || member.answers_to(name)
}

fn nobody_called(name: &str) -> Outcome {
    if name.eq_ignore_ascii_case("all") {
        refuse("there are no bots")
    } else {
        refuse(format!("there is no bot called `{name}`"))
    }
}

impl Surefoot {
    pub(super) fn run_command(&mut self, engine: &mut Engine, words: &[String]) {
        let words: Vec<&str> = words.iter().map(String::as_str).collect();
        let (name, arguments) = words.split_first().unwrap_or((&"help", &[]));
        let Some(command) = SUBCOMMANDS.iter().find(|command| command.name.eq_ignore_ascii_case(name)) else {
            return log::error!("there is no command `{name}`. `surefoot help` lists them.");
        };
        self.settings.refresh(engine);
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

    fn add(&mut self, engine: &mut Engine, arguments: &[&str]) -> Outcome {
        let is_team =
            |word: &str| word.len() <= 16 && word.chars().all(|c| c.is_ascii_alphanumeric() || "_-".contains(c));
        let (count, team) = match *arguments {
            [] => ("1", None),
            [team] if team.starts_with(char::is_alphabetic) => ("1", Some(team)),
            [count] => (count, None),
            [count, team] => (count, Some(team)),
            _ => return Err(Refusal::Usage),
        };
        let count =
            count.parse::<usize>().ok().filter(|&count| count > 0 && team.is_none_or(is_team)).ok_or(Refusal::Usage)?;
        let team = team.map(|word| self.game.team_named(&word.to_lowercase())).transpose().or_else(refuse)?;
        let team = team.as_deref();
        let slots = if self.level.is_some() { engine.max_clients() } else { MAX_PLAYERS };
        // Bots that are there only for the quota give way.
        let others = engine.clients().filter(|&client| self.roster.member_at(client).is_none()).count();
        let asked_for = self.roster.members.iter().filter(|member| member.reason == Reason::Operator).count();
        let added = count.min(slots.saturating_sub(others + asked_for + self.settings.free_slots));
        (0..added).for_each(|_| self.roster.enrol(engine, team, Reason::Operator, &self.settings.name_prefix));
        match &self.level {
            _ if added < count => {
                let kept = match self.settings.free_slots {
                    0 => String::new(),
                    kept => format!(", of which sf_free_slots keeps {kept} for people"),
                };
                return refuse(format!(
                    "the server is full, with {slots} slots{kept}: {added} of {count} bots were added"
                ));
            }
            Some(_) => log::info!("Adding {added} bot{}.", if added == 1 { "" } else { "s" }),
            None => log::info!("No map is running yet, so the bots will join when one starts."),
        }
        Ok(())
    }

    fn kick(&mut self, engine: &mut Engine, arguments: &[&str]) -> Outcome {
        let newest = self.roster.members.last().map_or("all".into(), |member| member.name.clone());
        let name = if arguments.is_empty() { newest } else { arguments.join(" ") };
        let is_filler = |member: &Member| member.reason == Reason::Quota && is_meant(member, &name);
        let would_come_back = self.settings.fill != Fill::Manual && self.roster.members.iter().any(is_filler);
        match self.roster.kick(engine, |member| is_meant(member, &name)) {
            0 => return nobody_called(&name),
            count => log::info!("Removed {count} bot{}.", if count == 1 { "" } else { "s" }),
        }
        if would_come_back {
            self.settings.fill = Fill::Manual;
            engine.set_cvar(c"sf_fill", "manual");
            log::info!("sf_fill is now manual, as the quota would undo that.");
        }
        Ok(())
    }

    fn skill(&mut self, engine: &mut Engine, arguments: &[&str]) -> Outcome {
        let levels = alternatives(self.settings.skills.names());
        let Some((level, name)) = arguments.split_first().map(|(level, name)| (level.to_lowercase(), name.join(" ")))
        else {
            log::info!("The skill is {}. It can be {levels}.", self.settings.skill);
            return Ok(());
        };
        if self.settings.skills.named(&level).is_none() {
            return refuse(format!("there is no level `{level}`. It can be {levels}"));
        }
        if name.is_empty() || name.eq_ignore_ascii_case("all") {
            engine.set_cvar(c"sf_skill", &level);
            self.settings.skill = level;
            self.evobot.iter_mut().for_each(|evobot| evobot.level = None);
            self.roster.members.iter_mut().for_each(|member| member.skill = None);
        } else {
            let Some(member) = self.roster.members.iter_mut().find(|member| member.answers_to(&name)) else {
                return nobody_called(&name);
            };
            member.skill = Some(level);
        }
        self.hand_out_skills();
        Ok(())
    }

    fn status(&mut self, _: &mut Engine, arguments: &[&str]) -> Outcome {
        no_arguments(arguments)?;
        let map = match &self.level {
            None => "no map is running".into(),
            Some(level) if self.is_parked => format!("{} is parked after a panic", level.name),
            Some(Level { name, baking: Some(baking), .. }) => {
                format!("{name} is baking, {:.0}% done", baking.percent_done())
            }
            Some(Level { name, ground: Some(_), .. }) => format!("{name} is ready"),
            Some(level) if level.was_asked_for() => format!("{} could not be loaded", level.name),
            Some(level) => format!("{} is loaded when a bot is added", level.name),
        };
        log::info!(
            "{map}; mode {}; bots: {}",
            format!("{:?}", self.settings.mode).to_lowercase(),
            self.roster.members.len()
        );
        self.game.plans().iter().for_each(|line| log::info!("{line}"));
        for member in &self.roster.members {
            let activity = member.seat.as_ref().map_or("waiting to join".into(), |seat| match seat.life {
                Life::Alive { .. } => seat.tactics.activity().unwrap_or_else(|| member.bot.activity()),
                Life::Dead { .. } => "dead".into(),
            });
            let evobots =
                self.evobot.as_ref().and_then(|evobot| evobot.level.as_deref()).filter(|_| member.skill.is_none());
            log::info!("  {:<16} {activity} ({})", member.name, evobots.unwrap_or(member.level(&self.settings)));
        }
        Ok(())
    }

    fn go_to(&mut self, _: &mut Engine, arguments: &[&str]) -> Outcome {
        let (name, point) = name_and_point(arguments)?;
        if running(&mut self.level)?
            .ground
            .as_ref()
            .and_then(|ground| ground.nav.graphs().next())
            .is_some_and(|graph| graph.locate(point).is_none())
        {
            return refuse(format!("there is no floor that a bot can reach at {} {} {}", point.x, point.y, point.z));
        }
        let chosen = self.roster.members.iter_mut().filter(|member| is_meant(member, &name));
        match chosen.map(|member| member.bot.order_to(point)).count() {
            0 => nobody_called(&name),
            _ => Ok(()),
        }
    }

    fn look(&mut self, _: &mut Engine, arguments: &[&str]) -> Outcome {
        let (name, point) = match arguments {
            [name @ .., last] if last.eq_ignore_ascii_case("off") && !name.is_empty() => (name.join(" "), None),
            _ => name_and_point(arguments).map(|(name, point)| (name, Some(point)))?,
        };
        let chosen = self.roster.members.iter_mut().filter(|member| is_meant(member, &name));
        match chosen.map(|member| member.bot.watched = point).count() {
            0 => nobody_called(&name),
            _ => Ok(()),
        }
    }

    fn mode(&mut self, engine: &mut Engine, arguments: &[&str]) -> Outcome {
        let [name] = arguments else { return Err(Refusal::Usage) };
        self.settings.mode = Mode::from_name(name).ok_or(Refusal::Usage)?;
        engine.set_cvar(c"sf_mode", &name.to_lowercase());
        self.roster.members.iter_mut().for_each(|member| member.bot.cancel_order());
        Ok(())
    }

    fn bake(&mut self, engine: &mut Engine, arguments: &[&str]) -> Outcome {
        no_arguments(arguments)?;
        running(&mut self.level)?.load(engine, &self.paths, Cache::Replace, &mut self.roster, &mut self.events);
        Ok(())
    }

    fn log(&mut self, _: &mut Engine, arguments: &[&str]) -> Outcome {
        match *arguments {
            ["off"] => self.events.close(),
            [file] => {
                self.events.open(Path::new(file)).or_else(|error| refuse(format!("cannot write to {file}: {error}")))?
            }
            _ => return Err(Refusal::Usage),
        }
        Ok(())
    }

    fn watch(&mut self, _: &mut Engine, arguments: &[&str]) -> Outcome {
        self.watch = match *arguments {
            ["on"] => Some(super::watch::Watch::default()),
            ["off"] => None,
            _ => return Err(Refusal::Usage),
        };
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

    fn builds(&mut self, _: &mut Engine, arguments: &[&str]) -> Outcome {
        let [file] = arguments else { return Err(Refusal::Usage) };
        let Some(ns) = &self.ns else { return refuse("no map of Natural Selection is running") };
        let file = TextFile::read(Path::new(file)).or_else(|fault| refuse(fault.to_string()))?;
        let mut playbook = self.files.read_playbook(&self.paths).unwrap_or_default();
        super::files::report(playbook.read(&file, &mut Sheet::default()));
        ns.set_playbook(playbook);
        Ok(())
    }

    pub(super) fn reload_the_mesh(&mut self, engine: &Engine) {
        if let Some(level) = self.level.as_mut().filter(|level| level.was_asked_for()) {
            level.load(engine, &self.paths, Cache::Use, &mut self.roster, &mut self.events);
        }
    }

    fn show(&mut self, engine: &mut Engine, arguments: &[&str]) -> Outcome {
        let (subject, name) = match arguments {
            ["off"] => (None, String::new()),
            ["path", name @ ..] => (Some(Subject::Path), name.join(" ")),
            ["mesh", name @ ..] => (Some(Subject::Mesh), name.join(" ")),
            _ => return Err(Refusal::Usage),
        };
        let level = running(&mut self.level)?;
        level.overlay = None;
        let Some(subject) = subject else { return Ok(()) };
        let is_viewer = |vars: &metamod_ffi::abi::EntVars| match name.is_empty() {
            true => vars.flags & flags::FAKE_CLIENT == 0,
            false => engine.string(vars.netname).eq_ignore_ascii_case(&name),
        };
        let Some(viewer) = engine.clients().find(|client| engine.vars(client.entity()).is_some_and(is_viewer)) else {
            return refuse(if name.is_empty() {
                "there is no person in the game to show it to".into()
            } else {
                format!("there is no player called `{name}`")
            });
        };
        if !engine.can_draw_beams() {
            return refuse(
                "the game's beam sprite has not been seen to load; if Surefoot was loaded on this map, change the level",
            );
        }
        level.overlay = Some(Overlay::new(viewer, subject));
        Ok(())
    }

    fn verify(&mut self, engine: &mut Engine, arguments: &[&str]) -> Outcome {
        let routes = match *arguments {
            [] => DEFAULT_VERIFY_ROUTES,
            [routes] => routes.parse::<u16>().or(Err(Refusal::Usage))?.into(),
            _ => return Err(Refusal::Usage),
        };
        running(&mut self.level)?.pending_inspection = Some(routes);
        if self.roster.members.is_empty() { self.add(engine, &[]) } else { Ok(()) }
    }

    fn perf(&mut self, _: &mut Engine, arguments: &[&str]) -> Outcome {
        no_arguments(arguments).inspect(|()| self.stopwatch.take_report().iter().for_each(|line| log::info!("{line}")))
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
