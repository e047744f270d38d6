//! Planning a path to a goal, and following it.

pub mod cruise;
mod follower;
mod journey;
mod landing;
mod physique;
mod steering;

pub use follower::{Follower, Interruption};
pub use journey::{Goal, Journey, MoveStatus, PlanFailure};
pub use landing::has_fallen_off;
pub use steering::{steering_point, walk};
