//! Notices that a bot is getting nowhere. Under fire there is no time for the navigator's patience.

use crate::map::Owner;
use crate::movement::{Context, Intent, TICK_SECONDS};
use glam::Vec3;

/// A bot that has tried to move for this long, and is still this near, tries something else.
const JAM_SECONDS: f32 = 1.2;
const JAM_RADIUS: f32 = 56.0;
/// How long it stands before a door that does not open, in seconds.
const DOOR_SECONDS: f32 = 4.0;
/// Slower than this is standing, in units a second.
const STANDING_SPEED: f32 = 20.0;
const DOOR_REACH: f32 = 4.0;

#[derive(Default)]
pub struct Jam {
    /// Where the bot has been trying to get away from.
    place: Vec3,
    seconds_trying: f32,
    seconds_at_a_door: f32,
    /// The last two such places that were on the floor, the older first.
    trail: [Option<Vec3>; 2],
}

fn is_against_a_door(cx: &Context, intent: &Intent) -> bool {
    let (me, ahead) = (cx.me, intent.velocity.with_z(0.0).normalize_or_zero() * DOOR_REACH);
    me.on_ground()
        && me.velocity.length() < STANDING_SPEED
        && matches!(cx.world.scene.trace(me.hull(), me.origin, me.origin + ahead).hit, Some(Owner::Mover(_)))
}

impl Jam {
    /// Call on each tick with what the bot means to do. Returns that, unless it is to lean on a door that is shut.
    pub fn watch(&mut self, cx: &Context, intent: Intent) -> Intent {
        if self.place.distance_squared(cx.me.origin) > JAM_RADIUS.powi(2) {
            let trail = if cx.me.on_ground() { [self.trail[1], Some(cx.me.feet())] } else { self.trail };
            *self = Self { place: cx.me.origin, trail, ..Self::default() };
        } else if self.seconds_trying > JAM_SECONDS / 2.0 && intent.look.is_none() && is_against_a_door(cx, &intent) {
            self.seconds_at_a_door += TICK_SECONDS;
            return Intent { velocity: Vec3::ZERO, ..intent };
        } else if intent.velocity != Vec3::ZERO {
            self.seconds_trying += TICK_SECONDS;
        }
        intent
    }

    /// Whether it is time to try something else. That then gets as long.
    pub fn take(&mut self) -> bool {
        let is_jammed = self.seconds_trying > JAM_SECONDS || self.seconds_at_a_door > DOOR_SECONDS;
        if is_jammed {
            (self.seconds_trying, self.seconds_at_a_door) = (0.0, 0.0);
        }
        is_jammed
    }

    /// A place that the bot came through on its way here.
    pub fn way_back(&self) -> Option<Vec3> {
        self.trail[0]
    }
}
