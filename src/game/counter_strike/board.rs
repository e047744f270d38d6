//! What one side knows in a round: its radar, and what its bots have told each other.

use super::round::SLOTS;
use super::side::Side;
use glam::Vec3;
use metamod_ffi::Field::{self, Coordinate, Whole};
use std::collections::BTreeMap;

const PLANTED: i32 = 1;

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) enum Bomb {
    #[default]
    Unknown,
    Dropped(Vec3),
    /// Once it is planted: where it seemed to be to one who was so far off, and where it is.
    Heard(Vec3, f32),
    Found(Vec3),
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Hostage {
    pub place: Vec3,
    pub moved_at: Option<f64>,
    /// The bot that is fetching it or leading it.
    pub leader: Option<usize>,
}

/// An enemy who was seen or heard.
#[derive(Debug, Clone, Copy)]
pub(super) struct Contact {
    pub place: Vec3,
    pub time: f64,
    /// The atlas's place that it seems to be making for.
    pub near: Option<usize>,
}

/// The place that the side makes for together, and by which of its lanes.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Plan {
    pub place: usize,
    pub lane: usize,
}

#[derive(Debug, Clone)]
pub(super) struct Board {
    pub plan: Option<Plan>,
    /// When the first bot could move.
    pub set_out_at: Option<f64>,
    /// The place that all defenders go to.
    pub alarm: Option<usize>,
    pub contacts: [Option<Contact>; SLOTS],
    pub bomb: Bomb,
    /// The sites where the bomb is not.
    pub cleared: Vec<usize>,
    /// Who is at the bomb, fetching it or defusing it.
    pub at_the_bomb: Option<usize>,
    /// By their numbers on the radar.
    pub hostages: BTreeMap<usize, Hostage>,
    pub next_throw: f64,
}

impl Default for Board {
    fn default() -> Self {
        let (plan, set_out_at, alarm, bomb, cleared, at_the_bomb, hostages, next_throw) = Default::default();
        Self { plan, set_out_at, alarm, contacts: [None; SLOTS], bomb, cleared, at_the_bomb, hostages, next_throw }
    }
}

fn point(x: f32, y: f32, z: f32) -> Option<Vec3> {
    Some(Vec3::new(x, y, z)).filter(|point| *point != Vec3::ZERO && point.abs().cmplt(Vec3::splat(1e6)).all())
}

impl Board {
    /// Takes in a message that has reached this side. The planted bomb's place reaches both, and only one is shown it.
    pub fn read(&mut self, side: Side, name: &str, fields: &[Field], now: f64) {
        match (side, name, fields) {
            (Side::Terrorists, "BombDrop", &[Coordinate(x), Coordinate(y), Coordinate(z), Whole(flag)]) => {
                let state = if flag == PLANTED { Bomb::Found } else { Bomb::Dropped };
                self.bomb = point(x, y, z).map_or(self.bomb, state);
            }
            (Side::Terrorists, "BombPickup", _) => (self.bomb, self.at_the_bomb) = (Bomb::Unknown, None),
            (
                Side::CounterTerrorists,
                "HostagePos",
                &[_, Whole(number), Coordinate(x), Coordinate(y), Coordinate(z)],
            ) => {
                let Some(place) = point(x, y, z) else { return };
                let hostage = self.hostages.entry(usize::from(number as u8)).or_insert(Hostage {
                    place,
                    moved_at: None,
                    leader: None,
                });
                if std::mem::replace(&mut hostage.place, place).truncate().distance(place.truncate()) > 40.0 {
                    hostage.moved_at = Some(now);
                }
            }
            (Side::CounterTerrorists, "HostageK", &[Whole(number)]) => {
                _ = self.hostages.remove(&usize::from(number as u8))
            }
            _ => {}
        }
    }

    /// Those that are at most so many seconds old.
    pub fn fresh_contacts(&self, seconds: f64, now: f64) -> impl Iterator<Item = &Contact> {
        self.contacts.iter().flatten().filter(move |contact| now - contact.time < seconds)
    }
}
