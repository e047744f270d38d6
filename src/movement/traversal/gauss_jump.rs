//! A gauss jump: charge the gun at the floor behind, jump, and let go.

use super::flight;
use super::state::{Now, Phase, Progress, Traversal};
use crate::movement::{Intent, TICK_SECONDS};
use crate::nav::{Feat, Link};
use crate::physics::{Buttons, Command, Player, SECOND_FIRE, View, gauss_push};

pub const NOT_ARMED: &str = "the gauss gun was not ready";
/// Ample time to draw the gun, in seconds.
const DRAWING_SECONDS: f32 = 3.0;
/// A body that has moved this far while it charged has been pushed, and its shot would send it anywhere. In units.
const PUSHED_DISTANCE: f32 = 12.0;

pub(super) fn view_for(link: &Link, pitch: f32) -> View {
    View { pitch, ..View::along(link.from - link.to) }
}

/// Stands in for the gun where a jump is tried in `physics`.
#[derive(Default)]
pub(crate) struct Recoil {
    charge_seconds: f32,
    /// What a slow server adds to a charge, or takes off it.
    pub error_seconds: f32,
}

impl Recoil {
    /// Call after each command has moved the body.
    pub fn apply(&mut self, me: &mut Player, command: &Command) {
        if command.buttons.contains(SECOND_FIRE) {
            self.charge_seconds += TICK_SECONDS;
        } else if self.charge_seconds > 0.0 {
            me.velocity += gauss_push(command.view, std::mem::take(&mut self.charge_seconds) + self.error_seconds);
        }
    }
}

impl Traversal {
    /// Why the link cannot begin yet, and for how many seconds that is borne.
    pub(super) fn lack_of_the_gun(&self, now: Now) -> Option<(&'static str, f32)> {
        (matches!(now.link.feat(), Some(Feat::Gauss { .. })) && !self.is_armed).then_some((NOT_ARMED, DRAWING_SECONDS))
    }

    pub(super) fn gauss_jump(&mut self, now: Now, charge_seconds: f32, pitch: f32) -> Progress {
        let Now { link, me, .. } = now;
        let aiming = Intent::default().looking(view_for(link, pitch).forward());
        if self.phase == Phase::Underway {
            if me.is_airborne() {
                let is_falling = me.velocity.z < 0.0;
                return Progress::Going(
                    flight::steer(now, link.to)
                        .pressing(Buttons::DUCK, is_falling && me.feet().z < link.to.z + 24.0 || me.crouched),
                );
            }
            self.phase = Phase::Finish;
            return self.finish(now);
        }
        if self.charged_seconds >= charge_seconds {
            (self.phase, self.released_at) = (Phase::Underway, Some(self.seconds));
            return Progress::Going(aiming);
        } else if now.flat_distance(link.from) > PUSHED_DISTANCE {
            return Progress::Failed("missed the start");
        }
        self.charged_seconds += TICK_SECONDS;
        self.headway.1 = self.seconds;
        Progress::Going(
            aiming.pressing(SECOND_FIRE, true).pressing(Buttons::JUMP, self.charged_seconds >= charge_seconds),
        )
    }
}
