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

struct Turn {
    /// Pitch and yaw, in degrees.
    by: Vec2,
    ticks: u32,
    ticks_done: u32,
    done: Vec2,
}

impl Turn {
    fn share_done(&self) -> f32 {
        let time = self.ticks_done as f32 / self.ticks as f32;
        if self.by.length() > EASED_DEGREES { time * time * (3.0 - 2.0 * time) } else { time }
    }
}

#[derive(Default)]
pub struct Aim {
    turn: Option<Turn>,
}

fn wrapped(degrees: f32) -> f32 {
    degrees - (degrees / 360.0).round() * 360.0
}

fn turn_towards(view: View, direction: Vec3) -> Vec2 {
    let wanted = View::along(direction);
    Vec2::new(wanted.pitch - view.pitch, wrapped(wanted.yaw - view.yaw))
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
            let size = turn_towards(view, wanted(0.0)).length();
            let seconds = size / skill.turn_speed + skill.tracking_lag.max(SHORTEST_TURN_SECONDS);
            let ticks = (seconds / TICK_SECONDS).round() as u32;
            let error = skill.aim_error * (1.0 + size / DOUBLING_DEGREES);
            // A hand strays less up and down than sideways.
            let miss = Vec2::new(scatter(random) * 0.6, scatter(random)) * error;
            Turn {
                by: turn_towards(view, wanted(ticks as f32 * TICK_SECONDS)) + miss,
                ticks,
                ticks_done: 0,
                done: Vec2::ZERO,
            }
        });
        turn.ticks_done += 1;
        // The middle of a long turn would be faster than the body can turn, so its end makes up for that.
        let step = (turn.by * turn.share_done() - turn.done).clamp_length_max(skill.turn_speed * SHORTEST_TICK_SECONDS);
        turn.done += step;
        self.turn.take_if(|turn| turn.ticks_done >= turn.ticks);
        View { pitch: (view.pitch + step.x).clamp(-View::MAX_PITCH, View::MAX_PITCH), yaw: wrapped(view.yaw + step.y) }
    }

    /// Call on a tick when something else has the eyes.
    pub fn let_go(&mut self) {
        self.turn = None;
    }
}
