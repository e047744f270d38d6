//! What a bot can do for its side.

/// A guard is at its post within this many units.
pub(super) const POST_DISTANCE: f32 = 500.0;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Job {
    Attack,
    Carry,
    Escort,
    Defend,
    Chase,
    /// To look about the enemy's base.
    Raid,
    /// Both of a flag that has been dropped: the side's own, and the enemy's.
    Return,
    PickUp,
    Take,
    Hold,
}

impl Job {
    /// What is done, and to what.
    pub fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Attack => ("attacking", "the flag"),
            Self::Carry => ("carrying", "the flag"),
            Self::Escort => ("escorting", "the carrier"),
            Self::Defend => ("defending", "the base"),
            Self::Chase => ("chasing", "the carrier"),
            Self::Raid => ("raiding", "the enemy's base"),
            Self::Return => ("returning", "the flag"),
            Self::PickUp => ("picking up", "the flag"),
            Self::Take => ("taking", "a control point"),
            Self::Hold => ("holding", "a control point"),
        }
    }
}
