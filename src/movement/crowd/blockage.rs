//! Which player is in a bot's way, and for how long.

use crate::movement::{Context, Manner, Neighbour};
use glam::Vec3;

/// How long someone must be in the way to count as blocking, in seconds.
const BLOCKED_SECONDS: f64 = 0.35;
const MIRRORED_SECONDS: f64 = 0.45;
/// How long a bot waits patiently behind one player, and in a line.
const QUEUE_SECONDS: f64 = 2.5;
const LINE_SECONDS: f64 = 8.0;
/// A bot is past someone only when it has come this far, in units.
const HEADWAY: f32 = 40.0;

#[derive(Default)]
pub struct Blockage {
    /// The sign of the swerve in hand, or zero.
    pub swerve_side: f32,
    /// Who is in the way, since when, and where the bot was then.
    obstacle: Option<(usize, f64, Vec3)>,
    last_obstructed: f64,
    is_blocked: bool,
    pub is_in_line: bool,
}

impl Blockage {
    pub fn blocked_by(&self) -> Option<usize> {
        self.obstacle.filter(|_| self.is_blocked && !self.is_in_line).map(|(index, ..)| index)
    }

    pub fn is_queueing(&self, now: f64) -> bool {
        self.obstacle
            .is_some_and(|(_, since, _)| now - since < if self.is_in_line { LINE_SECONDS } else { QUEUE_SECONDS })
    }

    /// Whether the player in the way is a person or an enemy, who cannot be counted on to make room.
    pub fn is_a_stranger(&self, cx: &Context) -> bool {
        self.obstacle
            .and_then(|(index, ..)| cx.world.neighbour(index))
            .is_none_or(|other| other.manner == Manner::Human)
    }

    /// Whether a stranger has matched every move that the bot has made to get past.
    pub fn is_mirrored(&self, cx: &Context) -> bool {
        self.obstacle.is_some_and(|(_, since, _)| cx.now - since > MIRRORED_SECONDS) && self.is_a_stranger(cx)
    }

    pub fn note_free(&mut self, cx: &Context) {
        if cx.now - self.last_obstructed > 0.25 {
            *self = Self::default();
        }
    }

    pub fn note_obstacle(&mut self, cx: &Context, other: &Neighbour, wanted: Vec3, swerve: Option<f32>) {
        let feet = cx.me.feet();
        let (since, place) = match self.obstacle {
            Some((_, since, place))
                if (feet - place).dot(wanted.normalize_or_zero()) < HEADWAY && feet.distance(place) < HEADWAY * 3.0 =>
            {
                (since, place)
            }
            _ => (cx.now, feet),
        };
        (self.obstacle, self.last_obstructed) = (Some((other.index, since, place)), cx.now);
        self.is_blocked = cx.now - since > BLOCKED_SECONDS * if swerve.is_some() { 2.0 } else { 1.0 };
        self.swerve_side = swerve.map_or(self.swerve_side, f32::signum);
    }
}
