//! Carries out the winning `Move`, and keeps the record of the trip.

use super::inspection::Inspection;
use super::requests::Move;
use super::trip::{Outcome, Purpose, Trip};
use crate::bot::report::Report;
use crate::movement::{Context, Goal, Intent, NavEvent, Navigator};

#[derive(Default)]
pub(crate) struct Legs {
    pub navigator: Navigator,
    pub trip: Option<Trip>,
    pub has_other_goals: bool,
    /// The trip that has just ended by itself, and how.
    pub ended: Option<(Goal, Purpose, Result<(), &'static str>)>,
    /// What has happened since the log last took it.
    pub reports: Vec<Report>,
}

impl Legs {
    /// `what` names the end of a new trip in the log.
    pub fn carry_out(
        &mut self,
        cx: &mut Context,
        request: Move,
        what: &str,
        mut log: Option<&mut Inspection>,
    ) -> Intent {
        let is_on_it = |trip: &Trip| matches!(request, Move::To(goal, _) if goal == trip.goal);
        match request {
            Move::Pause(intent) => return intent,
            // There is no mesh to plan from in the middle of a jump or a climb.
            _ if self.is_mid_traversal() || self.trip.as_ref().is_some_and(is_on_it) => return self.travel(cx, log),
            Move::To(..) if self.trip.is_some() && self.navigator.is_hopping(cx) => return self.travel(cx, log),
            _ => {}
        }
        if self.end_trip(cx.now, Err("called off"), log.as_deref_mut()) && !matches!(request, Move::To(..)) {
            self.navigator.reset();
        }
        match request {
            Move::To(goal, purpose) => {
                self.trip = Some(Trip::new(cx, goal, purpose, what));
                self.travel(cx, log)
            }
            Move::Towards(point) => self.navigator.move_directly_to(cx, point),
            Move::Steer(intent) | Move::Pause(intent) => intent,
            Move::Halt if cx.underfoot().is_none() => self.navigator.find_the_mesh(cx),
            Move::Halt | Move::Hold => self.navigator.stand(cx),
        }
    }

    pub fn is_mid_traversal(&self) -> bool {
        self.trip.is_some() && self.navigator.is_mid_traversal()
    }

    fn travel(&mut self, cx: &mut Context, mut log: Option<&mut Inspection>) -> Intent {
        let Some(trip) = &mut self.trip else { return Intent::default() };
        let (status, intent) = self.navigator.move_to(cx, trip.goal);
        let (goal, purpose) = (trip.goal, trip.purpose);
        let has_failed =
            |event: &NavEvent| matches!(event, NavEvent::LinkFailed { link, .. } if goal == Goal::Through(*link));
        let outcome: Outcome = trip.outcome(status, &self.navigator).or(self
            .navigator
            .events
            .iter()
            .any(has_failed)
            .then_some(Err("link failed")));
        self.take_events(log.as_deref_mut());
        if let Some(outcome) = outcome {
            self.end_trip(cx.now, outcome, log);
            self.ended = Some((goal, purpose, outcome));
        }
        intent
    }

    pub fn take_events(&mut self, mut log: Option<&mut Inspection>) {
        for event in self.navigator.events.drain(..) {
            log.iter_mut().for_each(|inspection| inspection.observe(&event));
            self.reports.push(Report::Nav(event));
        }
    }

    /// False if there was none.
    pub fn end_trip(&mut self, now: f64, outcome: Result<(), &'static str>, log: Option<&mut Inspection>) -> bool {
        let Some(trip) = self.trip.take() else { return false };
        log.into_iter().for_each(|inspection| inspection.trip_ended(&trip, outcome));
        self.reports.push(Report::Bot(trip.report(now, outcome)));
        true
    }
}
