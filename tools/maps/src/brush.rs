//! Convex solids, as the planes that bound them.

use crate::Point;
use glam::{DVec3, IVec2, IVec3};

pub(crate) const EPSILON: f64 = 0.01;

/// The inside is behind it.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Plane {
    pub normal: DVec3,
    pub distance: f64,
}

impl Plane {
    fn through(point: DVec3, normal: DVec3) -> Self {
        Self { normal: normal.normalize(), distance: normal.normalize().dot(point) }
    }

    pub fn height_of(&self, point: DVec3) -> f64 {
        self.normal.dot(point) - self.distance
    }

    pub fn flipped(self) -> Self {
        Self { normal: -self.normal, distance: -self.distance }
    }
}

/// The values are those of a leaf.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fill {
    Solid = -2,
    Water = -3,
    Lava = -5,
}

#[derive(Debug, Clone)]
pub struct Brush {
    /// The six sides of its box are always among them, which keeps its edges square when it is grown.
    pub(crate) planes: Vec<Plane>,
    pub(crate) fill: Fill,
}

fn vector(point: Point) -> DVec3 {
    IVec3::from(point).as_dvec3()
}

/// The corners of the solid behind all of `planes`.
pub(crate) fn corners(planes: &[Plane]) -> Vec<DVec3> {
    let mut corners: Vec<DVec3> = Vec::new();
    for (i, a) in planes.iter().enumerate() {
        for (j, b) in planes[..i].iter().enumerate() {
            for c in &planes[..j] {
                let volume = a.normal.dot(b.normal.cross(c.normal));
                let point = (b.normal.cross(c.normal) * a.distance
                    + c.normal.cross(a.normal) * b.distance
                    + a.normal.cross(b.normal) * c.distance)
                    / volume;
                let is_corner = volume.abs() > 1e-6 && planes.iter().all(|plane| plane.height_of(point) < EPSILON);
                if is_corner && corners.iter().all(|known| known.distance(point) > EPSILON) {
                    corners.push(point);
                }
            }
        }
    }
    corners
}

impl Brush {
    pub fn block(min: Point, max: Point) -> Self {
        let sides = DVec3::AXES
            .into_iter()
            .flat_map(|axis| [Plane::through(vector(max), axis), Plane::through(vector(min), -axis)]);
        Self { planes: sides.collect(), fill: Fill::Solid }
    }

    /// A block whose top slopes up from its bottom, towards `uphill`: one of `[1, 0]`, `[0, -1]` and so on.
    pub fn ramp(min: Point, max: Point, uphill: [i32; 2]) -> Self {
        let (size, uphill) = (vector(max) - vector(min), IVec2::from(uphill).as_dvec2().extend(0.0));
        let mut brush = Self::block(min, max);
        brush
            .planes
            .push(Plane::through(vector(min) + size / 2.0, DVec3::Z * size.dot(uphill.abs()) - uphill * size.z));
        brush
    }

    /// A convex outline that runs anticlockwise, raised from `bottom` to `top`.
    pub fn prism(outline: &[[i32; 2]], bottom: i32, top: i32) -> Self {
        let outline: Vec<IVec2> = outline.iter().map(|&corner| corner.into()).collect();
        let (min, max) =
            outline.iter().fold((IVec2::MAX, IVec2::MIN), |(min, max), &corner| (min.min(corner), max.max(corner)));
        let mut brush = Self::block(min.extend(bottom).into(), max.extend(top).into());
        let slanting =
            outline.iter().zip(outline.iter().cycle().skip(1)).filter(|(from, to)| from.x != to.x && from.y != to.y);
        brush.planes.extend(
            slanting.map(|(&from, &to)| {
                Plane::through(from.extend(0).as_dvec3(), -(to - from).perp().extend(0).as_dvec3())
            }),
        );
        brush
    }

    pub fn filled_with(self, fill: Fill) -> Self {
        Self { fill, ..self }
    }

    /// Where the centre of a box with this half size overlaps the brush.
    pub(crate) fn grown(&self, half_size: DVec3) -> Self {
        let planes = self
            .planes
            .iter()
            .map(|plane| Plane { distance: plane.distance + plane.normal.abs().dot(half_size), ..*plane });
        Self { planes: planes.collect(), fill: self.fill }
    }
}
