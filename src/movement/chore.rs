//! Side trips: going to a spot, and doing something there, before carrying on to the goal.

use super::smash::Smasher;
use super::{Context, Intent, NavEvent, Navigator, Replan};
use crate::map::{Control, Need, Operation, Owner};
use crate::nav::{Spot, USE_REACH};
use crate::physics::Buttons;
use glam::Vec3;

/// How long the work may take at the spot, in seconds.
const OPERATE_SECONDS: f64 = 1.5;

/// Beyond a control's own delay, for the mover to be seen to start.
const START_SECONDS: f64 = 0.7;
const REST_SECONDS: f64 = 2.0;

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

enum Work {
    Going(Intent),
    Done(Intent),
    Failed,
}

fn operate(cx: &Context, smasher: &mut Smasher, need: Need, control: &Control, seconds: f64) -> Work {
    let me = cx.me;
    let nearest = control.bounds.nearest_point(me.origin);
    let closer =
        Intent::towards(me, nearest.move_towards(control.bounds.centre(), 4.0)).pressing(Buttons::DUCK, me.crouched);
    match control.operation {
        Operation::Hit => smasher.attack(cx, Owner::Mover(need.mover)).map_or(Work::Failed, Work::Going),
        _ if seconds > OPERATE_SECONDS => Work::Failed,
        Operation::Use if nearest.distance(me.origin) > USE_REACH + 4.0 => Work::Going(closer),
        Operation::Use => match Intent::default().aiming(me, control.bounds.nearest_point(me.eyes()), Buttons::USE) {
            intent if intent.buttons.contains(Buttons::USE) => Work::Done(intent),
            intent => Work::Going(intent),
        },
        Operation::Touch if control.bounds.grown(me.hull().half_size() + 0.1).contains(me.origin) => Work::Done(closer),
        Operation::Enter if is_inside(me, control) => Work::Done(Intent::default()),
        Operation::Touch | Operation::Enter => Work::Going(closer),
    }
}

/// Far enough for a trigger to notice.
pub(super) fn is_inside(me: &crate::physics::Player, control: &Control) -> bool {
    control.bounds.grown(me.hull().half_size() - 2.0).contains(me.origin)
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
        let is_committed = self.is_mid_traversal();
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
        match operate(cx, &mut self.smasher, need, &control, cx.now - arrived_at?) {
            Work::Going(intent) => Some(intent),
            Work::Done(intent) => {
                self.events.push(NavEvent::Operated { model: control.model });
                // A control that has just been used answers only after a rest, so each try waits longer.
                let patience = START_SECONDS + REST_SECONDS * f64::from(self.vigil.tries().saturating_sub(1));
                self.vigil.expect(need.mover, cx.now + f64::from(control.delay) + patience);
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
            if self.smasher.has_given_up_on(Owner::Mover(need.mover)) {
                self.grudges.rule_out(need.mover);
            }
        }
        self.end_chore(Replan::WayIsShut);
    }

    /// What the bot is on its way to a control for.
    pub(super) fn errand(&self) -> Option<Need> {
        self.chores.iter().find_map(|chore| if let Task::Operate { need, .. } = chore.task { Some(need) } else { None })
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
        self.look.to_smash.is_some()
            || in_link.chain(in_chores).any(|&need| {
                !cx.world.meets(need) && cx.graph.map.layout.mover(need.mover).own_operation() == Some(Operation::Hit)
            })
    }
}
