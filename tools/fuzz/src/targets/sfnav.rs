//! A stored bake. The input is its body, and is given a header and a checksum that fit, as a forger would.

use super::{Depth, Target};
use crate::stage::{RECIPE, WORKSHOP, search};
use surefoot::nav::NavData;
use xxhash_rust::xxh3::xxh3_64;

pub const TARGET: Target = Target { name: "sfnav", seeds, words: &["SFNAV\0\x01\0"], run };

/// The magic and the version; then come the checksum and the key.
const SIGNATURE_BYTES: usize = 8;
const HEADER_BYTES: usize = SIGNATURE_BYTES + 16;

fn seeds() -> Vec<Vec<u8>> {
    let whole = WORKSHOP.1.clone();
    // With little floor, a change is likelier to fall on a count or a link than on a cell.
    let mut sparse = whole.clone();
    sparse
        .meshes
        .iter_mut()
        .flat_map(|(_, tiles)| tiles)
        .for_each(|tile| tile.layers.retain(|layer| layer.areas.len() < 300));
    let body =
        |data: NavData| lz4_flex::decompress_size_prepended(&data.to_bytes()[HEADER_BYTES..]).expect("it is fresh");
    vec![body(whole), body(sparse)]
}

fn file_with_block(block: &[u8], key: u64) -> Vec<u8> {
    let empty = NavData { key, meshes: Vec::new(), links: Vec::new() }.to_bytes();
    let checked = [&key.to_le_bytes(), block].concat();
    [&empty[..SIGNATURE_BYTES], &xxh3_64(&checked).to_le_bytes(), &checked].concat()
}

/// A `.sfnav` file that passes every check up to those of its body.
pub fn file_with_body(body: &[u8], key: u64) -> Vec<u8> {
    file_with_block(&lz4_flex::compress_prepend_size(body), key)
}

fn run(body: &[u8], depth: Depth) -> bool {
    let (map, key) = (&WORKSHOP.0, WORKSHOP.1.key);
    let read = |file: &[u8]| NavData::from_bytes(file, key, &map.layout);
    // The same bytes also try the header's reader, and the decompressor.
    let _ = (read(body), read(&file_with_block(body, key)));
    let Ok(data) = read(&file_with_body(body, key)) else { return false };
    if depth == Depth::Use {
        RECIPE.open(map.clone(), data).iter().for_each(search);
    }
    true
}
