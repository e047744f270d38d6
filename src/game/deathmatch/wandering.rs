//! Where to go when there is nothing to fetch and nobody to chase: somewhere the bot has not been for a while.

use crate::bot::Outlook;
use crate::movement::Context;
use crate::nav::{Spot, Terrain};
use glam::{IVec3, Vec3};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

/// The size of what counts as one place, in units.
const PLACE_SIZE: Vec3 = Vec3::new(96.0, 96.0, 96.0);
/// With less health than this, a bot wanders nowhere that takes a painful fall to get to or to leave.
const AMPLE_HEALTH: f32 = 50.0;
/// A place that was never visited counts as left alone for this long, in seconds.
const NOVELTY_SECONDS: f64 = 3600.0;
/// Added to every distance, so that the nearest place does not always win, in units.
const BOTHER_DISTANCE: f32 = 300.0;
const SHORTEST_WALK: f32 = 48.0;
const DRAWS: usize = 8;

/// It is kept from one life to the next.
#[derive(Default)]
pub(super) struct Wandering {
    visited_at: FxHashMap<IVec3, f64>,
    /// A fight does not change it, so the bot gets there in the end.
    destination: Option<Vec3>,
}

fn place_of(point: Vec3) -> IVec3 {
    (point / PLACE_SIZE).round().as_ivec3()
}

/// Places in the main part of the map, where one can stand and breathe.
pub(super) fn draw_places(cx: &mut Context, outlook: Outlook) -> SmallVec<[Vec3; DRAWS]> {
    let Some(here) = cx.baked_underfoot() else { return SmallVec::new() };
    let spots = (0..DRAWS).filter_map(|_| outlook.reach.random_spot(&cx.baked, here.poly, cx.random));
    let fit = spots.filter(|&spot| {
        !cx.baked.mesh.surface(spot.poly).terrain.contains(Terrain::SUBMERGED)
            && cx.baked.is_fit_to_visit(spot)
            && (cx.health >= AMPLE_HEALTH || outlook.reach.is_harmless_round_trip(spot.poly))
    });
    // Corners and edges are where one is least expected.
    let corner = |spot: Spot| {
        let nearest =
            cx.baked.mesh.corners(spot.poly).min_by(|a, b| a.distance(spot.point).total_cmp(&b.distance(spot.point)));
        let is_safe = !cx.baked.mesh.surface(spot.poly).terrain.is_marked();
        nearest.filter(|_| is_safe).map_or(spot.point, |corner| {
            cx.baked.mesh.nearest_on(spot.poly, corner.move_towards(spot.point, 6.0).truncate()).point
        })
    };
    fit.map(corner).collect()
}

impl Wandering {
    pub fn note_visit(&mut self, feet: Vec3, now: f64) {
        self.visited_at.insert(place_of(feet), now);
    }

    pub fn destination(&mut self, cx: &mut Context, outlook: Outlook) -> Option<Vec3> {
        let (now, feet) = (cx.now, cx.me.feet());
        let appeal = |point: &Vec3| {
            let age = self
                .visited_at
                .get(&place_of(*point))
                .map_or(NOVELTY_SECONDS, |then| (now - then).min(NOVELTY_SECONDS / 2.0));
            age as f32 / (point.distance(feet) + BOTHER_DISTANCE)
        };
        let best = || {
            draw_places(cx, outlook)
                .into_iter()
                .filter(|place| place.distance(feet) > SHORTEST_WALK)
                .max_by(|a, b| appeal(a).total_cmp(&appeal(b)))
        };
        self.destination = self.destination.or_else(best);
        self.destination
    }

    pub fn after_death(self) -> Self {
        Self { destination: None, ..self }
    }

    /// Call when the destination has been reached, or cannot be.
    pub fn strike_off(&mut self, now: f64) {
        self.destination.take().into_iter().for_each(|place| self.note_visit(place, now));
    }
}
