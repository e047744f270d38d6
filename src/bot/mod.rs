//! A bot: it turns a view of the world into one user command, and never calls the engine.

mod aim;
mod ballistics;
mod cruise;
mod enemies;
mod footwork;
mod goals;
mod hearing;
mod hud;
mod inspection;
mod jam;
mod report;
mod sight;
mod skill;
mod surroundings;
mod tactics;
mod trip;

pub use aim::Aim;
pub use ballistics::Flight;
pub use enemies::{Enemies, Glimpse, Lead, Witness};
pub use footwork::{Footwork, has_room_for_recoil};
pub use hearing::{Noise, NoiseKind};
pub use hud::{Hud, Pouch, Weapon};
pub use inspection::{Inspection, Verdict};
pub use jam::Jam;
pub use report::{BotEvent, Report};
pub use sight::{Exposure, Frustum, Screen, Sight, USUAL_FIELD_OF_VIEW};
pub use skill::{Skill, Skills};
pub use surroundings::{Figure, Role, Site, Surroundings, Thing};
pub use tactics::{Extras, Outcome, Outlook, Play, RELOAD, SECOND_FIRE, Tactics};

use crate::movement::{Context, Goal, Intent, MoveStatus, Navigator};
use crate::nav::Reach;
use crate::physics::{Buttons, Command};
use glam::Vec3;
use trip::{Purpose, Trip};

/// Staying within this many units is getting nowhere.
const RUT_RADIUS: f32 = 128.0;
/// A game may put a suicide off for a few seconds.
const SUICIDE_SECONDS: f64 = 5.0;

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
    pub extras: Extras,
    pub gives_up_its_life: bool,
}

#[derive(Default)]
pub struct Bot {
    pub navigator: Navigator,
    pub enemies: Enemies,
    pub aim: Aim,
    trip: Option<Trip>,
    cruise: cruise::Cruise,
    /// An operator's `goto`. After it the bot stays where it is, until the mode is set again.
    order: Option<Order>,
    /// Where the bot has been trying to get away from, and since when.
    rut: Option<(Vec3, f64)>,
    has_melee_out: bool,
    /// When a suicide that it has asked for will have happened.
    dies_by: f64,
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
        (self.rut, self.has_melee_out, self.dies_by) = (None, false, 0.0);
    }

    /// Call when the bot has become another kind of creature, with a mesh and links of its own.
    pub fn change_body(&mut self, now: f64) {
        self.end_trip(now, Err("called off"), None);
        (self.navigator, self.cruise, self.rut) = (Navigator::default(), cruise::Cruise::default(), None);
    }

    /// Call when the mesh has been replaced: every polygon and link that the bot knew is gone.
    pub fn forget_the_mesh(&mut self) {
        (self.navigator, self.trip) = (Navigator::default(), None);
    }

    /// Whether the bot is free to play, having no order and no test to run.
    pub fn is_free_to_play(&self, briefing: &Briefing) -> bool {
        briefing.mode == Mode::Play && self.order.is_none() && briefing.inspection.is_none()
    }

    /// `bot_think` for a bot that is free to play.
    pub fn bot_play(
        &mut self,
        cx: &mut Context,
        tactics: &mut dyn Tactics,
        outlook: Outlook,
        max_stuck_time: f32,
        msec: u8,
    ) -> Decision {
        let Play { intent, aim, held, client_command, extras, is_occupied, is_marooned } =
            tactics.play(self, cx, outlook);
        let mut decision = Decision { client_command, extras, ..Decision::default() };
        self.rut.iter_mut().filter(|_| is_marooned).for_each(|(place, _)| *place = cx.me.feet());
        decision.gives_up_its_life = self.has_been_stuck_too_long(cx, !is_occupied || is_marooned, max_stuck_time);
        let look = intent.look.or(self.watched_direction(cx).filter(|_| aim.is_none()));
        decision.command = self.navigator.command(cx, &Intent { look, ..intent }, aim, msec);
        if let Some(movement) = extras.movement {
            (decision.command.movement, decision.command.buttons) = (movement, Buttons::empty());
        }
        decision.command.buttons |= held;
        decision
    }

    fn watched_direction(&self, cx: &Context) -> Option<Vec3> {
        self.watched.and_then(|point| (point - cx.me.eyes()).try_normalize())
    }

    /// One tick of a living bot. It starts from nothing pressed, so whatever is not asked for again stops.
    pub fn bot_think(&mut self, cx: &mut Context, briefing: &mut Briefing, msec: u8) -> Decision {
        let mut decision = Decision::default();
        if self.trip.as_ref().is_some_and(|trip| !self.is_still_wanted(trip, briefing)) {
            self.end_trip(cx.now, Err("called off"), briefing.inspection.as_deref_mut());
        }
        if self.trip.is_none() && cx.now >= self.dies_by {
            match self.choose_trip(cx, briefing) {
                goals::Choice::Go(trip) => self.trip = Some(trip),
                goals::Choice::Wait => {}
                goals::Choice::StartAfresh => {
                    (decision.gives_up_its_life, self.dies_by) = (true, cx.now + SUICIDE_SECONDS)
                }
            }
        }
        let is_lost = briefing.inspection.is_some() && self.trip.is_none() && cx.underfoot().is_none();
        let needs_the_mesh = is_lost || self.has_somewhere_to_go(briefing);
        let (_, intent) = self.travel(cx, needs_the_mesh, briefing.inspection.as_deref_mut());

        let wants_melee = self.navigator.wants_melee(cx);
        if wants_melee && !self.has_melee_out {
            decision.client_command.clone_from(&cx.graph.profile.melee);
        }
        self.has_melee_out = wants_melee;
        let is_trying = self.trip.is_some() || needs_the_mesh;
        decision.gives_up_its_life |= self.has_been_stuck_too_long(cx, is_trying, briefing.max_stuck_time);
        let look = intent.look.or(self.watched_direction(cx));
        decision.command = self.navigator.command(cx, &Intent { look, ..intent }, None, msec);
        decision
    }

    fn travel(
        &mut self,
        cx: &mut Context,
        needs_the_mesh: bool,
        mut inspection: Option<&mut Inspection>,
    ) -> (Outcome, Intent) {
        let (status, intent) = match &self.trip {
            Some(trip) => self.navigator.move_to(cx, trip.goal),
            None if needs_the_mesh && cx.underfoot().is_none() => (MoveStatus::Lost, self.navigator.find_the_mesh(cx)),
            None => (MoveStatus::Moving, self.navigator.stand(cx)),
        };
        let mut outcome = self.trip.as_mut().and_then(|trip| trip.outcome(cx, status, &self.navigator));
        for event in self.navigator.events.drain(..) {
            if let Some(inspection) = &mut inspection {
                inspection.observe(&event);
            }
            if let (crate::movement::NavEvent::LinkFailed { link, .. }, Some(trip)) = (&event, &self.trip) {
                outcome = outcome.or((trip.goal == Goal::Through(*link)).then_some(Err("link failed")));
            }
            self.reports.push(Report::Nav(event));
        }
        if let Some(outcome) = outcome {
            self.end_trip(cx.now, outcome, inspection);
        }
        (outcome, intent)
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
        let is_stuck = self.rut.take_if(|(_, since)| limit > 0.0 && cx.now - *since > f64::from(limit)).is_some();
        self.reports.extend(is_stuck.then_some(Report::Bot(BotEvent::Suicide { reason: "stuck" })));
        is_stuck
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
