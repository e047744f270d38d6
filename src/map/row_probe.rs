//! The world's contents at points that come row by row, as a bake samples them. Most lie in the leaf of the one before.

use super::{Bsp, Contents, Hull};
use glam::Vec3;
use std::cell::Cell;

/// A point is asked about at a few heights before the next one is.
const ROWS: usize = 6;
/// More than the rounding of a height over a plane, in units.
const MARGIN: f32 = 0.03;

/// A stretch along x that is all in one leaf.
#[derive(Clone, Copy)]
struct Run {
    row: (Hull, f32, f32),
    ends: [f32; 2],
    contents: Contents,
}

/// It belongs to one BSP.
#[derive(Default)]
pub(crate) struct RowProbe {
    runs: [Cell<Option<Run>>; ROWS],
    oldest: Cell<usize>,
}

fn run_through(bsp: &Bsp, hull: Hull, point: Vec3) -> Run {
    let (mut index, mut reaches) = (bsp.models[0].roots[hull as usize], [f32::INFINITY; 2]);
    while index >= 0 {
        let node = &bsp.nodes[index as usize];
        let (height, slope) = (node.height_of(point), node.normal.x);
        if slope != 0.0 {
            let room = (height.abs() - MARGIN) / slope.abs();
            // Within the margin, rounding could put a point on either side.
            for side in (0..2).filter(|&side| room < 0.0 || (side == 1) == (height * slope < 0.0)) {
                reaches[side] = if room < reaches[side] { room } else { reaches[side] };
            }
        }
        index = node.children[usize::from(height < 0.0)];
    }
    let ends = [point.x - reaches[0], point.x + reaches[1]];
    Run { row: (hull, point.y, point.z), ends, contents: Contents::from_code(index) }
}

impl RowProbe {
    /// The same as `Bsp::contents` gives for the world.
    pub fn contents(&self, bsp: &Bsp, hull: Hull, point: Vec3) -> Contents {
        let is_in_the_row =
            |slot: &&Cell<Option<Run>>| slot.get().is_some_and(|run| run.row == (hull, point.y, point.z));
        let slot = self.runs.iter().find(is_in_the_row);
        if let Some(run) = slot.and_then(Cell::get).filter(|run| run.ends[0] < point.x && point.x < run.ends[1]) {
            return run.contents;
        }
        let run = run_through(bsp, hull, point);
        slot.unwrap_or_else(|| &self.runs[self.oldest.replace((self.oldest.get() + 1) % ROWS)]).set(Some(run));
        run.contents
    }
}

#[cfg(test)]
mod tests {
    use super::super::Map;
    use super::*;

    #[test]
    fn it_agrees_with_the_tree_along_rows_that_cross_walls_and_lie_on_them() {
        let map = Map::from_bytes(&surefoot_maps::demo().to_bytes(), None).unwrap();
        let (bounds, probe, mut solid) = (map.bsp.models[0].bounds, RowProbe::default(), [0; 2]);
        let steps = |from: f32, to: f32, step| (from as i32..to as i32).step_by(step).map(|at| at as f32);
        for y in steps(bounds.min.y, bounds.max.y, 37) {
            for x in steps(bounds.min.x, bounds.max.x, 1) {
                for (hull, z) in [(Hull::Point, 1.0), (Hull::Standing, 36.125), (Hull::Standing, 90.0)] {
                    let (point, contents) = (Vec3::new(x, y, z), map.bsp.contents(0, hull, Vec3::new(x, y, z)));
                    assert_eq!(probe.contents(&map.bsp, hull, point), contents, "{point}");
                    solid[usize::from(contents == Contents::Solid)] += 1;
                }
            }
        }
        assert!(solid.iter().all(|&count| count > 1000), "{solid:?}");
    }
}
