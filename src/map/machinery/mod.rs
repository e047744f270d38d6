//! What a map's entities do besides moving: how its controls are handled, what hurts or crushes, and its set pieces.

mod alarms;
mod catalogue;
mod handling;
mod puzzles;

pub(crate) use alarms::Alarm;
pub(crate) use catalogue::{Machinery, Vehicle};
pub(crate) use handling::Handling;
pub use puzzles::Puzzle;
