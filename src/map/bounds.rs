//! Axis-aligned boxes and segments.

use glam::Vec3;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Bounds {
    pub min: Vec3,
    pub max: Vec3,
}

impl Bounds {
    /// Contains nothing, and is the neutral element of `union`.
    pub const EMPTY: Self = Self { min: Vec3::INFINITY, max: Vec3::NEG_INFINITY };

    pub fn new(corner: impl Into<Vec3>, opposite: impl Into<Vec3>) -> Self {
        let (corner, opposite) = (corner.into(), opposite.into());
        Self { min: corner.min(opposite), max: corner.max(opposite) }
    }

    pub fn around(centre: Vec3, half_size: Vec3) -> Self {
        Self { min: centre - half_size, max: centre + half_size }
    }

    pub fn of(points: impl IntoIterator<Item = Vec3>) -> Self {
        points.into_iter().fold(Self::EMPTY, |bounds, point| bounds.union(Self { min: point, max: point }))
    }

    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub fn grown(self, margin: Vec3) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    pub fn moved(self, offset: Vec3) -> Self {
        Self { min: self.min + offset, max: self.max + offset }
    }

    pub fn centre(self) -> Vec3 {
        (self.min + self.max) / 2.0
    }

    pub fn size(self) -> Vec3 {
        self.max - self.min
    }

    pub fn contains(self, point: Vec3) -> bool {
        self.touches(Self { min: point, max: point })
    }

    pub fn touches(self, other: Self) -> bool {
        // One branch in place of six, which the processor cannot predict.
        (self.min.to_vec3a().cmple(other.max.to_vec3a()) & other.min.to_vec3a().cmple(self.max.to_vec3a())).all()
    }

    pub fn nearest_point(self, point: Vec3) -> Vec3 {
        point.max(self.min).min(self.max)
    }

    pub fn distance(self, point: Vec3) -> f32 {
        self.nearest_point(point).distance(point)
    }

    pub fn corners(self) -> impl Iterator<Item = Vec3> {
        (0..8).map(move |bits| {
            Vec3::select(glam::BVec3::new(bits & 1 != 0, bits & 2 != 0, bits & 4 != 0), self.max, self.min)
        })
    }
}

/// The point of a segment that is nearest to `point`.
pub fn nearest_on_segment(from: Vec3, to: Vec3, point: Vec3) -> Vec3 {
    from.lerp(to, ((point - from).dot(to - from) / from.distance_squared(to).max(1e-6)).clamp(0.0, 1.0))
}
