//! Where a mod's way of playing meets the bot.

use super::cruise::Cruise;
use super::trip::{Purpose, Trip};
use super::{Bot, Hud, Mode, Skill, Surroundings};
use crate::movement::{Context, Goal, Intent};
use crate::nav::Reach;
use crate::physics::{Buttons, View};
use glam::Vec3;

/// The buttons that movement knows nothing of.
pub const SECOND_FIRE: Buttons = Buttons::from_bits_retain(1 << 11);
pub const RELOAD: Buttons = Buttons::from_bits_retain(1 << 13);

/// What a bot plays by on one tick, besides what it moves by.
#[derive(Clone, Copy)]
pub struct Outlook<'a> {
    pub around: &'a Surroundings,
    pub reach: &'a Reach,
    pub hud: &'a Hud,
    pub skill: &'a Skill,
}

/// What a player can send besides steps and buttons.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Extras {
    /// Zero for none.
    pub impulse: u8,
    /// Forward, right and up. With the held buttons, it takes the place of all that the intent would press.
    pub movement: Option<Vec3>,
    /// For something that the game lets only a person use.
    pub passes_for_a_person: bool,
}

#[derive(Debug, Clone, Default)]
pub struct Play {
    pub intent: Intent,
    /// A look that the intent needs outranks it.
    pub aim: Option<View>,
    /// Held down, where the intent would only tap them.
    pub held: Buttons,
    /// A console command, such as a weapon's name.
    pub client_command: Option<String>,
    pub extras: Extras,
    /// Whether it has a reason to stay about where it is, so that this does not count as being stuck.
    pub is_occupied: bool,
    /// Whether it is on floor that no route leaves, which counts as being stuck however far it roams there.
    pub is_marooned: bool,
}

/// One bot's way of playing a mod.
pub trait Tactics: Send {
    fn play(&mut self, bot: &mut Bot, cx: &mut Context, outlook: Outlook) -> Play;

    /// Call when the bot has died, or has been told to do something else.
    fn break_off(&mut self);

    /// What the bot is doing and why, once it has begun.
    fn activity(&self) -> Option<String>;
}

/// How a trip has ended, if it has.
pub type Outcome = Option<Result<(), &'static str>>;

impl Bot {
    /// Call on every tick for as long as the bot should go there. `what` names the place in the log.
    pub fn make_for(&mut self, cx: &mut Context, point: Vec3, what: &str) -> (Outcome, Intent) {
        if self.trip.as_ref().is_none_or(|trip| trip.goal != Goal::Point(point)) {
            self.end_trip(cx.now, Err("called off"), None);
            self.trip = Some(Trip::new(cx, Goal::Point(point), Purpose::Mode(Mode::Play), what));
        } else if let Some(intent) = self.cruise.hold(cx) {
            return (None, intent);
        }
        let (outcome, intent) = self.travel(cx, true, None);
        self.cruise = Cruise::begin(cx, &self.navigator, intent);
        (outcome, intent)
    }

    /// Goes on with a jump, a climb or a ride that has begun, whatever the bot would now sooner do.
    pub fn finish_the_traversal(&mut self, cx: &mut Context) -> Option<Intent> {
        (self.trip.is_some() && self.navigator.is_mid_traversal()).then(|| self.travel(cx, true, None).1)
    }

    /// Stays, or finds the mesh if there is none underfoot.
    pub fn halt(&mut self, cx: &mut Context) -> Intent {
        self.end_trip(cx.now, Err("called off"), None);
        self.travel(cx, true, None).1
    }

    pub fn leave_the_path(&mut self, now: f64) {
        if self.trip.is_some() {
            self.end_trip(now, Err("called off"), None);
            self.navigator.reset();
        }
    }

    /// Steers straight at a point, and forgets any path.
    pub fn step_towards(&mut self, cx: &mut Context, point: Vec3) -> Intent {
        self.leave_the_path(cx.now);
        self.navigator.move_directly_to(cx, point)
    }
}
