//! What one side knows in a round: its radar, and what its bots have told each other.

use super::plan::Plan;
use super::radio::Call;
use super::round::SLOTS;
use super::side::Side;
use crate::bot::team::Belief;
use crate::world::{Cell, PlannedThrow, Post};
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
    /// When it was last in someone's sight.
    pub seen_at: f64,
}

/// What a bot had as the round began.
#[derive(Debug, Clone, Copy)]
pub(super) struct Purse {
    pub money: u32,
    pub has_a_gun: bool,
}

/// What a bot has last said of itself.
#[derive(Debug, Clone, Copy)]
pub(super) struct Mate {
    pub time: f64,
    pub feet: Vec3,
    pub cell: Option<Cell>,
    pub forward: Vec3,
    pub is_blind: bool,
    pub money: u32,
    pub purse: Option<Purse>,
    pub has_shopped: bool,
}

/// One for each player, by its index.
pub(super) struct Slots<T>([Option<T>; SLOTS]);

impl<T: Copy> Default for Slots<T> {
    fn default() -> Self {
        Self([None; SLOTS])
    }
}

impl<T> std::ops::Deref for Slots<T> {
    type Target = [Option<T>];

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<T> std::ops::DerefMut for Slots<T> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

#[derive(Default)]
pub(super) struct Board {
    pub mates: Slots<Mate>,
    pub contacts: Slots<Contact>,
    /// Each killer of a bot, with where that bot was, until the belief has taken it in.
    pub losses: Vec<(usize, Vec3)>,
    pub belief: Option<Belief>,
    /// Whether the bomb was planted, and whether it was known where, when the belief was given its haunts.
    pub haunted_for: Option<(bool, bool)>,
    pub next_review: f64,
    pub plan: Option<Plan>,
    /// When the first bot could move.
    pub set_out_at: Option<f64>,
    /// The place that all defenders go to.
    pub alarm: Option<usize>,
    pub alarm_stands_until: f64,
    pub stronghold: Option<Post>,
    pub thrown: Vec<PlannedThrow>,
    pub next_throw: f64,
    /// Where a friend's flash is to go off, and by when.
    pub flash: Option<(Vec3, f64)>,
    /// Until when enemies may be blind from the last, which walking would waste.
    pub dazzled_until: f64,
    /// By whom each is for: where its giver stands, and until when it is awaited.
    pub gifts: BTreeMap<usize, (Vec3, f64)>,
    pub bomb: Bomb,
    pub dropped_at: f64,
    /// The sites where the bomb is not.
    pub cleared: Vec<usize>,
    /// Who is at the bomb, fetching it or defusing it.
    pub at_the_bomb: Option<usize>,
    /// By their numbers on the radar.
    pub hostages: BTreeMap<usize, Hostage>,
    /// The last that a person has made, and until when no bot speaks unasked.
    pub call: Option<Call>,
    pub quiet_until: f64,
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
                (self.bomb, self.dropped_at) = (point(x, y, z).map_or(self.bomb, state), now);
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
            (_, "DeathMsg", &[Whole(killer), Whole(victim), ..]) => {
                let mate = self.mates.get_mut(victim as usize).and_then(Option::take).filter(|_| self.belief.is_some());
                self.losses.extend(mate.map(|mate| (killer as usize, mate.feet)));
            }
            _ => {}
        }
    }

    /// Each team-mate is sent the same call.
    pub fn hear(&mut self, call: Call) {
        self.call = self
            .call
            .filter(|last| (last.from, last.request) == (call.from, call.request) && call.time - last.time < 0.1)
            .or(Some(call));
    }

    /// Call when the places have been numbered anew.
    pub fn forget_the_places(&mut self) {
        let Self { bomb, hostages, set_out_at, .. } = std::mem::take(self);
        *self = Self { bomb, hostages, set_out_at, ..Self::default() };
    }

    /// Since any living enemy was in a bot's sight. It is vast if none has been.
    pub fn seconds_since_a_sighting(&self, now: f64) -> f64 {
        self.contacts.iter().flatten().map(|contact| now - contact.seen_at).fold(f64::INFINITY, f64::min)
    }

    /// Those that are at most so many seconds old.
    pub fn fresh_contacts(&self, seconds: f64, now: f64) -> impl Iterator<Item = &Contact> {
        self.contacts.iter().flatten().filter(move |contact| now - contact.time < seconds)
    }
}
