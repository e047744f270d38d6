//! One bot's look-ahead: when to look, and the detour in hand.

use super::look::{Plan, Seen, Stretch};
use super::route::{Detour, Outcome, Reach, plan};
use crate::map::Owner;
use crate::movement::{Context, Intent, NavEvent, gait::feel_the_way, path::Follower};
use glam::Vec3;

/// How often to look ahead, and how long to wait after finding no detour, in seconds.
const LOOK_SECONDS: f64 = 0.3;
const RETRY_SECONDS: f64 = 1.0;
/// A breakable is dealt with when it is this near along the path, in units.
const BREAKABLE_DISTANCE: f32 = 128.0;

#[derive(Default)]
pub struct LookAhead {
    detour: Option<Detour>,
    next_look: f64,
    /// A breakable prop that is in the way, with no way round.
    pub to_smash: Option<Owner>,
    /// There is no way round, but the way will clear.
    pub waits: bool,
    stretch: Stretch,
    seen: Seen,
}

impl LookAhead {
    /// Looks, plans or replans when that is due. `was_stuck` is whether a remedy has been needed near here.
    pub fn update(&mut self, cx: &mut Context, follower: &mut Follower, was_stuck: bool, events: &mut Vec<NavEvent>) {
        if cx.now < self.next_look || cx.me.is_airborne() || !cx.world.defence.looks_ahead() {
            return;
        }
        self.next_look = cx.now + LOOK_SECONDS;
        let (plan, first) = match &self.detour {
            Some(detour) if detour.is_still_good(cx) => return,
            Some(detour) => (detour.plan(), detour.reach),
            None => {
                self.stretch.follow(cx, follower.remaining());
                (self.to_smash, self.waits) = (None, false);
                let Some(plan) = self.stretch.look(cx) else { return self.seen.forget() };
                (
                    Plan { rejoin_index: follower.next + plan.rejoin_index, resume_index: follower.next, ..plan },
                    Reach::Near,
                )
            }
        };
        // A door's turned hull is wider than the grid takes it for, so a way round that has failed once is not tried again.
        let mut outcome =
            if plan.will_clear && was_stuck { Outcome::NoWay } else { self.try_plan(cx, &plan, first, events) };
        if matches!(outcome, Outcome::NoWay) && first == Reach::Near && !plan.will_clear {
            outcome = self.try_plan(cx, &plan, Reach::Wide, events);
        }
        match outcome {
            Outcome::Found(detour) => {
                follower.next = plan.rejoin_index;
                self.detour = Some(detour);
            }
            // Blocked bots take turns at the wide search.
            Outcome::NotThisFrame => self.next_look = cx.now + cx.random.f64() * LOOK_SECONDS,
            Outcome::NoWay | Outcome::ShoveThrough => {
                // The follower gets back the waypoint that it had, as if there had been no detour.
                follower.next = self.detour.take().map_or(follower.next, |detour| detour.plan().resume_index);
                self.waits = plan.will_clear;
                // A breakable further on must be looked for again before the bot runs into it.
                self.next_look = cx.now + if plan.breakable.is_some() { LOOK_SECONDS } else { RETRY_SECONDS };
                let near = plan.breakable.filter(|&(distance, _)| distance <= BREAKABLE_DISTANCE);
                self.to_smash = near.map(|(_, owner)| owner);
            }
        }
    }

    fn try_plan(&mut self, cx: &mut Context, wanted: &Plan, reach: Reach, events: &mut Vec<NavEvent>) -> Outcome {
        let outcome = plan(cx, &mut self.seen, wanted, reach);
        let result = match outcome {
            Outcome::Found(_) => "found",
            Outcome::NoWay => "no way",
            Outcome::ShoveThrough => "shove through",
            Outcome::NotThisFrame => return outcome,
        };
        events.push(NavEvent::Detour {
            result,
            wide: reach == Reach::Wide,
            cells: cx.detours.cells_searched(),
            grid: cx.detours.grid(),
        });
        outcome
    }

    /// Call when there is a new path. The detour is kept if that path meets a prop too, and passes its end.
    pub fn carry_over(&mut self, cx: &Context, follower: &mut Follower) {
        self.next_look = cx.now;
        let Some(mut detour) = self.detour.take() else { return };
        self.stretch.follow(cx, follower.remaining());
        if let Some(index) =
            self.stretch.segment_through(detour.plan().rejoin).filter(|_| self.stretch.look(cx).is_some())
        {
            detour.rejoin_at(follower.next, follower.next + index);
            follower.next += index;
            (self.detour, self.next_look) = (Some(detour), cx.now + LOOK_SECONDS);
        }
    }

    pub fn corners(&self) -> Option<impl Iterator<Item = Vec3>> {
        self.detour.as_ref().map(Detour::corners)
    }

    /// The next corner of the detour. One that has ended is dropped.
    pub fn advance(&mut self, cx: &Context) -> Option<Vec3> {
        let corner = self.detour.as_mut()?.advance(cx);
        self.detour.take_if(|_| corner.is_none());
        corner
    }

    pub fn steer(&mut self, cx: &Context) -> Option<Intent> {
        let corner = self.advance(cx)?;
        Some(feel_the_way(cx, self.detour.as_ref()?.steer(cx, corner), corner))
    }
}
