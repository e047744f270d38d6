//! Jumps that no path calls for: a hop to spoil someone's aim, the long jump, and a short cut off a ledge.
//! Each flight is traced first, and made only if it ends on the mesh.

use super::dash::Dash;
use super::trajectory::{ends_on_the_way, landing};
use crate::bot::behaviour::{Move, Priority, Situation};
use crate::bot::locale::Locale;
use crate::bot::perception::Hazards;
use crate::movement::Intent;
use crate::nav::Reach;
use crate::physics::{Buttons, LONG_JUMP_LIFT, LONG_JUMP_SPEED};
use glam::Vec3;

/// A short cut leads at least this far down, and leaves at most this share of the distance, in units.
const LEAST_DROP: f32 = 48.0;
const SHARE_LEFT: f32 = 0.8;
/// A ledge is noticed this far off, and left this far before its edge, in units.
const LEDGE_DISTANCE: f32 = 170.0;
const TAKE_OFF_DISTANCE: f32 = 30.0;
/// The chance, at each review, that a bot under fire jumps when it has room to.
const HOP_CHANCE: f32 = 0.3;
const FLIGHT_SECONDS: f64 = 1.0;
const DASH_SECONDS: f64 = 2.0;
/// How far past the end of a dodge, and of a leg of the path, a jump may land, in units.
const DODGE_OVERSHOOT: f32 = 120.0;
const PATH_OVERSHOOT: f32 = 40.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Jump {
    Plain,
    Long,
}

impl Jump {
    fn buttons(self) -> Buttons {
        if self == Self::Long { Buttons::JUMP | Buttons::DUCK } else { Buttons::JUMP }
    }

    /// The best that the bot can do in a direction. A long jump goes where the eyes look.
    fn best(here: &Locale, heading: Vec3) -> Self {
        let is_facing = here.me.view.forward().dot(heading) > 0.98;
        if here.me.has_long_jump && is_facing { Self::Long } else { Self::Plain }
    }

    fn velocity(self, here: &Locale, run: Vec3) -> Vec3 {
        match self {
            Self::Plain => run.with_z(here.graph.profile.model().jump_speed()),
            Self::Long => (here.me.view.forward() * LONG_JUMP_SPEED).with_z(LONG_JUMP_LIFT),
        }
    }
}

/// Whether the bot is on the floor and at a run along `heading`, with no mine about.
fn is_ready(here: &Locale, heading: Vec3, hazards: &Hazards) -> bool {
    let (me, speed) = (here.me, here.me.velocity.dot(heading));
    me.on_ground()
        && !me.crouched
        && !me.crouching
        && speed > here.graph.speed * 0.75
        && speed > me.velocity.length() * 0.98
        && !hazards.has_a_beam_near(me.origin)
}

fn stays_on_the_way(here: &Locale, jump: Jump, end: Vec3, spare: f32, hazards: &Hazards) -> bool {
    is_ready(here, (end - here.me.feet()).with_z(0.0).normalize_or_zero(), hazards)
        && ends_on_the_way(here, jump.velocity(here, here.me.velocity), end, spare)
}

fn is_below(here: &Locale, goal: Vec3) -> bool {
    goal.z <= here.me.feet().z - LEAST_DROP
}

/// A run to a ledge, and a jump from it.
#[derive(Debug, Clone, Copy)]
struct ShortCut {
    heading: Vec3,
    edge: Vec3,
    goal: Vec3,
    began: f64,
    jumped_at: Option<f64>,
}

impl ShortCut {
    /// One that leads most of the way to a `goal` that is below the bot.
    fn towards(here: &Locale, goal: Vec3, reach: &Reach) -> Option<Self> {
        let me = here.me;
        if !me.on_ground() || me.crouched || !is_below(here, goal) {
            return None;
        }
        let (start, heading) = (here.baked_underfoot()?, (goal - me.feet()).with_z(0.0).try_normalize()?);
        let (edge, share) = here.baked.mesh.walk(start, (start.point + heading * LEDGE_DISTANCE).truncate());
        let cut = Self { heading, edge: edge.point, goal, began: here.now, jumped_at: None };
        let run_up = share * LEDGE_DISTANCE - TAKE_OFF_DISTANCE;
        let origin = edge.point - heading * TAKE_OFF_DISTANCE + me.hull().lift() + Vec3::Z * 2.0;
        (share < 1.0
            && run_up > 0.0
            && cut.is_worth_it(here, origin, Jump::Plain.velocity(here, heading * here.graph.speed), reach))
        .then_some(cut)
    }

    fn is_worth_it(&self, here: &Locale, origin: Vec3, velocity: Vec3, reach: &Reach) -> bool {
        landing(here, origin, velocity).is_some_and(|spot| {
            let is_nearer = spot.point.distance(self.goal) < self.edge.distance(self.goal) * SHARE_LEFT;
            let is_lower = (self.goal.z - LEAST_DROP..self.edge.z - LEAST_DROP).contains(&spot.point.z);
            is_nearer && is_lower && reach.is_round_trip(spot.poly, spot.poly)
        })
    }

    /// What to do on this tick, or `None` when the bot has landed or thought better of it.
    fn step(&mut self, here: &Locale, reach: &Reach, hazards: &Hazards) -> Option<Intent> {
        const PATIENCE_SECONDS: f64 = 1.0;
        const LIFT_OFF_SECONDS: f64 = 0.05;
        let (me, run) = (here.me, Intent::towards(here.me, here.me.feet() + self.heading));
        if let Some(jumped_at) = self.jumped_at {
            let is_flying = me.is_airborne() || here.now - jumped_at < LIFT_OFF_SECONDS;
            return (is_flying && here.now - jumped_at < PATIENCE_SECONDS * 3.0).then(|| Intent::moving(me.velocity));
        }
        if (self.edge - me.feet()).dot(self.heading) > TAKE_OFF_DISTANCE {
            let stays = |start| {
                here.graph.mesh.walk(start, (start.point + self.heading * TAKE_OFF_DISTANCE * 0.7).truncate()).1 == 1.0
            };
            return (here.now - self.began < PATIENCE_SECONDS && here.underfoot().is_some_and(stays)).then_some(run);
        }
        self.jumped_at = Some(here.now);
        let mut jumps =
            [Jump::best(here, self.heading), Jump::Plain].into_iter().filter(|_| is_ready(here, self.heading, hazards));
        let jump = jumps.find(|jump| self.is_worth_it(here, me.origin, jump.velocity(here, me.velocity), reach))?;
        Some(run.pressing(jump.buttons(), true))
    }
}

#[derive(Default)]
pub(crate) struct Leaps {
    /// When a jump that the bot has chosen to make will be over.
    lands_by: f64,
    short_cut: Option<ShortCut>,
    dash: Dash,
}

impl Leaps {
    /// Call at each decision, after the action that moves the bot.
    pub fn assist(&mut self, bot: &mut Situation) {
        let (here, movement) = (bot.here, bot.requests.movement());
        // The flight was traced with no steering in it.
        if here.now < self.lands_by && here.me.is_airborne() {
            return bot.requests.go(Priority::Ability, Move::Pause(Intent::moving(here.me.velocity)));
        }
        self.lands_by = 0.0;
        let step = self.short_cut.as_mut().and_then(|cut| cut.step(&here, bot.reach, &bot.knowledge.hazards));
        if let Some(intent) = step {
            return bot.requests.go(Priority::Ability, Move::Steer(intent));
        }
        self.short_cut = None;
        let navigator = bot.navigator;
        let corner = movement.destination().and_then(|_| navigator.corner_to_walk_to());
        if self.dash.assist(bot, corner) {
            self.lands_by = here.now + DASH_SECONDS;
            return bot.requests.go(Priority::Ability, Move::Pause(Intent::moving(here.me.velocity)));
        }
        if !bot.is_reviewing || navigator.is_mid_traversal() || self.dash.is_charging() {
            return;
        }
        let goal = movement.destination().filter(|_| !navigator.is_at_a_barrier());
        self.short_cut = goal.and_then(|goal| ShortCut::towards(&here, goal, bot.reach));
        bot.requests.is_undecided |= self.short_cut.is_some();
        if let Some(jump) = self.hop(bot, movement) {
            (bot.requests.jump, self.lands_by) = (jump.buttons(), here.now + FLIGHT_SECONDS);
        }
    }

    /// A jump now and then spoils the aim of whoever may be shooting, seen or not, and makes no footsteps. A long jump
    /// is quicker than running, so it is made whenever it fits.
    fn hop(&self, bot: &mut Situation, movement: Move) -> Option<Jump> {
        let (here, intent) = (&bot.here, bot.last_intent);
        let (end, spare) = match movement {
            _ if self.short_cut.is_some() || bot.gunner.charged(here.now) > 0.0 => return None,
            _ if intent != Intent::moving(intent.velocity) => return None,
            // A hop could carry it past the take-off for a short cut.
            _ if movement.destination().is_some_and(|goal| is_below(here, goal)) && !here.me.has_long_jump => {
                return None;
            }
            Move::Towards(end) => (end, DODGE_OVERSHOOT),
            Move::To(..) => (bot.navigator.corner_to_walk_to()?, PATH_OVERSHOOT),
            _ => return None,
        };
        let is_wary = bot.targeting.target.is_some() || bot.targeting.lead.is_some();
        let feels_like_it = bot.random.f32() < if is_wary { HOP_CHANCE } else { HOP_CHANCE / 2.0 };
        let best = Jump::best(here, (end - here.me.feet()).with_z(0.0).normalize_or_zero());
        let jumps = [Some(best).filter(|&jump| jump == Jump::Long), feels_like_it.then_some(Jump::Plain)];
        jumps.into_iter().flatten().find(|&jump| stays_on_the_way(here, jump, end, spare, &bot.knowledge.hazards))
    }
}
