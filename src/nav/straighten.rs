//! Turns a corridor of polygons into a few straight legs that keep clear of corners.

use super::{Mesh, Spot, Surface, Terrain};
use crate::recast::PolyRef;
use glam::Vec2;

/// The room that a leg leaves at a corner, where there is that much, in units.
const CLEARANCE: f32 = 14.0;
/// Shortcuts are looked for over this many corners.
const MAX_SKIPPED: usize = 6;

/// The polygons that a search chose, and what it went round.
pub(super) struct Corridor<'a> {
    pub polys: &'a [PolyRef],
    pub is_shunned: &'a dyn Fn(PolyRef) -> bool,
}

/// Whether a leg stays on the mesh, on plain floor or on the floor that the search chose.
fn is_open(mesh: &Mesh, from: Spot, to: Spot, chosen: &Corridor) -> bool {
    let mut acceptable = true;
    let (end, _) = mesh.walk_over(from, to.point.truncate(), |poly| {
        let surface = mesh.surface(poly);
        let is_plain = Surface { terrain: surface.terrain - Terrain::SWITCHED, ..surface } == Surface::default();
        acceptable &= is_plain && !(chosen.is_shunned)(poly) || chosen.polys.contains(&poly);
    });
    acceptable && end.point.distance(to.point) < 4.0
}

/// Moves a corner away from what it bends round, at most to the middle of the passage.
fn widened(mesh: &Mesh, [before, corner, after]: [Spot; 3], chosen: &Corridor) -> Option<Spot> {
    let heading = |from: Spot, to: Spot| (to.point - from.point).truncate().normalize_or_zero();
    let (arriving, leaving) = (heading(before, corner), heading(corner, after));
    let outward: Vec2 = (arriving - leaving).try_normalize()?;
    let start = corner.point.truncate();
    let room = mesh.walk(corner, start + outward * CLEARANCE * 2.0).1 * CLEARANCE;
    let candidates =
        [room, room / 2.0, room / 4.0].into_iter().map(|distance| mesh.walk(corner, start + outward * distance).0);
    candidates
        .filter(|_| room > 0.5)
        .find(|&moved| is_open(mesh, before, moved, chosen) && is_open(mesh, moved, after, chosen))
}

pub(super) fn straighten(mesh: &Mesh, from: Spot, to: Spot, corridor: &Corridor) -> Vec<Spot> {
    let pulled = mesh.pull_string(from, to, corridor.polys);
    // The corridor follows tile borders, so its string has corners in open floor.
    let (mut corners, mut at) = (vec![from], 0);
    while at + 1 < pulled.len() {
        let mut further = (at + 2..pulled.len().min(at + MAX_SKIPPED + 2)).rev();
        at = further.find(|&next| is_open(mesh, pulled[at], pulled[next], corridor)).unwrap_or(at + 1);
        corners.push(pulled[at]);
    }
    for index in 1..corners.len() - 1 {
        corners[index] =
            widened(mesh, [corners[index - 1], corners[index], corners[index + 1]], corridor).unwrap_or(corners[index]);
    }
    corners
}
