//! What a bot is given for one tick of movement.

mod context;
mod detour_memory;
mod reservations;
mod settings;
mod world;

pub use context::{Context, ON_MESH_REACH};
pub use detour_memory::DetourSearch;
pub(crate) use detour_memory::{Corner, Node};
pub use reservations::{CLAIM_SECONDS, Claim, LiftPlace, MAX_POINTS};
pub(crate) use reservations::{Depth, SingleFile};
pub use settings::{Footing, PropDefence, Steering};
pub use world::{Manner, Neighbour, World};
