//! Decisions on what was recorded from version 3.3 of the game. docs/testing.md says how to record more.

mod messages;
pub(super) mod recordings;
pub(super) mod strategy;
