//! The shapes that an operator draws.

use crate::map::{Bounds, Hull, MAX_COORDINATE};
use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

const MAX_CORNERS: usize = 1024;
/// Floor this near to a zone's top or bottom is in it, in units.
const HEIGHT_TOLERANCE: f32 = 1.0;

/// A shape seen from above.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Outline {
    /// It may be concave, and wound either way.
    Polygon(Vec<Vec2>),
    Circle {
        centre: Vec2,
        radius: f32,
    },
}

/// An outline, raised from `elevation` by `height`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Zone {
    pub outline: Outline,
    pub elevation: f32,
    pub height: f32,
}

/// Whether a segment meets the square of half-side `half` around the origin.
fn meets_square(from: Vec2, to: Vec2, half: f32) -> bool {
    let along = to - from;
    from.min(to).max_element() <= half
        && from.max(to).min_element() >= -half
        && along.perp_dot(from).abs() <= half * along.abs().element_sum()
}

impl Outline {
    /// Whether it overlaps the square of half-side `half` around `point`.
    fn overlaps(&self, point: Vec2, half: f32) -> bool {
        match self {
            Self::Circle { centre, radius } => ((*centre - point).abs() - half).max(Vec2::ZERO).length() <= *radius,
            Self::Polygon(corners) => {
                let mut edges =
                    corners.iter().zip(corners.iter().cycle().skip(1)).map(|(&from, &to)| (from - point, to - point));
                let crosses_ray = |(from, to): &(Vec2, Vec2)| {
                    (from.y > 0.0) != (to.y > 0.0) && from.perp_dot(*to) * (to.y - from.y) > 0.0
                };
                edges.clone().filter(crosses_ray).count() % 2 == 1
                    || half > 0.0 && edges.any(|(from, to)| meets_square(from, to, half))
            }
        }
    }
}

impl Zone {
    pub fn bounds(&self) -> Bounds {
        let flat = match &self.outline {
            Outline::Polygon(corners) => Bounds::of(corners.iter().map(|corner| corner.extend(self.elevation))),
            Outline::Circle { centre, radius } => {
                Bounds::around(centre.extend(self.elevation), Vec3::new(*radius, *radius, 0.0))
            }
        };
        Bounds { max: flat.max + Vec3::Z * self.height, ..flat }
    }

    /// Whether a body of `hull`, with its feet at `feet`, is in the zone or on top of it.
    pub fn holds(&self, feet: Vec3, hull: Hull) -> bool {
        let half = hull.half_size();
        let heights =
            self.elevation - half.z * 2.0 - HEIGHT_TOLERANCE..=self.elevation + self.height + HEIGHT_TOLERANCE;
        heights.contains(&feet.z) && self.outline.overlaps(feet.truncate(), half.x)
    }
}

pub(super) fn on_the_map(numbers: impl IntoIterator<Item = f32>) -> Result<(), &'static str> {
    if numbers.into_iter().all(|number| number.abs() <= MAX_COORDINATE) {
        Ok(())
    } else {
        Err("every number must be from -65536 to 65536")
    }
}

impl Zone {
    pub(super) fn checked(self) -> Result<Self, &'static str> {
        on_the_map([self.elevation, self.height])?;
        match &self.outline {
            _ if self.height < 0.0 => Err("`height` must not be negative"),
            Outline::Circle { radius, .. } if *radius <= 0.0 => Err("`radius` must be above zero"),
            Outline::Circle { centre, radius } => on_the_map([centre.x, centre.y, *radius]),
            Outline::Polygon(corners) if !(3..=MAX_CORNERS).contains(&corners.len()) => {
                Err("an outline needs from 3 to 1024 corners")
            }
            Outline::Polygon(corners)
                if corners.windows(2).all(|pair| (pair[0] - corners[0]).perp_dot(pair[1] - corners[0]) == 0.0) =>
            {
                Err("the outline's corners are all on one line")
            }
            Outline::Polygon(corners) => on_the_map(corners.iter().flat_map(Vec2::to_array)),
        }?;
        Ok(self)
    }
}
