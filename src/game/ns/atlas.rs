//! What anyone who has played a map knows of it: where the nodes, the hives and the base are, and how far apart.

use super::field::least;
use super::placement::has_room;
use super::unit::{Kind, Outline, Side};
use crate::map::{Hull, Place};
use crate::nav::{Distances, Graph, Planner, Reach, Spot, Terrain, Traveller};
use glam::Vec3;

/// More than any map has.
const MAX_LANDMARKS: usize = 24;
/// A siege cannon reaches 1,100 units, and stands up to 400 from its factory.
const OUTPOST_RANGE: std::ops::Range<f32> = 600.0..900.0;
/// An egg has this much free on every side of an onos, in units.
const NURSERY_MARGIN: f32 = 36.0;
/// A straight line is shorter than a way by about this factor.
const WINDING: f32 = 1.15;

#[derive(Debug, Clone, Copy)]
pub struct Landmark {
    /// A node, a hive or a chair.
    pub kind: Kind,
    pub origin: Vec3,
    pub floor: Vec3,
    /// Of a hive: a place for marines to besiege it from.
    pub outpost: Option<Vec3>,
}

/// A point, with the seconds from there to each landmark.
#[derive(Debug, Clone, Copy)]
pub struct Bearings {
    point: Vec3,
    speed: f32,
    seconds: [Option<f32>; MAX_LANDMARKS],
}

impl Bearings {
    /// About how long the way takes: never less than the difference in their ways to any landmark.
    pub fn seconds_to(&self, other: &Self) -> f32 {
        let differences =
            self.seconds.iter().zip(&other.seconds).filter_map(|(from, to)| Some(((*from)? - (*to)?).abs()));
        differences.fold(self.point.distance(other.point) * WINDING / self.speed, f32::max)
    }

    /// In seconds.
    pub fn way_to(&self, landmark: usize) -> Option<f32> {
        self.seconds.get(landmark).copied().flatten()
    }
}

#[derive(Default)]
pub struct Atlas {
    pub landmarks: Vec<Landmark>,
    /// For marines and for skulks, with their speeds.
    distances: Vec<(Distances, f32)>,
    /// Places with room for any life form to hatch, and to walk away from.
    pub nurseries: Vec<Vec3>,
}

fn main_floor(graph: &Graph) -> Vec<Spot> {
    let reach = Reach::new(graph, &Traveller::fresh(graph.profile.game), &mut Planner::default());
    let is_plain = |spot: &Spot| {
        graph.is_fit_to_visit(*spot)
            && !graph.mesh.surface(spot.poly).terrain.intersects(Terrain::WATER | Terrain::CROUCH)
    };
    let main = graph.mesh.polys().filter(|&poly| reach.is_round_trip(poly, poly) && reach.has_way_out(poly));
    main.map(|poly| graph.mesh.centre(poly)).filter(is_plain).collect()
}

fn nurseries(largest: &Graph) -> Vec<Vec3> {
    let scene = largest.map.fixed_scene();
    let fits = |feet: &Vec3| {
        let offsets = [(0.0, 0.0), (1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)];
        offsets.into_iter().all(|(x, y)| {
            scene.fits(Hull::Large, *feet + Hull::Large.lift() + Vec3::new(x * NURSERY_MARGIN, y * NURSERY_MARGIN, 4.0))
        })
    };
    main_floor(largest).into_iter().map(|spot| spot.point).filter(fits).collect()
}

impl Atlas {
    pub fn new(graphs: &[Graph]) -> Self {
        let Some(first) = graphs.first() else { return Self::default() };
        let graph_of = |kind: Kind| graphs.iter().find(|graph| Some(graph.profile.name.as_str()) == kind.profile());
        let floor = main_floor(first);
        let mut atlas = Self { nurseries: nurseries(graph_of(Kind::Onos).unwrap_or(first)), ..Self::default() };
        for kind in [Kind::Marine, Kind::Skulk] {
            // Polygons are looked up on the first mesh.
            let graph = graph_of(kind).filter(|graph| std::ptr::eq(graph.mesh, first.mesh)).unwrap_or(first);
            atlas.distances.push((Distances::new(graph, &Traveller::fresh(graph.profile.game)), graph.speed));
        }
        for (class, kind) in [("team_command", Kind::Chair), ("team_hive", Kind::Hive), ("func_resource", Kind::Node)] {
            for entity in first.map.entities.iter().filter(|entity| entity.class() == class) {
                let (origin, below) =
                    (entity.origin(), first.spot_of(&Place { class: class.into(), origin: entity.origin() }));
                // Under a hive there may be a pit or a pool.
                let below = below.filter(|&spot| kind != Kind::Hive || first.is_fit_to_visit(spot));
                let spot = below.or_else(|| least(floor.iter().copied(), |spot| spot.point.distance(origin)));
                let Some(spot) = spot.filter(|_| atlas.landmarks.len() < MAX_LANDMARKS) else { continue };
                atlas.landmarks.push(Landmark { kind, origin, floor: spot.point, outpost: None });
                atlas.distances.iter_mut().for_each(|(distances, _)| distances.add_goal(spot));
            }
        }
        atlas.choose_outposts(first, &floor);
        atlas
    }

    /// The roomy place in range of each hive that is soonest reached from the base, and latest from the hive.
    fn choose_outposts(&mut self, graph: &Graph, floor: &[Spot]) {
        let Some((distances, _)) = self.distances.first() else { return };
        for (number, hive) in self.landmarks.iter_mut().enumerate().filter(|(_, landmark)| landmark.kind == Kind::Hive)
        {
            let is_in_range =
                |spot: &&Spot| OUTPOST_RANGE.contains(&spot.point.truncate().distance(hive.origin.truncate()));
            let roomy = floor.iter().filter(is_in_range).filter(|&&spot| has_room(graph, spot, 72.0));
            let cost = |spot: &&Spot| {
                let seconds = |goal| distances.cost(distances.origin(**spot)?, goal);
                seconds(0).zip(seconds(number)).map_or(f32::MAX, |(base, hive)| base + (hive - 7.0).abs())
            };
            hive.outpost = least(roomy, cost).map(|spot| spot.point);
        }
    }

    /// `graph` is the first profile's, as it was baked.
    pub fn bearings(&self, graph: &Graph, side: Side, point: Vec3) -> Bearings {
        let mut bearings = Bearings { point, speed: graph.speed, seconds: [None; MAX_LANDMARKS] };
        let Some((distances, speed)) = self.distances.get(side as usize) else { return bearings };
        bearings.speed = *speed;
        let spot =
            graph.mesh.nearest(point, 16.0, -72.0..24.0).or_else(|| graph.mesh.nearest(point, 80.0, -400.0..40.0));
        if let Some(origin) = spot.and_then(|spot| distances.origin(spot)) {
            bearings.seconds = std::array::from_fn(|goal| distances.cost(origin, goal));
        }
        bearings
    }

    pub fn of_kind(&self, kind: Kind) -> impl Iterator<Item = (usize, &Landmark)> + Clone {
        self.landmarks.iter().enumerate().filter(move |(_, landmark)| landmark.kind == kind)
    }

    /// The floor that belongs to a unit: its own, or for a hive that of its site.
    pub fn floor_of(&self, unit: &Outline) -> Vec3 {
        let sites = self.of_kind(Kind::Hive).filter(|_| unit.kind == Kind::Hive);
        least(sites, |(_, site)| site.origin.distance(unit.origin)).map_or(unit.feet(), |(_, site)| site.floor)
    }
}
