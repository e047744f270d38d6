//! Which entity fires which. Read backwards it gives a mover's controls, and forwards what a control will do, and when.

mod backwards;
mod forwards;
mod index;
mod inputs;

pub(super) use backwards::{Drivers, Master};
pub(crate) use index::ANNOTATED_CONTROL;
pub(super) use index::Wiring;
pub(super) use inputs::{MAX_BREAKABLE_HEALTH, can_be_broken};
