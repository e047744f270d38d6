//! Samples floor polygons on a tile's grid.

use super::field::{Field, Sample};
use super::judge::Judge;
use super::source::{Source, Support};
use crate::nav::{cell_centre, cell_of};
use crate::recast::CELL_SIZE;
use glam::{IVec2, Vec2};

/// Maps are built on whole units. Sampling just beside them keeps a cell's centre off any wall.
const JITTER: Vec2 = Vec2::new(0.043, 0.067);
/// A piece of floor thinner than this is no use, in units.
const SLIVER: f32 = 0.2;

/// The stretch of x that a convex polygon covers between two values of y.
fn span(corners: &[Vec2], low: f32, high: f32) -> Option<[f32; 2]> {
    let (mut left, mut right) = (f32::INFINITY, f32::NEG_INFINITY);
    for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        if from.y.max(to.y) >= low && from.y.min(to.y) <= high {
            let x_at = |end: Vec2| {
                if from.y == to.y {
                    end.x
                } else {
                    from.x + (to.x - from.x) * (end.y.clamp(low, high) - from.y) / (to.y - from.y)
                }
            };
            (left, right) = (left.min(x_at(from)).min(x_at(to)), right.max(x_at(from)).max(x_at(to)));
        }
    }
    (left <= right).then_some([left, right])
}

/// A point of the polygon in a cell whose centre it misses.
fn point_within(corners: &[Vec2], cell: IVec2) -> Option<Vec2> {
    let (low, high) = (cell.as_vec2() * CELL_SIZE, (cell + 1).as_vec2() * CELL_SIZE);
    let (bottom, top) =
        corners.iter().fold((high.y, low.y), |(bottom, top), corner| (bottom.min(corner.y), top.max(corner.y)));
    let (bottom, top) = (bottom.max(low.y), top.min(high.y));
    [0.5, 0.15, 0.85].into_iter().filter(|_| top - bottom > SLIVER).find_map(|share| {
        let y = bottom + (top - bottom) * share;
        let [left, right] = span(corners, y, y)?;
        (right.min(high.x) - left.max(low.x) > SLIVER)
            .then(|| Vec2::new(left.max(low.x).midpoint(right.min(high.x)), y))
    })
}

/// Cell centres come first. Then cells that have floor only off their centres are filled in, because a doorway
/// 34 units wide is just 2 units wide in the hull.
pub(super) fn sample(tile: IVec2, sources: &[&Source], judge: &Judge) -> Field {
    let mut field = Field::new(tile);
    let (first, last) = field.cell_range();
    for is_centred in [true, false] {
        for source in sources.iter().filter(|source| is_centred || source.support != Support::Water) {
            let corners: Vec<Vec2> = source.floor.corners.iter().map(|corner| corner.truncate()).collect();
            let rows = corners.iter().map(|&corner| cell_of(corner).y);
            for y in rows.clone().min().unwrap_or(0).max(first.y)..=rows.max().unwrap_or(0).min(last.y) {
                let middle = cell_centre(IVec2::new(0, y)).y + JITTER.y;
                let reach = if is_centred { 0.0 } else { CELL_SIZE / 2.0 };
                let Some([left, right]) = span(&corners, middle - reach, middle + reach) else { continue };
                for x in cell_of(Vec2::X * left).x.max(first.x)..=cell_of(Vec2::X * right).x.min(last.x) {
                    let (cell, centre) = (IVec2::new(x, y), cell_centre(IVec2::new(x, y)) + JITTER);
                    let point = match is_centred {
                        true => Some(centre).filter(|centre| (left..=right).contains(&centre.x)),
                        false if field.has_floor_near(cell, source.floor.height_at(centre.x, centre.y)) => None,
                        false => point_within(&corners, cell),
                    };
                    let Some(feet) = point.map(|point| point.extend(source.floor.height_at(point.x, point.y))) else {
                        continue;
                    };
                    if let Some(surface) = judge.surface_at(feet, source.support) {
                        field.add(Sample::new(cell, feet, surface, is_centred));
                    }
                }
            }
        }
    }
    field
}
