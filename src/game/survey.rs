//! What the engine says of entities, in the fields to which each mod gives its own meaning.

use crate::map::{Bounds, Scene};
use crate::nav::Graph;
use glam::Vec3;

/// An entity's `team`, `playerclass`, `iuser1` to `4`, `fuser1` to `4` and `vuser4`.
#[derive(Debug, Clone, Copy, Default)]
pub struct Marks {
    pub team: i32,
    pub player_class: i32,
    pub whole: [i32; 4],
    pub real: [f32; 4],
    pub vector: Vec3,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Presence {
    #[default]
    Afoot,
    /// In the game, with a body that cannot move and that others must walk round.
    Rooted,
    /// In the game with no body, as when it commands or has been swallowed.
    Aloof,
    /// Not in the game, as in a ready room.
    Absent,
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Bearing {
    pub presence: Presence,
    /// The name of its body's profile, in a game that has several.
    pub profile: Option<&'static str>,
    pub is_clinging: bool,
    pub is_camouflaged: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Driver {
    Surefoot,
    OtherBot,
    Person,
}

#[derive(Debug, Clone, Copy)]
pub struct Fields<'a> {
    pub index: usize,
    pub class: &'a str,
    /// `None` for what is no player.
    pub driver: Option<Driver>,
    pub marks: Marks,
    pub origin: Vec3,
    pub eyes: Vec3,
    pub bounds: Bounds,
    pub is_alive: bool,
    pub health: f32,
    pub max_health: f32,
    pub armour: f32,
    /// A bit for each weapon that it carries, and for each button that it holds.
    pub weapons: u32,
    pub buttons: u16,
}

pub type Reader<'a> = &'a mut dyn FnMut(&Fields);

pub struct Survey<'a> {
    pub now: f64,
    /// The first profile's, with the props built in and without.
    pub graph: Graph<'a>,
    pub baked: Graph<'a>,
    pub scene: &'a Scene,
    pub players: &'a dyn Fn(Reader),
    /// Everything else that is drawn and has a team or a kind. It takes a search of the entity table.
    pub others: &'a dyn Fn(Reader),
}
