//! Chooses one profile's links from the proposals, spreading out from the spawn points.

use super::annotated::{Wish, unproved};
use super::feat_variants::variants;
use super::leaps::{jump_range, performs_feats};
use super::proof::prove;
use super::proposal::{Proposal, Proposals};
use super::survey::Survey;
use super::variants::weakest_jump;
use crate::bake::{BakeError, Job};
use crate::map::{MoverKind, Need, Operation};
use crate::nav::{
    Ability, Feat, Graph, Jump, Kind, Link, LinkSet, Means, Motion, Profile, RoutePenalties, Search, Spot, Terrain,
    Traveller,
};
use crate::physics::{FallDamage, JUMP_SPEED, MovementModel};
use crate::recast::PolyRef;
use glam::IVec3;
use rustc_hash::FxHashMap;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// A link is wanted only if the best route without it takes this many times as long, and this much more.
const DETOUR_FACTOR: f32 = 1.15;
const DETOUR_DISTANCE: f32 = 160.0;
/// What a fall that hurts counts for, to the traveller with whom routes are compared.
const HARM_SECONDS: f32 = 2.0;
const COMPARED_HEALTH: f32 = 400.0;
/// Lining up, running up and landing.
const FUSS_SECONDS: f32 = 0.7;
/// Proposals with both ends in the same cells of this size are alike.
const LIKENESS: f32 = 96.0;
const FEAT_LIKENESS: f32 = 256.0;
/// This many of those may fail before the rest are given up.
const MAX_FAILURES: u8 = 3;

pub(in crate::bake) struct Woven {
    pub links: LinkSet,
    pub reached: Vec<PolyRef>,
    pub warnings: Vec<String>,
}

struct Weaver<'a> {
    survey: &'a Survey<'a>,
    profile: &'a Profile,
    links: LinkSet,
    search: Search,
    failures: FxHashMap<Likeness, u8>,
    /// By island.
    access: Vec<Access>,
}

#[derive(Clone, Copy, PartialEq)]
enum Access {
    None,
    /// Only by way of a feat.
    Hard,
    Plain,
}

/// What candidates share when they are so alike that they fail alike.
type Likeness = (Motion, Kind, Option<&'static str>, bool, [(usize, IVec3); 2]);

/// About how long a proposal takes, and how late it should be considered; both in seconds.
#[derive(Clone, Copy)]
struct Estimate {
    seconds: f32,
    rank: f32,
    is_long_jump: bool,
    /// What the route that it is compared with may use.
    means: Means,
}

/// Feats come after all else, and those that more players can perform come first.
fn estimate_of_a_feat(link: &Link, feat: Feat) -> Estimate {
    let none = Means::default();
    let (seconds, rank, means) = match feat {
        Feat::Speed { .. } => (1.4, 200.0, Means { speed: f32::INFINITY, ..none }),
        Feat::Gauss { .. } => (2.6, 300.0, Means { has_a_gauss_charge: true, ..none }),
        Feat::Boost => (1.0, 400.0, Means { has_a_team_mate: true, ..none }),
    };
    Estimate { seconds, rank: rank + link.from.distance(link.to) / 100.0, is_long_jump: false, means }
}

impl Weaver<'_> {
    /// `None` if the profile plainly cannot do it.
    fn estimate(&self, link: &Link) -> Option<Estimate> {
        if let Some(feat) = link.feat() {
            return performs_feats(self.profile).then(|| estimate_of_a_feat(link, feat));
        }
        let (body, rules) = (self.profile.body(), &self.survey.rules_at(link.from));
        let (speed, fall) = (body.top_speed(rules), (link.from.z - link.to.z).max(0.0));
        let (flat, whole) = (link.from.truncate().distance(link.to.truncate()), link.from.distance(link.to));
        let fall_speed = if self.profile.can(Ability::SafeFall) { 0.0 } else { (2.0 * rules.gravity * fall).sqrt() };
        let harm = if fall_speed > self.profile.model().safe_fall_speed() { HARM_SECONDS } else { 0.0 };
        let flight = (2.0 * fall / rules.gravity).sqrt();
        let jump = match link.kind {
            Kind::Jump | Kind::GapJump => weakest_jump(self.survey, self.profile, link)?,
            _ => Jump::None,
        };
        let (seconds, delay) = match (link.kind, link.motion) {
            (_, Motion::Ladder) if body.ladder_speed == 0.0 => return None,
            (_, Motion::WallClimb) if !body.clings => return None,
            (Kind::Teleport, _) => (2.0, link.via.first().map_or(0.0, |aim| aim.distance(link.from) / speed)),
            (Kind::Lift, _) => (link.seconds, -link.seconds),
            (Kind::Ladder, _) => (whole / body.ladder_speed.max(speed), flat / 100.0 - 1.0),
            (Kind::Drop, _) => (flight + harm, harm * 4.0),
            (Kind::Jump | Kind::GapJump, _) => {
                let airborne = jump_range(1.0, JUMP_SPEED, rules.gravity, link.to.z - link.from.z).unwrap_or(0.4);
                (airborne + harm, flat / 100.0 + harm * 4.0 + if jump == Jump::Long { 100.0 } else { 0.0 })
            }
            _ => (whole / speed, 1.0),
        };
        Some(Estimate {
            seconds,
            rank: (seconds + delay + 1.0).max(0.0),
            is_long_jump: jump == Jump::Long,
            means: Means::default(),
        })
    }

    fn has_a_good_route(&mut self, proposal: &Proposal, estimate: Estimate) -> bool {
        let survey = self.survey;
        let graph = Graph::new(survey.map, &survey.recipe.rules, survey.mesh, &self.links, self.profile);
        let penalties = RoutePenalties::with_means(estimate.means);
        let traveller = Traveller {
            grudges: Some(&penalties).filter(|_| estimate.means != Means::default()),
            has_long_jump: estimate.is_long_jump,
            fall_damage: FallDamage::Fixed,
            health: COMPARED_HEALTH,
            ..Traveller::fresh(self.profile.game)
        };
        // A way that must be opened is no substitute for one that is open, unless a touch opens it.
        let mut gates = |need: Need, _| {
            let is_shared =
                proposal.ends.iter().any(|&end| survey.need(end) == Some(need)) || proposal.link.needs.contains(&need);
            let mover = survey.map.layout.mover(need.mover);
            let is_easy = need.pose == 0 || mover.own_operation() == Some(Operation::Touch);
            (is_shared || is_easy && !mover.can_be_ridden()).then_some(0.0)
        };
        let slowness =
            if proposal.ends.iter().any(|&end| survey.has(end, Terrain::CROUCH) || survey.has(end, Terrain::WATER)) {
                1.6
            } else {
                1.0
            };
        let max_cost = (estimate.seconds + FUSS_SECONDS)
            * self.profile.cost_factor(proposal.link.kind).unwrap_or(1.0)
            * DETOUR_FACTOR
            * slowness
            + DETOUR_DISTANCE / graph.speed;
        self.search.find(&graph, &traveller, proposal.ends, max_cost, &mut gates).is_some()
    }

    fn proved(&self, proposal: &Proposal) -> Option<Link> {
        if proposal.link.motion == Motion::Ride {
            return self.profile.cost_factor(Kind::Lift).map(|_| proposal.link.clone());
        }
        let ends = [self.survey.footing(proposal.ends[0])?, self.survey.footing(proposal.ends[1])?];
        // A ladder takes hold of whoever brushes it, which spoils both lining up and arriving.
        let hull = self.profile.body().standing;
        if self.profile.body().ladder_speed > 0.0
            && ends.iter().any(|end| self.survey.scene.ladder_at(hull, end.point + hull.lift()).is_some())
        {
            return None;
        }
        let mut link = Link { from: ends[0].point, to: ends[1].point, ..proposal.link.clone() };
        for need in ends.into_iter().filter_map(|end| self.survey.need(end)) {
            match link.needs.iter().find(|known| known.mover == need.mover) {
                Some(known) if *known != need => return None,
                Some(_) => {}
                None => link.needs.push(need),
            }
        }
        variants(self.survey, self.profile, &Proposal { link, ends })
            .into_iter()
            .find_map(|link| prove(self.survey, self.profile.body(), link))
            .filter(|link| !self.raises_a_plat(link) && !self.has_contrary_needs(link))
    }

    fn has_contrary_needs(&self, link: &Link) -> bool {
        let mover = |need: &Need| self.survey.map.layout.mover(need.mover);
        link.needs.iter().any(|a| link.needs.iter().any(|b| a.pose != b.pose && mover(a).is_ganged_with(mover(b))))
    }

    /// Whether a link comes from above and needs a plat to be down, which its own user would bring up.
    fn raises_a_plat(&self, link: &Link) -> bool {
        link.needs.iter().any(|need| {
            let mover = self.survey.map.layout.mover(need.mover);
            mover.kind == MoverKind::Plat
                && mover.brush(need.pose).is_some_and(|plat| plat.bounds.max.z + 48.0 < link.from.z)
        })
    }

    /// A feat is for a short cut, or for floor that players go to: where an item lies, or in a game of holding angles,
    /// the top of a box. A boost takes too long to be a short cut.
    fn is_worth_a_feat(&self, proposal: &Proposal, feat: Feat) -> bool {
        let [from, to] = proposal.ends.map(|end| self.survey.island(end));
        let is_a_perch =
            self.profile.model() == MovementModel::CounterStrike && proposal.link.to.z > proposal.link.from.z - 16.0;
        match self.access[to] {
            _ if self.access[from] != Access::Plain => false,
            Access::Plain => feat != Feat::Boost,
            Access::None | Access::Hard => self.survey.has_an_item(to) || is_a_perch,
        }
    }

    /// Returns whether the proposal became a link.
    fn consider(&mut self, proposal: &Proposal, estimate: Estimate) -> bool {
        let feat = proposal.link.feat();
        if feat.is_some_and(|feat| {
            !self.is_worth_a_feat(proposal, feat) || variants(self.survey, self.profile, proposal).is_empty()
        }) {
            return false;
        }
        let is_a_short_cut = feat.is_some() && self.access[self.survey.island(proposal.ends[1])] != Access::None;
        let likeness = if is_a_short_cut { FEAT_LIKENESS } else { LIKENESS };
        let place = |end: Spot| (self.survey.island(end), (end.point / likeness).floor().as_ivec3());
        let has_a_run_up = proposal.link.kind == Kind::Push
            && proposal.link.via.first().is_some_and(|aim| aim.distance(proposal.link.from) > LIKENESS / 2.0);
        let key = (
            proposal.link.motion,
            proposal.link.kind,
            proposal.link.feat_name(),
            has_a_run_up || is_a_short_cut,
            proposal.ends.map(place),
        );
        if self.failures.get(&key).is_some_and(|&count| count >= MAX_FAILURES) {
            return false;
        } else if (feat.is_none() || is_a_short_cut) && self.has_a_good_route(proposal, estimate) {
            self.failures.extend(is_a_short_cut.then_some((key, MAX_FAILURES)));
            return false;
        }
        let added = self.proved(proposal).and_then(|link| self.links.add(self.survey.mesh, link));
        *self.failures.entry(key).or_default() += if added.is_some() { MAX_FAILURES } else { 1 };
        added.is_some()
    }

    /// Adds a link that the operator asked for, even if it cannot be proved.
    fn add_annotated(&mut self, wish: &Wish, known: &[Proposal], warnings: &mut Vec<String>) -> Option<[Spot; 2]> {
        let (Wish { from, to, .. }, name) = (wish, &self.profile.name);
        let mut warn = |what: &str| warnings.push(format!("the link from {from} to {to} {what} for `{name}`"));
        let candidates = wish.candidates(self.survey, known).inspect_err(|cause| warn(cause)).ok()?;
        let link = candidates.iter().find_map(|proposal| self.proved(proposal)).or_else(|| {
            warn("was added, but no bot is known to be able to take it");
            candidates.last().map(|last| unproved(self.survey, last))
        })?;
        self.links.add(self.survey.mesh, link).map(|id| self.links.ends(id))
    }
}

pub(in crate::bake) fn weave(proposals: &Proposals, profile: &Profile, job: &Job) -> Result<Woven, BakeError> {
    let survey = &proposals.survey;
    let mut weaver = Weaver {
        survey,
        profile,
        links: LinkSet::default(),
        search: Search::default(),
        failures: FxHashMap::default(),
        access: vec![Access::None; survey.islands.len()],
    };
    let mut leaving = vec![Vec::new(); survey.islands.len()];
    for (index, proposal) in proposals.all.iter().enumerate() {
        leaving[survey.island(proposal.ends[0])].push(index);
    }
    let spawns = survey.map.layout.spawns.iter().filter_map(|spawn| survey.graph().spot_of(spawn));
    let mut arrivals: Vec<usize> = spawns.map(|spot| survey.island(spot)).collect();
    // A mod may spawn players at entities that mean nothing here, and then any floor may be in use.
    if arrivals.is_empty() {
        arrivals.extend(0..survey.islands.len());
    }
    let mut warnings = Vec::new();
    for wish in Wish::all(survey) {
        job.check()?;
        let ends = weaver.add_annotated(&wish, &proposals.all, &mut warnings);
        arrivals.extend(ends.into_iter().flatten().map(|end| survey.island(end)));
    }

    let (mut access, mut queue) = (Access::Plain, BinaryHeap::new());
    loop {
        for island in arrivals.drain(..) {
            if weaver.access[island] != Access::None {
                continue;
            }
            weaver.access[island] = access;
            queue.extend(leaving[island].iter().filter_map(|&index| {
                Some(Reverse((weaver.estimate(&proposals.all[index].link)?.rank.to_bits(), index)))
            }));
        }
        let Some(Reverse((_, index))) = queue.pop() else { break };
        job.check()?;
        let proposal = &proposals.all[index];
        access = if proposal.link.feat().is_some() { Access::Hard } else { access };
        if weaver.estimate(&proposal.link).is_some_and(|estimate| weaver.consider(proposal, estimate)) {
            arrivals.push(survey.island(proposal.ends[1]));
        }
    }
    let reached = survey
        .islands
        .iter()
        .zip(&weaver.access)
        .filter(|&(_, &access)| access != Access::None)
        .flat_map(|(polys, _)| polys)
        .copied()
        .collect();
    Ok(Woven { links: weaver.links, reached, warnings })
}
