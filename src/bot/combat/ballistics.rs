//! The flight of what is lobbed and thrown.

use crate::map::{Hull, Scene};
use crate::physics::{View, throwing_velocity};
use glam::Vec3;

const ARC_PIECES: u8 = 6;

#[derive(Debug, Clone, Copy)]
pub struct Flight {
    pub from: Vec3,
    pub velocity: Vec3,
    /// In units a second squared.
    pub gravity: f32,
    pub seconds: f32,
}

impl Flight {
    /// The lower of the two arcs that pass through `to`, or `None` if that is out of range.
    pub fn lobbed(from: Vec3, to: Vec3, speed: f32, gravity: f32) -> Option<Self> {
        let offset = to - from;
        let seconds = if gravity <= 0.0 {
            offset.length() / speed
        } else {
            let spare = speed * speed - gravity * offset.z;
            let root = Some(spare * spare - gravity * gravity * offset.length_squared()).filter(|&root| root >= 0.0)?;
            (2.0 * (spare - root.sqrt())).max(0.0).sqrt() / gravity
        };
        let seconds = seconds.max(1e-3);
        Some(Self { from, velocity: offset / seconds + Vec3::Z * gravity * seconds / 2.0, gravity, seconds })
    }

    /// How to face so that a hand grenade passes through `to`.
    pub fn thrown(from: Vec3, to: Vec3, top_speed: f32, gravity: f32) -> Option<(View, Self)> {
        let (yaw, distance) = (View::along(to - from).yaw, from.truncate().distance(to.truncate()));
        (-30..=30).rev().map(|step| View { pitch: step as f32 * 1.5, yaw }).find_map(|view| {
            let velocity = throwing_velocity(view, top_speed);
            let flight = Self { from, velocity, gravity, seconds: distance / velocity.truncate().length() };
            (flight.at(flight.seconds).z >= to.z).then_some((view, flight))
        })
    }

    pub fn at(&self, seconds: f32) -> Vec3 {
        self.from + self.velocity * seconds - Vec3::Z * self.gravity * seconds * seconds / 2.0
    }

    /// Where it first hits something, or else where it ends.
    pub fn landing(&self, scene: &Scene) -> Vec3 {
        let pieces = if self.gravity > 0.0 { ARC_PIECES } else { 1 };
        let point = |piece: u8| self.at(self.seconds * f32::from(piece) / f32::from(pieces));
        let mut traces = (0..pieces).map(|piece| scene.trace(Hull::Point, point(piece), point(piece + 1)));
        traces.find(|trace| !trace.is_clear()).map_or(point(pieces), |trace| trace.end)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lob_leaves_at_its_speed_and_passes_through_its_target() {
        for to in [Vec3::new(600.0, 100.0, 0.0), Vec3::new(-300.0, 0.0, 200.0), Vec3::new(0.0, 900.0, -400.0)] {
            let flight = Flight::lobbed(Vec3::ZERO, to, 800.0, 400.0).unwrap();
            assert!((flight.velocity.length() - 800.0).abs() < 1.0 && flight.at(flight.seconds).distance(to) < 1.0);
        }
        assert!(Flight::lobbed(Vec3::ZERO, Vec3::X * 1700.0, 800.0, 400.0).is_none());
    }
}
