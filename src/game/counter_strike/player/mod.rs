//! One bot's round: what it buys, which task it takes, the work of each, and how it fights on the way.

mod bomb;
mod choice;
mod fighting;
mod memory;
mod reports;
mod rescue;
mod root;
mod shopping;
mod task;

pub(super) use root::Player;
