//! The table of targets.

mod annotations;
mod bsp;
mod chat;
mod entities;
mod interface;
mod messages;
mod roster;
mod settings;
pub mod sfnav;

/// How far an input that its reader accepts is followed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Depth {
    Read,
    /// It is also baked, searched or played with, which takes far longer.
    Use,
}

pub struct Target {
    pub name: &'static str,
    /// Valid inputs, from which the others are made.
    pub seeds: fn() -> Vec<Vec<u8>>,
    /// Words of the format, which chance would seldom spell.
    pub words: &'static [&'static str],
    /// Returns whether the input was accepted, and panics if it showed a fault.
    pub run: fn(&[u8], Depth) -> bool,
}

pub const TARGETS: &[Target] = &[
    bsp::TARGET,
    entities::TARGET,
    sfnav::TARGET,
    annotations::TARGET,
    settings::TARGET,
    messages::TARGET,
    roster::TARGET,
    chat::TARGET,
    interface::TARGET,
];
