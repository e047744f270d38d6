//! Searching the floor by traces, where there is no mesh or where the mesh is wrong.

use super::stepping::feel_the_way;
use crate::map::{Bounds, Contents, Effect, Hull, Scene};
use crate::movement::{Context, Intent, TICK_SECONDS, compass, feelers::feel, intent::offset_to};
use crate::nav::Spot;
use crate::physics::Buttons;
use glam::{Vec2, Vec3};
use rustc_hash::FxHashSet;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Places are kept this far above their floor, to be clear of rounding.
const HOVER: Vec3 = Vec3::new(0.0, 0.0, 0.25);
/// Entities are gathered from this far around, in units.
const NEARBY: f32 = 256.0;
/// A trail on which no place is reached for this long is given up, in seconds.
const STALL_SECONDS: f64 = 1.0;

/// Whether a body whose centre is there stands in lava, slime or a hurt trigger.
pub fn is_harmful(scene: &Scene, hull: Hull, centre: Vec3) -> bool {
    matches!(scene.contents(centre - hull.lift() + Vec3::Z), Contents::Lava | Contents::Slime)
        || scene.triggers_at(hull, centre).any(|trigger| matches!(trigger.effect, Effect::Hurt { .. }))
}

/// How a search moves. Lengths are in units.
struct FloorSearch {
    hull: Hull,
    stride: f32,
    climb: f32,
    drop: f32,
    max_places: usize,
}

impl FloorSearch {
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

    /// A* to the first place with nothing left to go. `to_go` estimates that.
    fn run(&self, cx: &Context, to_go: impl Fn(Vec3) -> f32) -> Option<Trail> {
        let (start, cell) = (cx.me.feet() + HOVER, |feet: Vec3| (feet * 2.0 / self.stride).round().as_ivec3());
        let (mut places, mut seen) = (vec![(start, 0, 0.0)], FxHashSet::from_iter([cell(start)]));
        let mut open = BinaryHeap::from([Reverse((0, 0))]);
        // Entities are most of what a trace costs, so only those nearby are kept.
        let mut nearby = (Bounds::EMPTY, cx.world.scene.near(Bounds::EMPTY));
        for _ in 0..self.max_places {
            let Reverse((_, index)) = open.pop()?;
            let (feet, _, walked) = places[index];
            if !nearby.0.contains(feet) {
                let around = Bounds::around(feet, Vec3::splat(NEARBY));
                nearby = (
                    around,
                    cx.world.scene.near(around.grown(Vec3::new(
                        self.stride,
                        self.stride,
                        self.drop + self.climb + NEARBY,
                    ))),
                );
            }
            let ways = compass().map(Vec2::round);
            for way in ways {
                if seen.contains(&cell(feet + way.extend(0.0) * self.stride)) {
                    continue;
                }
                let Some(next) =
                    self.step(cx, &nearby.1, feet, way.extend(0.0)).filter(|&next| seen.insert(cell(next)))
                else {
                    continue;
                };
                let left = to_go(next);
                let walked: f32 = walked + feet.distance(next);
                places.push((next, index, walked));
                if left <= 0.0 {
                    let back =
                        std::iter::successors(Some(places.len() - 1), |&at| Some(places[at].1).filter(|&at| at > 0));
                    let places = back.map(|at| places[at].0).collect();
                    return Some(Trail { places, reached: self.stride / 3.0, last_headway: cx.now });
                }
                open.push(Reverse(((walked + left).to_bits(), places.len() - 1)));
            }
        }
        None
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
    /// To the nearest mesh, with jumps and harmless drops.
    pub(crate) fn back_to_the_mesh(cx: &Context) -> Option<Self> {
        let drop = cx.graph.profile.model().harmless_drop(cx.graph.rules);
        Self::scramble_to(cx, drop, |feet| cx.graph.mesh.nearest(feet, 4.0, -8.0..8.0).is_some())
    }

    /// To the nearest floor that `is_wanted`, with jumps, and drops of at most so many units.
    pub fn scramble_to(cx: &Context, drop: f32, is_wanted: impl Fn(Vec3) -> bool) -> Option<Self> {
        let (body, climb) = (cx.me.body, cx.tucked_jump_height() - 2.0);
        let search = FloorSearch { hull: body.crouched, stride: 32.0, climb, drop, max_places: 500 };
        search.run(cx, |feet| if is_wanted(feet) { 0.0 } else { 1.0 })
    }

    /// To the nearest mesh that `is_aside`, by a drop that a jump would undo.
    pub(crate) fn hop_aside(cx: &Context, is_aside: impl Fn(Vec3) -> bool) -> Option<(Spot, Self)> {
        let (rules, mesh) = (cx.graph.rules, cx.graph.mesh);
        let drop = cx.tucked_jump_height();
        let search = FloorSearch { hull: cx.me.hull(), stride: 24.0, climb: rules.step_size, drop, max_places: 40 };
        let floor = |feet: Vec3| {
            mesh.nearest(feet, 2.0, -8.0..8.0).filter(|spot| is_aside(feet) && cx.graph.is_fit_to_visit(*spot))
        };
        let trail = search.run(cx, |feet| if floor(feet).is_some() { 0.0 } else { 1.0 })?;
        Some((floor(*trail.places.first()?)?, trail))
    }

    /// Round whatever the body has caught on, to mesh that is nearer to `target`.
    pub(crate) fn round_a_snag(cx: &Context, target: Vec3) -> Option<Self> {
        const GAIN: f32 = 56.0;
        let step = cx.graph.rules.step_size;
        let search = FloorSearch { hull: cx.me.hull(), stride: 12.0, climb: step, drop: step, max_places: 150 };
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
