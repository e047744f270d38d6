//! Pulling the mouse against a gun's kick.

use crate::bot::persona::Skill;
use crate::movement::TICK_SECONDS;
use crate::physics::View;
use glam::Vec2;

/// A hand that misses by this many degrees makes up for none of the kick.
const HELPLESS_AIM_ERROR: f32 = 9.0;
/// A punch wears off by this many degrees a second, and this share of itself.
const DECAY_DEGREES: f32 = 10.0;
const DECAY_SHARE: f32 = 0.5;
/// The movement code adds the punch to the view, and the gun adds it again.
const KICK_PER_PUNCH: f32 = 2.0;

/// How far the present punch will throw a shot in so many seconds.
pub(crate) fn kick_after(punch: Vec2, seconds: f32) -> Vec2 {
    punch.move_towards(Vec2::ZERO, (DECAY_DEGREES + punch.length() * DECAY_SHARE) * seconds) * KICK_PER_PUNCH
}

pub(crate) fn shifted(view: View, by: Vec2) -> View {
    View { pitch: view.pitch + by.x, yaw: view.yaw + by.y }
}

#[derive(Default)]
pub(crate) struct Recoil {
    /// How far the hand has pulled, in pitch and yaw.
    pull: Vec2,
}

impl Recoil {
    /// The view after one more tick. `aim` moves the point at which the bot believes that its shots go, and `kick` is
    /// what the next shot will have.
    pub fn against(&mut self, kick: Vec2, skill: &Skill, view: View, aim: impl FnOnce(View) -> View) -> View {
        let aimed = aim(shifted(view, self.pull));
        let share = (1.0 - skill.aim_error / HELPLESS_AIM_ERROR).max(0.0);
        self.pull = self.pull.lerp(kick * share, (TICK_SECONDS * 2.0 / skill.tracking_lag).min(1.0));
        shifted(aimed, -self.pull)
    }

    pub fn let_go(&mut self) {
        self.pull = Vec2::ZERO;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bot::persona::Skills;

    #[test]
    fn the_better_the_hand_the_more_of_a_kick_is_pulled_down() {
        let left_over = |level: &str| {
            let (mut recoil, skill, punch) =
                (Recoil::default(), Skills::default().named_or_usual(level), Vec2::new(-5.0, 0.0));
            let view = (0..30).fold(View::default(), |view, _| recoil.against(punch, &skill, view, |aimed| aimed));
            -shifted(view, punch).pitch
        };
        let left = ["novice", "normal", "expert"].map(left_over);
        assert!(left.is_sorted_by(|a, b| a > b) && left[0] > 1.5 && (0.0..0.3).contains(&left[2]), "{left:?}");
    }
}
