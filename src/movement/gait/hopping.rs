//! The fast gait: a strafing run along the racing line, and a hop or a long jump wherever one fits.

use super::forecast::{LANDING_HEIGHT, along_the_line, landing_speed};
use super::racing_line::{Place, RacingLine};
use crate::movement::{Context, Intent};
use crate::nav::Waypoint;
use crate::physics::{Buttons, LONG_JUMP_LIFT, LONG_JUMP_SPEED};
use glam::Vec3;

/// In units: a body this far from its line has left it, and a line with this much left is drawn further.
const STRAYING_DISTANCE: f32 = 56.0;
const LEAST_LEFT: f32 = 620.0;
/// A line that was of no use is drawn again after this long, in seconds.
const REDRAW_SECONDS: f64 = 0.25;
/// A hop that did not fit is thought of again after this long, in seconds.
const RETRY_SECONDS: f64 = 0.04;
/// A strafing run needs open floor for this long ahead, in seconds.
const RUNNING_SECONDS: f32 = 0.14;
/// Shares of the top speed: below the first a plain run gains faster, and below the second a strafing one gains faster
/// than a hop. A hop that ends slower than the third, and slower than it began, is worse than that run.
const STRAFING_SHARE: f32 = 0.8;
const TAKE_OFF_SHARE: f32 = 1.28;
const LANDING_SHARE: f32 = 1.3;
const HEADING_COSINE: f32 = 0.6;
/// A long jump goes where the eyes look.
const LEVEL_COSINE: f32 = 0.97;
/// Nobody may be this near to the line, in units, for a second's way ahead.
const CLEAR_WIDTH: f32 = 64.0;
/// The speed is kept this far under the game's cap, in units a second.
const CAP_MARGIN: f32 = 10.0;

/// What a bot's skill, its game and its situation let it do.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Agility {
    /// The most that it reaches by strafing, in units a second. Zero if it does not strafe.
    pub top_speed: f32,
    /// Above this speed, the game punishes a jump.
    pub hop_cap: f32,
    pub may_long_jump: bool,
    /// If not, it only finishes a hop that it has begun.
    pub may_take_off: bool,
}

pub enum Stride {
    /// With the number of the waypoint that the body is making for.
    Going(Intent, usize),
    /// It has come down somewhere else than it meant to.
    Astray,
}

#[derive(Default)]
pub struct Hopper {
    line: RacingLine,
    place: Place,
    next_drawing: f64,
    next_try: f64,
    has_taken_off: bool,
}

impl Hopper {
    /// Whether the body is in a hop that was forecast to end well.
    pub fn is_flying(&self, cx: &Context) -> bool {
        self.has_taken_off && cx.me.is_airborne()
    }

    /// Call on every tick. Steers a hop that has begun.
    pub(crate) fn fly(&mut self, cx: &Context, agility: Agility) -> Option<Stride> {
        if !std::mem::take(&mut self.has_taken_off) {
            return None;
        }
        let offset = self.line.follow(&mut self.place, cx.me.feet());
        if !cx.me.is_airborne() {
            return (offset.z.abs() > LANDING_HEIGHT * 2.0).then_some(Stride::Astray);
        }
        self.has_taken_off = offset.truncate().length() < STRAYING_DISTANCE;
        Some(if self.has_taken_off { self.stride(self.steer(cx, offset, agility)) } else { Stride::Astray })
    }

    /// For a body on the ground. `None` where a plain run is as fast, or the only safe thing.
    pub(crate) fn run(&mut self, cx: &Context, agility: Agility, way: (&[Waypoint], usize, Vec3)) -> Option<Stride> {
        let (me, top_speed) = (cx.me, cx.me.body.top_speed(cx.graph.rules));
        let (speed, may_long_jump) = (me.velocity.truncate().length(), agility.may_long_jump && me.has_long_jump);
        let is_running = me.on_ground() && !me.crouched && !me.crouching && speed > top_speed * STRAFING_SHARE;
        let is_free = me.water_level == 0 && !me.on_ladder && !me.clinging && me.base_velocity == Vec3::ZERO;
        if !is_running || !is_free || agility.top_speed <= top_speed && !may_long_jump {
            return None;
        }
        let offset = self.find_the_line(cx, way)?;
        let run = self.steer(cx, offset, agility);
        let mut line_ahead = self.line.ahead(self.place, speed);
        let is_taken = |at: Vec3| cx.others().any(|other| other.feet().distance_squared(at) < CLEAR_WIDTH.powi(2));
        if run.velocity.normalize_or_zero().dot(me.velocity) < speed * HEADING_COSINE
            || line_ahead.any(|point| is_taken(point.at))
        {
            return None;
        }
        let has_a_run = agility.top_speed > top_speed && self.line.is_open(self.place, speed * RUNNING_SECONDS);
        if cx.now >= self.next_try && !me.old_buttons.contains(Buttons::JUMP) {
            let is_fast = speed > (top_speed * TAKE_OFF_SHARE).min(agility.top_speed - CAP_MARGIN * 3.0) || !has_a_run;
            let may_hop = agility.top_speed > top_speed && is_fast;
            let take_off = may_long_jump.then(|| self.long_jump(cx, agility, run)).flatten();
            if let Some(take_off) = take_off.or_else(|| may_hop.then(|| self.hop(cx, agility, run))?) {
                self.has_taken_off = true;
                return Some(self.stride(take_off));
            }
            self.next_try = if may_hop || may_long_jump { cx.now + RETRY_SECONDS } else { 0.0 };
        }
        has_a_run.then(|| self.stride(run))
    }

    fn stride(&self, intent: Intent) -> Stride {
        Stride::Going(intent, self.line.ahead(self.place, 0.0).next().map_or(0, |point| point.waypoint))
    }

    fn most_speed(agility: Agility) -> f32 {
        agility.top_speed.min(agility.hop_cap - CAP_MARGIN)
    }

    fn steer(&self, cx: &Context, offset: Vec3, agility: Agility) -> Intent {
        along_the_line(cx.me, &self.line, (self.place, offset), Self::most_speed(agility))
    }

    /// The way from the feet to the line, which is drawn anew if it has been left or is running out.
    fn find_the_line(&mut self, cx: &Context, (waypoints, next, start): (&[Waypoint], usize, Vec3)) -> Option<Vec3> {
        let offset = (self.line.length() > 0.0).then(|| self.line.follow(&mut self.place, cx.me.feet()));
        let left = self.line.length() - self.place.distance;
        let offset = offset.filter(|offset| offset.length() < STRAYING_DISTANCE && left > 0.0);
        if offset.is_some() && (left > LEAST_LEFT || !self.line.is_cut_short) || cx.now < self.next_drawing {
            return offset;
        }
        (self.line, self.place) = (RacingLine::along(cx, waypoints, next, start), Place::default());
        self.next_drawing = cx.now + REDRAW_SECONDS;
        (self.line.length() > 0.0).then_some(Vec3::ZERO)
    }

    fn hop(&self, cx: &Context, agility: Agility, run: Intent) -> Option<Intent> {
        let (velocity, top_speed) = (cx.me.velocity.with_z(0.0), cx.me.body.top_speed(cx.graph.rules));
        let launch = Some(velocity.with_z(cx.graph.profile.model().jump_speed()))
            .filter(|_| velocity.length() < agility.hop_cap - 1.0)?;
        let landing = landing_speed(cx, &self.line, self.place, launch, Self::most_speed(agility))?;
        let is_only_a_run = self.line.is_open(self.place, velocity.length() * RUNNING_SECONDS * 4.0);
        let least = if is_only_a_run { (top_speed * LANDING_SHARE).min(velocity.length() * 0.95) } else { 0.0 };
        (landing > least).then(|| run.pressing(Buttons::JUMP, true))
    }

    fn long_jump(&self, cx: &Context, agility: Agility, run: Intent) -> Option<Intent> {
        let (me, forward) = (cx.me, cx.me.view.forward());
        let is_a_gain = me.velocity.length() < LONG_JUMP_SPEED || me.velocity.length() > agility.hop_cap;
        let is_ready = !me.old_buttons.contains(Buttons::DUCK)
            && forward.truncate().length() > LEVEL_COSINE
            && forward.dot(run.velocity.normalize_or_zero()) > LEVEL_COSINE - 0.07;
        let launch = Some((forward * LONG_JUMP_SPEED).with_z(LONG_JUMP_LIFT)).filter(|_| is_a_gain && is_ready)?;
        landing_speed(cx, &self.line, self.place, launch, Self::most_speed(agility))?;
        // The push of this tick is for the old velocity, so none is asked for.
        Some(Intent::moving(me.velocity).looking(forward).pressing(Buttons::JUMP | Buttons::DUCK, true))
    }
}
