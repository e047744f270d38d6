//! From a bot's senses to its actions' requests.

use super::{Agent, Contest, Freedom, Mind, Tick};
use crate::bot::actions::is_escaping;
use crate::bot::behaviour::{Look, Priority, Requests, Situation, gauss_gun};
use crate::bot::catalogue::Catalogue;
use crate::bot::locale::Locale;
use crate::bot::perception::{Attention, Knowledge};
use crate::movement::TICK_SECONDS;
use crate::nav::Reach;
use std::any::Any;

/// A bot looks about and reviews what it is doing on one tick in this many, and looks at its target on one in that.
const REVIEW_TICKS: u64 = 10;
const TRACKING_TICKS: u64 = 2;

impl Mind {
    /// What the next tick is for.
    pub(super) fn attention(&self, knowledge: &Knowledge, catalogue: &Catalogue) -> Attention {
        let turn = self.first_turn + self.ticks;
        let is_time_to_glance = |seconds: f32| turn.is_multiple_of(((seconds / TICK_SECONDS + 0.5) as u64).max(1));
        match self.targeting.target.or(knowledge.enemies.awaited) {
            _ if self.ticks == 0 || turn.is_multiple_of(REVIEW_TICKS) => Attention::Everything,
            _ if self.targeting.target.is_none() && catalogue.tempo.glance_seconds.is_some_and(is_time_to_glance) => {
                Attention::Enemies
            }
            Some(enemy) if turn.is_multiple_of(TRACKING_TICKS) => Attention::Target(enemy),
            _ => Attention::Nothing,
        }
    }
}

impl Agent {
    pub(super) fn run_actions(
        &mut self,
        here: &Locale,
        reach: &Reach,
        tick: &Tick,
        contest: Option<Contest>,
        random: &mut fastrand::Rng,
    ) -> Requests {
        let Self { knowledge, legs, arbiter, mind, directions, watched, momentum, .. } = self;
        let (skill, catalogue, now) = (tick.skill, tick.catalogue, here.now);
        if mind.ticks == 0 {
            mind.first_turn = (now / f64::from(TICK_SECONDS)) as u64 + here.index() as u64;
        }
        let attention = mind.attention(knowledge, catalogue);
        let mut is_reviewing = attention == Attention::Everything;
        mind.ticks += 1;
        knowledge.enemies.ignored = directions.left_alone(now);
        let is_playing = contest.is_some();
        arbiter.gunner.feel(&knowledge.hud, skill, now, random, &mut legs.reports);
        if let Some(Contest { senses, items, .. }) = contest {
            knowledge.perceive(senses, here, attention, (items.spots, catalogue, skill), random);
            if !is_reviewing && attention != Attention::Nothing && mind.targeting.target.is_none() {
                mind.targeting.expect(knowledge, now);
            }
            is_reviewing |= mind.targeting.is_out_of_date(here.me.origin, now, knowledge);
            if is_reviewing {
                mind.targeting.choose_target(here, knowledge);
                mind.targeting.choose_weapon(here, knowledge, (catalogue, skill), &arbiter.gunner);
            }
        }
        let tactics = contest.as_ref().and_then(|contest| contest.tactics);
        let (items, game) = contest.map(|contest| (contest.items, contest.game)).unzip();
        let mut bot = Situation {
            here: *here,
            now,
            me: here.me,
            knowledge,
            targeting: &mind.targeting,
            gunner: &arbiter.gunner,
            navigator: &legs.navigator,
            last_intent: mind.last_intent,
            reach,
            items: items.unwrap_or_default(),
            tactics,
            catalogue,
            skill,
            random: random.fork(),
            is_reviewing,
            requests: Requests::default(),
            reports: &mut legs.reports,
            outcome: None,
            game: game.map(|game| game as &mut dyn Any),
        };
        let to_be_blasted = arbiter.to_be_blasted.take();
        if let Some(reflex) = mind.reflexes.check(&mut bot, to_be_blasted).filter(|_| !mind.stack.is_committed(&bot)) {
            let given_up = legs.trip.as_ref().filter(|_| bot.requests.avoid.is_some());
            given_up.into_iter().for_each(|trip| mind.stack.deliver(trip.goal, Err("it is dangerous")));
            mind.stack.push(reflex);
        }
        mind.stack.run(&mut bot);
        mind.reflexes.assist(&mut bot);
        if !is_escaping(mind.stack.all()) {
            directions.steer(&mut bot.requests, mind.targeting.target.is_some());
        }
        if is_playing && tick.freedom == Freedom::Full {
            let has_a_sign = bot.requests.is_wary || matches!(bot.requests.looking(), Some((_, Look::AtASign(_))));
            watched
                .iter()
                .filter(|_| !has_a_sign)
                .for_each(|&point| bot.requests.look(Priority::Glance, Look::At(point)));
            mind.mannerisms.assist(&mut bot, mind.stack.all());
        }
        if is_reviewing {
            mind.means = momentum.means(&bot);
        }
        mind.means.has_a_gauss_charge &= bot.gunner.charged(now) == 0.0;
        mind.is_at_leisure = bot.requests.are_routine();
        let is_busy = mind.stack.is_committed(&bot) || mind.reflexes.are_alert(&bot);
        mind.coast.ticks_left = if is_busy { 0 } else { bot.requests.steady_ticks() };
        let (agility, requests) = (momentum.agility(&bot), bot.requests);
        legs.navigator.agility = agility;
        legs.navigator.is_armed = mind.means.has_a_gauss_charge
            && gauss_gun(catalogue, &knowledge.hud)
                .is_some_and(|gun| arbiter.gunner.is_ready_with(&knowledge.hud, gun.id, now));
        requests
    }
}
