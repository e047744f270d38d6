//! The ways in which a body might carry out a proposal, most natural first.

use super::leaps::{LEDGE_MARGINS, jump_range};
use super::proposal::Proposal;
use super::survey::Survey;
use super::walls;
use crate::nav::{Ability, Jump, Kind, Link, Motion, Profile, Terrain};
use crate::physics::{LONG_JUMP_LIFT, LONG_JUMP_SPEED};

/// A run that only an edge or a wall ends.
const TO_THE_EDGE: f32 = 10_000.0;
/// A gap narrower than this may be just a bevel or a crack, in units.
const CRACK_WIDTH: f32 = 44.0;

/// The weakest jump that can make a proposed leap, if any can.
pub(super) fn weakest_jump(survey: &Survey, profile: &Profile, link: &Link) -> Option<Jump> {
    let (body, rules) = (profile.body(), &survey.rules_at(link.from));
    let (gap, rise) = (gap_of(link), link.to.z - link.from.z);
    let makes_it = |speed, lift, tuck: f32| {
        jump_range(speed, lift, rules.gravity, rise - tuck).is_some_and(|range| range + LEDGE_MARGINS > gap)
    };
    let options = [
        (Jump::Plain, makes_it(body.top_speed(rules), profile.model().jump_speed(), 0.0)),
        (Jump::Tucked, makes_it(body.top_speed(rules), profile.model().jump_speed(), body.tuck())),
        (
            Jump::Long,
            link.kind == Kind::GapJump
                && profile.can(Ability::LongJump)
                && makes_it(LONG_JUMP_SPEED, LONG_JUMP_LIFT, body.tuck()),
        ),
    ];
    options.into_iter().find(|&(_, is_enough)| is_enough).map(|(jump, _)| jump)
}

pub(super) fn gap_of(link: &Link) -> f32 {
    match link.via[..] {
        [near, far] => near.truncate().distance(far.truncate()),
        _ => 0.0,
    }
}

fn jumps(survey: &Survey, profile: &Profile, link: &Link) -> Vec<Link> {
    let Some(weakest) = weakest_jump(survey, profile, link) else { return Vec::new() };
    let (gap, rise, length) =
        (gap_of(link), link.to.z - link.from.z, link.from.truncate().distance(link.to.truncate()));
    let with = |jump: Jump, run_up: f32| {
        let kind = match jump {
            Jump::None => Kind::Scramble,
            Jump::Long => Kind::LongJump,
            _ if gap > CRACK_WIDTH => Kind::GapJump,
            Jump::Plain => Kind::Jump,
            Jump::Tucked => Kind::DuckJump,
        };
        Link { kind, jump, run_up, via: Vec::new(), ..link.clone() }
    };
    let strongest = if weakest == Jump::Plain && profile.body().tuck() > 0.0 { Jump::Tucked } else { weakest };
    // Jumping early carries the body on to a ledge at speed, and clears a slope or an overhang.
    let early = if gap > CRACK_WIDTH * 2.0 { TO_THE_EDGE } else { (length - 44.0).max(6.0) };
    let mut links: Vec<Link> = (gap <= CRACK_WIDTH && rise < survey.recipe.rules.step_size + gap / 2.0)
        .then(|| with(Jump::None, 0.0))
        .into_iter()
        .collect();
    links.extend([with(weakest, early), with(strongest, early), with(strongest, TO_THE_EDGE)]);
    links.dedup();
    links
}

pub(super) fn variants(survey: &Survey, profile: &Profile, proposal: &Proposal) -> Vec<Link> {
    let (link, body) = (&proposal.link, profile.body());
    let jumping = |jump: Jump, run_up: f32| Link { jump, run_up, ..link.clone() };
    let strongest = if body.tuck() > 0.0 { Jump::Tucked } else { Jump::Plain };
    let to_aim = link.via.first().map_or(0.0, |aim| aim.truncate().distance(link.from.truncate()));
    let mut links = match (link.kind, link.motion) {
        (Kind::Jump | Kind::GapJump, _) => jumps(survey, profile, link),
        (Kind::Drop, _) if link.from.z - link.to.z <= survey.recipe.rules.step_size => {
            vec![Link { kind: Kind::Scramble, ..link.clone() }]
        }
        (Kind::Teleport | Kind::Push, Motion::Leap) => {
            let tucked =
                (link.kind == Kind::Push && body.tuck() > 0.0).then(|| Link { crouched: true, ..link.clone() });
            [link.clone(), jumping(strongest, (to_aim - 24.0).max(0.0))].into_iter().chain(tucked).collect()
        }
        (Kind::ClimbOut, _) => vec![link.clone(), jumping(strongest, 0.0)],
        (_, Motion::Ladder) => vec![link.clone(), jumping(Jump::Plain, if to_aim > 64.0 { TO_THE_EDGE } else { 8.0 })],
        (_, Motion::WallClimb) if link.via.len() == 1 => {
            walls::holds(survey, link).map(|via| Link { via, ..link.clone() }).into_iter().collect()
        }
        _ => vec![link.clone()],
    };
    let [starts_low, ends_low] = proposal.ends.map(|end| body.tuck() > 0.0 && survey.has(end, Terrain::CROUCH));
    if starts_low {
        links.retain(|link| link.jump != Jump::Long);
        links.iter_mut().for_each(|link| link.crouched = true);
    } else if let Some(first) = links.first().filter(|first| ends_low && first.jump == Jump::None) {
        links.push(Link { crouched: true, ..first.clone() });
    }
    links.retain(|link| profile.cost_factor(link.kind).is_some());
    links
}
