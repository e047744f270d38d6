//! Holding a place, and keeping watch from it.

use super::Mind;
use super::approach::Nearing;
use super::turn::{Act, Mark, Turn};
use crate::game::ns::field::least;
use crate::map::{Bounds, Hull};
use glam::{Vec2, Vec3};
use std::f32::consts::TAU;

/// A guard keeps this near to its post, and an escort to its charge, in units.
pub(super) const POST_RADIUS: f32 = 170.0;
/// A guard looks one way for this long, in seconds.
const GLANCE_SECONDS: f64 = 1.6;

impl Mind {
    /// Stands, and looks down the longest of a few lines of sight.
    pub(super) fn keep_watch(&mut self, turn: &mut Turn) -> Act {
        let (eyes, now) = (turn.cx.me.eyes(), turn.now());
        let act = Act::staying(self.legs.halt(turn));
        if self.senses.wary_of(turn).is_some() {
            return act;
        }
        self.chores.glance = self.chores.glance.filter(|&(_, until)| now < until).or_else(|| {
            let ends = (0..4).map(|_| eyes + (Vec2::from_angle(turn.cx.random.f32() * TAU) * 1500.0).extend(0.0));
            let ends = ends.map(|end| turn.cx.world.scene.trace(Hull::Point, eyes, end).end);
            least(ends, |end| -end.distance(eyes)).map(|end| (end, now + GLANCE_SECONDS))
        });
        self.chores.glance.map_or(act, |(point, _)| act.watching(Mark::Point(point, 0.0)))
    }

    pub(super) fn guard(&mut self, turn: &mut Turn, place: Vec3) -> Option<Act> {
        // An order to move is done within 90 units.
        let is_ordered = turn.display.order.is_some() && !self.approach.has_arrived();
        let reach = if is_ordered { 70.0 } else { POST_RADIUS };
        Some(match self.close_in(turn, Bounds::around(place + Vec3::Z * 24.0, Vec3::splat(20.0)), reach) {
            Nearing::There(_) => self.keep_watch(turn),
            Nearing::Going(act) => act,
            Nearing::Failed => return None,
        })
    }
}
