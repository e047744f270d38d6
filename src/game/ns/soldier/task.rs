//! What a soldier is about when it is not fighting, and how an order or a team's goal becomes that.

use super::Mind;
use super::shopping::Purchase;
use super::turn::Turn;
use crate::game::Driver;
use crate::game::ns::arms::Arm;
use crate::game::ns::display::{Object, Order, Verb};
use crate::game::ns::field::{least, nearest};
use crate::game::ns::strategy::{Assignment, Job};
use crate::game::ns::unit::{Kind, Side, state};
use crate::movement::TICK_RATE;
use glam::Vec3;

/// A `usize` is the index of a unit, and a `Vec3` a place on the floor.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) enum Task {
    #[default]
    Idle,
    /// Go there, and keep watch.
    Guard(Vec3),
    Escort(usize),
    /// Stay, for the squad to catch up or for an enemy to walk into reach.
    Wait,
    Hunt(Vec3),
    Destroy(usize),
    /// Hold the use key on it: to build, to resupply or to command.
    Use(usize),
    Mend(usize),
    Fetch(usize),
    Recover(Vec3),
    Evolve(Purchase),
    Plant(Kind, Vec3),
    LayMine(Vec3),
    SpinWeb,
}

impl Task {
    pub fn name(self) -> &'static str {
        match self {
            Self::Idle => "idle",
            Self::Guard(_) => "guarding",
            Self::Escort(_) => "escorting",
            Self::Wait => "waiting",
            Self::Hunt(_) => "hunting",
            Self::Destroy(_) => "destroying",
            Self::Use(_) => "using",
            Self::Mend(_) => "mending",
            Self::Fetch(_) => "fetching",
            Self::Recover(_) => "recovering",
            Self::Evolve(_) => "evolving",
            Self::Plant(..) => "planting",
            Self::LayMine(_) => "laying a mine",
            Self::SpinWeb => "spinning a web",
        }
    }

    pub fn target(self) -> Option<usize> {
        match self {
            Self::Escort(index) | Self::Destroy(index) | Self::Use(index) | Self::Mend(index) | Self::Fetch(index) => {
                Some(index)
            }
            _ => None,
        }
    }

    pub fn because(self, why: &'static str) -> Errand {
        Errand { task: self, why }
    }
}

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Errand {
    pub task: Task,
    pub why: &'static str,
}

/// Some orders name a place, and mean whatever stands there.
fn obey(turn: &Turn, order: Order) -> Option<Task> {
    const ON_THE_SPOT: f32 = 48.0;
    let unit = match order.object {
        // A click from above may land on a beam or a crate.
        Object::Place(place) if order.verb == Verb::Move => {
            return Some(Task::Guard(turn.floor_under(place).unwrap_or(place)));
        }
        Object::Place(place) => {
            let all = turn.field.others.iter().map(|record| &record.unit).filter(|unit| unit.kind != Kind::Node);
            least(all, |unit| unit.bounds().distance(place))
                .filter(|unit| unit.bounds().distance(place) < ON_THE_SPOT)?
        }
        Object::Unit(index) => turn.field.unit(index)?,
    };
    Some(match order.verb {
        Verb::Attack if unit.driver.is_none() => Task::Destroy(unit.index),
        Verb::Attack => Task::Hunt(Some(unit).filter(|unit| unit.has(state::SIGHTED | state::DETECTED))?.feet()),
        Verb::Build => Task::Use(Some(unit).filter(|unit| unit.has(state::UNBUILT))?.index),
        Verb::Weld if turn.carries(Arm::Welder) => Task::Mend(unit.index),
        Verb::Get => Task::Fetch(unit.index),
        _ if unit.driver.is_some() => Task::Escort(unit.index),
        _ => Task::Guard(unit.feet()),
    })
}

fn serve(turn: &Turn, Assignment { goal, seconds, .. }: &Assignment) -> Task {
    let target = goal.target.filter(|&index| turn.field.unit(index).is_some());
    match (goal.job, target) {
        (Job::Command | Job::Build, Some(index)) => Task::Use(index),
        (Job::Mend, Some(index)) => Task::Mend(index),
        (Job::Assault, _)
            if turn.me.kind == Kind::Gorge && (*seconds > 4.0 || !turn.display.is_enabled(Arm::BileBomb)) =>
        {
            let fighters = turn.field.afield(turn.side).filter(|unit| !matches!(unit.kind, Kind::Gorge | Kind::Egg));
            nearest(fighters, turn.me.origin).map_or(Task::Guard(goal.place), |unit| Task::Escort(unit.index))
        }
        (Job::Raid | Job::Assault, Some(index)) => Task::Destroy(index),
        (Job::Hunt, _) => Task::Hunt(goal.place),
        (Job::Plant(kind), _) => Task::Plant(kind, goal.place),
        (Job::Evolve(form), _) => Purchase::of_form(form).map_or(Task::Idle, Task::Evolve),
        _ => Task::Guard(goal.place),
    }
}

impl Mind {
    /// The first that applies: staying alive, an order, growing, what is at hand, and the team's goal.
    pub(super) fn choose_errand(&mut self, turn: &mut Turn, purchase: Option<Purchase>) -> Errand {
        // Our own commander's orders repeat the goals, and are older.
        let is_commanded = turn.side == Side::Marines
            && turn.field.commander().is_some_and(|unit| unit.driver != Some(Driver::Surefoot));
        let order = turn.display.order.filter(|_| is_commanded).and_then(|order| obey(turn, order));
        let duty = turn.assignment.map(|assignment| serve(turn, assignment).because(assignment.goal.why));
        let is_urgent = turn
            .assignment
            .is_some_and(|it| it.goal.job == Job::Command || it.goal.job == Job::Defend && it.seconds < 5.0);
        let may_grow = !self.senses.is_threatened(turn) && !is_urgent;
        self.bodily_need(turn)
            .or(order.map(|task| task.because("it was ordered to")))
            .or(purchase.filter(|_| may_grow).map(|purchase| Task::Evolve(purchase).because("it can afford to")))
            .or_else(|| self.opportunity(turn, duty.map(|duty| duty.task)))
            .or(duty)
            .filter(|errand| self.can_try(turn, errand.task))
            .unwrap_or_else(|| self.stroll(turn))
    }

    /// With nothing to do, or no way to do it, a bot looks in on some landmark.
    fn stroll(&self, turn: &mut Turn) -> Errand {
        const WHY: &str = "it has nothing better to do";
        let is_under_way =
            |place: Vec3| place.distance(turn.me.feet()) > 200.0 && self.can_try(turn, Task::Guard(place));
        match self.errand {
            _ if self.ticks < TICK_RATE => Task::Idle.because("its team has not given it work yet"),
            Errand { task: Task::Guard(place), why: WHY } if is_under_way(place) => self.errand,
            _ => turn
                .cx
                .random
                .choice(&turn.atlas.landmarks)
                .map(|landmark| Task::Guard(landmark.floor))
                .filter(|&task| self.can_try(turn, task))
                .unwrap_or(Task::Idle)
                .because(WHY),
        }
    }
}
