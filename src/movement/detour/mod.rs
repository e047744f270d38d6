//! The look-ahead: finds props on the path that the mesh does not know of, and a way round them.

mod grid;
mod look;
mod route;

pub use grid::DetourSearch;
pub use look::{Seen, Stretch};
pub use route::{Detour, Outcome, Plan, Reach, plan};

use super::{Context, NavEvent, Navigator};
use crate::map::Owner;

/// How often to look ahead, and how long to wait after finding no detour, in seconds.
const LOOK_SECONDS: f64 = 0.3;
const RETRY_SECONDS: f64 = 1.0;
/// A breakable is dealt with when it is this near along the path, in units.
const BREAKABLE_DISTANCE: f32 = 128.0;

#[derive(Default)]
pub(super) struct LookAhead {
    pub detour: Option<Detour>,
    next_look: f64,
    /// A breakable prop that is in the way, with no way round.
    pub to_smash: Option<Owner>,
    /// There is no way round, but the way will clear.
    pub waits: bool,
    stretch: Stretch,
    seen: Seen,
}

impl Navigator {
    /// Looks, plans or replans when that is due.
    pub(super) fn look_ahead(&mut self, cx: &mut Context) {
        if cx.now < self.look.next_look || cx.me.is_airborne() || !cx.world.defence.looks_ahead() {
            return;
        }
        self.look.next_look = cx.now + LOOK_SECONDS;
        let Some(follower) = &self.follower else { return };
        let (plan, first) = match &self.look.detour {
            Some(detour) if detour.is_still_good(cx) => return,
            Some(detour) => (detour.plan(), detour.reach),
            None => {
                self.look.stretch.follow(cx, follower.remaining());
                (self.look.to_smash, self.look.waits) = (None, false);
                let Some(plan) = self.look.stretch.look(cx) else { return self.look.seen.forget() };
                (
                    Plan { rejoin_index: follower.next + plan.rejoin_index, resume_index: follower.next, ..plan },
                    Reach::Near,
                )
            }
        };
        // A door's turned hull is wider than the grid takes it for, so a way round that has failed once is not tried again.
        let mut outcome = if plan.will_clear && self.unstick.attempts() > 0 {
            Outcome::NoWay
        } else {
            self.try_plan(cx, &plan, first)
        };
        if matches!(outcome, Outcome::NoWay) && first == Reach::Near && !plan.will_clear {
            outcome = self.try_plan(cx, &plan, Reach::Wide);
        }
        match outcome {
            Outcome::Found(detour) => {
                self.follower.iter_mut().for_each(|follower| follower.next = plan.rejoin_index);
                self.look.detour = Some(detour);
            }
            // Blocked bots take turns at the wide search.
            Outcome::NotThisFrame => self.look.next_look = cx.now + cx.random.f64() * LOOK_SECONDS,
            Outcome::NoWay | Outcome::ShoveThrough => {
                self.give_up_the_detour();
                self.look.waits = plan.will_clear;
                // A breakable further on must be looked for again before the bot runs into it.
                self.look.next_look = cx.now + if plan.breakable.is_some() { LOOK_SECONDS } else { RETRY_SECONDS };
                let near = plan.breakable.filter(|&(distance, _)| distance <= BREAKABLE_DISTANCE);
                self.look.to_smash = near.map(|(_, owner)| owner);
            }
        }
    }

    fn try_plan(&mut self, cx: &mut Context, wanted: &Plan, reach: Reach) -> Outcome {
        let outcome = plan(cx, &mut self.look.seen, wanted, reach);
        let result = match outcome {
            Outcome::Found(_) => "found",
            Outcome::NoWay => "no way",
            Outcome::ShoveThrough => "shove through",
            Outcome::NotThisFrame => return outcome,
        };
        self.events.push(NavEvent::Detour {
            result,
            wide: reach == Reach::Wide,
            cells: cx.detours.cells_searched(),
            grid: cx.detours.grid(),
        });
        outcome
    }

    /// Gives the follower back the goal that it had, as if there had been no detour.
    pub(super) fn give_up_the_detour(&mut self) {
        if let Some((detour, follower)) = self.look.detour.take().zip(self.follower.as_mut()) {
            follower.next = detour.plan().resume_index;
        }
    }

    /// Call when there is a new path. The detour is kept if that path meets a prop too, and passes its end.
    pub(super) fn carry_the_detour_over(&mut self, cx: &Context) {
        self.look.next_look = cx.now;
        let Some((mut detour, follower)) = self.look.detour.take().zip(self.follower.as_mut()) else { return };
        self.look.stretch.follow(cx, follower.remaining());
        if let Some(index) =
            self.look.stretch.segment_through(detour.plan().rejoin).filter(|_| self.look.stretch.look(cx).is_some())
        {
            detour.rejoin_at(follower.next, follower.next + index);
            follower.next += index;
            (self.look.detour, self.look.next_look) = (Some(detour), cx.now + LOOK_SECONDS);
        }
    }

    /// The corners of the detour in hand.
    pub fn detour(&self) -> Option<impl Iterator<Item = glam::Vec3>> {
        self.look.detour.as_ref().map(Detour::corners)
    }
}
