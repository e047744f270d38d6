//! A headless stand-in for a GoldSrc server with Metamod.
//!
//! It loads a plugin through the real entry points, and gives it collision, player movement and a map's moving
//! parts. It has one gun and no rules of play. Its clock is counted, so a run repeats exactly.

mod admin;
mod edicts;
mod engine;
mod fake_clients;
mod files;
mod game;
mod host;
mod notices;
mod plugin;
mod server;
mod staging;
mod text;

pub use admin::Welcome;
pub use game::{Gun, Shot};
pub use host::{Host, HostError, PlayerView};
pub use plugin::PluginSource;
