//! The remedies for being stuck, from the mildest to the strongest.

use super::escape::{choose_dash, dash, is_good_floor, trail_to_good_floor};
use super::monitor::{Effort, ProgressMonitor, Stance};
use crate::movement::gait::{Scramble, is_over_marked_floor};
use crate::movement::intent::{FULL_SPEED, offset_to};
use crate::movement::{Context, Intent, NavEvent, TICK_SECONDS, Trail};
use crate::nav::Reach;
use crate::physics::Buttons;
use glam::Vec3;
use std::task::Poll;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Remedy {
    Sidestep,
    Jump,
    BackOff,
    AnotherRoute,
    Crouch,
    AnotherGoal,
}

/// A bot that is stuck takes the next that applies.
const REMEDIES: [Remedy; 7] = {
    use Remedy::*;
    [Sidestep, Jump, BackOff, AnotherRoute, Crouch, AnotherRoute, AnotherGoal]
};
/// This far from where it was last stuck, a bot starts again with the mildest. In units.
const FREE_DISTANCE: f32 = 160.0;
/// Each wait has its own limit, but a round of them has none. So a bot that is confined with one goal takes another
/// route after the first time, within which a slow lift is back, and another goal after the second.
const CONFINED_REROUTE_SECONDS: f32 = 14.0;
const CONFINED_GIVE_UP_SECONDS: f32 = 22.0;

const STEP_DISTANCE: f32 = 64.0;
const STEP_SECONDS: f64 = 0.4;
/// A jump ends when the body lands, or after this long.
const JUMP_SECONDS: f64 = 0.8;
const DASH_SECONDS: f64 = 0.9;
/// A move that has taken the body less far than this has failed, and the next remedy follows at once. In units.
const USELESS_DISTANCE: f32 = 16.0;
/// So has one in which the body has stayed under this speed for this long.
const STILL_SPEED: f32 = 12.0;
const STILL_SECONDS: f32 = 0.25;
/// Between two searches for a way off floor that no route leaves.
const ESCAPE_INTERVAL_SECONDS: f64 = 2.5;

/// What a remedy asks of the navigator.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Order {
    Move(Intent),
    Replan,
    AnotherRoute,
    AnotherGoal,
}

enum Manoeuvre {
    Push { intent: Intent, until: f64 },
    Dash { target: Vec3, until: f64 },
    Follow(Trail),
}

impl Manoeuvre {
    /// `None` when it is over.
    fn intent(&mut self, cx: &Context) -> Option<Intent> {
        let me = cx.me;
        match *self {
            Self::Push { intent, until } => {
                let jumps = intent.buttons.contains(Buttons::JUMP);
                let has_landed = jumps && me.on_ground() && until - cx.now < JUMP_SECONDS * 0.8;
                let ducks = if jumps { me.is_airborne() } else { me.crouched };
                (cx.now < until && !has_landed).then(|| intent.pressing(Buttons::DUCK, ducks))
            }
            Self::Dash { target, until } => {
                let is_there = target.truncate().distance(me.origin.truncate()) < USELESS_DISTANCE;
                (cx.now < until && !is_there).then(|| dash(cx, target))
            }
            Self::Follow(ref mut trail) => Some(trail.follow(cx)?.pressing(Buttons::DUCK, me.crouched)),
        }
    }
}

/// A step in the one of `directions` with the most mesh, if any has enough.
fn step(cx: &Context, directions: [Vec3; 2]) -> Option<Manoeuvre> {
    let here = cx.underfoot()?;
    let room = |way: Vec3| (cx.graph.mesh.walk(here, (here.point + way * STEP_DISTANCE).truncate()).1, way);
    let (share, way) = directions.into_iter().map(room).max_by(|a, b| a.0.total_cmp(&b.0))?;
    // The speed is such that the step ends on the mesh.
    let intent = Intent::moving(way * share * STEP_DISTANCE / STEP_SECONDS as f32);
    (share > 0.1).then_some(Manoeuvre::Push { intent, until: cx.now + STEP_SECONDS })
}

#[derive(Default)]
pub(crate) struct Recovery {
    pub monitor: ProgressMonitor,
    /// How many of `REMEDIES` have been passed near `stuck_at`.
    attempts: usize,
    stuck_at: Vec3,
    manoeuvre: Option<Manoeuvre>,
    still_seconds: f32,
    has_rerouted: bool,
    escape: Scramble,
    next_escape: f64,
}

impl Recovery {
    pub fn was_stuck_nearby(&self) -> bool {
        self.attempts > 0
    }

    /// Whether the next `treat` will begin on the remedies.
    pub fn is_newly_stuck(&self) -> bool {
        self.monitor.is_stuck() && !self.is_under_way() && !self.was_stuck_nearby()
    }

    pub fn is_under_way(&self) -> bool {
        self.manoeuvre.is_some()
    }

    /// Call after the monitor has seen the tick. `None` lets `intent` stand.
    pub fn treat(
        &mut self,
        cx: &mut Context,
        (intent, effort, stance): (&Intent, Effort, Stance),
        has_a_goal: bool,
        reach: Option<&Reach>,
        events: &mut Vec<NavEvent>,
    ) -> Option<Order> {
        if cx.me.feet().distance(self.stuck_at) > FREE_DISTANCE {
            self.attempts = 0;
        }
        let mut report = |attempt: usize, remedy| events.push(NavEvent::Unstick { attempt: attempt as u32, remedy });
        let confined = self.monitor.confined_seconds().min(self.monitor.trip_seconds());
        self.has_rerouted &= confined > CONFINED_REROUTE_SECONDS;
        let may_give_up = has_a_goal && effort != Effort::Traversing;
        if may_give_up && confined > CONFINED_GIVE_UP_SECONDS {
            report(self.attempts + 1, "another goal");
            return Some(Order::AnotherGoal);
        } else if may_give_up && confined > CONFINED_REROUTE_SECONDS && !std::mem::replace(&mut self.has_rerouted, true)
        {
            report(self.attempts + 1, "another route");
            return Some(Order::AnotherRoute);
        } else if matches!(effort, Effort::Traversing | Effort::Waiting) {
            self.manoeuvre = None;
            return None;
        }
        let is_still = self.is_under_way() && cx.me.velocity.length() < STILL_SPEED && !cx.me.crouching;
        self.still_seconds = if is_still { self.still_seconds + TICK_SECONDS } else { 0.0 };
        let is_working = self.still_seconds < STILL_SECONDS;
        if let Some(intent) = self.manoeuvre.as_mut().filter(|_| is_working).and_then(|it| it.intent(cx)) {
            return Some(Order::Move(intent));
        }
        let has_not_moved = cx.me.feet().distance(self.stuck_at) < USELESS_DISTANCE;
        let has_failed = self.manoeuvre.take().is_some() && has_not_moved && effort != Effort::Slowed;
        let ahead = match effort {
            Effort::WalkingTo(waypoint) => offset_to(cx.me, waypoint),
            _ => intent.velocity.with_z(0.0),
        }
        .normalize_or(cx.me.view.flat_forward());
        let must_escape = stance == Stance::Marooned && cx.now >= self.next_escape && cx.me.on_ground();
        let (name, order) = if must_escape && is_good_floor(&cx.baked, reach, cx.me.feet()) != Some(true) {
            let Poll::Ready(trail) = trail_to_good_floor(cx, reach, &mut self.escape) else {
                return Some(Order::Move(Intent::default()));
            };
            self.next_escape = cx.now + ESCAPE_INTERVAL_SECONDS;
            let manoeuvre = trail.map_or_else(|| Self::dash_out(cx, reach, ahead * 2.0), Manoeuvre::Follow);
            ("escape", self.begin(cx, manoeuvre))
        } else if self.monitor.is_stuck() && stance == Stance::Roving && has_a_goal {
            let back = self.monitor.way_back().and_then(|place| offset_to(cx.me, place).try_normalize());
            self.manoeuvre = Some(Self::dash_out(cx, reach, back.unwrap_or(-ahead)));
            ("another goal", Order::AnotherGoal)
        } else if self.monitor.is_stuck() || has_failed && intent.velocity != Vec3::ZERO {
            (0..REMEDIES.len()).find_map(|_| {
                self.attempts += 1;
                self.apply(REMEDIES[(self.attempts - 1) % REMEDIES.len()], cx, (effort, ahead), has_a_goal, reach)
            })?
        } else {
            return None;
        };
        self.stuck_at = cx.me.feet();
        self.monitor.start_over();
        report(self.attempts.max(1), name);
        if order == Order::AnotherGoal {
            self.attempts = 0;
        }
        Some(order)
    }

    fn begin(&mut self, cx: &Context, manoeuvre: Manoeuvre) -> Order {
        self.still_seconds = 0.0;
        Order::Move(self.manoeuvre.insert(manoeuvre).intent(cx).unwrap_or_default())
    }

    fn dash_out(cx: &mut Context, reach: Option<&Reach>, onward: Vec3) -> Manoeuvre {
        Manoeuvre::Dash { target: choose_dash(cx, reach, onward), until: cx.now + DASH_SECONDS }
    }

    /// With its name for the log. `None` if the remedy does not apply here.
    fn apply(
        &mut self,
        remedy: Remedy,
        cx: &mut Context,
        (effort, ahead): (Effort, Vec3),
        has_a_goal: bool,
        reach: Option<&Reach>,
    ) -> Option<(&'static str, Order)> {
        let side = ahead.cross(Vec3::Z).normalize_or(Vec3::X) * if cx.random.bool() { 1.0 } else { -1.0 };
        let push = |button, seconds| Manoeuvre::Push {
            intent: Intent::moving(ahead * FULL_SPEED).pressing(button, true),
            until: cx.now + seconds,
        };
        let (name, manoeuvre) = match remedy {
            Remedy::AnotherRoute => return has_a_goal.then_some(("another route", Order::AnotherRoute)),
            Remedy::AnotherGoal => return has_a_goal.then_some(("another goal", Order::AnotherGoal)),
            // Backing off again from what bars a ledge would lead to the same place.
            Remedy::Jump | Remedy::BackOff if matches!(effort, Effort::WalkingTo(_)) && is_over_marked_floor(cx) => {
                return None;
            }
            // Any other move would be a fall.
            _ if is_over_marked_floor(cx) => match step(cx, [-ahead; 2]) {
                Some(manoeuvre) => ("back off", manoeuvre),
                None if remedy == Remedy::Sidestep && matches!(effort, Effort::WalkingTo(_)) => {
                    return Some(("replan", Order::Replan));
                }
                None if remedy == Remedy::BackOff => ("back off", Self::dash_out(cx, reach, -ahead)),
                None => return None,
            },
            // Off a path, or face to face with an enemy, a short step would lead straight back.
            Remedy::Sidestep if matches!(effort, Effort::Unguided | Effort::Obstructed) => {
                ("sidestep", Self::dash_out(cx, reach, side))
            }
            Remedy::Sidestep => {
                let is_walking = !cx.me.on_ladder && !cx.me.is_swimming();
                let waypoint = if let Effort::WalkingTo(waypoint) = effort { Some(waypoint) } else { None };
                let trail = waypoint.filter(|_| is_walking).and_then(|waypoint| Trail::round_a_snag(cx, waypoint));
                let has_left_the_path = |here: crate::nav::Spot| {
                    waypoint.is_some() && cx.graph.mesh.walk(here, (here.point + ahead * 32.0).truncate()).1 < 0.5
                };
                match trail {
                    Some(trail) => ("sidestep", Manoeuvre::Follow(trail)),
                    // With a wall between the bot and its waypoint, no small move will do.
                    None if cx.underfoot().is_some_and(has_left_the_path) => return Some(("replan", Order::Replan)),
                    None => ("sidestep", step(cx, [side, -side])?),
                }
            }
            Remedy::Jump => ("jump", push(Buttons::JUMP, JUMP_SECONDS)),
            Remedy::Crouch => ("crouch", push(Buttons::DUCK, STEP_SECONDS)),
            Remedy::BackOff => ("back off", Self::dash_out(cx, reach, -ahead)),
        };
        Some((name, self.begin(cx, manoeuvre)))
    }
}
