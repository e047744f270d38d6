//! The floor samples of one tile and its border, and how they join.

use super::judge::{HOVER, Judge};
use super::ledges;
use super::source::{BORDER_CELLS, NARROW_WIDTH};
use crate::nav::{Surface, Terrain, cell_centre};
use crate::recast::{CELL_HEIGHT, CELL_SIZE, SIDES, TILE_CELLS};
use glam::{IVec2, Vec3};

const SIDE_CELLS: i32 = TILE_CELLS + 2 * BORDER_CELLS;
/// No solid in a hull is thinner than 36 units, so samples nearer than this in one cell are one floor.
const MIN_FLOOR_GAP: f32 = 34.0;
/// The hull lets a player overhang a ledge until the last unit, so this many cells are taken off each.
const LEDGE_MARGIN_CELLS: usize = 2;

#[derive(Debug, Clone)]
pub(super) struct Sample {
    pub cell: IVec2,
    pub feet: Vec3,
    pub surface: Surface,
    /// Otherwise the floor misses the cell's centre.
    is_centred: bool,
    pub is_kept: bool,
    /// The sample that one can walk to on each of `SIDES`.
    pub joined: [Option<u32>; 4],
    next_in_cell: Option<u32>,
}

impl Sample {
    pub fn new(cell: IVec2, feet: Vec3, surface: Surface, is_centred: bool) -> Self {
        Self { cell, feet, surface, is_centred, is_kept: true, joined: [None; 4], next_in_cell: None }
    }
}

pub(super) struct Field {
    /// The tile's own first cell.
    pub origin: IVec2,
    pub samples: Vec<Sample>,
    first_in_cell: Vec<Option<u32>>,
}

/// Whether a player gets from one sample to the next: straight, over the step, or round a corner.
fn is_passable(judge: &Judge, from: &Sample, to: &Sample) -> bool {
    if from.is_centred && to.is_centred && (from.feet.z - to.feet.z).abs() < 0.1 {
        return true;
    }
    let [start, end] = [from.feet, to.feet].map(|feet| feet + HOVER + judge.hull.lift());
    let is_clear = |start: Vec3, end: Vec3| judge.scene.trace(judge.hull, start, end).is_clear();
    let is_clear_at = |z: f32| {
        let (start, end) = (start.with_z(z), end.with_z(z));
        is_clear(start, end)
            || [start.with_x(end.x), start.with_y(end.y)]
                .into_iter()
                .any(|corner| is_clear(start, corner) && is_clear(corner, end))
    };
    is_clear(start, end) || is_clear_at(start.z.max(end.z)) || is_clear_at(start.z.max(end.z) + 3.0)
}

impl Field {
    pub fn new(tile: IVec2) -> Self {
        Self {
            origin: tile * TILE_CELLS,
            samples: Vec::new(),
            first_in_cell: vec![None; (SIDE_CELLS * SIDE_CELLS) as usize],
        }
    }

    /// The first and last cell, border included.
    pub fn cell_range(&self) -> (IVec2, IVec2) {
        (self.origin - BORDER_CELLS, self.origin + TILE_CELLS + BORDER_CELLS - 1)
    }

    fn slot(&self, cell: IVec2) -> Option<usize> {
        let local = cell - self.origin + BORDER_CELLS;
        (local.min_element() >= 0 && local.max_element() < SIDE_CELLS)
            .then_some((local.x + local.y * SIDE_CELLS) as usize)
    }

    fn in_cell(&self, cell: IVec2) -> impl Iterator<Item = usize> {
        let first = self.slot(cell).and_then(|slot| self.first_in_cell[slot]);
        std::iter::successors(first, |&index| self.samples[index as usize].next_in_cell)
            .map(|index| index as usize)
            .filter(|&index| self.samples[index].is_kept)
    }

    fn near(&self, cell: IVec2, height: f32, within: f32) -> Option<usize> {
        self.in_cell(cell).find(|&index| (self.samples[index].feet.z - height).abs() <= within)
    }

    pub fn has_floor_near(&self, cell: IVec2, height: f32) -> bool {
        self.near(cell, height, MIN_FLOOR_GAP).is_some()
    }

    /// Of two floors in one place, such as a lift and the pit that it rests in, the higher is kept.
    /// Where they are flush, the one that needs no mover is.
    pub fn add(&mut self, mut sample: Sample) {
        let rank = |sample: &Sample| sample.feet.z + if sample.surface.need.is_none() { 1.0 } else { 0.0 };
        while let Some(rival) = self.near(sample.cell, sample.feet.z, MIN_FLOOR_GAP) {
            if rank(&self.samples[rival]) >= rank(&sample) {
                return;
            }
            self.samples[rival].is_kept = false;
        }
        if let Some(slot) = self.slot(sample.cell) {
            sample.next_in_cell = self.first_in_cell[slot].replace(self.samples.len() as u32);
            self.samples.push(sample);
        }
    }

    /// Joins the neighbours that a player can walk between. Recast will join any two of about the same height, so
    /// where that would be wrong, one of them goes.
    pub fn join(&mut self, judge: &Judge) {
        let mut doomed = Vec::new();
        for index in 0..self.samples.len() {
            for side in [1, 2] {
                let here = &self.samples[index];
                let other = self.near(here.cell + SIDES[side], here.feet.z, judge.step_size + 2.0 * CELL_HEIGHT);
                let Some(other) = other.filter(|_| here.is_kept) else { continue };
                let there = &self.samples[other];
                if (here.feet.z - there.feet.z).abs() <= judge.step_size + 0.01 && is_passable(judge, here, there) {
                    self.samples[index].joined[side] = Some(other as u32);
                    self.samples[other].joined[(side + 2) % 4] = Some(index as u32);
                } else {
                    doomed.push(if (here.is_centred, there.feet.z) < (there.is_centred, here.feet.z) {
                        index
                    } else {
                        other
                    });
                }
            }
        }
        self.remove(&doomed);
    }

    fn remove(&mut self, doomed: &[usize]) {
        for &index in doomed {
            self.samples[index].is_kept = false;
            for (side, other) in std::mem::take(&mut self.samples[index].joined).into_iter().enumerate() {
                if let Some(other) = other {
                    self.samples[other as usize].joined[(side + 2) % 4] = None;
                }
            }
        }
    }

    /// The sides on which the floor ends in the open.
    fn ledge_sides(&self, judge: &Judge, sample: &Sample) -> impl Iterator<Item = usize> {
        let is_open = |cell: IVec2| {
            let lift = HOVER + judge.hull.lift();
            self.slot(cell).is_some()
                && judge
                    .scene
                    .trace(judge.hull, sample.feet + lift, cell_centre(cell).extend(sample.feet.z) + lift)
                    .is_clear()
        };
        (0..4)
            .filter(move |&side| sample.is_kept && sample.joined[side].is_none() && is_open(sample.cell + SIDES[side]))
    }

    /// Marks a band along each cliff, and narrow floor from side to side.
    fn mark_ledges(&mut self, judge: &Judge, ledges: &[(usize, usize)]) {
        let mut cliff = Vec::new();
        for &(index, side) in ledges {
            if self.samples[index].surface.terrain.contains(Terrain::WATER) {
                continue;
            }
            let marks = ledges::marks(judge, self.samples[index].feet, SIDES[side].as_vec2().extend(0.0));
            cliff.extend(marks.contains(Terrain::CLIFF).then_some(index));
            let mut next = marks.contains(Terrain::PRECISE).then_some(index);
            for _ in 0..(NARROW_WIDTH / CELL_SIZE) as usize {
                let Some(sample) = next.map(|index| &mut self.samples[index]) else { break };
                sample.surface.terrain |= Terrain::PRECISE;
                next = sample.joined[(side + 2) % 4].map(|index| index as usize);
            }
        }
        let mut is_marked = vec![false; self.samples.len()];
        for _ in 0..BORDER_CELLS {
            cliff.retain(|&index| !std::mem::replace(&mut is_marked[index], true));
            cliff.iter().for_each(|&index| self.samples[index].surface.terrain |= Terrain::CLIFF);
            cliff = self.neighbours(&cliff);
        }
    }

    fn neighbours(&self, indices: &[usize]) -> Vec<usize> {
        indices.iter().flat_map(|&index| self.samples[index].joined).flatten().map(|index| index as usize).collect()
    }

    /// Marks the ledges and takes a margin off each, and then cuts out the operator's obstructions.
    pub fn trim(&mut self, judge: &Judge) {
        let all = 0..self.samples.len();
        let sides = |index: usize| self.ledge_sides(judge, &self.samples[index]).map(move |side| (index, side));
        let ledges: Vec<(usize, usize)> = all.clone().flat_map(sides).collect();
        self.mark_ledges(judge, &ledges);
        let mut edge: Vec<usize> = ledges.into_iter().map(|(index, _)| index).collect();
        for _ in 0..LEDGE_MARGIN_CELLS {
            let behind = self.neighbours(&edge);
            self.remove(&std::mem::replace(&mut edge, behind));
        }
        let is_unwanted = |sample: &Sample| self.is_needless_fringe(sample) || judge.is_obstructed(sample.feet);
        let unwanted: Vec<usize> = all.filter(|&index| is_unwanted(&self.samples[index])).collect();
        self.remove(&unwanted);
    }

    /// A cell that is mostly wall is needed in a narrow gap and at its mouth. Beside open floor it would only put the
    /// mesh's edge inside the wall.
    fn is_needless_fringe(&self, sample: &Sample) -> bool {
        let next = |sample: &Sample, side: usize| sample.joined[side].map(|index| &self.samples[index as usize]);
        let is_in_a_gap = |other: &Sample| {
            !other.is_centred && (0..4).filter_map(|side| next(other, side)).all(|beyond| !beyond.is_centred)
        };
        let is_open = |side| {
            next(sample, side)
                .is_some_and(|first| first.is_centred && next(first, side).is_some_and(|second| second.is_centred))
        };
        !sample.is_centred
            && (0..4).any(|side| is_open(side) && sample.joined[(side + 2) % 4].is_none())
            && !(0..4).filter_map(|side| next(sample, side)).any(is_in_a_gap)
    }
}
