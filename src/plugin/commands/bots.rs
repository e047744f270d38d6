//! The subcommands that add, remove and direct bots.

use super::{Outcome, Refusal, refuse, running};
use crate::bot::Mode;
use crate::game::teams::may_be_a_team;
use crate::plugin::Surefoot;
use crate::plugin::openings::{Openings, Order, ServerFiles};
use crate::plugin::quota::Fill;
use crate::plugin::roster::Reason;
use crate::text::{alternatives, counted, parse_number};
use glam::Vec3;
use metamod_ffi::Engine;
use std::ops::Range;

fn name_and_point(arguments: &[&str]) -> Result<(String, Vec3), Refusal> {
    let [name @ .., x, y, z] = arguments else { return Err(Refusal::Usage) };
    let [x, y, z] = [x, y, z].map(|word| {
        parse_number(word).filter(|number| number.abs() <= crate::map::MAX_COORDINATE).ok_or(Refusal::Usage)
    });
    Ok((Some(name.join(" ")).filter(|name| !name.is_empty()).ok_or(Refusal::Usage)?, Vec3::new(x?, y?, z?)))
}

fn nobody_called<T>(name: &str) -> Result<T, Refusal> {
    if name.eq_ignore_ascii_case("all") {
        refuse("there are no bots")
    } else {
        refuse(format!("there is no bot called `{name}`"))
    }
}

impl Surefoot {
    /// The members that a name or `all` stands for.
    fn meant_by(&self, name: &str) -> Result<Range<usize>, Refusal> {
        match self.roster.find(name) {
            _ if name.eq_ignore_ascii_case("all") && !self.roster.members.is_empty() => {
                Ok(0..self.roster.members.len())
            }
            Some(index) => Ok(index..index + 1),
            None => nobody_called(name),
        }
    }

    /// In a map's opening, the running command as an order. The bots of a line that is no longer in its file leave.
    fn take_order(&mut self, engine: &Engine) -> Option<Order> {
        let files = Openings::is_open(engine, self.level.is_some()).then(|| ServerFiles::read(engine))?;
        let order = self.openings.take_order(&files);
        if order.is_filed {
            self.roster.kick(engine, |member| member.order.as_ref().is_some_and(|old| files.have_dropped(old)));
        }
        Some(order)
    }

    pub(super) fn add(&mut self, engine: &mut Engine, arguments: &[&str]) -> Outcome {
        let (count, team) = match *arguments {
            [] => ("1", None),
            [team] if team.starts_with(char::is_alphabetic) => ("1", Some(team)),
            [count] => (count, None),
            [team, count] if team.starts_with(char::is_alphabetic) => (count, Some(team)),
            [count, team] => (count, Some(team)),
            _ => return Err(Refusal::Usage),
        };
        let count = count
            .parse::<usize>()
            .ok()
            .filter(|&count| count > 0 && team.is_none_or(may_be_a_team))
            .ok_or(Refusal::Usage)?;
        let team = team.map(|word| self.team_named(&word.to_lowercase())).transpose().or_else(refuse)?;
        let order = self.take_order(engine);
        let kept = self.roster.members.iter().filter(|member| order.is_some() && member.order == order).count();
        if let Some(Order { line, .. }) = order.as_ref().filter(|_| kept > 0)
            && !std::mem::replace(&mut self.openings.is_explained, true)
        {
            let bots = counted(kept, "bot");
            log::info!("`{line}` has run at a map's start before, so it keeps its {bots}. See also sf_quota.");
        }
        let count = count.saturating_sub(kept);
        let (slots, added) = (self.slots(engine), count.min(self.room_for_bots(engine)));
        for _ in 0..added {
            self.roster.enrol(engine, team.as_deref(), Reason::Operator, &self.settings.name_prefix).order =
                order.clone();
        }
        self.level.iter_mut().for_each(|level| level.admission.try_afresh());
        match (&self.level, team) {
            _ if added < count => {
                return refuse(format!("{}: {added} of {count} bots were added", self.fullness(slots)));
            }
            _ if added == 0 => {}
            (Some(level), Some(model)) if level.census.teams_by(&self.game.rules) != self.game.rules.teams_by => {
                log::info!("Adding {}. This map has no teams, so `{model}` is only a model.", counted(added, "bot"));
            }
            (Some(_), _) => log::info!("Adding {}.", counted(added, "bot")),
            (None, _) => log::info!("No map is running yet, so the bots will join when one starts."),
        }
        Ok(())
    }

    pub(super) fn kick(&mut self, engine: &mut Engine, arguments: &[&str]) -> Outcome {
        let chosen = match self.roster.members.len() {
            0 if arguments.is_empty() => nobody_called("all")?,
            count if arguments.is_empty() => count - 1..count,
            _ => self.meant_by(&arguments.join(" "))?,
        };
        let has_a_filler = self.roster.members[chosen.clone()].iter().any(|member| member.reason == Reason::Quota);
        let was_under_the_quota = self.is_under_the_quota(engine);
        log::info!("Removed {}.", counted(chosen.len(), "bot"));
        chosen.rev().for_each(|index| self.roster.dismiss(engine, index));
        // A file may clear the bots before its quota has added any, and must not stop it by that.
        let is_past_the_opening = !Openings::is_open(engine, self.level.is_some());
        let is_replaced = is_past_the_opening && !was_under_the_quota && self.is_under_the_quota(engine);
        if self.settings.fill != Fill::Manual && (has_a_filler || is_replaced) {
            self.pause_the_quota(engine);
        }
        Ok(())
    }

    pub(super) fn skill(&mut self, engine: &mut Engine, arguments: &[&str]) -> Outcome {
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
            [c"sf_skill_range", c"sf_team_skill"].iter().for_each(|cvar| engine.set_cvar(cvar, "off"));
            self.settings.refresh(engine, &mut self.play_settings);
            self.evobot.iter_mut().for_each(|evobot| evobot.level = None);
            self.roster.members.iter_mut().for_each(|member| member.skill = None);
        } else {
            let chosen = self.meant_by(&name)?;
            self.roster.members[chosen].iter_mut().for_each(|member| member.skill = Some(level.clone()));
        }
        self.hand_out_skills();
        Ok(())
    }

    pub(super) fn go_to(&mut self, _: &mut Engine, arguments: &[&str]) -> Outcome {
        let (name, point) = name_and_point(arguments)?;
        if running(&mut self.level)?
            .navigation
            .as_ref()
            .and_then(|navigation| navigation.nav.graphs().next())
            .is_some_and(|graph| graph.locate(point).is_none())
        {
            return refuse(format!("there is no floor that a bot can reach at {} {} {}", point.x, point.y, point.z));
        }
        let chosen = self.meant_by(&name)?;
        self.roster.members[chosen].iter_mut().for_each(|member| member.bot.order_to(point));
        Ok(())
    }

    pub(super) fn look(&mut self, _: &mut Engine, arguments: &[&str]) -> Outcome {
        let (name, point) = match arguments {
            [name @ .., last] if last.eq_ignore_ascii_case("off") && !name.is_empty() => (name.join(" "), None),
            _ => name_and_point(arguments).map(|(name, point)| (name, Some(point)))?,
        };
        let chosen = self.meant_by(&name)?;
        for member in &mut self.roster.members[chosen] {
            member.bot.watched = point;
            member.bot.wake();
        }
        Ok(())
    }

    pub(super) fn mode(&mut self, engine: &mut Engine, arguments: &[&str]) -> Outcome {
        let [name] = arguments else { return Err(Refusal::Usage) };
        self.settings.mode = Mode::from_name(name).ok_or(Refusal::Usage)?;
        engine.set_cvar(c"sf_mode", &name.to_lowercase());
        self.roster.members.iter_mut().for_each(|member| member.bot.cancel_order());
        // They have not been looking, and must not begin with a stale view.
        self.level.iter_mut().for_each(|level| level.capture.hurry());
        Ok(())
    }
}
