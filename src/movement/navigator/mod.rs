//! One bot's movement: the state of each job, and the order in which the jobs are asked.

mod coast;
mod drive;
mod learning;
mod links;
mod queries;
mod state;
mod travel;

pub(crate) use coast::Coaster;
pub(crate) use drive::{Drive, leans_on_a_moving_door};
pub use state::Navigator;
