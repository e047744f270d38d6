//! Turns an act into what a player's hands do: drawing a weapon, aiming it, and pulling the trigger at the right time.

use super::turn::{Act, Mark, Turn};
use crate::bot::{Flight, Play, RELOAD};
use crate::game::ns::arms::{Arm, Delivery};
use crate::game::ns::unit::Kind;
use crate::map::Bounds;
use crate::physics::{Buttons, View};
use glam::Vec3;

/// A weapon that has not come out is asked for again after this long, in seconds.
const DRAW_SECONDS: f64 = 0.25;
/// A finger taps this often at most.
const TAP_SECONDS: f64 = 0.16;
/// A blow sweeps a box, so it lands this many units beside the mark.
const BLOW_TOLERANCE: f32 = 22.0;
/// A burst is begun this many degrees before the aim is on the body.
const EAGERNESS_DEGREES: f32 = 1.5;
/// With less of the clip left than this, a weapon is reloaded in a lull.
const LOW_CLIP_SHARE: f32 = 0.7;
/// Looking back makes a marine slow, so only something this near is worth it, in units.
const BACKWARD_GLANCE_RANGE: f32 = 450.0;

#[derive(Default)]
pub(super) struct Hands {
    next_draw: f64,
    next_tap: f64,
    last_shot: f64,
}

/// What is being aimed at, and where it will be.
struct Quarry {
    point: Vec3,
    velocity: Vec3,
    half_size: Vec3,
}

fn quarry(turn: &Turn, mark: Mark) -> Option<Quarry> {
    match mark {
        Mark::Point(point, radius) => Some(Quarry { point, velocity: Vec3::ZERO, half_size: Vec3::splat(radius) }),
        Mark::Enemy(index) => {
            let (glimpse, unit) = (turn.bot.enemies.tracked(index)?, turn.field.player(index)?);
            // The small aliens crouch in the lower half of their boxes, and a marine's chest is in the upper half of his.
            let rise = match unit.kind {
                Kind::Skulk | Kind::Gorge => -4.0,
                Kind::Marine => 6.0,
                _ => 0.0,
            };
            let point = glimpse.origin_at(turn.now(), turn.cx.graph.rules.gravity) + Vec3::Z * rise;
            Some(Quarry { point, velocity: glimpse.velocity.with_z(0.0), half_size: unit.bounds().size() / 2.0 })
        }
    }
}

/// What a bot has out when it is doing nothing in particular.
pub(super) fn usual_arm(turn: &Turn) -> Arm {
    match turn.me.kind {
        Kind::Skulk => Arm::Bite,
        Kind::Gorge => Arm::Spit,
        Kind::Lerk => Arm::LerkBite,
        Kind::Fade => Arm::Swipe,
        Kind::Onos => Arm::Gore,
        _ => turn.primary().into_iter().chain([Arm::Pistol]).find(|&arm| turn.rounds(arm) > 0).unwrap_or(Arm::Knife),
    }
}

impl Hands {
    pub fn carry_out(&mut self, turn: &mut Turn, act: Act, wary_of: Option<Vec3>) -> Play {
        let (me, now) = (turn.cx.me, turn.now());
        let smashing = turn.bot.navigator.wants_melee(turn.cx).then_some(Arm::Knife).filter(|&arm| turn.carries(arm));
        let arm = act.arm.or(smashing).unwrap_or_else(|| usual_arm(turn));
        let is_worth_a_look = |place: &Vec3| {
            (*place - me.origin).dot(act.intent.velocity) >= 0.0 || place.distance(me.origin) < BACKWARD_GLANCE_RANGE
        };
        let mark = act.mark.or(wary_of.filter(is_worth_a_look).map(|place| Mark::Point(place, 0.0)));
        let (aim, is_on_target) = match mark.and_then(|mark| quarry(turn, mark)) {
            Some(quarry) => self.aim(turn, arm, &quarry, act.intent.look.is_none()),
            None => {
                turn.bot.aim.let_go();
                (None, false)
            }
        };
        let is_drawn = turn.display.has_drawn(arm);
        let pulls = act.fires
            && is_drawn
            && (is_on_target || arm.traits().delivery == Delivery::Aura)
            && (!arm.is_tapped() || now >= self.next_tap);
        if pulls {
            (self.next_tap, self.last_shot) = (now + TAP_SECONDS, now);
        }
        let is_low = (turn.display.clip(arm) as f32) < arm.traits().clip as f32 * LOW_CLIP_SHARE && turn.spare(arm) > 0;
        let reloads = is_drawn && is_low && !act.fires && now - self.last_shot > 1.5;
        let draws = !is_drawn && now >= self.next_draw && turn.carries(arm) && !act.held.contains(Buttons::USE);
        if draws {
            self.next_draw = now + DRAW_SECONDS;
        }
        let act = act.holding(Buttons::ATTACK, pulls).holding(RELOAD, reloads);
        let client_command = draws.then(|| arm.traits().command.into());
        Play {
            intent: act.intent,
            aim,
            held: act.held,
            client_command,
            extras: act.extras,
            is_occupied: act.is_occupied,
            is_marooned: false,
        }
    }

    /// The view for this tick, and whether what is fired along it would hit.
    fn aim(&self, turn: &mut Turn, arm: Arm, quarry: &Quarry, has_the_eyes: bool) -> (Option<View>, bool) {
        let (me, traits, gravity) = (turn.cx.me, arm.traits(), turn.cx.graph.rules.gravity);
        let direction = |seconds: f32| {
            let (eyes, point) =
                (me.eyes() + me.velocity.with_z(0.0) * seconds, quarry.point + quarry.velocity * seconds);
            // Someone who is about to be run into does not end up behind.
            let (eyes, point) = if (point - eyes).dot(quarry.point - me.eyes()) > 0.0 {
                (eyes, point)
            } else {
                (me.eyes(), quarry.point)
            };
            let Delivery::Missile { speed, weight } = traits.delivery else { return point - eyes };
            let point = point + quarry.velocity * (point.distance(eyes) / speed);
            Flight::lobbed(eyes, point, speed, gravity * weight)
                .map_or((point - eyes).with_z(point.distance(eyes) * 0.8), |flight| flight.velocity)
        };
        let view = if has_the_eyes {
            turn.bot.aim.step(me.view, direction, turn.outlook.skill, turn.cx.random)
        } else {
            me.view
        };
        let distance = quarry.point.distance(me.eyes()).max(1.0);
        let (gap, slack) = match traits.delivery {
            Delivery::Blow => (Bounds::around(quarry.point, quarry.half_size).distance(me.eyes()), BLOW_TOLERANCE),
            _ => (distance, 0.0),
        };
        let tolerance = ((quarry.half_size.x + slack) / distance).atan() + EAGERNESS_DEGREES.to_radians();
        let is_on_target =
            gap <= traits.range && view.forward().dot(direction(0.0).normalize_or_zero()) > tolerance.cos();
        (has_the_eyes.then_some(view), is_on_target)
    }
}
