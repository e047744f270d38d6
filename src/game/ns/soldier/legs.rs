//! Getting about: along a route, straight at an enemy, or to and fro out of its way.

use super::Mind;
use super::senses::Foe;
use super::turn::{Act, Turn};
use crate::bot::{Footwork, Outcome};
use crate::movement::Intent;
use crate::nav::Terrain;
use crate::physics::Buttons;
use glam::{Vec2, Vec3};

/// A moving goal is planned for again when it is this share of its distance from where it was, or this many units.
const GOAL_DRIFT_SHARE: f32 = 0.3;
const GOAL_DRIFT: f32 = 80.0;
/// Whether the floor leads straight to an enemy is looked at this often, in seconds.
const STRAIGHT_SECONDS: f64 = 0.15;
/// A charge that has come less far than this in this long has met something, and a route is taken for a while.
const HEADWAY: f32 = 45.0;
const HEADWAY_SECONDS: f64 = 0.6;
const ROUTE_SECONDS: f64 = 1.5;
/// Within this gap a fighter circles its enemy and does not push at it, in units.
const CIRCLING_GAP: f32 = 14.0;
/// A charge weaves by this share of its speed, and changes sides this often.
const WEAVE_SHARE: f32 = 0.7;
const WEAVE_SECONDS: std::ops::Range<f32> = 0.2..0.5;
/// A poor aim hardly spoils a bite, so a bot that tracks poorly also weaves less. Lags are in seconds.
const CLUMSY_LAG: f32 = 0.18;
const NIMBLE_LAG: f32 = 0.11;

#[derive(Default)]
pub(super) struct Legs {
    footwork: Footwork,
    /// The place that a route was last planned to, for something that moves.
    pursued: Option<Vec3>,
    is_straight: bool,
    next_look: f64,
    /// Where a charge was, and when.
    headway: Option<(Vec3, f64)>,
    side: f32,
    course: Vec2,
    next_weave: f64,
    /// Whether the navigator has had this tick.
    has_travelled: bool,
}

impl Legs {
    pub fn make_for(&mut self, turn: &mut Turn, place: Vec3) -> (Outcome, Intent) {
        self.footwork.stop();
        self.has_travelled = true;
        turn.bot.make_for(turn.cx, place, "a place")
    }

    /// Call at the end of every tick. A jump or a climb goes on, whatever the bot would now sooner do.
    pub fn finish_the_traversal(&mut self, turn: &mut Turn) -> Option<Intent> {
        if std::mem::take(&mut self.has_travelled) { None } else { turn.bot.finish_the_traversal(turn.cx) }
    }

    pub fn halt(&mut self, turn: &mut Turn) -> Intent {
        if turn.bot.navigator.is_mid_traversal() { Intent::default() } else { turn.bot.halt(turn.cx) }
    }

    fn leave_the_path(turn: &mut Turn) {
        if !turn.bot.navigator.is_mid_traversal() {
            turn.bot.leave_the_path(turn.now());
        }
    }

    /// Short runs on safe floor, in the directions with the most `merit`.
    pub fn dodge(&mut self, turn: &mut Turn, merit: impl Fn(Vec2) -> f32) -> Intent {
        match self.footwork.run(turn.cx, |_| true, merit) {
            Some(end) => {
                Self::leave_the_path(turn);
                Intent::towards(turn.cx.me, end)
            }
            None => self.halt(turn),
        }
    }

    /// In the air with a jetpack: on the same course for as long as there is room ahead and floor below.
    pub fn hover(&mut self, turn: &mut Turn, away: Vec2) -> Intent {
        const AHEAD: f32 = 110.0;
        let (cx, me) = (&*turn.cx, turn.cx.me);
        let has_room = |direction: &Vec2| {
            let end = me.origin + direction.extend(0.0) * AHEAD;
            cx.world.scene.trace(me.hull(), me.origin, end).is_clear()
                && cx.graph.mesh.nearest(end, 1.0, -260.0..0.0).is_some()
        };
        let choices = [self.course, away.perp(), -away.perp(), away, -away];
        self.course = choices.into_iter().filter(|&course| course != Vec2::ZERO).find(has_room).unwrap_or(Vec2::ZERO);
        Intent::moving(self.course.extend(0.0) * cx.graph.speed)
    }

    fn leads_straight_to(&mut self, turn: &Turn, feet: Vec3) -> bool {
        let (cx, now) = (&*turn.cx, turn.now());
        if now >= self.next_look && !cx.me.is_airborne() {
            self.next_look = now + STRAIGHT_SECONDS;
            self.is_straight = cx.underfoot().is_some_and(|here| {
                let mut is_safe = true;
                let unsafe_floor = Terrain::HURTS
                    | Terrain::WATER
                    | Terrain::PROP
                    | if cx.me.body.tuck() > 0.0 { Terrain::CROUCH } else { Terrain::empty() };
                let end = cx
                    .graph
                    .mesh
                    .walk_over(here, feet.truncate(), |poly| {
                        is_safe &= !cx.graph.mesh.surface(poly).terrain.intersects(unsafe_floor)
                    })
                    .0;
                is_safe && end.point.truncate().distance(feet.truncate()) < 40.0 && (end.point.z - feet.z).abs() < 150.0
            });
        }
        let here = cx.me.origin;
        let (place, since) = self
            .headway
            .filter(|&(place, since)| place.distance(here) < HEADWAY && now - since < ROUTE_SECONDS)
            .unwrap_or((here, now));
        self.headway = Some((place, since)).filter(|_| self.is_straight);
        if self.is_straight && now - since > HEADWAY_SECONDS {
            (self.is_straight, self.next_look, self.side) = (false, now + ROUTE_SECONDS, -self.side);
        }
        self.is_straight
    }

    /// Straight at an enemy and round it, or `None` where the floor does not allow that.
    pub fn charge(&mut self, turn: &mut Turn, foe: &Foe) -> Option<Intent> {
        if !self.leads_straight_to(turn, foe.feet()) {
            return None;
        }
        Self::leave_the_path(turn);
        let (me, now) = (turn.cx.me, turn.now());
        if now >= self.next_weave {
            let seconds = WEAVE_SECONDS.start + turn.cx.random.f32() * (WEAVE_SECONDS.end - WEAVE_SECONDS.start);
            let is_circling = foe.gap < CIRCLING_GAP * 3.0 && self.side != 0.0;
            (self.side, self.next_weave) = (
                if is_circling || self.side > 0.0 { self.side * if is_circling { 1.0 } else { -1.0 } } else { 1.0 },
                now + f64::from(seconds),
            );
        }
        let meeting = foe.origin + foe.velocity * (foe.gap / turn.cx.graph.speed).min(0.3);
        let ahead = (meeting - me.origin).with_z(0.0).normalize_or(me.view.flat_forward());
        let across = ahead.cross(Vec3::Z) * self.side;
        let nimbleness = ((CLUMSY_LAG - turn.outlook.skill.tracking_lag) / (CLUMSY_LAG - NIMBLE_LAG)).clamp(0.0, 1.0);
        let direction = match foe.gap {
            ..CIRCLING_GAP => across * nimbleness + ahead * 0.3,
            ..130.0 => ahead,
            _ => ahead + across * WEAVE_SHARE * nimbleness,
        };
        let is_floor =
            || turn.cx.graph.mesh.nearest(me.feet() + direction.normalize() * 40.0, 1.0, -60.0..24.0).is_some();
        let direction = if direction == ahead || is_floor() { direction } else { ahead };
        Some(
            Intent::towards(me, me.origin + direction * 100.0).pressing(Buttons::DUCK, me.crouched && me.is_airborne()),
        )
    }
}

impl Mind {
    /// Along a route, as fast as the body can.
    pub(super) fn travel(&mut self, turn: &mut Turn, place: Vec3) -> (Outcome, Act) {
        if let Some(act) = self.wings.fly_on(turn, place) {
            return (None, act);
        }
        let (outcome, intent) = self.legs.make_for(turn, place);
        if matches!(outcome, Some(Err(_))) {
            self.struggle.note_failure(turn);
        }
        let is_fleeing = self.is_fleeing(turn);
        (outcome, self.wings.hasten(turn, Act::going(intent), place, if is_fleeing { 0.0 } else { 0.6 }))
    }

    /// To something that moves.
    pub(super) fn pursue(&mut self, turn: &mut Turn, feet: Vec3) -> (Outcome, Act) {
        let drift = (feet.distance(turn.me.origin) * GOAL_DRIFT_SHARE).max(GOAL_DRIFT);
        let kept = self.legs.pursued.filter(|old| old.distance(feet) < drift);
        let Some(place) = kept.or_else(|| turn.floor_under(feet)) else {
            return (Some(Err("goal is off the mesh")), Act::going(self.legs.halt(turn)));
        };
        let (outcome, act) = self.travel(turn, place);
        self.legs.pursued = Some(place).filter(|_| outcome.is_none());
        (outcome, act)
    }
}
