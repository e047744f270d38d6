//! What a player's screen says of their own weapons and health.

use super::fade::Fade;
use crate::bot::catalogue::{Catalogue, Dialect};
use glam::{Vec2, Vec3};

/// The game has room for this many kinds of weapon, and as many of ammunition.
const KINDS: usize = 32;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Pouch {
    pub kind: usize,
    pub capacity: u32,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Weapon {
    /// Its bit among those that are carried.
    pub id: usize,
    /// The command that draws it, and the same in lower case.
    pub command: String,
    pub class: String,
    /// For its first and its second fire.
    pub pouches: [Option<Pouch>; 2],
    /// What is in it. `None` for one that feeds straight from its pouch.
    pub clip: Option<u32>,
}

/// What a bot thinks of each weapon, as a bit for each id.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Taste {
    /// It never counts these among those that it carries, and does not fetch or buy them.
    pub forbidden: u32,
    pub favourite: u32,
    /// It fights with nothing else while one of these will do.
    pub ordered: u32,
}

#[derive(Debug, Clone, Default)]
pub struct Hud {
    pub(crate) taste: Taste,
    pub(super) dialect: Dialect,
    /// What is carried, once the game has said so in a message.
    pub(crate) announced: Option<u32>,
    /// Every kind that the game has.
    weapons: Vec<Weapon>,
    /// Where each id is among them.
    places: [Option<u8>; KINDS],
    ammunition: [u32; KINDS],
    drawn: Option<usize>,
    /// A bit for each weapon that the game has said can be used.
    enabled: u32,
    pub(crate) fade: Option<Fade>,
    /// How far recoil has thrown the view, in pitch and yaw, and what the weapon in hand is seen to do.
    pub(crate) punch: Vec2,
    pub(crate) animation: i32,
    /// A bit for each weapon's id.
    pub carried: u32,
    /// Whether anything at all is in the hands.
    pub shows_a_weapon: bool,
    pub armour: f32,
    /// The share of a blow that it stops, in a game with several kinds of armour.
    pub(crate) armour_absorbs: f32,
    /// In degrees, while looking through a scope.
    pub zoom: Option<f32>,
    /// From where the last blow came, until the bot has taken it in.
    pub hit_from: Option<Vec3>,
}

impl Hud {
    pub fn learn(&mut self, weapon: Weapon) {
        if weapon.id < KINDS {
            self.weapons.retain(|known| known.id != weapon.id);
            self.weapons.push(weapon);
            self.weapons.iter().zip(0..).for_each(|(known, place)| self.places[known.id] = Some(place));
        }
    }

    /// Learns the weapons that have an `id`, for a game that lists its own only as a client connects. Any that is not
    /// carried is taken to be loaded, as the game says nothing of one that is picked up until it is drawn.
    pub(crate) fn learn_from(&mut self, catalogue: &Catalogue) {
        self.dialect.clone_from(&catalogue.dialect);
        for (name, class) in catalogue.classes() {
            let Some(id) = class.id.filter(|&id| self.with_id(id).is_none_or(|known| !self.carries(known))) else {
                continue;
            };
            let pouches = [class.ammunition.map(|kind| Pouch { kind, capacity: class.reserve }), None];
            let clip = Some(class.clip).filter(|&clip| clip > 0);
            match self.with_id(id) {
                Some(_) => self.set_clip(id, clip),
                None => self.learn(Weapon { id, command: name.into(), class: name.into(), pouches, clip }),
            }
        }
    }

    pub fn set_clip(&mut self, id: usize, clip: Option<u32>) {
        self.weapons.iter_mut().filter(|weapon| weapon.id == id).for_each(|weapon| weapon.clip = clip);
    }

    pub fn set_drawn(&mut self, id: usize) {
        self.drawn = Some(id);
    }

    pub(crate) fn set_put_away(&mut self, id: usize) {
        self.drawn.take_if(|drawn| *drawn == id);
    }

    pub(crate) fn set_enabled(&mut self, id: usize, is_enabled: bool) {
        if id < KINDS {
            self.enabled = self.enabled & !(1 << id) | u32::from(is_enabled) << id;
        }
    }

    pub(crate) fn is_enabled(&self, weapon: &Weapon) -> bool {
        self.enabled & 1 << weapon.id != 0
    }

    pub fn set_ammunition(&mut self, kind: usize, count: u32) {
        self.ammunition.get_mut(kind).into_iter().for_each(|known| *known = count);
    }

    /// A bit for each of the game's weapons whose class `is_chosen`.
    pub(crate) fn bits_of(&self, is_chosen: impl Fn(&str) -> bool) -> u32 {
        self.weapons.iter().filter(|weapon| is_chosen(&weapon.class)).fold(0, |bits, weapon| bits | 1 << weapon.id)
    }

    pub(crate) fn forbids(&self, class: &str) -> bool {
        self.taste.forbidden != 0 && self.of_class(class).is_some_and(|it| self.taste.forbidden & 1 << it.id != 0)
    }

    pub(crate) fn favours(&self, class: &str) -> bool {
        self.of_class(class).is_some_and(|it| self.taste.favourite & 1 << it.id != 0)
    }

    pub fn carries(&self, weapon: &Weapon) -> bool {
        self.carried & 1 << weapon.id != 0
    }

    /// Whether something is in the hands, in a game that does not say what weapons it has or which is drawn.
    pub fn holds_an_unlisted_weapon(&self) -> bool {
        self.shows_a_weapon && (self.weapons.is_empty() || self.drawn.is_none())
    }

    pub fn carried_weapons(&self) -> impl Iterator<Item = &Weapon> {
        self.weapons.iter().filter(|weapon| self.carries(weapon))
    }

    pub fn with_id(&self, id: usize) -> Option<&Weapon> {
        self.weapons.get(usize::from((*self.places.get(id)?)?))
    }

    pub fn of_class(&self, class: &str) -> Option<&Weapon> {
        self.weapons.iter().find(|weapon| weapon.class == class)
    }

    pub fn drawn(&self) -> Option<&Weapon> {
        self.with_id(self.drawn?).filter(|weapon| self.carries(weapon))
    }

    pub fn has_drawn(&self, id: usize) -> bool {
        self.drawn == Some(id)
    }

    pub fn count(&self, pouch: Pouch) -> u32 {
        self.ammunition.get(pouch.kind).copied().unwrap_or(0)
    }

    /// What is in a weapon's first pouch, without its clip.
    pub fn spare(&self, weapon: &Weapon) -> u32 {
        weapon.pouches[0].map_or(0, |pouch| self.count(pouch))
    }

    /// Everything that a weapon could fire. It falls with each shot, and stays the same in a reload.
    pub fn rounds(&self, weapon: &Weapon) -> u32 {
        weapon.clip.unwrap_or(0) + weapon.pouches.into_iter().flatten().map(|pouch| self.count(pouch)).sum::<u32>()
    }
}
