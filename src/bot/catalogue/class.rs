//! What is known of a kind of weapon, item or loose thing.

use super::fire::{FireMode, POUCHES, Trigger};
use crate::text::{Objection, number_within, one_of, parse_switch};
use crate::world::{ObjectKind, Role};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Benefit {
    Health,
    Armour,
    LongJump,
    /// Something that is always worth having, such as a spell of double damage.
    Power,
}

/// The part that a loose entity plays.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Part {
    Thing(Role),
    Object(ObjectKind),
    /// Its model tells: it is the weapon that has that `model`, or else of the class `CLASS:MODEL`.
    ByModel,
    /// The skin of either tells its side.
    Flag,
    ControlPoint,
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
    /// The health or armour above which it gives no more.
    pub limit: f32,
    /// For armour that takes the place of what is worn: the share of a blow that it stops.
    pub absorbs: Option<f32>,
    pub role: Option<Part>,
    pub reach: f32,
    /// How the file of a sound that it makes begins, and for how many seconds its smoke lasts.
    pub sound: String,
    pub lasts: f32,
    /// What a game's `WeaponList` would say: its id, and the kind and the most of its spare rounds.
    pub id: Option<usize>,
    pub ammunition: Option<usize>,
    pub reserve: u32,
    /// The number in a user command that draws it, in a game that draws no weapon by name.
    pub select: Option<u8>,
    /// What it looks like on the floor, such as `w_ak47`.
    pub model: String,
    /// A player carries one weapon at most in each slot but zero.
    pub slot: u8,
    pub is_a_pistol: bool,
    /// The command that buys it, and for how much.
    pub buy: String,
    pub price: u32,
    /// Its animations with a silencer are those below this number.
    pub silenced_below: i32,
    pub(super) same_as: Option<String>,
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
            limit: 100.0,
            absorbs: None,
            role: None,
            reach: 0.0,
            sound: String::new(),
            lasts: 0.0,
            id: None,
            ammunition: None,
            reserve: 0,
            select: None,
            model: String::new(),
            slot: 0,
            is_a_pistol: false,
            buy: String::new(),
            price: 0,
            silenced_below: 0,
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

    /// Whether players note when it was taken, to be there when it comes back.
    pub fn is_worth_timing(&self) -> bool {
        const BIG_WORTH: f32 = 60.0;
        self.worth >= BIG_WORTH || self.gives == Some(Benefit::LongJump)
    }

    pub fn fires(&self) -> &[FireMode] {
        if self.fires.is_empty() { &[FireMode::PLAIN] } else { &self.fires }
    }

    pub(super) fn set(&mut self, key: &str, value: &str) -> Result<(), Objection> {
        const BENEFITS: [(&str, Benefit); 4] = [
            ("health", Benefit::Health),
            ("armour", Benefit::Armour),
            ("longjump", Benefit::LongJump),
            ("power", Benefit::Power),
        ];
        const ROLES: [(&str, Part); 14] = [
            ("grenade", Part::Thing(Role::Grenade)),
            ("satchel", Part::Thing(Role::Satchel)),
            ("mine", Part::Thing(Role::Mine)),
            ("pest", Part::Thing(Role::Pest)),
            ("loot", Part::Thing(Role::Loot)),
            ("dot", Part::Thing(Role::Dot)),
            ("flash", Part::Object(ObjectKind::Flash)),
            ("smoke", Part::Object(ObjectKind::Smoke)),
            ("bomb", Part::Object(ObjectKind::Bomb)),
            ("follower", Part::Object(ObjectKind::Follower)),
            ("kit", Part::Object(ObjectKind::Kit)),
            ("flag", Part::Flag),
            ("point", Part::ControlPoint),
            ("model", Part::ByModel),
        ];
        let is_a_word = !value.is_empty() && value.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        let word = || is_a_word.then(|| value.to_lowercase()).ok_or("one word of letters, digits and `_`".to_string());
        match key {
            "worth" => self.worth = number_within(value, 0.0..=1000.0)?,
            "clip" => self.clip = number_within(value, 0.0..=255.0)? as u32,
            "reload" => self.reload = number_within(value, 0.0..=30.0)?,
            "respawn" => self.respawn = number_within(value, 0.0..=600.0)?,
            "feeds" => self.feeds = words(value),
            "pouch" => self.pouch = one_of(value, &POUCHES)?,
            "gives" => self.gives = Some(one_of(value, &BENEFITS)?),
            "amount" => self.amount = number_within(value, 0.0..=1000.0)?,
            "limit" => self.limit = number_within(value, 1.0..=1000.0)?,
            "absorbs" => self.absorbs = Some(number_within(value, 0.0..=1.0)?),
            "role" => self.role = Some(one_of(value, &ROLES)?),
            "reach" => self.reach = number_within(value, 0.0..=2000.0)?,
            "sound" => self.sound = value.to_lowercase(),
            "lasts" => self.lasts = number_within(value, 0.0..=120.0)?,
            "id" => self.id = Some(number_within(value, 0.0..=30.0)? as usize),
            "ammunition" => self.ammunition = Some(number_within(value, 0.0..=31.0)? as usize),
            "reserve" => self.reserve = number_within(value, 0.0..=255.0)? as u32,
            "select" => self.select = Some(number_within(value, 1.0..=255.0)? as u8),
            "model" => self.model = word()?,
            "slot" => self.slot = number_within(value, 0.0..=9.0)? as u8,
            "pistol" => self.is_a_pistol = parse_switch(value).ok_or("1 or 0".to_string())?,
            "buy" => self.buy = word()?,
            "price" => self.price = number_within(value, 0.0..=1e6)? as u32,
            "silenced_below" => self.silenced_below = number_within(value, 0.0..=255.0)? as i32,
            "same_as" => self.same_as = Some(value.to_lowercase()),
            _ => return Err(Objection::Because(format!("a class has no `{key}`"))),
        }
        Ok(())
    }

    pub(super) fn set_fire(&mut self, trigger: &str, key: &str, value: &str) -> Result<(), Objection> {
        let trigger = one_of(trigger, &Trigger::NAMES)
            .map_err(|known| Objection::Because(format!("its heading must end with {known}, and not `{trigger}`")))?;
        let index = self.fires.iter().position(|fire| fire.trigger == trigger).unwrap_or(self.fires.len());
        if index == self.fires.len() {
            self.fires.push(FireMode { trigger, ..FireMode::PLAIN });
        }
        self.fires[index].set(key, value)
    }
}
