//! From the `Snapshot` to one bot's `Knowledge`, and to its team's. Nothing else in a bot reads the true state.

mod crowd;
mod enemies;
mod fade;
mod hazards;
mod hud;
mod items;
mod knowledge;
mod messages;
mod objects;
mod sight;
mod team;

pub(crate) use crowd::CrowdFilter;
pub use enemies::{Enemies, Glimpse, Lead, Witness};
pub(crate) use hazards::Hazards;
pub use hud::{Hud, Pouch, Weapon};
pub(crate) use knowledge::{Attention, Knowledge, Senses};
pub(crate) use messages::{WeaponStates, read_message};
pub use sight::{Frustum, Screen, Sight};
pub(crate) use sight::{Scrutiny, line_ends_on, visible_point};
pub(crate) use team::{Contact, Disclosure, FogOfWar, TeamKnowledge};
