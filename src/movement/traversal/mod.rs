//! Carrying out links. The bake proves each link by running this same code through `physics`.

mod flight;
mod gate;
mod ladder;
mod leap;
mod ride;
mod swim;
mod wall_climb;

pub(super) use ride::would_be_crushed;

use super::feelers::needs_to_crouch;
use super::intent::offset_to;
use super::{Intent, TICK_SECONDS, World};
use crate::nav::{Jump, Kind, Link, Motion};
use crate::physics::{Buttons, Player, Rules};
use glam::Vec3;

/// Nothing but a teleporter moves a player this far in one tick, in units.
const TELEPORT_DISTANCE: f32 = 48.0;
/// A body that stays within this many units for this many seconds is blocked.
const STALL_RADIUS: f32 = 4.0;
const STALL_SECONDS: f32 = 0.7;
/// In units a second.
const CRAWLING_SPEED: f32 = 60.0;
const ARRIVAL_RADIUS: f32 = 10.0;
const SWIMMING_ARRIVAL_RADIUS: f32 = 28.0;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Progress {
    Going(Intent),
    Arrived,
    Failed(&'static str),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Phase {
    /// Getting to the exact start.
    LineUp,
    RunUp,
    /// In the air, on the ladder, on the wall or on the lift.
    Underway,
    /// Getting from there to the exact end.
    Finish,
}

/// What a traversal is told each tick.
#[derive(Clone, Copy)]
struct Now<'a> {
    link: &'a Link,
    me: &'a Player,
    world: &'a World,
    rules: &'a Rules,
}

impl Now<'_> {
    fn flat_distance(&self, point: Vec3) -> f32 {
        self.me.feet().truncate().distance(point.truncate())
    }

    /// Adds a crouch if the link or the way to `target` calls for one.
    fn ducking(&self, intent: Intent, target: Vec3) -> Intent {
        const LOOK_AHEAD: f32 = 40.0;
        let offset = offset_to(self.me, target).clamp_length_max(LOOK_AHEAD);
        intent.pressing(
            Buttons::DUCK,
            self.link.crouched || needs_to_crouch(self.me, &self.world.scene, offset, self.rules.step_size),
        )
    }
}

/// A rider's part on a lift that others may share.
#[derive(Debug, Clone, Copy)]
pub struct Boarding {
    /// Where to stand, before the lift moves.
    pub spot: Vec3,
    /// Whether it is this rider who presses the button now.
    pub presses: bool,
}

#[derive(Debug, Clone)]
pub struct Traversal {
    /// `None` in the bake's trials, and with manners off.
    pub boarding: Option<Boarding>,
    phase: Phase,
    seconds: f32,
    /// Which point of the link's `via` is next.
    via: usize,
    teleported: bool,
    last_origin: Vec3,
    /// Where the body last made headway, and when.
    headway: (Vec3, f32),
    /// For how long the body has hung in the air, hardly moving.
    crawled_seconds: f32,
    /// When a lift's button was last pressed.
    pressed_at: Option<f32>,
    /// A corner of the lift, where it stood when it was boarded.
    lift_start: Option<Vec3>,
}

impl Traversal {
    pub fn new(me: &Player) -> Self {
        Self {
            boarding: None,
            phase: Phase::LineUp,
            seconds: 0.0,
            via: 0,
            teleported: false,
            last_origin: me.origin,
            headway: (me.origin, 0.0),
            crawled_seconds: 0.0,
            pressed_at: None,
            lift_start: None,
        }
    }

    /// Whether the body has left the start.
    pub fn has_begun(&self) -> bool {
        self.phase != Phase::LineUp
    }

    /// Stops the clocks for this tick, while something that will pass is in the way.
    pub fn wait(&mut self) {
        self.seconds -= TICK_SECONDS;
    }

    /// One tick.
    pub fn step(&mut self, link: &Link, me: &Player, world: &World, rules: &Rules) -> Progress {
        let now = Now { link, me, world, rules };
        self.seconds += TICK_SECONDS;
        if std::mem::replace(&mut self.last_origin, me.origin).distance(me.origin) > TELEPORT_DISTANCE {
            self.teleported = true;
            self.resume_after_teleport(now);
        }
        if me.origin.distance(self.headway.0) > STALL_RADIUS || matches!(link.motion, Motion::Ride | Motion::Gate) {
            self.headway = (me.origin, self.seconds);
        }
        if self.seconds - self.headway.1 > STALL_SECONDS {
            return Progress::Failed("blocked");
        }
        // Steering at the end holds a body on a slope that is too steep to stand on.
        let is_crawling = link.motion == Motion::Leap && me.is_airborne() && me.velocity.length() < CRAWLING_SPEED;
        self.crawled_seconds = if is_crawling { self.crawled_seconds + TICK_SECONDS } else { 0.0 };
        if self.crawled_seconds > STALL_SECONDS + 2.0 * CRAWLING_SPEED / rules.gravity {
            return Progress::Failed("caught on a slope");
        }
        if self.seconds > link.seconds * 2.0 + if link.motion == Motion::Ride { 12.0 } else { 2.0 } {
            return Progress::Failed("out of time");
        }
        match (self.phase, link.motion) {
            (_, Motion::Ride) => self.ride(now),
            (_, Motion::Gate) => self.use_gate(now),
            (Phase::LineUp, _) => self.line_up(now),
            (Phase::Finish, _) => self.finish(now),
            (_, Motion::Leap) => self.leap(now),
            (_, Motion::Ladder) => self.climb_ladder(now),
            (_, Motion::Swim) => self.swim(now),
            (_, Motion::WallClimb) => self.climb_wall(now),
        }
    }

    fn resume_after_teleport(&mut self, now: Now) {
        const NEAR_RUNG: f32 = 64.0;
        let near = now.link.via.iter().skip(self.via).position(|rung| rung.distance(now.me.feet()) < NEAR_RUNG);
        match near.filter(|_| now.link.motion == Motion::Ladder) {
            Some(skipped) => (self.phase, self.via) = (Phase::Underway, self.via + skipped),
            None => self.phase = Phase::Finish,
        }
    }

    /// Starting from rest on the same spot makes every attempt like the one that was proved.
    fn line_up(&mut self, now: Now) -> Progress {
        let Now { link, me, .. } = now;
        let (radius, max_speed) = match link.jump {
            _ if me.is_swimming() => (12.0, f32::INFINITY),
            Jump::None => (6.0, 120.0),
            _ => (2.5, 60.0),
        };
        let aim = link.via.first().map_or(link.to, |aim| *aim) - link.from;
        let is_there = offset_to(me, link.from).length() < radius
            && me.velocity.truncate().length() < max_speed
            && !me.is_airborne();
        let has_stance = !me.crouching && (me.crouched || !link.crouched || me.body.tuck() == 0.0);
        let is_facing = link.jump != Jump::Long || me.view.forward().dot(aim.with_z(0.0).normalize_or_zero()) > 0.9995;
        if is_there && has_stance && is_facing {
            self.phase = Phase::RunUp;
        } else if !me.is_airborne() && !me.is_swimming() && (me.feet().z - link.from.z).abs() > 48.0 {
            return Progress::Failed("missed the start");
        }
        let intent = if is_there { Intent::default() } else { Intent::arriving(me, link.from) };
        Progress::Going(
            now.ducking(if link.jump == Jump::Long { intent.looking(aim.with_z(0.0)) } else { intent }, link.from),
        )
    }

    fn finish(&mut self, now: Now) -> Progress {
        let Now { link, me, .. } = now;
        let (distance, rise) = (now.flat_distance(link.to), link.to.z - me.feet().z);
        let has_arrived = match me.is_swimming() {
            true => me.feet().distance(link.to) < SWIMMING_ARRIVAL_RADIUS,
            false => me.on_ground() && distance < ARRIVAL_RADIUS && rise.abs() < 20.0,
        };
        if link.kind == Kind::Teleport && !self.teleported {
            Progress::Failed("was not teleported")
        } else if has_arrived {
            Progress::Arrived
        } else if me.on_ground() && !me.is_swimming() && !me.on_ladder && rise > now.rules.step_size + distance {
            Progress::Failed("fell short")
        } else if me.is_airborne() {
            Progress::Going(flight::steer(now, link.to).pressing(Buttons::DUCK, me.crouched))
        } else if me.on_ladder && !me.on_ground() {
            Progress::Going(ladder::dismount(now))
        } else {
            Progress::Going(now.ducking(Intent::arriving(me, link.to), link.to))
        }
    }
}
