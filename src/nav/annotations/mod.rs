//! What an operator may add to a map: obstructions, marked areas, links, controls, camps and dangers.

mod additions;
mod file;
mod zone;

pub(crate) use additions::{Additions, Camp, TypedLink};
pub use file::{Annotations, LinkNote, Marking, Obstruction};
pub use zone::{Outline, Zone};
