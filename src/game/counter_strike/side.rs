//! The two teams.

use crate::game::teams::{COUNTER_STRIKE, Membership};
use crate::map::{Map, Place};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    Terrorists,
    CounterTerrorists,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Terrorists, Self::CounterTerrorists];

    /// From the word by which the game announces it.
    pub fn announced_as(word: &str) -> Option<Self> {
        let Membership::Announced { words, .. } = COUNTER_STRIKE.membership else { return None };
        Self::BOTH.into_iter().find(|&side| words[side as usize] == word)
    }

    pub fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }

    pub fn id(self) -> &'static str {
        COUNTER_STRIKE.teams[self as usize].id
    }

    pub fn name(self) -> &'static str {
        COUNTER_STRIKE.teams[self as usize].name
    }

    pub fn spawns(self, map: &Map) -> impl Iterator<Item = &Place> {
        let class = COUNTER_STRIKE.teams[self as usize].spawn_class;
        map.layout.spawns.iter().filter(move |spawn| Some(spawn.class.as_str()) == class)
    }
}
