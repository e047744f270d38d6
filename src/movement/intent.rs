//! What a bot wants its body to do for one tick.

use crate::physics::{Buttons, Player};
use glam::{Vec2, Vec3};

/// Faster than any body, so it asks for top speed.
pub(super) const FULL_SPEED: f32 = 2000.0;

/// The default is to stand still with nothing pressed, which is where every tick starts.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Intent {
    /// In world coordinates. It is capped to what the body can do.
    pub velocity: Vec3,
    /// A direction that the movement needs the eyes to take.
    pub look: Option<Vec3>,
    /// Of the direction buttons it has only `LEFT` or `RIGHT`, while the body is to strafe to that side.
    pub buttons: Buttons,
    /// Whether a body that can hold on to walls should.
    pub cling: bool,
}

impl Intent {
    pub fn moving(velocity: Vec3) -> Self {
        Self { velocity, ..Self::default() }
    }

    /// At top speed towards a point.
    pub fn towards(me: &Player, target: Vec3) -> Self {
        Self::moving(offset_to(me, target).normalize_or_zero() * FULL_SPEED)
    }

    /// Towards a point, slowing so as to stop on it.
    pub fn arriving(me: &Player, target: Vec3) -> Self {
        const SPEED_PER_UNIT: f32 = 11.0;
        const CREEP_SPEED: f32 = 20.0;
        let offset = offset_to(me, target);
        Self::moving(offset.normalize_or_zero() * (offset.length() * SPEED_PER_UNIT + CREEP_SPEED))
    }

    pub fn pressing(mut self, button: Buttons, pressed: bool) -> Self {
        self.buttons |= if pressed { button } else { Buttons::empty() };
        self
    }

    pub(crate) fn is_strafing(&self) -> bool {
        self.buttons.intersects(Buttons::LEFT | Buttons::RIGHT)
    }

    pub fn looking(self, direction: Vec3) -> Self {
        Self { look: Some(direction), ..self }
    }

    /// Looks at a point, and presses a button once the eyes are on it.
    pub fn aiming(self, me: &Player, target: Vec3, button: Buttons) -> Self {
        const ON_TARGET_COSINE: f32 = 0.99;
        let direction = (target - me.eyes()).normalize_or(me.view.forward());
        self.looking(direction).pressing(button, me.view.forward().dot(direction) > ON_TARGET_COSINE)
    }
}

/// From the feet to a point: level on land, and in any direction in water.
pub(super) fn offset_to(me: &Player, target: Vec3) -> Vec3 {
    let offset = target - me.feet();
    if me.is_swimming() { offset } else { offset.with_z(0.0) }
}

/// Eight directions, an eighth of a turn apart.
pub fn compass() -> impl Iterator<Item = Vec2> + Clone {
    (0..8).map(|eighth| Vec2::from_angle(eighth as f32 * std::f32::consts::FRAC_PI_4))
}
