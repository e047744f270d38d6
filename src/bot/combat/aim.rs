//! The hand on the mouse. A turn is chosen, lands a little off, and is not corrected until it has ended.

use crate::bot::persona::Skill;
use crate::movement::TICK_SECONDS;
use crate::physics::View;
use glam::{Vec2, Vec3};

/// A turn of this many degrees misses by twice as much as a very small one.
const DOUBLING_DEGREES: f32 = 15.0;
/// Nobody corrects their aim more often than this, in seconds.
const SHORTEST_TURN_SECONDS: f32 = 0.06;
const SHORTEST_TICK_SECONDS: f32 = 0.016;
/// A longer turn speeds up and slows down. Shorter ones run into each other, as when following a runner.
const EASED_DEGREES: f32 = 10.0;
/// A braced hand misses by this share of a small turn, and at least by that share of the skill's error.
const BRACED_MISS_SHARE: f32 = 0.2;
const BRACED_ERROR_SHARE: f32 = 0.25;
/// A braced hand follows a target that strays by up to this many degrees in a tick from where it was expected.
const FOLLOWED_DEGREES: f32 = 4.0;

struct Turn {
    /// Pitch and yaw, in degrees.
    by: Vec2,
    ticks: u32,
    ticks_done: u32,
    done: Vec2,
    /// Where the target was last expected to be at its end.
    expected: View,
}

impl Turn {
    fn share_done(&self) -> f32 {
        let time = self.ticks_done as f32 / self.ticks as f32;
        if self.by.length() > EASED_DEGREES { time * time * (3.0 - 2.0 * time) } else { time }
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Grip {
    #[default]
    Loose,
    /// Ready for an exact shot, so that a small correction misses by less than a small turn.
    Braced,
    /// The same, and keeping up with a target in mid-turn.
    Following,
}

#[derive(Default)]
pub struct Aim {
    turn: Option<Turn>,
    pub(crate) grip: Grip,
}

/// Nearly normal, with a standard deviation of 1.
fn scatter(random: &mut fastrand::Rng) -> f32 {
    (random.f32() + random.f32() + random.f32() - 1.5) * 2.0
}

impl Aim {
    /// The view after one more tick. `wanted` gives the direction to face in so many seconds from now, and is asked
    /// only when a turn begins.
    pub fn step(
        &mut self,
        view: View,
        wanted: impl Fn(f32) -> Vec3,
        skill: &Skill,
        random: &mut fastrand::Rng,
    ) -> View {
        let turn = self.turn.get_or_insert_with(|| {
            let size = view.turn_towards(wanted(0.0)).length();
            let seconds = size / skill.turn_speed + skill.tracking_lag.max(SHORTEST_TURN_SECONDS);
            let ticks = (seconds / TICK_SECONDS).round() as u32;
            let error = skill.aim_error * (1.0 + size / DOUBLING_DEGREES);
            let braced = (size * BRACED_MISS_SHARE).max(skill.aim_error * BRACED_ERROR_SHARE);
            let error = if self.grip == Grip::Loose { error } else { error.min(braced) };
            // A hand strays less up and down than sideways.
            let miss = Vec2::new(scatter(random) * 0.6, scatter(random)) * error;
            let end = wanted(ticks as f32 * TICK_SECONDS);
            Turn {
                by: view.turn_towards(end) + miss,
                ticks,
                ticks_done: 0,
                done: Vec2::ZERO,
                expected: View::along(end),
            }
        });
        let mut drift = Vec2::ZERO;
        if self.grip == Grip::Following && turn.ticks_done > 0 {
            let end = wanted((turn.ticks - turn.ticks_done) as f32 * TICK_SECONDS);
            drift = std::mem::replace(&mut turn.expected, View::along(end)).turn_towards(end);
        }
        // So great a change is another target, which takes a turn of its own.
        let is_another = drift.length() > FOLLOWED_DEGREES;
        turn.ticks_done += 1;
        // The middle of a long turn would be faster than the body can turn, so its end makes up for that.
        let step = (turn.by * turn.share_done() - turn.done).clamp_length_max(skill.turn_speed * SHORTEST_TICK_SECONDS);
        turn.done += step;
        self.turn.take_if(|turn| turn.ticks_done >= turn.ticks || is_another);
        view.turned_by(if is_another { step } else { step + drift })
    }

    /// Whether a turn has begun and not ended.
    pub(crate) fn is_turning(&self) -> bool {
        self.turn.is_some()
    }

    /// Whether the next tick will still leave the crosshair far from where its turn ends.
    pub(crate) fn has_far_to_go(&self) -> bool {
        const FAR_DEGREES: f32 = 20.0;
        self.turn
            .as_ref()
            .is_some_and(|turn| turn.ticks - turn.ticks_done > 2 && turn.by.distance(turn.done) > FAR_DEGREES)
    }

    /// Call on a tick when something else has the eyes.
    pub fn let_go(&mut self) {
        self.turn = None;
    }
}
