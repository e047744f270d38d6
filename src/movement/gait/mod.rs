//! Single steps and hops over the floor, and the user command that makes them.

mod command;
mod floor_search;
mod forecast;
mod hopping;
mod ledges;
mod racing_line;
mod stepping;
mod strafe;

pub use command::{DEFAULT_TURN_RATE, command_for, command_with, turned, with_keys_only};
pub(crate) use floor_search::Scramble;
pub use floor_search::{Trail, is_harmful};
pub(crate) use hopping::Agility;
pub use hopping::{Hopper, Stride};
pub use ledges::{BRAKING_DISTANCE, brake_before_an_edge, is_over_marked_floor};
pub use stepping::{climb_to_the_floor, feel_the_way};
pub use strafe::strafe;
