//! Which task a soldier takes up: for its own needs, by an order, by chance, or for its team.

use super::chances::opportunity;
use super::mind::Mind;
use super::needs::bodily_need;
use super::shopping::Purchase;
use super::task::{Errand, Task};
use super::turn::Turn;
use crate::game::ns::arms::Arm;
use crate::game::ns::display::{Object, Order, Verb};
use crate::game::ns::field::{least, nearest};
use crate::game::ns::strategy::{Assignment, Job};
use crate::game::ns::unit::{Kind, Side, state};
use crate::world::Driver;
use glam::Vec3;

/// Some orders name a place, and mean whatever stands there.
fn obey(turn: &Turn, order: Order) -> Option<Task> {
    const ON_THE_SPOT: f32 = 48.0;
    let unit = match order.object {
        // A click from above may land on a beam or a crate.
        Object::Place(place) if order.verb == Verb::Move => {
            return Some(Task::Guard(turn.bot.here.floor_under(place).map_or(place, |spot| spot.point)));
        }
        Object::Place(place) => {
            let all = turn.field.others.iter().map(|record| &record.unit.outline).chain(turn.field.enemy_structures());
            let all = all.filter(|unit| unit.kind != Kind::Node);
            least(all, |unit| unit.bounds().distance(place))
                .filter(|unit| unit.bounds().distance(place) < ON_THE_SPOT)?
        }
        Object::Unit(index) => turn.field.outline(index)?,
    };
    Some(match order.verb {
        Verb::Attack if !unit.is_a_player() => Task::Destroy(unit.index),
        Verb::Attack => Task::Hunt(unit.feet()),
        Verb::Build => Task::Use(Some(unit).filter(|unit| unit.has(state::UNBUILT))?.index),
        Verb::Weld if turn.carries(Arm::Welder) => Task::Mend(unit.index),
        Verb::Get => Task::Fetch(unit.index),
        _ if unit.is_a_player() => Task::Escort(unit.index),
        _ => Task::Guard(unit.feet()),
    })
}

fn serve(turn: &Turn, Assignment { goal, seconds, .. }: &Assignment) -> Task {
    let target = goal.target.filter(|&index| turn.field.outline(index).is_some());
    match (goal.job, target) {
        (Job::Command | Job::Build, Some(index)) => Task::Use(index),
        (Job::Mend, Some(index)) => Task::Mend(index),
        (Job::Assault, _) if turn.me.kind == Kind::Gorge && (*seconds > 4.0 || !turn.has_unlocked(Arm::BileBomb)) => {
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

/// The first that applies: staying alive, an order, growing, what is at hand, and the team's goal.
pub(super) fn choose_errand(mind: &mut Mind, turn: &mut Turn, purchase: Option<Purchase>) -> Errand {
    // Our own commander's orders repeat the goals, and are older.
    let is_commanded =
        turn.side == Side::Marines && turn.field.commander().is_some_and(|unit| unit.driver != Some(Driver::Surefoot));
    let order = turn.display.order.filter(|_| is_commanded).and_then(|order| obey(turn, order));
    let duty = turn.assignment.map(|assignment| serve(turn, assignment).because(assignment.goal.why));
    let is_urgent =
        turn.assignment.is_some_and(|it| it.goal.job == Job::Command || it.goal.job == Job::Defend && it.seconds < 5.0);
    let may_grow = !turn.is_threatened() && !is_urgent;
    bodily_need(mind, turn)
        .or(order.map(|task| task.because("it was ordered to")))
        .or(purchase.filter(|_| may_grow).map(|purchase| Task::Evolve(purchase).because("it can afford to")))
        .or_else(|| opportunity(mind, turn, duty.map(|duty| duty.task)))
        .or(duty)
        .filter(|errand| mind.can_try(turn, errand.task))
        .unwrap_or_else(|| stroll(mind, turn))
}

/// With nothing to do, or no way to do it, a bot looks in on some landmark.
fn stroll(mind: &Mind, turn: &mut Turn) -> Errand {
    const WHY: &str = "it has nothing better to do";
    let is_under_way = |place: Vec3| place.distance(turn.me.feet()) > 200.0 && mind.can_try(turn, Task::Guard(place));
    match mind.errand {
        _ if mind.since.is_none_or(|since| turn.now - since < 1.0) => {
            Task::Idle.because("its team has not given it work yet")
        }
        Errand { task: Task::Guard(place), why: WHY } if is_under_way(place) => mind.errand,
        _ => turn
            .bot
            .random
            .choice(&turn.atlas.landmarks)
            .map(|landmark| Task::Guard(landmark.floor))
            .filter(|&task| mind.can_try(turn, task))
            .unwrap_or(Task::Idle)
            .because(WHY),
    }
}
