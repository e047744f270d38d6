//! The action at the bottom of a bot's stack. It keeps a task above it, and suspends that for a fight, a throw or a gun.

use super::super::plan::{Phase, Plan};
use super::super::side::Side;
use super::super::state::{Brief, State};
use super::super::variant::Variant;
use super::captain;
use super::choice::{Turn, choose};
use super::fighting::Fighting;
use super::memory::Memory;
use super::reports::Reports;
use super::shopping::{Shopping, fit_a_silencer};
use super::talk::Talk;
use super::task::{Task, Work};
use super::wariness::{is_exposed, signs};
use crate::bot::actions::{Swap, hold_the_ladder, in_slot};
use crate::bot::behaviour::{Above, Action, Situation, Start, Transition};
use std::any::Any;

/// A bot that nobody has threatened for this long has time for a gun on the floor, or a silencer. In seconds.
const CALM_SECONDS: f64 = 1.5;
/// Hostages that would not follow are left to others for this long, in seconds.
const RESCUE_PAUSE_SECONDS: f64 = 6.0;
/// A team sets off this long after its grenade was thrown, in seconds.
const FUSE_SECONDS: f64 = 1.0;

#[derive(Default)]
pub(in super::super) struct Player {
    side: Option<Side>,
    task: Option<Task>,
    /// Why the last action above ended, until the next review.
    ended: Option<&'static str>,
    memory: Memory,
    reports: Reports,
    fighting: Fighting,
    shopping: Shopping,
    talk: Talk,
    is_fitting_a_silencer: bool,
}

impl Player {
    /// Call when the task's action is no longer on the stack.
    fn note_the_end(&mut self, bot: &Situation, brief: &mut Brief, task: Task, reason: &str) {
        match (task.work.place(), reason) {
            (Some(place), "arrived") => self.memory.note_visit(place),
            (Some(place), _) => self.memory.note_failure(place, bot.now),
            (None, _) if task.work == Work::Rescue => {
                let own = brief.board.hostages.values_mut().filter(|it| it.leader == Some(bot.here.index()));
                own.for_each(|hostage| hostage.leader = None);
                self.memory.next_rescue = bot.now + if reason == "arrived" { 0.0 } else { RESCUE_PAUSE_SECONDS };
            }
            (None, _) if matches!(task.work, Work::Throw(_)) => {
                let is_awaited = |plan: &&mut Plan| matches!(plan.phase, Phase::Throwing(_));
                let until = bot.now + if reason == "it is over" { FUSE_SECONDS } else { 0.0 };
                brief.board.plan.iter_mut().filter(is_awaited).for_each(|plan| plan.phase = Phase::Throwing(until));
            }
            (None, _) => {}
        }
        brief.board.at_the_bomb.take_if(|it| *it == bot.here.index());
    }

    fn swap(&mut self, bot: &Situation, brief: &Brief) -> Option<Start> {
        let has_time = brief.round.planted_at.is_none()
            && !brief.is_a_zombie()
            && !brief.variant.contains(Variant::GUNGAME)
            && matches!(self.task?.work, Work::Go(_) | Work::Hold(_) | Work::Guard(_) | Work::Roam);
        if !has_time || bot.was_threatened_within(CALM_SECONDS) {
            return None;
        }
        let (tried, banned) = (&mut self.memory.tried_guns, &brief.conditions.buying.of(brief.side).banned);
        let (swap, class) =
            Swap::for_a_better_gun(bot, |index, class| !tried.contains(&index) && !banned.contains(&class.buy))?;
        // A gun lies where its owner was shot, and whoever looks down at it is shot there too.
        if in_slot(bot, 1).is_some() && (signs(bot, brief).next().is_some() || is_exposed(bot, brief)) {
            return None;
        }
        tried.push(swap.index);
        Some(Start::new(swap, "collecting", &class, "it is a better gun"))
    }

    fn choose(&mut self, bot: &mut Situation, brief: &mut Brief, above: Above) -> Transition {
        if self.side.replace(brief.side) == Some(brief.side.other()) {
            (self.task, self.memory) = (None, Memory::default());
        }
        let ended = self.ended.take();
        if let Some(task) = self.task.take_if(|_| above.first().is_none()) {
            self.note_the_end(bot, brief, task, ended.unwrap_or_default());
        }
        self.reports.make(bot, brief, self.shopping.has_bought());
        captain::review(bot, brief);
        self.talk.review(bot, brief, &mut self.memory, self.task);
        let is_frozen = bot.me.body.speed <= 1.0 && brief.display.bar(bot.now).is_none();
        if let Some(change) =
            self.task.filter(|_| !is_frozen).and_then(|task| self.fighting.review(bot, brief, above, task))
        {
            return change;
        }
        let Some(from) = bot.here.baked_underfoot().filter(|_| above.len() <= 1 && !bot.navigator.is_mid_traversal())
        else {
            return Transition::Continue;
        };
        if let Some(swap) = self.swap(bot, brief) {
            return Transition::SuspendFor(swap);
        }
        let task = if is_frozen && self.task.is_none_or(|task| task.work == Work::Wait)
            || self.shopping.is_under_way(brief, bot.now)
        {
            Work::Wait.told_as("getting ready", "", "the round is about to begin")
        } else {
            brief.board.set_out_at.get_or_insert(bot.now);
            choose(&mut Turn { bot, brief, memory: &mut self.memory, from, in_hand: self.task })
        };
        let Some(start) = (self.task != Some(task)).then(|| task.start(bot)).flatten() else {
            return Transition::Continue;
        };
        self.task = Some(task);
        Transition::ChangeTo(start)
    }
}

impl Action for Player {
    fn review(&mut self, bot: &mut Situation, above: Above) -> Transition {
        if !bot.is_reviewing && self.ended.is_none() {
            return Transition::Continue;
        }
        let chosen =
            bot.with_match(|bot, state: &mut State| Some(self.choose(bot, &mut state.brief(bot.here.index())?, above)));
        chosen.flatten().unwrap_or(Transition::Continue)
    }

    fn assist(&mut self, bot: &mut Situation, above: Above) {
        bot.with_match(|bot, state: &mut State| {
            let Some(mut brief) = state.brief(bot.here.index()) else { return };
            self.fighting.assist(bot, &mut brief, self.task, above);
            hold_the_ladder(bot);
            self.shopping.go_on(bot, &mut brief);
            if bot.is_reviewing && bot.requests.firing().is_none() && !bot.was_threatened_within(CALM_SECONDS * 3.0) {
                let is_fitting = fit_a_silencer(bot, brief.conditions.buying.of(brief.side));
                bot.report_while(is_fitting, &mut self.is_fitting_a_silencer, "fitted a silencer");
            }
        });
        self.talk.speak(bot);
    }

    fn after(&mut self, bot: &mut Situation, _: &dyn Any, reason: &'static str) {
        self.ended = Some(reason);
        self.fighting.note_the_end(reason, bot.now);
    }
}
