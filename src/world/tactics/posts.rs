//! Where to stand, to hold a place against those who come by its lanes.

use super::HEAD;
use super::lanes::Lane;
use crate::map::Scene;
use crate::nav::{Graph, Mesh, Spot, Terrain};
use glam::{Vec2, Vec3};
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
use std::f32::consts::TAU;

const MAX_POSTS: usize = 6;
const MAX_CANDIDATES: usize = 160;
const RAYS: usize = 16;
/// In units.
const CANDIDATE_SPACING: f32 = 96.0;
const OPEN_DISTANCE: f32 = 320.0;
const SPACING: f32 = 140.0;
/// Only this many of a lane's last points are looked for.
const LANE_POINTS: usize = 28;
/// An enemy is best met this far off, in units.
const BEST_RANGE: f32 = 400.0;
/// What it counts for, in units, to be open to a second lane from another side, and to stand in a lane.
const FLANK_DRAWBACK: f32 = 350.0;
const IN_THE_WAY_DRAWBACK: f32 = 200.0;
/// The same for each direction in which its back is open, and for being straight ahead of whoever comes.
const OPEN_SIDE_DRAWBACK: f32 = 80.0;
const HEAD_ON_DRAWBACK: f32 = 600.0;
const SAME_VIEW_COSINE: f32 = 0.7;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Post {
    /// On the floor.
    pub at: Vec3,
    /// Where the head of someone who comes by a lane is first seen.
    pub watch: Vec3,
}

/// A post for each lane that can be watched from a spot, with how bad it is.
fn rate(scene: &Scene, at: Vec3, lanes: &[Lane]) -> Vec<Option<(f32, Post)>> {
    let eyes = at + HEAD;
    let way = |to: Vec3| (to - eyes).normalize_or_zero();
    let first_sight = |lane: &'_ Lane| {
        let points = &lane.points[lane.points.len().saturating_sub(LANE_POINTS)..];
        let first = points.iter().position(|&feet| scene.has_line_of_fire(eyes, feet + HEAD))?;
        let onward = points[(first + 3).min(points.len() - 1)] - points[first];
        Some((points[first] + HEAD, onward.normalize_or_zero()))
    };
    let sights: Vec<Option<(Vec3, Vec3)>> = lanes.iter().map(first_sight).collect();
    let is_in_the_way = lanes.iter().flat_map(|lane| &lane.points).any(|point| point.distance(at) < SPACING * 0.7);
    let rays = (0..RAYS).map(|ray| Vec2::from_angle(ray as f32 * TAU / RAYS as f32).extend(0.0));
    let open: Vec<Vec3> = rays.filter(|&ray| scene.has_line_of_fire(eyes, eyes + ray * OPEN_DISTANCE)).collect();
    let post = |(watch, heading): (Vec3, Vec3)| {
        let is_aside = |other: Vec3| other.dot(way(watch)) < SAME_VIEW_COSINE;
        let flanks = sights.iter().flatten().filter(|(other, _)| is_aside(way(*other))).count();
        let drawback = (watch.distance(eyes) - BEST_RANGE).abs() * 0.5
            + flanks as f32 * FLANK_DRAWBACK
            + open.iter().filter(|&&ray| is_aside(ray)).count() as f32 * OPEN_SIDE_DRAWBACK
            + (-heading.dot(way(watch))).clamp(0.0, 0.7) * HEAD_ON_DRAWBACK
            + if is_in_the_way { IN_THE_WAY_DRAWBACK } else { 0.0 };
        (drawback, Post { at, watch })
    };
    sights.iter().map(|sight| sight.map(post)).collect()
}

/// The middle of a polygon, and its corners, where there may be a wall at one's back.
fn stands_on(mesh: &Mesh, centre: Spot) -> impl Iterator<Item = Vec3> {
    let inside =
        move |corner: Vec3| mesh.nearest_on(centre.poly, corner.move_towards(centre.point, 8.0).truncate()).point;
    mesh.corners(centre.poly).map(inside).chain([centre.point])
}

impl Post {
    /// The best of those on the floor that `is_handy`. The lanes take turns, so that any first few cover them all.
    pub fn all_for(graph: &Graph, scene: &Scene, lanes: &[Lane], is_handy: impl Fn(Spot) -> bool) -> Vec<Self> {
        let (mesh, unfit) = (graph.mesh, Terrain::CROUCH | Terrain::WATER | Terrain::CLIFF);
        let is_fit = |&spot: &Spot| graph.is_fit_to_visit(spot) && !mesh.surface(spot.poly).terrain.intersects(unfit);
        let mut spots: Vec<Spot> =
            mesh.polys().map(|poly| mesh.centre(poly)).filter(|&it| is_handy(it)).filter(is_fit).collect();
        spots.sort_by(|a, b| mesh.area(b.poly).total_cmp(&mesh.area(a.poly)));
        let mut cells = FxHashSet::default();
        let stands = spots.into_iter().flat_map(|spot| stands_on(mesh, spot));
        let stands =
            stands.filter(|&at| cells.insert((at / CANDIDATE_SPACING).floor().as_ivec3())).take(MAX_CANDIDATES);
        let rated: Vec<_> = stands.map(|at| rate(scene, at, lanes)).collect();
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
