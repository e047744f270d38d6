//! Moving machines, which carry and push players, and are blocked by those they cannot.

use super::Game;
use super::machine::{Class, Placing};
use glam::Vec3;
use surefoot::map::Owner;

impl Game {
    pub(super) fn run_machine(&mut self, index: usize, seconds: f32) {
        let machine = &mut self.machines[index];
        let Some(trip) = machine.trip else {
            machine.timer = machine.timer.map(|left| left - seconds);
            if machine.timer.take_if(|left| *left <= 1e-4).is_some() {
                self.go_on(index);
            }
            return;
        };
        let has_arrived = trip.seconds_left <= seconds + 1e-4;
        let next =
            if has_arrived { trip.to } else { [0, 1].map(|part| machine.placing[part] + trip.rate[part] * seconds) };
        match self.push(index, next) {
            Ok(()) if has_arrived => {
                self.machines[index].trip = None;
                self.arrive(index);
            }
            Ok(()) => self.machines[index].trip.iter_mut().for_each(|trip| trip.seconds_left -= seconds),
            Err(victim) => self.crush(index, victim),
        }
    }

    /// Moves a machine and whoever it carries or meets. If someone has no room, nothing moves, and they are named.
    pub(super) fn push(&mut self, index: usize, to: Placing) -> Result<(), usize> {
        let (from, owner, before) =
            (self.machines[index].placing, self.machines[index].owner(), self.machines[index].brush);
        self.machines[index].move_to(&self.map, to);
        let Some(solid) = self.machines[index].solid() else { return Ok(()) };
        let after = self.machines[index].brush;
        let mut moves: Vec<(usize, Vec3)> = Vec::new();
        for slot in 0..self.people.len() {
            let Some(body) = self.people[slot].as_ref().filter(|person| person.health > 0.0).map(|person| person.body)
            else {
                continue;
            };
            if body.ground != Some(owner) && !solid.holds(&self.map.bsp, body.hull(), body.origin) {
                continue;
            }
            self.stage(&[owner, Owner::Player(slot)]);
            let carried = self.scene.trace(body.hull(), body.origin, after.to_world(before.to_local(body.origin))).end;
            if solid.holds(&self.map.bsp, body.hull(), carried) {
                self.machines[index].move_to(&self.map, from);
                return Err(slot);
            }
            moves.push((slot, carried));
        }
        for (slot, origin) in moves {
            self.people[slot].iter_mut().for_each(|person| (person.body.origin, person.has_changed) = (origin, true));
        }
        Ok(())
    }

    fn crush(&mut self, index: usize, victim: usize) {
        let machine = &mut self.machines[index];
        let (damage, turns_back) = match machine.class {
            Class::Door => (machine.entity.number("dmg"), machine.entity.number("wait") >= 0.0),
            Class::Plat => (1.0, true),
            Class::Train => (machine.entity.number_or("dmg", 2.0) / 50.0, false),
            _ => (0.0, false),
        };
        if turns_back {
            machine.turn_back();
        }
        self.hurt(victim, damage);
    }
}
