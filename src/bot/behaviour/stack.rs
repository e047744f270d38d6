//! The stack of actions. The top one acts, and those under it are suspended.

use super::situation::Situation;
use crate::bot::report::{BotEvent, Report};
use crate::movement::Goal;
use std::any::Any;

/// A tick stops after this many transitions, so that two actions cannot hand over to each other for ever.
const MAX_TRANSITIONS: usize = 4;

pub(crate) trait Action: Any + Send + Sync {
    /// Called at each decision while this is the top action, to make its requests. They may stand for a few ticks:
    /// see `Requests::steady_ticks`.
    fn act(&mut self, _bot: &mut Situation) -> Transition {
        Transition::Continue
    }

    /// Called before that, from the bottom up. Its transition concerns the actions `above`: `ChangeTo` replaces them all,
    /// `SuspendFor` goes on top of them, and `Done` ends the top one.
    fn review(&mut self, _bot: &mut Situation, _above: Above) -> Transition {
        Transition::Continue
    }

    /// Called after it, from the top down, to add requests to those of the top action.
    fn assist(&mut self, _bot: &mut Situation, _above: Above) {}

    /// Called when an action anywhere above has ended with `Done`, with its reason.
    fn after(&mut self, _bot: &mut Situation, _ended: &dyn Any, _reason: &'static str) {}

    /// While the top action says so, nothing interrupts it.
    fn is_committed(&self, _bot: &Situation) -> bool {
        false
    }
}

/// What a bot is doing, to what or whom, and why. One with no reason is neither logged nor shown.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Activity {
    pub doing: &'static str,
    pub what: String,
    pub reason: &'static str,
}

impl std::fmt::Display for Activity {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "{}: {}", format!("{} {}", self.doing, self.what).trim_end(), self.reason)
    }
}

pub(crate) struct Start {
    action: Box<dyn Action>,
    pub activity: Activity,
    /// How its last trip ended, until it next acts.
    outcome: Option<(Goal, Result<(), &'static str>)>,
}

impl Start {
    pub fn new(action: impl Action, doing: &'static str, what: &str, reason: &'static str) -> Self {
        Self { action: Box::new(action), activity: Activity { doing, what: what.into(), reason }, outcome: None }
    }

    pub fn silent(action: impl Action) -> Self {
        Self::new(action, "", "", "")
    }

    pub fn as_action<T: Action>(&self) -> Option<&T> {
        (&*self.action as &dyn Any).downcast_ref()
    }
}

pub(crate) enum Transition {
    Continue,
    ChangeTo(Start),
    SuspendFor(Start),
    /// With the reason.
    Done(&'static str),
}

/// The actions over one, the lowest first.
#[derive(Clone, Copy, Default)]
pub(crate) struct Above<'a>(&'a [Start]);

impl<'a> Above<'a> {
    pub fn first(self) -> Option<&'a Activity> {
        self.0.first().map(|start| &start.activity)
    }

    pub fn len(self) -> usize {
        self.0.len()
    }

    pub fn find<T: Action>(self) -> Option<&'a T> {
        self.0.iter().find_map(Start::as_action)
    }

    pub fn has<T: Action>(self) -> bool {
        self.find::<T>().is_some()
    }

    pub fn ends_with<T: Action>(self) -> bool {
        self.0.last().is_some_and(|top| top.as_action::<T>().is_some())
    }

    /// Changes to an action, unless it is the one in hand.
    pub fn keep_or_start<T: Action + PartialEq>(
        self,
        action: T,
        doing: &'static str,
        what: &str,
        reason: &'static str,
    ) -> Transition {
        let is_alike = |old: &Activity| (old.doing, old.what.as_str(), old.reason) == (doing, what, reason);
        match self.0.first() {
            Some(old) if old.as_action() == Some(&action) && is_alike(&old.activity) => Transition::Continue,
            _ => Transition::ChangeTo(Start::new(action, doing, what, reason)),
        }
    }
}

#[derive(Default)]
pub(crate) struct Stack {
    running: Vec<Start>,
    reported: Activity,
}

impl Stack {
    pub fn push(&mut self, start: Start) {
        self.running.push(start);
    }

    pub fn all(&self) -> Above<'_> {
        Above(&self.running)
    }

    /// The top one first.
    pub fn activities(&self) -> impl Iterator<Item = &Activity> {
        self.running.iter().rev().map(|start| &start.activity).filter(|activity| !activity.reason.is_empty())
    }

    /// What the top action concerns, which names the end of its trip in the log.
    pub fn subject(&self) -> &str {
        self.running.last().map(|top| top.activity.what.as_str()).filter(|what| !what.is_empty()).unwrap_or("a place")
    }

    pub fn is_committed(&self, bot: &Situation) -> bool {
        self.running.last().is_some_and(|top| top.action.is_committed(bot))
    }

    /// Tells the top action, when it next acts, how its trip has ended.
    pub fn deliver(&mut self, goal: Goal, outcome: Result<(), &'static str>) {
        self.running.last_mut().into_iter().for_each(|top| top.outcome = Some((goal, outcome)));
    }

    pub fn run(&mut self, bot: &mut Situation) {
        let mut needs_review = true;
        for _ in 0..MAX_TRANSITIONS {
            if needs_review && !self.is_committed(bot) && self.review(bot) {
                continue;
            }
            self.report(bot);
            let Some(top) = self.running.last_mut() else { break };
            bot.outcome = top.outcome.take();
            let transition = top.action.act(bot);
            needs_review = matches!(transition, Transition::Done(_));
            if !self.apply(transition, self.running.len() - 1, bot) {
                break;
            }
        }
        for place in (0..self.running.len()).rev() {
            let (below, above) = self.running.split_at_mut(place + 1);
            below[place].action.assist(bot, Above(above));
        }
    }

    /// Returns whether the top action was ended, so that another review is due.
    fn review(&mut self, bot: &mut Situation) -> bool {
        for place in 0..self.running.len() {
            let (below, above) = self.running.split_at_mut(place + 1);
            let transition = below[place].action.review(bot, Above(above));
            let has_ended_one = matches!(transition, Transition::Done(_));
            if self.apply(transition, place + 1, bot) {
                return has_ended_one;
            }
        }
        false
    }

    /// A change replaces the actions from `place` up. False for `Continue`.
    fn apply(&mut self, transition: Transition, place: usize, bot: &mut Situation) -> bool {
        match transition {
            Transition::Continue => return false,
            Transition::ChangeTo(start) => {
                self.running.truncate(place);
                self.running.push(start);
            }
            Transition::SuspendFor(start) => self.running.push(start),
            Transition::Done(reason) => {
                if let Some(ended) = self.running.pop() {
                    self.running.iter_mut().rev().for_each(|below| below.action.after(bot, &*ended.action, reason));
                }
            }
        }
        true
    }

    fn report(&mut self, bot: &mut Situation) {
        let top = self.running.last().map(|top| &top.activity);
        if let Some(activity) = top.filter(|top| !top.reason.is_empty() && **top != self.reported) {
            self.reported.clone_from(activity);
            let Activity { doing, what, reason } = activity.clone();
            bot.reports.push(Report::Bot(BotEvent::Behaviour { doing, what, reason }));
        }
    }
}
