//! What may be seen from a part of a map, by the sets that its compiler has worked out.

use super::{Bounds, Bsp, Hull};

/// A part of a map, and what may be seen from anywhere in it.
#[derive(Default)]
pub(crate) struct Neighbourhood {
    /// By their bits in a row.
    leaves: Vec<u16>,
    /// Empty if nothing is known.
    visible: Vec<u8>,
}

impl Neighbourhood {
    /// False only if no line from this one to the other is open.
    pub fn may_see(&self, other: &Self) -> bool {
        let is_visible =
            |&leaf: &u16| self.visible.get(usize::from(leaf / 8)).is_none_or(|it| it >> (leaf % 8) & 1 != 0);
        other.leaves.is_empty() || other.leaves.iter().any(is_visible)
    }
}

impl Bsp {
    /// Makes `place` the neighbourhood of a box, in the memory that it has.
    pub(crate) fn look_round(&self, bounds: Bounds, place: &mut Neighbourhood) {
        place.leaves.clear();
        place.visible.clear();
        if !self.pvs.rows.is_empty() {
            self.gather_leaves(self.models[0].roots[Hull::Point as usize], bounds, &mut place.leaves);
        }
        if !place.leaves.is_empty() {
            place.visible.resize(self.pvs.offsets.len().div_ceil(8), 0);
            place.leaves.iter().for_each(|&leaf| self.pvs.add_row(usize::from(leaf) + 1, &mut place.visible));
        }
    }

    fn gather_leaves(&self, index: i32, bounds: Bounds, leaves: &mut Vec<u16>) {
        let Ok(index) = usize::try_from(index) else { return };
        let (node, in_the_tree) = (&self.nodes[index], index + self.pvs.children.len() - self.nodes.len());
        let (height, reach) = (node.height_of(bounds.centre()), node.normal.abs().dot(bounds.size() / 2.0));
        for side in (0..2).filter(|&side| [height >= -reach, height <= reach][side]) {
            match node.children[side] {
                child @ 0.. => self.gather_leaves(child, bounds, leaves),
                _ => leaves.extend((!self.pvs.children[in_the_tree][side] as u16).checked_sub(1)),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::bsp::{Model, Node};
    use super::super::pvs::Pvs;
    use super::*;
    use glam::Vec3;

    /// Three rooms in a row along x, parted at 100 and 200.
    fn rooms(offsets: [u32; 3], rows: &[u8]) -> Bsp {
        let node = |distance, children| Node { normal: Vec3::X, distance, children };
        let offsets = [u32::MAX].into_iter().chain(offsets).collect();
        Bsp {
            nodes: vec![node(100.0, [1, -1]), node(200.0, [-1, -1])],
            models: vec![Model { bounds: Bounds::EMPTY, roots: [0; 4] }],
            has_a_liquid: false,
            pvs: Pvs { children: vec![[1, !1], [!3, !2]], offsets, rows: rows.into() },
        }
    }

    fn may_see(bsp: &Bsp, places: [f32; 2]) -> bool {
        let [from, to] = places.map(|x| {
            let mut place = Neighbourhood::default();
            bsp.look_round(Bounds::around(Vec3::X * x, Vec3::splat(10.0)), &mut place);
            place
        });
        from.may_see(&to)
    }

    #[test]
    fn a_room_sees_what_its_row_says_and_a_box_in_a_doorway_sees_for_both_rooms() {
        let bsp = rooms([0, 1, 2], &[0b011, 0b111, 0b110]);
        let pairs = [[50.0, 150.0], [50.0, 250.0], [250.0, 50.0], [95.0, 250.0], [50.0, 205.0]];
        assert_eq!(pairs.map(|pair| may_see(&bsp, pair)), [true, false, false, true, true]);
    }

    #[test]
    fn a_map_with_no_rows_or_with_broken_ones_hides_nothing() {
        for bsp in [rooms([0; 3], &[]), rooms([u32::MAX; 3], &[1]), rooms([9; 3], &[1]), rooms([0; 3], &[0, 0, 0])] {
            assert!(may_see(&bsp, [50.0, 250.0]));
        }
    }
}
