//! Going faster than on foot: the lerk's flight, and the dashes of the fade, the skulk, the onos and the jetpack.

use super::turn::{Act, Turn};
use crate::bot::SECOND_FIRE;
use crate::game::ns::arms::Arm;
use crate::game::ns::unit::{Kind, state};
use crate::movement::Intent;
use crate::physics::Buttons;
use glam::Vec3;

/// In units: the shortest way that is worth a flight, how high over the floor it goes, and how far short it ends.
const SHORTEST_FLIGHT: f32 = 350.0;
const CRUISING_HEIGHT: f32 = 36.0;
const LANDING_DISTANCE: f32 = 110.0;
/// In units a second.
const CRUISING_SPEED: f32 = 520.0;
const BLINKING_SPEED: f32 = 520.0;
const FLAP_ENERGY: f32 = 0.03;
/// In seconds.
const LOOK_SECONDS: f64 = 0.07;
const STALL_SECONDS: f64 = 0.6;
const REST_SECONDS: f64 = 1.0;
/// A dash goes where the eyes look, so they must be this nearly on the way.
const ALIGNED_COSINE: f32 = 0.96;

struct Flight {
    goal: Vec3,
    /// The corners that are left, the next one last, each at the height of the body.
    corners: Vec<Vec3>,
    /// Where it last made headway, and when.
    headway: (Vec3, f64),
}

#[derive(Default)]
pub(super) struct Wings {
    flight: Option<Flight>,
    next_look: f64,
}

fn is_clear(turn: &Turn, to: Vec3) -> bool {
    turn.cx.world.scene.trace(turn.cx.me.hull(), turn.cx.me.origin + Vec3::Z, to).is_clear()
}

/// A lerk turns where it looks while the jump key is held, and flaps each time that it is pressed anew.
pub(super) fn flap_towards(turn: &Turn, point: Vec3, speed: f32) -> Act {
    let (me, direction) = (turn.cx.me, (point - turn.cx.me.origin).normalize_or(Vec3::Z));
    let is_slow = me.velocity.dot(direction) < speed && me.view.forward().dot(direction) > 0.7;
    let lets_go = me.old_buttons.contains(Buttons::JUMP) && (me.on_ground() || is_slow && turn.me.energy > FLAP_ENERGY);
    let mut act = Act::going(Intent::default().looking(direction)).holding(Buttons::JUMP, !lets_go);
    act.extras.movement = Some(Vec3::X * me.body.speed);
    act.holding(Buttons::FORWARD, true)
}

/// A fade's blink, a skulk's leap or an onos's charge, if it has the energy and faces `direction`.
pub(super) fn dash(turn: &Turn, act: Act, direction: Vec3, reserve: f32) -> Act {
    let me = turn.cx.me;
    let is_aligned = me.view.flat_forward().dot(direction.with_z(0.0).normalize_or_zero()) > ALIGNED_COSINE;
    let goes = match turn.me.kind {
        Kind::Fade => turn.can_use(Arm::Blink, reserve) && me.velocity.dot(direction) < BLINKING_SPEED,
        Kind::Skulk => turn.can_use(Arm::Leap, reserve) && me.on_ground(),
        Kind::Onos => turn.can_use(Arm::Charge, reserve),
        _ => false,
    };
    act.holding(SECOND_FIRE, goes && is_aligned && !me.crouched)
}

impl Wings {
    /// Adds to a walk along a route whatever would speed it up, and leave `reserve` of the energy.
    pub fn hasten(&mut self, turn: &mut Turn, act: Act, goal: Vec3, reserve: f32) -> Act {
        if turn.me.kind == Kind::Lerk {
            self.take_off(turn, goal, reserve);
            return act;
        }
        let me = turn.cx.me;
        let Some(corner) = turn.bot.navigator.corner_to_walk_to().filter(|_| act.intent.look.is_none()) else {
            return act;
        };
        let (direction, distance) = (corner - me.feet()).normalize_and_length();
        let stopping = match turn.me.kind {
            Kind::Skulk => 600.0,
            _ if reserve == 0.0 => 110.0,
            _ => 260.0,
        };
        // There is no telling where it would land from a narrow place.
        let is_plain = act.intent.velocity.normalize_or_zero().dot(direction) > ALIGNED_COSINE
            && !act.intent.buttons.contains(Buttons::DUCK);
        if distance < stopping || !is_plain || turn.bot.navigator.is_near_a_ledge(turn.cx) {
            return act;
        }
        if turn.me.kind == Kind::Marine {
            let is_low = me.feet().z < corner.z + CRUISING_HEIGHT && me.velocity.z < 60.0;
            return act.holding(
                Buttons::JUMP,
                turn.me.has(state::JETPACK) && turn.me.energy > 0.8 && is_low && distance > 500.0,
            );
        }
        dash(turn, act, direction, reserve)
    }

    fn take_off(&mut self, turn: &mut Turn, goal: Vec3, reserve: f32) {
        let (me, now) = (turn.cx.me, turn.now());
        if now < self.next_look
            || !me.on_ground()
            || turn.me.energy < reserve / 2.0 + FLAP_ENERGY
            || turn.bot.navigator.is_mid_traversal()
        {
            return;
        }
        self.next_look = now + LOOK_SECONDS * 4.0;
        let raised = |feet: Vec3| {
            let body = feet + me.hull().lift() + Vec3::Z;
            body.midpoint(turn.cx.world.scene.trace(me.hull(), body, body + Vec3::Z * CRUISING_HEIGHT * 2.0).end)
        };
        let mut corners: Vec<Vec3> = turn.bot.navigator.open_way_ahead(turn.cx).take(16).map(raised).collect();
        corners.reverse();
        let is_far = corners.first().is_some_and(|end| end.distance(me.origin) > SHORTEST_FLIGHT);
        if is_far && corners.last().is_some_and(|&first| is_clear(turn, first)) {
            self.flight = Some(Flight { goal, corners, headway: (me.origin, now) });
            turn.bot.leave_the_path(now);
            turn.report("took off");
        }
    }

    /// Goes on with a flight to `goal`, if there is one.
    pub fn fly_on(&mut self, turn: &Turn, goal: Vec3) -> Option<Act> {
        let (here, now) = (turn.cx.me.origin, turn.now());
        let mut flight = self
            .flight
            .take()
            .filter(|flight| flight.goal.distance(goal) < SHORTEST_FLIGHT && turn.me.kind == Kind::Lerk)?;
        if now >= self.next_look - LOOK_SECONDS * 3.0 {
            self.next_look = now + LOOK_SECONDS * 4.0;
            let further =
                flight.corners.iter().enumerate().rev().skip(1).take(3).rfind(|&(_, &corner)| is_clear(turn, corner));
            flight.corners.truncate(further.map_or(usize::MAX, |(place, _)| place + 1));
        }
        if here.distance(flight.headway.0) > LANDING_DISTANCE / 2.0 {
            flight.headway = (here, now);
        }
        let corner = *flight.corners.last()?;
        let has_arrived = flight.corners.len() == 1 && corner.distance(here) < LANDING_DISTANCE;
        if has_arrived || now - flight.headway.1 > STALL_SECONDS {
            self.next_look = now + REST_SECONDS;
            return None;
        }
        self.flight = Some(flight);
        Some(flap_towards(turn, corner, (corner.distance(here) + 200.0).min(CRUISING_SPEED)))
    }
}
