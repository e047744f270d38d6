//! Recovers the floors of a hull, and the surfaces of liquids, as exact convex polygons.

use super::bsp::{Bsp, MAX_COORDINATE, Node};
use super::{Bounds, Brush, Contents, Hull, WALKABLE_NORMAL_Z};
use glam::{DVec3, Vec3};

/// How far above and below a plane its two sides are looked at, in units.
const SIDE_OFFSET: f64 = 0.02;
/// Corners cut and pieces kept for one model. A small tree can describe billions, and a bake cannot be stopped here.
const MAX_WORK: usize = 200_000_000;
/// What a piece counts for, so that there are never over 500,000.
const WORK_OF_A_PIECE: usize = 400;

/// A convex piece of upward-facing surface, in world coordinates.
#[derive(Debug, Clone)]
pub struct Floor {
    pub corners: Vec<Vec3>,
    pub normal: Vec3,
}

impl Floor {
    pub fn height_at(&self, x: f32, y: f32) -> f32 {
        let corner = self.corners[0];
        corner.z - (self.normal.x * (x - corner.x) + self.normal.y * (y - corner.y)) / self.normal.z
    }
}

/// The part of `polygon` where `height` is not negative.
fn clipped(polygon: &[DVec3], height: impl Fn(DVec3) -> f64) -> Vec<DVec3> {
    let mut kept = Vec::with_capacity(polygon.len() + 1);
    for (index, &corner) in polygon.iter().enumerate() {
        let next = polygon[(index + 1) % polygon.len()];
        let (from, to) = (height(corner), height(next));
        if from >= 0.0 {
            kept.push(corner);
        }
        if (from >= 0.0) != (to >= 0.0) {
            kept.push(corner.lerp(next, from / (from - to)));
        }
    }
    kept
}

fn side_of(node: &Node, side: usize, offset: DVec3) -> impl Fn(DVec3) -> f64 {
    let (normal, distance) = (node.normal.as_dvec3(), f64::from(node.distance));
    move |point| (normal.dot(point + offset) - distance) * if side == 0 { 1.0 } else { -1.0 }
}

struct Search<'a> {
    bsp: &'a Bsp,
    brush: &'a Brush,
    /// Whether the contents under a surface make it one that is wanted.
    supports: fn(Contents) -> bool,
    /// Everything of the model lies inside.
    limits: Bounds,
    ancestors: Vec<(&'a Node, usize)>,
    found: Vec<Floor>,
    work: usize,
}

impl Search<'_> {
    fn visit(&mut self, index: i32) {
        let (Ok(index), ..=MAX_WORK) = (usize::try_from(index), self.work) else { return };
        let node = &self.bsp.nodes[index];
        let normal = self.brush.direction_to_world(node.normal);
        if normal.z.abs() >= WALKABLE_NORMAL_Z {
            self.collect(node, usize::from(normal.z < 0.0), normal * normal.z.signum());
        }
        for side in 0..2 {
            self.ancestors.push((node, side));
            self.visit(node.children[side]);
            self.ancestors.pop();
        }
    }

    fn collect(&mut self, node: &Node, upper_side: usize, world_normal: Vec3) {
        let normal = node.normal.as_dvec3();
        let (across, along) = normal.normalize().any_orthonormal_pair();
        let centre = normal * f64::from(node.distance) / normal.length_squared();
        let size = f64::from(MAX_COORDINATE) * 2.0;
        let mut polygon: Vec<_> = [across + along, along - across, -across - along, across - along]
            .map(|corner| centre + corner * size)
            .into();
        for &(ancestor, side) in self.ancestors.iter().rev() {
            self.work += polygon.len() + 1;
            polygon = clipped(&polygon, side_of(ancestor, side, DVec3::ZERO));
        }
        for axis in 0..3 {
            polygon = clipped(&polygon, |point| point[axis] - f64::from(self.limits.min[axis]));
            polygon = clipped(&polygon, |point| f64::from(self.limits.max[axis]) - point[axis]);
        }
        let up = normal * if upper_side == 0 { SIDE_OFFSET } else { -SIDE_OFFSET };
        let (mut open, mut supported) = (Vec::new(), Vec::new());
        let supports = self.supports;
        self.sift(
            node.children[upper_side],
            polygon,
            up,
            &|contents| contents != Contents::Solid && !supports(contents),
            &mut open,
        );
        for piece in open {
            self.sift(node.children[1 - upper_side], piece, -up, &supports, &mut supported);
        }
        for piece in supported {
            let corners = piece.iter().map(|corner| self.brush.to_world(corner.as_vec3())).collect();
            self.found.push(Floor { corners, normal: world_normal });
        }
    }

    /// Cuts a polygon by a subtree, and keeps the pieces that, moved by `offset`, lie in wanted contents.
    fn sift(
        &mut self,
        index: i32,
        polygon: Vec<DVec3>,
        offset: DVec3,
        wanted: &dyn Fn(Contents) -> bool,
        kept: &mut Vec<Vec<DVec3>>,
    ) {
        if polygon.len() < 3 || self.work > MAX_WORK {
            return;
        }
        self.work += polygon.len() * 2;
        match usize::try_from(index) {
            Ok(index) => {
                let node = &self.bsp.nodes[index];
                for side in 0..2 {
                    self.sift(
                        node.children[side],
                        clipped(&polygon, side_of(node, side, offset)),
                        offset,
                        wanted,
                        kept,
                    );
                }
            }
            Err(_) if wanted(Contents::from_code(index)) => {
                self.work += WORK_OF_A_PIECE;
                kept.push(polygon);
            }
            Err(_) => {}
        }
    }
}

impl Bsp {
    /// Where the centre of `hull` rests on a placed model. `None` if it has far more floors than any map.
    pub fn floors(&self, brush: &Brush, hull: Hull) -> Option<Vec<Floor>> {
        self.surfaces(brush, hull, |contents| contents == Contents::Solid)
    }

    /// The tops of the liquids in a placed model.
    pub fn liquid_surfaces(&self, brush: &Brush) -> Option<Vec<Floor>> {
        // A liquid entity may be built of any brushes, as its `skin` says what is in them.
        let is_filled: fn(Contents) -> bool = match brush.model {
            0 => Contents::is_liquid,
            _ => |contents| contents != Contents::Empty,
        };
        self.surfaces(brush, Hull::Point, is_filled)
    }

    fn surfaces(&self, brush: &Brush, hull: Hull, supports: fn(Contents) -> bool) -> Option<Vec<Floor>> {
        let model = &self.models[brush.model];
        let limits = model.bounds.grown(hull.half_size() + 8.0);
        let mut search =
            Search { bsp: self, brush, supports, limits, ancestors: Vec::new(), found: Vec::new(), work: 0 };
        search.visit(model.roots[hull as usize]);
        (search.work <= MAX_WORK).then_some(search.found)
    }
}
