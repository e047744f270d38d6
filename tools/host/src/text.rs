//! Text as the plugin is given it.

use std::ffi::CString;

/// Empty if it holds a NUL.
pub(crate) fn c_text(text: &str) -> CString {
    CString::new(text).unwrap_or_default()
}
