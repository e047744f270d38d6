//! Conveyors, push triggers, teleporters and hazards.

use super::View;
use super::step::Step;
use crate::map::{Contents, Effect};
use glam::Vec3;

/// Lava and slime hurt on every frame, so either kills within a moment.
const CAUSTIC_DAMAGE_PER_SECOND: f32 = 240.0;

impl Step<'_> {
    /// A conveyor sets the base velocity. Once nothing does, what is left of it becomes the player's own.
    pub fn renew_base_velocity(&mut self) {
        let player = &mut *self.player;
        let pushed = std::mem::take(&mut player.pushed);
        let underfoot = player.origin - Vec3::Z * 2.0;
        let mut conveyors = self.scene.solids.iter().filter(|solid| solid.conveyor != Vec3::ZERO);
        match conveyors.find(|solid| player.on_ground() && solid.holds(&self.scene.bsp, player.hull(), underfoot)) {
            Some(solid) => {
                player.base_velocity = solid.conveyor + if pushed { player.base_velocity } else { Vec3::ZERO }
            }
            None if pushed => {}
            None => player.velocity += std::mem::take(&mut player.base_velocity) * (1.0 + self.seconds / 2.0),
        }
    }

    pub fn touch_triggers(&mut self) {
        let player = &mut *self.player;
        if player.water_level > 0
            && matches!(self.scene.contents(player.feet() + Vec3::Z), Contents::Lava | Contents::Slime)
        {
            self.contacts.damage_per_second += CAUSTIC_DAMAGE_PER_SECOND;
        }
        for trigger in self.scene.triggers_at(player.hull(), player.origin) {
            match trigger.effect {
                Effect::Hurt { damage_per_second } => self.contacts.damage_per_second += damage_per_second,
                Effect::Push(velocity) => {
                    player.base_velocity = velocity + if player.pushed { player.base_velocity } else { Vec3::ZERO };
                    player.pushed = true;
                }
                Effect::Teleport { to, view } => {
                    player.origin = to + player.hull().lift() + Vec3::Z;
                    player.view = View { pitch: view.x, yaw: view.y };
                    (player.velocity, player.base_velocity, player.ground) = (Vec3::ZERO, Vec3::ZERO, None);
                    self.contacts.teleported = true;
                    return;
                }
            }
        }
    }
}
