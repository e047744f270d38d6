//! A bot that is on the server: from what the engine says of it to what it does, one tick at a time.

use super::census::Census;
use super::interface::send_command;
use super::lobby::Requests;
use super::mouse::Mouse;
use super::navigation::Navigation;
use super::own_world::OwnWorld;
use super::play_settings::PlaySettings;
use super::posture::Posture;
use super::profile_mesh::ProfileMesh;
use super::regulars::Regular;
use super::senses;
use super::settings::Settings;
use crate::bot::perception::{CrowdFilter, Senses, Witness};
use crate::bot::{Agent, Briefing, Contest, Decision, Freedom, Inspection, Mode, Momentum, Skill, Tick};
use crate::game::teams::TeamRules;
use crate::game::{Game, Match, Respawn, TeamsBy};
use crate::map::Map;
use crate::movement::{Coaster, Context, ControlsGuard, TICK_RATE, tick_msec};
use crate::nav::Graph;
use crate::physics::{Buttons, Command, Player};
use crate::world::{BodyState, Embodiment, Sightlines, Snapshot};
use metamod_ffi::abi::{EntVars, fixangle, flags};
use metamod_ffi::{Client, Engine, UserCommand};
use std::collections::VecDeque;

/// A menu must have opened before it can be answered.
const QUEUED_COMMAND_TICKS: u64 = TICK_RATE / 2;

/// A bot that plays with no team takes its place in the crowd on one tick in this many.
const LONER_TICKS: u64 = 6;

/// The command of a bot that can do nothing covers this many ticks, which is the most that an engine runs in one piece. One
/// that stands and waits for a person sends such a command only once in that many.
const RESTING_TICKS: u64 = 3;
const WAITING_TICKS: u64 = 15;

/// A game with no free spawn point kills whoever is at one. So a waiting bot that has died walks until it is this many units
/// from all of them, or for this many seconds. Otherwise bots would kill each other by spawning for as long as they waited.
const SPAWN_CLEARANCE: f32 = 192.0;
const CLEARING_SECONDS: f64 = 20.0;

/// A game may kick a player whose keys never change, so one who stands and waits looks at the scores this often.
const SCORES_TICKS: u64 = TICK_RATE * 45;
const SCORES_KEY: Buttons = Buttons::from_bits_retain(1 << 15);

/// When a bot was last born or killed, by the level's clock.
#[derive(Debug, Clone, Copy)]
pub(super) enum Life {
    Alive { since: f64 },
    Dead { since: f64, lived_for: f64 },
}

pub(super) struct Seat {
    pub client: Client,
    pub life: Life,
    pub skill: Skill,
    /// What takes its place against a player whom bots adapt to.
    pub fitted_skill: Option<Skill>,
    /// The enemy that other plugins were last asked about.
    pub announced_target: Option<usize>,
    /// The number in its menu of the model that it wears on each of the game's teams.
    classes: [usize; 2],
    random: fastrand::Rng,
    queued_commands: VecDeque<String>,
    pub team: Option<String>,
    pub team_requests: Requests,
    /// The number of its body's mesh, while it has one that walks.
    pub mesh: Option<usize>,
    /// When its first tick was due, and how many it has had.
    joined_at: f64,
    pub ticks: u64,
    /// How many its last decision is for.
    pub span: u64,
    idle_ticks: u64,
    clears_the_spawn_until: f64,
    next_place_in_the_crowd: u64,
    posture: Option<Posture>,
    crowd_filter: CrowdFilter,
    own_world: OwnWorld,
    controls_guard: ControlsGuard,
    mouse: Mouse,
}

/// What holds for all bots on a frame.
#[derive(Clone, Copy)]
pub(super) struct Terms<'a> {
    pub settings: &'a Settings,
    pub play_settings: &'a PlaySettings,
    pub game: &'a Game,
    pub census: &'a Census,
    /// A button would cut the scores short.
    pub is_intermission: bool,
    pub awaits_people: bool,
}

/// What all bots play in.
pub(super) struct Arena<'a> {
    pub navigation: Option<&'a mut Navigation>,
    pub snapshot: &'a Snapshot,
    pub sightlines: &'a Sightlines,
    pub game: &'a mut dyn Match,
}

impl Seat {
    pub fn new(
        client: Client,
        game: &Game,
        (team, regular): (Option<&str>, &Regular),
        random: fastrand::Rng,
        joined_at: f64,
    ) -> Self {
        let class_on =
            |team: usize| game.definition.teams.and_then(|rules| regular.choice_among(rules.teams[team].models));
        Self {
            client,
            life: Life::Alive { since: joined_at },
            skill: Skill::default(),
            fitted_skill: None,
            announced_target: None,
            classes: [0, 1].map(|team| class_on(team).unwrap_or(0) + 1),
            random,
            queued_commands: game.rules.join_commands(team).into(),
            team: team.map(String::from),
            team_requests: Requests::default(),
            mesh: None,
            joined_at,
            ticks: 0,
            span: 1,
            idle_ticks: 0,
            clears_the_spawn_until: 0.0,
            next_place_in_the_crowd: 0,
            posture: None,
            crowd_filter: CrowdFilter::default(),
            own_world: OwnWorld::default(),
            controls_guard: ControlsGuard::default(),
            mouse: Mouse::default(),
        }
    }

    fn follow_up(&self, rules: &TeamRules) -> Option<String> {
        let is_second = self.team.as_deref() == Some(rules.teams[1].id);
        Some(format!("{} {}", rules.follow_up?, self.classes[usize::from(is_second)]))
    }

    /// Asks for another team, as a player would. The game may refuse.
    pub fn change_team(&mut self, engine: &mut Engine, game: &Game, team: &str) {
        self.team = Some(team.into());
        self.queued_commands = match game.definition.teams {
            Some(rules) => {
                let request = rules.leave.unwrap_or(rules.request_for(Some(team)));
                [request.into()].into_iter().chain(self.follow_up(rules)).collect()
            }
            None if game.rules.teams_by == TeamsBy::Model => return engine.set_user_info(self.client, c"model", team),
            None => game.rules.join_commands(Some(team)).into(),
        };
    }

    /// Has a console command sent within half a second of those before it.
    pub fn queue_command(&mut self, line: &str) {
        self.queued_commands.push_back(line.into());
    }

    pub fn ticks_due(&self, now: f64) -> u64 {
        ((now - self.joined_at) * TICK_RATE as f64) as u64
    }

    /// The time of its next tick.
    fn now(&self) -> f64 {
        self.joined_at + self.ticks as f64 / TICK_RATE as f64
    }

    /// Notices a death or a new life.
    fn check_life(&mut self, bot: &mut Agent, is_alive: bool, now: f64, inspection: Option<&mut Inspection>) {
        match (self.life, is_alive) {
            (Life::Alive { since }, false) => {
                self.life = Life::Dead { since: now, lived_for: now - since };
                bot.died(now, inspection);
            }
            (Life::Dead { lived_for, .. }, true) => {
                self.life = Life::Alive { since: now };
                // One that has only been waiting for its first body has not died.
                self.clears_the_spawn_until = if lived_for > 0.0 { now + CLEARING_SECONDS } else { 0.0 };
            }
            _ => {}
        }
    }

    pub fn decide(&mut self, bot: &mut Agent, engine: &Engine, arena: &mut Arena, terms: Terms) -> Option<Decision> {
        self.span = 1;
        let mut decision = self.coast(bot, engine, arena, terms).or_else(|| self.think(bot, engine, arena, terms))?;
        let is_time_for = |period: u64| self.ticks > 0 && self.ticks.is_multiple_of(period);
        let (may_send_one, may_ask_for_a_team) = (is_time_for(QUEUED_COMMAND_TICKS), is_time_for(TICK_RATE));
        if self.span > 1 {
            decision.command.msec = (self.ticks..self.ticks + self.span.min(RESTING_TICKS)).map(tick_msec).sum();
        }
        let is_idle =
            decision.command.buttons.is_empty() && matches!(self.life, Life::Alive { .. }) && !terms.is_intermission;
        self.idle_ticks = if is_idle && self.idle_ticks < SCORES_TICKS { self.idle_ticks + self.span } else { 0 };
        decision.command.buttons.set(SCORES_KEY, self.idle_ticks >= SCORES_TICKS);
        if !self.queued_commands.is_empty() && may_send_one {
            decision.client_command = self.queued_commands.pop_front();
        } else if may_ask_for_a_team && let Some(rules) = terms.game.definition.teams {
            if !terms.census.is_in_the_lobby(engine, self.client) {
                self.team_requests = Requests::default();
            } else if self.team_requests.is_one_due(rules, self.now()) {
                decision.client_command = Some(rules.request_for(self.team.as_deref()).into());
                self.queued_commands.extend(self.follow_up(rules));
            }
        }
        Some(decision)
    }

    /// Has the decision in hand last until the next multiple of so many ticks.
    fn rest(&mut self, ticks: u64) {
        self.span = ticks - self.ticks % ticks;
    }

    /// Whether it has yet to get clear of the spawn points in this life.
    fn is_in_the_way(&mut self, me: &Player, map: &Map, now: f64) -> bool {
        let is_clear = || map.layout.spawns.iter().all(|spawn| spawn.origin.distance(me.origin) > SPAWN_CLEARANCE);
        if now < self.clears_the_spawn_until && me.on_ground() && is_clear() {
            self.clears_the_spawn_until = 0.0;
        }
        now < self.clears_the_spawn_until
    }

    /// `None` if the bot has to think.
    fn coast(&mut self, bot: &mut Agent, engine: &Engine, arena: &mut Arena, terms: Terms) -> Option<Decision> {
        let posture = self.posture.as_ref().filter(|_| bot.may_coast() && !terms.is_intermission)?;
        let (vars, index) = (engine.vars(self.client.entity())?, self.client.entity().index());
        let me = &posture.body_now(vars, self.mouse.view(senses::view(vars)))?;
        let (Navigation { world, optics, .. }, snapshot) = (arena.navigation.as_deref_mut()?, arena.snapshot);
        let body = Coaster { me, rules: &posture.rules, scene: &world.scene, msec: tick_msec(self.ticks) };
        let senses =
            Senses { snapshot, optics, sightlines: Some(arena.sightlines), screen: terms.settings.screen, fog: None };
        let (skill, now) = (self.fitted_skill.as_ref().unwrap_or(&self.skill), self.now());
        let witness = &mut Witness { index, skill, now, random: &mut self.random };
        let command = bot.coast(body, senses, &terms.game.rules.catalogue, witness)?;
        if snapshot.players[index].team.is_some() || bot.is_out_of_play() {
            world.shift(index, me);
        }
        Some(Decision { command, ..Decision::default() })
    }

    fn think(&mut self, bot: &mut Agent, engine: &Engine, arena: &mut Arena, terms: Terms) -> Option<Decision> {
        self.posture = None;
        let vars = engine.vars(self.client.entity())?;
        let (now, body) = (self.now(), senses::body(vars, terms.game.definition));
        let inspection = arena.navigation.as_deref_mut().and_then(Navigation::inspection_mut);
        self.check_life(bot, body.embodiment != Embodiment::Absent, now, inspection);
        let walks_on = arena.navigation.as_ref().filter(|_| body.embodiment == Embodiment::Walking);
        let mesh = walks_on.map(|navigation| navigation.mesh_of(body.profile));
        // What it had in mind refers to another profile's polygons and links.
        if std::mem::replace(&mut self.mesh, mesh) != mesh && body.profile.is_some() {
            bot.change_body(now);
        }
        let buttons = match self.life {
            _ if terms.is_intermission => {
                bot.break_off();
                Buttons::empty()
            }
            Life::Dead { since, lived_for } => (terms.game.definition.respawn_buttons)(Respawn {
                dead_for: if arena.navigation.as_ref().is_some_and(|it| it.is_no_time_to_spawn(now)) {
                    0.0
                } else {
                    now - since
                },
                lived_for,
                free_entities: arena.snapshot.free_entities,
                fields: senses::user_fields(vars),
                held: Buttons::from_bits_truncate(vars.button as u16),
            }),
            Life::Alive { .. } if arena.navigation.is_some() => {
                return self.live(bot, engine, (vars, body), arena, terms, now);
            }
            Life::Alive { .. } => Buttons::empty(),
        };
        self.rest(RESTING_TICKS);
        let view = self.mouse.view(senses::view(vars));
        let command = Command { view, msec: tick_msec(self.ticks), buttons, ..Command::default() };
        Some(Decision { command, ..Decision::default() })
    }

    fn live(
        &mut self,
        bot: &mut Agent,
        engine: &Engine,
        (vars, body): (&EntVars, BodyState),
        arena: &mut Arena,
        Terms { settings, play_settings, game, census, awaits_people, .. }: Terms,
        now: f64,
    ) -> Option<Decision> {
        let Navigation {
            nav,
            meshes,
            detours,
            fall_damage,
            speed_cap,
            world,
            obstacles,
            optics,
            items,
            inspection,
            tactics,
            ..
        } = arena.navigation.as_deref_mut()?;
        let (number, snapshot, index) = (self.mesh.unwrap_or(0), arena.snapshot, self.client.entity().index());
        let (baked, ProfileMesh { live, planner, reach, .. }) = (nav.graphs().nth(number)?, meshes.get_mut(number)?);
        let graph = Graph { rules: &senses::own_rules(baked.rules, *speed_cap, vars), ..live.graph(&baked) };
        let me = senses::player(engine, self.client, (graph.body, body), |entity| obstacles.owner_of(entity))?;
        let me = &Player { view: self.mouse.view(me.view), ..me };
        senses::read_hud(&mut bot.knowledge.hud, vars, &game.rules.catalogue);
        let since_a_hit = bot.knowledge.hit_at.map_or(f32::INFINITY, |then| (now - then) as f32);
        bot.legs.navigator.is_winded = game.definition.movement.is_winded(vars.fuser[1], since_a_hit);
        bot.momentum = match body.hops {
            _ if play_settings.moves_plainly => Momentum::Off,
            false => Momentum::FeatsOnly,
            true if engine.physics_flag(self.client, c"bj") => Momentum::Uncapped,
            true => Momentum::Capped,
        };
        let inspection =
            inspection.as_mut().filter(|(inspected, _)| *inspected == number).map(|(_, inspection)| inspection);
        let reach = &reach[usize::from(me.has_long_jump)];
        let is_in_the_way = awaits_people && settings.mode != Mode::Hold && self.is_in_the_way(me, &nav.map, now);
        let mode = if is_in_the_way { Mode::Tour } else { settings.mode };
        let briefing = &mut Briefing { mode, max_stuck_time: settings.max_stuck_time, reach, inspection };
        let plays = bot.is_free_to_play(briefing);
        if plays {
            self.crowd_filter.narrow(world, &bot.knowledge.enemies, (index, me), snapshot, (vars.team, self.ticks));
        }
        self.own_world.enter(world, obstacles, snapshot, (index, vars.team));
        let contest = Contest {
            senses: Senses {
                snapshot,
                optics,
                sightlines: Some(arena.sightlines),
                screen: settings.screen,
                fog: arena.game.fog(),
            },
            items: items.as_ref().map(|items| items.map()).unwrap_or_default(),
            tactics: tactics.map.as_ref().filter(|_| play_settings.tactics.are_for(census.announced_team(self.client))),
            first_action: game.definition.first_action,
            game: arena.game,
        };
        let is_paused = awaits_people && !is_in_the_way || bot.directions.is_paused;
        let freedom = if is_paused { Freedom::Frozen } else { senses::freedom(vars, &body) };
        let (skill, catalogue) = (self.fitted_skill.as_ref().unwrap_or(&self.skill), &game.rules.catalogue);
        let tick = Tick { skill, catalogue, freedom, contest: Some(contest) };
        let (random, health, fall_damage) = (&mut self.random, vars.health, *fall_damage);
        let cx = &mut Context { graph, baked, detours, world, planner, random, me, index, health, fall_damage, now };
        let mut decision = bot.bot_think(cx, briefing, tick, tick_msec(self.ticks));
        let drives_a_train = vars.flags & flags::ON_TRAIN != 0;
        self.controls_guard.amend(&mut decision.command, me, drives_a_train);
        self.own_world.leave(world);
        if plays {
            self.crowd_filter.widen(world);
        }
        world.polygons_searched += planner.take_effort();
        // Enemies go by what they see, and not by the crowd.
        let has_company = !plays || snapshot.players[index].team.is_some();
        if self.mesh.is_some() && (has_company || self.ticks >= self.next_place_in_the_crowd) {
            self.next_place_in_the_crowd = self.ticks + LONER_TICKS;
            world.place(bot.legs.navigator.as_neighbour(index, me));
        }
        if freedom == Freedom::Frozen {
            self.rest(if awaits_people && me.on_ground() { WAITING_TICKS } else { RESTING_TICKS });
        } else if self.mesh.is_some() && !drives_a_train && bot.may_coast() {
            self.posture = Some(Posture::new(vars, *me, *graph.rules));
        }
        Some(decision)
    }

    /// Whether it has been killed since it decided.
    pub fn has_just_died(&self, engine: &Engine) -> bool {
        matches!(self.life, Life::Alive { .. })
            && engine.vars(self.client.entity()).is_some_and(|vars| !senses::is_alive(vars))
    }

    pub fn carry_out(&mut self, engine: &mut Engine, game: &Game, decision: &Decision) {
        let Command { view, movement, buttons, msec } = decision.command;
        if let Some(line) = &decision.client_command {
            match game.rules.catalogue.class(line).and_then(|weapon| weapon.select) {
                Some(number) => engine.select_with_the_next_command(number),
                None => send_command(engine, self.client, line),
            }
        }
        let command = UserCommand {
            view_angles: [view.pitch, view.yaw, 0.0],
            movement: movement.into(),
            buttons: buttons.bits(),
            impulse: decision.extras.impulse,
            msec,
        };
        if decision.extras.passes_for_a_person {
            engine.run_command_as_a_person(self.client, &command);
        } else {
            engine.run_command(self.client, &command);
        }
        if let Some(vars) = engine.vars(self.client.entity()).filter(|vars| vars.fixangle == fixangle::NONE) {
            self.mouse.note(view, senses::view(vars));
        }
        if decision.gives_up_its_life && !game.rules.catalogue.dialect.forbids_suicide {
            engine.suicide(self.client);
        }
    }
}
