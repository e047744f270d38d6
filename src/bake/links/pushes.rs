//! Proposes ways through push triggers: jump pads, fans and winds.

use super::approaches::{approaches, core_of};
use super::proof::explore;
use super::proposal::Proposal;
use super::rims::Rims;
use super::survey::Survey;
use crate::map::{Bounds, Effect};
use crate::nav::{Jump, Kind, Link, Motion, Spot};
use glam::{I16Vec2, Vec3};
use std::collections::BTreeMap;

/// The calm floor beside a wind that is too strong to walk in.
fn havens(survey: &Survey, wind: Bounds, velocity: Vec3) -> Vec<Spot> {
    const BESIDE: Vec3 = Vec3::new(64.0, 64.0, 0.0);
    const SPACING: f32 = 128.0;
    let (mesh, around, mut havens) = (survey.mesh, wind.grown(BESIDE), BTreeMap::new());
    if velocity.truncate().length() <= survey.graph().speed {
        return Vec::new();
    }
    let calm = mesh.polys_near(around).filter(|&poly| mesh.surface(poly).drift == I16Vec2::ZERO);
    for spot in calm.map(|poly| mesh.centre(poly)).filter(|spot| around.contains(spot.point + Vec3::Z)) {
        let largest = havens.entry((spot.point / SPACING).floor().as_ivec3().to_array()).or_insert(spot);
        *largest = if mesh.area(spot.poly) > mesh.area(largest.poly) { spot } else { *largest };
    }
    havens.into_values().collect()
}

/// Ways into a haven, from a trigger that is its wind or feeds that. The body keeps to the haven's side all the way, as
/// there is no time to cross over.
fn turnings(survey: &Survey, trigger: Bounds, starts: &[(Spot, Vec3)]) -> Vec<Proposal> {
    let mut proposals = Vec::new();
    for wind in survey.map.layout.triggers.iter().filter(|wind| wind.brush.bounds.touches(trigger)) {
        let Effect::Push(velocity) = wind.effect else { continue };
        for to in havens(survey, wind.brush.bounds, velocity) {
            let side = core_of(trigger, 12.0).nearest_point(to.point);
            let turning = |&(from, aim): &(Spot, Vec3)| {
                Proposal::new(Kind::Push, Motion::Leap, from, to).via(vec![side.with_z(aim.z)])
            };
            proposals.extend(starts.iter().map(turning));
        }
    }
    proposals
}

pub(super) fn propose(survey: &Survey, rims: &Rims, trigger: Bounds, velocity: Vec3) -> Vec<Proposal> {
    const LEDGE_REACH: f32 = 448.0;
    const RUN_UP: f32 = 48.0;
    const THROW_HEIGHT: f32 = 1024.0;
    let mut ledges = BTreeMap::new();
    for rim in
        rims.near(trigger.centre().truncate(), trigger.size().truncate().length().min(2048.0) / 2.0 + LEDGE_REACH)
    {
        if velocity.z > 0.0
            && rim.is_ledge()
            && (trigger.min.z + 48.0..trigger.max.z + THROW_HEIGHT).contains(&rim.spot.point.z)
        {
            let nearest = ledges.entry((rim.island, (rim.spot.point.z / 128.0).floor() as i32)).or_insert(rim);
            if trigger.distance(rim.spot.point) < trigger.distance(nearest.spot.point) {
                *nearest = rim;
            }
        }
    }
    let mut starts = approaches(survey, trigger);
    starts.truncate(4);
    let mut proposals = turnings(survey, trigger, &starts);
    let ways_in = havens(survey, trigger, velocity)
        .into_iter()
        .map(|from| (from, core_of(trigger, 24.0).nearest_point(from.point)));
    for (from, aim) in starts.iter().copied().chain(ways_in) {
        let onward = aim + velocity.with_z(0.0) * 4.0;
        let landings = [Jump::None, Jump::Plain].into_iter().filter_map(|jump| {
            explore(
                survey,
                from,
                Link {
                    via: vec![aim],
                    jump,
                    run_up: from.point.distance(aim),
                    ..Link::new(Kind::Push, Motion::Leap, from.point, onward)
                },
            )
        });
        let ledges = ledges.values().map(|rim| (Kind::Push, survey.stepped(rim.spot, -rim.outward, 48.0)));
        proposals.extend(
            landings.chain(ledges).map(|(kind, to)| Proposal::new(kind, Motion::Leap, from, to).via(vec![aim])),
        );
    }
    // Air control adds little speed, so a far ledge takes a run across the pad.
    for (pad, _) in starts {
        for rim in ledges.values() {
            let way = (rim.spot.point - pad.point).truncate().normalize_or_zero();
            let (from, aim) = (survey.stepped(pad, -way, RUN_UP), pad.point + way.extend(0.0) * RUN_UP);
            let to = survey.stepped(rim.spot, way, 32.0);
            proposals.push(Proposal::new(Kind::Push, Motion::Leap, from, to).via(vec![aim]));
        }
    }
    proposals
}
