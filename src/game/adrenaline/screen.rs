//! What the game's messages put on every player's screen.

use metamod_ffi::Field::{self, Text, Whole};

/// The teams of the modes with objectives. A *side* is an index into this.
pub(super) const SIDES: [&str; 2] = ["blue", "red"];

/// What `Countdown` has in place of seconds: while it waits for a round, and when play begins.
const WAITING: u8 = 50;
const GO: u8 = u8::MAX;
/// The numbers of the sounds for a control point that each side has taken.
const POINT_SOUNDS: [i32; 2] = [8, 7];
const CENTRE_OF_THE_SCREEN: i32 = 4;
const MAX_PLAYERS: usize = 32;

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) enum Mode {
    /// With teams or without, and whatever the weapons.
    #[default]
    Deathmatch,
    Arena,
    LastStanding,
    CaptureTheFlag,
    Domination,
}

impl Mode {
    pub fn name(self) -> &'static str {
        match self {
            Self::Deathmatch => "deathmatch",
            Self::Arena => "arena",
            Self::LastStanding => "last standing",
            Self::CaptureTheFlag => "capture the flag",
            Self::Domination => "domination",
        }
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) enum Phase {
    /// No countdown has been shown on this map.
    #[default]
    Open,
    Countdown,
    Playing,
    /// With the side that won, if one did.
    Over(Option<usize>),
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) enum FlagStatus {
    #[default]
    Home,
    Carried,
    Dropped,
}

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Flag {
    pub status: FlagStatus,
    /// The scoreboard marks who has it.
    pub carrier: Option<usize>,
}

/// What a message changes besides the screen.
#[derive(Debug, PartialEq)]
pub(super) enum News<'a> {
    /// The flag of a side has another status, after this one.
    Flag { side: usize, was: FlagStatus },
    /// A control point is named by its place. One that has turned neutral has no taker.
    Point { place: &'a str, taker: Option<(usize, &'a str)> },
}

#[derive(Default)]
pub(super) struct Screen {
    pub mode: Mode,
    pub phase: Phase,
    pub scores: [i32; 2],
    pub flags: [Flag; 2],
    /// A bit for each player of each side.
    members: [u64; 2],
    /// The side whose sound came before the words that name a control point.
    taker: Option<usize>,
}

fn side_named(name: &str) -> Option<usize> {
    SIDES.iter().position(|side| side.eq_ignore_ascii_case(name))
}

fn player(index: i32) -> Option<usize> {
    usize::try_from(index).ok().filter(|index| (1..=MAX_PLAYERS).contains(index))
}

pub(super) fn begins_a_round(name: &str, fields: &[Field]) -> bool {
    matches!((name, fields), ("Countdown", &[Whole(seconds), ..]) if seconds as u8 == GO)
}

impl Screen {
    pub fn side_of(&self, player: usize) -> Option<usize> {
        self.members.iter().position(|members| members >> (player % 64) & 1 != 0)
    }

    pub fn read<'a>(&mut self, to: Option<usize>, name: &str, fields: &'a [Field]) -> Vec<News<'a>> {
        match (name, fields) {
            ("Gametype", &[Whole(number)]) => {
                self.mode = match number {
                    1 => Mode::Arena,
                    2 => Mode::LastStanding,
                    3 => Mode::CaptureTheFlag,
                    7 => Mode::Domination,
                    _ => Mode::Deathmatch,
                };
            }
            ("Countdown", [Whole(seconds), _, Text(winner), ..]) => {
                self.phase = match (*seconds as u8, self.phase) {
                    (GO, _) => Phase::Playing,
                    (WAITING, Phase::Playing) => Phase::Over(side_named(winner)),
                    (WAITING, phase) => phase,
                    _ => Phase::Countdown,
                };
            }
            ("TeamInfo", [Whole(index), Text(team)]) => {
                let bit = player(*index).map_or(0, |index| 1 << index);
                self.members = self.members.map(|members| members & !bit);
                side_named(team).into_iter().for_each(|side| self.members[side] |= bit);
            }
            ("TeamScore", [Text(team), Whole(score), ..]) => {
                side_named(team).into_iter().for_each(|side| self.scores[side] = *score);
            }
            ("CTF", &[Whole(blue), Whole(red)]) => {
                let icons = [blue, red].into_iter().enumerate();
                return icons.filter_map(|(side, icon)| self.read_the_icon(side, icon, to)).collect();
            }
            // A zero may come late, from the last carrier's flag. The icons say when nobody has one.
            ("CTFFlag", &[Whole(blue), Whole(red)]) => {
                for (flag, carrier) in self.flags.iter_mut().zip([blue, red]) {
                    flag.carrier = player(carrier).or(flag.carrier);
                }
            }
            ("CTFSound", [Whole(sound)]) => self.taker = POINT_SOUNDS.iter().position(|known| known == sound),
            ("TextMsg", [Whole(CENTRE_OF_THE_SCREEN), Text(words), ..]) if to.is_none() => {
                return self.read_of_a_point(words.trim_end()).into_iter().collect();
            }
            _ => {}
        }
        Vec::new()
    }

    fn read_the_icon(&mut self, side: usize, icon: i32, viewer: Option<usize>) -> Option<News<'static>> {
        let flag = &mut self.flags[side];
        let (status, carrier) = match icon {
            1 => (FlagStatus::Carried, flag.carrier.filter(|&carrier| Some(carrier) != viewer)),
            2 => (FlagStatus::Dropped, None),
            3 => (FlagStatus::Carried, viewer),
            _ => (FlagStatus::Home, None),
        };
        let was = flag.status;
        *flag = Flag { status, carrier };
        (was != status).then_some(News::Flag { side, was })
    }

    fn read_of_a_point<'a>(&mut self, words: &'a str) -> Option<News<'a>> {
        if let Some((player, place)) = words.strip_suffix('!').and_then(|it| it.rsplit_once(" captures CP at ")) {
            return Some(News::Point { place, taker: Some((self.taker.take()?, player)) });
        }
        words.strip_prefix("Neutral CP available at ").map(|place| News::Point { place, taker: None })
    }
}
