//! Side trips to a button, a trigger or a breakable, which a mover on the path needs.

use super::wait::MoverWait;
use crate::map::{Control, Need, Operation, Owner};
use crate::movement::{Context, Intent, NavEvent, Replan, TICK_SECONDS, obstacles::Smasher, path::Journey};
use crate::nav::{Errand, Spot, USE_REACH};
use crate::physics::Buttons;

/// How long a bot tries to get within reach from the spot, in seconds. Turning to a button is not timed.
const APPROACH_SECONDS: f32 = 1.5;
/// Beyond a control's own delay, for the mover to be seen to start.
const START_SECONDS: f64 = 0.7;
const REST_SECONDS: f64 = 2.0;

struct Task {
    need: Need,
    errand: Errand,
    /// `None` on the way to the spot.
    seconds_there: Option<f32>,
}

/// With the one in hand last.
#[derive(Default)]
pub struct Errands(Vec<Task>);

enum Work {
    Going(Intent),
    Done(Intent),
    Failed,
}

fn operate(cx: &Context, smasher: &mut Smasher, need: Need, control: &Control, seconds: f32) -> Work {
    let me = cx.me;
    let nearest = control.bounds.nearest_point(me.origin);
    let closer =
        Intent::towards(me, nearest.move_towards(control.bounds.centre(), 4.0)).pressing(Buttons::DUCK, me.crouched);
    match control.operation {
        Operation::Hit => smasher.attack(cx, Owner::Mover(need.mover)).map_or(Work::Failed, Work::Going),
        Operation::Use if nearest.distance(me.origin) <= USE_REACH + 4.0 => {
            match Intent::default().aiming(me, control.bounds.nearest_point(me.eyes()), Buttons::USE) {
                intent if intent.buttons.contains(Buttons::USE) => Work::Done(intent),
                intent => Work::Going(intent),
            }
        }
        Operation::Touch if control.bounds.grown(me.hull().half_size() + 0.1).contains(me.origin) => Work::Done(closer),
        Operation::Enter if is_inside(me, control) => Work::Done(Intent::default()),
        _ if seconds > APPROACH_SECONDS => Work::Failed,
        _ => Work::Going(closer),
    }
}

/// Far enough for a trigger to notice.
pub fn is_inside(me: &crate::physics::Player, control: &Control) -> bool {
    control.bounds.grown(me.hull().half_size() - 2.0).contains(me.origin)
}

impl Errands {
    pub fn push(&mut self, need: Need, errand: Errand) {
        self.0.push(Task { need, errand, seconds_there: None });
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn spot(&self) -> Option<Spot> {
        self.0.last().map(|task| task.errand.spot)
    }

    pub fn needs(&self) -> impl Iterator<Item = Need> {
        self.0.iter().map(|task| task.need)
    }

    /// Call when the path to the spot has ended.
    pub fn arrive(&mut self) {
        self.0.last_mut().into_iter().for_each(|task| task.seconds_there = Some(0.0));
    }

    /// What to do at the spot, or `None` while there is still a path to follow.
    pub fn work(
        &mut self,
        cx: &Context,
        journey: &mut Journey,
        wait: &mut MoverWait,
        smasher: &mut Smasher,
        events: &mut Vec<NavEvent>,
    ) -> Option<Intent> {
        let task = self.0.last_mut()?;
        let (need, control) = (task.need, task.errand.control);
        // Someone else may get there first.
        if cx.world.meets(need) || cx.world.pose_of(need.mover).is_none() {
            self.end(journey, Replan::Errand);
            return None;
        }
        wait.restart(cx.now);
        *task.seconds_there.as_mut()? += TICK_SECONDS;
        match operate(cx, smasher, need, &control, task.seconds_there?) {
            Work::Going(intent) => Some(intent),
            Work::Done(intent) => {
                events.push(NavEvent::Operated { model: control.model });
                // A control that has just been used answers only after a rest, so each try waits longer.
                let patience = START_SECONDS + REST_SECONDS * f64::from(wait.tries.saturating_sub(1));
                wait.expect(need.mover, cx.now + f64::from(control.delay) + patience);
                self.end(journey, Replan::Errand);
                Some(intent)
            }
            Work::Failed => {
                self.abandon(journey, smasher);
                None
            }
        }
    }

    fn end(&mut self, journey: &mut Journey, reason: Replan) {
        self.0.pop();
        journey.drop_path(reason);
    }

    pub fn abandon(&mut self, journey: &mut Journey, smasher: &Smasher) {
        match self.needs().last() {
            Some(need) if smasher.has_given_up_on(Owner::Mover(need.mover)) => journey.penalties.rule_out(need.mover),
            Some(need) => journey.penalties.against_mover(need.mover),
            None => {}
        }
        self.end(journey, Replan::WayIsShut);
    }
}
