//! The places of a map that a round turns on, and how far each is from anywhere.

use super::side::Side;
use crate::map::ObjectiveKind;
use crate::nav::{Distances, Graph, Reach, Spot, Traveller};
use crate::world::{Landmark, LandmarkKind};
use glam::Vec3;

const MAX_ARMOURIES: usize = 128;

#[derive(Default)]
pub(super) struct Atlas {
    /// They are numbered as the tactical map's sites are.
    pub places: Vec<Landmark>,
    /// Where guns lie at the start of a round.
    pub armouries: Vec<Vec3>,
    /// Its goals are the places.
    distances: Option<Distances>,
}

impl Atlas {
    pub fn new(graph: &Graph, reach: &Reach) -> Self {
        let guns =
            graph.map.objectives().into_iter().filter(|it| it.kind == ObjectiveKind::Armoury).take(MAX_ARMOURIES);
        let armouries = guns.filter_map(|gun| Some(reach.spot_to_take(graph, &gun.place)?.point)).collect();
        let places = Landmark::all(graph, reach);
        let mut distances = Distances::new(graph, &Traveller::fresh(graph.profile.game));
        places.iter().for_each(|place| distances.add_goal(place.spots[0]));
        Self { places, armouries, distances: Some(distances) }
    }

    /// The numbers of the places of a kind.
    pub fn with(&self, kind: ObjectiveKind) -> impl Iterator<Item = usize> + Clone {
        (0..self.places.len()).filter(move |&place| self.places[place].kind == LandmarkKind::Objective(kind))
    }

    pub fn start_of(&self, side: Side) -> Option<usize> {
        self.places.iter().position(|place| place.kind == LandmarkKind::Start(side as usize))
    }

    pub fn has(&self, kind: ObjectiveKind) -> bool {
        self.with(kind).next().is_some()
    }

    pub fn point(&self, place: usize) -> Vec3 {
        self.places[place].point()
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

    /// The places that either side must get to.
    pub fn goals(&self) -> impl Iterator<Item = usize> {
        Side::BOTH.into_iter().filter_map(|side| self.aim_of(side)).flat_map(|aim| self.with(aim))
    }

    pub fn site_of(&self, bomb: Vec3) -> Option<usize> {
        let gap = |&site: &usize| ((self.point(site) - bomb) * Vec3::new(1.0, 1.0, 3.0)).length() as u32;
        self.with(ObjectiveKind::BombSite).min_by_key(gap)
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
