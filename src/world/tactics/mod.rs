//! What waypointers mark by hand, worked out from the bake alone: sight lines, cover, choke points, routes and timings,
//! spots to hold, and throws.

mod cells;
mod cutting;
mod file;
mod lanes;
mod overview;
mod posts;
mod queries;
mod sight;
mod sites;
mod survey;
#[cfg(test)]
mod tests;
mod throws;
mod traffic;
mod vantage;

pub(crate) use cells::Cell;
pub(crate) use lanes::Lane;
pub use overview::Overview;
pub(crate) use posts::Post;
pub use survey::TacticalMap;
pub(crate) use throws::{PlannedThrow, ThrowKind, could_blind};

/// Sight lines run this far above the floor, in units.
pub(crate) const HEAD: glam::Vec3 = glam::Vec3::new(0.0, 0.0, 56.0);
