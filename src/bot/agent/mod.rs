//! `bot_think`: one tick of one bot, from what it perceives to its user command. Matches, tours, orders and `verify` all
//! take this path, and differ only in the action at the bottom of the stack.

mod acting;
mod coasting;
mod duties;

use super::actions::{Mannerisms, Reflexes};
use super::behaviour::{
    Activity, Arbiter, Coast, Extras, Inspection, Legs, Momentum, Move, Play, Resources, Stack, Start,
};
use super::catalogue::Catalogue;
use super::combat::Targeting;
use super::directions::Directions;
use super::locale::Locale;
use super::perception::{Knowledge, Senses};
use super::persona::Skill;
use super::report::{BotEvent, Report};
use crate::movement::{Context, Drive, Intent, Navigator, Stance};
use crate::nav::{Means, Reach};
use crate::physics::{Buttons, Command};
use crate::world::{ItemMap, TacticalMap};
use glam::Vec3;
use std::any::Any;
use std::sync::Arc;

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

/// How much of its body the server lets a bot use.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Freedom {
    Full,
    /// It can turn and fire, but not walk.
    Immobile,
    /// The engine would throw away all that a person pressed.
    Frozen,
}

/// The game that is being played.
pub(crate) struct Contest<'a> {
    pub senses: Senses<'a>,
    pub items: ItemMap<'a>,
    pub tactics: Option<&'a Arc<TacticalMap>>,
    /// The action that plays it, and the match that this action is lent.
    pub first_action: fn() -> Start,
    pub game: &'a mut dyn Any,
}

/// The rest of what one bot is given for a tick.
pub(crate) struct Tick<'a> {
    pub skill: &'a Skill,
    pub catalogue: &'a Catalogue,
    pub freedom: Freedom,
    /// With none, a bot that is told to play tours.
    pub contest: Option<Contest<'a>>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Duty {
    Mode(Mode),
    Verify,
    GoTo(Vec3),
    /// After an order, until the mode is set again. With why it was not carried out, if it was not.
    Stay(Option<&'static str>),
}

/// What a bot has in mind for one duty in one life.
#[derive(Default)]
struct Mind {
    duty: Option<Duty>,
    ticks: u64,
    /// Each bot has its own turn to look about, which spreads the work evenly over the ticks.
    first_turn: u64,
    coast: Coast,
    stack: Stack,
    targeting: Targeting,
    reflexes: Reflexes,
    mannerisms: Mannerisms,
    last_intent: Intent,
    /// As of the last review.
    means: Means,
    /// Whether its last requests were of no urgency.
    is_at_leisure: bool,
    marooned_until: f64,
    /// When a suicide that it has asked for will have happened.
    dies_by: f64,
}

#[derive(Default)]
pub(crate) struct Agent {
    pub knowledge: Knowledge,
    pub legs: Legs,
    pub arbiter: Arbiter,
    /// An operator's `look`.
    pub watched: Option<Vec3>,
    pub directions: Directions,
    pub momentum: Momentum,
    /// An operator's `goto`. Death does not end it.
    order: Option<Duty>,
    mind: Mind,
}

impl Agent {
    pub fn order_to(&mut self, point: Vec3) {
        self.wake();
        // It may have just carried out the same order.
        if self.order.replace(Duty::GoTo(point)) != self.order && self.mind.duty == self.order {
            self.legs.navigator.reset();
            self.break_off();
        }
    }

    pub fn cancel_order(&mut self) {
        self.order = None;
        self.wake();
    }

    pub fn target(&self) -> Option<usize> {
        self.mind.targeting.target
    }

    /// Drops its target, whom it then leaves alone for a moment.
    pub fn spare_the_target(&mut self, now: f64) {
        self.mind.targeting.target.take().into_iter().for_each(|enemy| self.directions.veto(enemy, now));
        self.mind.ticks = 0;
    }

    /// Drops all that it was doing.
    pub fn break_off(&mut self) {
        self.knowledge.structures_in_sight.clear();
        if self.mind.duty.is_some() {
            (self.mind, self.arbiter) = Default::default();
        }
    }

    /// Call when a new round has put the bot, and the map, back at the start.
    pub fn begin_anew(&mut self, now: f64, inspection: Option<&mut Inspection>) {
        self.legs.end_trip(now, Err("called off"), inspection);
        (self.legs.navigator, self.knowledge.hud.fade) = Default::default();
        self.break_off();
    }

    pub fn died(&mut self, now: f64, inspection: Option<&mut Inspection>) {
        self.legs.end_trip(now, Err("died"), inspection);
        self.directions.end_the_goal(Err("died"));
        self.legs.navigator.reset();
        self.knowledge.hud.fade = None;
        self.break_off();
    }

    /// Call when the bot has become another kind of creature, with a mesh and links of its own.
    pub fn change_body(&mut self, now: f64) {
        self.legs.end_trip(now, Err("called off"), None);
        self.legs.navigator = Navigator::default();
        if self.mind.duty != Some(Duty::Mode(Mode::Play)) {
            self.break_off();
        }
    }

    /// Call when the mesh has been replaced: every polygon, link and item spot that the bot knew is gone.
    pub fn forget_the_mesh(&mut self) {
        (self.legs.navigator, self.legs.trip) = (Navigator::default(), None);
        self.forget_the_items();
    }

    pub fn forget_the_items(&mut self) {
        self.knowledge.items = Default::default();
        self.break_off();
    }

    /// Whether the bot is free to play, having no order and no test to run.
    pub fn is_free_to_play(&self, briefing: &Briefing) -> bool {
        briefing.mode == Mode::Play && self.order.is_none() && briefing.inspection.is_none()
    }

    /// Its stack, the top first.
    pub fn activities(&self) -> impl Iterator<Item = &Activity> {
        self.mind.stack.activities()
    }

    /// For `surefoot status`.
    pub fn describe(&self) -> String {
        let stack: Vec<String> = self.activities().map(Activity::to_string).collect();
        match (&self.legs.trip, self.order) {
            _ if !stack.is_empty() => stack.join(", while "),
            (Some(trip), _) => trip.to_string(),
            (None, Some(Duty::Stay(Some(cause)))) => format!("waiting short of where it was sent: {cause}"),
            (None, Some(_)) => "waiting where it was sent".into(),
            (None, None) => "standing".into(),
        }
    }

    pub fn bot_think(&mut self, cx: &mut Context, briefing: &mut Briefing, tick: Tick, msec: u8) -> Decision {
        let (skill, freedom) = (tick.skill, tick.freedom);
        if freedom == Freedom::Frozen {
            self.knowledge.structures_in_sight.clear();
            self.wake();
            let stays = self.finish(cx, briefing, Play::default(), (skill, freedom), msec);
            return Decision { command: Command { view: cx.me.view, msec, ..Command::default() }, ..stays };
        }
        let play = self.decide(cx, briefing, tick);
        let decision = self.finish(cx, briefing, play, (skill, freedom), msec);
        Decision {
            gives_up_its_life: decision.gives_up_its_life || self.mind.dies_by == cx.now + SUICIDE_SECONDS,
            ..decision
        }
    }

    /// Perceives, runs the actions, and settles their requests.
    pub fn decide(&mut self, cx: &mut Context, briefing: &mut Briefing, mut tick: Tick) -> Play {
        let contest = tick.contest.take().filter(|_| self.is_free_to_play(briefing));
        self.take_up_the_duty(briefing, contest.as_ref());
        if tick.freedom == Freedom::Full {
            self.answer_a_call_for_a_boost(cx);
            self.inspect(cx, briefing);
        }
        let takes_shelter = matches!(self.mind.duty, Some(Duty::Mode(Mode::Play | Mode::Tour)));
        if takes_shelter && self.mind.reflexes.may_look_for_a_refuge(cx.now, self.mind.stack.all()) {
            self.mind.reflexes.refuge = self.legs.navigator.refuge(cx);
        }
        let mut random = cx.random.fork();
        let requests = self.run_actions(&Locale::of(cx), briefing.reach, &tick, contest, &mut random);

        if let Some(place) = requests.avoid {
            self.legs.navigator.keep_away_from(place);
        }
        if let Some(perils) = &requests.perils {
            self.legs.navigator.steer_clear_of(perils.iter().copied());
        }
        if let Some(inspection) = &briefing.inspection {
            self.mind.means = inspection.means_of(self.mind.means);
        }
        self.legs.navigator.travel_with(self.mind.means, cx.graph.links);
        self.legs.navigator.travel_in(requests.route_style, requests.berth);
        let movement = if tick.freedom == Freedom::Full { requests.movement() } else { Move::Pause(Intent::default()) };
        let intent = self.legs.carry_out(cx, movement, self.mind.stack.subject(), briefing.inspection.as_deref_mut());
        self.mind.last_intent = intent;
        if self.legs.ended.is_some() {
            self.wake();
        }
        self.note_the_end_of_a_trip(cx, briefing.reach);
        let resources = Resources {
            here: &Locale::of(cx),
            knowledge: &self.knowledge,
            targeting: &self.mind.targeting,
            catalogue: tick.catalogue,
            skill: tick.skill,
            is_mid_traversal: self.legs.is_mid_traversal(),
            tool: self.legs.navigator.tool(cx),
        };
        self.legs.has_other_goals = requests.has_other_goals;
        let is_marooned = cx.now < self.mind.marooned_until && self.mind.targeting.target.is_none();
        let play = Play { is_marooned, ..self.arbiter.decide(resources, requests, intent, &mut random) };
        self.knowledge.hud.hit_from = None;
        play
    }

    /// Hands what has been decided to movement, which makes the command.
    pub fn finish(
        &mut self,
        cx: &mut Context,
        briefing: &mut Briefing,
        play: Play,
        body: (&Skill, Freedom),
        msec: u8,
    ) -> Decision {
        let Play { intent, aim, held, client_command, extras, is_occupied, is_marooned } = play;
        let (skill, freedom) = body;
        let watched = self.watched.filter(|_| aim.is_none()).and_then(|point| (point - cx.me.eyes()).try_normalize());
        let stance = match freedom {
            Freedom::Full if is_marooned => Stance::Marooned,
            Freedom::Full if is_occupied => Stance::Stationed,
            Freedom::Full if self.legs.has_other_goals => Stance::Roving,
            Freedom::Full => Stance::Travelling,
            _ => Stance::Held,
        };
        let request = Drive {
            intent: Intent { look: intent.look.or(watched), ..intent },
            aim,
            turn_rate: skill.turn_speed,
            stance,
            max_stuck_seconds: briefing.max_stuck_time,
            reach: briefing.reach,
        };
        let driven = self.legs.navigator.drive(cx, request, msec);
        self.legs.take_events(briefing.inspection.as_deref_mut());
        self.legs.reports.extend(driven.is_hopeless.then_some(Report::Bot(BotEvent::Suicide { reason: "stuck" })));
        let mut command = driven.command;
        if let Some(movement) = extras.movement {
            (command.movement, command.buttons) = (movement, Buttons::empty());
        }
        command.buttons |= held;
        let is_steady = client_command.is_none() && watched.is_none() && self.arbiter.can_coast();
        self.mind.coast.begin(driven.intent, held, if is_steady { driven.steady_ticks } else { 0 });
        Decision { command, client_command, extras, gives_up_its_life: driven.is_hopeless }
    }
}
