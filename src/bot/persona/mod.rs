//! What makes one bot differ from another.

mod skill;

pub use skill::{Skill, Skills};
