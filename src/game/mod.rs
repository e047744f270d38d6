//! What differs from one game to another: a static definition, and a match for each map. No game has senses, aim or
//! legs of its own.

pub(crate) mod adrenaline;
pub mod counter_strike;
pub(crate) mod deathmatch;
mod definition;
#[cfg(test)]
mod example;
#[cfg(test)]
mod mod_file_tests;
pub mod ns;
mod physique;
#[cfg(test)]
mod recordings;
mod registry;
mod rulebook;
pub(crate) mod teams;
#[cfg(test)]
mod tests;

pub(crate) use definition::{Chart, Definition, Match, MatchView, Observer, Outlook, Respawn};
pub(crate) use physique::Physique;
pub(crate) use registry::Game;
pub use rulebook::{Rulebook, TeamsBy};

pub use crate::world::Driver;

#[allow(deprecated)]
pub use crate::compat::{Bearing, Death, Deathmatch, Fields, Marks, Mod, Presence, Reader, Survey};
