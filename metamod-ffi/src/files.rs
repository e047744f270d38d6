//! A game's files, as the engine's own search through folders and archives finds them.

use crate::engine::{Engine, c_text, call};

impl Engine {
    /// The bytes of a file such as `maps/crossfire.bsp`, or `None` if the engine finds none.
    pub fn read_file(&self, name: &str) -> Option<Vec<u8>> {
        let (name, mut length) = (c_text(name), 0);
        // SAFETY: the engine answers with null or with `length` bytes, which are copied and then given back.
        unsafe {
            let loaded = call!(engine::LOAD_FILE(name.as_ptr(), &raw mut length)).filter(|bytes| !bytes.is_null())?;
            let bytes = usize::try_from(length).map(|length| std::slice::from_raw_parts(loaded, length).to_vec());
            call!(engine::FREE_FILE(loaded));
            bytes.ok()
        }
    }

    /// Whether one file was last changed in an earlier second than another.
    pub fn is_file_older(&self, name: &str, than: &str) -> bool {
        let (name, than, mut order) = (c_text(name), c_text(than), 0);
        // SAFETY: the names and the place for the answer outlive the call.
        unsafe { call!(engine::COMPARE_FILE_TIMES(name.as_ptr(), than.as_ptr(), &raw mut order)) };
        order < 0
    }
}
