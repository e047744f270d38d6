//! Short runs with no path, to dodge or to get clear. Each is checked against the mesh before it is begun.

use crate::movement::{Context, compass};
use crate::nav::{Mesh, Spot, Terrain};
use smallvec::SmallVec;

use glam::{Vec2, Vec3};

/// The length of a run, in units.
const SHORTEST_RUN: f32 = 70.0;
const LONGEST_RUN: f32 = 320.0;
/// A run ends this far short of the mesh's edge, which leaves room to turn.
const TURNING_ROOM: f32 = 28.0;
/// The next is chosen this near to its end, so that the bot never slows.
const END_RADIUS: f32 = 30.0;
/// How long a bot that has found no room waits before it looks again, in seconds.
const RETRY_SECONDS: f64 = 0.4;
/// A bot that is slower than this share of its speed, this long into a run, has met something.
const HELD_UP_SHARE: f32 = 0.25;
const GETTING_GOING_SECONDS: f64 = 0.3;

/// How far one can run straight from `here`, on floor that is safe, open and always there.
fn room(mesh: &Mesh, here: Spot, offset: Vec2) -> Option<Vec3> {
    let unfit = Terrain::HURTS | Terrain::AVOID | Terrain::WATER | Terrain::CROUCH | Terrain::PROP;
    let start = mesh.surface(here.poly);
    let mut is_fit = true;
    let (end, _) = mesh.walk_over(here, here.point.truncate() + offset, |poly| {
        let surface = mesh.surface(poly);
        is_fit &= !surface.terrain.intersects(unfit) && (surface.need.is_none() || surface.need == start.need);
    });
    is_fit.then_some(end.point)
}

#[derive(Default)]
pub struct Footwork {
    /// Where the run in hand ends, and when it began.
    run: Option<(Vec3, f64)>,
    next_try: f64,
}

impl Footwork {
    pub fn end(&self) -> Option<Vec3> {
        self.run.map(|(end, _)| end)
    }

    pub fn stop(&mut self) {
        self.run = None;
    }

    /// The end of the run in hand or of a new one, or `None` where there is no room. Of the directions with room, the
    /// one with the most `merit` is taken, give or take a whim.
    pub fn run(
        &mut self,
        cx: &mut Context,
        is_safe: impl Fn([Vec3; 2]) -> bool,
        merit: impl Fn(Vec2) -> f32,
    ) -> Option<Vec3> {
        let (me, feet) = (cx.me, cx.me.feet());
        let is_held_up = |began: f64| {
            cx.now - began > GETTING_GOING_SECONDS && me.velocity.length() < cx.graph.speed * HELD_UP_SHARE
        };
        let old = self.run.take();
        self.run = old.filter(|&(end, began)| {
            let is_on_course =
                (END_RADIUS..LONGEST_RUN + END_RADIUS).contains(&end.truncate().distance(feet.truncate()));
            !me.on_ground() || is_on_course && !is_held_up(began)
        });
        if self.run.is_none() && cx.now >= self.next_try && me.on_ground() {
            let blocked =
                old.filter(|&(_, began)| is_held_up(began)).map(|(end, _)| (end - feet).truncate().normalize_or_zero());
            let merit = |direction: Vec2| {
                merit(direction) - blocked.map_or(0.0, |blocked| blocked.dot(direction).max(0.0) * 3.0)
            };
            self.run = Self::choose(cx, is_safe, merit).map(|end| (end, cx.now));
            self.next_try = cx.now + if self.run.is_some() { 0.0 } else { RETRY_SECONDS };
        }
        self.end()
    }

    fn choose(cx: &mut Context, is_safe: impl Fn([Vec3; 2]) -> bool, merit: impl Fn(Vec2) -> f32) -> Option<Vec3> {
        const WHIM: f32 = 0.5;
        let here = cx.underfoot()?;
        let first = Vec2::from_angle(cx.random.f32() * std::f32::consts::TAU);
        let rated = compass().map(|way| first.rotate(way)).map(|way| (merit(way) + cx.random.f32() * WHIM, way));
        let mut directions: SmallVec<[_; 8]> = rated.collect();
        directions.sort_by(|a, b| b.0.total_cmp(&a.0));
        let length = SHORTEST_RUN * 1.5 + cx.random.f32() * (LONGEST_RUN - SHORTEST_RUN * 1.5);
        directions.into_iter().find_map(|(_, direction)| {
            let edge = room(cx.graph.mesh, here, direction * (length + TURNING_ROOM))?;
            // A wall stops the body by itself.
            let body = edge + cx.me.hull().lift() + Vec3::Z * cx.graph.rules.step_size;
            let is_walled =
                || !cx.world.scene.trace(cx.me.hull(), body, body + direction.extend(0.0) * 12.0).is_clear();
            let is_cut_short = (edge - here.point).truncate().length() < length;
            let end = if is_cut_short && is_walled() { edge } else { edge - direction.extend(0.0) * TURNING_ROOM };
            let is_long_enough = (end - here.point).truncate().dot(direction) >= SHORTEST_RUN;
            (is_long_enough && is_safe([here.point, edge])).then_some(end)
        })
    }
}

/// Whether being thrown straight back from `target` would end at a wall or on the same floor.
pub fn has_room_for_recoil(cx: &Context, target: Vec3) -> bool {
    const THROW: f32 = 260.0;
    const DEEPEST_DROP: f32 = 96.0;
    let (scene, me) = (&cx.world.scene, cx.me);
    let back = (me.origin - target).normalize_or_zero();
    let end = scene.trace(me.hull(), me.origin, me.origin + back.with_z(0.0) * THROW).end;
    me.on_ground() && back.z < 0.4 && !scene.trace(me.hull(), end, end - Vec3::Z * DEEPEST_DROP).is_clear()
}
