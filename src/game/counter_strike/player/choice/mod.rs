//! Which task a bot takes, from what people ask, its side's part on this map, and the state of the round.

mod attack;
mod company;
mod defence;
mod hostages;
mod hunt;
mod lanes;
mod planted;
mod turn;

pub(super) use lanes::halt_on;
pub(super) use turn::Turn;

use super::super::side::Side;
use super::super::variant::Variant;
use super::task::Task;
use crate::map::ObjectiveKind;

fn duty(turn: &mut Turn) -> Option<Task> {
    let (atlas, side) = (turn.brief.atlas, turn.brief.side);
    match (turn.brief.fuse_left(turn.bot.now), atlas.aim_of(side), atlas.aim_of(side.other())) {
        _ if turn.brief.variant.contains(Variant::ZOMBIE) && !turn.brief.is_a_zombie() => defence::last_stand(turn),
        _ if !turn.brief.variant.has_objectives() => None,
        (Some(left), ..) if side == Side::Terrorists => planted::guard(turn, left),
        (Some(left), ..) => planted::retake(turn, left),
        (_, Some(ObjectiveKind::Hostage), _) => hostages::rescue(turn),
        (_, Some(aim), _) => attack::attack(turn, aim),
        (_, None, aim) => defence::defend(turn, aim?),
    }
}

pub(super) fn choose(turn: &mut Turn) -> Task {
    let task = company::obey(turn)
        .or_else(|| hunt::find_a_gun(turn))
        .or_else(|| company::back_up(turn))
        .or_else(|| duty(turn));
    let is_open = |task: &Task| task.work.place().is_none_or(|place| !turn.has_failed_at(place));
    task.filter(is_open).unwrap_or_else(|| hunt::hunt(turn))
}
