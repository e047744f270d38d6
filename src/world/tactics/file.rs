//! The `.sftac` file. It is a cache: one that does not fit the bake, or is damaged, is worked out again.

use super::survey::TacticalMap;
use std::io;
use std::path::Path;
use xxhash_rust::xxh3::xxh3_64_with_seed;

const MAGIC: &[u8; 8] = b"SFTACTIC";
/// Raise it whenever the facts, or their order, change.
const REVISION: u64 = 1;
const MAX_BYTES: u64 = 16 << 20;

/// It ties the body to one bake and one revision.
fn checksum(body: &[u8], key: u64) -> [u8; 8] {
    xxh3_64_with_seed(body, key.wrapping_add(REVISION)).to_le_bytes()
}

impl TacticalMap {
    pub const EXTENSION: &str = "sftac";

    /// `key` is that of the bake.
    pub fn load(path: &Path, key: u64) -> Option<Self> {
        let bytes = crate::read_limited(path, MAX_BYTES).ok()?;
        let (sum, body) = bytes.strip_prefix(MAGIC)?.split_first_chunk()?;
        (*sum == checksum(body, key)).then(|| postcard::from_bytes(body).ok())?
    }

    pub fn save(&self, path: &Path, key: u64) -> io::Result<()> {
        let body = postcard::to_allocvec(self).map_err(io::Error::other)?;
        crate::write_whole(path, &[MAGIC, &checksum(&body, key), &body[..]].concat())
    }
}
