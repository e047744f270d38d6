//! What is known of each prop: what it looks like, how it has answered a shove, and whether it is at rest.

mod label;
mod rest;
mod shoves;

pub(super) use label::{PropLabel, label_at_first_sight};
pub(super) use rest::PropWatch;
pub(super) use shoves::{Shove, ShoveWatch};
