//! The true state of the server on one tick, and the facts of a map that every player knows.

mod entity;
mod items;
mod landmarks;
mod noise;
mod object;
mod player;
mod sightlines;
mod snapshot;
mod tactics;

pub use entity::Driver;
pub(crate) use entity::{Appearance, EntityState, UserFields};
pub(crate) use items::{ItemMap, ItemSpot};
pub(crate) use landmarks::{Landmark, LandmarkKind};
pub use noise::{Noise, NoiseKind};
pub(crate) use object::{Beep, Object, ObjectKind, Site, SiteKind};
pub(crate) use player::{BodyState, Embodiment, PlayerState};
pub use player::{Exposure, USUAL_FIELD_OF_VIEW};
pub(crate) use sightlines::Sightlines;
pub(crate) use snapshot::Snapshot;
pub use snapshot::{Role, Thing};
pub(crate) use tactics::{Cell, HEAD, Lane, PlannedThrow, Post, ThrowKind, could_blind};
pub use tactics::{Overview, TacticalMap};
