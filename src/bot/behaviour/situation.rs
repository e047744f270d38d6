//! What an action is given on a tick. It leads to no `Snapshot`, so an action that reads an enemy's true state does not
//! compile.

use super::requests::{Fire, Look, Mark, Priority, Requests};
use super::trip::Outcome;
use crate::bot::catalogue::Catalogue;
use crate::bot::combat::{Gunner, Targeting, WARY_SECONDS};
use crate::bot::locale::Locale;
use crate::bot::perception::{Glimpse, Knowledge};
use crate::bot::persona::Skill;
use crate::bot::report::{BotEvent, Report};
use crate::movement::{Goal, Intent, Navigator};
use crate::nav::{Reach, Spot};
use crate::physics::Player;
use crate::world::{ItemMap, NoiseKind, TacticalMap};
use glam::Vec3;
use std::any::Any;
use std::ops::Range;
use std::sync::Arc;

pub(crate) struct Situation<'a> {
    pub here: Locale<'a>,
    /// The same as in `here`.
    pub now: f64,
    pub me: &'a Player,
    pub knowledge: &'a mut Knowledge,
    pub targeting: &'a Targeting,
    pub gunner: &'a Gunner,
    pub navigator: &'a Navigator,
    /// What the body was made to do by the last decision.
    pub last_intent: Intent,
    pub reach: &'a Reach,
    pub items: ItemMap<'a>,
    /// `None` until they have been worked out, and for a bot that is to play without them.
    pub tactics: Option<&'a Arc<TacticalMap>>,
    pub catalogue: &'a Catalogue,
    pub skill: &'a Skill,
    pub random: fastrand::Rng,
    /// The bot has just looked about, or has gained or lost its target. Costly choices wait for such a tick.
    pub is_reviewing: bool,
    pub requests: Requests,
    pub reports: &'a mut Vec<Report>,
    /// How the running action's trip has ended, if it has since the action last acted.
    pub(in crate::bot) outcome: Option<(Goal, Result<(), &'static str>)>,
    pub(in crate::bot) game: Option<&'a mut dyn Any>,
}

impl Situation<'_> {
    pub fn outcome_of(&self, goal: Goal) -> Outcome {
        self.outcome.filter(|&(ended, _)| ended == goal).map(|(_, outcome)| outcome)
    }

    /// Asks to go to a place, unless the trip there has just ended.
    pub fn travel(&mut self, place: Vec3) -> Outcome {
        let outcome = self.outcome_of(Goal::Point(place));
        if outcome.is_none() {
            self.requests.go(Priority::Task, super::requests::Move::to(place));
        }
        outcome
    }

    /// Whether the bot can get there and back, if need be by a feat that it has the means for.
    pub fn can_visit(&self, from: Spot, goal: Spot) -> bool {
        let is_open = |&link: &_| self.navigator.means().allow(self.here.baked.links.get(link));
        self.reach.is_round_trip(from.poly, goal.poly) || self.reach.entrances_to(goal.poly).iter().any(is_open)
    }

    /// The target, as it was last seen.
    pub fn target(&self) -> Option<(usize, Glimpse)> {
        let enemy = self.targeting.target?;
        Some((enemy, *self.knowledge.enemies.last_seen(enemy)?))
    }

    /// Whether the bot has had a target, or been hit, within so many seconds.
    pub fn was_threatened_within(&self, seconds: f64) -> bool {
        [self.targeting.had_a_target_at, self.knowledge.hit_at]
            .into_iter()
            .flatten()
            .any(|then| self.now - then < seconds)
    }

    /// Where an enemy was or was heard a moment ago.
    pub fn place_to_watch(&self) -> Option<Vec3> {
        let lead = self.targeting.lead.filter(|lead| self.now - lead.time < WARY_SECONDS)?;
        let place = lead.place + lead.velocity.with_z(0.0) * 0.15 + Vec3::Z * 16.0;
        (place.distance(self.me.eyes()) > 24.0).then_some(place)
    }

    pub fn watch(&mut self, place: Vec3) {
        // The keys for a ladder are chosen to suit any view.
        let is_jostled =
            self.me.on_ladder && self.targeting.lead.is_some_and(|lead| lead.heard == Some(NoiseKind::Blow));
        self.requests.look(if is_jostled { Priority::Combat } else { Priority::Glance }, Look::AtASign(place));
    }

    /// Asks to shoot at the target with the best weapon, whatever the legs are doing. False if there is none.
    pub fn shoot_at_the_target(&mut self) -> bool {
        let Some(enemy) = self.targeting.target else { return false };
        self.requests.fire(Priority::Combat, Fire::At(self.targeting.weapon, Mark::Enemy(enemy)));
        self.requests.is_stationed = true;
        true
    }

    pub fn random_seconds(&mut self, range: Range<f32>) -> f64 {
        f64::from(range.start + self.random.f32() * (range.end - range.start))
    }

    pub fn report(&mut self, deed: impl Into<String>) {
        self.reports.push(Report::Bot(BotEvent::Did { deed: deed.into() }));
    }

    /// For something that goes on over many ticks. `is_known` says whether it has been reported, and is kept up to date.
    pub fn report_while(&mut self, is_so: bool, is_known: &mut bool, deed: &str) {
        if !std::mem::replace(is_known, is_so) && is_so {
            self.report(deed);
        }
    }

    /// Lends a game's own action what it keeps from one life to the next.
    pub fn with_notes<N: Any + Default + Send + Sync, T>(&mut self, work: impl FnOnce(&mut Self, &mut N) -> T) -> T {
        let notes = &mut self.knowledge.notes;
        let kept =
            notes.iter().position(|kept| kept.is::<N>()).and_then(|place| notes.swap_remove(place).downcast().ok());
        let mut kept: Box<N> = kept.unwrap_or_default();
        let result = work(self, &mut kept);
        self.knowledge.notes.push(kept);
        result
    }

    /// Lends a game's own action its match. `None` if the running match is another game's.
    pub fn with_match<M: Any, T>(&mut self, work: impl FnOnce(&mut Self, &mut M) -> T) -> Option<T> {
        let game = self.game.take()?;
        let result = game.downcast_mut().map(|game| work(self, game));
        self.game = Some(game);
        result
    }
}
