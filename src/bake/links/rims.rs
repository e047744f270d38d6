//! Points along the edges of the mesh, where links begin and end.

use super::survey::Survey;
use crate::bake::BakeError;
use crate::map::Need;
use crate::nav::{Spot, Terrain};
use crate::recast::PolyRef;
use glam::{IVec2, Vec2, Vec3};
use rustc_hash::{FxHashMap, FxHashSet};

const SPACING: f32 = 32.0;
const BUCKET_SIZE: f32 = 128.0;
/// How far out from a rim is looked, in units.
pub(super) const LOOK_OUT: f32 = 48.0;
/// The mesh stops about 8 units short of a ledge, and never that short of a wall.
const LEDGE_CLEARANCE: f32 = 8.5;

#[derive(Debug, Clone, Copy)]
pub(super) struct Rim {
    pub spot: Spot,
    pub outward: Vec2,
    /// How far the body can go outwards before it meets a wall, up to `LOOK_OUT`.
    pub clearance: f32,
    pub island: usize,
    /// Set where the floor goes on over a mover: what makes this an edge.
    pub opened_by: Option<Need>,
}

impl Rim {
    pub fn is_ledge(&self) -> bool {
        self.clearance >= LEDGE_CLEARANCE
    }
}

pub(super) struct Rims {
    pub all: Vec<Rim>,
    buckets: FxHashMap<IVec2, Vec<usize>>,
}

/// Points along a polygon's edges where the floor ends, or goes on only over a mover.
fn edge_points(survey: &Survey, poly: PolyRef) -> Vec<(Vec2, Vec2, Option<Need>)> {
    let mesh = survey.mesh;
    let mut points = Vec::new();
    for (edge, [from, to]) in mesh.edges(poly).map(|edge| edge.map(Vec3::truncate)).enumerate() {
        let Some(along) = (to - from).try_normalize() else { continue };
        let count = (from.distance(to) / SPACING).ceil();
        for point in (0..count as usize).map(|index| from.lerp(to, (index as f32 + 0.5) / count)) {
            let covers = |ends: [Vec3; 2]| (ends[0].truncate() - point).dot(ends[1].truncate() - point) <= 0.0;
            let beyond = mesh
                .portals(poly)
                .find(|portal| portal.edge == edge && covers(portal.ends))
                .map(|portal| mesh.surface(portal.to));
            let carrier = beyond
                .filter(|beyond| beyond.terrain.contains(Terrain::ON_MOVER) && beyond.need != mesh.surface(poly).need)
                .and_then(|beyond| beyond.need);
            // A lift that moves by itself would meet whoever dropped into its shaft.
            let is_safe = |need: Need| {
                let mover = survey.map.layout.mover(need.mover);
                !mover.is_lift() || mover.dwell.iter().all(Option::is_none)
            };
            if beyond.is_none() || carrier.is_some_and(is_safe) {
                points.push((point, along.perp(), carrier.map(|need| Need { pose: u8::from(need.pose == 0), ..need })));
            }
        }
    }
    points
}

impl Rims {
    pub fn new(survey: &Survey) -> Result<Self, BakeError> {
        let (hull, mut rims, mut taken) =
            (survey.mesh.hull, Self { all: Vec::new(), buckets: FxHashMap::default() }, FxHashSet::default());
        for poly in survey.mesh.polys() {
            survey.job.check()?;
            for (point, outward, opened_by) in edge_points(survey, poly) {
                let Some(spot) = survey.footing(survey.mesh.nearest_on(poly, point)) else { continue };
                let centre = spot.point + hull.lift() + Vec3::Z * 2.0;
                let clearance =
                    survey.scene.trace(hull, centre, centre + outward.extend(0.0) * LOOK_OUT).fraction * LOOK_OUT;
                let rim = Rim { spot, outward, clearance, island: survey.island(spot), opened_by };
                // A ragged edge is many short ones, which need no more rims than a straight one.
                if taken.insert((
                    (spot.point / (SPACING * 0.75)).floor().as_ivec3(),
                    (outward * 0.9).round().as_ivec2(),
                    rim.island,
                    rim.is_ledge(),
                )) {
                    rims.buckets.entry((point / BUCKET_SIZE).floor().as_ivec2()).or_default().push(rims.all.len());
                    rims.all.push(rim);
                }
            }
        }
        Ok(rims)
    }

    /// Those within `reach`, seen from above.
    pub fn near(&self, point: Vec2, reach: f32) -> impl Iterator<Item = &Rim> {
        let [low, high] = [point - reach, point + reach].map(|corner| (corner / BUCKET_SIZE).floor().as_ivec2());
        let buckets = (low.y..=high.y)
            .flat_map(move |y| (low.x..=high.x).filter_map(move |x| self.buckets.get(&IVec2::new(x, y))));
        buckets
            .flatten()
            .map(|&index| &self.all[index])
            .filter(move |rim| rim.spot.point.truncate().distance_squared(point) <= reach * reach)
    }
}
