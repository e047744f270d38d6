//! Mines and webs.

use super::Mind;
use super::approach::Nearing;
use super::task::{Errand, Task};
use super::turn::{Act, Mark, Turn};
use crate::game::ns::arms::Arm;
use crate::game::ns::field::{least, within};
use crate::game::ns::unit::{Kind, Side};
use crate::map::{Bounds, Hull};
use crate::movement::Intent;
use glam::{Vec2, Vec3};
use std::f32::consts::TAU;

impl Mind {
    /// Mines and webs go near what the team must not lose.
    pub(super) fn set_a_trap(&mut self, turn: &mut Turn) -> Option<Errand> {
        const TRAP_RANGE: f32 = 700.0;
        const MAX_TRAPS: usize = 6;
        let is_armed = turn.carries(Arm::Mine) && turn.rounds(Arm::Mine) > 0 || turn.can_use(Arm::Web, 0.0);
        if matches!(self.errand.task, Task::LayMine(_) | Task::SpinWeb) {
            return (is_armed && turn.now() >= self.next_trap).then_some(self.errand);
        }
        if !is_armed || turn.now() < self.next_trap || self.senses.is_threatened(turn) {
            return None;
        }
        let (here, traps) = (turn.me.origin, turn.field.all_of(Kind::Mine).chain(turn.field.all_of(Kind::Web)));
        let vital = turn
            .field
            .structures(turn.side)
            .filter(|unit| unit.kind.is_heart() || matches!(unit.kind, Kind::Portal | Kind::Gate));
        let ward = least(within(vital, here, TRAP_RANGE), |_| 0.0)
            .filter(|ward| within(traps, ward.origin, TRAP_RANGE).count() < MAX_TRAPS)?;
        let offset = Vec2::from_angle(turn.cx.random.f32() * TAU) * (60.0 + turn.cx.random.f32() * 80.0);
        let task = match turn.side {
            Side::Marines => {
                Task::LayMine(turn.cx.graph.mesh.nearest(ward.feet() + offset.extend(0.0), 8.0, -32.0..32.0)?.point)
            }
            Side::Aliens if turn.me.energy > 0.6 => Task::SpinWeb,
            Side::Aliens => return None,
        };
        Some(task.because("the base needs guarding"))
    }

    pub(super) fn lay_mine(&mut self, turn: &mut Turn, place: Vec3) -> Option<Act> {
        let is_laid = within(turn.field.all_of(Kind::Mine), place, 40.0).next().is_some();
        match self.close_in(turn, Bounds::around(place + Vec3::Z * 4.0, Vec3::splat(4.0)), 85.0) {
            Nearing::Going(act) => Some(act),
            Nearing::There(_) if !is_laid && self.chores.is_fruitful(turn, 0.0, "") => {
                Some(Act::staying(self.legs.halt(turn)).firing(Arm::Mine, Mark::Point(place, 6.0)))
            }
            _ => None,
        }
    }

    /// A strand runs between where two shots land, so the gorge shoots at the walls on either side.
    pub(super) fn spin_web(&mut self, turn: &mut Turn) -> Option<Act> {
        const HALF_STRAND: f32 = 280.0;
        let (eyes, now) = (turn.cx.me.eyes(), turn.now());
        let wall = |direction: Vec3| {
            Some(turn.cx.world.scene.trace(Hull::Point, eyes, eyes + direction * HALF_STRAND))
                .filter(|trace| !trace.is_clear())
        };
        let (across, began) =
            *self.chores.strand.get_or_insert((Vec2::from_angle(turn.cx.random.f32() * TAU).extend(-0.08), now));
        let direction = if now - began < 1.2 { across } else { across * Vec3::new(-1.0, -1.0, 1.0) };
        // With no wall in reach, the floor will do.
        let point = wall(direction).map_or(eyes + direction.with_z(-0.2) * 150.0, |trace| trace.end);
        if now - began > 2.4 {
            self.next_trap = now + 4.0;
        }
        Some(Act::staying(Intent::default()).firing(Arm::Web, Mark::Point(point, 12.0)))
    }
}
