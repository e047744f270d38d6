//! Getting a body along a path. Each tick, [`Navigator::move_to`] gives an [`Intent`], and [`Navigator::command`]
//! turns that into what a player's keys and mouse would send.

mod appearance;
mod avoidance;
mod barrier;
mod boarding;
mod breath;
mod chore;
mod context;
mod defence;
pub mod detour;
mod drive;
mod events;
mod feelers;
mod fighting;
mod follow;
mod footing;
mod give_way;
mod groping;
mod inputs;
mod intent;
mod landing;
mod lanes;
mod ledges;
mod navigator;
mod new_move;
mod off_mesh;
mod rut;
mod single_file;
mod smash;
mod spacing;
mod tangle;
mod traversal;
mod turns;
mod unstick;
mod waiting;
mod world;

pub use context::Context;
pub use defence::PropDefence;
#[allow(unused_imports)]
pub(crate) use drive::{Drive, Driven, Stance};
pub use events::{NavEvent, Replan};
pub use footing::{Footing, Steering};
pub use groping::Trail;
pub use inputs::command_for;
pub use intent::{Intent, compass};
pub use navigator::{Goal, MoveStatus, Navigator};
pub use traversal::{Progress, Traversal};
pub use world::{Manner, Neighbour, World};

/// Bots think this many times in a second of game time.
pub const TICK_RATE: u64 = 60;
pub const TICK_SECONDS: f32 = 1.0 / TICK_RATE as f32;
/// Whatever holds a bot up is taken to be this far ahead of it, in units.
pub const SNAG_DISTANCE: f32 = 56.0;

/// The whole milliseconds of a tick. They run 16, 17, 17, so that no time is lost.
pub fn tick_msec(tick: u64) -> u8 {
    ((tick + 1) * 1000 / TICK_RATE - tick * 1000 / TICK_RATE) as u8
}
