//! The links that an operator asks for, as proposals.

use super::proposal::Proposal;
use super::survey::Survey;
use crate::nav::{Additions, Jump, Kind, Link, Motion, Spot, Terrain, TypedLink};
use glam::Vec3;

/// A link that the geometry proposes will do if both its ends are this near, in units.
const NEAR_ENOUGH: f32 = 96.0;
const MAX_KNOWN_CANDIDATES: usize = 4;
/// A climber's centre is this far from the face of the ladder, in units.
const CLIMBING_DISTANCE: f32 = 16.0;

/// One direction of one entry.
pub(super) struct Wish {
    pub from: Vec3,
    pub to: Vec3,
    /// With none, it is a drop or a jump.
    kind: Option<Kind>,
    via: Vec<Vec3>,
}

impl Wish {
    pub fn all(survey: &Survey) -> Vec<Self> {
        let plain = survey.recipe.annotations.added_links.iter().flat_map(|note| note.directions());
        let mut all: Vec<Self> = plain.map(|[from, to]| Self { from, to, kind: None, via: Vec::new() }).collect();
        for TypedLink { kind, from, to, via, both_ways } in Additions::of(survey.map).links {
            let back = Self { from: to, to: from, kind: Some(kind), via: via.iter().rev().copied().collect() };
            all.push(Self { from, to, kind: Some(kind), via });
            all.extend(both_ways.then_some(back));
        }
        all
    }

    /// The ways to try, best first. The error says why there is none.
    pub fn candidates(&self, survey: &Survey, known: &[Proposal]) -> Result<Vec<Proposal>, &'static str> {
        let graph = survey.graph();
        let (start, end) =
            graph.locate(self.from).zip(graph.locate(self.to)).ok_or("was left out, as one end has no floor")?;
        let leap = |kind| Proposal::new(kind, Motion::Leap, start, end);
        let Some(kind) = self.kind else { return Ok(vec![leap(Kind::Drop), leap(Kind::GapJump)]) };
        let is_near = |it: &&Proposal| {
            let miss = it.link.from.distance(start.point).max(it.link.to.distance(end.point));
            it.link.kind == kind && self.via.is_empty() && (miss < NEAR_ENOUGH || is_aboard(survey, it, [start, end]))
        };
        let mut candidates: Vec<Proposal> = known.iter().filter(is_near).take(MAX_KNOWN_CANDIDATES).cloned().collect();
        let with = |motion| Proposal::new(kind, motion, start, end).via(self.via.clone());
        let jumping =
            |jump, run_up| Proposal { link: Link { jump, run_up, ..with(Motion::Leap).link }, ends: [start, end] };
        let (ahead, length) = (end.point - start.point).with_z(0.0).normalize_and_length();
        candidates.push(match kind {
            Kind::Walk | Kind::Scramble => leap(Kind::Scramble),
            Kind::Crouch => Proposal { link: Link { crouched: true, ..leap(Kind::Scramble).link }, ends: [start, end] },
            Kind::Drop | Kind::Push => with(Motion::Leap),
            Kind::Jump | Kind::GapJump => leap(kind),
            Kind::DuckJump => jumping(Jump::Tucked, (length - 44.0).max(6.0)),
            Kind::LongJump => jumping(Jump::Long, length),
            Kind::Swim | Kind::ClimbOut => with(Motion::Swim),
            Kind::WallClimb if self.via.is_empty() => with(Motion::WallClimb).via(vec![end.point]).facing(ahead),
            Kind::WallClimb => with(Motion::WallClimb).facing(ahead),
            Kind::Teleport => {
                let motion = if survey.has(start, Terrain::WATER) { Motion::Swim } else { Motion::Leap };
                with(motion).via(vec![*self.via.first().unwrap_or(&self.from)])
            }
            Kind::Ladder => self.climb(survey, with(Motion::Ladder)).ok_or("was left out, as no ladder is near")?,
            Kind::Lift if candidates.is_empty() => ride(survey, [start, end], &self.via)
                .ok_or("was left out, as its ends are not on one lift at two of its stops")?,
            Kind::Lift => return Ok(candidates),
        });
        Ok(candidates)
    }

    /// With no `via`, it goes straight up or down the nearest ladder, on the side of the lower end.
    fn climb(&self, survey: &Survey, proposal: Proposal) -> Option<Proposal> {
        let (from, to) = (proposal.link.from, proposal.link.to);
        let foot = self.via.first().copied().unwrap_or(if from.z < to.z { from } else { to });
        let faces = survey.scene.ladders.iter().map(|ladder| ladder.bounds.nearest_point(foot));
        let face = faces.min_by(|a, b| a.distance(foot).total_cmp(&b.distance(foot)))?;
        let facing = (face - foot).with_z(0.0).try_normalize().filter(|_| face.distance(foot) < NEAR_ENOUGH * 2.0)?;
        let straight = || [from.z, to.z].map(|z| (face - facing * CLIMBING_DISTANCE).with_z(z)).into();
        Some(proposal.via(if self.via.is_empty() { straight() } else { self.via.clone() }).facing(facing))
    }
}

fn is_aboard(survey: &Survey, proposal: &Proposal, ends: [Spot; 2]) -> bool {
    proposal.link.motion == Motion::Ride
        && proposal.link.needs.iter().copied().map(Some).eq(ends.map(|end| survey.need(end)))
}

/// `via` may have the lift's button.
fn ride(survey: &Survey, [start, end]: [Spot; 2], via: &[Vec3]) -> Option<Proposal> {
    let (boarded, left) = survey.need(start).zip(survey.need(end)).filter(|(a, b)| a.mover == b.mover && a != b)?;
    let press = via.first().map_or(Vec::new(), |&button| vec![start.point, button]);
    let mut proposal = Proposal::new(Kind::Lift, Motion::Ride, start, end).via(press);
    (proposal.link.needs, proposal.link.seconds) =
        (vec![boarded, left], survey.map.layout.mover(boarded.mover).travel_time + 1.5);
    Some(proposal)
}

/// With guesses in place of what a proof measures.
pub(super) fn unproved(survey: &Survey, proposal: &Proposal) -> Link {
    let (link, graph) = (proposal.link.clone(), survey.graph());
    let length = link.length();
    let falls = link.motion == Motion::Leap && link.kind != Kind::Teleport;
    let landing_speed =
        if falls { (2.0 * graph.rules.gravity * (link.from.z - link.to.z).max(0.0)).sqrt() } else { 0.0 };
    let (jump, run_up) =
        if matches!(link.kind, Kind::Jump | Kind::GapJump) { (Jump::Tucked, length) } else { (link.jump, link.run_up) };
    Link { jump, run_up, seconds: length / graph.speed.min(200.0) + 1.0, landing_speed, ..link }
}
