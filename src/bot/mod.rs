//! The one agent that plays every game. It turns a `Snapshot` into one user command, and never calls the engine.
//!
//! Each part depends only on those after it: `agent`, `directions`, `actions`, `behaviour`, `combat`, `perception`, and then `team`,
//! `persona`, `catalogue`, `locale` and `report`.

pub(crate) mod actions;
mod agent;
pub(crate) mod behaviour;
pub(crate) mod catalogue;
pub(crate) mod combat;
mod directions;
#[cfg(test)]
pub(crate) mod fixture;
pub(crate) mod locale;
pub(crate) mod perception;
mod persona;
mod report;
pub(crate) mod team;

pub use actions::Footwork;
pub(crate) use agent::{Agent, Contest, Freedom, Tick};
pub use agent::{Briefing, Decision, Mode};
pub(crate) use behaviour::Momentum;
pub use behaviour::{Extras, Inspection, Outcome, Play, Verdict};
pub use combat::{Aim, Flight, RELOAD, SECOND_FIRE};
pub use perception::{Enemies, Frustum, Glimpse, Hud, Lead, Pouch, Screen, Sight, Weapon, Witness};
pub(crate) use persona::{Ladder, Temperament};
pub use persona::{Skill, Skills};
pub use report::{BotEvent, Report};

pub use crate::world::{Exposure, Noise, NoiseKind, Role, Thing, USUAL_FIELD_OF_VIEW};

#[allow(deprecated)]
pub use crate::compat::{Bot, Figure, Jam, Outlook, Site, Surroundings, Tactics, has_room_for_recoil};
