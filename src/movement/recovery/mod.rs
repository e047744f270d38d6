//! Noticing that a bot is getting nowhere, and getting it going again.

mod breath;
mod escape;
mod falls;
mod harm;
mod monitor;
mod off_mesh;
mod remedies;

pub use breath::{Breath, Breathing};
pub use falls::FallWatch;
pub use harm::keep_out_of_harm;
pub(crate) use monitor::{Effort, ProgressMonitor, Stance};
pub use off_mesh::OffMeshRecovery;
pub(crate) use remedies::{Order, Recovery};

/// Whatever holds a bot up is taken to be this far ahead of it, in units.
pub const SNAG_DISTANCE: f32 = 56.0;
