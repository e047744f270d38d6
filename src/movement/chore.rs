//! Side trips: going to a spot, and doing something there, before carrying on to the goal.

use super::{Context, Intent, NavEvent, Navigator, Replan};
use crate::map::{Bounds, Control, Need, Operation};
use crate::nav::{Spot, USE_REACH};
use crate::physics::{Buttons, Player};
use glam::Vec3;

/// How long each kind of work may take at the spot, in seconds.
const OPERATE_SECONDS: f64 = 1.5;
const SMASH_SECONDS: f64 = 8.0;
/// Beyond a control's own delay, for the mover to be seen to start.
const START_SECONDS: f64 = 0.7;
/// A crowbar reaches 32 units from the eyes, and a little further for a near miss.
const MELEE_REACH: f32 = 40.0;

#[derive(Debug, Clone, Copy)]
pub(super) enum Task {
    Operate {
        need: Need,
        control: Control,
    },
    /// Stay out of a player's way until it has passed the place where the two met.
    GiveWay {
        to: usize,
        met_at: Vec3,
        since: f64,
    },
}

pub(super) struct Chore {
    pub spot: Spot,
    pub task: Task,
    arrived_at: Option<f64>,
}

impl Chore {
    pub fn new(spot: Spot, task: Task) -> Self {
        Self { spot, task, arrived_at: None }
    }
}

/// Aiming a little inside the box keeps the blow off the frame around it.
fn weak_point(me: &Player, bounds: Bounds) -> Vec3 {
    bounds.grown(-(bounds.size() / 2.0).min(Vec3::new(6.0, 6.0, 3.0))).nearest_point(me.eyes())
}

/// Adds to `intent` the aim, the crouch and the blows that break something.
pub(super) fn smash(me: &Player, bounds: Bounds, intent: Intent) -> Intent {
    let target = weak_point(me, bounds);
    let is_low = me.on_ground() && bounds.max.z < me.feet().z + 40.0;
    let blow = if bounds.distance(me.eyes()) < MELEE_REACH + 16.0 { Buttons::ATTACK } else { Buttons::empty() };
    intent.aiming(me, target, blow).pressing(Buttons::DUCK, is_low || me.crouched && !me.on_ground())
}

enum Work {
    Going(Intent),
    Done(Intent),
    Failed,
}

fn operate(cx: &Context, need: Need, control: &Control, seconds: f64) -> Work {
    let me = cx.me;
    let nearest = control.bounds.nearest_point(me.origin);
    let closer =
        Intent::towards(me, nearest.move_towards(control.bounds.centre(), 4.0)).pressing(Buttons::DUCK, me.crouched);
    match control.operation {
        Operation::Hit if seconds > SMASH_SECONDS => Work::Failed,
        Operation::Hit => {
            let bounds = cx.world.bounds_of(need.mover).unwrap_or(control.bounds);
            let offset = weak_point(me, bounds) - me.eyes();
            let is_near = offset.length() < MELEE_REACH * 0.7 || offset.truncate().length() < 3.0;
            Work::Going(smash(
                me,
                bounds,
                if is_near { Intent::default() } else { Intent::arriving(me, me.eyes() + offset) },
            ))
        }
        _ if seconds > OPERATE_SECONDS => Work::Failed,
        Operation::Use if nearest.distance(me.origin) > USE_REACH + 4.0 => Work::Going(closer),
        Operation::Use => match Intent::default().aiming(me, control.bounds.nearest_point(me.eyes()), Buttons::USE) {
            intent if intent.buttons.contains(Buttons::USE) => Work::Done(intent),
            intent => Work::Going(intent),
        },
        Operation::Touch if control.bounds.grown(me.hull().half_size() + 0.1).contains(me.origin) => Work::Done(closer),
        Operation::Enter if control.bounds.grown(me.hull().half_size() - 2.0).contains(me.origin) => {
            Work::Done(Intent::default())
        }
        Operation::Touch | Operation::Enter => Work::Going(closer),
    }
}

impl Navigator {
    /// The path to the chore's spot has ended.
    pub(super) fn begin_chore(&mut self, cx: &mut Context) -> Intent {
        if let Some(chore) = self.chores.last_mut() {
            chore.arrived_at = Some(cx.now);
        }
        self.work_on_chore(cx).unwrap_or_default()
    }

    /// What to do at the chore's spot, or `None` while there is still a path to follow.
    pub(super) fn work_on_chore(&mut self, cx: &mut Context) -> Option<Intent> {
        let chore = self.chores.last()?;
        let is_committed = self.follower.as_ref().is_some_and(|follower| follower.is_committed());
        let (need, control) = match chore.task {
            _ if is_committed => return None,
            Task::GiveWay { to, met_at, since } if super::give_way::has_passed(cx, to, met_at, since) => {
                return self.end_chore(Replan::GivingWay);
            }
            Task::GiveWay { .. } => {
                return chore.arrived_at.map(|_| Intent::default().pressing(Buttons::DUCK, cx.me.crouched));
            }
            // Someone else may get there first.
            Task::Operate { need, .. } if cx.world.meets(need) || cx.world.pose_of(need.mover).is_none() => {
                return self.end_chore(Replan::Errand);
            }
            Task::Operate { need, control } => (need, control),
        };
        let arrived_at = chore.arrived_at;
        self.restart_vigil(cx.now);
        match operate(cx, need, &control, cx.now - arrived_at?) {
            Work::Going(intent) => Some(intent),
            Work::Done(intent) => {
                self.events.push(NavEvent::Operated { model: control.model });
                self.vigil.expect(need.mover, cx.now + f64::from(control.delay) + START_SECONDS);
                self.end_chore(Replan::Errand);
                Some(intent)
            }
            Work::Failed => {
                self.abandon_chore();
                None
            }
        }
    }

    fn end_chore(&mut self, reason: Replan) -> Option<Intent> {
        self.chores.pop();
        self.drop_path(reason);
        None
    }

    pub(super) fn abandon_chore(&mut self) {
        if let Some(Chore { task: Task::Operate { need, .. }, .. }) = self.chores.last() {
            self.grudges.against_mover(need.mover);
        }
        self.end_chore(Replan::WayIsShut);
    }

    /// Whether the bot is about to smash something, and should have its melee weapon out.
    pub fn wants_melee(&self, cx: &Context) -> bool {
        let in_link = self
            .follower
            .iter()
            .flat_map(|follower| follower.remaining().first()?.link)
            .flat_map(|link| &cx.graph.links.get(link).needs);
        let in_chores = self
            .chores
            .iter()
            .filter_map(|chore| if let Task::Operate { need, .. } = &chore.task { Some(need) } else { None });
        in_link.chain(in_chores).any(|&need| {
            !cx.world.meets(need) && cx.graph.map.layout.mover(need.mover).own_operation() == Some(Operation::Hit)
        })
    }
}
