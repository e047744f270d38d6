//! Works out the run, the hops or the charge with which a feat might be made.

use super::leaps::{LEDGE_MARGINS, jump_range, performs_feats};
use super::proposal::Proposal;
use super::survey::Survey;
use super::variants::{self, gap_of};
use crate::movement::TICK_SECONDS;
use crate::nav::{Ability, Feat, Jump, Link, Profile, SpeedJump, Spot};
use crate::physics::{
    AIR_WISH_LIMIT, GAUSS_CHARGE_SECONDS, GAUSS_LEAST_PITCH, GAUSS_PUSH_RATE, JUMP_SPEED, MovementModel, Rules, View,
};

/// In units: the run before the first take-off, the least that will do, and how far short of the rim the last one is.
const RUN_UP: f32 = 130.0;
const LEAST_RUN_UP: f32 = 70.0;
const TAKE_OFF_MARGIN: f32 = 10.0;
/// Of that run, this long is spent strafing, in seconds.
const STRAFING_SECONDS: f32 = 0.22;
/// A chain has at most this many hops before its jump, each this share of the longest that could be made.
const MAX_HOPS: usize = 2;
const HOP_SHARE: f32 = 0.94;
/// How far over the ledge a gauss jump goes, the best first. In units.
pub(super) const GAUSS_CLEARANCES: [f32; 2] = [64.0, 30.0];

pub(super) fn is_firm(survey: &Survey, spot: Spot) -> bool {
    let surface = survey.mesh.surface(spot.poly);
    surface.terrain.is_dry_and_open() && surface.need.is_none() && surface.drift == glam::I16Vec2::ZERO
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

/// The ways in which a body might carry out a proposal, feat or not, the plainest first.
pub(super) fn variants(survey: &Survey, profile: &Profile, proposal: &Proposal) -> Vec<Link> {
    let link = &proposal.link;
    match link.feat() {
        None => variants::variants(survey, profile, proposal),
        _ if !performs_feats(profile) || profile.cost_factor(link.kind).is_none() => Vec::new(),
        Some(Feat::Speed { .. }) => speed_jumps(survey, profile, link).unwrap_or_default(),
        Some(Feat::Gauss { .. }) if !profile.can(Ability::LongJump) => Vec::new(),
        Some(Feat::Gauss { .. }) => {
            GAUSS_CLEARANCES.iter().filter_map(|&over| aimed_gauss_jump(survey, link, over)).collect()
        }
        Some(Feat::Boost) => vec![Link { jump: Jump::Tucked, ..link.clone() }],
    }
}
