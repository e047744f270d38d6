//! Proposes the links that require something of their user, and works out how each might be made.

use super::leaps::{LEDGE_MARGINS, jump_range};
use super::proposal::Proposal;
use super::rims::{Rim, Rims};
use super::survey::Survey;
use super::variants::{gap_of, weakest_jump};
use crate::map::Game;
use crate::movement::TICK_SECONDS;
use crate::nav::{Ability, Feat, Jump, Kind, Link, Motion, Profile, SpeedJump, Spot};
use crate::physics::{
    AIR_WISH_LIMIT, GAUSS_CHARGE_SECONDS, GAUSS_LEAST_PITCH, GAUSS_PUSH_RATE, JUMP_SPEED, MovementModel, Rules, View,
};
use glam::Vec3;
use rustc_hash::FxHashSet;

/// No strafing jump from a run has more than this many times the top speed, on average.
pub(super) const STRAFING_GAIN: f32 = 1.35;
/// In units: the run before the first take-off, the least that will do, and how far short of the rim the last one is.
const RUN_UP: f32 = 130.0;
const LEAST_RUN_UP: f32 = 70.0;
const TAKE_OFF_MARGIN: f32 = 10.0;
/// Of that run, this long is spent strafing, in seconds.
const STRAFING_SECONDS: f32 = 0.22;
/// A chain has at most this many hops before its jump, each this share of the longest that could be made.
const MAX_HOPS: usize = 2;
const HOP_SHARE: f32 = 0.94;
/// How far out from a ledge a gauss jump to it may begin, and one to a ledge with an item. In units.
const GAUSS_DISTANCES: [f32; 2] = [90.0, 240.0];
const FAR_GAUSS_DISTANCES: [f32; 5] = [56.0, 150.0, 340.0, 460.0, 620.0];
const GAUSS_RISES: std::ops::Range<f32> = 100.0..800.0;
const FAR_GAUSS_RISES: std::ops::Range<f32> = -128.0..800.0;
/// Ledges are tried this far apart, in units.
const LEDGE_SPACING: f32 = 192.0;
const ITEM_LEDGE_SPACING: f32 = 48.0;
/// An island with an item is tried from all sides if it has at most this many polygons.
const OUTPOST_POLYGONS: usize = 60;
/// How far over the ledge a gauss jump goes, the best first. In units.
const GAUSS_CLEARANCES: [f32; 2] = [64.0, 30.0];
/// A boost begins this far from the team-mate, who is no further than that from under the ledge. In units.
const BOOST_RUN_UP: f32 = 58.0;
const BOOST_REACH: f32 = 18.0;

/// Only players of Half-Life and Counter-Strike perform feats.
pub(super) fn are_for(profile: &Profile) -> bool {
    profile.game == Game::Deathmatch && profile.body().tuck() > 0.0
}

pub(super) fn propose(survey: &Survey, rims: &Rims, plain: &[Proposal]) -> Vec<Proposal> {
    let Some(profile) = survey.profiles.iter().find(|profile| are_for(profile)) else { return Vec::new() };
    let is_too_wide = |it: &&Proposal| {
        it.link.kind == Kind::GapJump && matches!(weakest_jump(survey, profile, &it.link), None | Some(Jump::Long))
    };
    let at_speed = Feat::Speed { style: SpeedJump::Running, entry_speed: 0.0 };
    let mut proposals: Vec<Proposal> = plain
        .iter()
        .filter(is_too_wide)
        .filter(|it| it.link.via.len() == 2)
        .map(|it| it.clone().with_feat(at_speed))
        .collect();
    let mut tried = FxHashSet::default();
    for rim in rims.all.iter().filter(|rim| rim.is_ledge() && rim.opened_by.is_none() && is_firm(survey, rim.spot)) {
        let is_an_outpost = survey.has_an_item(rim.island) && survey.islands[rim.island].len() <= OUTPOST_POLYGONS;
        let spacing = if is_an_outpost { ITEM_LEDGE_SPACING } else { LEDGE_SPACING };
        let place = ((rim.spot.point / spacing).floor().as_ivec3(), (rim.outward * 0.9).round().as_ivec2(), rim.island);
        // The suit that takes the long jump module is what the gauss gun is carried in.
        if profile.can(Ability::LongJump) && survey.job.is_wanted() && tried.insert(place) {
            proposals.extend(gauss_jumps_to(survey, rim, is_an_outpost));
        }
        proposals.extend(boost_to(survey, profile, rim));
    }
    proposals.retain(|proposal| proposal.ends.iter().all(|&end| is_firm(survey, end)));
    proposals
}

fn is_firm(survey: &Survey, spot: Spot) -> bool {
    let surface = survey.mesh.surface(spot.poly);
    surface.terrain.is_dry_and_open() && surface.need.is_none() && surface.drift == glam::I16Vec2::ZERO
}

fn gauss_jumps_to(survey: &Survey, rim: &Rim, is_an_outpost: bool) -> Vec<Proposal> {
    let top = survey.stepped(rim.spot, -rim.outward, 16.0);
    let (further, rises) =
        if is_an_outpost { (&FAR_GAUSS_DISTANCES[..], FAR_GAUSS_RISES) } else { (&[][..], GAUSS_RISES) };
    let foot_at = |&distance: &f32| {
        let above = rim.spot.point + rim.outward.extend(0.0) * distance;
        let floors = survey.mesh.spots_near(above, 24.0, -rises.end..-rises.start);
        let foot = floors.max_by(|a, b| a.point.z.total_cmp(&b.point.z))?;
        let foot = survey.stepped(
            foot,
            (survey.mesh.centre(foot.poly).point - foot.point).truncate().normalize_or_zero(),
            6.0,
        );
        let over = |point: Vec3| point.with_z(top.point.z.max(foot.point.z) + GAUSS_CLEARANCES[1]);
        survey.is_clear(&[foot.point, over(foot.point.midpoint(rim.spot.point)), over(top.point)]).then_some(foot)
    };
    let unaimed = Feat::Gauss { charge_seconds: 0.0, pitch: 0.0 };
    let feet = GAUSS_DISTANCES.iter().chain(further).filter_map(foot_at);
    feet.map(|foot| Proposal::new(Kind::GapJump, Motion::Leap, foot, top).with_feat(unaimed)).collect()
}

fn boost_to(survey: &Survey, profile: &Profile, rim: &Rim) -> Option<Proposal> {
    let (body, jump) = (profile.body(), survey.rules_at(rim.spot.point).jump_height());
    let (least, outward) = (jump + body.tuck() - 2.0, rim.outward.extend(0.0));
    let rise = -least - body.standing.half_size().z * 2.0..-least;
    let floor = survey.mesh.nearest(rim.spot.point + outward * BOOST_REACH, 4.0, rise)?;
    let wall = survey.mesh.walk(floor, rim.spot.point.truncate()).0;
    let base = survey.footing(survey.mesh.walk(wall, (wall.point + outward * 2.0).truncate()).0)?;
    let (from, top) = (survey.stepped(base, rim.outward, BOOST_RUN_UP), survey.stepped(rim.spot, -rim.outward, 8.0));
    let has_room = from.point.distance(base.point) > BOOST_RUN_UP - 8.0 && is_firm(survey, base);
    has_room
        .then(|| Proposal::new(Kind::DuckJump, Motion::Leap, from, top).via(vec![base.point]).with_feat(Feat::Boost))
}

/// The speed after so long a strafe, in the air or on the ground.
fn after_strafing(speed: f32, seconds: f32, top_speed: f32, rules: &Rules, is_airborne: bool) -> f32 {
    let (rate, limit, friction) = if is_airborne {
        (rules.air_accelerate, AIR_WISH_LIMIT, 0.0)
    } else {
        (rules.accelerate, top_speed, rules.friction)
    };
    let push = (rate * top_speed * TICK_SECONDS).min(limit);
    let tick = |speed: f32, _| ((speed * (1.0 - friction * TICK_SECONDS)).powi(2) + push * (2.0 * limit - push)).sqrt();
    (0..(seconds / TICK_SECONDS) as usize).fold(speed, tick)
}

/// The two plainest ways that might clear a gap.
fn speed_jumps(survey: &Survey, profile: &Profile, link: &Link) -> Option<Vec<Link>> {
    let (body, rules) = (profile.body(), &survey.rules_at(link.from));
    let (top_speed, gap) = (body.top_speed(rules), gap_of(link) - LEDGE_MARGINS + TAKE_OFF_MARGIN);
    let flight = jump_range(1.0, JUMP_SPEED, rules.gravity, link.to.z - link.from.z - body.tuck())?;
    let hop_seconds = jump_range(1.0, JUMP_SPEED, rules.gravity, 0.0)?;
    let back = (link.via[0] - link.via[1]).truncate().normalize_or_zero();
    let take_off = survey.stepped(survey.mesh.nearest(link.via[0], 4.0, -8.0..8.0)?, back, TAKE_OFF_MARGIN);
    let in_the_air = |speed: f32, seconds: f32| after_strafing(speed, seconds, top_speed, rules, true);
    let max_hops = if profile.model() == MovementModel::HalfLife { MAX_HOPS } else { 0 };
    let ways = [(SpeedJump::Running, 0), (SpeedJump::Strafing, 0)]
        .into_iter()
        .chain((1..=max_hops).map(|hops| (SpeedJump::Chained, hops)));
    let way = |(style, hops): (SpeedJump, usize)| {
        let (mut speed, mut lengths) =
            (after_strafing(top_speed, STRAFING_SECONDS, top_speed, rules, false), Vec::new());
        for _ in 0..hops {
            lengths.push(in_the_air(speed, hop_seconds / 2.0) * hop_seconds * HOP_SHARE);
            speed = in_the_air(speed, hop_seconds * 0.7);
        }
        let mean_speed = if style == SpeedJump::Running { speed } else { in_the_air(speed, flight / 2.0) };
        if mean_speed * flight * HOP_SHARE < gap || speed > top_speed * profile.model().hop_cap().0 {
            return None;
        }
        let mut via = vec![take_off];
        for length in lengths.into_iter().rev() {
            via.insert(
                0,
                Some(survey.mesh.walk(via[0], via[0].point.truncate() + back * length)).filter(|it| it.1 == 1.0)?.0,
            );
        }
        let from = survey.footing(survey.stepped(via[0], back, RUN_UP))?;
        let link = Link {
            from: from.point,
            via: via.iter().map(|spot| spot.point).collect(),
            jump: Jump::Tucked,
            ..link.clone()
        };
        (from.point.distance(link.via[0]) > LEAST_RUN_UP && is_firm(survey, from))
            .then(|| link.with_feat(Feat::Speed { style, entry_speed: 0.0 }))
    };
    Some(ways.filter_map(way).take(2).collect())
}

/// With the charge and the angle that take it `clearance` over its end.
fn aimed_gauss_jump(survey: &Survey, link: &Link, clearance: f32) -> Option<Link> {
    /// The flight sheds speed more easily than it gains it, so it begins with this many times its mean.
    const HEAD_START: f32 = 1.35;
    let (gravity, offset) = (survey.rules_at(link.from).gravity, link.to - link.from);
    let lift = (2.0 * gravity * (offset.z.max(0.0) + clearance)).sqrt();
    let level = offset.truncate().length() / jump_range(1.0, lift, gravity, offset.z)? * HEAD_START;
    let up = (lift - JUMP_SPEED + gravity * TICK_SECONDS).max(level * GAUSS_LEAST_PITCH.to_radians().tan());
    let charge_seconds = (level.hypot(up) / GAUSS_PUSH_RATE).max(*GAUSS_CHARGE_SECONDS.start());
    let pitch = (up / (charge_seconds * GAUSS_PUSH_RATE))
        .min(1.0)
        .asin()
        .to_degrees()
        .clamp(GAUSS_LEAST_PITCH, View::MAX_PITCH - 1.0);
    let link = Link { jump: Jump::Tucked, ..link.clone() };
    GAUSS_CHARGE_SECONDS.contains(&charge_seconds).then(|| link.with_feat(Feat::Gauss { charge_seconds, pitch }))
}

/// The ways in which a body might carry out a proposed feat, the plainest first.
pub(super) fn variants(survey: &Survey, profile: &Profile, link: &Link, feat: Feat) -> Vec<Link> {
    match feat {
        _ if !are_for(profile) => Vec::new(),
        Feat::Speed { .. } => speed_jumps(survey, profile, link).unwrap_or_default(),
        Feat::Gauss { .. } if !profile.can(Ability::LongJump) => Vec::new(),
        Feat::Gauss { .. } => {
            GAUSS_CLEARANCES.iter().filter_map(|&over| aimed_gauss_jump(survey, link, over)).collect()
        }
        Feat::Boost => vec![Link { jump: Jump::Tucked, ..link.clone() }],
    }
}
