//! Tells each marine, bot or person, what the team's strategy has for it.

use super::screen::{Deed, Given, Memory, Screen};
use super::works::Choice;
use crate::game::ns::strategy::{Assignment, Job};

/// A marine is given an order at most this often, in seconds.
const ORDER_SECONDS: f64 = 8.0;

/// The game makes a click on an unfinished structure an order to build, and on a damaged one an order to weld.
pub(super) fn next(screen: &Screen, memory: &mut Memory) -> Choice {
    let now = screen.here.now;
    let is_news = |it: &&Assignment| {
        let given = memory.orders.iter().find(|given| given.player == it.player);
        it.goal.job != Job::Command
            && given.is_none_or(|given| !given.goal.is_same_as(&it.goal) && now - given.at > ORDER_SECONDS)
    };
    let &Assignment { player, goal, .. } = screen.strategy.assignments.iter().find(is_news)?;
    memory.orders.retain(|given| given.player != player);
    memory.orders.push(Given { player, goal, at: now });
    let target = goal.target.and_then(|index| screen.field.outline(index)).filter(|_| goal.job != Job::Siege);
    Some((Deed::Order(player, target.map_or(goal.place, |unit| unit.centre())), goal.why))
}
