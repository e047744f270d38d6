//! Friction, acceleration, stairs and air control.

use super::AIR_WISH_LIMIT;
use super::step::Step;
use glam::Vec3;

/// Speeds up along `wish`, by `rate` times its length a second, until the speed that way is `limit`.
pub(crate) fn accelerated(velocity: Vec3, wish: Vec3, limit: f32, rate: f32, seconds: f32) -> Vec3 {
    let (direction, speed) = (wish.normalize_or_zero(), wish.length());
    let missing = speed.min(limit) - velocity.dot(direction);
    velocity + direction * missing.min(rate * speed * seconds).max(0.0)
}

impl Step<'_> {
    fn accelerate(&mut self, wish: Vec3, limit: f32, rate: f32) {
        self.player.velocity = accelerated(self.player.velocity, wish, limit, rate, self.seconds);
    }

    fn wish(&self) -> Vec3 {
        let view = self.player.view;
        let forward = if self.player.clinging { view.forward() } else { view.flat_forward() };
        (forward * self.command.movement.x + view.right() * self.command.movement.y).clamp_length_max(self.top_speed)
    }

    fn apply_friction(&mut self) {
        const EDGE_AHEAD: f32 = 16.0;
        const EDGE_DEPTH: f32 = 34.0;
        let speed = self.player.velocity.length();
        if speed < 0.1 {
            return;
        }
        let ahead = self.player.feet() + self.player.velocity.with_z(0.0) / speed * EDGE_AHEAD;
        let at_edge = self.sweep(ahead, ahead - Vec3::Z * EDGE_DEPTH).is_clear();
        let friction = self.rules.friction * if at_edge { self.rules.edge_friction } else { 1.0 };
        let lost = speed.max(self.rules.stop_speed) * friction * self.seconds;
        self.player.velocity *= (speed - lost).max(0.0) / speed;
    }

    pub fn walk(&mut self) {
        if !self.player.clinging {
            self.player.velocity.z = 0.0;
        }
        self.apply_friction();
        self.player.velocity *= self.fatigue.vigour();
        self.accelerate(self.wish(), f32::INFINITY, self.rules.accelerate);
        self.player.velocity += self.player.base_velocity;
        let (start, velocity) = (self.player.origin, self.player.velocity);
        if velocity.length() < 1.0 {
            self.player.velocity = Vec3::ZERO;
            return;
        }
        let travel = if self.player.clinging { velocity } else { velocity.with_z(0.0) };
        let straight = self.sweep(start, start + travel * self.seconds);
        if straight.is_clear() {
            self.player.origin = straight.end;
            return;
        }

        // Try it along the ground and a step higher, and keep whichever goes further.
        self.slide();
        let low = (self.player.origin, self.player.velocity);
        let stair = Vec3::Z * self.rules.step_size;
        (self.player.origin, self.player.velocity) = (self.sweep(start, start + stair).end, velocity);
        self.slide();
        let high = self.sweep(self.player.origin, self.player.origin - stair);
        let covered = |end: Vec3| (end - start).truncate().length_squared();
        (self.player.origin, self.player.velocity) = match high.hit_floor() && covered(high.end) >= covered(low.0) {
            true => (high.end, self.player.velocity.with_z(low.1.z)),
            false => low,
        };
    }

    pub fn fly(&mut self) {
        self.accelerate(self.wish(), AIR_WISH_LIMIT, self.rules.air_accelerate);
        self.player.velocity += self.player.base_velocity;
        self.slide();
    }
}
