//! The actions that carry out a task, and that command from the chair.

use super::chores::Chores;
use super::task::Task;
use super::turn::{Turn, with_turn};
use super::{growing, labour, traps};
use crate::bot::actions::POST_RADIUS;
use crate::bot::behaviour::{Action, Situation, Transition};
use crate::game::ns::commander::Commander;
use crate::game::ns::state::State;

pub(super) struct Work {
    pub task: Task,
    pub chores: Chores,
}

impl Work {
    /// `None` once the task is over, or cannot be done.
    fn step(&mut self, turn: &mut Turn) -> Option<()> {
        let (field, chores) = (turn.field, &mut self.chores);
        match (self.task, self.task.target().and_then(|index| field.unit(index))) {
            (Task::Guard(place) | Task::Recover(place), _) => chores.guard(turn, place),
            (Task::Lurk(post), _) => chores.lurk(turn, post),
            (Task::Hunt(place), _) => chores.chase.follow(turn.bot, place).is_none().then_some(()),
            (Task::Escort(_), Some(unit)) if unit.origin.distance(turn.me.origin) > POST_RADIUS => {
                chores.follow(turn, unit)
            }
            (Task::Destroy(index), _) if field.outline(index).is_some() => {
                labour::destroy(chores, turn, field.outline(index)?)
            }
            (Task::Use(_), Some(unit)) => labour::use_it(chores, turn, unit),
            (Task::Mend(_), Some(unit)) => labour::mend(chores, turn, unit),
            (Task::Fetch(_), Some(unit)) => labour::fetch(chores, turn, unit),
            (Task::Evolve(purchase), _) => growing::evolve(chores, turn, purchase),
            (Task::Plant(kind, place), _) => growing::plant(chores, turn, kind, place),
            (Task::LayMine(place), _) => traps::lay_mine(chores, turn, place),
            (Task::SpinWeb, _) => traps::spin_web(chores, turn),
            _ => {
                chores.watch.act(turn.bot);
                Some(())
            }
        }
    }
}

impl Action for Work {
    fn act(&mut self, bot: &mut Situation) -> Transition {
        let goes_on = with_turn(bot, |turn| self.step(turn)).flatten();
        goes_on.map_or(Transition::Done("its task has come to an end"), |()| Transition::Continue)
    }
}

/// What the commander has learnt is in the bot's notes, so it outlasts a spell in the chair.
#[derive(PartialEq)]
pub(super) struct Command;

impl Action for Command {
    fn act(&mut self, bot: &mut Situation) -> Transition {
        bot.with_notes(|bot, commander: &mut Commander| {
            bot.with_match(|bot, state: &mut State| {
                state.share_of(&bot.here).map(|share| commander.command(bot, share))
            })
        });
        Transition::Continue
    }
}
