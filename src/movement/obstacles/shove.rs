//! Getting through a light prop.

use crate::map::Resistance;
use crate::movement::{Context, Intent, PropDefence, feelers::feel, intent::offset_to};
use crate::physics::Buttons;
use glam::Vec3;

/// A light prop on the path is walked into, facing it so that the forward key pushes, and climbed if it is low.
pub fn shove_or_climb(cx: &Context, intent: Intent, target: Vec3) -> Intent {
    const CONTACT: f32 = 20.0;
    let (me, direction) = (cx.me, offset_to(cx.me, target).normalize_or_zero());
    if cx.world.defence == PropDefence::None || cx.world.props.is_empty() {
        return intent;
    }
    let hit = feel(
        &cx.world.scene,
        me.hull(),
        me.feet(),
        direction * CONTACT,
        if me.on_ground() { cx.graph.rules.step_size } else { 0.0 },
    )
    .hit;
    let Some(prop) =
        cx.world.props.iter().find(|prop| Some(prop.solid.owner) == hit && prop.resistance == Resistance::Light)
    else {
        return intent;
    };
    let is_low = prop.solid.bounds().max.z - me.feet().z < cx.tucked_jump_height() - 2.0;
    let shove = Intent::towards(me, target).looking(direction);
    shove.pressing(Buttons::JUMP, is_low && me.on_ground()).pressing(Buttons::DUCK, is_low && me.is_airborne())
}
