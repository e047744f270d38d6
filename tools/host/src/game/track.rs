//! Machines that a player works for as long as they go: wheels with their doors, and trains on tracks.

use super::Game;
use super::machine::{Class, Placing};
use glam::Vec3;
use surefoot::map::{Entity, Map, Owner};
use surefoot::physics::{Buttons, Player};

/// A wheel stops this long after it was last used, in seconds.
const WHEEL_SECONDS: f32 = 0.2;
const MAX_CORNERS: usize = 256;

/// Where a train is so far along its track, and that distance, kept within the track.
pub(super) fn placing(map: &Map, train: &Entity, distance: f32) -> Option<(Placing, f32)> {
    let next = |from: &&Entity| {
        map.entities.iter().find(|it| it.text("targetname") == from.text("target") && it.class() == "path_track")
    };
    let corners: Vec<Vec3> = std::iter::successors(next(&train), next).take(MAX_CORNERS).map(Entity::origin).collect();
    let (mut left, mut legs) = (distance.max(0.0), corners.windows(2).peekable());
    while let Some(leg) = legs.next() {
        let (ahead, length) = (leg[1] - leg[0]).normalize_and_length();
        if left <= length || legs.peek().is_none() {
            let origin = leg[0] + ahead * left.min(length) + Vec3::Z * train.number("height");
            let angles = Vec3::Y * (ahead.y.atan2(ahead.x).to_degrees() + 180.0);
            return Some(([origin, angles], distance.max(0.0) - (left - length).max(0.0)));
        }
        left -= length;
    }
    None
}

impl Game {
    pub(super) fn hold_the_wheel(&mut self, index: usize) {
        let (wheel, now) = (&mut self.machines[index], self.now as f32);
        wheel.gear *= if now - std::mem::replace(&mut wheel.worked_at, now) > WHEEL_SECONDS { -1 } else { 1 };
    }

    pub(super) fn turn_the_wheel(&mut self, index: usize, seconds: f32) {
        let wheel = &mut self.machines[index];
        let speed = match wheel.entity.has_flag(16) {
            _ if self.now as f32 - wheel.worked_at <= WHEEL_SECONDS => {
                wheel.entity.number_or("speed", 100.0) * wheel.gear as f32
            }
            true => {
                wheel.gear = -1;
                -wheel.entity.number("returnspeed")
            }
            false => 0.0,
        };
        wheel.progress = (wheel.progress + speed * seconds / wheel.entity.number_or("distance", 1.0)).clamp(0.0, 1.0);
        let (share, name) = (wheel.progress, wheel.entity.text("target").to_owned());
        for door in 0..self.machines.len() {
            let machine = &self.machines[door];
            if machine.class == Class::WheelDoor && machine.entity.text("targetname") == name {
                self.carry_to(door, [machine.ends[0][0].lerp(machine.ends[1][0], share), Vec3::ZERO], seconds);
            }
        }
    }

    fn carry_to(&mut self, index: usize, to: Placing, seconds: f32) -> bool {
        let velocity = (to[0] - self.machines[index].placing[0]) / seconds.max(1e-6);
        self.machines[index].drift = Some(velocity).filter(|&velocity| velocity != Vec3::ZERO);
        self.push(index, to).is_ok()
    }

    pub(super) fn run_the_train(&mut self, index: usize, seconds: f32) {
        let train = &self.machines[index];
        let wanted = train.progress + train.entity.number_or("speed", 100.0) * train.gear as f32 / 4.0 * seconds;
        let Some((to, distance)) = placing(&self.map, &train.entity, wanted) else { return };
        if self.carry_to(index, to, seconds) {
            let train = &mut self.machines[index];
            (train.progress, train.gear) = (distance, if (distance - wanted).abs() < 1e-3 { train.gear } else { 0 });
        }
    }

    /// Returns whether the player has a train's controls after these keys were pressed.
    pub(super) fn work_the_train(&mut self, body: &Player, pressed: Buttons, was_driving: bool) -> bool {
        let train = body.ground.filter(|&ground| ground != Owner::Fixed).and_then(|ground| self.machine_of(ground));
        let Some(train) = train.map(|index| &mut self.machines[index]).filter(|it| it.class == Class::TrackTrain)
        else {
            return false;
        };
        let is_driving =
            was_driving != pressed.contains(Buttons::USE) && !pressed.intersects(Buttons::LEFT | Buttons::RIGHT);
        let shift = i32::from(pressed.contains(Buttons::FORWARD)) - i32::from(pressed.contains(Buttons::BACK));
        train.gear = (train.gear + if is_driving { shift } else { 0 }).clamp(-4, 4);
        is_driving
    }
}
