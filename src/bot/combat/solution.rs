//! Where to point a weapon at a target, and whether a shot along the view is worth firing.

use super::ballistics::Flight;
use crate::bot::catalogue::{FireKind, FireMode, Trigger};
use crate::bot::locale::Locale;
use crate::bot::perception::{Glimpse, Knowledge};
use crate::bot::persona::Skill;
use crate::map::{Bounds, Hull, nearest_on_segment};
use crate::movement::TICK_SECONDS;
use crate::physics::View;
use crate::world::Exposure;
use glam::Vec3;

/// The share of its box's width that a body fills.
const BODY_SHARE: f32 = 0.8;
/// A head is aimed at if shots stray less than this, in units.
const HEAD_RADIUS: f32 = 7.0;
/// The aim is lower by this share of the way to the chest, so that a near miss still hits.
const NECK_SHARE: f32 = 0.2;
/// A miss spoils the next shots of a gun that kicks, so it is fired only within this share of the body, and a burst
/// goes on within that.
const TAP_BODY_SHARE: f32 = 0.6;
const BURST_BODY_SHARE: f32 = 0.8;
/// A blow sweeps a box, so it lands this many units beside its line.
const BLOW_TOLERANCE: f32 = 22.0;
/// No shot that could hurt a team-mate passes nearer than this to its middle, in units.
const ALLY_CLEARANCE: f32 = 56.0;

pub(crate) struct Solution {
    fire: FireMode,
    /// The target as the hand knows it, and the part of it that is aimed at.
    glimpse: Glimpse,
    part: Vec3,
    /// Whether the hand is good enough to hit this head, so that a shot which would go beside it is held.
    waits_for_the_head: bool,
    /// Whether the line to it must be clear. A point may lie inside what it belongs to.
    needs_a_clear_line: bool,
    eyes: Vec3,
    own_velocity: Vec3,
    gravity: f32,
    aim_error: f32,
    now: f64,
}

fn raised(direction: Vec3, degrees: f32) -> Vec3 {
    if degrees == 0.0 {
        return direction;
    }
    let view = View::along(direction);
    View { pitch: view.pitch - degrees, ..view }.forward() * direction.length()
}

impl Solution {
    pub fn at_enemy(
        here: &Locale,
        fire: FireMode,
        glimpse: Glimpse,
        (exposure, head_factor): (Exposure, f32),
        skill: &Skill,
    ) -> Self {
        let (eyes, is_instant) = (here.me.eyes(), matches!(fire.kind, FireKind::Bullet | FireKind::Charge));
        let scatter = eyes.distance(glimpse.origin) * (skill.aim_error + fire.spread).to_radians();
        let is_for_the_head = is_instant && scatter < HEAD_RADIUS * head_factor && fire.damage < 100.0;
        let waits_for_the_head =
            is_for_the_head && scatter < HEAD_RADIUS && glimpse.aim_height.is_none() && !glimpse.is_airborne;
        let part = match (exposure, glimpse.aim_height) {
            (Exposure::Head, _) => glimpse.head,
            (_, Some(height)) => Vec3::Z * height,
            // A near miss at the feet bursts on the floor.
            _ if fire.kind == FireKind::Missile && fire.blast > 0.0 && eyes.z > glimpse.origin.z => -glimpse.head,
            _ if is_for_the_head => glimpse.chest.lerp(glimpse.head, 1.0 - NECK_SHARE / head_factor.max(1.0)),
            _ => glimpse.chest,
        };
        // At arm's length, the rise of a hop would throw the aim far off, and it is soon over.
        let own_velocity = here.me.velocity * Vec3::new(1.0, 1.0, f32::from(fire.kind != FireKind::Melee));
        let (gravity, aim_error) = (here.graph.rules.gravity, skill.aim_error);
        Self {
            fire,
            glimpse,
            part,
            waits_for_the_head,
            needs_a_clear_line: true,
            eyes,
            own_velocity,
            gravity,
            aim_error,
            now: here.now,
        }
    }

    pub fn at_point(here: &Locale, fire: FireMode, point: Vec3, radius: f32, skill: &Skill) -> Self {
        let glimpse = Glimpse::of_point(point, radius, here.now);
        Self { needs_a_clear_line: false, ..Self::at_enemy(here, fire, glimpse, (Exposure::Chest, 0.0), skill) }
    }

    /// Of a shot that is fired in so many seconds.
    fn flight(&self, seconds: f32) -> Flight {
        let target = |later: f32| self.glimpse.origin_at(self.now + f64::from(later), self.gravity) + self.part;
        let moved = self.eyes + self.own_velocity * seconds;
        // Someone who is about to be run into does not end up behind.
        let stays_ahead = (target(seconds) - moved).dot(target(0.0) - self.eyes) > 0.0;
        let (eyes, seconds) = if stays_ahead { (moved, seconds) } else { (self.eyes, 0.0) };
        let straight = Flight { from: eyes, velocity: target(seconds) - eyes, gravity: 0.0, seconds: 1.0 };
        if self.fire.kind != FireKind::Missile || self.fire.trigger == Trigger::Laser {
            return straight;
        }
        let lob = |to: Vec3| Flight::lobbed(eyes, to, self.fire.speed, self.gravity * self.fire.gravity);
        lob(target(seconds)).and_then(|first| lob(target(seconds + first.seconds))).unwrap_or(straight)
    }

    /// Whether it is aimed at someone in sight, and not at a place.
    pub(super) fn is_at_a_body(&self) -> bool {
        self.needs_a_clear_line
    }

    pub(super) fn distance(&self) -> f32 {
        self.eyes.distance(self.glimpse.origin)
    }

    pub fn direction(&self, seconds: f32) -> Vec3 {
        raised(self.flight(seconds).velocity, -self.fire.loft)
    }

    /// Whether the bot believes that a shot along `view` would hit, and sees that it would harm no friend.
    pub(super) fn is_good(&self, here: &Locale, knowledge: &Knowledge, view: View, is_a_burst: bool) -> bool {
        let (fire, wanted) = (&self.fire, self.flight(TICK_SECONDS));
        let (end, forward) = (wanted.at(wanted.seconds), raised(view.forward(), fire.loft));
        let (distance, body) = (wanted.from.distance(end).max(1.0), self.glimpse.half_size.x * BODY_SHARE);
        let gap = Bounds::around(end - self.part, self.glimpse.half_size).distance(wanted.from);
        let radius = match fire.kind {
            _ if gap > fire.range => return false,
            FireKind::Melee => body + BLOW_TOLERANCE,
            FireKind::Homing => body + distance * 0.2,
            FireKind::Missile => body + fire.blast * 0.1,
            FireKind::Charge => body * 0.7,
            _ if is_a_burst => body * 4.0,
            _ if self.waits_for_the_head => HEAD_RADIUS,
            _ => body,
        };
        let (radius, leeway) = match fire.scatter.recovery > 0.0 {
            true => (body * if is_a_burst { BURST_BODY_SHARE } else { TAP_BODY_SHARE }, 0.0),
            false => (radius, if self.waits_for_the_head { 0.7 } else { 1.5 }),
        };
        let tolerance = (radius / distance).atan() + (self.aim_error * leeway + fire.spread * 0.5).to_radians();
        if forward.dot(wanted.velocity.normalize_or_zero()) < tolerance.min(0.7).cos() {
            return false;
        }
        let mut reached = wanted.from + forward * distance;
        if fire.blast > 0.0 && fire.kind == FireKind::Missile {
            reached = Flight { velocity: forward * wanted.velocity.length(), ..wanted }.landing(here.scene);
            if !self.has_room_to_launch(here, wanted.from, forward) || reached.distance(end) > fire.blast * 0.6 {
                return false;
            }
        } else if self.needs_a_clear_line && !here.scene.has_line_of_fire(wanted.from, end) {
            return false;
        }
        let spares =
            |ally: &Bounds| self.spares(here, knowledge.has_friendly_fire, ally.centre(), [wanted.from, reached]);
        reached.distance(here.me.origin) >= fire.blast * 0.9 && knowledge.allies.iter().all(spares)
    }

    /// A missile leaves from beside the eyes, so it needs more room than a line.
    fn has_room_to_launch(&self, here: &Locale, eyes: Vec3, forward: Vec3) -> bool {
        let clear_of_the_blast = eyes + forward * self.fire.blast * 0.8;
        let way = here.scene.trace(Hull::Crouched, here.me.origin.lerp(eyes, 0.5), clear_of_the_blast);
        let target = self.glimpse.origin;
        (way.is_clear() || way.hit_floor())
            && nearest_on_segment(eyes, clear_of_the_blast, target).distance(target) >= ALLY_CLEARANCE
    }

    /// Without friendly fire, a shot is held only if a team-mate would stop it.
    fn spares(&self, here: &Locale, can_hurt_it: bool, ally: Vec3, [from, reached]: [Vec3; 2]) -> bool {
        const HALF_WIDTH: f32 = 16.0;
        let (fire, forward) = (&self.fire, (reached - from).normalize_or_zero());
        let passes_within = |end, clearance| {
            nearest_on_segment(from, end, ally + Vec3::Z * 12.0).distance(ally) < clearance
                && (ally - from).dot(forward) > -HALF_WIDTH
        };
        if !can_hurt_it {
            let is_stopped = passes_within(reached, HALF_WIDTH * 2.0) && ally.distance(from) < reached.distance(from);
            // A point may be the team-mate itself, which is being healed.
            return !is_stopped || fire.kind == FireKind::Melee || !self.needs_a_clear_line && fire.blast == 0.0;
        }
        if !self.needs_a_clear_line && ally.distance(self.glimpse.origin) < HALF_WIDTH {
            return true;
        }
        // What misses flies on.
        let beyond = if fire.blast > 0.0 { reached } else { from + forward * fire.range };
        let scatter = ally.distance(from) * (fire.spread * 2.5).to_radians();
        let is_in_line = passes_within(beyond, ALLY_CLEARANCE + scatter)
            && (ally.distance(from) < reached.distance(from) || here.scene.has_line_of_fire(from, ally));
        !is_in_line && ally.distance(reached) >= fire.blast
    }
}
