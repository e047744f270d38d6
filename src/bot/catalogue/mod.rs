//! The one table of weapons and items, as a game's file under `mods` describes them.

mod class;
mod dialect;
mod fire;
mod scatter;
mod tempo;

pub(crate) use class::{Benefit, Class, Part, words};
pub(crate) use dialect::Dialect;
pub(crate) use fire::{FireKind, FireMode, Trigger};
pub(crate) use tempo::Tempo;

use crate::text::Objection;
use crate::world::ObjectKind;
use rustc_hash::FxHashMap;

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Catalogue {
    classes: FxHashMap<String, Class>,
    unknown: Class,
    pub tempo: Tempo,
    pub dialect: Dialect,
}

impl Catalogue {
    /// Takes in one line under a heading such as `[weapon_357]` or `[weapon_357 zoom]`.
    pub fn set(&mut self, section: &str, key: &str, value: &str) -> Result<(), Objection> {
        match section.split_once(' ') {
            Some((class, trigger)) => self.classes.entry(class.into()).or_default().set_fire(trigger, key, value),
            None => self.classes.entry(section.into()).or_default().set(key, value),
        }
    }

    /// Takes the classes of `other` in place of its own.
    pub fn replace_classes(&mut self, other: Self) {
        self.classes = other.classes;
    }

    /// The class of one of a map's entities: `CLASS+FLAG` if that is described and it has that spawn flag.
    pub fn variant_of(&self, class: String, has_flag: impl Fn(u32) -> bool) -> String {
        let flags = (0..u32::BITS).map(|bit| 1 << bit).filter(|&flag| has_flag(flag));
        flags.map(|flag| format!("{class}+{flag}")).find(|name| self.classes.contains_key(name)).unwrap_or(class)
    }

    /// The name that the game itself uses for a class.
    pub fn true_name<'a>(&'a self, name: &'a str) -> &'a str {
        self.classes.get(name).and_then(|class| class.same_as.as_deref()).unwrap_or(name)
    }

    pub fn class(&self, name: &str) -> Option<&Class> {
        let class = self.classes.get(name)?;
        class.same_as.as_ref().map_or(Some(class), |other| self.classes.get(other))
    }

    /// The class of the weapon that an operator means by a word in lower case: its class, with `weapon_` or without, or the
    /// command that buys it.
    pub fn weapon_named(&self, word: &str) -> Option<&str> {
        let is_meant = |name: &str| name == word || name.strip_prefix("weapon_") == Some(word);
        let mut names = self.classes().filter(|(name, class)| is_meant(name) || class.buy == word && !word.is_empty());
        names.find_map(|(name, _)| {
            self.class(name).filter(|class| !class.fires.is_empty()).map(|_| self.true_name(name))
        })
    }

    pub fn class_or_unknown(&self, name: &str) -> &Class {
        self.class(name).unwrap_or(&self.unknown)
    }

    /// Whether an entity of this class has something for a player.
    pub fn is_supply(&self, name: &str) -> bool {
        let is_described = |class: &Class| class.gives.is_some() || !class.feeds.is_empty() || !class.fires.is_empty();
        ["weapon_", "ammo_", "item_"].iter().any(|prefix| name.starts_with(prefix))
            || self.class(name).is_some_and(is_described)
    }

    /// A bit for each weapon that goes in a slot, by its id.
    pub fn weapons_in_slot(&self, slot: u8) -> u32 {
        let ids = self.classes().filter(|(_, class)| class.slot == slot).filter_map(|(_, class)| class.id);
        ids.fold(0, |bits, id| bits | 1 << id)
    }

    pub fn classes(&self) -> impl Iterator<Item = (&str, &Class)> {
        self.classes.iter().map(|(name, class)| (name.as_str(), class))
    }

    /// What a loose entity of this class is, and how far off it does harm.
    pub fn role_of(&self, name: &str) -> Option<(Part, f32)> {
        self.class(name).and_then(|class| Some((class.role?, class.reach)))
    }

    /// The same for one that is told by its model, such as `models/w_ak47.mdl`.
    pub fn role_by_model(&self, name: &str, path: &str) -> Option<(Part, f32)> {
        let model = path.rsplit('/').next()?.trim_end_matches(".mdl");
        let weapon = || self.classes.values().find(|class| class.model == model)?.id;
        self.role_of(&format!("{name}:{model}")).or_else(|| Some((Part::Object(ObjectKind::Weapon(weapon()?)), 0.0)))
    }

    /// The class that makes a sound.
    pub fn maker_of(&self, sample: &str) -> Option<&Class> {
        self.classes.values().find(|class| !class.sound.is_empty() && sample.starts_with(&class.sound))
    }
}
