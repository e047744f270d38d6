//! The weapons and abilities, that are asked for by name, by the numbers that the game gives them.
//! What each is like is in `config/mods/ns.cfg`.

/// Nothing that explodes is used from nearer than this many times the radius of its blast.
pub(super) const BLAST_MARGIN: f32 = 1.15;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Arm {
    Spores = 3,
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

impl Arm {
    /// The best first.
    pub const PRIMARIES: [Self; 4] = [Self::Hmg, Self::Shotgun, Self::Launcher, Self::Rifle];

    pub fn id(self) -> usize {
        self as usize
    }
}
