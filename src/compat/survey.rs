//! What the engine says of entities, in the fields to which each mod gives its own meaning.

use crate::map::{Bounds, Scene};
use crate::nav::Graph;
use crate::world::{BodyState, Driver, Embodiment, EntityState, UserFields};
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
#[deprecated = "the plugin plays through one private agent, and no longer uses this"]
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
#[deprecated = "the plugin plays through one private agent, and no longer uses this"]
pub struct Bearing {
    pub presence: Presence,
    /// The name of its body's profile, in a game that has several.
    pub profile: Option<&'static str>,
    pub is_clinging: bool,
    pub is_camouflaged: bool,
}

#[derive(Debug, Clone, Copy)]
#[deprecated = "the plugin plays through one private agent, and no longer uses this"]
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

#[deprecated = "the plugin plays through one private agent, and no longer uses this"]
pub type Reader<'a> = &'a mut dyn FnMut(&Fields);

#[deprecated = "the plugin plays through one private agent, and no longer uses this"]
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

impl Marks {
    pub(super) fn user_fields(&self) -> UserFields {
        let Self { team, player_class, whole: [.., iuser3, iuser4], real: [fuser1, _, fuser3, _], vector } = *self;
        UserFields { team, playerclass: player_class, iuser3, iuser4, fuser1, fuser3, vuser4: vector }
    }
}

impl Bearing {
    pub(super) fn of(BodyState { embodiment, profile, is_clinging, is_camouflaged, .. }: BodyState) -> Self {
        let presence = match embodiment {
            Embodiment::Walking => Presence::Afoot,
            Embodiment::Rooted => Presence::Rooted,
            Embodiment::Bodiless => Presence::Aloof,
            Embodiment::Absent => Presence::Absent,
        };
        Self { presence, profile, is_clinging, is_camouflaged }
    }
}

impl Fields<'_> {
    pub(super) fn state(&self, classes: &[&'static str]) -> EntityState {
        let Self {
            index, driver, origin, eyes, bounds, is_alive, health, max_health, armour, weapons, buttons, ..
        } = *self;
        let (class, fields) =
            (classes.iter().find(|known| **known == self.class).unwrap_or(&""), self.marks.user_fields());
        EntityState {
            index,
            class,
            driver,
            fields,
            origin,
            eyes,
            bounds,
            is_alive,
            health,
            max_health,
            armour,
            weapons,
            buttons,
        }
    }
}
