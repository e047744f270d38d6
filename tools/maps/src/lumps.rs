//! The bytes of a version 30 BSP.

use crate::brush::{Brush, Fill, Plane, corners};
use crate::tree::Tree;
use glam::DVec3;

const EMPTY: i16 = -1;
/// Every node and leaf claims the whole world, as only a renderer needs better.
const WORLD_BOUNDS: [i16; 6] = [-8192, -8192, -8192, 8192, 8192, 8192];
/// One leaf stands for all of each filling. The solid one must be first.
const LEAVES: [Option<Fill>; 4] = [Some(Fill::Solid), None, Some(Fill::Water), Some(Fill::Lava)];

fn shorts(values: impl IntoIterator<Item = i16>) -> Vec<u8> {
    values.into_iter().flat_map(i16::to_le_bytes).collect()
}

pub(crate) fn ints(values: impl IntoIterator<Item = i32>) -> Vec<u8> {
    values.into_iter().flat_map(i32::to_le_bytes).collect()
}

pub(crate) fn floats(values: impl IntoIterator<Item = f64>) -> Vec<u8> {
    values.into_iter().flat_map(|value| (value as f32).to_le_bytes()).collect()
}

#[derive(Default)]
pub(crate) struct Lumps {
    planes: Vec<Vec<u8>>,
    nodes: Vec<Vec<u8>>,
    clip_nodes: Vec<Vec<u8>>,
    models: Vec<u8>,
}

impl Lumps {
    fn plane(&mut self, plane: Plane) -> i32 {
        let axis = plane.normal.abs().max_position();
        let kind = axis as i32 + if plane.normal[axis] == 1.0 { 0 } else { 3 };
        let record = [floats(plane.normal.extend(plane.distance).to_array()), ints([kind])].concat();
        let known = self.planes.iter().position(|known| *known == record);
        known.unwrap_or_else(|| {
            self.planes.push(record);
            self.planes.len() - 1
        }) as i32
    }

    fn table(&mut self, is_clip: bool) -> &mut Vec<Vec<u8>> {
        if is_clip { &mut self.clip_nodes } else { &mut self.nodes }
    }

    /// A parent comes before its children, as the engine requires.
    fn tree(&mut self, tree: &Tree, is_clip: bool) -> i16 {
        match tree {
            Tree::Leaf(fill) if is_clip => fill.map_or(EMPTY, |fill| fill as i16),
            Tree::Leaf(fill) => !(LEAVES.iter().position(|leaf| leaf == fill).unwrap_or(0) as i16),
            Tree::Split(plane, sides) => {
                let index = self.table(is_clip).len();
                self.table(is_clip).push(Vec::new());
                let mut record =
                    [ints([self.plane(*plane)]), shorts(sides.iter().map(|side| self.tree(side, is_clip)))].concat();
                if !is_clip {
                    record.extend(shorts(WORLD_BOUNDS.into_iter().chain([0, 0])));
                }
                self.table(is_clip)[index] = record;
                i16::try_from(index).expect("a BSP holds 32,767 nodes of each kind")
            }
        }
    }

    pub fn add_model(&mut self, brushes: &[Brush], large_half_height: f64) {
        let points = brushes.iter().flat_map(|brush| corners(&brush.planes));
        let (min, max) = points.fold((DVec3::MAX, DVec3::MIN), |(min, max), point| (min.min(point), max.max(point)));
        let mut roots = vec![self.tree(&Tree::of(brushes.iter().cloned()), false)];
        for half_size in [[16.0, 16.0, 36.0], [32.0, 32.0, large_half_height], [16.0, 16.0, 18.0]] {
            let solids = brushes.iter().filter(|brush| brush.fill == Fill::Solid);
            roots.push(self.tree(&Tree::of(solids.map(|brush| brush.grown(half_size.into()))), true));
        }
        self.models.extend(floats([min, max, DVec3::ZERO].iter().flat_map(DVec3::to_array)));
        self.models.extend(ints(roots.into_iter().map(i32::from).chain([LEAVES.len() as i32 - 1, 0, 0])));
    }

    pub fn into_file(self, entities: &str) -> Vec<u8> {
        const UNLIT: i32 = 1;
        let leaf = |fill: Option<Fill>| {
            [ints([fill.map_or(EMPTY.into(), |fill| fill as i32), -1]), shorts(WORLD_BOUNDS), vec![0; 8]].concat()
        };
        // Xash3D insists on one of everything, so there is a blank texture on a triangle that nothing refers to.
        let texture = [
            ints([1, 8]),
            b"blank\0\0\0\0\0\0\0\0\0\0\0".into(),
            ints([16, 16, 40, 296, 360, 376]),
            vec![0; 340],
            shorts([256]),
            vec![0; 770],
        ];
        let lumps = [
            [entities.as_bytes(), b"\0"].concat(),
            self.planes.concat(),
            texture.concat(),
            floats([0.0, 0.0, 0.0, 16.0, 0.0, 0.0, 0.0, 16.0, 0.0]),
            Vec::new(),
            self.nodes.concat(),
            [floats([1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0]), ints([0, UNLIT])].concat(),
            [shorts([0, 0]), ints([0]), shorts([3, 0]), ints([-1, -1])].concat(),
            Vec::new(),
            self.clip_nodes.concat(),
            LEAVES.map(leaf).concat(),
            shorts([0]),
            shorts([0, 0, 0, 1, 1, 2, 2, 0]),
            ints([1, 2, 3]),
            self.models,
        ];
        let (mut header, mut body) = (ints([30]), Vec::new());
        for lump in &lumps {
            header.extend(ints([4 + 8 * lumps.len() + body.len(), lump.len()].map(|number| number as i32)));
            body.extend(lump);
            body.resize(body.len().next_multiple_of(4), 0);
        }
        [header, body].concat()
    }
}
