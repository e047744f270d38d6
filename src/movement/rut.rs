//! The last resorts of a bot that is getting nowhere. Each wait has its own limit, but a round of them has none.

use super::{Context, NavEvent, Navigator, Replan, SNAG_DISTANCE};
use glam::Vec3;

/// In units.
const RADIUS: f32 = 128.0;
/// A slow lift is back within the first of these, in seconds.
const ANOTHER_ROUTE_SECONDS: f64 = 14.0;
const ANOTHER_GOAL_SECONDS: f64 = 22.0;

#[derive(Clone, Copy)]
pub(super) struct Rut {
    place: Vec3,
    since: f64,
    has_rerouted: bool,
}

impl Navigator {
    /// Returns whether to give the goal up.
    pub(super) fn escape_a_rut(&mut self, cx: &Context) -> bool {
        let is_under_way = self.is_mid_traversal() || self.berth.is_some_and(|berth| berth.is_aboard());
        let (feet, is_at_the_end) = (cx.me.feet(), self.is_at_the_end());
        let kept = self.rut.filter(|rut| rut.place.distance(feet) < RADIUS && !is_at_the_end);
        let rut = self.rut.insert(kept.unwrap_or(Rut { place: feet, since: cx.now, has_rerouted: false }));
        let (gives_up, remedy) = match cx.now - rut.since {
            _ if is_under_way => return false,
            seconds if seconds > ANOTHER_GOAL_SECONDS => (true, "another goal"),
            seconds if seconds > ANOTHER_ROUTE_SECONDS && !rut.has_rerouted => (false, "another route"),
            _ => return false,
        };
        rut.has_rerouted = true;
        let ahead = self.way_ahead().next().unwrap_or(feet);
        self.grudges.against_place(feet.move_towards(ahead, SNAG_DISTANCE));
        if let Some(mover) = self.berth.take().map(|berth| berth.lift()).or(self.vigil.awaited()) {
            self.grudges.against_mover(mover);
        }
        self.events.push(NavEvent::Unstick { attempt: self.unstick.attempts() + 1, remedy });
        self.chores.clear();
        self.drop_path(Replan::Stuck);
        gives_up
    }
}
