//! The weapons and abilities, by the numbers that the game gives them.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Arm {
    Gore = 1,
    Spit = 2,
    Spores = 3,
    Bite = 5,
    LerkBite = 6,
    Swipe = 7,
    Web = 8,
    Metabolize = 9,
    Parasite = 10,
    Blink = 11,
    Xenocide = 12,
    Knife = 13,
    Pistol = 14,
    Rifle = 15,
    Shotgun = 16,
    Hmg = 17,
    Welder = 18,
    Mine = 19,
    Launcher = 20,
    Leap = 21,
    Charge = 22,
    Umbra = 23,
    Scream = 24,
    BileBomb = 25,
    AcidRocket = 26,
    Spray = 27,
    Grenade = 28,
    Stomp = 29,
    Devour = 30,
}

/// How what is fired gets there. Speeds are in units a second, and weight is a share of gravity.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Delivery {
    Blow,
    Bullet,
    Missile {
        speed: f32,
        weight: f32,
    },
    /// It needs no aim.
    Aura,
}

#[derive(Debug, Clone, Copy)]
pub struct Traits {
    /// The console command that draws it.
    pub command: &'static str,
    pub delivery: Delivery,
    /// From the eyes, in units: as far as it is worth using.
    pub range: f32,
    /// A share of an alien's energy.
    pub energy: f32,
    pub clip: u32,
}

impl Arm {
    /// The best first.
    pub const PRIMARIES: [Self; 4] = [Self::Hmg, Self::Shotgun, Self::Launcher, Self::Rifle];

    pub fn id(self) -> usize {
        self as usize
    }

    pub fn traits(self) -> Traits {
        use Delivery::{Aura, Blow, Bullet};
        let missile = |speed, weight| Delivery::Missile { speed, weight };
        let (command, delivery, range, energy, clip) = match self {
            Self::Knife => ("weapon_knife", Blow, 42.0, 0.0, 0),
            Self::Pistol => ("weapon_pistol", Bullet, 2500.0, 0.0, 10),
            Self::Rifle => ("weapon_machinegun", Bullet, 1500.0, 0.0, 50),
            Self::Shotgun => ("weapon_shotgun", Bullet, 520.0, 0.0, 8),
            Self::Hmg => ("weapon_heavymachinegun", Bullet, 1300.0, 0.0, 125),
            Self::Launcher => ("weapon_grenadegun", missile(800.0, 0.5), 1000.0, 0.0, 4),
            Self::Grenade => ("weapon_grenade", missile(800.0, 0.8), 600.0, 0.0, 0),
            Self::Welder => ("weapon_welder", Blow, 76.0, 0.0, 0),
            Self::Mine => ("weapon_mine", Bullet, 110.0, 0.0, 0),
            Self::Bite => ("weapon_bitegun", Blow, 62.0, 0.05, 0),
            Self::Parasite => ("weapon_parasite", Bullet, 2000.0, 0.3, 0),
            Self::Leap => ("weapon_leap", Aura, 0.0, 0.25, 0),
            Self::Xenocide => ("weapon_divinewind", Aura, 0.0, 0.7, 0),
            Self::Spit => ("weapon_spit", missile(1500.0, 0.0), 1200.0, 0.12, 0),
            Self::Spray => ("weapon_healingspray", Blow, 130.0, 0.15, 0),
            Self::BileBomb => ("weapon_bilebombgun", missile(650.0, 1.0), 480.0, 0.22, 0),
            Self::Web => ("weapon_webspinner", missile(1000.0, 0.0), 500.0, 0.18, 0),
            Self::LerkBite => ("weapon_bite2gun", Blow, 62.0, 0.05, 0),
            Self::Spores => ("weapon_spore", missile(1100.0, 0.0), 1500.0, 0.35, 0),
            Self::Umbra => ("weapon_umbra", missile(1100.0, 0.0), 900.0, 0.3, 0),
            Self::Scream => ("weapon_primalscream", Aura, 0.0, 0.45, 0),
            Self::Swipe => ("weapon_swipe", Blow, 62.0, 0.06, 0),
            Self::Blink => ("weapon_blink", Aura, 0.0, 0.04, 0),
            Self::Metabolize => ("weapon_metabolize", Aura, 0.0, 0.25, 0),
            Self::AcidRocket => ("weapon_acidrocketgun", missile(2000.0, 0.0), 1400.0, 0.1, 0),
            Self::Gore => ("weapon_claws", Blow, 90.0, 0.07, 0),
            Self::Devour => ("weapon_devour", Blow, 85.0, 0.2, 0),
            Self::Stomp => ("weapon_stomp", missile(600.0, 0.0), 550.0, 0.3, 0),
            Self::Charge => ("weapon_charge", Aura, 0.0, 0.15, 0),
        };
        Traits { command, delivery, range, energy, clip }
    }

    /// Whether the trigger must be let go between shots.
    pub fn is_tapped(self) -> bool {
        matches!(self, Self::Pistol | Self::Mine | Self::Grenade)
    }
}
