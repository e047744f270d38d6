//! Swimming, and climbing out.

use super::step::Step;
use super::{Buttons, SWIM_SPEED_SHARE};
use crate::map::Hull;
use glam::Vec3;

/// In units a second.
const SINK_SPEED: f32 = 60.0;
const PADDLE_UP_SPEED: f32 = 100.0;
const CLIMB_OUT_LIFT: f32 = 225.0;
const CLIMB_OUT_PUSH: f32 = 50.0;
const CLIMB_OUT_MS: u32 = 2000;

impl Step<'_> {
    pub fn measure_water(&mut self) {
        let marks = [self.player.feet() + Vec3::Z, self.player.origin, self.player.eyes()];
        self.player.water_level = marks.into_iter().take_while(|&mark| self.scene.is_in_a_liquid(mark)).count() as u8;
    }

    pub fn swim(&mut self) {
        if self.player.water_level == 2 {
            self.reach_for_the_bank();
        }
        if self.held(Buttons::JUMP) && self.player.water_jump.is_none() {
            (self.player.ground, self.player.velocity.z) = (None, PADDLE_UP_SPEED);
        }
        self.stroke();
        self.player.velocity -= self.player.base_velocity;
        self.find_ground();
    }

    fn stroke(&mut self) {
        let (view, movement) = (self.player.view, self.command.movement);
        let wish = match movement == Vec3::ZERO {
            true => Vec3::NEG_Z * SINK_SPEED,
            false => view.forward() * movement.x + view.right() * movement.y + Vec3::Z * movement.z,
        };
        let wish = wish.clamp_length_max(self.top_speed) * SWIM_SPEED_SHARE;
        let drag = (1.0 - self.rules.friction * self.seconds).max(0.0);
        let drifting = (self.player.velocity + self.player.base_velocity) * drag;
        let gain = (wish.length() - drifting.length()).min(self.rules.accelerate * wish.length() * self.seconds);
        self.player.velocity = drifting + wish.normalize_or_zero() * gain.max(0.0);

        // Coming down on the destination from a step above carries a swimmer up stairs and slopes.
        let destination = self.player.origin + self.player.velocity * self.seconds;
        let from_above = self.sweep(destination + Vec3::Z * (self.rules.step_size + 1.0), destination);
        if from_above.start_solid {
            self.slide();
        } else {
            self.player.origin = from_above.end;
        }
    }

    /// Starts the hop out of the water if there is a wall ahead at the waist and none at the top of the head.
    fn reach_for_the_bank(&mut self) {
        const REACH: f32 = 24.0;
        const WAIST: f32 = 8.0;
        const MAX_DIVE_SPEED: f32 = 180.0;
        let forward = self.player.view.flat_forward();
        if self.player.velocity.z < -MAX_DIVE_SPEED || self.player.velocity.dot(forward) < 0.0 {
            return;
        }
        let look = |height: f32| {
            let start = self.player.origin + Vec3::Z * height;
            self.scene.trace(Hull::Point, start, start + forward * REACH)
        };
        let wall = look(WAIST);
        if !wall.is_clear() && wall.normal.z.abs() < 0.1 && look(self.player.hull().half_size().z).is_clear() {
            self.player.water_jump = Some((CLIMB_OUT_MS, -wall.normal * CLIMB_OUT_PUSH));
            self.player.velocity.z = CLIMB_OUT_LIFT;
        }
    }

    pub fn climb_out_of_water(&mut self) {
        let Some((left_ms, push)) = self.player.water_jump else { return };
        let left_ms = left_ms.saturating_sub(self.command.msec.into());
        self.player.water_jump = (left_ms > 0 && self.player.water_level > 0).then_some((left_ms, push));
        self.player.velocity = push.with_z(self.player.velocity.z);
        self.slide();
        self.measure_water();
    }
}
