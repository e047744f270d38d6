//! Carries out a task, one tick at a time.

use super::Mind;
use super::posts::POST_RADIUS;
use super::task::Task;
use super::turn::{Act, Turn};
use crate::game::ns::arms::Arm;
use crate::physics::Buttons;
use glam::Vec3;

/// Work that has shown no result for this long is given up, in seconds.
const FUTILE_SECONDS: f64 = 6.0;
const IMPULSE_SECONDS: f64 = 0.7;

#[derive(Default)]
pub(super) struct Chores {
    /// A spot that the task has chosen, and those that have not done.
    pub spot: Option<Vec3>,
    pub refused: Vec<Vec3>,
    /// What the work is judged by, and since when it has been so.
    pub result: Option<(f32, f64)>,
    has_reported: bool,
    next_try: f64,
    pub tries: u8,
    /// Where it stands guard, if the post itself cannot be got to.
    pub other_post: Option<Vec3>,
    /// Where a guard is looking, and until when.
    pub glance: Option<(Vec3, f64)>,
    /// Which way a web's first shot goes, and when it was begun.
    pub strand: Option<(Vec3, f64)>,
}

impl Chores {
    pub fn afresh(&mut self, now: f64) -> Self {
        self.refused.drain(..self.refused.len().saturating_sub(16));
        Self {
            refused: std::mem::take(&mut self.refused),
            next_try: self.next_try.min(now + IMPULSE_SECONDS),
            ..Self::default()
        }
    }

    /// Call while at work. False once `result` has stayed the same for too long.
    pub fn is_fruitful(&mut self, turn: &mut Turn, result: f32, deed: &str) -> bool {
        let now = turn.now();
        if self.result.is_some_and(|(old, _)| result > old) && !std::mem::replace(&mut self.has_reported, true) {
            turn.report(deed);
        }
        let (_, since) = *self.result.insert(self.result.filter(|&(old, _)| old == result).unwrap_or((result, now)));
        let is_fruitful = now - since < FUTILE_SECONDS;
        if !is_fruitful {
            turn.report("gave up, with nothing to show");
        }
        is_fruitful
    }

    pub fn is_time_to_try(&mut self, now: f64) -> bool {
        let is_due = now >= self.next_try;
        if is_due {
            (self.next_try, self.tries) = (now + IMPULSE_SECONDS, self.tries.saturating_add(1));
        }
        is_due
    }

    pub fn refuse_the_spot(&mut self) {
        self.refused.extend(self.spot.take());
        self.tries = 0;
    }
}

impl Mind {
    pub(super) fn work(&mut self, turn: &mut Turn) -> Act {
        let (task, field) = (self.errand.task, turn.field);
        let act = match (task, task.target().and_then(|index| field.unit(index))) {
            (Task::Guard(place), _) => self.guard(turn, place),
            (Task::Recover(place), _) => self.guard(turn, place).map(|act| self.heal_oneself(turn, act)),
            (Task::Hunt(place), _) => {
                Some(self.pursue(turn, place)).filter(|(outcome, _)| outcome.is_none()).map(|(_, act)| act)
            }
            (Task::Escort(_), Some(unit)) if unit.origin.distance(turn.me.origin) > POST_RADIUS => {
                Some(self.pursue(turn, unit.feet()))
                    .filter(|(outcome, _)| !matches!(outcome, Some(Err(_))))
                    .map(|(_, act)| act)
            }
            (Task::Destroy(_), Some(unit)) => self.destroy(turn, unit),
            (Task::Use(_), Some(unit)) => self.use_it(turn, unit),
            (Task::Mend(_), Some(unit)) => self.mend(turn, unit),
            (Task::Fetch(_), Some(unit)) => self.fetch(turn, unit),
            (Task::Evolve(purchase), _) => self.evolve(turn, purchase),
            (Task::Plant(kind, place), _) => self.plant(turn, kind, place),
            (Task::LayMine(place), _) => self.lay_mine(turn, place),
            (Task::SpinWeb, _) => self.spin_web(turn),
            _ => Some(self.keep_watch(turn)),
        };
        let act = act.unwrap_or_else(|| {
            self.needs.give_up_on(task, turn.now());
            self.take_up(turn, Task::Idle.because("its task has come to an end"));
            Act::default()
        });
        if act.arm.is_none() && !self.senses.is_threatened(turn) { self.heal_oneself(turn, act) } else { act }
    }

    fn heal_oneself(&mut self, turn: &mut Turn, act: Act) -> Act {
        let arm =
            [Arm::Metabolize, Arm::Spray].into_iter().find(|&arm| turn.me.soundness() < 0.9 && turn.can_use(arm, 0.1));
        let Some(arm) = arm else { return act };
        if turn.display.has_drawn(arm) {
            self.report_once(turn, if arm == Arm::Metabolize { "metabolized" } else { "sprayed itself" });
        }
        match arm {
            Arm::Metabolize => act.using(arm),
            _ => Act { arm: Some(arm), ..act }.holding(Buttons::ATTACK, turn.display.has_drawn(arm)),
        }
    }
}
