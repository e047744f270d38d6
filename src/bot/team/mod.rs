//! Who in a team does what. A game scores its goals, and this gives them out.

mod roles;
mod squads;

pub(crate) use roles::{Assignment, Goal, assign};
pub(crate) use squads::hold_the_leaders_back;
