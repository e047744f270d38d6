//! The actions that every game can use, and the parts that a game's own are made of.

mod approach;
mod collect;
mod evade;
mod fight;
mod footwork;
mod go_to;
mod guard;
mod leaps;
mod ordnance;
mod pastimes;
mod pursue;
mod reflexes;
mod roam;
mod shopping;
#[cfg(test)]
mod tests;
mod throw;
mod tour;
mod train_ride;

pub(crate) use approach::{Approach, Nearing, must_stoop};
pub(crate) use collect::{Collect, Recharge};
pub(crate) use fight::{Fight, hold_the_ladder};
pub use footwork::Footwork;
pub(crate) use go_to::{GoTo, Stay};
pub(crate) use guard::{Guard, POST_RADIUS, Watch};
pub(crate) use leaps::Leaps;
pub(crate) use ordnance::Ordnance;
pub(crate) use pastimes::{choose_a_pastime, is_at_a_pastime};
pub(crate) use pursue::{Charge, Chase, NO_WAY, Pursue, leads_straight_to};
pub(crate) use reflexes::Reflexes;
pub(crate) use roam::{Retreat, Roam};
pub(crate) use shopping::{Pick, Shopping};
pub(crate) use throw::Throw;
pub(crate) use tour::Tour;
