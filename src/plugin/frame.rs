//! `start_frame`: gives each bot the ticks that it is due.
//!
//! A tick is always a sixtieth of a second of game time. A slow server runs several in a frame and a fast one runs
//! one now and then, so a bot moves the same at any frame rate.

use super::event_log::EventLog;
use super::level::{Ground, Level};
use super::loader::Cache;
use super::lookout::Lookout;
use super::perf::Part;
use super::seat::Terms;
use super::{Surefoot, senses, survey};
use crate::bot::{BotEvent, Inspection, Mode, Report};
use crate::game::Survey;
use crate::movement::Navigator;
use crate::nav::{Planner, Traveller};
use glam::Vec3;
use metamod_ffi::{Client, Engine};
use serde_json::json;

/// How often the cvars are read, in seconds.
const REVIEW_SECONDS: f64 = 0.5;
/// How many tiles are rebuilt on a tick. A game whose players build has far more to rebuild, and less need of haste.
const TILES_A_TICK: usize = 3;
const TILES_A_TICK_AMONG_BUILDERS: usize = 1;
/// After a longer stall than this many ticks, the lost time is not made up.
const MAX_BACKLOG_TICKS: u64 = 15;

impl Surefoot {
    pub(super) fn start_frame(&mut self, engine: &mut Engine) {
        // Running a command moves the engine's clock, so it is read first.
        self.events.time = engine.time();
        let now = f64::from(engine.time());
        let Some(level) = &mut self.level else { return };
        level.poll_the_bake(engine, &mut self.roster, &mut self.events);
        self.review_departures(engine, now);
        if !self.is_parked {
            self.keep_house(engine, now);
        }
        self.stopwatch.lap(Part::Housekeeping);
        if self.roster.members.is_empty() && self.level.as_ref().is_none_or(|level| level.overlay.is_none()) {
            return;
        }
        self.update_the_world(engine, now);
        self.stopwatch.lap(Part::World);
        self.look_out(engine, now);
        self.stopwatch.lap(Part::Senses);
        self.run_bots(engine, now);
        if let Some(Level { overlay: Some(overlay), ground: Some(ground), .. }) = &mut self.level {
            overlay.draw(engine, ground, &self.roster, now);
        }
    }

    fn keep_house(&mut self, engine: &mut Engine, now: f64) {
        let Some(level) = &mut self.level else { return };
        let is_needed = !self.roster.members.is_empty() || level.overlay.is_some();
        if now >= level.next_review || is_needed && !level.was_asked_for() {
            level.next_review = now + REVIEW_SECONDS;
            self.settings.refresh(engine);
            self.ns.iter().for_each(|ns| ns.set_options(self.settings.ns));
            self.roster.notice_the_vanished(engine);
            self.roster.notice_new_names(engine);
            let has_new_falls =
                level.ground.as_ref().is_some_and(|ground| ground.fall_damage != senses::fall_damage(engine));
            if is_needed
                && (level.is_out_of_date(engine) || has_new_falls && level.baking.is_none() && !level.has_failed)
            {
                level.load(engine, &self.paths, Cache::Use, &mut self.roster, &mut self.events);
            }
            level.give_back_memory(now);
            self.review_inspection();
            self.resume_a_changed_quota(engine);
            self.review_the_numbers(engine, now);
            self.review_teams(engine, now);
            self.hand_out_skills();
            if !self.roster.members.is_empty() {
                super::gibs::sweep(engine);
            }
        }
        self.make_room_for_people(engine);
        self.seat_a_bot(engine, now);
    }

    pub(super) fn hand_out_skills(&mut self) {
        let evobots = self.evobot.as_ref().and_then(|evobot| evobot.config.as_ref()?.skills(evobot.level.as_ref()?));
        for member in &mut self.roster.members {
            let by_side = evobots
                .filter(|_| member.skill.is_none())
                .map(|skills| skills[usize::from(member.side() == Some("2"))]);
            let skill = by_side.unwrap_or_else(|| self.settings.skills.named_or_usual(member.level(&self.settings)));
            member.seat.iter_mut().for_each(|seat| seat.skill = skill);
        }
    }

    fn review_inspection(&mut self) {
        let Some(Level { ground: Some(ground), pending_inspection, .. }) = &mut self.level else { return };
        // It is of the first bot's profile, so it waits for a bot to have a body.
        if let Some(turf) = self.roster.seats().find_map(|seat| seat.turf)
            && let Some((graph, routes)) = ground.nav.graphs().nth(turf).zip(pending_inspection.take())
        {
            let traveller = Traveller { fall_damage: ground.fall_damage, ..Traveller::fresh(graph.profile.game) };
            ground.inspection = Some((turf, Inspection::new(&graph, &traveller, &mut Planner::default(), routes)));
        }
        let Some((turf, inspection)) = &mut ground.inspection else { return };
        let Some(graph) = ground.nav.graphs().nth(*turf) else { return };
        inspection.take_back_from_the_absent(self.roster.members.iter().map(|member| &member.bot));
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
        if let Some(watch) = &mut self.watch {
            let snapshots = [watch.snapshot(engine, &self.roster, ground, now), watch.state_of(&*self.game, now)];
            snapshots.into_iter().flatten().for_each(|snapshot| self.events.record(None, snapshot));
        }
        let Ground { nav, turfs, world, tracker, is_studied, .. } = ground;
        (world.frame, world.defence, world.footing) =
            (world.frame + 1, self.settings.prop_defence, self.settings.footing);
        let seats = self.roster.members.iter().filter_map(|member| member.seat.as_ref());
        let slots = seats.fold(0_u64, |slots, seat| slots | 1 << (seat.client.entity().index() % 64));
        let is_bot = |client: Client| slots & 1 << (client.entity().index() % 64) != 0;
        let game = &*self.game;
        let Some(first) = nav.graphs().next().filter(|baked| tracker.update(engine, baked, world, now, game, is_bot))
        else {
            return;
        };
        let mut budget = if game.keeps_watch() { TILES_A_TICK_AMONG_BUILDERS } else { TILES_A_TICK };
        for (number, (turf, baked)) in turfs.iter_mut().zip(nav.graphs()).enumerate() {
            turf.watch_the_props(world, game.team_with(&baked.profile.name), now);
            // The first is the one that is drawn and built on. Another catches up when a bot takes its body.
            let is_in_use = number == 0 || self.roster.navigators_on(number).next().is_some();
            let count = turf.rebuild(&baked, if is_in_use { budget } else { 0 });
            budget -= count;
            if count > 0 {
                self.roster
                    .navigators_on(number)
                    .for_each(|navigator| navigator.notice_new_tiles(turf.live.graph(&baked).mesh));
                self.events
                    .record(None, json!({"event": "tiles_rebuilt", "count": count, "profile": baked.profile.name}));
            }
        }
        if !game.keeps_watch() {
            return;
        }
        if !std::mem::replace(is_studied, true) {
            game.study(&nav.graphs().collect::<Vec<_>>());
        }
        let gates = game.observe(Survey {
            now,
            graph: turfs[0].live.graph(&first),
            baked: first,
            scene: &world.scene,
            players: &|read| survey::read_players(engine, is_bot, read),
            others: &|read| survey::read_others(engine, read),
        });
        if let Some(gates) = gates {
            turfs[0].live.set_gates(gates);
            self.roster.navigators_on(0).for_each(Navigator::notice_new_gates);
        }
        game.news().into_iter().for_each(|news| self.events.record(None, news));
    }

    /// Only bots that play need the lookout, so in any other mode there is none.
    fn look_out(&mut self, engine: &Engine, now: f64) {
        let Some(Level { ground: Some(ground), census, .. }) = &mut self.level else { return };
        let Some(graph) = ground.nav.graphs().next().filter(|_| self.settings.mode == Mode::Play) else {
            ground.lookout = None;
            return;
        };
        let lookout = ground.lookout.get_or_insert_with(|| {
            // What the bots have in mind refers to the old one's sites and things.
            self.roster.seats().for_each(|seat| seat.tactics = self.game.new_tactics());
            let traveller = Traveller { fall_damage: ground.fall_damage, ..Traveller::fresh(graph.profile.game) };
            Lookout::new(engine, &graph, &traveller, &*self.game)
        });
        lookout.around.screen = self.settings.screen;
        lookout.update(engine, &ground.world.scene, &*self.game, census.teams_by(&*self.game), now);
    }

    /// All bots think, and then all move. Taking turns with the game's own code would empty the processor's caches.
    fn run_bots(&mut self, engine: &mut Engine, now: f64) {
        let is_over = self.level.as_ref().is_some_and(|level| level.is_over);
        let terms = Terms { settings: &self.settings, game: &*self.game, is_over };
        let mut ground = self.level.as_mut().and_then(|level| level.ground.as_mut());
        let decisions = &mut self.decisions;
        // A panic may have left some.
        decisions.clear();
        loop {
            let mut is_any_behind = false;
            ground.iter_mut().for_each(|ground| ground.world.polygons_searched = 0);
            for (index, member) in self.roster.members.iter_mut().enumerate() {
                let Some(seat) = &mut member.seat else { continue };
                let due = seat.ticks_due(now);
                if seat.ticks < due {
                    seat.ticks = seat.ticks.max(due.saturating_sub(MAX_BACKLOG_TICKS));
                    is_any_behind |= seat.ticks + 1 < due;
                    decisions.push((index, seat.decide(&mut member.bot, engine, ground.as_deref_mut(), terms)));
                }
            }
            self.stopwatch.lap(Part::Thinking);
            for (index, mut decision) in decisions.drain(..) {
                let member = &mut self.roster.members[index];
                let Some(seat) = &mut member.seat else { continue };
                if seat.has_just_died(engine) {
                    decision = seat.decide(&mut member.bot, engine, ground.as_deref_mut(), terms);
                }
                seat.ticks += 1;
                for report in member.bot.reports.drain(..) {
                    record(&mut self.events, &member.name, senses::feet(engine, seat.client), report);
                }
                decision.iter().for_each(|decision| seat.carry_out(engine, decision));
            }
            self.stopwatch.lap(Part::Game);
            if !is_any_behind {
                break;
            }
        }
    }
}

fn record(events: &mut EventLog, name: &str, feet: Vec3, report: Report) {
    if let Report::Bot(BotEvent::Suicide { reason }) = report {
        log::info!("{name} was {reason} at {:.0} {:.0} {:.0}, and killed itself.", feet.x, feet.y, feet.z);
    }
    events.record(Some((name, feet)), report);
}
