//! The last step of every tick: from what a bot means to do to its user command.
#![allow(dead_code)]

use super::{Context, Intent, Navigator};
use crate::nav::Reach;
use crate::physics::{Command, View};
use glam::Vec3;

/// A bot that stays within this radius is not getting anywhere, in units.
const STUCK_RADIUS: f32 = 128.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stance {
    /// It should be getting somewhere.
    Travelling,
    /// It has a reason to stay about here, which is not being stuck.
    Stationed,
    /// The server has frozen it, so every clock pauses.
    Held,
    /// It is on floor that no route leaves.
    Marooned,
}

#[derive(Clone, Copy)]
pub(crate) struct Drive<'a> {
    pub intent: Intent,
    /// A look that the intent needs outranks it.
    pub aim: Option<View>,
    /// The one limit on this body's turning, in degrees a second.
    pub turn_rate: f32,
    pub stance: Stance,
    /// Zero for no limit.
    pub max_stuck_seconds: f32,
    /// Tells the floor where play goes on from floor with no way out.
    pub reach: &'a Reach,
}

pub(crate) struct Driven {
    pub command: Command,
    /// Every remedy has failed for `max_stuck_seconds`, and only a new life will help.
    pub is_hopeless: bool,
}

impl Navigator {
    /// Call exactly once on every tick of a living bot.
    pub(crate) fn drive(&mut self, cx: &mut Context, request: Drive, msec: u8) -> Driven {
        let (feet, limit) = (cx.me.feet(), f64::from(request.max_stuck_seconds));
        let is_stuck = |(place, _): &(Vec3, f64)| match request.stance {
            Stance::Travelling => place.distance(feet) < STUCK_RADIUS,
            stance => stance == Stance::Marooned,
        };
        self.stay = self.stay.filter(is_stuck).or(Some((feet, cx.now)));
        let is_hopeless = self.stay.take_if(|(_, since)| limit > 0.0 && cx.now - *since > limit).is_some();
        let intent = self.off_the_ladder(cx, request.intent);
        Driven { command: self.command(cx, &intent, request.aim, msec), is_hopeless }
    }

    /// Whether the intents of the last fraction of a second have brought no headway.
    pub(crate) fn is_blocked(&self) -> bool {
        self.unstick.attempts() > 0
    }

    /// Floor that the bot came through lately.
    pub(crate) fn way_back(&self) -> Option<Vec3> {
        self.stay.map(|(place, _)| place)
    }

    /// Why `move_to` last returned `GaveUp`, for the log.
    pub(crate) fn gave_up_because(&self) -> &'static str {
        "stuck"
    }
}
