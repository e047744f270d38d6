//! What everyone is told: the scoreboard, the clock, the planting of the bomb and the end of a round.

use super::side::Side;
use metamod_ffi::Field::{self, Text, Whole};

pub(super) const SLOTS: usize = 33;
/// Bits of `ScoreAttrib`.
pub(super) const DEAD: i32 = 1;
const BOMB: i32 = 2;
const VIP: i32 = 4;
const WINS: [&[&str]; 2] = [
    &[
        "#Terrorists_Win",
        "#Target_Bombed",
        "#VIP_Assassinated",
        "#VIP_Not_Escaped",
        "#Terrorists_Escaped",
        "#Hostages_Not_Rescued",
    ],
    &[
        "#CTs_Win",
        "#Bomb_Defused",
        "#Target_Saved",
        "#VIP_Escaped",
        "#All_Hostages_Rescued",
        "#CTs_PreventEscape",
        "#Escaping_Terrorists_Neutralized",
        "#Terrorists_Not_Escaped",
    ],
];
const DRAWS: [&str; 2] = ["#Round_Draw", "#Game_Commencing"];

/// No message tells players that a round has begun. This one tells proxies to reset everyone's field of view.
pub(super) fn begins(name: &str, fields: &[Field]) -> bool {
    matches!((name, fields), ("HLTV", [Whole(0), Whole(0)]))
}

#[derive(Debug, Clone, Copy, Default)]
struct Entry {
    side: Option<Side>,
    marks: i32,
}

#[derive(Debug, Clone)]
pub(super) struct Round {
    scoreboard: [Entry; SLOTS],
    /// When the clock runs out.
    pub ends_at: f64,
    pub planted_at: Option<f64>,
    pub is_over: bool,
    /// Of the last round that has ended.
    pub winner: Option<Side>,
}

impl Default for Round {
    fn default() -> Self {
        Self {
            scoreboard: [Entry::default(); SLOTS],
            ends_at: f64::INFINITY,
            planted_at: None,
            is_over: false,
            winner: None,
        }
    }
}

impl Round {
    pub fn read(&mut self, name: &str, fields: &[Field], now: f64) {
        match (name, fields) {
            _ if begins(name, fields) => {
                *self = Self { scoreboard: self.scoreboard, winner: self.winner, ..Self::default() }
            }
            ("TeamInfo", [Whole(player), Text(word)]) => {
                self.enter(*player, |entry| entry.side = Side::announced_as(word))
            }
            ("ScoreAttrib", [Whole(player), Whole(marks)]) => self.enter(*player, |entry| entry.marks = *marks),
            ("RoundTime", [Whole(seconds)]) => self.ends_at = now + f64::from(*seconds),
            ("TextMsg", [_, Text(text), ..]) if text == "#Bomb_Planted" => self.planted_at = Some(now),
            ("TextMsg", [_, Text(text), ..]) => {
                let winner = Side::BOTH.into_iter().find(|&side| WINS[side as usize].contains(&text.as_str()));
                if winner.is_some() || DRAWS.contains(&text.as_str()) {
                    (self.is_over, self.winner) = (true, winner);
                    self.planted_at.take_if(|_| ["#Bomb_Defused", "#Target_Bombed"].contains(&text.as_str()));
                }
            }
            _ => {}
        }
    }

    fn enter(&mut self, player: i32, change: impl FnOnce(&mut Entry)) {
        self.scoreboard.get_mut(player as usize).map(change);
    }

    /// `None` until this round is over, and for a draw.
    pub fn won_by(&self) -> Option<Side> {
        self.winner.filter(|_| self.is_over)
    }

    pub fn side_of(&self, player: usize) -> Option<Side> {
        self.scoreboard.get(player)?.side
    }

    pub fn members(&self, side: Side) -> impl Iterator<Item = usize> {
        (0..SLOTS).filter(move |&player| self.scoreboard[player].side == Some(side))
    }

    pub fn is_alive(&self, player: usize) -> bool {
        self.scoreboard.get(player).is_some_and(|entry| entry.side.is_some() && entry.marks & DEAD == 0)
    }

    pub fn living(&self, side: Side) -> impl Iterator<Item = usize> {
        self.members(side).filter(|&player| self.is_alive(player))
    }

    /// Who must get to the side's objective. Valve's game tells both sides who has the bomb, and shows only its own.
    pub fn key_player(&self, own: Side) -> Option<usize> {
        let mark = if own == Side::Terrorists { BOMB } else { VIP };
        self.living(own).find(|&player| self.scoreboard[player].marks & mark != 0)
    }
}
