//! From the engine to the `Snapshot` of a tick, and to the world that bots move through.
//!
//! The entity table is walked in one place, a few times a second. In between, only what that found is followed.

mod item_spots;
mod meanings;
mod objects;
mod obstacles;
mod players;
mod semiclip;
mod sweeps;
mod switches;
mod things;
mod walk;

pub(super) use item_spots::ItemSpots;
pub(super) use obstacles::Obstacles;
pub(super) use walk::{Capture, Scenery};
