//! What the operator has set for this game, and what the server says of itself.

use super::buying::Buying;
use super::variant::Variant;
use std::sync::Arc;

/// Who may plant, defuse and rescue while a person on the team is alive.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Objectives {
    #[default]
    Anyone,
    People,
}

impl Objectives {
    pub const NAMES: [(&str, Self); 2] = [("anyone", Self::Anyone), ("people", Self::People)];
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Options {
    pub objectives: Objectives,
    pub uses_the_radio: bool,
    /// Whether the bots give up their lives once every person is dead.
    pub ends_the_round: bool,
    /// `None` to tell it from the signs.
    pub variant: Option<Variant>,
}

impl Default for Options {
    fn default() -> Self {
        Self { objectives: Objectives::Anyone, uses_the_radio: true, ends_the_round: false, variant: None }
    }
}

#[derive(Default)]
pub(crate) struct Conditions {
    pub options: Options,
    pub buying: Arc<Buying>,
    /// `mp_c4timer`.
    pub fuse: Option<f32>,
    /// What the game's own cvars say of the mode.
    pub announced: Variant,
    /// A bit for each player who is a person.
    pub people: u64,
}

impl Conditions {
    pub(super) fn fuse_seconds(&self) -> f32 {
        const USUAL: f32 = 45.0;
        // The game keeps it within these.
        self.fuse.filter(|fuse| fuse.is_finite()).unwrap_or(USUAL).clamp(10.0, 90.0)
    }

    pub(super) fn is_a_person(&self, player: usize) -> bool {
        player < 64 && self.people & 1 << player != 0
    }
}
