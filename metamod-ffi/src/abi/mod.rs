//! The raw layouts and function tables, for the plugin's side and for anything that hosts a plugin.

mod layouts;
mod tables;

pub use layouts::*;
pub use tables::*;

/// Bits of `EntVars::flags`.
pub mod flags {
    pub const CLIENT: i32 = 1 << 3;
    /// Monsters leave it alone.
    pub const NO_TARGET: i32 = 1 << 7;
    pub const ON_GROUND: i32 = 1 << 9;
    /// The engine throws away a person's buttons, steps and turns, and not a fake client's.
    pub const FROZEN: i32 = 1 << 12;
    pub const FAKE_CLIENT: i32 = 1 << 13;
    pub const DUCKING: i32 = 1 << 14;
    /// On a brush entity: it stops only monsters.
    pub const MONSTER_CLIP: i32 = 1 << 23;
    /// It has a train's controls.
    pub const ON_TRAIN: i32 = 1 << 24;
    /// An HLTV relay.
    pub const PROXY: i32 = 1 << 20;
    pub const SPECTATOR: i32 = 1 << 26;
    /// The engine frees the entity when it next runs its physics.
    pub const DISCARDED: i32 = 1 << 30;
}

/// Bits of `EntVars::effects`.
pub mod effects {
    pub const NOT_DRAWN: i32 = 1 << 7;
}

/// Values of `EntVars::fixangle`, with which the server turns a client's view. Any other turns it to the entity's
/// angles, as after a spawn or a teleporter.
pub mod fixangle {
    pub const NONE: i32 = 0;
    /// By the yaw in `avelocity`, on something that turns.
    pub const ADD_YAW: i32 = 2;
}

/// Values of `EntVars::solid`.
pub mod solid {
    pub const NOT: i32 = 0;
    pub const TRIGGER: i32 = 1;
    pub const BOX: i32 = 2;
    pub const SLIDE_BOX: i32 = 3;
    pub const BSP: i32 = 4;
}

/// Values of `EntVars::movetype`.
pub mod movetype {
    pub const WALK: i32 = 3;
    /// For a player, this means on a ladder.
    pub const FLY: i32 = 5;
    pub const MISSILE: i32 = 9;
    pub const BOUNCE: i32 = 10;
    /// Carried by another entity, as a weapon is.
    pub const FOLLOW: i32 = 12;
    /// A box that slides when it is pushed.
    pub const PUSH_STEP: i32 = 13;
}
