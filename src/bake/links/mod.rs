//! Finds the links of a mesh.
//!
//! The geometry proposes far more than are needed, once for each mesh. Each profile then takes them easiest first,
//! skips those for which it already has a route nearly as good, and keeps those that its traversal code completes.

mod annotated;
mod approaches;
mod feat_variants;
mod feats;
mod ladders;
mod leaps;
mod machines;
mod proof;
mod proposal;
mod pushes;
mod rims;
mod survey;
mod team_mate;
mod variants;
mod walls;
mod water;
mod weave;

pub(super) use weave::weave;

use super::{BakeError, Job, Recipe};
use crate::map::Map;
use crate::nav::Mesh;
use proposal::{Proposal, Proposals};
use survey::Survey;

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
    all.extend(feats::propose(&survey, &rims, &all));
    all.retain(|proposal| job.is_wanted() && !recipe.annotations.forbids(proposal.link.from, proposal.link.to));
    job.check()?;
    Ok(Proposals { survey, all })
}
