//! What can be bought, and the impulse that buys it.

use super::unit::Kind;

/// Something that a commander or a gorge puts down.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Ware {
    pub kind: Kind,
    pub impulse: u8,
    pub cost: f32,
}

const fn ware(kind: Kind, impulse: u8, cost: f32) -> Ware {
    Ware { kind, impulse, cost }
}

pub const WARES: [Ware; 28] = [
    ware(Kind::Chair, 58, 20.0),
    ware(Kind::Portal, 40, 20.0),
    ware(Kind::Tower, 41, 15.0),
    ware(Kind::Armoury, 48, 10.0),
    ware(Kind::ArmsLab, 45, 20.0),
    ware(Kind::PrototypeLab, 46, 40.0),
    ware(Kind::Observatory, 51, 15.0),
    ware(Kind::TurretFactory, 43, 10.0),
    ware(Kind::Turret, 56, 10.0),
    ware(Kind::Siege, 57, 15.0),
    ware(Kind::Gate, 55, 15.0),
    ware(Kind::Scan, 53, 0.0),
    ware(Kind::Medpack, 59, 2.0),
    ware(Kind::Ammunition, 60, 1.0),
    ware(Kind::Catalyst, 27, 3.0),
    ware(Kind::Mines, 61, 10.0),
    ware(Kind::Welder, 62, 5.0),
    ware(Kind::Shotgun, 64, 10.0),
    ware(Kind::Hmg, 65, 15.0),
    ware(Kind::Launcher, 66, 15.0),
    ware(Kind::HeavyArmour, 38, 15.0),
    ware(Kind::Jetpack, 39, 15.0),
    ware(Kind::AlienTower, 90, 15.0),
    ware(Kind::OffenceChamber, 91, 10.0),
    ware(Kind::DefenceChamber, 92, 10.0),
    ware(Kind::SensoryChamber, 93, 10.0),
    ware(Kind::MovementChamber, 94, 10.0),
    ware(Kind::Hive, 95, 40.0),
];

/// An alien's life forms.
pub const FORMS: [Ware; 5] = [
    ware(Kind::Skulk, 113, 0.0),
    ware(Kind::Gorge, 114, 10.0),
    ware(Kind::Lerk, 115, 30.0),
    ware(Kind::Fade, 116, 50.0),
    ware(Kind::Onos, 117, 75.0),
];

impl Kind {
    pub fn ware(self) -> Option<Ware> {
        WARES.into_iter().chain(FORMS).find(|ware| ware.kind == self)
    }

    /// In resources.
    pub fn cost(self) -> f32 {
        self.ware().map_or(f32::INFINITY, |ware| ware.cost)
    }
}

/// Something that a commander has a structure do.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Research {
    pub name: &'static str,
    pub impulse: u8,
    pub cost: f32,
    pub at: Kind,
}

const fn research(name: &'static str, impulse: u8, cost: f32, at: Kind) -> Research {
    Research { name, impulse, cost, at }
}

pub const ADVANCED_ARMOURY: Research = research("advanced_armoury", 49, 30.0, Kind::Armoury);
pub const ADVANCED_FACTORY: Research = research("advanced_turret_factory", 26, 15.0, Kind::TurretFactory);
pub const ELECTRICITY: Research = research("electricity", 36, 30.0, Kind::Tower);
pub const BEACON: Research = research("beacon", 30, 15.0, Kind::Observatory);
pub const RECYCLING: Research = research("recycling", 69, 0.0, Kind::Tower);

pub const RESEARCH: [Research; 13] = [
    research("armour1", 20, 20.0, Kind::ArmsLab),
    research("armour2", 21, 30.0, Kind::ArmsLab),
    research("armour3", 22, 40.0, Kind::ArmsLab),
    research("weapons1", 23, 20.0, Kind::ArmsLab),
    research("weapons2", 24, 30.0, Kind::ArmsLab),
    research("weapons3", 25, 40.0, Kind::ArmsLab),
    research("catalysts", 47, 20.0, Kind::ArmsLab),
    research("grenades", 37, 10.0, Kind::Armoury),
    research("motion_tracking", 33, 35.0, Kind::Observatory),
    research("phase_tech", 34, 15.0, Kind::Observatory),
    research("jetpacks", 28, 35.0, Kind::PrototypeLab),
    research("heavy_armour", 29, 40.0, Kind::PrototypeLab),
    ADVANCED_ARMOURY,
];

/// Something that levels buy in Combat. An alien's are had for nothing in Classic, from a chamber.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Upgrade {
    pub name: &'static str,
    pub impulse: u8,
    pub levels: u8,
    /// The upgrade that must come before it, if any.
    pub after: &'static str,
}

const fn upgrade(name: &'static str, impulse: u8, levels: u8, after: &'static str) -> Upgrade {
    Upgrade { name, impulse, levels, after }
}

pub const MARINE_UPGRADES: [Upgrade; 18] = [
    upgrade("weapons1", 23, 1, ""),
    upgrade("weapons2", 24, 1, "weapons1"),
    upgrade("weapons3", 25, 1, "weapons2"),
    upgrade("shotgun", 64, 1, "weapons1"),
    upgrade("hmg", 65, 1, "shotgun"),
    upgrade("launcher", 66, 1, "shotgun"),
    upgrade("armour1", 20, 1, ""),
    upgrade("armour2", 21, 1, "armour1"),
    upgrade("armour3", 22, 1, "armour2"),
    upgrade("heavy_armour", 38, 2, "armour2"),
    upgrade("jetpack", 39, 2, "armour2"),
    upgrade("resupply", 31, 1, ""),
    upgrade("catalyst", 27, 1, ""),
    upgrade("scan", 53, 1, ""),
    upgrade("motion_tracking", 33, 1, ""),
    upgrade("welder", 62, 1, ""),
    upgrade("mines", 61, 1, ""),
    upgrade("grenades", 37, 1, ""),
];

/// The first nine are three for each chamber, in the order of their bits in an alien's state.
pub const ALIEN_UPGRADES: [Upgrade; 15] = [
    upgrade("carapace", 101, 1, ""),
    upgrade("regeneration", 102, 1, ""),
    upgrade("redemption", 103, 1, ""),
    upgrade("celerity", 107, 1, ""),
    upgrade("adrenaline", 108, 1, ""),
    upgrade("silence", 109, 1, ""),
    upgrade("cloaking", 110, 1, ""),
    upgrade("focus", 111, 2, ""),
    upgrade("scent_of_fear", 112, 1, ""),
    upgrade("ability2", 118, 1, ""),
    upgrade("ability3", 126, 2, "ability2"),
    upgrade("gorge", 114, 1, ""),
    upgrade("lerk", 115, 2, ""),
    upgrade("fade", 116, 3, ""),
    upgrade("onos", 117, 4, ""),
];

pub const CHAMBERS: [Kind; 3] = [Kind::DefenceChamber, Kind::MovementChamber, Kind::SensoryChamber];

impl Upgrade {
    pub fn form(&self) -> Option<Kind> {
        FORMS.iter().find(|form| form.impulse == self.impulse).map(|form| form.kind)
    }

    /// The chamber that gives it, and the bits of an alien's state for all that this chamber gives.
    pub fn chamber(&self) -> Option<(Kind, u32)> {
        const FIRST_BIT: usize = 3;
        let group = ALIEN_UPGRADES.iter().position(|known| known == self)? / 3;
        Some((*CHAMBERS.get(group)?, 0b111 << (FIRST_BIT + group * 3)))
    }
}
