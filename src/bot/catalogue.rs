//! The one table of weapons and items, as a game's file under `mods` describes them.

use crate::text::{Objection, number_within, one_of, parse_switch};
use crate::world::Role;
use rustc_hash::FxHashMap;

/// How a weapon is made to fire.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Trigger {
    First,
    Second,
    /// The first, once the second has turned on a scope or a laser.
    Zoom,
    Laser,
}

impl Trigger {
    const NAMES: [(&str, Self); 4] =
        [("first", Self::First), ("second", Self::Second), ("zoom", Self::Zoom), ("laser", Self::Laser)];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].0
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum FireKind {
    Melee,
    /// It hits at once.
    Bullet,
    /// A bullet that gains strength while the button is held, and goes when that is let go.
    Charge,
    Missile,
    Homing,
    Grenade,
    Satchel,
    Mine,
    Pest,
    /// It acts on its user or on all around, and needs no aim.
    Aura,
}

/// One way of firing a weapon.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct FireMode {
    pub trigger: Trigger,
    pub kind: FireKind,
    pub damage: f32,
    /// In seconds: between shots, to a full charge, or of a grenade's fuse.
    pub interval: f32,
    /// The standard deviation of a shot, in degrees.
    pub spread: f32,
    pub range: f32,
    pub speed: f32,
    /// As a share of the server's.
    pub gravity: f32,
    /// How far from where it lands it hurts, in units.
    pub blast: f32,
    /// Rounds a shot, and from which of the weapon's two pouches.
    pub uses: u32,
    pub pouch: usize,
    pub works_under_water: bool,
    /// The share of its user's energy that a shot takes.
    pub energy: f32,
    /// Whether the trigger must be let go between shots.
    pub is_tapped: bool,
    /// Whether it is used only when an action asks for it by name.
    pub is_special: bool,
}

impl FireMode {
    /// What is assumed of a weapon that no file describes, and for each key that a file leaves out.
    pub const PLAIN: Self = Self {
        trigger: Trigger::First,
        kind: FireKind::Bullet,
        damage: 15.0,
        interval: 0.25,
        spread: 0.0,
        range: 8192.0,
        speed: 1000.0,
        gravity: 0.0,
        blast: 0.0,
        uses: 1,
        pouch: 0,
        works_under_water: false,
        energy: 0.0,
        is_tapped: false,
        is_special: false,
    };

    /// Whether it is an everyday weapon that is aimed at someone in sight, and not thrown or laid for them.
    pub fn is_gun(&self) -> bool {
        use FireKind::{Aura, Bullet, Charge, Grenade, Homing, Melee, Mine, Missile, Pest, Satchel};
        match self.kind {
            Melee | Bullet | Charge | Missile | Homing => !self.is_special,
            Grenade | Satchel | Mine | Pest | Aura => false,
        }
    }

    fn set(&mut self, key: &str, value: &str) -> Result<(), Objection> {
        const KINDS: [(&str, FireKind); 10] = [
            ("melee", FireKind::Melee),
            ("bullet", FireKind::Bullet),
            ("charge", FireKind::Charge),
            ("missile", FireKind::Missile),
            ("homing", FireKind::Homing),
            ("grenade", FireKind::Grenade),
            ("satchel", FireKind::Satchel),
            ("mine", FireKind::Mine),
            ("pest", FireKind::Pest),
            ("aura", FireKind::Aura),
        ];
        let switch = || parse_switch(value).ok_or("1 or 0".to_string());
        match key {
            "kind" => self.kind = one_of(value, &KINDS)?,
            "damage" => self.damage = number_within(value, 0.0..=1000.0)?,
            "interval" => self.interval = number_within(value, 0.01..=30.0)?,
            "spread" => self.spread = number_within(value, 0.0..=45.0)?,
            "range" => self.range = number_within(value, 16.0..=65_536.0)?,
            "speed" => self.speed = number_within(value, 50.0..=10_000.0)?,
            "gravity" => self.gravity = number_within(value, 0.0..=4.0)?,
            "blast" => self.blast = number_within(value, 0.0..=2000.0)?,
            "uses" => self.uses = number_within(value, 0.0..=255.0)? as u32,
            "pouch" => self.pouch = one_of(value, &POUCHES)?,
            "underwater" => self.works_under_water = switch()?,
            "energy" => self.energy = number_within(value, 0.0..=1.0)?,
            "tapped" => self.is_tapped = switch()?,
            "special" => self.is_special = switch()?,
            _ => return Err(Objection::Because(format!("a way of firing has no `{key}`"))),
        }
        Ok(())
    }
}

const POUCHES: [(&str, usize); 2] = [("1", 0), ("2", 1)];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Benefit {
    Health,
    Armour,
    LongJump,
}

/// What is known of the entities of one class.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Class {
    /// How much a bot wants to have one, up to about 100.
    pub worth: f32,
    pub clip: u32,
    /// Both in seconds.
    pub reload: f32,
    pub respawn: f32,
    pub fires: Vec<FireMode>,
    /// For ammunition: the weapons that take it, and in which of their pouches.
    pub feeds: Vec<String>,
    pub pouch: usize,
    pub gives: Option<Benefit>,
    pub amount: f32,
    pub role: Option<Role>,
    pub reach: f32,
    same_as: Option<String>,
}

impl Default for Class {
    fn default() -> Self {
        Self {
            worth: 30.0,
            clip: 0,
            reload: 1.5,
            respawn: 20.0,
            fires: Vec::new(),
            feeds: Vec::new(),
            pouch: 0,
            gives: None,
            amount: 15.0,
            role: None,
            reach: 0.0,
            same_as: None,
        }
    }
}

pub(crate) fn words(value: &str) -> Vec<String> {
    value.split([' ', '\t', ',']).filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}

impl Class {
    /// A charger gives ten points a second.
    pub fn seconds_to_drain(&self) -> f32 {
        self.amount / 10.0
    }

    pub fn fires(&self) -> &[FireMode] {
        if self.fires.is_empty() { &[FireMode::PLAIN] } else { &self.fires }
    }

    fn set(&mut self, key: &str, value: &str) -> Result<(), Objection> {
        const BENEFITS: [(&str, Benefit); 3] =
            [("health", Benefit::Health), ("armour", Benefit::Armour), ("longjump", Benefit::LongJump)];
        const ROLES: [(&str, Role); 6] = [
            ("grenade", Role::Grenade),
            ("satchel", Role::Satchel),
            ("mine", Role::Mine),
            ("pest", Role::Pest),
            ("loot", Role::Loot),
            ("dot", Role::Dot),
        ];
        match key {
            "worth" => self.worth = number_within(value, 0.0..=1000.0)?,
            "clip" => self.clip = number_within(value, 0.0..=255.0)? as u32,
            "reload" => self.reload = number_within(value, 0.0..=30.0)?,
            "respawn" => self.respawn = number_within(value, 0.0..=600.0)?,
            "feeds" => self.feeds = words(value),
            "pouch" => self.pouch = one_of(value, &POUCHES)?,
            "gives" => self.gives = Some(one_of(value, &BENEFITS)?),
            "amount" => self.amount = number_within(value, 0.0..=1000.0)?,
            "role" => self.role = Some(one_of(value, &ROLES)?),
            "reach" => self.reach = number_within(value, 0.0..=2000.0)?,
            "same_as" => self.same_as = Some(value.to_lowercase()),
            _ => return Err(Objection::Because(format!("a class has no `{key}`"))),
        }
        Ok(())
    }

    fn set_fire(&mut self, trigger: &str, key: &str, value: &str) -> Result<(), Objection> {
        let trigger = one_of(trigger, &Trigger::NAMES)
            .map_err(|known| Objection::Because(format!("its heading must end with {known}, and not `{trigger}`")))?;
        let index = self.fires.iter().position(|fire| fire.trigger == trigger).unwrap_or(self.fires.len());
        if index == self.fires.len() {
            self.fires.push(FireMode { trigger, ..FireMode::PLAIN });
        }
        self.fires[index].set(key, value)
    }
}

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Catalogue {
    classes: FxHashMap<String, Class>,
    unknown: Class,
    /// How much nearer an enemy comes before a weapon can be drawn and used, in units.
    pub closing_distance: f32,
}

impl Catalogue {
    /// Takes in one line under a heading such as `[weapon_357]` or `[weapon_357 zoom]`.
    pub fn set(&mut self, section: &str, key: &str, value: &str) -> Result<(), Objection> {
        match section.split_once(' ') {
            Some((class, trigger)) => self.classes.entry(class.into()).or_default().set_fire(trigger, key, value),
            None => self.classes.entry(section.into()).or_default().set(key, value),
        }
    }

    /// The name that the game itself uses for a class.
    pub fn true_name<'a>(&'a self, name: &'a str) -> &'a str {
        self.classes.get(name).and_then(|class| class.same_as.as_deref()).unwrap_or(name)
    }

    pub fn class(&self, name: &str) -> Option<&Class> {
        let class = self.classes.get(name)?;
        class.same_as.as_ref().map_or(Some(class), |other| self.classes.get(other))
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

    /// What a loose entity of this class is, and how far off it does harm.
    pub fn role_of(&self, name: &str) -> Option<(Role, f32)> {
        self.class(name).and_then(|class| Some((class.role?, class.reach)))
    }
}
