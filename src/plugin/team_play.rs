//! The settings for tactics and for playing with people.

use crate::game::counter_strike::Options;

/// Who plays by the tactical facts. One team alone does so that they can be measured.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Tacticians {
    #[default]
    All,
    Nobody,
    FirstTeam,
    SecondTeam,
}

impl Tacticians {
    pub const NAMES: [(&str, Self); 4] =
        [("1", Self::All), ("0", Self::Nobody), ("t", Self::FirstTeam), ("ct", Self::SecondTeam)];

    /// For a bot whose team the game has announced by this id.
    pub fn are_for(self, team: Option<&str>) -> bool {
        match self {
            Self::All | Self::Nobody => self == Self::All,
            Self::FirstTeam => team == Some("1"),
            Self::SecondTeam => team == Some("2"),
        }
    }
}

/// It is apart from `Settings`, which is exported and so cannot gain fields.
#[derive(Debug, Clone, Default)]
pub(super) struct TeamPlay {
    pub tactics: Tacticians,
    pub counter_strike: Options,
}
