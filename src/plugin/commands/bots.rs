//! The subcommands that add, remove and direct bots.

use super::{Outcome, Refusal, refuse, running};
use crate::bot::Mode;
use crate::plugin::Surefoot;
use crate::plugin::quota::{Fill, MAX_PLAYERS};
use crate::plugin::roster::{Member, Reason};
use crate::text::{alternatives, parse_number};
use glam::Vec3;
use metamod_ffi::Engine;

fn name_and_point(arguments: &[&str]) -> Result<(String, Vec3), Refusal> {
    let [name @ .., x, y, z] = arguments else { return Err(Refusal::Usage) };
    let [x, y, z] = [x, y, z].map(|word| {
        parse_number(word).filter(|number| number.abs() <= crate::map::MAX_COORDINATE).ok_or(Refusal::Usage)
    });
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
    pub(super) fn add(&mut self, engine: &mut Engine, arguments: &[&str]) -> Outcome {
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

    pub(super) fn kick(&mut self, engine: &mut Engine, arguments: &[&str]) -> Outcome {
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

    pub(super) fn go_to(&mut self, _: &mut Engine, arguments: &[&str]) -> Outcome {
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

    pub(super) fn look(&mut self, _: &mut Engine, arguments: &[&str]) -> Outcome {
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

    pub(super) fn mode(&mut self, engine: &mut Engine, arguments: &[&str]) -> Outcome {
        let [name] = arguments else { return Err(Refusal::Usage) };
        self.settings.mode = Mode::from_name(name).ok_or(Refusal::Usage)?;
        engine.set_cvar(c"sf_mode", &name.to_lowercase());
        self.roster.members.iter_mut().for_each(|member| member.bot.cancel_order());
        Ok(())
    }
}
