//! Going after someone: to where it was last known to be, by a route that follows it, or straight at it.

use super::footwork::Footwork;
use crate::bot::behaviour::{Action, Move, Outcome, Priority, Situation, Transition};
use crate::bot::locale::Locale;
use crate::map::{Bounds, Hull};
use crate::movement::Intent;
use crate::nav::Terrain;
use crate::physics::Buttons;
use glam::{Vec2, Vec3};
use std::ops::Range;

/// The reason of a pursuit that has found no route.
pub(crate) const NO_WAY: &str = "there is no way to it";
/// A moving goal is planned for again when it is this share of its distance from where it was, or this many units.
const GOAL_DRIFT_SHARE: f32 = 0.3;
const GOAL_DRIFT: f32 = 80.0;
/// How often a charge looks whether the floor leads straight on, and for how long a blocked one takes a route, in seconds.
const STRAIGHT_SECONDS: f64 = 0.15;
const ROUTE_SECONDS: f64 = 1.5;
/// Within these gaps a charge circles its enemy, and runs straight at it, in units. Further off it weaves.
const CIRCLING_GAP: f32 = 14.0;
const LUNGING_GAP: f32 = 130.0;
const WEAVE_SHARE: f32 = 0.7;
const WEAVE_SECONDS: Range<f32> = 0.2..0.5;
/// A poor aim hardly spoils a blow, so a bot that tracks poorly also weaves less. Lags are in seconds.
const CLUMSY_LAG: f32 = 0.18;
const NIMBLE_LAG: f32 = 0.11;

/// Goes to where an enemy was seen or heard, and forgets it if nobody is there.
#[derive(PartialEq)]
pub(crate) struct Pursue {
    pub enemy: usize,
    pub place: Vec3,
}

impl Pursue {
    /// To the floor under an enemy, and a little further the way that it was going.
    pub fn after(bot: &Situation, enemy: usize, origin: Vec3, velocity: Vec3) -> Option<Self> {
        const FOLLOW_SECONDS: f32 = 0.5;
        let here = &bot.here;
        let spot = here.baked.mesh.nearest(origin - Hull::Standing.lift(), 64.0, -96.0..32.0)?;
        let end = here.baked.mesh.walk(spot, (spot.point + velocity * FOLLOW_SECONDS).truncate()).0;
        let is_a_trap = !bot.reach.has_way_out(end.poly) || here.is_to_be_shunned(end.point);
        (here.baked.is_fit_to_visit(end) && !is_a_trap).then_some(Self { enemy, place: end.point })
    }
}

impl Action for Pursue {
    fn act(&mut self, bot: &mut Situation) -> Transition {
        let Some(outcome) = bot.travel(self.place) else { return Transition::Continue };
        bot.knowledge.enemies.give_up_on(self.enemy);
        Transition::Done(if outcome.is_ok() { "nobody is there" } else { NO_WAY })
    }
}

/// A route to something that moves.
#[derive(Clone, Copy, Default)]
pub(crate) struct Chase(Option<Vec3>);

impl Chase {
    pub fn follow(&mut self, bot: &mut Situation, feet: Vec3) -> Outcome {
        let drift = (feet.distance(bot.me.origin) * GOAL_DRIFT_SHARE).max(GOAL_DRIFT);
        let kept = self.0.take().filter(|old| old.distance(feet) < drift);
        let Some(place) = kept.or_else(|| Some(bot.here.floor_under(feet)?.point)) else {
            return Some(Err("goal is off the mesh"));
        };
        let outcome = bot.travel(place);
        self.0 = Some(place).filter(|_| outcome.is_none());
        outcome
    }
}

/// Closes with the target: straight at it and round it where the floor allows, and by a route elsewhere.
#[derive(Default)]
pub(crate) struct Charge {
    chase: Chase,
    is_straight: bool,
    next_look: f64,
    goes_left: bool,
    next_weave: f64,
    /// Where it last made headway or could strike, and when.
    headway: Option<(Vec3, f64)>,
    /// The end of the run that gets it clear, and until when it is tried.
    breakout: Option<(Vec3, f64)>,
}

/// All are alike, as each goes for whoever is the target.
impl PartialEq for Charge {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// Whether there is plain floor all the way to a place.
pub(crate) fn leads_straight_to(here: &Locale, feet: Vec3) -> bool {
    let low = if here.me.body.tuck() > 0.0 { Terrain::CROUCH } else { Terrain::empty() };
    let (unfit, mesh, mut is_fit) = (Terrain::HURTS | Terrain::WATER | Terrain::PROP | low, here.graph.mesh, true);
    let Some(from) = here.underfoot() else { return false };
    let end = mesh.walk_over(from, feet.truncate(), |poly| is_fit &= !mesh.surface(poly).terrain.intersects(unfit)).0;
    is_fit
        && !here.meets_a_hazard([from.point, feet])
        && end.point.truncate().distance(feet.truncate()) < 40.0
        && (end.point.z - feet.z).abs() < 150.0
}

impl Charge {
    /// Friends in a narrow place and a stream of bullets both hold a charge up, and neither shows on the mesh.
    fn break_out(&mut self, bot: &mut Situation, ahead: Vec2, is_in_reach: bool) -> Option<Vec3> {
        /// It is held up if it has not covered so many units in so many seconds, and then runs aside for so long.
        const HEADWAY: f32 = 64.0;
        const PATIENCE_SECONDS: f64 = 1.2;
        const BREAKOUT_SECONDS: f64 = 0.9;
        let (feet, now, is_free) = (bot.me.feet(), bot.now, !bot.navigator.is_mid_traversal());
        let last = self.headway.filter(|&(place, _)| place.distance(feet) < HEADWAY && !is_in_reach && is_free);
        let (_, since) = *self.headway.insert(last.unwrap_or((feet, now)));
        self.breakout = self.breakout.filter(|&(_, until)| now < until && !is_in_reach);
        if now - since > PATIENCE_SECONDS && bot.me.on_ground() {
            let end = Footwork::default().dodge(bot, |way| way.perp_dot(ahead).abs() - way.dot(ahead) * 0.5);
            (self.breakout, self.headway) = (end.map(|end| (end, now + BREAKOUT_SECONDS)), None);
        }
        self.breakout.map(|(end, _)| end)
    }

    fn run_at(&mut self, bot: &mut Situation, origin: Vec3, velocity: Vec3, gap: f32) -> Intent {
        let (me, now, graph) = (bot.me, bot.now, bot.here.graph);
        if now >= self.next_weave {
            self.goes_left ^= gap > CIRCLING_GAP * 3.0;
            self.next_weave = now + bot.random_seconds(WEAVE_SECONDS);
        }
        let meeting = origin + velocity * (gap / graph.speed).min(0.3);
        let ahead = (meeting - me.origin).with_z(0.0).normalize_or(me.view.flat_forward());
        let across = Vec3::Z.cross(ahead) * if self.goes_left { 1.0 } else { -1.0 };
        let nimbleness = ((CLUMSY_LAG - bot.skill.tracking_lag) / (CLUMSY_LAG - NIMBLE_LAG)).clamp(0.0, 1.0);
        let direction = match gap {
            ..CIRCLING_GAP => across * nimbleness + ahead * 0.3,
            ..LUNGING_GAP => ahead,
            _ => ahead + across * WEAVE_SHARE * nimbleness,
        };
        let is_floor = || graph.mesh.nearest(me.feet() + direction.normalize() * 40.0, 1.0, -60.0..24.0).is_some();
        let direction = if direction == ahead || is_floor() { direction } else { ahead };
        Intent::towards(me, me.origin + direction * 100.0).pressing(Buttons::DUCK, me.crouched && me.is_airborne())
    }
}

impl Action for Charge {
    fn act(&mut self, bot: &mut Situation) -> Transition {
        let Some((_, seen)) = bot.target() else { return Transition::Done("it is gone") };
        let (me, now) = (bot.me, bot.now);
        let origin = seen.origin_at(now, bot.here.graph.rules.gravity);
        let (feet, gap) =
            (origin - Vec3::Z * seen.half_size.z, Bounds::around(origin, seen.half_size).distance(me.eyes()));
        let is_in_reach = bot.targeting.weapon.is_some_and(|weapon| gap < weapon.fire.range);
        if let Some(end) = self.break_out(bot, (origin - me.origin).truncate().normalize_or_zero(), is_in_reach) {
            bot.requests.go(Priority::Task, Move::Towards(end));
            return Transition::Continue;
        }
        if self.is_straight && !is_in_reach && bot.navigator.is_blocked() {
            (self.is_straight, self.next_look, self.goes_left) = (false, now + ROUTE_SECONDS, !self.goes_left);
        } else if now >= self.next_look && !me.is_airborne() {
            (self.is_straight, self.next_look) = (leads_straight_to(&bot.here, feet), now + STRAIGHT_SECONDS);
        }
        if !self.is_straight {
            let is_over = matches!(self.chase.follow(bot, feet), Some(Err(_))) && !is_in_reach;
            return if is_over { Transition::Done(NO_WAY) } else { Transition::Continue };
        }
        let is_overhead = feet.z - me.eyes().z > 40.0 && origin.truncate().distance(me.origin.truncate()) < 140.0;
        let intent = self.run_at(bot, origin, seen.velocity, gap);
        bot.requests.go(Priority::Task, Move::Steer(intent.pressing(Buttons::JUMP, is_overhead && me.on_ground())));
        Transition::Continue
    }
}
