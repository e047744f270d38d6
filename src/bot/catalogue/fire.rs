//! The ways of firing a weapon.

use super::scatter::Scatter;
use crate::text::{Objection, number_within, one_of, parse_switch};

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
    pub(super) const NAMES: [(&str, Self); 4] =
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
    /// Grenades that blind, and that make smoke.
    Flash,
    Smoke,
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
    pub scatter: Scatter,
    pub range: f32,
    /// The share of its damage that a bullet keeps over 500 units.
    pub falloff: f32,
    /// How thick a cover a bullet passes, in units.
    pub pierces: f32,
    pub speed: f32,
    /// The most that a throw can have, and the share of its speed into a wall that a grenade loses there.
    pub top_speed: f32,
    pub friction: f32,
    /// As a share of the server's.
    pub gravity: f32,
    /// How far above the view a missile leaves, in degrees.
    pub loft: f32,
    /// For how long after it could fire again a laser's dot may still be out, in seconds.
    pub dark: f32,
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
    /// Whether its recoil throws its user as the gauss gun's does.
    pub launches: bool,
}

impl FireMode {
    /// What is assumed of a weapon that no file describes, and for each key that a file leaves out.
    pub const PLAIN: Self = Self {
        trigger: Trigger::First,
        kind: FireKind::Bullet,
        damage: 15.0,
        interval: 0.25,
        spread: 0.0,
        scatter: Scatter::NONE,
        range: 8192.0,
        falloff: 1.0,
        pierces: 0.0,
        speed: 1000.0,
        top_speed: 10_000.0,
        friction: 0.8,
        gravity: 0.0,
        loft: 0.0,
        dark: 0.0,
        blast: 0.0,
        uses: 1,
        pouch: 0,
        works_under_water: false,
        energy: 0.0,
        is_tapped: false,
        is_special: false,
        launches: false,
    };

    /// Whether it is an everyday weapon that is aimed at someone in sight, and not thrown or laid for them.
    pub fn is_gun(&self) -> bool {
        use FireKind::{Aura, Bullet, Charge, Flash, Grenade, Homing, Melee, Mine, Missile, Pest, Satchel, Smoke};
        match self.kind {
            Melee | Bullet | Charge | Missile | Homing => !self.is_special,
            Grenade | Flash | Smoke | Satchel | Mine | Pest | Aura => false,
        }
    }

    pub fn damage_at(&self, distance: f32) -> f32 {
        self.damage * self.falloff.powf(distance / 500.0)
    }

    /// The standard deviation of a shot, in degrees, at a speed and after so many shots in a row.
    pub fn spread_when(&self, speed: f32, shots: u32) -> f32 {
        let Scatter { running, steady_speed, spray, burst, .. } = self.scatter;
        let bloom = (spray - self.spread).max(0.0) * (shots as f32 / burst).min(1.0).powi(3);
        bloom + if speed > steady_speed { running.max(self.spread) } else { self.spread }
    }

    pub(super) fn set(&mut self, key: &str, value: &str) -> Result<(), Objection> {
        const KINDS: [(&str, FireKind); 12] = [
            ("melee", FireKind::Melee),
            ("bullet", FireKind::Bullet),
            ("charge", FireKind::Charge),
            ("missile", FireKind::Missile),
            ("homing", FireKind::Homing),
            ("grenade", FireKind::Grenade),
            ("flash", FireKind::Flash),
            ("smoke", FireKind::Smoke),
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
            "top_speed" => self.top_speed = number_within(value, 50.0..=10_000.0)?,
            "friction" => self.friction = number_within(value, 0.0..=1.0)?,
            "falloff" => self.falloff = number_within(value, 0.1..=1.0)?,
            "pierces" => self.pierces = number_within(value, 0.0..=256.0)?,
            "gravity" => self.gravity = number_within(value, 0.0..=4.0)?,
            "loft" => self.loft = number_within(value, 0.0..=45.0)?,
            "dark" => self.dark = number_within(value, 0.0..=10.0)?,
            "blast" => self.blast = number_within(value, 0.0..=2000.0)?,
            "uses" => self.uses = number_within(value, 0.0..=255.0)? as u32,
            "pouch" => self.pouch = one_of(value, &POUCHES)?,
            "underwater" => self.works_under_water = switch()?,
            "energy" => self.energy = number_within(value, 0.0..=1.0)?,
            "tapped" => self.is_tapped = switch()?,
            "launches" => self.launches = switch()?,
            "special" => self.is_special = switch()?,
            _ => return self.scatter.set(key, value),
        }
        Ok(())
    }
}

pub(super) const POUCHES: [(&str, usize); 2] = [("1", 0), ("2", 1)];
