//! One cvar, and how its text is read and written.

use super::values::Settings;
use crate::text::parse_number;
use std::ffi::CStr;

pub struct Setting<T = Settings> {
    pub name: &'static CStr,
    /// What a value must be.
    pub(super) expects: &'static str,
    pub(super) read: fn(&mut T, &str) -> Option<()>,
    pub(super) write: fn(&T) -> String,
}

/// A setting that is 1 or 0, kept in a `bool` field. With a `!`, the field is true for 0.
macro_rules! switch {
    ($name:literal, $($field:ident).+) => {
        switch!($name, $($field).+, true)
    };
    ($name:literal, !$($field:ident).+) => {
        switch!($name, $($field).+, false)
    };
    ($name:literal, $($field:ident).+, $when_on:literal) => {
        Setting {
            name: $name,
            expects: "1 or 0",
            read: |it, text| $crate::text::parse_switch(text).map(|is_on| it.$($field).+ = is_on == $when_on),
            write: |it| u8::from(it.$($field).+ == $when_on).to_string(),
        }
    };
}
pub(super) use switch;

pub(super) fn not_negative(text: &str) -> Option<f32> {
    parse_number(text).filter(|&number| number >= 0.0)
}

pub(in crate::plugin) fn name_of<T: PartialEq>(value: T, names: &[(&str, T)]) -> String {
    names.iter().filter(|(_, known)| *known == value).map(|&(name, _)| name).collect()
}
