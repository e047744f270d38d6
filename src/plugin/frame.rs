//! `start_frame`: gives each bot the ticks that it is due.
//!
//! A tick is always a sixtieth of a second of game time. A slow server runs several in a frame and a fast one runs
//! one now and then, so a bot moves the same at any frame rate.

use super::level::{Ground, Level};
use super::loader::Cache;
use super::roster::{Life, Seat};
use super::settings::Settings;
use super::{Surefoot, senses};
use crate::bot::{Bot, BotEvent, Briefing, Decision, Inspection, Report};
use crate::game::{Death, Mod};
use crate::movement::{Context, TICK_RATE, tick_msec};
use crate::nav::{Planner, Traveller};
use crate::physics::{Buttons, Command};
use metamod_ffi::{Engine, UserCommand};
use serde_json::json;

/// Bots join this far apart, in seconds, so that one is off a spawn point before the next arrives.
const JOIN_SECONDS: f64 = 0.25;
/// How often the cvars are read, in seconds.
const REVIEW_SECONDS: f64 = 0.5;
/// After a longer stall than this many ticks, the lost time is not made up.
const MAX_BACKLOG_TICKS: u64 = 15;

impl Seat {
    fn ticks_due(&self, now: f64) -> u64 {
        ((now - self.joined_at) * TICK_RATE as f64) as u64
    }

    /// Notices a death or a new life, and returns the death if the bot is dead.
    fn check_life(
        &mut self,
        bot: &mut Bot,
        is_alive: bool,
        now: f64,
        inspection: Option<&mut Inspection>,
    ) -> Option<Death> {
        match (self.life, is_alive) {
            (Life::Alive { since }, false) => {
                self.life = Life::Dead { since: now, lived_for: now - since };
                bot.died(now, inspection);
            }
            (Life::Dead { .. }, true) => self.life = Life::Alive { since: now },
            _ => {}
        }
        match self.life {
            Life::Dead { since, lived_for } => Some(Death { dead_for: now - since, lived_for }),
            Life::Alive { .. } => None,
        }
    }

    fn decide(
        &mut self,
        bot: &mut Bot,
        engine: &Engine,
        mut ground: Option<&mut Ground>,
        settings: &Settings,
        game: &dyn Mod,
    ) -> Option<Decision> {
        let vars = engine.vars(self.client.entity())?;
        let (now, msec) = (self.joined_at + self.ticks as f64 / TICK_RATE as f64, tick_msec(self.ticks));
        let mut idle = Decision {
            command: Command { view: senses::view(vars), msec, ..Command::default() },
            ..Decision::default()
        };
        if let Some(death) = self.check_life(
            bot,
            senses::is_alive(vars),
            now,
            ground.as_mut().and_then(|ground| ground.inspection.as_mut()),
        ) {
            idle.command.buttons = game.respawn_buttons(death, Buttons::from_bits_truncate(vars.button as u16));
            return Some(idle);
        }
        let Some(Ground { nav, live, detours, planner, reach, fall_damage, world, tracker, inspection, .. }) = ground
        else {
            return Some(idle);
        };
        let baked = nav.graphs().next()?;
        let graph = live.graph(&baked);
        let (me, index) = (senses::player(engine, self.client, graph.body, tracker)?, self.client.entity().index());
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
        let mut briefing = Briefing {
            mode: settings.mode,
            max_stuck_time: settings.max_stuck_time,
            reach,
            inspection: inspection.as_mut(),
        };
        let decision = bot.bot_think(&mut cx, &mut briefing, msec);
        world.place(bot.navigator.as_neighbour(index, &me));
        Some(decision)
    }

    fn carry_out(&self, engine: &mut Engine, decision: &Decision) {
        let Command { view, movement, buttons, msec } = decision.command;
        if let Some(line) = &decision.client_command {
            engine.client_command(self.client, line);
        }
        let command = UserCommand {
            view_angles: [view.pitch, view.yaw, 0.0],
            movement: movement.into(),
            buttons: buttons.bits(),
            impulse: 0,
            msec,
        };
        engine.run_command(self.client, &command);
        if decision.gives_up_its_life {
            engine.suicide(self.client);
        }
    }
}

impl Surefoot {
    pub(super) fn start_frame(&mut self, engine: &mut Engine) {
        // Running a command moves the engine's clock, so it is read first.
        self.events.time = engine.time();
        let now = f64::from(engine.time());
        let Some(level) = &mut self.level else { return };
        level.poll_the_bake(engine, &mut self.roster, &mut self.events);
        if self.roster.members.is_empty() && level.overlay.is_none() {
            return;
        }
        self.roster.forget_the_departed(engine);
        if !self.is_parked {
            self.keep_house(engine, now);
        }
        self.update_the_world(engine, now);
        self.run_bots(engine, now);
        if let Some(Level { overlay: Some(overlay), ground: Some(ground), .. }) = &mut self.level {
            overlay.draw(engine, ground, &self.roster, now);
        }
    }

    fn keep_house(&mut self, engine: &mut Engine, now: f64) {
        let Some(level) = &mut self.level else { return };
        if now >= level.next_review {
            level.next_review = now + REVIEW_SECONDS;
            self.settings.refresh(engine);
            let has_new_falls =
                level.ground.as_ref().is_some_and(|ground| ground.fall_damage != senses::fall_damage(engine));
            if level.is_out_of_date(engine) || has_new_falls && level.baking.is_none() {
                level.load(engine, &self.paths, Cache::Use, &mut self.roster, &mut self.events);
            }
            self.review_inspection();
        }
        let Some(level) = self.level.as_mut().filter(|level| now >= level.next_join) else { return };
        if let Some((name, client)) = self.roster.seat_next(engine, &*self.game, now, self.settings.seed) {
            level.next_join = now + JOIN_SECONDS;
            self.events
                .record(Some((name, senses::feet(engine, client))), json!({"event": "joined", "map": level.name}));
        }
    }

    fn review_inspection(&mut self) {
        let Some(Level { ground: Some(ground), pending_inspection, .. }) = &mut self.level else { return };
        let Some(graph) = ground.nav.graphs().next() else { return };
        if let Some(routes) = pending_inspection.take() {
            let traveller = Traveller { fall_damage: ground.fall_damage, ..Traveller::fresh(graph.profile.game) };
            ground.inspection = Some(Inspection::new(&graph, &traveller, &mut Planner::default(), routes));
        }
        let Some(inspection) = &mut ground.inspection else { return };
        let Some((done, total)) = inspection.news() else { return };
        self.events.record(None, json!({"event": "verify_progress", "done": done, "total": total}));
        if done == total {
            let verdict = inspection.verdict(&graph);
            log::info!(
                "Verified: {} of {} links at the first try, and {} of {} routes.",
                verdict.links_passed,
                verdict.links,
                verdict.routes_passed,
                verdict.routes
            );
            self.events.record(None, json!({"event": "verified", "verdict": verdict}));
            ground.inspection = None;
        }
    }

    fn update_the_world(&mut self, engine: &Engine, now: f64) {
        let Some(Level { ground: Some(ground), .. }) = &mut self.level else { return };
        if let Some(snapshot) = self.watch.as_mut().and_then(|watch| watch.snapshot(engine, &self.roster, ground, now))
        {
            self.events.record(None, snapshot);
        }
        let Ground { nav, live, props, planner, world, tracker, .. } = ground;
        (world.frame, world.defence, world.footing) =
            (world.frame + 1, self.settings.prop_defence, self.settings.footing);
        let is_bot = |client| {
            self.roster.members.iter().any(|member| member.seat.as_ref().is_some_and(|seat| seat.client == client))
        };
        let Some(baked) = nav.graphs().next().filter(|baked| tracker.update(engine, baked, world, now, is_bot)) else {
            return;
        };
        let count = props.update(if world.defence.rebuilds_tiles() { &world.props } else { &[] }, &baked, live, now);
        if count > 0 {
            planner.forget_errands();
            self.roster
                .members
                .iter_mut()
                .for_each(|member| member.bot.navigator.notice_new_tiles(live.graph(&baked).mesh));
            self.events.record(None, json!({"event": "tiles_rebuilt", "count": count}));
        }
    }

    fn run_bots(&mut self, engine: &mut Engine, now: f64) {
        let mut ground = self.level.as_mut().and_then(|level| level.ground.as_mut());
        for member in &mut self.roster.members {
            let Some(seat) = &mut member.seat else { continue };
            seat.ticks = seat.ticks.max(seat.ticks_due(now).saturating_sub(MAX_BACKLOG_TICKS));
            while seat.ticks < seat.ticks_due(now) {
                let decision = seat.decide(&mut member.bot, engine, ground.as_deref_mut(), &self.settings, &*self.game);
                seat.ticks += 1;
                for report in member.bot.reports.drain(..) {
                    let feet = senses::feet(engine, seat.client);
                    if let Report::Bot(BotEvent::Suicide { reason }) = report {
                        log::info!(
                            "{} was {reason} at {:.0} {:.0} {:.0}, and killed itself.",
                            member.name,
                            feet.x,
                            feet.y,
                            feet.z
                        );
                    }
                    self.events.record(Some((&member.name, feet)), report);
                }
                if let Some(decision) = decision {
                    seat.carry_out(engine, &decision);
                }
            }
        }
    }
}
