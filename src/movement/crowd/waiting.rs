//! Where to stand while waiting for one's turn.

use super::widths::{PASSING_WIDTH, distance_from_way};
use crate::movement::{Context, Intent, Manner, Neighbour, intent::offset_to};
use crate::physics::Buttons;
use glam::Vec3;

/// In units.
const STEP: f32 = 16.0;
/// A bot moves for at most the first time, and then stays until the second has passed. In seconds.
const MOVE_SECONDS: f64 = 0.4;
const SETTLE_SECONDS: f64 = 1.2;
const LOOK_SECONDS: f64 = 0.1;

/// A short move while waiting. It is chosen once and seen through, as choosing on every tick makes a bot jitter.
#[derive(Default)]
pub struct WaitingSpot {
    /// Where to, and until when.
    target: Option<(Vec3, f64)>,
    next_choice: f64,
}

/// Whether a short walk leads to floor that is there now, and that nobody has.
fn is_open(cx: &Context, offset: Vec3) -> bool {
    let is_taken = |other: &Neighbour| other.bounds.distance(cx.me.origin + offset) < cx.me.hull().half_size().x * 1.4;
    !cx.others().any(is_taken)
        && cx.underfoot().is_some_and(|here| {
            let (end, share) = cx.graph.mesh.walk(here, (here.point + offset).truncate());
            share == 1.0 && cx.graph.mesh.surface(end.poly).need.is_none_or(|need| cx.world.meets(need))
        })
}

fn step_back(cx: &Context, away: Vec3) -> Option<Vec3> {
    let away = away.with_z(0.0).try_normalize()?;
    let slanted = |side: f32| (away + away.cross(Vec3::Z) * side).normalize();
    let mut offsets =
        [3.0, 2.0, 1.0].into_iter().flat_map(|steps| [0.0, 1.0, -1.0].map(|side| slanted(side) * STEP * steps));
    offsets.find(|&offset| is_open(cx, offset))
}

/// The least move that takes the bot off the way of whoever is coming out.
fn step_aside(cx: &Context) -> Option<Vec3> {
    let (feet, heading) = (cx.me.feet(), cx.world.neighbour(cx.index).filter(|_| cx.world.footing.manners)?.heading());
    let is_coming = |other: &&Neighbour| {
        let has_its_turn =
            other.manner == Manner::Committed || other.manner == Manner::Travelling && other.claim.is_some();
        let towards =
            |leg: &[Vec3]| (leg[1] - leg[0]).dot(heading) < 0.0 && distance_from_way(leg, feet) < PASSING_WIDTH;
        has_its_turn && other.ahead.windows(2).any(towards)
    };
    let (other, right) = (cx.others().find(is_coming)?, heading.cross(Vec3::Z).normalize_or_zero());
    let mut shifts = (1..=5).flat_map(|steps| [right, -right].map(|side| side * STEP * steps as f32));
    shifts.find(|&shift| distance_from_way(&other.ahead, feet + shift) >= PASSING_WIDTH && is_open(cx, shift))
}

impl WaitingSpot {
    /// Stands out of the way. `back` is the direction in which to make room, if the bot has come too near.
    pub fn wait(&mut self, cx: &Context, back: Option<Vec3>) -> Intent {
        const NEAR_ENOUGH: f32 = 4.0;
        if cx.now >= self.next_choice {
            let offset = back.and_then(|away| step_back(cx, away)).or_else(|| step_aside(cx));
            self.target = offset.map(|offset| (cx.me.feet() + offset, cx.now + MOVE_SECONDS));
            self.next_choice = cx.now + if offset.is_some() { SETTLE_SECONDS } else { LOOK_SECONDS };
        }
        self.target.take_if(|(target, until)| cx.now > *until || offset_to(cx.me, *target).length() < NEAR_ENOUGH);
        let intent = self.target.map_or(Intent::default(), |(target, _)| Intent::arriving(cx.me, target));
        intent.pressing(Buttons::DUCK, cx.me.crouched)
    }
}
