//! Crouching. On the ground it takes time and the feet stay; in the air it is instant and the centre stays.

use super::step::Step;
use super::{Buttons, CROUCH_SPEED_SHARE, MovementModel};
use glam::Vec3;

const TIMER_START_MS: u32 = 1000;
const TIME_TO_CROUCH_MS: u32 = 400;

impl Step<'_> {
    pub fn crouch(&mut self) {
        if self.player.body.tuck() == 0.0 {
            return;
        }
        let is_going_down = self.held(Buttons::DUCK) || self.player.crouching;
        if self.player.crouched || is_going_down && self.model == MovementModel::CounterStrike {
            self.command.movement *= CROUCH_SPEED_SHARE;
        }
        if self.held(Buttons::DUCK) {
            self.go_down();
        } else if self.player.crouched || self.player.crouching {
            self.stand_up();
        }
    }

    fn go_down(&mut self) {
        if self.just_pressed(Buttons::DUCK) && !self.player.crouched {
            (self.player.crouching, self.player.crouch_timer_ms) = (true, TIMER_START_MS);
        }
        let is_down = self.player.crouch_timer_ms <= TIMER_START_MS - TIME_TO_CROUCH_MS || !self.player.on_ground();
        if !(self.player.crouching && is_down) {
            return;
        }
        (self.player.crouching, self.player.crouched) = (false, true);
        if self.player.on_ground() {
            let lowered = self.player.origin - Vec3::Z * self.player.body.tuck();
            // The two hulls of a slope need not agree exactly.
            let mut raised = (0..=36).map(|units| lowered + Vec3::Z * units as f32);
            self.player.origin = raised.find(|&origin| self.scene.fits(self.player.hull(), origin)).unwrap_or(lowered);
            self.find_ground();
        }
    }

    /// Letting go before the crouch is complete also lifts the player, which is the game's "double duck" hop.
    fn stand_up(&mut self) {
        let rise = if self.player.on_ground() { self.player.body.tuck() } else { 0.0 };
        let origin = self.player.origin + Vec3::Z * rise;
        if self.scene.fits(self.player.body.standing, origin) {
            let player = &mut *self.player;
            (player.origin, player.crouched, player.crouching, player.crouch_timer_ms) = (origin, false, false, 0);
            self.find_ground();
        }
    }
}
