//! The look-ahead: finds props on the path that the mesh does not know of, and a way round them.

mod grid;
mod look;
mod look_ahead;
mod route;

pub use crate::movement::situation::DetourSearch;
pub use look::{Plan, Seen, Stretch};
pub(crate) use look_ahead::LookAhead;
pub use route::{Detour, Outcome, Reach, plan};
