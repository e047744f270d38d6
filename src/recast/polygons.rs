//! Detour's tile-cache builder: from a grid of cells to convex polygons.

use super::{Owned, RecastError, SIDES, TILE_CELLS, check};
use glam::{IVec2, IVec3};
use recastnavigation_sys as sys;
use std::ffi::c_void;

pub(super) const MAX_CORNERS: usize = 6;
const NO_INDEX: u16 = 0xffff;
const PORTAL_BIT: u16 = 0x8000;
/// How far an edge may stray from the cells, in cells. Under 1, a strip one cell wide keeps its shape.
const MAX_EDGE_ERROR: f32 = 0.95;
/// Stored heights are offset by this, to be positive.
pub(super) const HEIGHT_OFFSET: i32 = 32_768;

/// One layer of a tile, row by row.
pub struct Grid<'a> {
    /// Its first cell within the tile, and the height that zero stands for.
    pub corner: IVec3,
    pub size: IVec2,
    pub heights: &'a [u8],
    /// Zero where there is no floor. A polygon never mixes areas.
    pub areas: &'a [u8],
    /// A bit for each of `SIDES` where the floor goes on in another layer or tile.
    pub portals: &'a [u8],
}

/// The polygons of one Detour tile.
#[derive(Default)]
pub struct TilePolygons {
    pub(super) vertices: Vec<[u16; 3]>,
    /// Corners, then what lies beyond each edge.
    pub(super) polygons: Vec<[[u16; MAX_CORNERS]; 2]>,
    pub areas: Vec<u8>,
}

/// Scratch memory for the builder. It has slack after each block, because the builder overruns its list of a
/// region's neighbours on comb-like floor, by at most 256 records.
struct Arena {
    memory: Vec<u64>,
    used: usize,
}

const ARENA_WORDS: usize = 1 << 17;
const SLACK_WORDS: usize = 1 << 10;

unsafe extern "C" fn allocate(arena: *mut c_void, bytes: usize) -> *mut c_void {
    // SAFETY: the builder passes back the arena that it was made with, which nothing else is using.
    let arena = unsafe { &mut *arena.cast::<Arena>() };
    let start = arena.used;
    match bytes.div_ceil(8).checked_add(start + SLACK_WORDS).filter(|&end| end <= ARENA_WORDS) {
        Some(end) => arena.used = end,
        None => return std::ptr::null_mut(),
    }
    arena.memory.as_mut_ptr().wrapping_add(start).cast()
}

unsafe extern "C" fn reset(_arena: *mut c_void) {}
unsafe extern "C" fn release(_arena: *mut c_void, _block: *mut c_void) {}

pub struct PolygonBuilder {
    arena: Arena,
    /// The highest step between joined cells, in steps of height.
    climb: i32,
}

impl PolygonBuilder {
    pub fn new(climb: i32) -> Self {
        Self { arena: Arena { memory: vec![0; ARENA_WORDS], used: 0 }, climb }
    }

    /// Connections are derived here and never stored, so the builder cannot be sent outside the grid.
    fn connections(&self, grid: &Grid) -> Vec<u8> {
        let mut masks = vec![0; grid.areas.len()];
        let width = grid.size.x as usize;
        let joined = |a: usize, b: usize| {
            grid.areas[b] != 0 && i32::from(grid.heights[a].abs_diff(grid.heights[b])) <= self.climb
        };
        for cell in (0..masks.len()).filter(|&cell| grid.areas[cell] != 0) {
            masks[cell] |= grid.portals[cell] << 4;
            for (side, next, inside) in
                [(2, cell + 1, (cell + 1) % width != 0), (1, cell + width, cell + width < masks.len())]
            {
                if inside && joined(cell, next) {
                    masks[cell] |= 1 << side;
                    masks[next] |= 1 << ((side + 2) % SIDES.len());
                }
            }
        }
        masks
    }

    /// Adds the polygons of `grid` to `tile`.
    pub fn add(&mut self, grid: &Grid, tile: &mut TilePolygons) -> Result<(), RecastError> {
        let inside = grid.size.min_element() > 0
            && grid.corner.truncate().min_element() >= 0
            && (grid.corner.truncate() + grid.size).max_element() <= TILE_CELLS;
        let whole = |cells: &&[u8]| cells.len() == grid.size.element_product() as usize;
        if !inside
            || ![grid.heights, grid.areas, grid.portals].iter().all(whole)
            || grid.corner.z.unsigned_abs() > 32_000
        {
            return Err(RecastError("a tile"));
        }
        // The builder gives up on an outline after as many steps as the grid has cells, so empty rows are added.
        let rows = (grid.size.y + 4).max(4 * TILE_CELLS / grid.size.x).min(255);
        let padded = |cells: &[u8]| {
            let mut cells = cells.to_vec();
            cells.resize((grid.size.x * rows) as usize, 0);
            cells
        };
        let [mut heights, mut areas, mut connections, mut regions] =
            [grid.heights, grid.areas, &self.connections(grid), &[]].map(padded);
        self.arena.used = 0;
        // SAFETY: all zeros is valid for these plain structures. The four arrays have the size in the header and
        // outlive the calls, connections stay inside the grid, and the builder's own memory is the arena's.
        unsafe {
            let arena = (&raw mut self.arena).cast();
            let allocator = sys::CreateForwardedTileCacheAlloc(arena, Some(reset), Some(allocate), Some(release));
            let allocator = Owned::new(allocator, sys::DeleteTileCacheAlloc)?;
            let mut header =
                sys::dtTileCacheLayerHeader { width: grid.size.x as u8, height: rows as u8, ..std::mem::zeroed() };
            let mut layer = sys::dtTileCacheLayer {
                header: &mut header,
                regCount: 0,
                heights: heights.as_mut_ptr(),
                areas: areas.as_mut_ptr(),
                cons: connections.as_mut_ptr(),
                regs: regions.as_mut_ptr(),
            };
            let (mut outlines, mut mesh) = (std::mem::zeroed(), std::mem::zeroed::<sys::dtTileCachePolyMesh>());
            check(sys::dtBuildTileCacheRegions(allocator.get(), &mut layer, self.climb), "Detour's regions")?;
            check(
                sys::dtBuildTileCacheContours(allocator.get(), &mut layer, self.climb, MAX_EDGE_ERROR, &mut outlines),
                "Detour's outlines",
            )?;
            check(sys::dtBuildTileCachePolyMesh(allocator.get(), &mut outlines, &mut mesh), "Detour's polygons")?;
            tile.append(
                grid.corner,
                std::slice::from_raw_parts(mesh.verts.cast(), mesh.nverts as usize),
                std::slice::from_raw_parts(mesh.polys.cast(), mesh.npolys as usize),
                std::slice::from_raw_parts(mesh.areas, mesh.npolys as usize),
            )
        }
    }
}

impl TilePolygons {
    fn append(
        &mut self,
        corner: IVec3,
        vertices: &[[u16; 3]],
        polygons: &[[[u16; MAX_CORNERS]; 2]],
        areas: &[u8],
    ) -> Result<(), RecastError> {
        let (first_vertex, first_polygon) = (self.vertices.len(), self.polygons.len());
        let is_sound = |[corners, beyond]: &[[u16; MAX_CORNERS]; 2]| {
            corners[2] != NO_INDEX
                && corners.iter().all(|&corner| corner == NO_INDEX || usize::from(corner) < vertices.len())
                && beyond.iter().all(|&other| other & PORTAL_BIT != 0 || usize::from(other) < polygons.len())
        };
        let fits = (first_vertex + vertices.len()).max(first_polygon + polygons.len()) < usize::from(PORTAL_BIT) - 1;
        if !fits || !polygons.iter().all(is_sound) {
            return Err(RecastError("a Detour tile"));
        }
        let offset = [corner.x, corner.z + HEIGHT_OFFSET, corner.y];
        self.vertices
            .extend(vertices.iter().map(|vertex| [0, 1, 2].map(|axis| vertex[axis].wrapping_add(offset[axis] as u16))));
        let shifted =
            |first: usize| move |index: u16| if index & PORTAL_BIT == 0 { index + first as u16 } else { index };
        self.polygons.extend(
            polygons
                .iter()
                .map(|[corners, beyond]| [corners.map(shifted(first_vertex)), beyond.map(shifted(first_polygon))]),
        );
        self.areas.extend(areas);
        Ok(())
    }
}
