//! Divides space by the brushes' planes until every leaf has one filling.

use crate::brush::{Brush, EPSILON, Fill, Plane, corners};
use glam::DVec3;

/// The best of this many planes is chosen for each split.
const CANDIDATES: usize = 24;

pub(crate) enum Tree {
    Leaf(Option<Fill>),
    /// In front of the plane, and behind it.
    Split(Plane, Box<[Tree; 2]>),
}

/// The part of a brush that is in one cell of the tree.
struct Piece {
    /// Each plane, and whether the tree has split on it already.
    planes: Vec<(Plane, bool)>,
    corners: Vec<DVec3>,
    fill: Fill,
}

impl Piece {
    fn new(mut planes: Vec<(Plane, bool)>, fill: Fill) -> Self {
        let corners = corners(&planes.iter().map(|(plane, _)| *plane).collect::<Vec<_>>());
        planes.retain(|(plane, _)| {
            corners.iter().filter(|&&corner| plane.height_of(corner).abs() < EPSILON).count() >= 3
        });
        Self { planes, corners, fill }
    }

    fn unused_planes(&self) -> impl Iterator<Item = Plane> {
        self.planes.iter().filter(|(_, is_used)| !is_used).map(|(plane, _)| *plane)
    }

    fn reaches_in_front_of(&self, plane: Plane) -> bool {
        self.corners.iter().any(|&corner| plane.height_of(corner) > EPSILON)
    }

    fn behind(&self, cut: Plane) -> Option<Self> {
        let is_the_cut =
            |plane: &Plane| plane.normal.distance(cut.normal) < 1e-6 && (plane.distance - cut.distance).abs() < EPSILON;
        let others = self.planes.iter().copied().filter(|(plane, _)| !is_the_cut(plane));
        self.reaches_in_front_of(cut.flipped()).then(|| Self::new(others.chain([(cut, true)]).collect(), self.fill))
    }
}

fn divide(pieces: Vec<Piece>) -> Tree {
    let mut filling = pieces.iter().filter(|piece| piece.unused_planes().next().is_none()).map(|piece| piece.fill);
    let planes: Vec<Plane> = pieces.iter().flat_map(Piece::unused_planes).collect();
    if filling.clone().any(|fill| fill == Fill::Solid) {
        return Tree::Leaf(Some(Fill::Solid));
    }
    let larger_side = |plane: &Plane| {
        let [front, back] =
            [*plane, plane.flipped()].map(|side| pieces.iter().filter(|piece| piece.reaches_in_front_of(side)).count());
        front.max(back) * 2 + front.min(back)
    };
    let Some(plane) = planes.iter().copied().step_by(planes.len() / CANDIDATES + 1).min_by_key(larger_side) else {
        return Tree::Leaf(filling.next());
    };
    // The engine takes a plane that is square to an axis to face the positive way.
    let plane = if plane.normal.max_element() < -plane.normal.min_element() { plane.flipped() } else { plane };
    Tree::Split(
        plane,
        Box::new(
            [plane.flipped(), plane].map(|cut| divide(pieces.iter().filter_map(|piece| piece.behind(cut)).collect())),
        ),
    )
}

impl Tree {
    pub fn of(brushes: impl Iterator<Item = Brush>) -> Self {
        divide(
            brushes
                .map(|brush| Piece::new(brush.planes.iter().map(|&plane| (plane, false)).collect(), brush.fill))
                .collect(),
        )
    }
}
