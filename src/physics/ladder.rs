//! Ladders. They read the direction buttons and the view, and ignore the move values.

use super::step::Step;
use super::{Buttons, CROUCH_SPEED_SHARE, Player, Rules, View};
use crate::map::{Brush, Contents, Hull, Scene};
use glam::Vec3;

const JUMP_OFF_SPEED: f32 = 270.0;
const STEP_OFF_SPEED: f32 = 200.0;

/// The face of the ladder that the player holds: the one met on the way to the ladder's centre.
/// It is zero when the player's centre is inside the ladder, and missing when the line meets no face.
pub fn ladder_normal(scene: &Scene, ladder: &Brush, origin: Vec3) -> Option<Vec3> {
    let trace = ladder.trace(&scene.bsp, Hull::Point, origin, scene.bsp.models[ladder.model].bounds.centre());
    (!trace.is_clear()).then_some(trace.normal)
}

/// The velocity that `buttons` give on a ladder. Pressing towards the ladder turns into climbing.
pub fn ladder_velocity(
    player: &Player,
    view: View,
    buttons: Buttons,
    normal: Vec3,
    rules: &Rules,
    scene: &Scene,
) -> Vec3 {
    let speed = player.body.ladder_speed.min(player.body.top_speed(rules))
        * if player.crouched { CROUCH_SPEED_SHARE } else { 1.0 };
    let wish = (view.forward() * buttons.axis(Buttons::FORWARD, Buttons::BACK)
        + view.right() * buttons.axis(Buttons::RIGHT, Buttons::LEFT))
        * speed;
    let outward = wish.dot(normal);
    let up_the_face = normal.cross(Vec3::Z.cross(normal).normalize_or_zero());
    let steps_off = outward > 0.0 && scene.contents(player.feet() - Vec3::Z) == Contents::Solid;
    wish - (normal + up_the_face) * outward + if steps_off { normal * STEP_OFF_SPEED } else { Vec3::ZERO }
}

impl Step<'_> {
    /// Sets the velocity from the buttons. Returns false if the player jumps off.
    pub fn hold_ladder(&mut self, ladder: &Brush) -> bool {
        let Some(normal) = ladder_normal(self.scene, ladder, self.player.origin) else { return true };
        let jumps = self.held(Buttons::JUMP);
        self.player.velocity = match jumps {
            true => normal * JUMP_OFF_SPEED,
            false => {
                ladder_velocity(self.player, self.player.view, self.command.buttons, normal, self.rules, self.scene)
            }
        };
        !jumps
    }
}
