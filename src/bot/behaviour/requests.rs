//! What actions ask of the body. Of each kind, the request with the highest priority wins, and of equals the last.

use super::trip::Purpose;
use crate::bot::combat::Choice;
use crate::movement::{Goal, Intent};
use crate::nav::RouteStyle;
use crate::physics::Buttons;
use glam::Vec3;
use std::sync::Arc;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Priority {
    /// Keeping an eye on where an enemy may be.
    Glance,
    Task,
    /// What the way needs: a button pressed, or glass broken.
    Way,
    Combat,
    /// A throw, a flight or the like, which is spoilt if it is interrupted.
    Ability,
    /// A jump or a climb that has begun.
    Traversal,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) enum Move {
    /// Stay, and find the mesh if there is none underfoot.
    #[default]
    Halt,
    /// Stay, wherever that is.
    Hold,
    /// By a route. Its outcome comes back on the next tick.
    To(Goal, Purpose),
    /// Straight at a point, round whoever is in the way.
    Towards(Vec3),
    Steer(Intent),
    /// The same, but the route is kept for later.
    Pause(Intent),
}

impl Move {
    pub fn to(place: Vec3) -> Self {
        Self::To(Goal::Point(place), Purpose::Play)
    }

    pub fn destination(self) -> Option<Vec3> {
        if let Self::To(Goal::Point(place), _) = self { Some(place) } else { None }
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Look {
    At(Vec3),
    Along(Vec3),
    /// Where an enemy was seen or heard, which may be behind a wall.
    AtASign(Vec3),
}

impl Look {
    pub fn direction_from(self, eyes: Vec3) -> Vec3 {
        match self {
            Self::At(point) | Self::AtASign(point) => point - eyes,
            Self::Along(direction) => direction,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Mark {
    Enemy(usize),
    /// With how far off the aim may be, in units.
    Point(Vec3, f32),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Fire {
    /// Draw, aim, and fire when that should hit. It asks for the eyes too. `None` is whatever is in the hands.
    At(Option<Choice>, Mark),
    /// Draw and fire, with no aim.
    Use(Choice),
    /// Draw the weapon with this id. The action works the buttons itself.
    Manual(usize, Buttons),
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

/// Every decision starts with none, so whatever is not asked for again stops.
#[derive(Debug, Default)]
pub(crate) struct Requests {
    pub(super) movement: Option<(Priority, Move)>,
    pub(super) look: Option<(Priority, Look)>,
    pub(super) fire: Option<(Priority, Fire)>,
    pub held: Buttons,
    /// Pressed only if the movement is a plain run.
    pub jump: Buttons,
    pub extras: Extras,
    pub client_command: Option<String>,
    /// Later routes go round this place if they can.
    pub avoid: Option<Vec3>,
    /// Replaces the places that routes keep clear of, where that is not much further.
    pub perils: Option<Arc<[Vec3]>>,
    /// The speed to keep under on the ground, in units a second, as for silence.
    pub pace: Option<f32>,
    /// It runs on, though it would have to stop for its shots to hit.
    pub is_in_a_hurry: bool,
    /// An enemy is about, so it hops only if it is in a hurry.
    pub is_wary: bool,
    /// It expects an enemy where it is looking.
    pub lies_in_wait: bool,
    pub route_style: RouteStyle,
    /// New routes take their corners up to this much wider, in units.
    pub berth: f32,
    /// Staying about here is the point, so it is not being stuck.
    pub is_stationed: bool,
    /// Another goal would do as well, so this one is not worth a struggle.
    pub has_other_goals: bool,
    /// An action is in the middle of working something out, so the bot must not coast.
    pub is_undecided: bool,
}

fn offer<T>(best: &mut Option<(Priority, T)>, priority: Priority, request: T) {
    if best.as_ref().is_none_or(|(rival, _)| priority >= *rival) {
        *best = Some((priority, request));
    }
}

impl Requests {
    pub fn go(&mut self, priority: Priority, movement: Move) {
        offer(&mut self.movement, priority, movement);
    }

    pub fn look(&mut self, priority: Priority, look: Look) {
        offer(&mut self.look, priority, look);
    }

    pub fn fire(&mut self, priority: Priority, fire: Fire) {
        offer(&mut self.fire, priority, fire);
    }

    pub fn hold(&mut self, buttons: Buttons, is_held: bool) {
        self.held |= if is_held { buttons } else { Buttons::empty() };
    }

    /// The best of each so far.
    pub fn movement(&self) -> Move {
        self.movement.map_or(Move::Halt, |(_, movement)| movement)
    }

    pub fn looking(&self) -> Option<(Priority, Look)> {
        self.look
    }

    /// Whether nothing more pressing than a task has the legs or the keys.
    pub fn are_routine(&self) -> bool {
        self.movement.is_none_or(|(priority, _)| priority <= Priority::Task)
            && (self.held | self.jump).is_empty()
            && self.extras == Extras::default()
            && !self.is_in_a_hurry
    }

    /// For how many more ticks they may stand without the actions being asked again.
    pub fn steady_ticks(&self) -> u8 {
        let is_momentary = self.client_command.is_some() || self.extras != Extras::default() || !self.jump.is_empty();
        match self.movement {
            _ if is_momentary
                || self.is_undecided
                || self.look.is_some_and(|(priority, _)| priority >= Priority::Ability) =>
            {
                0
            }
            Some((_, Move::Pause(_))) => 1,
            Some((Priority::Ability | Priority::Traversal, _) | (_, Move::Steer(_))) => 0,
            _ if self.fire.is_some() => 1,
            _ => u8::MAX,
        }
    }

    pub fn firing(&self) -> Option<Fire> {
        self.fire.map(|(_, fire)| fire)
    }
}
