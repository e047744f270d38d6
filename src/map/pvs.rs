//! The potentially visible sets that a map's compiler has worked out: for each leaf, the leaves that can be seen from it.
//! The engine goes by them too, and sends a client no player who is outside its set.

use byteorder::{ByteOrder, LittleEndian as Le};

#[derive(Default)]
pub(super) struct Pvs {
    /// For each node of the visible tree, its children as the file has them. A negative one names a leaf.
    pub children: Vec<[i16; 2]>,
    /// Where each leaf's row begins in `rows`. One that is outside them sees everything.
    pub offsets: Vec<u32>,
    /// A bit for each leaf but the first, which is solid. A zero byte is followed by how many there are in a row.
    pub rows: Vec<u8>,
}

impl Pvs {
    /// From the records of the nodes and of the leaves, and the whole of the visibility lump.
    pub fn new(nodes: &[&[u8]], leaves: &[&[u8]], rows: &[u8]) -> Self {
        Self {
            children: nodes.iter().map(|node| [4, 6].map(|at| Le::read_i16(&node[at..]))).collect(),
            offsets: leaves.iter().map(|leaf| Le::read_u32(&leaf[4..])).collect(),
            rows: rows.into(),
        }
    }

    /// Adds what a leaf sees to `visible`. Whatever its row leaves unsaid is taken to be seen.
    pub fn add_row(&self, leaf: usize, visible: &mut [u8]) {
        let row = self.offsets.get(leaf).and_then(|&offset| self.rows.get(offset as usize..)).unwrap_or_default();
        let (mut bytes, mut at) = (row.iter(), 0);
        while at < visible.len() {
            match bytes.next() {
                Some(0) => match bytes.next() {
                    Some(&count @ 1..) => at += usize::from(count),
                    _ => return visible[at..].fill(u8::MAX),
                },
                Some(bits) => {
                    visible[at] |= bits;
                    at += 1;
                }
                None => return visible[at..].fill(u8::MAX),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_of_zeros_is_passed_over() {
        let (pvs, mut visible) = (Pvs { offsets: vec![0], rows: vec![5, 0, 2, 9], ..Pvs::default() }, [2; 5]);
        pvs.add_row(0, &mut visible);
        assert_eq!(visible, [7, 2, 2, 11, 255]);
    }
}
