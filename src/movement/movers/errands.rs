//! Side trips to a button, a trigger or a breakable, which a mover on the path needs.

use super::wait::{MoverWait, blame};
use crate::map::{Control, Handling, MoverKind, Need, Operation, Owner};
use crate::movement::operating::{Tool, Work, operate};
use crate::movement::{Context, Intent, NavEvent, Replan, TICK_SECONDS, obstacles::Smasher, path::Journey};
use crate::nav::{Errand, Spot};

/// Beyond a control's own delay, for the mover to be seen to start.
const START_SECONDS: f64 = 0.7;
const REST_SECONDS: f64 = 2.0;

struct Task {
    need: Need,
    errand: Errand,
    /// `None` on the way to the spot.
    seconds_there: Option<f32>,
}

/// With the one in hand last.
#[derive(Default)]
pub struct Errands(Vec<Task>);

fn handling_of(cx: &Context, control: &Control) -> Handling {
    cx.planner.machinery(&cx.baked).handling_of(control)
}

impl Task {
    /// The breakable that is itself the need, and what to break it with.
    fn to_break(&self, cx: &Context) -> Option<(Owner, Tool)> {
        let (control, mover) = (&self.errand.control, cx.graph.map.layout.mover(self.need.mover));
        let is_itself = mover.kind == MoverKind::Breakable && control.model == mover.model;
        let tool = if handling_of(cx, control) == Handling::Plain { Tool::Melee } else { Tool::Gun };
        is_itself.then_some((Owner::Mover(self.need.mover), tool))
    }
}

impl Errands {
    pub fn push(&mut self, need: Need, errand: Errand) {
        self.0.push(Task { need, errand, seconds_there: None });
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn spot(&self) -> Option<Spot> {
        self.0.last().map(|task| task.errand.spot)
    }

    pub fn needs(&self) -> impl Iterator<Item = Need> {
        self.0.iter().map(|task| task.need)
    }

    /// What the errand in hand needs in the hands.
    pub fn tool(&self, cx: &Context) -> Option<Tool> {
        let task = self.0.last().filter(|task| task.errand.control.operation == Operation::Hit)?;
        Some(task.to_break(cx).map_or(Tool::for_hitting(cx.me, task.errand.control.bounds), |(_, tool)| tool))
    }

    /// Call when the path to the spot has ended.
    pub fn arrive(&mut self) {
        self.0.last_mut().into_iter().for_each(|task| task.seconds_there = Some(0.0));
    }

    /// What to do at the spot, or `None` while there is still a path to follow.
    pub fn work(
        &mut self,
        cx: &mut Context,
        journey: &mut Journey,
        wait: &mut MoverWait,
        smasher: &mut Smasher,
        events: &mut Vec<NavEvent>,
    ) -> Option<Intent> {
        let task = self.0.last_mut()?;
        let (need, control) = (task.need, task.errand.control);
        let handling = handling_of(cx, &control);
        let is_turning_it = matches!(handling, Handling::Wheel { .. }) && task.seconds_there.is_some();
        // Someone else may get there first.
        if cx.world.meets(need) || cx.world.is_travelling(need.mover) && !is_turning_it {
            self.end(journey, Replan::Errand);
            return None;
        }
        wait.restart(cx.now);
        *task.seconds_there.as_mut()? += TICK_SECONDS;
        let work = match task.to_break(cx) {
            Some((owner, tool)) => smasher.attack(cx, owner, tool).map_or(Work::Failed, Work::Going),
            None => operate(cx.me, &control, handling, task.seconds_there?),
        };
        match work {
            Work::Going(intent) => Some(intent),
            Work::Done(intent) => {
                let is_walked_into = control.operation == Operation::Touch
                    && control.model == cx.graph.map.layout.mover(need.mover).model;
                events.extend((!is_walked_into).then_some(NavEvent::Operated { model: control.model }));
                // A control that has just been used answers only after a rest, so each try waits longer.
                let patience = START_SECONDS + REST_SECONDS * f64::from(wait.tries.saturating_sub(1));
                wait.expect(need.mover, cx.now + f64::from(control.delay) + patience);
                self.end(journey, Replan::Errand);
                Some(intent)
            }
            Work::Failed => {
                blame(cx, need, "its control could not be worked");
                self.abandon(journey, smasher);
                None
            }
        }
    }

    fn end(&mut self, journey: &mut Journey, reason: Replan) {
        self.0.pop();
        journey.drop_path(reason);
    }

    pub fn abandon(&mut self, journey: &mut Journey, smasher: &Smasher) {
        match self.needs().last() {
            Some(need) if smasher.has_given_up_on(Owner::Mover(need.mover)) => journey.penalties.rule_out(need.mover),
            Some(need) => journey.penalties.against_mover(need.mover),
            None => {}
        }
        self.end(journey, Replan::WayIsShut);
    }
}
