//! Holding a place, and keeping watch from it.

use super::approach::{Approach, Nearing};
use crate::bot::behaviour::{Action, Look, Priority, Situation, Transition};
use crate::map::{Bounds, Hull};
use crate::nav::Spot;
use glam::{Vec2, Vec3};
use std::f32::consts::TAU;

/// A guard keeps this near to its post, and an escort to its charge, in units.
pub(crate) const POST_RADIUS: f32 = 170.0;
/// One who must touch its post goes this near, in units.
const TOUCHING_RADIUS: f32 = 55.0;
/// A guard looks one way for this long, in seconds.
const GLANCE_SECONDS: f64 = 1.6;

/// Stands, and looks at the ways by which most would come, or with no tactical facts down the longest of a few lines.
#[derive(Clone, Default)]
pub(crate) struct Watch {
    /// Where, and until when.
    glance: Option<(Vec3, f64)>,
}

impl Action for Watch {
    fn act(&mut self, bot: &mut Situation) -> Transition {
        let (eyes, now, scene) = (bot.me.eyes(), bot.now, bot.here.scene);
        self.glance = self.glance.filter(|&(_, until)| now < until).or_else(|| {
            let openings = bot.tactics.and_then(|map| Some(map.openings(map.cells.at(bot.me.feet())?)))?;
            // The busiest is first, and is looked at most.
            let opening = openings.get((bot.random.f32().powi(2) * openings.len() as f32) as usize)?;
            Some((*opening, now + GLANCE_SECONDS))
        });
        self.glance = self.glance.or_else(|| {
            let ends = (0..4).map(|_| eyes + (Vec2::from_angle(bot.random.f32() * TAU) * 1500.0).extend(0.0));
            let ends = ends.map(|end| scene.trace(Hull::Point, eyes, end).end);
            ends.max_by(|a, b| a.distance(eyes).total_cmp(&b.distance(eyes))).map(|end| (end, now + GLANCE_SECONDS))
        });
        self.glance.into_iter().for_each(|(point, _)| bot.requests.look(Priority::Glance, Look::At(point)));
        bot.requests.is_stationed = true;
        Transition::Continue
    }
}

/// Goes near a place on the floor, and keeps watch there. It is done only if it finds no way.
#[derive(Clone, Default)]
pub(crate) struct Guard {
    post: Vec3,
    /// Whether it goes right up to the post at first.
    pub must_touch_it: bool,
    has_moved_its_post: bool,
    approach: Approach,
    watch: Watch,
}

impl Guard {
    pub fn new(post: Vec3) -> Self {
        Self { post, ..Self::default() }
    }
}

impl Action for Guard {
    fn act(&mut self, bot: &mut Situation) -> Transition {
        // A larger body, and each who is there already, takes more room.
        let width = bot.me.hull().half_size().x * 2.0;
        let crowding = (bot.knowledge.allies_within(self.post, POST_RADIUS * 2.0).min(4) + 1) as f32 * width;
        let reach = match self.must_touch_it && !self.approach.has_arrived() {
            true => TOUCHING_RADIUS,
            false => POST_RADIUS + crowding - Hull::Standing.half_size().x * 2.0,
        };
        match self.approach.close_in(bot, Bounds::around(self.post + Vec3::Z * 24.0, Vec3::splat(20.0)), reach) {
            Nearing::There(_) => return self.watch.act(bot),
            Nearing::Going => {}
            Nearing::Failed => match open_floor_near(bot, self.post).filter(|_| !self.has_moved_its_post) {
                Some(post) => *self = Self { has_moved_its_post: true, ..Self::new(post) },
                None => return Transition::Done("there is no way to its post"),
            },
        }
        Transition::Continue
    }
}

/// For a post that lies under a prop, or on a ledge or a roof that this body cannot get to.
fn open_floor_near(bot: &Situation, place: Vec3) -> Option<Vec3> {
    const REACH: f32 = 300.0;
    const RISE: std::ops::Range<f32> = -1000.0..200.0;
    let (here, from, hull) = (&bot.here, bot.here.baked_underfoot()?, bot.me.hull());
    let is_open = |spot: &Spot| {
        bot.reach.is_round_trip(from.poly, spot.poly)
            && here.baked.is_fit_to_visit(*spot)
            && here.scene.fits(hull, spot.point + hull.lift() + Vec3::Z * 2.0)
    };
    let near = here.baked.mesh.spots_near(place, REACH, RISE).map(|spot| here.baked.mesh.centre(spot.poly));
    let distance = |point: &Vec3| ((*point - place) * Vec3::new(1.0, 1.0, 0.25)).length();
    near.filter(is_open).map(|spot| spot.point).min_by(|a, b| distance(a).total_cmp(&distance(b)))
}
