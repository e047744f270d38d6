//! The true state of the server on one tick, and the facts of a map that every player knows.

mod entity;
mod items;
mod noise;
mod player;
mod snapshot;

pub use entity::Driver;
pub(crate) use entity::{Appearance, EntityState, UserFields};
pub(crate) use items::{ItemMap, ItemSpot};
pub use noise::{Noise, NoiseKind};
pub(crate) use player::{BodyState, Embodiment, PlayerState};
pub use player::{Exposure, USUAL_FIELD_OF_VIEW};
pub(crate) use snapshot::Snapshot;
pub use snapshot::{Role, Thing};
