//! Where to stand, to hold a place against those who come by its lanes.

use super::Lane;
use crate::map::Scene;
use crate::nav::{Graph, Spot, Terrain};
use glam::Vec3;

const MAX_POSTS: usize = 6;
const MAX_CANDIDATES: usize = 64;
/// In units.
const SPACING: f32 = 140.0;
const EYE_HEIGHT: f32 = 56.0;
/// Only this many of a lane's last points are looked for.
const LANE_POINTS: usize = 28;
/// An enemy is best met this far off, in units.
const BEST_RANGE: f32 = 550.0;
/// What it counts for, in units, to be open to a second lane from another side, and to stand in a lane.
const FLANK_DRAWBACK: f32 = 350.0;
const IN_THE_WAY_DRAWBACK: f32 = 200.0;
const SAME_VIEW_COSINE: f32 = 0.7;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Post {
    /// On the floor.
    pub at: Vec3,
    /// Where the head of someone who comes by a lane is first seen.
    pub watch: Vec3,
}

/// A post for each lane that can be watched from a spot, with how bad it is.
fn rate(scene: &Scene, at: Vec3, lanes: &[Lane]) -> Vec<Option<(f32, Post)>> {
    let eyes = at + Vec3::Z * EYE_HEIGHT;
    let first_sight = |lane: &Lane| {
        let heads = lane.points.iter().rev().take(LANE_POINTS).rev().map(|&feet| feet + Vec3::Z * EYE_HEIGHT);
        heads.into_iter().find(|&head| scene.has_line_of_fire(eyes, head))
    };
    let sights: Vec<Option<Vec3>> = lanes.iter().map(first_sight).collect();
    let is_in_the_way = lanes.iter().flat_map(|lane| &lane.points).any(|point| point.distance(at) < SPACING * 0.7);
    let way = |to: Vec3| (to - eyes).normalize_or_zero();
    let post = |watch: Vec3| {
        let flanks = sights.iter().flatten().filter(|&&other| way(other).dot(way(watch)) < SAME_VIEW_COSINE).count();
        let drawback = (watch.distance(eyes) - BEST_RANGE).abs() * 0.5
            + flanks as f32 * FLANK_DRAWBACK
            + if is_in_the_way { IN_THE_WAY_DRAWBACK } else { 0.0 };
        (drawback, Post { at, watch })
    };
    sights.iter().map(|sight| sight.map(post)).collect()
}

impl Post {
    /// The best of those on the floor that `is_handy`. The lanes take turns, so that any first few cover them all.
    pub fn all_for(graph: &Graph, scene: &Scene, lanes: &[Lane], is_handy: impl Fn(Spot) -> bool) -> Vec<Self> {
        let (mesh, unfit) = (graph.mesh, Terrain::CROUCH | Terrain::WATER | Terrain::CLIFF);
        let is_fit = |&spot: &Spot| graph.is_fit_to_visit(spot) && !mesh.surface(spot.poly).terrain.intersects(unfit);
        let mut spots: Vec<Spot> =
            mesh.polys().map(|poly| mesh.centre(poly)).filter(|&it| is_handy(it)).filter(is_fit).collect();
        spots.sort_by(|a, b| mesh.area(b.poly).total_cmp(&mesh.area(a.poly)));
        let rated: Vec<_> = spots.iter().take(MAX_CANDIDATES).map(|spot| rate(scene, spot.point, lanes)).collect();
        let mut posts: Vec<Self> = Vec::new();
        for lane in (0..lanes.len()).cycle().take(MAX_POSTS) {
            let free = rated.iter().filter_map(|by_lane| by_lane[lane]);
            let free = free.filter(|(_, post)| posts.iter().all(|other| other.at.distance(post.at) > SPACING));
            let best = free.min_by(|a, b| a.0.total_cmp(&b.0));
            posts.extend(best.map(|(_, post)| post));
        }
        posts
    }
}
