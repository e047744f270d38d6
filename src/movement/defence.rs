//! The setting that switches the defences against props.

/// Which of the two are on. Anything but both is for measuring them.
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
