//! Proposes drops from each ledge, the ways back up, and jumps between edges that face each other.

use super::proof::explore;
use super::proposal::Proposal;
use super::rims::{Rim, Rims};
use super::survey::Survey;
use crate::map::Game;
use crate::nav::{Ability, Kind, Link, Motion, Profile, Spot, Terrain};
use crate::physics::{JUMP_SPEED, LONG_JUMP_LIFT, LONG_JUMP_SPEED};
use glam::{Vec2, Vec3};
use std::collections::BTreeMap;

/// No strafing jump from a run has more than this many times the top speed, on average.
const STRAFING_GAIN: f32 = 1.35;
/// How far out from a rim a drop may come down, best first, in units.
const DROP_DISTANCES: [f32; 4] = [36.0, 24.0, 15.0, 46.0];
const DEEPEST_DROP: f32 = 8192.0;
/// The furthest and the deepest that a jump is tried.
const LONGEST_JUMP: f32 = 640.0;
const DEEPEST_JUMP: f32 = 320.0;
/// A player is at full speed after this run.
const RUN_UP: f32 = 36.0;
/// The mesh stops short of both ledges by about this much in all.
pub(super) const LEDGE_MARGINS: f32 = 14.0;
/// The highest bank that might be climbed from water, above the feet of a swimmer.
const HIGHEST_BANK: f32 = 110.0;

/// Only a body that can draw up its legs does, and none in Natural Selection.
pub(super) fn performs_feats(profile: &Profile) -> bool {
    profile.game == Game::Deathmatch && profile.body().tuck() > 0.0
}

/// How far a jump carries before the feet come down to `rise`, or `None` if they never get that high.
pub(super) fn jump_range(speed: f32, lift: f32, gravity: f32, rise: f32) -> Option<f32> {
    let discriminant = lift.powi(2) - 2.0 * gravity * rise;
    (discriminant >= 0.0).then(|| speed * (lift + discriminant.sqrt()) / gravity)
}

pub(super) fn from_rim(survey: &Survey, rims: &Rims, rim: &Rim) -> Vec<Proposal> {
    let mut proposals = Vec::new();
    if survey.has(rim.spot, Terrain::WATER) {
        return proposals;
    }
    if rim.is_ledge() {
        down_and_up(survey, rim, &mut proposals);
    }
    across(survey, rims, rim, &mut proposals);
    for proposal in &mut proposals {
        proposal.link.needs.extend(rim.opened_by);
    }
    proposals
}

/// The floors that one may come down on from a point beyond a ledge, and how far the fall could go.
fn floors_below(survey: &Survey, rim: &Rim, above: Vec3) -> (Vec<Spot>, f32) {
    let hull = survey.mesh.hull;
    let centre = above + hull.lift() + Vec3::Z * 2.0;
    let depth = centre.z - survey.scene.trace(hull, centre, centre - Vec3::Z * DEEPEST_DROP).end.z;
    let is_another_place = |spot: &Spot| {
        (spot.point - rim.spot.point).truncate().dot(rim.outward) > 8.0 || spot.point.z < rim.spot.point.z - 18.0
    };
    let is_there = |spot: &Spot| {
        rim.opened_by
            .is_none_or(|opened| survey.need(*spot).is_none_or(|need| need.mover != opened.mover || need == opened))
    };
    let mut spots: Vec<Spot> = survey
        .mesh
        .spots_near(above, 12.0, -depth - 12.0..4.0)
        .filter(|spot| is_another_place(spot) && is_there(spot))
        .collect();
    let aside = |spot: &Spot| spot.point.truncate().distance(above.truncate());
    // A floor that is beside the fall, and not at its end, is passed by.
    spots.retain(|spot| aside(spot) < 1.0 || above.z - spot.point.z > depth - 24.0);
    spots.sort_by(|a, b| (aside(a) * 4.0 - a.point.z).total_cmp(&(aside(b) * 4.0 - b.point.z)));
    spots.dedup_by(|later, earlier| (later.point.z - earlier.point.z).abs() < 24.0);
    // Whatever is under a mover may be landed on when that is away.
    spots.truncate(1 + spots.iter().take_while(|&&spot| survey.has(spot, Terrain::ON_MOVER)).count());
    (spots, depth)
}

fn down_and_up(survey: &Survey, rim: &Rim, proposals: &mut Vec<Proposal>) {
    let top = survey.stepped(rim.spot, -rim.outward, 10.0);
    let mut seen = Vec::new();
    let mut unknown = None;
    for distance in DROP_DISTANCES.map(|distance| distance.min(rim.clearance - 0.5)) {
        let above = rim.spot.point + rim.outward.extend(0.0) * distance;
        let (floors, depth) = floors_below(survey, rim, above);
        unknown = unknown.or((depth > 8.0).then(|| above - Vec3::Z * depth));
        for floor in floors {
            let place = (survey.island(floor), ((rim.spot.point.z - floor.point.z) / 32.0) as i32);
            if !seen.contains(&place) {
                seen.push(place);
                let landing = survey.stepped(floor, (floor.point - above).truncate().normalize_or(rim.outward), 4.0);
                proposals.push(Proposal::new(Kind::Drop, Motion::Leap, top, landing));
                way_up(survey, rim, top, floor, proposals);
            }
        }
    }
    // The fall ends on a steep slope or in a trigger, so only trying it shows where it leads.
    if let Some(aim) = unknown.filter(|_| seen.is_empty()) {
        let link = Link {
            via: vec![aim],
            needs: rim.opened_by.into_iter().collect(),
            ..Link::new(Kind::Drop, Motion::Leap, top.point, aim)
        };
        if let Some((kind, landing)) = explore(survey, top, link) {
            proposals.push(Proposal::new(kind, Motion::Leap, top, landing).via(vec![aim]));
        }
    }
}

fn way_up(survey: &Survey, rim: &Rim, top: Spot, floor: Spot, proposals: &mut Vec<Proposal>) {
    let rise = top.point.z - floor.point.z;
    let out = (floor.point - rim.spot.point).truncate().dot(rim.outward);
    let foot = survey.stepped(floor, rim.outward, (RUN_UP + 8.0 - out).max(0.0));
    if survey.has(floor, Terrain::WATER) {
        proposals.extend((rise < HIGHEST_BANK).then(|| Proposal::new(Kind::ClimbOut, Motion::Swim, foot, top)));
    } else if rise < survey.rules_at(foot.point).jump_height() + 20.0 {
        proposals.push(Proposal::new(Kind::Jump, Motion::Leap, foot, top));
    }
    if rise > survey.recipe.rules.step_size && survey.profiles.iter().any(|profile| profile.can(Ability::WallClimb)) {
        let inward = -rim.outward.extend(0.0);
        proposals.push(
            Proposal::new(Kind::WallClimb, Motion::WallClimb, floor, top).via(vec![rim.spot.point]).facing(inward),
        );
    }
}

/// A rough test that there is room for some arc.
fn has_room(survey: &Survey, from: Vec3, to: Vec3) -> bool {
    let top = from.z.max(to.z);
    let is_clear_at = |z: f32| {
        survey.is_clear(&[from.with_z(z), to.with_z(z)])
            && survey.is_clear(&[from, from.with_z(z)])
            && survey.is_clear(&[to, to.with_z(z)])
    };
    let apex = from.z + survey.rules_at(from).jump_height() + 12.0;
    is_clear_at(top + 2.0)
        || apex > top + 16.0 && is_clear_at(apex)
        || from.z > to.z + 32.0 && survey.is_clear(&[from, from.midpoint(to).with_z(from.z), to])
}

fn across(survey: &Survey, rims: &Rims, rim: &Rim, proposals: &mut Vec<Proposal>) {
    const FACING_COSINE: f32 = 0.25;
    const TARGET_SPACING: f32 = 128.0;
    let rules = &survey.rules_at(rim.spot.point);
    let speed = survey.profiles.iter().map(|profile| profile.body().top_speed(rules)).fold(0.0, f32::max);
    let can_long_jump = rim.is_ledge() && survey.profiles.iter().any(|profile| profile.can(Ability::LongJump));
    let (speed, lift) = if can_long_jump { (speed.max(LONG_JUMP_SPEED), LONG_JUMP_LIFT) } else { (speed, JUMP_SPEED) };
    let can_strafe = !can_long_jump && rim.is_ledge() && survey.profiles.iter().any(|profile| performs_feats(profile));
    let range_at = |speed: f32, rise: f32| {
        jump_range(speed, lift, rules.gravity, rise - 18.0).map_or(0.0, |range| range + LEDGE_MARGINS)
    };
    let range = |rise: f32| range_at(if can_strafe { speed * STRAFING_GAIN } else { speed }, rise);
    // From the foot of a wall or a slope, only what is close above is worth a try.
    let reach = if rim.is_ledge() { range(-DEEPEST_JUMP).min(LONGEST_JUMP) } else { 96.0 };

    let mut nearest: BTreeMap<_, (f32, &Rim)> = BTreeMap::new();
    for other in rims.near(rim.spot.point.truncate(), reach) {
        let offset = other.spot.point - rim.spot.point;
        let (direction, distance) = offset.truncate().normalize_and_length();
        let squareness = direction.dot(rim.outward).min(-direction.dot(other.outward));
        let is_sensible = if other.is_ledge() { other.opened_by.is_none() } else { distance < 96.0 };
        if is_sensible && squareness > FACING_COSINE && offset.z > -DEEPEST_JUMP && distance < range(offset.z) {
            let (merit, place) =
                (distance * (2.0 - squareness), (other.spot.point / TARGET_SPACING).floor().as_ivec3());
            let best = nearest
                .entry((other.island, place.to_array(), distance < range_at(speed, offset.z)))
                .or_insert((merit, other));
            *best = if merit < best.0 { (merit, other) } else { *best };
        }
    }
    for (_, other) in nearest.into_values() {
        if has_room(survey, rim.spot.point, other.spot.point) {
            let direction: Vec2 = (other.spot.point - rim.spot.point).truncate().normalize();
            let (from, to) =
                (survey.stepped(rim.spot, -direction, RUN_UP), survey.stepped(other.spot, direction, 10.0));
            // The rims are kept for choosing how to jump.
            proposals
                .push(Proposal::new(Kind::GapJump, Motion::Leap, from, to).via(vec![rim.spot.point, other.spot.point]));
        }
    }
}
