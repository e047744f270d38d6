//! The places that a round turns on: its objectives, and where each of two sides starts.

use crate::map::{ObjectiveKind, SIDE_SPAWN_CLASSES};
use crate::nav::{Graph, Reach, Spot};
use crate::physics::MovementModel;
use glam::Vec3;

/// Objectives of one kind that are this near each other are one place, in units. Height counts double.
const SAME_PLACE_RADIUS: f32 = 450.0;
const MAX_OF_A_KIND: usize = 4;
const MAX_SPOTS: usize = 4;
const MAX_SPAWNS: usize = 64;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum LandmarkKind {
    Objective(ObjectiveKind),
    /// Of the first side or the second.
    Start(usize),
}

#[derive(Debug, Clone)]
pub(crate) struct Landmark {
    pub kind: LandmarkKind,
    /// The best first. There is at least one.
    pub spots: Vec<Spot>,
}

/// Each side's spawn point that is most in the middle. In a game that does not mark them by side, two that are far apart.
fn starts(graph: &Graph) -> [Option<Spot>; 2] {
    let spots = |class: Option<&str>| -> Vec<Spot> {
        let spawns = graph.map.layout.spawns.iter().filter(|spawn| class.is_none_or(|class| spawn.class == class));
        spawns.take(MAX_SPAWNS).filter_map(|spawn| graph.spot_of(spawn)).collect()
    };
    let remoteness = |spot: &Spot, all: &[Spot]| all.iter().map(|it| it.point.distance(spot.point)).sum::<f32>() as u64;
    if graph.profile.model() == MovementModel::CounterStrike {
        let sides = SIDE_SPAWN_CLASSES.map(|class| spots(Some(class)));
        return sides.map(|all| all.iter().copied().min_by_key(|spot| remoteness(spot, &all)));
    }
    let all = spots(None);
    let first = all.iter().copied().max_by_key(|spot| remoteness(spot, &all));
    [first, all.iter().copied().max_by_key(|spot| remoteness(spot, first.as_slice()))]
}

impl Landmark {
    /// The objectives are first.
    pub fn all(graph: &Graph, reach: &Reach) -> Vec<Self> {
        let objectives = graph.map.objectives().into_iter();
        let goals = objectives.filter(|it| !matches!(it.kind, ObjectiveKind::BuyZone | ObjectiveKind::Armoury));
        let goals = goals.map(|goal| (LandmarkKind::Objective(goal.kind), reach.spots_in(graph, &goal)));
        let starts = (0..).zip(starts(graph)).map(|(side, spot)| (LandmarkKind::Start(side), Vec::from_iter(spot)));
        let mut all: Vec<Self> = Vec::new();
        for (kind, mut spots) in goals.chain(starts).filter(|(_, spots)| !spots.is_empty()) {
            spots.truncate(MAX_SPOTS);
            let gap = |other: &Self| ((other.point() - spots[0].point) * Vec3::new(1.0, 1.0, 2.0)).length();
            let alike = || all.iter().filter(|other| other.kind == kind);
            if alike().count() < MAX_OF_A_KIND && alike().all(|other| gap(other) >= SAME_PLACE_RADIUS) {
                all.push(Self { kind, spots });
            }
        }
        all
    }

    pub fn point(&self) -> Vec3 {
        self.spots[0].point
    }

    pub fn name(&self) -> &'static str {
        match self.kind {
            LandmarkKind::Objective(ObjectiveKind::Hostage) => "the hostages",
            LandmarkKind::Objective(ObjectiveKind::BombSite) => "a bomb site",
            LandmarkKind::Objective(ObjectiveKind::RescueZone) => "a rescue zone",
            LandmarkKind::Objective(_) => "the way out",
            LandmarkKind::Start(_) => "a spawn",
        }
    }
}
