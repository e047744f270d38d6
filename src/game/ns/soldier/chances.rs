//! What a soldier does because the chance has come, before it gets on with its duty.

use super::Mind;
use super::shopping::Purchase;
use super::task::{Errand, Task};
use super::turn::Turn;
use crate::game::ns::arms::Arm;
use crate::game::ns::field::{nearest, within};
use crate::game::ns::strategy::Job;
use crate::game::ns::unit::{Kind, Side, Unit, state};

/// A bot waits for its squad for at most this long, and then goes on for at least as long.
const WAIT_SECONDS: f64 = 14.0;
const AMBUSH_SECONDS: f64 = 4.0;
/// A gorge that has had no work for this long becomes a skulk again.
const IDLE_GORGE_SECONDS: f64 = 12.0;
/// In units.
const HUNTING_RANGE: f32 = 900.0;
const TENDING_RANGE: f32 = 400.0;

#[derive(Default)]
pub(super) struct Chances {
    waiting_since: Option<f64>,
    worked_at: Option<f64>,
    /// A hunt that has been broken off is not taken up again at once.
    pub next_hunt: f64,
}

impl Mind {
    pub(super) fn opportunity(&mut self, turn: &mut Turn, duty: Option<Task>) -> Option<Errand> {
        let is_working = matches!(duty, Some(Task::Use(_) | Task::Plant(..) | Task::Evolve(_) | Task::Mend(_)));
        if let Some(errand) = self.leave_off_building(turn, is_working) {
            return Some(errand);
        }
        let is_near_the_goal = turn.assignment.is_some_and(|it| it.seconds < 3.0);
        let sees_an_egg = self.senses.structure.and_then(|index| turn.field.player(index)).is_some();
        let chances = [
            self.tend_a_friend(turn).filter(|_| !is_working),
            self.hunt(turn).filter(|_| !is_working && !sees_an_egg),
            self.wreck(turn).filter(|_| !is_working || is_near_the_goal && turn.side == Side::Marines),
            self.set_a_trap(turn).filter(|_| !is_working),
            self.wait_for_the_squad(turn),
        ];
        chances.into_iter().flatten().find(|errand| self.can_try(turn, errand.task))
    }

    /// One gorge stays to build, if the team is large enough to spare it.
    fn leave_off_building(&mut self, turn: &Turn, is_working: bool) -> Option<Errand> {
        let is_idle = turn.me.kind == Kind::Gorge && !is_working && !turn.field.round.is_combat;
        let since = *self.chances.worked_at.insert(self.chances.worked_at.filter(|_| is_idle).unwrap_or(turn.now()));
        let is_spare = || {
            turn.field.afield(turn.side).any(|unit| unit.kind == Kind::Gorge && unit.index < turn.me.index)
                || turn.field.team(turn.side).count() < 5
        };
        let patience = if turn.me.points < 5.0 { 1.0 } else { IDLE_GORGE_SECONDS };
        let is_due = turn.now() - since > patience && is_spare() && !self.senses.is_threatened(turn);
        Purchase::of_form(Kind::Skulk)
            .filter(|_| is_due)
            .map(|purchase| Task::Evolve(purchase).because("there is nothing to build"))
    }

    fn tend_a_friend(&self, turn: &Turn) -> Option<Errand> {
        let is_in_need = |unit: &&Unit| match turn.me.kind {
            Kind::Gorge => unit.soundness() < 0.8,
            _ => unit.has(state::HEAVY_ARMOUR) && unit.armour < 120.0 || unit.armour < 10.0,
        };
        let can_tend = turn.me.kind == Kind::Gorge || turn.carries(Arm::Welder) && !self.senses.is_threatened(turn);
        let friends = within(turn.field.afield(turn.side), turn.me.origin, TENDING_RANGE)
            .filter(|unit| can_tend && unit.index != turn.me.index);
        nearest(friends.filter(is_in_need), turn.me.origin)
            .map(|unit| Task::Mend(unit.index).because("a friend is hurt"))
    }

    /// Aliens go after whoever they know to be near. A skulk that is alone lets the enemy come to it.
    fn hunt(&mut self, turn: &Turn) -> Option<Errand> {
        const AMBUSH_RANGE: std::ops::Range<f32> = 220.0..600.0;
        let here = turn.me.origin;
        let range = match self.errand.task {
            _ if turn.now() < self.chances.next_hunt => return None,
            Task::Destroy(_) if self.approach.has_arrived() => HUNTING_RANGE / 2.0,
            _ => HUNTING_RANGE,
        };
        let is_defending = turn.assignment.is_some_and(|it| it.goal.job == Job::Defend && it.seconds < 6.0);
        let is_a_hunter = turn.side == Side::Aliens && turn.me.kind != Kind::Gorge || is_defending;
        let lead = self
            .senses
            .lead
            .filter(|lead| lead.enemy != 0 && turn.now() - lead.time < 3.0)
            .map(|lead| (lead.place, "an enemy was there"));
        let blip = self.senses.blip.map(|(place, _)| (place, "it is shown an enemy there"));
        let goal = turn.assignment.filter(|_| is_defending).map(|it| it.goal.place);
        let raiders = goal.into_iter().flat_map(|goal| within(turn.field.shown_to(turn.side), goal, HUNTING_RANGE));
        let raider = nearest(raiders, here).map(|unit| (unit.origin, "an enemy is on the map there"));
        let (place, why) = lead
            .or(blip)
            .or(raider)
            .filter(|(place, _)| is_a_hunter && place.distance(here) < range && !turn.is_too_hot(*place))?;
        let is_alone = turn.me.kind == Kind::Skulk && !is_defending && turn.allies_within(place, 500.0) == 0;
        if is_alone
            && !self.senses.is_threatened(turn)
            && AMBUSH_RANGE.contains(&place.distance(here))
            && self.may_wait(turn, AMBUSH_SECONDS)
        {
            return Some(Task::Wait.because("an enemy is coming"));
        }
        let kept = if let Task::Hunt(old) = self.errand.task {
            Some(old).filter(|old| old.distance(place) < 100.0)
        } else {
            None
        };
        Some(Task::Hunt(kept.unwrap_or(place)).because(why))
    }

    /// An enemy structure that is in sight, unless the objective is there to be hit instead.
    fn wreck(&self, turn: &Turn) -> Option<Errand> {
        let unit = turn.field.unit(self.senses.structure?)?;
        let job = turn.assignment.map(|it| it.goal.job);
        let is_pressing = matches!(unit.kind, Kind::Egg | Kind::OffenceChamber | Kind::Hive);
        let is_called_away = job == Some(Job::Defend) && turn.assignment.is_some_and(|it| it.seconds > 4.0);
        let is_at_the_objective =
            job == Some(Job::Assault) && turn.assignment.is_some_and(|it| it.seconds < 8.0 && it.goal.target.is_some());
        let would_shock = unit.has(state::ELECTRIFIED) && matches!(turn.me.kind, Kind::Skulk | Kind::Lerk);
        let is_worth_it = is_pressing || !is_at_the_objective && !turn.field.round.is_combat && !would_shock;
        (is_worth_it && !is_called_away && turn.me.kind != Kind::Lerk && !turn.is_too_hot(unit.origin))
            .then(|| Task::Destroy(unit.index).because("it is in sight"))
    }

    fn may_wait(&mut self, turn: &Turn, seconds: f64) -> bool {
        let since =
            self.chances.waiting_since.filter(|since| turn.now() - since < WAIT_SECONDS * 2.0).unwrap_or(turn.now());
        self.chances.waiting_since = Some(since);
        turn.now() - since < seconds
    }

    fn wait_for_the_squad(&mut self, turn: &Turn) -> Option<Errand> {
        let is_ahead = turn.assignment.is_some_and(|it| it.is_ahead) && turn.cx.me.on_ground() && !turn.cx.me.crouched;
        (is_ahead && self.may_wait(turn, WAIT_SECONDS)).then(|| Task::Wait.because("its squad is behind"))
    }
}
