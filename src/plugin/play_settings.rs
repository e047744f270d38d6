//! The settings for tactics, for skill and weapons, and for playing with people.

use crate::bot::Ladder;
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
pub(super) struct PlaySettings {
    pub tactics: Tacticians,
    pub counter_strike: Options,
    /// The levels of `skills.cfg`, which the next two must be among.
    pub ladder: Ladder,
    pub skill_range: Option<[String; 2]>,
    /// Each team as the operator has written it.
    pub team_skills: Vec<(String, String)>,
    pub is_adaptive: bool,
    /// Whether hops, strafes, gauss jumps and boosts are off.
    pub moves_plainly: bool,
    pub is_silent: bool,
    /// Zero for as long as the quota wants.
    pub stay_minutes: f32,
    pub waits_for_people: bool,
    /// In the operator's words. The first is empty for all.
    pub weapons: Vec<String>,
    pub banned_weapons: Vec<String>,
}
