//! A mod's weapons and items, as its file under `mods` describes them.

use crate::bot::Role;
use crate::game::TeamsBy;
use crate::text::{Objection, Sheet, TextError, TextFile, number_within, one_of, parse_switch};
use rustc_hash::FxHashMap;

/// How a weapon is made to fire.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Trigger {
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
pub(super) enum Kind {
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
}

/// One way of firing a weapon.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Fire {
    pub trigger: Trigger,
    pub kind: Kind,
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
}

impl Fire {
    /// What is assumed of a weapon that no file describes, and for each key that a file leaves out.
    pub const PLAIN: Self = Self {
        trigger: Trigger::First,
        kind: Kind::Bullet,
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
    };

    /// Whether it is aimed at someone in sight, and not thrown or laid for them.
    pub fn is_gun(&self) -> bool {
        !matches!(self.kind, Kind::Grenade | Kind::Satchel | Kind::Mine | Kind::Pest)
    }

    fn set(&mut self, key: &str, value: &str) -> Result<(), Objection> {
        const KINDS: [(&str, Kind); 9] = [
            ("melee", Kind::Melee),
            ("bullet", Kind::Bullet),
            ("charge", Kind::Charge),
            ("missile", Kind::Missile),
            ("homing", Kind::Homing),
            ("grenade", Kind::Grenade),
            ("satchel", Kind::Satchel),
            ("mine", Kind::Mine),
            ("pest", Kind::Pest),
        ];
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
            "underwater" => self.works_under_water = parse_switch(value).ok_or("1 or 0".to_string())?,
            _ => return Err(Objection::Because(format!("a way of firing has no `{key}`"))),
        }
        Ok(())
    }
}

const POUCHES: [(&str, usize); 2] = [("1", 0), ("2", 1)];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Benefit {
    Health,
    Armour,
    LongJump,
}

/// What is known of the entities of one class.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Class {
    /// How much a bot wants to have one, up to about 100.
    pub worth: f32,
    pub clip: u32,
    /// Both in seconds.
    pub reload: f32,
    pub respawn: f32,
    pub fires: Vec<Fire>,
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

fn words(value: &str) -> Vec<String> {
    value.split([' ', '\t', ',']).filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}

impl Class {
    /// A charger gives ten points a second.
    pub fn seconds_to_drain(&self) -> f32 {
        self.amount / 10.0
    }

    pub fn fires(&self) -> &[Fire] {
        if self.fires.is_empty() { &[Fire::PLAIN] } else { &self.fires }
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
            self.fires.push(Fire { trigger, ..Fire::PLAIN });
        }
        self.fires[index].set(key, value)
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Rulebook {
    pub(super) models: Vec<String>,
    pub(super) teams_by: TeamsBy,
    /// With `;` between the commands.
    pub(super) join: String,
    classes: FxHashMap<String, Class>,
    unknown: Class,
}

/// Half-Life's.
impl Default for Rulebook {
    fn default() -> Self {
        let (models, join, classes, unknown) = Default::default();
        let mut rulebook = Self { models, teams_by: TeamsBy::Model, join, classes, unknown };
        rulebook.read(&TextFile::new("valve.cfg", Self::DEFAULT_TEXT), &mut Sheet::default());
        rulebook
    }
}

impl Rulebook {
    pub const DEFAULT_TEXT: &str = include_str!("../../../config/mods/valve.cfg");

    /// Changes and adds whatever is in a file.
    pub fn read(&mut self, file: &TextFile, sheet: &mut Sheet) -> Vec<TextError> {
        sheet.read(file, |section, key, value| match section.split_once(' ') {
            _ if section.is_empty() => {
                Err(Objection::Because(format!("`{key}` must be under a heading, such as [game]")))
            }
            _ if section == "game" => self.set(key, value),
            Some((class, trigger)) => self.classes.entry(class.into()).or_default().set_fire(trigger, key, value),
            None => self.classes.entry(section.into()).or_default().set(key, value),
        })
    }

    fn set(&mut self, key: &str, value: &str) -> Result<(), Objection> {
        const TEAMS: [(&str, TeamsBy); 3] =
            [("model", TeamsBy::Model), ("number", TeamsBy::Number), ("none", TeamsBy::Nothing)];
        let is_model = |word: &String| word.chars().all(|c| c.is_ascii_alphanumeric() || "_-".contains(c));
        match key {
            "models" => {
                let models = Some(words(value)).filter(|models| !models.is_empty() && models.iter().all(is_model));
                self.models = models.ok_or("names of letters, digits, `_` and `-`".to_string())?;
            }
            "teams" => self.teams_by = one_of(value, &TEAMS)?,
            "join" => self.join = value.into(),
            _ => return Err(Objection::Because(format!("[game] has no `{key}`"))),
        }
        Ok(())
    }

    /// The name that the game itself uses for a class.
    pub(super) fn true_name<'a>(&'a self, name: &'a str) -> &'a str {
        self.classes.get(name).and_then(|class| class.same_as.as_deref()).unwrap_or(name)
    }

    pub(super) fn class(&self, name: &str) -> Option<&Class> {
        let class = self.classes.get(name)?;
        class.same_as.as_ref().map_or(Some(class), |other| self.classes.get(other))
    }

    pub(super) fn class_or_unknown(&self, name: &str) -> &Class {
        self.class(name).unwrap_or(&self.unknown)
    }

    pub(super) fn is_supply(&self, name: &str) -> bool {
        let is_described = |class: &Class| class.gives.is_some() || !class.feeds.is_empty() || !class.fires.is_empty();
        ["weapon_", "ammo_", "item_"].iter().any(|prefix| name.starts_with(prefix))
            || self.class(name).is_some_and(is_described)
    }
}
