//! Whom to fight, with what, where to point it, and when to fire.

mod aim;
mod ballistics;
mod discipline;
mod gunner;
pub(crate) mod recoil;
mod solution;
mod targeting;
#[cfg(test)]
mod tests;
mod weapon_choice;

pub use aim::Aim;
pub(crate) use aim::Grip;
pub use ballistics::Flight;
pub(crate) use gunner::Gunner;
pub use gunner::{RELOAD, SECOND_FIRE};
pub(crate) use solution::Solution;
pub(crate) use targeting::{Targeting, WARY_SECONDS, has_room_for_recoil};
pub(crate) use weapon_choice::{Choice, ZOOMED_ERROR_SHARE, favoured_distance, usable};
