//! Driving a `func_tracktrain`. The use key takes its controls, each tap of the forward or back key changes its speed by
//! a quarter, and a jump lets go. Nothing shows who has the controls, so the train's answer is what tells.

use super::tick::TICK_SECONDS;
use crate::map::Brush;
use crate::physics::Buttons;
use glam::Vec3;

pub(crate) const TOP_NOTCH: i32 = 4;
/// Long enough to tell the train's speed, in seconds.
const TAP_SECONDS: f32 = 0.3;
/// After this many taps that did nothing, the controls are taken again.
const MAX_UNANSWERED: u8 = 2;

#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Throttle {
    /// Where the train was at the last tap, and the seconds since.
    last: Option<(Vec3, f32)>,
    /// Its speed in quarters, below zero in reverse.
    pub notch: i32,
    unanswered: u8,
}

impl Throttle {
    /// What to press on this tick, to bring the train to the `wanted` notch.
    pub fn step(&mut self, train: &Brush, top_speed: f32, wanted: i32) -> Buttons {
        let Some((origin, seconds)) = &mut self.last else {
            self.last = Some((train.origin, 0.0));
            return Buttons::USE;
        };
        *seconds += TICK_SECONDS;
        if *seconds < TAP_SECONDS {
            return Buttons::empty();
        }
        // A train is built facing backwards.
        let (travel, backwards) = (train.origin - *origin, train.to_world(Vec3::X) - train.origin);
        let speed = travel.length().copysign(-travel.dot(backwards)) / *seconds;
        let notch = (speed / top_speed * TOP_NOTCH as f32).round() as i32;
        let has_answered = std::mem::replace(&mut self.notch, notch) != notch || notch == wanted;
        (self.last, self.unanswered) = (Some((train.origin, 0.0)), if has_answered { 0 } else { self.unanswered + 1 });
        match wanted.cmp(&notch) {
            std::cmp::Ordering::Equal => Buttons::empty(),
            _ if self.unanswered > MAX_UNANSWERED => {
                self.unanswered = 0;
                Buttons::USE
            }
            std::cmp::Ordering::Greater => Buttons::FORWARD,
            std::cmp::Ordering::Less => Buttons::BACK,
        }
    }
}
