//! Thin adapters that keep what release 0.1 exported working. Each is exported under its old path.
#![allow(deprecated)]

mod bot;
mod jam;
mod mods;
mod surroundings;
mod survey;

pub use bot::{Bot, Outlook, Tactics, has_room_for_recoil};
pub use jam::Jam;
pub use mods::{Death, Deathmatch, Mod, NaturalSelection};
pub use surroundings::{Figure, Site, Surroundings};
pub use survey::{Bearing, Fields, Marks, Presence, Reader, Survey};
