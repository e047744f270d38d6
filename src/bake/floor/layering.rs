//! Packs a tile's samples into layers.

use super::field::{Field, Sample};
use crate::nav::{Layer, Mesh};
use crate::recast::{CELL_HEIGHT, RecastError, Span, TILE_CELLS, split_into_layers};
use glam::IVec3;

/// A patch with fewer cells, that leads nowhere, is not worth standing on.
const MIN_PATCH_CELLS: usize = 4;

/// A sample's cell within the tile, and its height in steps.
fn position(field: &Field, sample: &Sample) -> IVec3 {
    (sample.cell - field.origin).extend((sample.feet.z / CELL_HEIGHT - 0.01).ceil() as i32)
}

/// The groups of samples that are joined within the tile itself.
fn patches(field: &Field) -> Vec<Vec<usize>> {
    let is_inside = |sample: &Sample| {
        let cell = sample.cell - field.origin;
        sample.is_kept && cell.min_element() >= 0 && cell.max_element() < TILE_CELLS
    };
    let mut is_free: Vec<bool> = field.samples.iter().map(is_inside).collect();
    let mut patches = Vec::new();
    for first in 0..is_free.len() {
        if !std::mem::take(&mut is_free[first]) {
            continue;
        }
        let (mut patch, mut next) = (vec![first], 0);
        while let Some(&index) = patch.get(next) {
            let joined = field.samples[index].joined.into_iter().flatten().map(|other| other as usize);
            patch.extend(joined.filter(|&other| std::mem::take(&mut is_free[other])));
            next += 1;
        }
        let leads_on = || {
            patch
                .iter()
                .flat_map(|&index| field.samples[index].joined)
                .flatten()
                .any(|other| !is_inside(&field.samples[other as usize]))
        };
        if patch.len() >= MIN_PATCH_CELLS || leads_on() {
            patches.push(patch);
        }
    }
    patches
}

/// `is_member` says which samples are `members`.
fn pack(field: &Field, members: &[usize], level: u8, is_member: impl Fn(usize) -> bool) -> Result<Layer, RecastError> {
    let positions = members.iter().map(|&index| position(field, &field.samples[index]));
    let (corner, far) =
        positions.fold((IVec3::MAX, IVec3::MIN), |(low, high), position| (low.min(position), high.max(position)));
    let size = (far - corner).truncate() + 1;
    let grid = vec![0; size.element_product() as usize];
    let mut layer =
        Layer { corner, size, level, heights: grid.clone(), areas: grid.clone(), portals: grid, surfaces: Vec::new() };
    for sample in members.iter().map(|&index| &field.samples[index]) {
        let local = position(field, sample) - corner;
        let cell = (local.x + local.y * size.x) as usize;
        layer.areas[cell] = layer.area_of(sample.surface).ok_or(RecastError("a layer's kinds of floor"))?;
        layer.heights[cell] = u8::try_from(local.z).map_err(|_| RecastError("a layer's heights"))?;
        let leaves = sample.joined.map(|other| other.is_some_and(|other| !is_member(other as usize)));
        layer.portals[cell] = leaves.iter().enumerate().map(|(side, &leaves)| u8::from(leaves) << side).sum();
    }
    Ok(layer)
}

/// Recast sees one patch at a time, as it allows only 63 overlapping regions and a tower has more.
pub(super) fn layers(field: &Field, step_size: f32) -> Result<Vec<Layer>, RecastError> {
    let mut layers = Vec::new();
    let mut layer_of = vec![usize::MAX; field.samples.len()];
    for patch in patches(field) {
        let span = |&index: &usize| {
            let position = position(field, &field.samples[index]);
            Span { x: position.x as u8, y: position.y as u8, height: position.z }
        };
        let levels = split_into_layers(&patch.iter().map(span).collect::<Vec<_>>(), Mesh::climb_cells(step_size))?;
        for level in 0..=levels.iter().copied().max().unwrap_or(0) {
            let members: Vec<usize> =
                patch.iter().zip(&levels).filter(|&(_, &own)| own == level).map(|(&index, _)| index).collect();
            members.iter().for_each(|&index| layer_of[index] = layers.len());
            if !members.is_empty() {
                layers.push(pack(field, &members, level, |index| layer_of[index] == layers.len())?);
            }
        }
    }
    Ok(layers)
}
