//! Serves other plugins once a frame: does what they have asked for, and tells them what has happened.

use super::Surefoot;
use super::interface::{Exchange, Mesh, Notice, Request, exchange, notify};
use super::level::Level;
use super::roster::{Member, Reason};
use crate::bot::Agent;
use crate::game::TeamsBy;
use crate::game::teams::Team;
use metamod_ffi::{Client, Engine};
use std::sync::Arc;

fn bits_of(engine: &Engine, players: &mut Vec<Client>) -> u64 {
    players.retain(|player| engine.vars(player.entity()).is_some());
    players.iter().fold(0, |bits, player| bits | 1 << (player.entity().index() % 64))
}

/// Gives a bot its orders, and takes its news.
fn confer(engine: &Engine, exchange: &mut Exchange, member: &mut Member, ignored_by_all: u64) -> Option<Notice> {
    let (client, ticks) = member.seat.as_ref().map(|seat| (seat.client, seat.ticks))?;
    let (has_new_orders, bot) = (exchange.has_new_orders, &mut member.bot);
    let shown = exchange.bot(client);
    if std::mem::replace(&mut shown.ticks, ticks) == ticks && !has_new_orders {
        return None;
    }
    let told = |bot: &Agent| {
        let (directions, knowledge) = (&bot.directions, &bot.knowledge);
        (directions.goal, directions.is_paused, directions.ignored, bot.watched, knowledge.hud.taste.ordered)
    };
    let before = told(bot);
    let (orders, hud) = (&mut shown.orders, &mut bot.knowledge.hud);
    let mut outcome = bot.directions.outcome.take();
    if std::mem::take(&mut orders.is_goal_new) {
        (bot.directions.goal, outcome) = (orders.goal, None);
    }
    if std::mem::take(&mut orders.is_look_new) {
        bot.watched = orders.look;
    }
    (orders.goal, orders.look) = (bot.directions.goal, bot.watched);
    bot.directions.is_paused = orders.is_paused;
    bot.directions.ignored = ignored_by_all | bits_of(engine, &mut orders.ignored);
    orders.enemy.take_if(|enemy| engine.vars(enemy.entity()).is_none());
    bot.knowledge.enemies.preferred = orders.enemy.map(|enemy| enemy.entity().index());
    hud.taste.ordered = orders.weapon.as_ref().map_or(0, |ordered| hud.bits_of(|class| class == ordered));
    hud.drawn().map_or("", |weapon| &weapon.command).clone_into(&mut shown.weapon);
    shown.enemy = bot.target().unwrap_or(0);
    if told(bot) != before {
        bot.wake();
    }
    outcome.map(|outcome| Notice::GoalEnded(client, outcome))
}

impl Surefoot {
    /// Call when the levels or the game's rules have been read.
    pub(super) fn publish_the_rules(&self) {
        let mut exchange = exchange();
        exchange.levels = self.settings.skills.names().map(String::from).collect();
        exchange.catalogue = self.game.rules.catalogue.clone();
        exchange.teams =
            self.level.as_ref().and_then(|level| match (self.team_rules(), level.census.teams_by(&self.game.rules)) {
                (Some(rules), _) => Some(rules.teams.iter().flat_map(Team::words).map(String::from).collect()),
                (_, TeamsBy::Nothing) => Some(Vec::new()),
                _ => Some(level.census.listed_teams(&self.game.rules)).filter(|teams| !teams.is_empty()),
            });
    }

    /// What seldom changes is renewed only at a review, and when a bot joins.
    pub(super) fn publish_the_roster(&self, engine: &Engine) {
        let mut exchange = exchange();
        for member in &self.roster.members {
            let Some(client) = member.client().filter(|_| exchange.is_in_use) else { continue };
            let (shown, id) = (exchange.bot(client), self.team_id(engine, client));
            let named = self.team_rules().and_then(|rules| rules.with_id(id.as_deref())).map(Team::word);
            self.level_of(member).0.clone_into(&mut shown.level);
            named.or(id.as_deref()).unwrap_or_default().clone_into(&mut shown.team);
        }
    }

    fn grant(&mut self, engine: &mut Engine, request: Request) {
        match request {
            Request::Add { ticket, name, team, level } => {
                let team = team.map(|word| self.team_named(&word)).transpose();
                let full = || self.fullness(engine.max_clients());
                match team.and_then(|team| (self.room_for_bots(engine) > 0).then_some(team).ok_or_else(full)) {
                    Ok(team) => {
                        let prefix = &self.settings.name_prefix;
                        let member =
                            self.roster.enrol_as(engine, name.as_deref(), team.as_deref(), Reason::Operator, prefix);
                        (member.ticket, member.skill) = (Some(ticket), level.or(member.skill.take()));
                    }
                    Err(cause) => {
                        log::error!("a plugin could not add a bot: {cause}.");
                        self.notices.push(Notice::BotAdded(None, ticket));
                    }
                }
            }
            Request::Kick(bot) => self.roster.place_of(bot).into_iter().for_each(|it| self.roster.dismiss(engine, it)),
            Request::Skill(bot, level) => {
                let Some(index) = self.roster.place_of(bot) else { return };
                self.roster.members[index].skill = level;
                self.hand_out_skills();
            }
            Request::Team(bot, word) => match self.team_named(&word) {
                Ok(team) if self.team_id(engine, bot).as_ref() == Some(&team) => {}
                Ok(team) => {
                    let Some(member) = self.roster.place_of(bot).map(|index| &mut self.roster.members[index]) else {
                        return;
                    };
                    member.seat.iter_mut().for_each(|seat| seat.change_team(engine, &self.game, &team));
                    member.team = Some(team);
                }
                Err(cause) => log::error!("a plugin could not move a bot: {cause}."),
            },
        }
    }

    fn serve_the_mesh(&mut self, exchange: &mut Exchange, now: f64) {
        let Some(Level { navigation: Some(navigation), .. }) = &mut self.level else { return exchange.mesh = None };
        if exchange.mesh.as_ref().is_none_or(|mesh| !Arc::ptr_eq(&mesh.nav, &navigation.nav)) {
            let seed = self.settings.seed.wrapping_add(self.maps_played);
            exchange.mesh = Some(Mesh::new(navigation.nav.clone(), navigation.meshes[0].reach[0].clone(), seed));
            exchange.routes.start_again();
            self.notices.push(Notice::MeshReady);
        }
        let Some(graph) = navigation.nav.graphs().next() else { return };
        let traveller = navigation.traveller(&graph);
        let finished = exchange.routes.work(&graph, &mut navigation.baked_planner, &traveller, now);
        self.notices.extend(finished.into_iter().map(|(route, result)| Notice::RouteDone(route, result)));
    }

    /// Call on each frame, before the bots think.
    pub(super) fn serve_other_plugins(&mut self, engine: &mut Engine, now: f64) {
        let Some(requests) = Some(exchange()).filter(|it| it.is_in_use).map(|mut it| std::mem::take(&mut it.requests))
        else {
            return self.notices.clear();
        };
        requests.into_iter().for_each(|request| self.grant(engine, request));
        {
            let exchange = &mut *exchange();
            let (members, ignored) = (self.roster.members.iter_mut(), bits_of(engine, &mut exchange.ignored_by_all));
            self.notices.extend(members.filter_map(|member| confer(engine, exchange, member, ignored)));
            exchange.has_new_orders = false;
            self.serve_the_mesh(exchange, now);
        }
        self.notices.drain(..).for_each(|notice| notify(engine, &notice));
    }
}
