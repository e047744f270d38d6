//! One bot's round: what it buys, which task it takes, the work of each, how it fights on the way, and what it says.

mod bomb;
mod captain;
mod choice;
mod fighting;
mod grenades;
mod memory;
mod purse;
mod reports;
mod rescue;
mod root;
mod shopping;
mod talk;
mod task;
mod wariness;

pub(super) use root::Player;
