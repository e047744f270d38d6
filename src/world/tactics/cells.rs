//! The floor as a graph of small cells, and the times that it takes to cross it.

use glam::{IVec2, Vec3};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// The number of a cell.
pub(crate) type Cell = usize;

/// For each cell, those that it leads to or is reached from, each with the seconds that this takes.
pub(super) type Steps = Vec<Vec<(Cell, f32)>>;

#[derive(Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Cells {
    /// The side of a square of the grid, in units.
    pub spacing: f32,
    /// Of each cell: a point on its floor, and whether that is one to stand on for a while.
    pub points: Vec<Vec3>,
    pub is_stand: Vec<bool>,
    pub ways_out: Steps,
    /// By square of the grid: the corners of the box of each piece of floor in it, and that piece's cell.
    pub(super) pieces: FxHashMap<IVec2, Vec<([Vec3; 2], Cell)>>,
}

/// The way from everywhere to one cell.
#[derive(PartialEq, Serialize, Deserialize)]
pub(crate) struct Course {
    pub goal: Cell,
    /// By cell. It is infinite where there is no way.
    pub seconds: Vec<f32>,
}

/// Each cell that `steps` lead to from the starts, with the time to it, the nearest first.
pub(super) fn flood(steps: &Steps, starts: impl IntoIterator<Item = Cell>) -> impl Iterator<Item = (Cell, f32)> {
    // Times are never negative, so their bits sort as they do.
    let mut open: BinaryHeap<_> = starts.into_iter().map(|cell| Reverse((0, cell))).collect();
    let mut done = FxHashSet::default();
    std::iter::from_fn(move || {
        let Reverse((bits, cell)) = std::iter::from_fn(|| open.pop()).find(|next| done.insert(next.0.1))?;
        let (seconds, onward) = (f32::from_bits(bits), steps[cell].iter().filter(|(next, _)| !done.contains(next)));
        open.extend(onward.map(|&(next, step)| Reverse(((seconds + step).to_bits(), next))));
        Some((cell, seconds))
    })
}

/// The same, by cell.
pub(super) fn times(steps: &Steps, starts: impl IntoIterator<Item = Cell>) -> Vec<f32> {
    let mut times = vec![f32::INFINITY; steps.len()];
    flood(steps, starts).for_each(|(cell, seconds)| times[cell] = seconds);
    times
}

pub(super) fn square_of(point: Vec3, spacing: f32) -> IVec2 {
    (point.truncate() / spacing).floor().as_ivec2()
}

impl Cells {
    pub fn all(&self) -> std::ops::Range<Cell> {
        0..self.points.len()
    }

    /// The cell under a point at the height of the feet or of the body, or else one beside it.
    pub fn at(&self, point: Vec3) -> Option<Cell> {
        const BODY_HEIGHT: f32 = 48.0;
        let square = square_of(point, self.spacing);
        let gaps_in = |square: IVec2| {
            let gap = move |[low, high]: [Vec3; 2]| point.clamp(low, high + Vec3::Z * BODY_HEIGHT).distance(point);
            self.pieces.get(&square).into_iter().flatten().map(move |&(corners, cell)| (gap(corners) as u32, cell))
        };
        let beside = || (0..9).flat_map(|next| gaps_in(square + IVec2::new(next % 3 - 1, next / 3 - 1))).min();
        gaps_in(square).min().filter(|&(gap, _)| gap < BODY_HEIGHT as u32 / 2).or_else(beside).map(|(_, cell)| cell)
    }

    /// Those within so many seconds' way of one, the nearest first.
    pub fn within(&self, from: Cell, seconds: f32) -> impl Iterator<Item = (Cell, f32)> {
        flood(&self.ways_out, [from]).take_while(move |&(_, way)| way <= seconds)
    }

    pub(super) fn ways_in(&self) -> Steps {
        let mut ways_in = vec![Vec::new(); self.points.len()];
        for (from, steps) in self.ways_out.iter().enumerate() {
            steps.iter().for_each(|&(to, seconds)| ways_in[to].push((from, seconds)));
        }
        ways_in
    }

    /// The best step along a course. There is none at its goal, or where it has no way.
    pub fn next(&self, from: Cell, course: &Course) -> Option<(Cell, f32)> {
        let onward = self.ways_out[from].iter().filter(|&&(to, _)| course.seconds[to] < course.seconds[from]);
        onward.copied().min_by_key(|&(to, step)| (step + course.seconds[to]).to_bits())
    }
}
