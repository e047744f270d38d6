//! Who in a team does what. A game scores its goals, and this gives them out.

mod belief;
mod record;
mod roles;
mod squads;
#[cfg(test)]
mod tests;

pub(crate) use belief::{Belief, Threat, Watcher};
pub(crate) use record::Record;
pub(crate) use roles::{Assignment, Goal, assign};
pub(crate) use squads::hold_the_leaders_back;
