//! Where to stand while waiting for one's turn.

use super::give_way::{PASSING_WIDTH, distance_from_way};
use super::{Context, Intent, Manner, Neighbour};
use crate::physics::Buttons;
use glam::Vec3;

/// In units, and units a second.
const STEP: f32 = 16.0;
const SHUFFLE_SPEED: f32 = 160.0;

fn shuffling(cx: &Context, direction: Vec3) -> Intent {
    Intent::moving(direction * SHUFFLE_SPEED).pressing(Buttons::DUCK, cx.me.crouched)
}

/// Whether a short walk leads to floor that is there now, and that nobody has.
fn is_open(cx: &Context, offset: Vec3) -> bool {
    let is_taken = |other: &Neighbour| {
        other.index != cx.index && other.bounds.distance(cx.me.origin + offset) < cx.me.hull().half_size().x * 1.4
    };
    !cx.world.crowd.iter().any(is_taken)
        && cx.underfoot().is_some_and(|here| {
            let (end, share) = cx.graph.mesh.walk(here, (here.point + offset).truncate());
            share == 1.0 && cx.graph.mesh.surface(end.poly).need.is_none_or(|need| cx.world.meets(need))
        })
}

/// A step away from a point, if there is room for one.
pub(super) fn back_away(cx: &Context, point: Vec3) -> Option<Intent> {
    let away = (cx.me.feet() - point).with_z(0.0).try_normalize()?;
    let slanted = |side: f32| (away + away.cross(Vec3::Z) * side).normalize();
    [0.0, 1.0, -1.0].into_iter().map(slanted).find(|&way| is_open(cx, way * STEP)).map(|way| shuffling(cx, way))
}

/// Stands, off the way of whoever is coming out if there is room for that.
pub(super) fn wait_aside(cx: &Context) -> Intent {
    let (feet, mine) = (cx.me.feet(), cx.world.neighbour(cx.index).filter(|_| cx.world.footing.manners));
    let heading = mine.map_or(Vec3::ZERO, Neighbour::heading);
    let is_coming = |other: &&Neighbour| {
        let has_its_turn =
            other.manner == Manner::Committed || other.manner == Manner::Travelling && other.claim.is_some();
        let towards =
            |leg: &[Vec3]| (leg[1] - leg[0]).dot(heading) < 0.0 && distance_from_way(leg, feet) < PASSING_WIDTH;
        other.index != cx.index && has_its_turn && other.ahead.windows(2).any(towards)
    };
    let side = cx.world.crowd.iter().find(is_coming).and_then(|other| {
        let right = heading.cross(Vec3::Z).normalize_or_zero();
        let shifts = (1..=5).flat_map(|steps| [right, -right].map(|side| side * STEP * steps as f32));
        let mut clear = shifts.filter(|&shift| distance_from_way(&other.ahead, feet + shift) >= PASSING_WIDTH);
        clear.find(|&shift| is_open(cx, shift)).map(Vec3::normalize)
    });
    shuffling(cx, side.unwrap_or_default())
}
