//! The true state of the server on one tick, and the facts of a map that every player knows.

mod entity;
mod items;
mod lanes;
mod noise;
mod object;
mod player;
mod posts;
mod snapshot;

pub use entity::Driver;
pub(crate) use entity::{Appearance, EntityState, UserFields};
pub(crate) use items::{ItemMap, ItemSpot};
pub(crate) use lanes::Lane;
pub use noise::{Noise, NoiseKind};
pub(crate) use object::{Beep, Object, ObjectKind};
pub(crate) use player::{BodyState, Embodiment, PlayerState};
pub use player::{Exposure, USUAL_FIELD_OF_VIEW};
pub(crate) use posts::Post;
pub(crate) use snapshot::Snapshot;
pub use snapshot::{Role, Thing};
