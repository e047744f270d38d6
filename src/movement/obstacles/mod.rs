//! Props on the path: going round, shoving and smashing.

pub mod detour;
mod shove;
mod smash;

pub use shove::shove_or_climb;
pub use smash::{Smasher, smash};
