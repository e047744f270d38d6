//! Jumps that no path calls for: a hop to spoil someone's aim, the long jump, and a short cut off a ledge.
//! Each flight is traced first, and made only if it ends on the mesh.

use super::hazards::Hazards;
use crate::map::nearest_on_segment;
use crate::movement::{Context, Intent};
use crate::nav::{Reach, Spot, Terrain};
use crate::physics::{Buttons, JUMP_SPEED, LONG_JUMP_LIFT, LONG_JUMP_SPEED};
use glam::Vec3;

const STEP_SECONDS: f32 = 0.15;
const LONGEST_FLIGHT_STEPS: usize = 12;
/// How far a body slides after it has landed, as a share of a second at its speed.
const SKID_SECONDS: f32 = 0.13;
/// A beam that a runner passes under is in a jumper's way, so nobody jumps this near to one, in units.
const BEAM_DISTANCE: f32 = 600.0;
/// A short cut leads at least this far down, and leaves at most this share of the distance, in units.
const LEAST_DROP: f32 = 48.0;
const SHARE_LEFT: f32 = 0.8;
/// A ledge is noticed this far off, and left this far before its edge, in units.
const LEDGE_DISTANCE: f32 = 170.0;
const TAKE_OFF_DISTANCE: f32 = 30.0;
/// No short cut is worth more of the bot's health than this share.
const AFFORDABLE_SHARE: f32 = 0.15;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Jump {
    Plain,
    Long,
}

impl Jump {
    pub fn buttons(self) -> Buttons {
        if self == Self::Long { Buttons::JUMP | Buttons::DUCK } else { Buttons::JUMP }
    }

    /// The best that the bot can do in a direction. A long jump goes where the eyes look.
    pub fn best(cx: &Context, heading: Vec3) -> Self {
        let is_facing = cx.me.view.forward().dot(heading) > 0.98;
        if cx.me.has_long_jump && is_facing { Self::Long } else { Self::Plain }
    }

    fn velocity(self, cx: &Context, run: Vec3) -> Vec3 {
        match self {
            Self::Plain => run.with_z(JUMP_SPEED),
            Self::Long => (cx.me.view.forward() * LONG_JUMP_SPEED).with_z(LONG_JUMP_LIFT),
        }
    }
}

/// Whether the bot is on the floor and at a run along `heading`, with no mine about.
fn is_ready(cx: &Context, heading: Vec3, hazards: &Hazards) -> bool {
    let (me, speed) = (cx.me, cx.me.velocity.dot(heading));
    let is_far = |from, to| nearest_on_segment(from, to, me.origin).distance(me.origin) > BEAM_DISTANCE;
    me.on_ground()
        && !me.crouched
        && !me.crouching
        && speed > cx.graph.speed * 0.75
        && speed > me.velocity.length() * 0.98
        && hazards.mines().all(|mine| is_far(mine.origin, mine.beam_end))
}

/// Where a body that is launched from `origin` comes to rest, if that is safe.
fn landing(cx: &Context, mut origin: Vec3, mut velocity: Vec3) -> Option<Spot> {
    let (scene, hull, mesh) = (&cx.world.scene, cx.me.hull(), cx.baked.mesh);
    let pull = Vec3::Z * cx.graph.rules.gravity * STEP_SECONDS;
    let trace = (0..LONGEST_FLIGHT_STEPS).find_map(|_| {
        let trace = scene.trace(hull, origin, origin + (velocity - pull / 2.0) * STEP_SECONDS);
        (origin, velocity) = (trace.end, velocity - pull * trace.fraction);
        if trace.hit_floor() || trace.start_solid {
            return Some(trace);
        }
        velocity -= trace.normal * velocity.dot(trace.normal).min(0.0);
        None
    })?;
    let spot = mesh.nearest(trace.end - hull.lift(), 4.0, -8.0..8.0).filter(|_| !trace.start_solid)?;
    let skid = velocity.with_z(0.0) * SKID_SECONDS;
    let stops = mesh.walk(spot, (spot.point + skid).truncate()).1 == 1.0
        || !scene.trace(hull, trace.end, trace.end + skid).is_clear();
    let is_dry = !mesh.surface(spot.poly).terrain.contains(Terrain::WATER);
    let is_affordable = cx.fall_damage.at(-velocity.z) <= cx.health * AFFORDABLE_SHARE;
    (stops && is_dry && is_affordable && cx.baked.is_fit_to_visit(spot)).then_some(spot)
}

/// Whether a jump on the way to `end` would come down on the same floor, and not overshoot by more than `spare`.
pub(super) fn stays_on_the_way(cx: &Context, jump: Jump, end: Vec3, spare: f32, hazards: &Hazards) -> bool {
    let (me, feet) = (cx.me, cx.me.feet());
    let (heading, distance) = (end - feet).with_z(0.0).normalize_and_length();
    let velocity = jump.velocity(cx, me.velocity);
    let level_flight = velocity.truncate().length() * 2.0 * velocity.z / cx.graph.rules.gravity.max(1.0);
    is_ready(cx, heading, hazards)
        && level_flight < distance + spare
        && landing(cx, me.origin, velocity)
            .zip(cx.baked_underfoot())
            .is_some_and(|(spot, here)| cx.baked.mesh.is_straight_walk(here, spot))
}

/// A run to a ledge, and a jump from it.
#[derive(Debug, Clone, Copy)]
pub(super) struct ShortCut {
    heading: Vec3,
    edge: Vec3,
    goal: Vec3,
    began: f64,
    jumped_at: Option<f64>,
}

impl ShortCut {
    /// One that leads most of the way to a `goal` that is below the bot.
    pub fn towards(cx: &Context, goal: Vec3, reach: &Reach) -> Option<Self> {
        let me = cx.me;
        if !me.on_ground() || me.crouched || goal.z > me.feet().z - LEAST_DROP {
            return None;
        }
        let (here, heading) = (cx.baked_underfoot()?, (goal - me.feet()).with_z(0.0).try_normalize()?);
        let (edge, share) = cx.baked.mesh.walk(here, (here.point + heading * LEDGE_DISTANCE).truncate());
        let cut = Self { heading, edge: edge.point, goal, began: cx.now, jumped_at: None };
        let run_up = share * LEDGE_DISTANCE - TAKE_OFF_DISTANCE;
        let origin = edge.point - heading * TAKE_OFF_DISTANCE + me.hull().lift() + Vec3::Z * 2.0;
        (share < 1.0
            && run_up > 0.0
            && cut.is_worth_it(cx, origin, Jump::Plain.velocity(cx, heading * cx.graph.speed), reach))
        .then_some(cut)
    }

    fn is_worth_it(&self, cx: &Context, origin: Vec3, velocity: Vec3, reach: &Reach) -> bool {
        landing(cx, origin, velocity).is_some_and(|spot| {
            let is_nearer = spot.point.distance(self.goal) < self.edge.distance(self.goal) * SHARE_LEFT;
            let is_lower = (self.goal.z - LEAST_DROP..self.edge.z - LEAST_DROP).contains(&spot.point.z);
            is_nearer && is_lower && reach.is_round_trip(spot.poly, spot.poly)
        })
    }

    /// What to do on this tick, or `None` when the bot has landed or thought better of it.
    pub fn step(&mut self, cx: &Context, reach: &Reach, hazards: &Hazards) -> Option<Intent> {
        const PATIENCE_SECONDS: f64 = 1.0;
        const LIFT_OFF_SECONDS: f64 = 0.05;
        let (me, run) = (cx.me, Intent::towards(cx.me, cx.me.feet() + self.heading));
        if let Some(jumped_at) = self.jumped_at {
            let is_flying = me.is_airborne() || cx.now - jumped_at < LIFT_OFF_SECONDS;
            return (is_flying && cx.now - jumped_at < PATIENCE_SECONDS * 3.0).then(|| Intent::moving(me.velocity));
        }
        if (self.edge - me.feet()).dot(self.heading) > TAKE_OFF_DISTANCE {
            let stays = |here| {
                cx.graph.mesh.walk(here, (here.point + self.heading * TAKE_OFF_DISTANCE * 0.7).truncate()).1 == 1.0
            };
            return (cx.now - self.began < PATIENCE_SECONDS && cx.underfoot().is_some_and(stays)).then_some(run);
        }
        self.jumped_at = Some(cx.now);
        let jumps =
            [Jump::best(cx, self.heading), Jump::Plain].into_iter().filter(|_| is_ready(cx, self.heading, hazards));
        let jump =
            jumps.into_iter().find(|jump| self.is_worth_it(cx, me.origin, jump.velocity(cx, me.velocity), reach))?;
        Some(run.pressing(jump.buttons(), true))
    }
}
