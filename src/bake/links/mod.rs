//! Finds the links of a mesh.
//!
//! The geometry proposes far more than are needed, once for each mesh. Each profile then takes them easiest first,
//! skips those for which it already has a route nearly as good, and keeps those that its traversal code completes.

mod ladders;
mod leaps;
mod machines;
mod proof;
mod rims;
mod survey;
mod variants;
mod walls;
mod water;
mod weave;

pub(super) use weave::weave;

use super::{BakeError, Job, Recipe};
use crate::map::Map;
use crate::nav::{Kind, Link, Mesh, Motion, Spot};
use glam::Vec3;
use survey::Survey;

/// A link that may be possible.
struct Proposal {
    link: Link,
    ends: [Spot; 2],
}

impl Proposal {
    fn new(kind: Kind, motion: Motion, from: Spot, to: Spot) -> Self {
        Self { link: Link::new(kind, motion, from.point, to.point), ends: [from, to] }
    }

    fn via(mut self, via: Vec<Vec3>) -> Self {
        self.link.via = via;
        self
    }

    fn facing(mut self, facing: Vec3) -> Self {
        self.link.facing = facing;
        self
    }
}

pub(super) struct Proposals<'a> {
    survey: Survey<'a>,
    all: Vec<Proposal>,
}

pub(super) fn propose<'a>(
    map: &'a Map,
    recipe: &'a Recipe,
    mesh: &'a Mesh,
    job: &'a Job,
) -> Result<Proposals<'a>, BakeError> {
    let survey = Survey::new(map, recipe, mesh, job);
    let rims = rims::Rims::new(&survey)?;
    let mut all: Vec<Proposal> =
        job.map(&rims.all, |rim| Ok(leaps::from_rim(&survey, &rims, rim)))?.into_iter().flatten().collect();
    all.extend(ladders::propose(&survey)?);
    all.extend(water::propose(&survey, &rims)?);
    all.extend(machines::propose(&survey, &rims)?);
    all.retain(|proposal| job.is_wanted() && !recipe.annotations.forbids(proposal.link.from, proposal.link.to));
    job.check()?;
    Ok(Proposals { survey, all })
}

/// The fewest of `points` that keep within `tolerance` of them all.
fn simplified(points: &[Vec3], tolerance: f32) -> Vec<Vec3> {
    let &[first, ref inner @ .., last] = points else { return points.to_vec() };
    let errors = inner.iter().map(|&point| crate::map::nearest_on_segment(first, last, point).distance(point));
    match errors.enumerate().max_by(|a, b| a.1.total_cmp(&b.1)).filter(|&(_, error)| error > tolerance) {
        Some((index, _)) => {
            [&simplified(&points[..index + 2], tolerance)[..], &simplified(&points[index + 1..], tolerance)[1..]]
                .concat()
        }
        None => vec![first, last],
    }
}
