//! Notices that a bot is getting no nearer, and tries ever stronger remedies.

use super::groping::Trail;
use super::intent::{FULL_SPEED, offset_to};
use super::ledges::is_over_marked_floor;
use super::{Context, Intent, NavEvent};
use crate::physics::Buttons;
use glam::Vec3;

const PATIENCE_SECONDS: f64 = 1.0;
/// Getting this much nearer is progress, in units.
const PROGRESS: f32 = 8.0;
/// This far from where it was stuck, a bot starts again with the mildest remedy.
const FREE_DISTANCE: f32 = 160.0;
/// A detour is planned afresh all the time, and its corners wander by a cell.
const SAME_WAYPOINT: f32 = 24.0;
const MOVE_SECONDS: f64 = 0.4;

pub(super) enum Remedy {
    Move(Intent),
    Replan,
    AnotherRoute,
    AnotherGoal,
}

#[derive(Default)]
pub(super) struct Unstick {
    /// The waypoint, the least distance to it so far, and when that was reached.
    best: Option<(Vec3, f32, f64)>,
    attempts: u32,
    stuck_at: Vec3,
    /// The move in hand, and when it ends.
    current: Option<(Intent, f64)>,
    trail: Option<Trail>,
}

/// The one of `directions` with the most mesh, if any has enough for a step.
fn roomiest(cx: &Context, directions: impl IntoIterator<Item = Vec3>) -> Option<Vec3> {
    const STEP: f32 = 64.0;
    let here = cx.underfoot()?;
    let room = |direction: Vec3| (cx.graph.mesh.walk(here, (here.point + direction * STEP).truncate()).1, direction);
    let (share, direction) = directions.into_iter().map(room).max_by(|a, b| a.0.total_cmp(&b.0))?;
    // The speed is such that the move ends on the mesh.
    (share > 0.1).then(|| direction * share * STEP / MOVE_SECONDS as f32)
}

impl Unstick {
    /// Standing still on purpose is not being stuck.
    pub fn rest(&mut self) {
        (self.best, self.current, self.trail) = (None, None, None);
    }

    pub fn attempts(&self) -> u32 {
        self.attempts
    }

    pub fn watch(&mut self, cx: &mut Context, waypoint: Vec3, events: &mut Vec<NavEvent>) -> Option<Remedy> {
        let (me, offset) = (cx.me, offset_to(cx.me, waypoint));
        if let Some(intent) = self.trail.as_mut().and_then(|trail| trail.follow(cx)) {
            return Some(Remedy::Move(intent.pressing(Buttons::DUCK, me.crouched)));
        }
        self.trail = None;
        if let Some((intent, _)) = self.current.filter(|&(_, until)| cx.now < until) {
            let jumps = intent.buttons.contains(Buttons::JUMP);
            return Some(Remedy::Move(
                intent.pressing(Buttons::DUCK, if jumps { me.is_airborne() } else { me.crouched }),
            ));
        }
        if me.feet().distance(self.stuck_at) > FREE_DISTANCE {
            self.attempts = 0;
        }
        let since = match self.best {
            Some((known, least, since))
                if known.distance(waypoint) < SAME_WAYPOINT && offset.length() > least - PROGRESS =>
            {
                since
            }
            _ => self.best.insert((waypoint, offset.length(), cx.now)).2,
        };
        if cx.now - since < PATIENCE_SECONDS {
            return None;
        }
        (self.attempts, self.stuck_at, self.best) = (self.attempts + 1, me.feet(), None);
        // The first sidestep is felt for, and may go right round what the body has caught on.
        if self.attempts == 1 && !me.on_ladder && !me.is_swimming() && !is_over_marked_floor(cx) {
            self.trail = Trail::round_a_snag(cx, waypoint);
        }
        if self.trail.is_some() {
            events.push(NavEvent::Unstick { attempt: self.attempts, remedy: "sidestep" });
            return None;
        }
        let (name, remedy) = self.choose(cx, offset.normalize_or(me.view.flat_forward()));
        events.push(NavEvent::Unstick { attempt: self.attempts, remedy: name });
        if let Remedy::Move(intent) = remedy {
            self.current = Some((intent, cx.now + MOVE_SECONDS));
        }
        Some(remedy)
    }

    fn choose(&self, cx: &mut Context, ahead: Vec3) -> (&'static str, Remedy) {
        let side = ahead.cross(Vec3::Z).normalize_or(Vec3::X) * if cx.random.bool() { 1.0 } else { -1.0 };
        let jump = ("jump", Remedy::Move(Intent::moving(ahead * FULL_SPEED).pressing(Buttons::JUMP, true)));
        let step = |name, directions: [Vec3; 2]| {
            roomiest(cx, directions).map(|velocity| (name, Remedy::Move(Intent::moving(velocity))))
        };
        // With a wall between the bot and its waypoint, no small move will do.
        let is_cut_off = self.attempts == 1
            && cx
                .underfoot()
                .is_some_and(|here| cx.graph.mesh.walk(here, (here.point + ahead * 32.0).truncate()).1 < 0.5);
        match self.attempts {
            _ if is_cut_off => ("replan", Remedy::Replan),
            // A sidestep or a jump would be a fall.
            1..=3 | 5 if is_over_marked_floor(cx) => {
                step("back off", [-ahead; 2]).unwrap_or(("replan", Remedy::Replan))
            }
            1 => step("sidestep", [side, -side]).unwrap_or(jump),
            2 => jump,
            5 => ("crouch", Remedy::Move(Intent::moving(ahead * FULL_SPEED).pressing(Buttons::DUCK, true))),
            3 => step("back off", [(side - ahead).normalize_or_zero(), -ahead]).unwrap_or(jump),
            4 | 6 => ("another route", Remedy::AnotherRoute),
            _ => ("another goal", Remedy::AnotherGoal),
        }
    }
}
