//! The subcommands that show what the bots are doing, and how well.

use super::marking::find_player;
use super::{Outcome, Refusal, no_arguments, refuse, running};
use crate::plugin::beams::{Overlay, Subject};
use crate::plugin::level::{Attempt, Level};
use crate::plugin::navigation::Navigation;
use crate::plugin::open_menus::Warrant;
use crate::plugin::roster::Member;
use crate::plugin::seat::Life;
use crate::plugin::watch::Watch;
use crate::plugin::{Surefoot, senses};
use crate::text::parse_switch;
use metamod_ffi::Engine;
use metamod_ffi::abi::flags;
use std::path::Path;

const DEFAULT_VERIFY_ROUTES: usize = 100;

impl Surefoot {
    pub(super) fn status(&mut self, engine: &mut Engine, arguments: &[&str]) -> Outcome {
        no_arguments(arguments)?;
        let map = match &self.level {
            None => "no map is running".into(),
            Some(level) if self.is_parked => format!("{} is parked after a panic", level.name),
            Some(Level { name, attempt: Attempt::Loading(_, baking), .. }) => {
                format!("{name} is baking, {:.0}% done", baking.percent_done())
            }
            Some(Level { name, navigation: Some(navigation), .. }) if navigation.tactics.is_under_way() => {
                format!("{name} is ready, and is baking its tactics")
            }
            Some(Level { name, navigation: Some(_), .. }) => format!("{name} is ready"),
            Some(level) if level.was_asked_for() => format!("{} could not be loaded", level.name),
            Some(level) => format!("{} is loaded when a bot is added", level.name),
        };
        log::info!(
            "{map}; mode {}; bots: {}",
            crate::plugin::settings::name_of(self.settings.mode, &crate::bot::Mode::NAMES),
            self.roster.members.len()
        );
        self.level.iter().flat_map(|level| level.game.plans()).for_each(|line| log::info!("{line}"));
        let bodies = self.roster.members.iter().filter_map(|member| self.describe_the_body(engine, member));
        bodies.for_each(|line| log::info!("{line}"));
        for member in &self.roster.members {
            let activity = match (&member.seat, &self.level) {
                (None, Some(level)) => level.admission.describe_the_wait(engine.time().into()),
                (None, None) => "waiting to join".into(),
                (Some(seat), _) => self.describe_the_lobby(engine, member).unwrap_or_else(|| match seat.life {
                    _ if member.bot.directions.is_paused => "paused by a plugin".into(),
                    _ if self.level.as_ref().is_some_and(|level| level.awaits_people) => "waiting for a person".into(),
                    Life::Alive { .. } => member.bot.describe(),
                    Life::Dead { .. }
                        if engine.vars(seat.client.entity()).is_some_and(|it| it.flags & flags::SPECTATOR != 0) =>
                    {
                        "spectating until the game lets it in".into()
                    }
                    Life::Dead { .. } => "dead".into(),
                }),
            };
            log::info!("  {:<16} {activity} ({})", member.name, self.level_of(member).0);
        }
        for (_, name, rung) in self.rated_players(engine) {
            log::info!("Bots play at {} ({rung:.1}) against {name}.", self.play_settings.ladder.nearest_level(rung));
        }
        let navigation = self.level.iter().flat_map(|level| &level.navigation);
        navigation.flat_map(Navigation::lessons).for_each(|line| log::info!("{line}"));
        Ok(())
    }

    /// A line of its own, as scripts read the one with the activity.
    fn describe_the_body(&self, engine: &Engine, member: &Member) -> Option<String> {
        let (client, level) = (member.seat.as_ref()?.client, self.level.as_ref()?);
        let (health, at) =
            (engine.vars(client.entity())?.health.max(0.0), senses::feet(engine, client).round().as_ivec3());
        let team = level.census.team_of(engine, client, &self.game.rules);
        let team = team.map_or("no team".into(), |team| format!("team {}", team.escape_debug()));
        Some(format!("{}: {team}, health {health:.0}, at {} {} {}", member.name, at.x, at.y, at.z))
    }

    pub(super) fn log(&mut self, _: &mut Engine, arguments: &[&str]) -> Outcome {
        match *arguments {
            [word] if parse_switch(word) == Some(false) => self.events.close(),
            [file] if parse_switch(file).is_none() => {
                self.events.open(Path::new(file)).or_else(|error| refuse(format!("cannot write to {file}: {error}")))?
            }
            _ => return Err(Refusal::Usage),
        }
        Ok(())
    }

    pub(super) fn watch(&mut self, _: &mut Engine, arguments: &[&str]) -> Outcome {
        let [word] = arguments else { return Err(Refusal::Usage) };
        self.watch = parse_switch(word).ok_or(Refusal::Usage)?.then(Watch::default);
        Ok(())
    }

    pub(super) fn show(&mut self, engine: &mut Engine, arguments: &[&str]) -> Outcome {
        let (subject, name) = match arguments {
            [word] if parse_switch(word) == Some(false) => (None, String::new()),
            [word, name @ ..] if word.eq_ignore_ascii_case("path") => (Some(Subject::Path), name.join(" ")),
            [word, name @ ..] if word.eq_ignore_ascii_case("mesh") => (Some(Subject::Mesh), name.join(" ")),
            _ => return Err(Refusal::Usage),
        };
        let level = running(&mut self.level)?;
        level.overlay = None;
        let Some(subject) = subject else { return Ok(()) };
        let viewer = find_player(engine, &name)?;
        if !engine.can_draw_beams() {
            return refuse(
                "the game's beam sprite has not been seen to load; if Surefoot was loaded on this map, change the level",
            );
        }
        level.overlay = Some(Overlay::new(viewer, subject));
        Ok(())
    }

    pub(super) fn menu(&mut self, engine: &mut Engine, arguments: &[&str]) -> Outcome {
        running(&mut self.level)?;
        let viewer = find_player(engine, &arguments.join(" "))?;
        match senses::is_a_person(engine, viewer) {
            false => refuse("a bot has no screen"),
            true if self.show_the_menu(engine, viewer, Warrant::FromTheConsole) => Ok(()),
            true => refuse("this game has no menus"),
        }
    }

    pub(super) fn verify(&mut self, engine: &mut Engine, arguments: &[&str]) -> Outcome {
        let routes = match *arguments {
            [] => DEFAULT_VERIFY_ROUTES,
            [routes] => routes.parse::<u16>().or(Err(Refusal::Usage))?.into(),
            _ => return Err(Refusal::Usage),
        };
        running(&mut self.level)?.pending_inspection = Some(routes);
        if self.roster.members.is_empty() { self.add(engine, &[]) } else { Ok(()) }
    }

    pub(super) fn perf(&mut self, _: &mut Engine, arguments: &[&str]) -> Outcome {
        no_arguments(arguments).inspect(|()| self.stopwatch.take_report().iter().for_each(|line| log::info!("{line}")))
    }
}
