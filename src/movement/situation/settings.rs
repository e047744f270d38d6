//! The settings of movement. The defaults are the best; the other choices are for measuring them.

/// How a wanted direction becomes a user command.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Steering {
    /// The nearest of eight key combinations.
    Keys,
    /// The exact direction on precise and cliff floor, and the keys elsewhere.
    Marked,
    Exact,
}

impl Steering {
    pub const ALL: [Self; 3] = [Self::Keys, Self::Marked, Self::Exact];

    pub fn name(self) -> &'static str {
        ["keys", "marked", "exact"][self as usize]
    }

    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|steering| steering.name().eq_ignore_ascii_case(name))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Footing {
    pub steering: Steering,
    /// Whether a bot that lands below its path plans again at once.
    pub landing_repath: bool,
    /// Whether bots spread out, queue and give way. Otherwise they only swerve.
    pub manners: bool,
}

impl Default for Footing {
    fn default() -> Self {
        Self { steering: Steering::Exact, landing_repath: true, manners: true }
    }
}

/// Which defences against props are on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PropDefence {
    None,
    Tiles,
    LookAhead,
    Both,
}

impl PropDefence {
    pub const ALL: [Self; 4] = [Self::None, Self::Tiles, Self::LookAhead, Self::Both];

    pub fn name(self) -> &'static str {
        ["none", "tiles", "lookahead", "both"][self as usize]
    }

    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|defence| defence.name().eq_ignore_ascii_case(name))
    }

    pub fn rebuilds_tiles(self) -> bool {
        matches!(self, Self::Tiles | Self::Both)
    }

    pub fn looks_ahead(self) -> bool {
        matches!(self, Self::LookAhead | Self::Both)
    }
}
