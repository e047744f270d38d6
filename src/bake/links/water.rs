//! Proposes swims between the surface, the bed and ledges under water.

use super::proposal::Proposal;
use super::rims::Rims;
use super::survey::Survey;
use crate::bake::BakeError;
use crate::nav::{Kind, Motion, Spot, Terrain};
use glam::Vec3;
use rustc_hash::FxHashSet;
use std::collections::BTreeMap;

const SPACING: f32 = 96.0;
const REACH: f32 = 192.0;
const DEPTH: f32 = 2048.0;

/// The corners of a clear way between two points: straight, or up and across in either order.
fn way(survey: &Survey, from: Vec3, to: Vec3) -> Option<Vec<Vec3>> {
    let top = from.z.max(to.z);
    let beside = |high: Vec3, low: Vec3| high + (low - high).with_z(0.0).clamp_length_max(32.0);
    let ways = [
        vec![],
        vec![from.with_z(top + 4.0), to.with_z(top + 4.0)],
        vec![if from.z > to.z { from.with_z(to.z + 4.0) } else { to.with_z(from.z + 4.0) }],
        vec![if from.z > to.z { beside(from, to) } else { beside(to, from) } + Vec3::Z * 4.0],
        vec![from.with_z(top + 48.0), to.with_z(top + 48.0)],
    ];
    ways.into_iter().find(|via| survey.is_clear(&[&[from], &via[..], &[to]].concat()))
}

pub(super) fn propose(survey: &Survey, rims: &Rims) -> Result<Vec<Proposal>, BakeError> {
    let mesh = survey.mesh;
    let ledges = rims
        .all
        .iter()
        .take_while(|_| survey.job.is_wanted())
        .filter(|rim| rim.is_ledge())
        .map(|rim| survey.stepped(rim.spot, -rim.outward, 6.0));
    let mut taken = FxHashSet::default();
    let mut proposals = Vec::new();
    for from in
        ledges.chain(mesh.polys().map(|poly| mesh.centre(poly))).filter(|&spot| survey.has(spot, Terrain::WATER))
    {
        survey.job.check()?;
        if !taken.insert((survey.island(from), (from.point / SPACING).floor().as_ivec3())) {
            continue;
        }
        let mut others: BTreeMap<_, Vec<Spot>> = BTreeMap::new();
        for spot in mesh.spots_near(from.point, REACH, -DEPTH..DEPTH).filter(|&spot| survey.has(spot, Terrain::WATER)) {
            let level = ((spot.point.z - from.point.z) / 64.0).round() as i32;
            if level != 0 || survey.island(spot) != survey.island(from) {
                others.entry((survey.island(spot), level.signum())).or_default().push(mesh.inwards(spot, 8.0));
            }
        }
        for mut spots in others.into_values() {
            spots.sort_by(|a, b| a.point.distance(from.point).total_cmp(&b.point.distance(from.point)));
            if let Some((to, via)) =
                spots.into_iter().take(6).find_map(|to| Some((to, way(survey, from.point, to.point)?)))
            {
                proposals
                    .push(Proposal::new(Kind::Swim, Motion::Swim, to, from).via(via.iter().rev().copied().collect()));
                proposals.push(Proposal::new(Kind::Swim, Motion::Swim, from, to).via(via));
            }
        }
    }
    Ok(proposals)
}
