//! The action at the bottom of a bot's stack. It works for the side's goal, and leaves the rest to deathmatch's fighter.

use super::job::{Job, POST_DISTANCE};
use super::state::State;
use super::touch::{ARRIVED, Touch};
use crate::bot::actions::{Collect, Escort, Guard, Recharge, Shopping};
use crate::bot::behaviour::{Above, Action, Situation, Start, Transition};
use crate::bot::team::Goal;
use crate::game::deathmatch::{Fighter, collect};
use std::any::Any;

/// A bot on its way turns to fight an enemy who is this near, unless its goal is within that. In units.
const FIGHTING_DISTANCE: f32 = 450.0;
const DASH_DISTANCE: f32 = 600.0;
/// A route is kept until its goal has moved this far, in units: for a carrier, and for anything else.
const CARRIER_DRIFT: f32 = 200.0;
const DRIFT: f32 = 24.0;
/// A fight goes on for this long after its enemy was last seen, in seconds.
const FIGHT_SECONDS: f64 = 1.0;
/// How long a bot plays deathmatch after it has found no way to its goal, and where it has come to raid. In seconds.
const RETRY_SECONDS: f64 = 3.0;
const RAID_SECONDS: f64 = 8.0;
/// The appeal for which an item is worth leaving the way, and a post. About 5 is a first good gun 10 s off.
const DETOUR_APPEAL: f32 = 5.5;
const GUARD_APPEAL: f32 = 3.5;

#[derive(Default)]
pub(super) struct Competitor {
    fighter: Fighter,
    shopping: Shopping,
    goal: Option<Goal<Job>>,
    /// The goal that the action above was started for.
    in_hand: Option<Goal<Job>>,
    /// Whether the fighter chooses the action above.
    is_fighting: bool,
    fights_until: f64,
    /// A job that is left alone, and until when.
    put_off: Option<(Job, f64)>,
    must_choose: bool,
}

/// Whether it allows for neither a fight nor a detour.
fn is_urgent(job: Job) -> bool {
    matches!(job, Job::Carry | Job::Return | Job::PickUp | Job::Chase)
}

/// Whatever this says, the bot shoots as it goes.
fn is_worth_a_fight(bot: &Situation, goal: &Goal<Job>) -> bool {
    let Some((enemy, seen)) = bot.target() else { return false };
    let (gap, way) = (seen.origin.distance(bot.me.origin), goal.place.distance(bot.me.feet()));
    match goal.job {
        Job::Carry | Job::Return | Job::PickUp => false,
        Job::Chase => bot.knowledge.quarry == Some(enemy) && gap < FIGHTING_DISTANCE,
        Job::Defend | Job::Hold => way < POST_DISTANCE || gap < FIGHTING_DISTANCE,
        Job::Attack | Job::Take => gap < FIGHTING_DISTANCE && way > DASH_DISTANCE,
        Job::Escort | Job::Raid => gap < FIGHTING_DISTANCE || bot.knowledge.quarry == Some(enemy),
    }
}

fn start_on(goal: &Goal<Job>) -> Start {
    let (doing, what) = goal.job.words();
    match (goal.job, goal.target) {
        (Job::Defend | Job::Hold, _) => Start::new(Guard::new(goal.place), doing, what, goal.why),
        (Job::Escort, Some(carrier)) => Start::new(Escort::new(carrier, goal.place), doing, what, goal.why),
        _ => Start::new(Touch::new(goal.place), doing, what, goal.why),
    }
}

impl Competitor {
    /// `None` leaves the choice to the fighter.
    fn choose(&mut self, bot: &mut Situation, above: Above) -> Option<Transition> {
        let now = bot.now;
        self.goal = bot.with_match(|bot, state: &mut State| state.confer(bot)).flatten();
        let goal = self.goal.filter(|goal| self.put_off.is_none_or(|(job, until)| job != goal.job || now > until))?;
        if is_worth_a_fight(bot, &goal) {
            self.fights_until = now + FIGHT_SECONDS;
            return None;
        }
        let has_an_enemy =
            bot.targeting.target.is_some() || bot.targeting.lead.is_some_and(|lead| lead.heard.is_none());
        if now < self.fights_until && has_an_enemy && !is_urgent(goal.job) {
            return None;
        }
        if let Some(detour) = self.detour(bot, above, &goal) {
            self.in_hand = None;
            return Some(detour);
        }
        let drift = if goal.job == Job::Chase { CARRIER_DRIFT } else { DRIFT };
        let is_the_same = |old: Goal<Job>| {
            (old.job, old.target, old.why) == (goal.job, goal.target, goal.why)
                && old.place.distance(goal.place) < drift
        };
        if self.in_hand.is_some_and(is_the_same) && above.first().is_some() {
            return Some(Transition::Continue);
        }
        self.in_hand = Some(goal);
        Some(Transition::ChangeTo(start_on(&goal)))
    }

    fn detour(&mut self, bot: &mut Situation, above: Above, goal: &Goal<Job>) -> Option<Transition> {
        let least = match goal.job {
            job if is_urgent(job) => return None,
            Job::Attack | Job::Take if goal.place.distance(bot.me.feet()) < DASH_DISTANCE => return None,
            _ if above.has::<Recharge>() => return Some(Transition::Continue),
            Job::Defend | Job::Hold => GUARD_APPEAL,
            _ => DETOUR_APPEAL,
        };
        let under_way = above.find::<Collect>().map(|collect| collect.0.spot);
        let threat = bot.target().map(|(_, seen)| seen.origin);
        let pick = self.shopping.choose(bot, under_way, threat)?;
        (pick.appeal > least || under_way == Some(pick.spot) && !self.is_fighting).then(|| collect(bot, above, pick))
    }
}

impl Action for Competitor {
    fn review(&mut self, bot: &mut Situation, above: Above) -> Transition {
        if std::mem::take(&mut self.must_choose) || bot.is_reviewing {
            let choice = self.choose(bot, above);
            self.is_fighting = choice.is_none();
            if let Some(transition) = choice {
                return transition;
            }
        }
        if !self.is_fighting {
            return Transition::Continue;
        }
        let transition = self.fighter.review(bot, above);
        self.in_hand.take_if(|_| matches!(transition, Transition::ChangeTo(_)));
        transition
    }

    fn assist(&mut self, bot: &mut Situation, above: Above) {
        bot.requests.is_in_a_hurry |= self.in_hand.is_some_and(|goal| is_urgent(goal.job));
        self.fighter.assist(bot, above);
        bot.requests.has_other_goals &= self.in_hand.is_none();
    }

    fn after(&mut self, bot: &mut Situation, ended: &dyn Any, reason: &'static str) {
        self.fighter.after(bot, ended, reason);
        self.must_choose = true;
        let is_own = ended.is::<Touch>() || ended.is::<Guard>() || ended.is::<Escort>();
        let Some(goal) = self.in_hand.take_if(|_| is_own) else { return };
        let (now, has_arrived) = (bot.now, reason == ARRIVED);
        bot.with_match(|bot, state: &mut State| state.note_a_visit(bot.here.index(), &goal, has_arrived, now));
        self.put_off = match goal.job {
            Job::Raid | Job::Escort if has_arrived => Some((goal.job, now + RAID_SECONDS)),
            _ if has_arrived => None,
            job => Some((job, now + RETRY_SECONDS)),
        };
    }
}
