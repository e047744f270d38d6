//! The state of one attempt at a link.

use crate::map::{Brush, Control, Handling};
use crate::movement::{Intent, TICK_SECONDS, Throttle, World, feelers::needs_to_crouch, intent::offset_to};
use crate::nav::Link;
use crate::physics::{Buttons, Player, Rules};
use glam::Vec3;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Progress {
    Going(Intent),
    Arrived,
    Failed(&'static str),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Phase {
    /// Getting to the exact start.
    LineUp,
    RunUp,
    /// In the air, on the ladder, on the wall or on the lift.
    Underway,
    /// Getting from there to the exact end.
    Finish,
}

/// What a traversal is told each tick.
#[derive(Clone, Copy)]
pub(super) struct Now<'a> {
    pub(super) link: &'a Link,
    pub(super) me: &'a Player,
    pub(super) world: &'a World,
    pub(super) rules: &'a Rules,
}

impl Now<'_> {
    pub fn flat_distance(&self, point: Vec3) -> f32 {
        self.me.feet().truncate().distance(point.truncate())
    }

    /// Adds a crouch if the link or the way to `target` calls for one.
    pub fn ducking(&self, intent: Intent, target: Vec3) -> Intent {
        const LOOK_AHEAD: f32 = 40.0;
        let offset = offset_to(self.me, target).clamp_length_max(LOOK_AHEAD);
        intent.pressing(
            Buttons::DUCK,
            self.link.crouched || needs_to_crouch(self.me, &self.world.scene, offset, self.rules.step_size),
        )
    }
}

/// A rider's part on a lift that others may share.
#[derive(Debug, Clone, Copy)]
pub struct Boarding {
    /// Where to stand, before the lift moves.
    pub spot: Vec3,
    /// Whether it is this rider who presses the button now.
    pub presses: bool,
}

#[derive(Debug, Clone)]
pub struct Traversal {
    /// `None` in the bake's trials, and with manners off.
    pub boarding: Option<Boarding>,
    pub(super) phase: Phase,
    pub(super) seconds: f32,
    /// Which point of the link's `via` is next.
    pub(super) via: usize,
    pub(super) teleported: bool,
    pub(super) last_origin: Vec3,
    /// Where the body last made headway, and when.
    pub(super) headway: (Vec3, f32),
    /// For how long the body has hung in the air, hardly moving.
    pub(super) crawled_seconds: f32,
    /// When a lift's button was last pressed.
    pub(super) pressed_at: Option<f32>,
    /// The lift, where it stood when it was boarded.
    pub(super) lift_start: Option<Brush>,
    /// What sets the lift going, if that is not a press of the use key, and since when it has been worked.
    pub(crate) starter: Option<(Control, Handling)>,
    /// While it is, no jump is begun.
    pub(crate) is_winded: bool,
    /// Whether the gauss gun would begin to charge at once, and whether a team-mate is on the way to give a boost.
    pub(crate) is_armed: bool,
    pub(crate) is_help_coming: bool,
    /// For how long the link has waited for either, and for how long the gun has charged. In seconds.
    pub(super) waited_seconds: f32,
    pub(super) charged_seconds: f32,
    /// What `seconds` was when the charge was let go.
    pub(super) released_at: Option<f32>,
    /// The level speed at the last take-off, in units a second.
    pub(crate) entry_speed: f32,
    pub(super) working_since: Option<f32>,
    pub(super) throttle: Option<Throttle>,
}

impl Traversal {
    pub fn new(me: &Player) -> Self {
        Self {
            boarding: None,
            phase: Phase::LineUp,
            seconds: 0.0,
            via: 0,
            teleported: false,
            last_origin: me.origin,
            headway: (me.origin, 0.0),
            crawled_seconds: 0.0,
            pressed_at: None,
            lift_start: None,
            starter: None,
            is_winded: false,
            is_armed: true,
            is_help_coming: false,
            waited_seconds: 0.0,
            charged_seconds: 0.0,
            released_at: None,
            entry_speed: 0.0,
            working_since: None,
            throttle: None,
        }
    }

    /// Whether the body has left the start.
    pub fn has_begun(&self) -> bool {
        self.phase != Phase::LineUp
    }

    pub(crate) fn has_landed(&self, me: &Player) -> bool {
        self.phase == Phase::Finish && me.on_ground()
    }

    /// In a gauss jump. Drawing another weapon before this would end the charge with no shot.
    pub(crate) fn has_fired(&self) -> bool {
        const SHOT_SECONDS: f32 = 0.1;
        self.released_at.is_some_and(|then| self.seconds - then > SHOT_SECONDS)
    }

    /// Stops the clocks for this tick, while something that will pass is in the way.
    pub fn wait(&mut self) {
        self.seconds -= TICK_SECONDS;
    }
}
