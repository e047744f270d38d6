//! From a map to its tiles and links.

mod error;
mod floor;
mod job;
mod links;
mod recipe;
#[cfg(test)]
mod tests;

pub use error::BakeError;
pub use job::Job;
pub use recipe::{Recipe, RecipeError};

use crate::map::{Hull, Map};
use crate::nav::{LinkSet, Mesh, Nav, NavData};
use crate::recast::RecastError;
use std::sync::Arc;

pub struct Baked {
    pub data: NavData,
    /// Annotations that could not be followed to the letter.
    pub warnings: Vec<String>,
}

pub fn bake(map: &Map, recipe: &Recipe, job: &Job) -> Result<Baked, BakeError> {
    let mut hulls: Vec<Hull> = recipe.profiles.iter().map(|profile| profile.body().crouched).collect();
    hulls.sort_by_key(|&hull| hull as u8);
    hulls.dedup();
    let (mut meshes, mut proposals) = (Vec::new(), Vec::new());
    for (index, &hull) in hulls.iter().enumerate() {
        job.begin_stage("floor", index, hulls.len(), 0.0..0.3);
        meshes.push(floor::bake_tiles(map, recipe, hull, job)?);
    }
    job.begin_stage("links", 0, 1, 0.3..0.4);
    let meshes = job.map_owned(hulls.into_iter().zip(meshes).collect(), |(hull, tiles)| {
        Ok(Mesh::new_while(hull, tiles, recipe.rules.step_size, &|| job.is_wanted())?)
    })?;
    if meshes.iter().all(|mesh| mesh.polys().next().is_none()) {
        return Err(BakeError::NoFloor);
    }
    for (index, mesh) in meshes.iter().enumerate() {
        job.begin_stage("links", index, meshes.len(), 0.4..0.5);
        proposals.push(links::propose(map, recipe, mesh, job)?);
    }

    job.begin_stage("proofs", 0, 1, 0.5..1.0);
    let mesh_of = |profile: &crate::nav::Profile| {
        meshes.iter().position(|mesh| mesh.hull == profile.body().crouched).unwrap_or(0)
    };
    let woven = job.map(&recipe.profiles, |profile| links::weave(&proposals[mesh_of(profile)], profile, job))?;
    let reached: Vec<rustc_hash::FxHashSet<_>> = (0..meshes.len())
        .map(|mesh| {
            recipe
                .profiles
                .iter()
                .zip(&woven)
                .filter(|(profile, _)| mesh_of(profile) == mesh)
                .flat_map(|(_, woven)| woven.reached.iter().copied())
                .collect()
        })
        .collect();
    drop(proposals);

    let warnings = woven.iter().flat_map(|woven| woven.warnings.iter().cloned()).collect();
    let links = woven.into_iter().map(|woven| LinkSet::into_links(woven.links)).collect();
    let meshes = meshes
        .into_iter()
        .zip(reached)
        .map(|(mesh, reached)| (mesh.hull, mesh.into_tiles_with(|poly| reached.contains(&poly))))
        .collect();
    Ok(Baked { data: NavData { key: recipe.key(map), meshes, links }, warnings })
}

impl Recipe {
    /// Makes what was baked with this recipe ready for queries.
    pub fn open(&self, map: Arc<Map>, data: NavData) -> Result<Nav, RecastError> {
        Nav::new(map, self.rules, &self.profiles, data)
    }

    /// The same, as the last stage of a job.
    pub(crate) fn open_for(&self, map: Arc<Map>, data: NavData, job: &Job) -> Result<Nav, BakeError> {
        let nav = Nav::new_while(map, self.rules, &self.profiles, data, &|| job.is_wanted());
        job.check().and(nav.map_err(BakeError::from))
    }
}
