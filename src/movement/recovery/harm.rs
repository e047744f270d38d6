//! Keeping out of what crushes and of hazards that have come on, whatever a bot is doing.

use crate::map::{Bounds, Owner, Trigger};
use crate::movement::{Context, Intent, compass, intent::FULL_SPEED};
use crate::nav::{CRUSHING, DEADLY_DAMAGE_PER_SECOND, damage_of};
use crate::physics::Buttons;
use glam::Vec3;

/// A body needs about this long to stop, in seconds, and keeps this far off, in units.
const STOPPING_SECONDS: f32 = 0.12;
const CLEARANCE: f32 = 10.0;
/// How far off a way out is looked for, in units.
const EXITS: [f32; 5] = [16.0, 32.0, 56.0, 96.0, 160.0];

/// What to do in place of `intent`, if that leads into harm or the bot is where it will be crushed.
pub fn keep_out_of_harm(cx: &Context, intent: &Intent) -> Option<Intent> {
    let (me, hazards) = (cx.me, cx.world.live_hazards(cx.graph.map));
    let ridden = || match me.ground {
        Some(owner @ (Owner::Mover(_) | Owner::Prop(_))) => cx.world.brush_of(owner).map(|brush| brush.model),
        _ => None,
    };
    let meets = |least: f32, centre: Vec3| {
        let holds = |it: &Trigger| damage_of(it) >= least && it.brush.holds(&cx.world.scene.bsp, me.hull(), centre);
        hazards.iter().any(|hazard| holds(hazard) && ridden() != Some(hazard.brush.model))
    };
    if hazards.is_empty() {
        return None;
    }
    let (heading, stance) = (intent.velocity.with_z(0.0).normalize_or_zero(), Intent::default());
    let stance = stance.pressing(Buttons::DUCK, me.crouched);
    if !meets(CRUSHING, me.origin) {
        let ahead = me.origin + heading * (CLEARANCE + me.velocity.dot(heading).max(0.0) * STOPPING_SECONDS);
        let least = if meets(DEADLY_DAMAGE_PER_SECOND, me.origin) { CRUSHING } else { DEADLY_DAMAGE_PER_SECOND };
        return (heading != Vec3::ZERO && meets(least, ahead)).then_some(stance);
    }
    let is_a_way_out = |&(distance, way): &(f32, Vec3)| {
        let raised = me.origin + Vec3::Z * cx.graph.rules.step_size;
        let is_open = |from: Vec3| cx.world.scene.trace(me.hull(), from, from + way * distance).is_clear();
        let has_floor = || cx.baked.mesh.nearest(me.feet() + way * distance, 12.0, -64.0..24.0).is_some();
        !meets(CRUSHING, me.origin + way * distance) && (is_open(me.origin) || is_open(raised)) && has_floor()
    };
    let ways =
        compass().filter_map(|way| EXITS.map(|distance| (distance, way.extend(0.0))).into_iter().find(is_a_way_out));
    let is_taken = |exit: Vec3| {
        let body = Bounds::around(exit, me.hull().half_size() - 1.0);
        cx.others().any(|other| other.bounds.touches(body))
    };
    // Turning round takes time, and nobody can be pushed aside.
    let effort = |&(distance, way): &(f32, Vec3)| {
        let is_blocked = [0.5, 1.0].into_iter().any(|share| is_taken(me.origin + way * distance * share));
        distance - way.dot(me.velocity) * STOPPING_SECONDS * 2.0 + if is_blocked { EXITS[4] } else { 0.0 }
    };
    let (_, way) = ways.min_by(|a, b| effort(a).total_cmp(&effort(b)))?;
    Some(Intent { velocity: way * FULL_SPEED, ..stance })
}
