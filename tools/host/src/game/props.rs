//! Pushables, which fall, slide and are shoved; and the brushes that swing or spin for ever.

use super::Game;
use super::machine::{Class, Machine};
use glam::Vec3;
use surefoot::map::{Bounds, Hull, Owner, Shape, swing_vector};
use surefoot::physics::{Buttons, Player, Rules};

/// The share of its velocity that one pushable hands to another.
const KNOCK_SHARE: f32 = 0.25;
/// Boxes stop this far apart, in units.
const CLEARANCE: f32 = 1.0 / 32.0;

/// The game's `pushablemode`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum PushMode {
    AnyTouch,
    /// -1, as before the game's anniversary update.
    ForwardKey,
}

/// The engine moves a box through the world as the nearest hull, fixed to the box's lowest corner.
fn hull_for(size: Vec3) -> Hull {
    match size {
        _ if size.x <= 8.0 => Hull::Point,
        _ if size.x > 36.0 => Hull::Large,
        _ if size.z <= 36.0 => Hull::Crouched,
        _ => Hull::Standing,
    }
}

/// How far `moving` can go along an axis, of the `wanted` distance, before it meets `other`.
fn room_before(moving: Bounds, other: Bounds, axis: usize, wanted: f32) -> f32 {
    let is_in_line = (0..3)
        .filter(|&side| side != axis)
        .all(|side| moving.min[side] < other.max[side] && moving.max[side] > other.min[side]);
    let gap = if wanted > 0.0 { other.min[axis] - moving.max[axis] } else { moving.min[axis] - other.max[axis] };
    if is_in_line && gap > -CLEARANCE { (gap - CLEARANCE).clamp(0.0, wanted.abs()) } else { wanted.abs() }
}

impl Machine {
    fn knock(&mut self, velocity: Vec3) -> Vec3 {
        let (old, top_speed) = (self.drift.unwrap_or_default(), 400.0 - self.entity.number("friction").min(399.0));
        *self.drift.insert((old + velocity).with_z(0.0).clamp_length_max(top_speed).with_z(old.z))
    }
}

impl Game {
    /// A player who walks into a pushable goes on at its speed.
    pub(super) fn shove(&mut self, index: usize, body: &mut Player, velocity: Vec3, mode: PushMode) {
        let machine = &mut self.machines[index];
        let is_meant = match mode {
            PushMode::AnyTouch => !body.old_buttons.contains(Buttons::USE),
            PushMode::ForwardKey => body.old_buttons.intersects(Buttons::FORWARD | Buttons::USE),
        };
        if machine.class == Class::Pushable && is_meant && body.ground.is_some_and(|on| on != machine.owner()) {
            body.velocity = machine.knock(velocity).with_z(body.velocity.z);
        }
    }

    pub(super) fn slide(&mut self, index: usize, seconds: f32) {
        let Some(mut velocity) = self.machines[index].drift else { return };
        let rules = Rules::default();
        if velocity.z == 0.0 {
            let speed = velocity.length();
            velocity =
                velocity.clamp_length_max((speed - speed.max(rules.stop_speed) * rules.friction * seconds).max(0.0));
        }
        velocity.z -= rules.gravity * seconds;
        self.stage(&[self.machines[index].owner()]);
        let is_box = |solid: &surefoot::map::Solid| solid.owner != Owner::Fixed && matches!(solid.shape, Shape::Box(_));
        let boxes: Vec<_> = self.scene.solids.iter().copied().filter(is_box).collect();
        self.scene.solids.retain(|solid| !is_box(solid));
        for axis in 0..3 {
            let (bounds, wanted) = (self.machines[index].outer_bounds(), velocity[axis] * seconds);
            let (hull, direction) = (hull_for(bounds.size()), Vec3::AXES[axis] * wanted.signum());
            let is_cube = hull == Hull::Large && self.map.layout.game == surefoot::map::Game::Deathmatch;
            let half_size = if is_cube { Vec3::splat(hull.half_size().x) } else { hull.half_size() };
            let centre = bounds.min + half_size + Vec3::Z * CLEARANCE;
            let free = self.scene.trace(hull, centre, centre + direction * wanted.abs()).end.distance(centre);
            let rooms =
                boxes.iter().map(|other| (room_before(bounds, other.bounds(), axis, wanted), Some(other.owner)));
            let (room, met) = rooms.fold((free, None), |least, next| if next.0 < least.0 { next } else { least });
            if room < wanted.abs() - CLEARANCE / 32.0 {
                let met = met.and_then(|owner| self.machine_of(owner)).filter(|_| axis < 2);
                met.map(|other| self.machines[other].knock(velocity * KNOCK_SHARE));
                velocity[axis] = 0.0;
            }
            let [origin, angles] = self.machines[index].placing;
            self.machines[index].move_to(&self.map, [origin + direction * room, angles]);
        }
        self.machines[index].drift = Some(velocity).filter(|&velocity| velocity != Vec3::ZERO);
    }

    /// One that is blocked waits.
    pub(super) fn turn(&mut self, index: usize, seconds: f32) {
        let machine = &self.machines[index];
        let (Some(mut spin), [origin, angles]) = (machine.drift, machine.placing) else { return };
        if machine.class == Class::Pendulum {
            let (swing, top_speed) = (swing_vector(&machine.entity), machine.entity.number_or("speed", 100.0));
            let to_middle = (machine.ends[0][1] + swing / 2.0 - angles).normalize_or_zero();
            spin += to_middle * top_speed.powi(2) / (2.0 * swing.length().max(1.0)) * seconds;
        }
        if self.push(index, [origin, angles + spin * seconds]).is_ok() {
            self.machines[index].drift = Some(spin);
        }
    }
}
