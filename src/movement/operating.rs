//! Working a control from where it can be reached: pressing, touching, turning or shooting it.

use super::intent::Intent;
use crate::map::{Bounds, Control, Handling, Operation};
use crate::nav::USE_REACH;
use crate::physics::{Buttons, Player};

/// How long a bot tries to get within reach, in seconds. Turning to a button is not timed.
const APPROACH_SECONDS: f32 = 1.5;
/// A body that stands still this late has met a wall.
const STOPPED_SECONDS: f32 = 0.6;
/// Enough to draw a gun and fire it a few times.
const SHOOTING_SECONDS: f32 = 1.8;
/// A wheel is held for this much longer than it takes to turn.
const WHEEL_SPARE_SECONDS: f32 = 1.0;
/// A gun reloads only while its trigger is let go, so that is done for this share of each second.
const PAUSE_SHARE: f32 = 0.2;

pub(crate) enum Work {
    Going(Intent),
    Done(Intent),
    Failed,
}

/// What something is best hit with, or what a jump needs.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Tool {
    Melee,
    Gun,
    GaussGun,
}

impl Tool {
    pub fn for_hitting(me: &Player, target: Bounds) -> Self {
        const ARMS_LENGTH: f32 = 32.0;
        if target.distance(me.eyes()) < ARMS_LENGTH { Self::Melee } else { Self::Gun }
    }
}

/// Far enough for a trigger to notice.
pub(super) fn is_inside(me: &Player, control: &Control) -> bool {
    control.bounds.grown(me.hull().half_size() - 2.0).contains(me.origin)
}

/// Stands, and fires at the middle of a box once the eyes are on it. `seconds` is for how long it has been at it.
pub(super) fn shoot(me: &Player, target: Bounds, seconds: f32) -> Intent {
    const AIM_TOLERANCE: f32 = 4.0;
    let (direction, distance) = (target.centre() - me.eyes()).normalize_and_length();
    let is_on_it = (me.view.forward() - direction).length() * distance < AIM_TOLERANCE;
    let intent = Intent::default().looking(direction).pressing(Buttons::DUCK, me.crouched);
    intent.pressing(Buttons::ATTACK, is_on_it && seconds.fract() < 1.0 - PAUSE_SHARE)
}

/// One tick, so many seconds after the first.
pub(crate) fn operate(me: &Player, control: &Control, handling: Handling, seconds: f32) -> Work {
    let nearest = control.bounds.nearest_point(me.origin);
    let closer =
        Intent::towards(me, nearest.move_towards(control.bounds.centre(), 4.0)).pressing(Buttons::DUCK, me.crouched);
    match control.operation {
        Operation::Hit if seconds < SHOOTING_SECONDS => Work::Going(shoot(me, control.bounds, seconds)),
        Operation::Hit => Work::Done(Intent::default()),
        Operation::Use if nearest.distance(me.origin) <= USE_REACH + 4.0 => {
            let intent = Intent::default().aiming(me, control.bounds.nearest_point(me.eyes()), Buttons::USE);
            let is_done = match handling {
                Handling::Wheel { seconds: turning } => seconds > turning + WHEEL_SPARE_SECONDS,
                _ => intent.buttons.contains(Buttons::USE),
            };
            if is_done { Work::Done(intent) } else { Work::Going(intent) }
        }
        Operation::Touch if control.bounds.grown(me.hull().half_size() + 0.1).contains(me.origin) => Work::Done(closer),
        Operation::Enter if is_inside(me, control) => Work::Done(Intent::default()),
        _ if seconds > APPROACH_SECONDS || seconds > STOPPED_SECONDS && me.velocity.length() < 1.0 => Work::Failed,
        _ => Work::Going(closer),
    }
}
