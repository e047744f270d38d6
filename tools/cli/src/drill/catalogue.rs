//! What a drill is: who plays with what, and the signs by which each ability is known to have worked.

use serde_json::Value;

/// Where it can be, a sign is the game's own word: its log, or the state of an entity.
#[derive(Debug, Clone, Copy)]
pub enum Sign {
    /// The game has logged damage to a player by this weapon.
    Harm(&'static str),
    /// It has logged a line with this in it.
    Logged(&'static str),
    /// An `effect` event: a kind of unit, and what has happened to it.
    Effect(&'static str, &'static str),
    /// Another event, with a field that has this value.
    Event(&'static str, &'static str, &'static str),
}

impl Sign {
    pub fn is_in_line(self, line: &str) -> bool {
        match self {
            Self::Harm(weapon) => line.contains("\" attacked \"") && line.contains(&format!("with \"{weapon}\"")),
            Self::Logged(text) => line.contains(text),
            _ => false,
        }
    }

    pub fn is_in_event(self, event: &Value) -> bool {
        match self {
            Self::Harm(_) | Self::Logged(_) => false,
            Self::Effect(unit, what) => event["event"] == "effect" && event["unit"] == unit && event["what"] == what,
            Self::Event(name, field, value) => event["event"] == name && event[field] == value,
        }
    }
}

#[derive(Clone, Copy)]
pub enum Objective {
    Bomb,
    Hostages,
    Vip,
}

/// The kind of game, and what is laid over its build orders or its buying. The number is the harm that marines do, in per
/// cent: the side whose abilities come late must live to earn them.
pub enum Game {
    /// The builds of all marines and of all aliens.
    Combat([&'static str; 2], u8),
    /// The commander's order.
    Classic(&'static str, u8),
    /// With lines for both sides' buying, and for the console.
    Rounds(Objective, &'static str, &'static [&'static str]),
    /// Each side buys the first gun that it can, of those that have not been seen. An ability is a line of its buying.
    Arsenal,
}

pub struct Drill {
    pub name: &'static str,
    pub game: Game,
    pub abilities: &'static [(&'static str, Sign)],
}

pub const fn did(deed: &'static str) -> Sign {
    Sign::Event("did", "deed", deed)
}

pub const fn because(reason: &'static str) -> Sign {
    Sign::Event("behaviour", "reason", reason)
}
