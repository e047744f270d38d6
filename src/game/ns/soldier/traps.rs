//! Laying a mine and spinning a web. Each returns `None` when it is over.

use super::chores::Chores;
use super::turn::Turn;
use crate::bot::actions::Nearing;
use crate::bot::behaviour::{Mark, Priority};
use crate::game::ns::arms::Arm;
use crate::game::ns::field::within;
use crate::game::ns::unit::Kind;
use crate::map::{Bounds, Hull};
use glam::{Vec2, Vec3};
use std::f32::consts::TAU;

/// A gorge shoots at each end of a strand for this long, in seconds.
const END_SECONDS: f64 = 1.2;

pub(super) fn lay_mine(chores: &mut Chores, turn: &mut Turn, place: Vec3) -> Option<()> {
    let spot = Bounds::around(place + Vec3::Z * 4.0, Vec3::splat(4.0));
    let Nearing::There(_) = chores.near(turn, spot, 85.0)? else { return Some(()) };
    if within(turn.field.all_of(Kind::Mine), place, 40.0).next().is_some() {
        return None;
    }
    turn.fire(Priority::Task, turn.choice(Arm::Mine), Mark::Point(place, 6.0));
    chores.judge(turn, 0.0, "")
}

/// A strand runs between where two shots land, so the gorge shoots at the walls on either side.
pub(super) fn spin_web(chores: &mut Chores, turn: &mut Turn) -> Option<()> {
    const HALF_STRAND: f32 = 280.0;
    let (eyes, now) = (turn.bot.me.eyes(), turn.now);
    let (across, began) =
        *chores.strand.get_or_insert((Vec2::from_angle(turn.bot.random.f32() * TAU).extend(-0.08), now));
    let direction = if now - began < END_SECONDS { across } else { across * Vec3::new(-1.0, -1.0, 1.0) };
    let wall = turn.bot.here.scene.trace(Hull::Point, eyes, eyes + direction * HALF_STRAND);
    // With no wall in reach, the floor will do.
    let point = if wall.is_clear() { eyes + direction.with_z(-0.2) * 150.0 } else { wall.end };
    turn.fire(Priority::Task, turn.choice(Arm::Web), Mark::Point(point, 12.0));
    (now - began < END_SECONDS * 2.0).then_some(())
}
