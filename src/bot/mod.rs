//! A bot: it turns a view of the world into one user command, and never calls the engine.

mod goals;
mod inspection;
mod report;
mod trip;

pub use inspection::{Inspection, Verdict};
pub use report::{BotEvent, Report};

use crate::movement::{Context, Goal, Intent, MoveStatus, Navigator};
use crate::nav::Reach;
use crate::physics::Command;
use glam::Vec3;
use trip::{Purpose, Trip};

/// Staying within this many units is getting nowhere.
const RUT_RADIUS: f32 = 128.0;

/// What bots do when they have no order.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Play,
    Tour,
    Hold,
}

impl Mode {
    pub const NAMES: [(&str, Self); 3] = [("play", Self::Play), ("tour", Self::Tour), ("hold", Self::Hold)];

    pub fn from_name(name: &str) -> Option<Self> {
        Self::NAMES.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|&(_, mode)| mode)
    }
}

/// What all bots are told.
pub struct Briefing<'a> {
    pub mode: Mode,
    /// In seconds; zero for no limit.
    pub max_stuck_time: f32,
    pub reach: &'a Reach,
    /// While one is running, it hands out the goals.
    pub inspection: Option<&'a mut Inspection>,
}

/// What a bot does on one tick.
#[derive(Debug, Clone, Default)]
pub struct Decision {
    pub command: Command,
    /// A console command, such as a weapon's name.
    pub client_command: Option<String>,
    pub gives_up_its_life: bool,
}

#[derive(Default)]
pub struct Bot {
    pub navigator: Navigator,
    trip: Option<Trip>,
    /// An operator's `goto`. After it the bot stays where it is, until the mode is set again.
    order: Option<Order>,
    /// Where the bot has been trying to get away from, and since when.
    rut: Option<(Vec3, f64)>,
    has_melee_out: bool,
    /// An operator's `look`.
    pub watched: Option<Vec3>,
    pub reports: Vec<Report>,
}

#[derive(Debug, Clone, Copy)]
enum Order {
    GoTo(Vec3),
    Stay,
}

impl Bot {
    pub fn order_to(&mut self, point: Vec3) {
        self.order = Some(Order::GoTo(point));
    }

    pub fn cancel_order(&mut self) {
        self.order = None;
    }

    /// Call when the bot has died.
    pub fn died(&mut self, now: f64, inspection: Option<&mut Inspection>) {
        self.end_trip(now, Err("died"), inspection);
        self.navigator.reset();
        (self.rut, self.has_melee_out) = (None, false);
    }

    /// Call when the mesh has been replaced: every polygon and link that the bot knew is gone.
    pub fn forget_the_mesh(&mut self) {
        (self.navigator, self.trip) = (Navigator::default(), None);
    }

    /// One tick of a living bot. It starts from nothing pressed, so whatever is not asked for again stops.
    pub fn bot_think(&mut self, cx: &mut Context, briefing: &mut Briefing, msec: u8) -> Decision {
        let mut decision = Decision::default();
        if self.trip.as_ref().is_some_and(|trip| !self.is_still_wanted(trip, briefing)) {
            self.end_trip(cx.now, Err("called off"), briefing.inspection.as_deref_mut());
        }
        if self.trip.is_none() {
            match self.choose_trip(cx, briefing) {
                goals::Choice::Go(trip) => self.trip = Some(trip),
                goals::Choice::Wait => {}
                goals::Choice::StartAfresh => decision.gives_up_its_life = true,
            }
        }
        let intent = self.travel(cx, briefing);

        let wants_melee = self.navigator.wants_melee(cx);
        if wants_melee && !self.has_melee_out {
            decision.client_command.clone_from(&cx.graph.profile.melee);
        }
        self.has_melee_out = wants_melee;
        let is_trying = self.trip.is_some() || self.has_somewhere_to_go(briefing);
        if self.has_been_stuck_too_long(cx, is_trying, briefing.max_stuck_time) {
            self.reports.push(Report::Bot(BotEvent::Suicide { reason: "stuck" }));
            decision.gives_up_its_life = true;
        }
        let look = intent.look.or(self.watched.and_then(|point| (point - cx.me.eyes()).try_normalize()));
        decision.command = self.navigator.command(cx, &Intent { look, ..intent }, None, msec);
        decision
    }

    fn travel(&mut self, cx: &mut Context, briefing: &mut Briefing) -> Intent {
        let (status, intent) = match &self.trip {
            Some(trip) => self.navigator.move_to(cx, trip.goal),
            None if self.has_somewhere_to_go(briefing) && cx.underfoot().is_none() => {
                (MoveStatus::Lost, self.navigator.find_the_mesh(cx))
            }
            None => (MoveStatus::Moving, self.navigator.stand(cx)),
        };
        let mut outcome = self.trip.as_mut().and_then(|trip| trip.outcome(cx, status, &self.navigator));
        for event in self.navigator.events.drain(..) {
            if let Some(inspection) = &mut briefing.inspection {
                inspection.observe(&event);
            }
            if let (crate::movement::NavEvent::LinkFailed { link, .. }, Some(trip)) = (&event, &self.trip) {
                outcome = outcome.or((trip.goal == Goal::Through(*link)).then_some(Err("link failed")));
            }
            self.reports.push(Report::Nav(event));
        }
        if let Some(outcome) = outcome {
            self.end_trip(cx.now, outcome, briefing.inspection.as_deref_mut());
        }
        intent
    }

    fn end_trip(&mut self, now: f64, outcome: Result<(), &'static str>, inspection: Option<&mut Inspection>) {
        let Some(trip) = self.trip.take() else { return };
        if trip.purpose == Purpose::Order
            && matches!(self.order, Some(Order::GoTo(point)) if Goal::Point(point) == trip.goal)
        {
            // Death does not end an order.
            self.order = if outcome == Err("died") { self.order } else { Some(Order::Stay) };
        }
        if let Some(inspection) = inspection {
            inspection.trip_ended(&trip, outcome);
        }
        self.reports.push(Report::Bot(trip.report(now, outcome)));
    }

    fn has_been_stuck_too_long(&mut self, cx: &Context, is_trying: bool, limit: f32) -> bool {
        let feet = cx.me.feet();
        self.rut =
            self.rut.filter(|(place, _)| is_trying && place.distance(feet) < RUT_RADIUS).or(Some((feet, cx.now)));
        self.rut.take_if(|(_, since)| limit > 0.0 && cx.now - *since > f64::from(limit)).is_some()
    }

    pub fn is_on_a_trip(&self) -> bool {
        self.trip.is_some()
    }

    /// For `surefoot status`.
    pub fn activity(&self) -> String {
        match (&self.trip, self.order) {
            (Some(trip), _) => trip.to_string(),
            (None, Some(_)) => "waiting where it was sent".into(),
            (None, None) => "standing".into(),
        }
    }
}
