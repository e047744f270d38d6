//! Each reader of untrusted input as a target, for libFuzzer and for the seeded property tests.
//!
//! A new reader gets a file in `targets` and a line in [`TARGETS`]. A new user message needs only a sample in
//! `targets/messages.rs`, and a new settings file only a line in `targets/settings.rs`.

mod stage;
mod targets;

pub use targets::sfnav::file_with_body;
pub use targets::{Depth, TARGETS, Target};
