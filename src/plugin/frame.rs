//! `start_frame`: gives each bot the ticks that it is due.
//!
//! A tick is always a sixtieth of a second of game time. A slow server runs several in a frame and a fast one runs
//! one now and then, so a bot moves the same at any frame rate.

use super::Surefoot;
use super::event_log::EventLog;
use super::interface::{exchange, is_vetoed};
use super::level::{Attempt, Level, Stage};
use super::loader::Patience;
use super::navigation::Navigation;
use super::openings::Openings;
use super::perf::Part;
use super::preparation::Cache;
use super::roster::Member;
use super::seat::{Arena, Terms};
use super::senses;
use crate::bot::perception::TeamKnowledge;
use crate::bot::{BotEvent, Inspection, Mode, Report, SECOND_FIRE};
use crate::game::MatchView;
use crate::movement::{NavEvent, Navigator};
use crate::nav::{LinkSet, Means, Planner, RoutePenalties, Traveller};
use crate::physics::Buttons;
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
        level.poll(Patience::Until(now), &mut self.roster, &mut self.events);
        self.review_departures(engine, now);
        if !self.is_parked {
            self.keep_house(engine, now);
            self.serve_other_plugins(engine, now);
        }
        self.stopwatch.lap(Part::Housekeeping);
        if self.roster.members.is_empty() && self.level.as_ref().is_none_or(|level| level.overlay.is_none()) {
            return;
        }
        let is_a_tick = self.capture(engine, now);
        if is_a_tick {
            self.rebuild_tiles(now);
        }
        self.stopwatch.lap(Part::World);
        if is_a_tick {
            self.update_the_match(now);
            self.fit_the_skills();
        }
        self.stopwatch.lap(Part::Senses);
        self.run_bots(engine, now);
        if let Some(Level { overlay: Some(overlay), navigation: Some(navigation), .. }) = &mut self.level {
            overlay.draw(engine, navigation, &self.roster, now);
        }
    }

    fn keep_house(&mut self, engine: &mut Engine, now: f64) {
        let Some(level) = &mut self.level else { return };
        let is_needed = !self.roster.members.is_empty() || level.overlay.is_some() || exchange().wants_the_mesh;
        if now >= level.next_review || is_needed && !level.was_asked_for() {
            level.next_review = now + REVIEW_SECONDS;
            let since_the_last = level.last_review.replace(now).map_or(0.0, |then| now - then);
            self.files.map_settings.apply(engine, &level.name, Openings::is_open(engine, true));
            self.settings.refresh(engine, &mut self.play_settings);
            self.roster.notice_the_vanished(engine);
            self.roster.notice_new_names(engine);
            if is_needed && level.is_out_of_date(engine) {
                level.load(engine, &self.paths, &self.game, Cache::Use, &mut self.events);
            }
            level.trim_the_heap(now);
            self.review_inspection();
            self.review_the_lessons(now);
            self.resume_a_changed_quota(engine);
            self.review_the_numbers(engine, now);
            self.review_teams(engine, now);
            self.count_the_stays(since_the_last as f32);
            self.review_the_company(engine, now);
            self.review_the_ratings(engine);
            self.fit_out_the_bots(engine);
            self.talk_about_the_round(engine);
            self.close_menus(engine, |menu| now > menu.until);
            self.configure_the_match(engine);
            self.end_a_round_without_people(engine, now);
        }
        for (client, line) in engine.take_client_commands() {
            self.overhear_request(engine, client, &line);
            self.overhear_chat(engine, client, &line);
            self.work_the_menu(engine, client, &line);
        }
        self.make_room_for_people(engine);
        self.seat_a_bot(engine, now);
        self.send_what_is_typed(engine, now);
    }

    pub(super) fn fit_out_the_bots(&mut self, engine: &Engine) {
        self.hand_out_skills();
        self.hand_out_tastes();
        self.publish_the_roster(engine);
    }

    fn review_inspection(&mut self) {
        let Some(Level { navigation: Some(navigation), pending_inspection, attempt, .. }) = &mut self.level else {
            return;
        };
        let means = Means { has_a_team_mate: self.roster.seats().count() > 1, ..Means::ALL };
        // It is of the first bot's profile, so it waits for a bot to have a body. It would not outlast a mesh that is on its way.
        if let Some(mesh) = self.roster.seats().find_map(|seat| seat.mesh)
            && !matches!(attempt, Attempt::Loading(..))
            && let Some((graph, routes)) = navigation.nav.graphs().nth(mesh).zip(pending_inspection.take())
        {
            let penalties = Some(RoutePenalties::with_means(means)).filter(|_| !self.play_settings.moves_plainly);
            let traveller = Traveller { grudges: penalties.as_ref(), ..navigation.traveller(&graph) };
            navigation.inspection = Some((mesh, Inspection::new(&graph, &traveller, &mut Planner::default(), routes)));
        }
        let Some((mesh, inspection)) = &mut navigation.inspection else { return };
        let Some(graph) = navigation.nav.graphs().nth(*mesh) else { return };
        inspection.keep_only(self.roster.members.iter().filter_map(|member| member.bot.legs.trip.as_ref()));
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
            self.events
                .record(None, json!({"event": "verified", "verdict": verdict, "feats": inspection.feats(&graph)}));
            navigation.inspection = None;
        }
    }

    /// False if the last capture is less than a tick old.
    fn capture(&mut self, engine: &mut Engine, now: f64) -> bool {
        let Some(Level { navigation, capture, census, observer, game, awaits_people, .. }) = &mut self.level else {
            return false;
        };
        if let Some(navigation) = navigation {
            if let Some(watch) = &mut self.watch {
                let players = (&self.roster, &*census, &self.game.rules);
                let snapshots = [
                    watch.snapshot(engine, players, navigation, now),
                    watch.state_of(observer.as_deref(), now),
                    watch.outlooks(&**game, now),
                ];
                snapshots.into_iter().flatten().for_each(|snapshot| self.events.record(None, snapshot));
            }
            if navigation.items.is_none()
                && self.settings.mode == Mode::Play
                && self.game.definition.structures.is_none()
            {
                navigation.find_the_items(&self.game.rules.catalogue);
                self.roster.members.iter_mut().for_each(|member| member.bot.forget_the_items());
                capture.hurry();
            }
            let world = &mut navigation.world;
            (world.frame, world.defence, world.footing) =
                (world.frame + 1, self.settings.prop_defence, self.settings.footing);
        }
        let seats = self.roster.members.iter().filter_map(|member| member.seat.as_ref());
        let slots = seats.fold(0_u64, |slots, seat| slots | 1 << (seat.client.entity().index() % 64));
        let is_ours = |client: Client| slots & 1 << (client.entity().index() % 64) != 0;
        let scenery = navigation.as_mut().and_then(Navigation::scenery);
        let is_a_tick = capture.update(engine, (&self.game, census), scenery, is_ours, now);
        if *awaits_people {
            capture.rest();
        }
        is_a_tick
    }

    fn rebuild_tiles(&mut self, now: f64) {
        let Some(Level { navigation: Some(Navigation { nav, meshes, world, .. }), .. }) = &mut self.level else {
            return;
        };
        let structures = self.game.definition.structures.as_ref();
        let mut budget = if structures.is_some() { TILES_A_TICK_AMONG_BUILDERS } else { TILES_A_TICK };
        for (number, (mesh, baked)) in meshes.iter_mut().zip(nav.graphs()).enumerate() {
            mesh.watch_the_props(world, structures.map(|it| (it.team_with)(&baked.profile.name)), now);
            // The first is the one that is drawn and built on. Another catches up when a bot takes its body.
            let is_in_use = number == 0 || self.roster.navigators_on(number).next().is_some();
            let count = mesh.rebuild(&baked, if is_in_use { budget } else { 0 });
            budget -= count;
            if count > 0 {
                self.roster
                    .navigators_on(number)
                    .for_each(|navigator| navigator.notice_new_tiles(mesh.live.graph(&baked).mesh));
                self.events
                    .record(None, json!({"event": "tiles_rebuilt", "count": count, "profile": baked.profile.name}));
            }
        }
    }

    fn update_the_match(&mut self, now: f64) {
        let Some(Level { navigation: Some(navigation), capture, game, observer, team_knowledge, .. }) = &mut self.level
        else {
            return;
        };
        let (Some(graph), snapshot, mut gates) = (navigation.nav.graphs().next(), &capture.snapshot, None) else {
            return;
        };
        if let Some(observer) = observer.as_mut().filter(|_| team_knowledge[0].revision != snapshot.walks) {
            let news = observer.compare(&snapshot.player_entities, &snapshot.entities, now);
            news.into_iter().for_each(|news| self.events.record(None, news));
        }
        // A bot's sightings are of its enemies, so those of every bot can be asked.
        let is_seen =
            |index| self.roster.members.iter().any(|it| it.bot.knowledge.structures_in_sight.contains(&index));
        let fog = (game.fog(), game.is_between_rounds());
        TeamKnowledge::update_both(team_knowledge, fog, snapshot, &navigation.world.scene, is_seen);
        game.notice(MatchView::Tick { now, graph: &graph, teams: team_knowledge, gates: &mut gates });
        if let Some(gates) = gates {
            navigation.meshes[0].live.set_gates(gates);
            self.roster.navigators_on(0).for_each(Navigator::notice_new_gates);
        }
    }

    /// All bots think, and then all move. Taking turns with the game's own code would empty the processor's caches.
    fn run_bots(&mut self, engine: &mut Engine, now: f64) {
        let Some(Level { navigation, capture, game, stage, census, awaits_people, .. }) = &mut self.level else {
            return;
        };
        let terms = Terms {
            settings: &self.settings,
            play_settings: &self.play_settings,
            game: &self.game,
            census,
            is_intermission: *stage == Stage::Intermission,
            awaits_people: *awaits_people,
        };
        let arena = &mut Arena {
            navigation: navigation.as_mut(),
            snapshot: &capture.snapshot,
            sightlines: &capture.sightlines,
            game: &mut **game,
        };
        let decisions = &mut self.decisions;
        // A panic may have left some.
        decisions.clear();
        loop {
            let mut is_any_behind = false;
            arena.navigation.iter_mut().for_each(|navigation| navigation.world.polygons_searched = 0);
            for (index, member) in self.roster.members.iter_mut().enumerate() {
                let Some(seat) = &mut member.seat else { continue };
                let due = seat.ticks_due(now);
                if seat.ticks < due {
                    seat.ticks = seat.ticks.max(due.saturating_sub(MAX_BACKLOG_TICKS));
                    decisions.push((index, seat.decide(&mut member.bot, engine, arena, terms)));
                    is_any_behind |= seat.ticks + seat.span < due;
                }
            }
            self.stopwatch.lap(Part::Thinking);
            for (index, mut decision) in decisions.drain(..) {
                let member = &mut self.roster.members[index];
                let Some(seat) = &mut member.seat else { continue };
                if seat.has_just_died(engine) {
                    decision = seat.decide(&mut member.bot, engine, arena, terms);
                }
                let (chosen, client) = (member.bot.target(), seat.client);
                let is_new = std::mem::replace(&mut seat.announced_target, chosen) != chosen;
                if chosen.is_some_and(|enemy| is_new && is_vetoed(engine, client, enemy)) {
                    member.bot.spare_the_target(now);
                    seat.announced_target = None;
                    decision.iter_mut().for_each(|it| it.command.buttons -= Buttons::ATTACK | SECOND_FIRE);
                }
                seat.ticks += seat.span;
                let profile = arena.navigation.as_ref().zip(seat.mesh).and_then(|(it, mesh)| it.nav.profiles.get(mesh));
                record(&mut self.events, engine, member, profile.map(|(_, links)| links));
                member
                    .seat
                    .iter_mut()
                    .zip(decision)
                    .for_each(|(seat, decision)| seat.carry_out(engine, terms.game, &decision));
            }
            self.stopwatch.lap(Part::Game);
            if !is_any_behind {
                break;
            }
        }
    }
}

fn record(
    events: &mut EventLog,
    engine: &Engine,
    Member { name, bot, seat, .. }: &mut Member,
    links: Option<&LinkSet>,
) {
    let Some(seat) = seat.as_ref().filter(|_| !bot.legs.reports.is_empty()) else { return };
    let (feet, mut reports) = (senses::feet(engine, seat.client), std::mem::take(&mut bot.legs.reports));
    for report in reports.drain(..) {
        match &report {
            Report::Bot(BotEvent::Suicide { reason }) => {
                log::info!("{name} was {reason} at {:.0} {:.0} {:.0}, and killed itself.", feet.x, feet.y, feet.z);
            }
            Report::Bot(BotEvent::Behaviour { .. }) if events.is_open() => {
                let mut event = json!(report);
                event["stack"] = bot.activities().map(ToString::to_string).collect();
                events.record(Some((name, feet)), event);
                continue;
            }
            Report::Nav(NavEvent::LinkDone { link, .. } | NavEvent::LinkFailed { link, .. }) if events.is_open() => {
                // A phase gate is no link of the bake.
                let baked = links.and_then(|links| links.iter().nth(link.0 as usize));
                let mut event = json!(report);
                event["feat"] = json!(baked.and_then(|(_, link)| link.feat_name()));
                events.record(Some((name, feet)), event);
                continue;
            }
            _ => {}
        }
        events.record(Some((name, feet)), report);
    }
    bot.legs.reports = reports;
}
