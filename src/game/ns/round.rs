//! Where the round stands, from what the game tells everyone.

use metamod_ffi::Field::{self, Whole};
use serde::{Deserialize, Serialize};

/// The codes of `GameStatus`, and the map mode that is Combat.
const RESET: i32 = 0;
pub(super) const RESET_FOR_A_MAP: i32 = 1;
const ENDED: i32 = 2;
const TIME: i32 = 3;
const COMBAT: i32 = 4;
/// Sounds of `PlayHUDNot`.
const START_SOUND: i32 = 56;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    /// Players are joining the teams, and can walk about.
    #[default]
    Gathering,
    /// Nobody can move.
    Countdown,
    Running,
    Over,
}

#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub struct Round {
    pub phase: Phase,
    pub is_combat: bool,
    /// By the map's clock.
    pub began: f64,
    /// How many rounds have begun.
    pub number: u32,
}

impl Round {
    fn begin(&mut self, at: f64) {
        if matches!(self.phase, Phase::Gathering | Phase::Countdown) {
            (self.phase, self.began, self.number) = (Phase::Running, at, self.number + 1);
        }
    }

    /// `to` is the one player that the message is for, if it is not for all.
    pub fn read(&mut self, to: Option<usize>, name: &str, fields: &[Field], now: f64) {
        if let ("GameStatus", &[_, Whole(mode), ..]) = (name, fields) {
            self.is_combat = mode == COMBAT;
        }
        match (name, fields) {
            // Whoever joins in the middle of a round is sent a reset of its own.
            ("GameStatus", &[Whole(RESET | RESET_FOR_A_MAP), _]) if to.is_none() && self.phase != Phase::Countdown => {
                self.phase = Phase::Gathering
            }
            ("GameStatus", &[Whole(ENDED), _]) => self.phase = Phase::Over,
            // This is all that a plugin hears which is loaded in the middle of a round.
            ("GameStatus", &[Whole(TIME), _, Whole(seconds @ 1..), Whole(_), _]) => {
                self.begin(now - f64::from(seconds));
            }
            ("Countdown", [Whole(_)]) => self.phase = Phase::Countdown,
            ("PlayHUDNot", [Whole(0), Whole(START_SOUND), ..]) => self.begin(now),
            _ => {}
        }
    }

    pub fn minutes(&self, now: f64) -> f32 {
        ((now - self.began) / 60.0) as f32
    }
}
