//! Searching the floor by traces, where there is no mesh or where the mesh is wrong.

use super::stepping::feel_the_way;
use crate::map::{Bounds, Contents, Effect, Hull, Scene};
use crate::movement::{Context, Intent, TICK_SECONDS, compass, feelers::feel, intent::offset_to};
use crate::nav::Spot;
use crate::physics::Buttons;
use glam::{IVec3, Vec3};
use rustc_hash::FxHashSet;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::task::Poll;

/// Places are kept this far above their floor, to be clear of rounding.
const HOVER: Vec3 = Vec3::new(0.0, 0.0, 0.25);
/// Entities are gathered from this far around, in units.
const NEARBY: f32 = 256.0;
/// A trail on which no place is reached for this long is given up, in seconds.
const STALL_SECONDS: f64 = 1.0;
/// The traces from one place take about as long as the search of this many polygons.
const POLYGONS_A_PLACE: usize = 8;
/// A tick's work when other bots have used the budget up.
const FEWEST_PLACES: usize = 4;

/// Whether a body whose centre is there stands in lava, slime or a hurt trigger.
pub fn is_harmful(scene: &Scene, hull: Hull, centre: Vec3) -> bool {
    matches!(scene.contents(centre - hull.lift() + Vec3::Z), Contents::Lava | Contents::Slime)
        || scene.triggers_at(hull, centre).any(|trigger| matches!(trigger.effect, Effect::Hurt { .. }))
}

/// How a search moves. Lengths are in units.
#[derive(Clone, Copy)]
struct Strides {
    hull: Hull,
    stride: f32,
    climb: f32,
    drop: f32,
    max_places: usize,
}

impl Strides {
    fn scrambling(cx: &Context, drop: f32) -> Self {
        Self { hull: cx.me.body.crouched, stride: 32.0, climb: cx.tucked_jump_height() - 2.0, drop, max_places: 500 }
    }

    /// Where a stride ends: along the level or after a climb, and then down to the floor. `None` if that does harm.
    fn step(&self, cx: &Context, scene: &Scene, feet: Vec3, direction: Vec3) -> Option<Vec3> {
        let (hull, offset) = (self.hull, direction * self.stride);
        let level = feel(scene, hull, feet, offset, cx.graph.rules.step_size);
        let across = if level.is_clear() { level } else { feel(scene, hull, feet, offset, self.climb) };
        let down = scene.trace(hull, across.end, across.end.with_z(feet.z + hull.lift().z - self.drop));
        let body = Bounds::around(across.end, hull.half_size() - 1.0);
        let is_taken = cx.others().any(|other| other.bounds.touches(body));
        (down.hit_floor() && !is_harmful(scene, hull, down.end) && !is_taken).then(|| down.end - hull.lift() + HOVER)
    }

    fn cell(&self, feet: Vec3) -> IVec3 {
        (feet * 2.0 / self.stride).round().as_ivec3()
    }

    /// A whole search at once.
    fn run(self, cx: &Context, to_go: impl Fn(Vec3) -> f32) -> Option<Trail> {
        match FloorSearch::new(cx, self).go_on(cx, to_go, self.max_places) {
            Poll::Ready(trail) => trail,
            Poll::Pending => None,
        }
    }
}

/// What is left to go, in a search for the nearest place that `is_wanted` in any direction.
fn until(is_wanted: impl Fn(Vec3) -> bool) -> impl Fn(Vec3) -> f32 {
    move |feet| if is_wanted(feet) { 0.0 } else { 1.0 }
}

/// A* to the first place with nothing left to go.
struct FloorSearch {
    strides: Strides,
    /// Each with the place before it, and how far it is from the first.
    places: Vec<(Vec3, usize, f32)>,
    seen: FxHashSet<IVec3>,
    open: BinaryHeap<Reverse<(u32, usize)>>,
    places_tried: usize,
}

impl FloorSearch {
    fn new(cx: &Context, strides: Strides) -> Self {
        let start = cx.me.feet() + HOVER;
        Self {
            strides,
            places: vec![(start, 0, 0.0)],
            seen: FxHashSet::from_iter([strides.cell(start)]),
            open: BinaryHeap::from([Reverse((0, 0))]),
            places_tried: 0,
        }
    }

    /// Strides out from at most so many places. `to_go` estimates what is left from one.
    fn go_on(&mut self, cx: &Context, to_go: impl Fn(Vec3) -> f32, most: usize) -> Poll<Option<Trail>> {
        let (strides @ Strides { stride, .. }, places) = (self.strides, &mut self.places);
        // Entities are most of what a trace costs, so only those nearby are kept.
        let mut nearby = (Bounds::EMPTY, cx.world.scene.near(Bounds::EMPTY));
        for _ in 0..most {
            let Some(Reverse((_, index))) = self.open.pop().filter(|_| self.places_tried < strides.max_places) else {
                return Poll::Ready(None);
            };
            self.places_tried += 1;
            let (feet, _, walked) = places[index];
            if !nearby.0.contains(feet) {
                let around = Bounds::around(feet, Vec3::splat(NEARBY));
                let margin = Vec3::new(stride, stride, strides.drop + strides.climb + NEARBY);
                nearby = (around, cx.world.scene.near(around.grown(margin)));
            }
            for way in compass().map(|way| way.round().extend(0.0)) {
                if self.seen.contains(&strides.cell(feet + way * stride)) {
                    continue;
                }
                let next = strides.step(cx, &nearby.1, feet, way);
                let Some(next) = next.filter(|&next| self.seen.insert(strides.cell(next))) else { continue };
                let (left, walked) = (to_go(next), walked + feet.distance(next));
                places.push((next, index, walked));
                if left <= 0.0 {
                    let back =
                        std::iter::successors(Some(places.len() - 1), |&at| Some(places[at].1).filter(|&at| at > 0));
                    let places = back.map(|at| places[at].0).collect();
                    return Poll::Ready(Some(Trail { places, reached: stride / 3.0, last_headway: cx.now }));
                }
                self.open.push(Reverse(((walked + left).to_bits(), places.len() - 1)));
            }
        }
        Poll::Pending
    }
}

/// `Trail::scramble_to` over several ticks, out of the frame's budget for searches. At once, it can take milliseconds.
#[derive(Default)]
pub(crate) struct Scramble(Option<FloorSearch>);

impl Scramble {
    /// The bot should keep still while this is pending. If it has been moved, the search begins again.
    pub fn go_on(&mut self, cx: &mut Context, drop: f32, is_wanted: impl Fn(Vec3) -> bool) -> Poll<Option<Trail>> {
        self.0.take_if(|search| search.places[0].0.distance(cx.me.feet()) > search.strides.stride * 2.0);
        let search = self.0.get_or_insert_with(|| FloorSearch::new(cx, Strides::scrambling(cx, drop)));
        let (before, most) = (search.places_tried, (cx.polygons_to_spare() / POLYGONS_A_PLACE).max(FEWEST_PLACES));
        let found = search.go_on(cx, until(is_wanted), most);
        cx.planner.add_effort((search.places_tried - before) * POLYGONS_A_PLACE);
        self.0.take_if(|_| found.is_ready());
        found
    }
}

/// A way that was found by traces.
pub struct Trail {
    /// With the last first.
    places: Vec<Vec3>,
    /// How near to a place counts as on it.
    reached: f32,
    last_headway: f64,
}

impl Trail {
    /// To the nearest floor that `is_wanted`, with jumps, and drops of at most so many units.
    pub fn scramble_to(cx: &Context, drop: f32, is_wanted: impl Fn(Vec3) -> bool) -> Option<Self> {
        Strides::scrambling(cx, drop).run(cx, until(is_wanted))
    }

    /// To the nearest mesh that `is_aside`, by a drop that a jump would undo.
    pub(crate) fn hop_aside(cx: &Context, is_aside: impl Fn(Vec3) -> bool) -> Option<(Spot, Self)> {
        let (rules, mesh) = (cx.graph.rules, cx.graph.mesh);
        let drop = cx.tucked_jump_height();
        let search = Strides { hull: cx.me.hull(), stride: 24.0, climb: rules.step_size, drop, max_places: 40 };
        let floor = |feet: Vec3| {
            mesh.nearest(feet, 2.0, -8.0..8.0).filter(|spot| is_aside(feet) && cx.graph.is_fit_to_visit(*spot))
        };
        let trail = search.run(cx, until(|feet| floor(feet).is_some()))?;
        Some((floor(*trail.places.first()?)?, trail))
    }

    /// Round whatever the body has caught on, to mesh that is nearer to `target`.
    pub(crate) fn round_a_snag(cx: &Context, target: Vec3) -> Option<Self> {
        const GAIN: f32 = 56.0;
        let step = cx.graph.rules.step_size;
        let search = Strides { hull: cx.me.hull(), stride: 12.0, climb: step, drop: step, max_places: 150 };
        let near_enough = (offset_to(cx.me, target).length() - GAIN).max(search.stride);
        search.run(cx, |feet| {
            let left = feet.truncate().distance(target.truncate()) - near_enough;
            if left > 0.0 || cx.graph.mesh.nearest(feet, 4.0, -step..step).is_some() { left } else { 1.0 }
        })
    }

    /// `None` at the end, or when the next place has not been reached in time.
    pub fn follow(&mut self, cx: &Context) -> Option<Intent> {
        let (me, feet, step) = (cx.me, cx.me.feet(), cx.graph.rules.step_size);
        if self
            .places
            .pop_if(|place| offset_to(me, *place).length() < self.reached && place.z - feet.z < step)
            .is_some()
        {
            self.last_headway = cx.now;
        }
        let &place = self.places.last().filter(|_| cx.now - self.last_headway < STALL_SECONDS)?;
        let must_jump = place.z - feet.z > step + 1.0 && me.velocity.length() < cx.graph.speed / 4.0;
        // Slow enough not to step over a place between two ticks.
        let speed = self.reached * 0.75 / TICK_SECONDS;
        let intent = feel_the_way(cx, Intent::moving(offset_to(me, place).normalize_or_zero() * speed), place);
        Some(
            intent
                .pressing(Buttons::JUMP, must_jump)
                .pressing(Buttons::DUCK, me.is_airborne() && place.z > feet.z - step),
        )
    }
}
