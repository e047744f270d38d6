//! Replays: event logs in a web page.

pub mod command;
mod page;

pub use page::{floor, save, scene};
