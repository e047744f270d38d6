//! Recast's heightfield, used to divide floor that passes over itself into layers that do not.

use super::{CELL_HEIGHT, CELL_SIZE, Owned, RecastError, TILE_CELLS};
use recastnavigation_sys as sys;

const FAILURE: RecastError = RecastError("Recast's layers");
/// Recast keeps heights in 13 bits.
const MAX_HEIGHT_RANGE: i32 = 8000;
const MAX_RUNS_IN_A_ROW: i32 = 254;

/// One cell of floor in a tile.
#[derive(Debug, Clone, Copy)]
pub struct Span {
    pub x: u8,
    pub y: u8,
    /// In steps of `CELL_HEIGHT`.
    pub height: i32,
}

/// The layer of each span. No two spans of a layer share a cell, and their heights differ by at most 255.
pub fn split_into_layers(spans: &[Span], climb: i32) -> Result<Vec<u8>, RecastError> {
    let mut levels = vec![0; spans.len()];
    let mut left: Vec<usize> = (0..spans.len()).collect();
    let mut next_level = 0;
    // Recast lets the heights of one very steep layer overflow. Those spans match no layer, and go round again.
    while !left.is_empty() {
        let found = Layers::build(&left.iter().map(|&index| spans[index]).collect::<Vec<_>>(), climb)?;
        let before = left.len();
        left.retain(|&index| {
            found.holding(spans[index]).map(|layer| levels[index] = (next_level + layer) as u8).is_none()
        });
        next_level += found.all().len();
        if left.len() == before || next_level > usize::from(super::MAX_LEVELS) {
            return Err(FAILURE);
        }
    }
    Ok(levels)
}

struct Layers {
    set: Owned<sys::rcHeightfieldLayerSet>,
    /// The span height that is zero in the heightfield.
    base: i32,
}

/// Recast sizes its table of a row's runs by the field's width and never checks it, so the field is made wide enough.
fn safe_width(spans: &[Span]) -> Result<i32, RecastError> {
    let mut in_row = [0; TILE_CELLS as usize];
    for span in spans {
        *in_row.get_mut(usize::from(span.y)).filter(|_| i32::from(span.x) < TILE_CELLS).ok_or(FAILURE)? += 1;
    }
    // Runs are numbered in a byte, so a longer table is never reached.
    Ok(in_row.into_iter().fold(TILE_CELLS, i32::max).min(MAX_RUNS_IN_A_ROW + 2))
}

impl Layers {
    fn build(spans: &[Span], climb: i32) -> Result<Self, RecastError> {
        let base = spans.iter().map(|span| span.height).min().unwrap_or(0) - 1;
        if spans.iter().any(|span| span.height - base > MAX_HEIGHT_RANGE) {
            return Err(FAILURE);
        }
        let width = safe_width(spans)?;
        let far_corner =
            [width as f32 * CELL_SIZE, MAX_HEIGHT_RANGE as f32 * CELL_HEIGHT, TILE_CELLS as f32 * CELL_SIZE];
        // SAFETY: each object is paired with its own release, every span lies inside the field, and the field is
        // as wide as `safe_width` demands.
        unsafe {
            let context = Owned::new(sys::CreateContext(false), sys::DeleteContext)?;
            let field = Owned::new(sys::rcAllocHeightfield(), sys::rcFreeHeightField)?;
            let compact = Owned::new(sys::rcAllocCompactHeightfield(), sys::rcFreeCompactHeightfield)?;
            let set = Owned::new(sys::rcAllocHeightfieldLayerSet(), sys::rcFreeHeightfieldLayerSet)?;
            let (context, field) = (context.get(), field.get());
            let add = |span: &Span| {
                let top = (span.height - base) as u16;
                sys::rcAddSpan(context, field, span.x.into(), span.y.into(), top - 1, top, sys::RC_WALKABLE_AREA, 0)
            };
            let built = sys::rcCreateHeightfield(
                context,
                field,
                width,
                TILE_CELLS,
                [0.0; 3].as_ptr(),
                far_corner.as_ptr(),
                CELL_SIZE,
                CELL_HEIGHT,
            ) && spans.iter().all(add)
                && sys::rcBuildCompactHeightfield(context, 1, climb, field, compact.get())
                && sys::rcBuildHeightfieldLayers(context, compact.get(), 0, 1, set.get());
            if built { Ok(Self { set, base }) } else { Err(FAILURE) }
        }
    }

    fn all(&self) -> &[sys::rcHeightfieldLayer] {
        // SAFETY: the set lives as long as `self`, and has `nlayers` layers when it has any.
        unsafe {
            let set = &*self.set.get();
            if set.layers.is_null() { &[] } else { std::slice::from_raw_parts(set.layers, set.nlayers as usize) }
        }
    }

    fn holding(&self, span: Span) -> Option<usize> {
        // A cell on a portal is given its neighbour's height if that is greater. Floors lie further apart than this.
        const PORTAL_RISE: std::ops::Range<i32> = 0..16;
        self.all().iter().position(|layer| {
            let cell = usize::from(span.x) + usize::from(span.y) * layer.width as usize;
            // SAFETY: the span was inside the field, and every layer has the field's size.
            let (area, height) = unsafe { (*layer.areas.add(cell), *layer.heights.add(cell)) };
            area != 0 && PORTAL_RISE.contains(&(self.base + layer.hmin + i32::from(height) - span.height))
        })
    }
}
