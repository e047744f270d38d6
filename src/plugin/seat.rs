//! A bot that is on the server: from what the engine says of it to what it does, one tick at a time.

use super::level::Ground;
use super::senses;
use super::settings::Settings;
use super::turf::Turf;
use super::viewpoint::Viewpoint;
use crate::bot::{Bot, Briefing, Decision, Hud, Inspection, Outlook, Skill, Tactics};
use crate::game::{Bearing, Death, Mod, Presence};
use crate::movement::{Context, TICK_RATE, tick_msec};
use crate::physics::{Buttons, Command};
use metamod_ffi::abi::EntVars;
use metamod_ffi::{Client, Engine, UserCommand};
use std::collections::VecDeque;

/// A menu must have opened before it can be answered.
const JOIN_COMMAND_TICKS: u64 = TICK_RATE / 2;

/// A bot that plays with no team takes its place in the crowd on one tick in this many.
const LONER_TICKS: u64 = 6;

/// When a bot was last born or killed, by the level's clock.
#[derive(Debug, Clone, Copy)]
pub(super) enum Life {
    Alive { since: f64 },
    Dead { since: f64, lived_for: f64 },
}

pub(super) struct Seat {
    pub client: Client,
    pub life: Life,
    pub hud: Hud,
    pub tactics: Box<dyn Tactics>,
    pub skill: Skill,
    random: fastrand::Rng,
    join_commands: VecDeque<String>,
    pub team: Option<String>,
    /// The turf of its body, while it has one that walks.
    pub turf: Option<usize>,
    /// When its first tick was due, and how many it has had.
    joined_at: f64,
    pub ticks: u64,
    viewpoint: Viewpoint,
}

/// What holds for all bots on a frame.
#[derive(Clone, Copy)]
pub(super) struct Terms<'a> {
    pub settings: &'a Settings,
    pub game: &'a dyn Mod,
    /// During the intermission, a button would cut the scores short.
    pub is_over: bool,
}

impl Seat {
    pub fn new(client: Client, game: &dyn Mod, team: Option<&str>, random: fastrand::Rng, joined_at: f64) -> Self {
        Self {
            client,
            life: Life::Alive { since: joined_at },
            hud: Hud::default(),
            tactics: game.new_tactics(),
            skill: Skill::default(),
            random,
            join_commands: game.join_commands(team).into(),
            team: team.map(String::from),
            turf: None,
            joined_at,
            ticks: 0,
            viewpoint: Viewpoint::default(),
        }
    }

    pub fn ticks_due(&self, now: f64) -> u64 {
        ((now - self.joined_at) * TICK_RATE as f64) as u64
    }

    /// Notices a death or a new life.
    fn check_life(&mut self, bot: &mut Bot, is_alive: bool, now: f64, inspection: Option<&mut Inspection>) {
        match (self.life, is_alive) {
            (Life::Alive { since }, false) => {
                self.life = Life::Dead { since: now, lived_for: now - since };
                bot.died(now, inspection);
                self.tactics.break_off();
            }
            (Life::Dead { .. }, true) => self.life = Life::Alive { since: now },
            _ => {}
        }
    }

    pub fn decide(
        &mut self,
        bot: &mut Bot,
        engine: &Engine,
        ground: Option<&mut Ground>,
        terms: Terms,
    ) -> Option<Decision> {
        let mut decision = self.think(bot, engine, ground, terms)?;
        self.hud.hit_from = None;
        if !self.join_commands.is_empty() && (self.ticks + 1).is_multiple_of(JOIN_COMMAND_TICKS) {
            decision.client_command = self.join_commands.pop_front();
        } else if (self.ticks + 1).is_multiple_of(TICK_RATE)
            && let Some(vars) = engine.vars(self.client.entity())
        {
            let command = terms.game.rejoin_command(&senses::marks(vars), self.team.as_deref());
            decision.client_command = command.map(String::from).or(decision.client_command);
        }
        Some(decision)
    }

    fn think(
        &mut self,
        bot: &mut Bot,
        engine: &Engine,
        mut ground: Option<&mut Ground>,
        terms: Terms,
    ) -> Option<Decision> {
        let vars = engine.vars(self.client.entity())?;
        let (now, msec) = (self.joined_at + self.ticks as f64 / TICK_RATE as f64, tick_msec(self.ticks));
        let bearing = senses::bearing(vars, terms.game);
        let inspection =
            ground.as_mut().and_then(|ground| ground.inspection.as_mut()).map(|(_, inspection)| inspection);
        self.check_life(bot, bearing.presence != Presence::Absent, now, inspection);
        let turf = ground
            .as_ref()
            .filter(|_| bearing.presence == Presence::Afoot)
            .map(|ground| ground.turf_of(bearing.profile));
        // What it had in mind refers to another profile's polygons and links.
        if std::mem::replace(&mut self.turf, turf) != turf && bearing.profile.is_some() {
            bot.change_body(now);
        }
        let buttons = match (self.life, ground) {
            _ if terms.is_over => {
                self.tactics.break_off();
                Buttons::empty()
            }
            (Life::Dead { since, lived_for }, ground) => {
                let free_entities = ground
                    .and_then(|ground| ground.lookout.as_ref())
                    .map_or(usize::MAX, |lookout| lookout.free_entities);
                let death = Death { dead_for: now - since, lived_for, free_entities, marks: senses::marks(vars) };
                terms.game.respawn_buttons(death, Buttons::from_bits_truncate(vars.button as u16))
            }
            (Life::Alive { .. }, Some(ground)) => {
                return self.live(bot, engine, (vars, bearing), ground, terms.settings, now);
            }
            (Life::Alive { .. }, None) => Buttons::empty(),
        };
        Some(Decision {
            command: Command { view: senses::view(vars), msec, buttons, ..Command::default() },
            ..Decision::default()
        })
    }

    fn live(
        &mut self,
        bot: &mut Bot,
        engine: &Engine,
        (vars, bearing): (&EntVars, Bearing),
        ground: &mut Ground,
        settings: &Settings,
        now: f64,
    ) -> Option<Decision> {
        let Ground { nav, turfs, detours, fall_damage, world, tracker, inspection, lookout, .. } = ground;
        let turf = self.turf.unwrap_or(0);
        let (baked, Turf { live, planner, reach, .. }) = (nav.graphs().nth(turf)?, turfs.get_mut(turf)?);
        let graph = live.graph(&baked);
        let (me, index) =
            (senses::player(engine, self.client, (graph.body, bearing), tracker)?, self.client.entity().index());
        let (mode, max_stuck_time, msec) = (settings.mode, settings.max_stuck_time, tick_msec(self.ticks));
        let inspection =
            inspection.as_mut().filter(|(inspected, _)| *inspected == turf).map(|(_, inspection)| inspection);
        let mut briefing = Briefing { mode, max_stuck_time, reach, inspection };
        let around = lookout.as_ref().filter(|_| bot.is_free_to_play(&briefing)).map(|lookout| &lookout.around);
        if let Some(around) = around {
            self.viewpoint.narrow(world, bot, (index, &me), around, (vars.team, self.ticks));
        }
        let mut cx = Context {
            graph,
            baked,
            detours,
            world,
            planner,
            random: &mut self.random,
            me: &me,
            index,
            health: vars.health,
            fall_damage: *fall_damage,
            now,
        };
        let decision = if let Some(around) = around {
            senses::read_hud(&mut self.hud, vars);
            let outlook = Outlook { around, reach, hud: &self.hud, skill: &self.skill };
            let decision = bot.bot_play(&mut cx, &mut *self.tactics, outlook, max_stuck_time, msec);
            self.viewpoint.widen(world);
            decision
        } else {
            self.tactics.break_off();
            match self.turf {
                Some(_) => bot.bot_think(&mut cx, &mut briefing, msec),
                None => {
                    Decision { command: Command { view: me.view, msec, ..Command::default() }, ..Decision::default() }
                }
            }
        };
        world.polygons_searched += planner.take_effort();
        // Enemies go by what they see, and not by the crowd.
        let has_company = around.is_none_or(|around| around.figures[index].team.is_some());
        if self.turf.is_some() && (has_company || self.ticks.is_multiple_of(LONER_TICKS)) {
            world.place(bot.navigator.as_neighbour(index, &me));
        }
        Some(decision)
    }

    /// Whether it has been killed since it decided.
    pub fn has_just_died(&self, engine: &Engine) -> bool {
        matches!(self.life, Life::Alive { .. })
            && engine.vars(self.client.entity()).is_some_and(|vars| !senses::is_alive(vars))
    }

    pub fn carry_out(&self, engine: &mut Engine, decision: &Decision) {
        let Command { view, movement, buttons, msec } = decision.command;
        if let Some(line) = &decision.client_command {
            engine.client_command(self.client, line);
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
        if decision.gives_up_its_life {
            engine.suicide(self.client);
        }
    }
}
