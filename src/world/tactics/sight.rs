//! Which cells see which, from head to head, and on which sides each has cover.

use super::HEAD;
use super::cells::{Cell, Cells};
use crate::map::Scene;
use crate::movement::compass;
use serde::{Deserialize, Serialize};

/// Nothing further off counts as seen, in units. It keeps the work in line with the floor's area.
const SIGHT_RANGE: f32 = 2600.0;
/// A wall this near, at the height of the head, is cover. In units.
const COVER_DISTANCE: f32 = 72.0;

#[derive(PartialEq, Serialize, Deserialize)]
pub(crate) struct SightLines {
    /// A row of bits for each cell.
    pub(super) rows: Vec<Vec<u8>>,
    /// By cell: how many cells it sees, and on how many of its eight sides it has cover.
    pub exposure: Vec<u16>,
    pub cover: Vec<u8>,
}

impl SightLines {
    /// `None` once it is no longer wanted.
    pub(super) fn new(cells: &Cells, scene: &Scene, is_wanted: &dyn Fn() -> bool) -> Option<Self> {
        let mut rows = vec![vec![0_u8; cells.points.len().div_ceil(8)]; cells.points.len()];
        for (from, &here) in cells.points.iter().enumerate() {
            is_wanted().then_some(())?;
            let near = cells.points[..=from].iter().enumerate().filter(|(_, there)| there.distance(here) < SIGHT_RANGE);
            for (to, _) in near.filter(|&(_, &there)| scene.has_line_of_fire(here + HEAD, there + HEAD)) {
                rows[from][to / 8] |= 1 << (to % 8);
                rows[to][from / 8] |= 1 << (from % 8);
            }
        }
        let walls = |&feet: &glam::Vec3| {
            let ends = compass().map(|way| feet + HEAD + way.extend(0.0) * COVER_DISTANCE);
            ends.filter(|&end| !scene.has_line_of_fire(feet + HEAD, end)).count() as u8
        };
        let exposure = rows.iter().map(|row| row.iter().map(|bits| bits.count_ones() as u16).sum()).collect();
        Some(Self { rows, exposure, cover: cells.points.iter().map(walls).collect() })
    }

    pub fn sees(&self, from: Cell, to: Cell) -> bool {
        self.view_from(from)(to)
    }

    /// `sees`, for many questions about one cell.
    pub fn view_from(&self, from: Cell) -> impl Fn(Cell) -> bool {
        let row = self.rows[from].as_slice();
        move |to| row[to / 8] & 1 << (to % 8) != 0
    }

    pub fn seen_from(&self, from: Cell) -> impl Iterator<Item = Cell> + Clone {
        let bytes = self.rows[from].iter().enumerate().filter(|&(_, &bits)| bits != 0);
        bytes.flat_map(|(byte, &bits)| (0..8).filter(move |bit| bits & 1 << bit != 0).map(move |bit| byte * 8 + bit))
    }
}
