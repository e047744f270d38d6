//! The places of a map that a round turns on, the lanes to each, and the posts from which each is held.

use super::side::Side;
use crate::map::ObjectiveKind;
use crate::nav::{Distances, Graph, Planner, Reach, Spot, Traveller};
use crate::world::{Lane, Post};
use glam::Vec3;

/// Objectives of one kind that are this near each other are one place, in units. Height counts double.
const SAME_PLACE_RADIUS: f32 = 450.0;
const MAX_PLACES_OF_A_KIND: usize = 4;
const MAX_SPOTS: usize = 4;
const MAX_ARMOURIES: usize = 128;
/// A post is at most this far from its place, in seconds.
const POST_SECONDS: f32 = 4.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Objective(ObjectiveKind),
    Spawn(Side),
}

pub(super) struct Place {
    pub kind: Kind,
    /// The best first. There is at least one.
    pub spots: Vec<Spot>,
    /// By side: how that side gets here from its spawn, and where it stands to keep the other out.
    pub lanes: [Vec<Lane>; 2],
    pub posts: [Vec<Post>; 2],
}

impl Place {
    pub fn point(&self) -> Vec3 {
        self.spots[0].point
    }

    pub fn name(&self) -> &'static str {
        match self.kind {
            Kind::Objective(ObjectiveKind::Hostage) => "the hostages",
            Kind::Objective(ObjectiveKind::BombSite) => "a bomb site",
            Kind::Objective(ObjectiveKind::RescueZone) => "a rescue zone",
            Kind::Objective(_) => "the way out",
            Kind::Spawn(_) => "a spawn",
        }
    }
}

#[derive(Default)]
pub(super) struct Atlas {
    pub places: Vec<Place>,
    /// Where guns lie at the start of a round.
    pub armouries: Vec<Vec3>,
    /// Its goals are the places.
    distances: Option<Distances>,
}

/// The spawn point that is most in the middle of its side's.
fn spawn_of(graph: &Graph, side: Side) -> Option<Spot> {
    let spots: Vec<Spot> = side.spawns(graph.map).take(64).filter_map(|spawn| graph.spot_of(spawn)).collect();
    spots.iter().copied().min_by_key(|spot| spots.iter().map(|it| it.point.distance(spot.point)).sum::<f32>() as u64)
}

impl Atlas {
    pub fn new(graph: &Graph, reach: &Reach, planner: &mut Planner) -> Self {
        let (mut atlas, spawns) = (Self::default(), Side::BOTH.map(|side| spawn_of(graph, side)));
        for objective in graph.map.objectives() {
            match objective.kind {
                ObjectiveKind::BuyZone => {}
                ObjectiveKind::Armoury if atlas.armouries.len() == MAX_ARMOURIES => {}
                ObjectiveKind::Armoury => {
                    atlas.armouries.extend(reach.spot_to_take(graph, &objective.place).map(|it| it.point))
                }
                kind => atlas.add(Kind::Objective(kind), reach.spots_in(graph, &objective)),
            }
        }
        for (side, spawn) in Side::BOTH.into_iter().zip(spawns) {
            atlas.add(Kind::Spawn(side), spawn.into_iter().collect());
        }
        let (scene, mut distances) =
            (graph.map.fixed_scene(), Distances::new(graph, &Traveller::fresh(graph.profile.game)));
        for (number, place) in atlas.places.iter_mut().enumerate() {
            distances.add_goal(place.spots[0]);
            place.lanes = spawns
                .map(|from| from.map_or(Vec::new(), |from| Lane::all_between(graph, planner, [from, place.spots[0]])));
            let is_handy = |spot: Spot| {
                let seconds = distances.origin(spot).and_then(|origin| distances.cost(origin, number));
                seconds.is_some_and(|seconds| seconds < POST_SECONDS)
                    && reach.is_round_trip(place.spots[0].poly, spot.poly)
            };
            if matches!(place.kind, Kind::Objective(_)) {
                place.posts =
                    Side::BOTH.map(|side| Post::all_for(graph, &scene, &place.lanes[side.other() as usize], is_handy));
            }
        }
        Self { distances: Some(distances), ..atlas }
    }

    fn add(&mut self, kind: Kind, mut spots: Vec<Spot>) {
        spots.truncate(MAX_SPOTS);
        let Some(first) = spots.first() else { return };
        let is_near =
            |place: &Place| ((place.point() - first.point) * Vec3::new(1.0, 1.0, 2.0)).length() < SAME_PLACE_RADIUS;
        let alike = || self.places.iter().filter(|place| place.kind == kind);
        if alike().count() < MAX_PLACES_OF_A_KIND && !alike().any(is_near) {
            self.places.push(Place { kind, spots, lanes: Default::default(), posts: Default::default() });
        }
    }

    /// The numbers of the places of a kind.
    pub fn all(&self, kind: Kind) -> impl Iterator<Item = usize> + Clone {
        (0..self.places.len()).filter(move |&place| self.places[place].kind == kind)
    }

    pub fn with(&self, kind: ObjectiveKind) -> impl Iterator<Item = usize> + Clone {
        self.all(Kind::Objective(kind))
    }

    pub fn has(&self, kind: ObjectiveKind) -> bool {
        self.with(kind).next().is_some()
    }

    /// What a side must get to, to win.
    pub fn aim_of(&self, side: Side) -> Option<ObjectiveKind> {
        let kinds = match side {
            Side::Terrorists => [ObjectiveKind::BombSite, ObjectiveKind::EscapeZone],
            Side::CounterTerrorists => [ObjectiveKind::SafetyZone, ObjectiveKind::Hostage],
        };
        kinds
            .into_iter()
            .find(|&kind| self.has(kind) && (kind != ObjectiveKind::Hostage || self.has(ObjectiveKind::RescueZone)))
    }

    /// From a spot of the baked mesh to a place, at the profile's speed.
    pub fn seconds(&self, from: Spot, place: usize) -> f32 {
        let seconds = self.distances.as_ref().and_then(|distances| distances.cost(distances.origin(from)?, place));
        seconds.unwrap_or(f32::INFINITY)
    }

    /// By the way there.
    pub fn nearest(&self, from: Spot, places: impl Iterator<Item = usize>) -> Option<usize> {
        places.min_by(|&a, &b| self.seconds(from, a).total_cmp(&self.seconds(from, b)))
    }
}
