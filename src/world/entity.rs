//! Players and other entities, in the fields to which each game gives its own meaning.

use crate::map::Bounds;
use glam::Vec3;

/// Named as the engine names them.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct UserFields {
    pub team: i32,
    pub playerclass: i32,
    pub iuser3: i32,
    pub iuser4: i32,
    pub fuser1: f32,
    pub fuser3: f32,
    pub vuser4: Vec3,
}

/// What anyone who sees an entity can tell, in its game's own codes.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Appearance {
    pub kind: i32,
    pub flags: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Driver {
    Surefoot,
    OtherBot,
    Person,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct EntityState {
    pub index: usize,
    /// Empty unless the game's definition lists the class.
    pub class: &'static str,
    /// `None` for what is no player.
    pub driver: Option<Driver>,
    pub fields: UserFields,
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
