//! Keeping one's feet on narrow floor and beside drops.

use crate::movement::{Context, Intent, feelers::feel};
use glam::Vec3;

/// Floor this far under a bot in the air is what it is over, in units.
const AIR_REACH: f32 = 128.0;
/// An edge is braked for from this far off, with this share of the braking that the rules allow.
pub const BRAKING_DISTANCE: f32 = 48.0;
const BRAKING_SHARE: f32 = 0.25;
/// Slow enough to stop within the margin that the mesh leaves at a ledge, in units a second.
const EDGE_SPEED: f32 = 60.0;

/// Whether the bot is on or over precise or cliff floor.
pub fn is_over_marked_floor(cx: &Context) -> bool {
    let floor = cx.graph.mesh.nearest(cx.me.feet(), 16.0, -AIR_REACH..cx.graph.rules.step_size);
    floor.is_some_and(|spot| cx.graph.mesh.surface(spot.poly).terrain.is_marked())
}

/// Slows a walk that leads to a ledge, so that the bot could stop there.
pub fn brake_before_an_edge(cx: &Context, intent: Intent) -> Intent {
    let (me, direction) = (cx.me, intent.velocity.with_z(0.0).normalize_or_zero());
    let Some(here) = (me.on_ground() && direction != Vec3::ZERO).then(|| cx.underfoot()).flatten() else {
        return intent;
    };
    let (_, share) = cx.graph.mesh.walk(here, (here.point + direction * BRAKING_DISTANCE).truncate());
    let room = share * BRAKING_DISTANCE;
    // A wall stops the body by itself.
    if share == 1.0 || !feel(&cx.world.scene, me.hull(), me.feet(), direction * (room + 8.0), 0.0).is_clear() {
        return intent;
    }
    let braking = cx.graph.rules.accelerate * cx.graph.speed * BRAKING_SHARE;
    Intent { velocity: intent.velocity.clamp_length_max(EDGE_SPEED + (2.0 * braking * room).sqrt()), ..intent }
}
