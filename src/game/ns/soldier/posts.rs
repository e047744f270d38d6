//! Holding a place, and keeping watch from it.

use super::Mind;
use super::approach::{Approach, Nearing};
use super::turn::{Act, Mark, Turn};
use crate::game::ns::field::least;
use crate::map::{Bounds, Hull};
use crate::nav::Spot;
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
        let post = self.chores.other_post.unwrap_or(place);
        // A larger body, and each who is there already, takes more room.
        let width = turn.cx.me.hull().half_size().x * 2.0;
        let crowding = (turn.allies_within(post, POST_RADIUS * 2.0).min(4) + 1) as f32 * width;
        let reach = if is_ordered { 55.0 } else { POST_RADIUS + crowding - Hull::Standing.half_size().x * 2.0 };
        Some(match self.close_in(turn, Bounds::around(post + Vec3::Z * 24.0, Vec3::splat(20.0)), reach) {
            Nearing::There(_) => self.keep_watch(turn),
            Nearing::Going(act) => act,
            Nearing::Failed if self.chores.other_post.is_some() => return None,
            Nearing::Failed => {
                (self.chores.other_post, self.approach) = (Some(open_floor_near(turn, place)?), Approach::default());
                Act::default()
            }
        })
    }
}

/// For a post that lies under a prop, or on a ledge or a roof that this body cannot get to.
fn open_floor_near(turn: &Turn, place: Vec3) -> Option<Vec3> {
    const REACH: f32 = 300.0;
    const RISE: std::ops::Range<f32> = -1000.0..200.0;
    let (cx, here) = (&*turn.cx, turn.cx.baked_underfoot()?);
    let is_open = |spot: &Spot| {
        turn.outlook.reach.is_round_trip(here.poly, spot.poly)
            && cx.baked.is_fit_to_visit(*spot)
            && cx.world.scene.fits(cx.me.hull(), spot.point + cx.me.hull().lift() + Vec3::Z * 2.0)
    };
    let near = cx.baked.mesh.spots_near(place, REACH, RISE).map(|spot| cx.baked.mesh.centre(spot.poly));
    least(near.filter(is_open), |spot| ((spot.point - place) * Vec3::new(1.0, 1.0, 0.25)).length())
        .map(|spot| spot.point)
}
