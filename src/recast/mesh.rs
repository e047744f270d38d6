//! Detour's navigation mesh, and the queries on it that need no search.

use super::polygons::{HEIGHT_OFFSET, MAX_CORNERS, TilePolygons};
use super::{CELL_HEIGHT, CELL_SIZE, Owned, RecastError, TILE_SIZE, check, from_recast, to_recast};
use glam::{IVec2, Vec3};
use recastnavigation_sys as sys;
use std::ptr::null_mut;

/// The fields of a 64-bit reference, from the lowest.
const POLYGON_BITS: u32 = 20;
const TILE_BITS: u32 = 28;
const NO_LINK: u32 = u32::MAX;
const INSIDE_TILE: u8 = 0xff;
const MAX_RAY_POLYGONS: usize = 128;

/// Names a polygon until its tile is rebuilt.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[repr(transparent)]
pub struct PolyRef(u64);

impl PolyRef {
    /// Which of the mesh's tile slots it is in.
    pub fn slot(self) -> usize {
        (self.0 >> POLYGON_BITS & ((1 << TILE_BITS) - 1)) as usize
    }

    pub fn index(self) -> usize {
        (self.0 & ((1 << POLYGON_BITS) - 1)) as usize
    }

    /// Another polygon of the same tile.
    pub fn sibling(self, index: usize) -> Self {
        Self(self.0 - self.index() as u64 + index as u64)
    }
}

/// The stretch of an edge that leads to another polygon.
#[derive(Debug, Clone, Copy)]
pub struct Portal {
    pub to: PolyRef,
    pub edge: usize,
    pub ends: [Vec3; 2],
}

/// A view of one polygon. Its corners run clockwise seen from above, and their heights are rough.
#[derive(Clone, Copy)]
pub struct Polygon<'a> {
    tile: &'a sys::dtMeshTile,
    polygon: &'a sys::dtPoly,
}

impl<'a> Polygon<'a> {
    /// The one after the last is the first.
    fn corner(self, index: usize) -> Vec3 {
        let vertex = usize::from(self.polygon.verts[if index < self.polygon.vertCount.into() { index } else { 0 }]);
        // SAFETY: corners were checked against the vertex count before the tile was made.
        from_recast(unsafe { self.tile.verts.add(vertex * 3).cast::<[f32; 3]>().read() })
    }

    pub fn corners(self) -> impl Iterator<Item = Vec3> + use<'a> {
        (0..self.polygon.vertCount.into()).map(move |index| self.corner(index))
    }

    pub fn edges(self) -> impl Iterator<Item = [Vec3; 2]> + use<'a> {
        (0..self.polygon.vertCount.into()).map(move |index| [self.corner(index), self.corner(index + 1)])
    }

    pub fn portals(self) -> impl Iterator<Item = Portal> + use<'a> {
        let link_at = move |index: u32| {
            // SAFETY: Detour keeps every index of a polygon's list inside the tile's links. It aligns them to only 4.
            (index != NO_LINK).then(|| unsafe { self.tile.links.add(index as usize).read_unaligned() })
        };
        std::iter::successors(link_at(self.polygon.firstLink), move |link| link_at(link.next)).map(move |link| {
            let edge = usize::from(link.edge);
            let (from, to) = (self.corner(edge), self.corner(edge + 1));
            let shares = if link.side == INSIDE_TILE && link.bmax == 0 { [0, u8::MAX] } else { [link.bmin, link.bmax] };
            Portal { to: PolyRef(link.ref_), edge, ends: shares.map(|share| from.lerp(to, f32::from(share) / 255.0)) }
        })
    }
}

pub struct DetourMesh {
    // Declared first, so that it is freed before the mesh that it points to.
    query: Owned<sys::dtNavMeshQuery>,
    mesh: Owned<sys::dtNavMesh>,
    filter: sys::dtQueryFilter,
    /// The highest step, in units.
    climb: f32,
}

// SAFETY: Detour has no state of a thread's own, and this value owns both objects.
unsafe impl Send for DetourMesh {}
// SAFETY: the queries behind `&self` only read. None of them uses the query's node pools.
unsafe impl Sync for DetourMesh {}

impl DetourMesh {
    pub fn new(max_tiles: usize, climb: f32) -> Result<Self, RecastError> {
        let max_tiles = i32::try_from(max_tiles.max(1)).map_err(|_| RecastError("a Detour mesh"))?;
        let settings = sys::dtNavMeshParams {
            orig: [0.0; 3],
            tileWidth: TILE_SIZE,
            tileHeight: TILE_SIZE,
            maxTiles: max_tiles,
            maxPolys: 1 << 15,
        };
        let filter = sys::dtQueryFilter { m_areaCost: [1.0; 64], m_includeFlags: u16::MAX, m_excludeFlags: 0 };
        // SAFETY: each object is paired with its own release, and initialised before any other use.
        unsafe {
            let mesh = Owned::new(sys::dtAllocNavMesh(), sys::dtFreeNavMesh)?;
            let query = Owned::new(sys::dtAllocNavMeshQuery(), sys::dtFreeNavMeshQuery)?;
            check(sys::dtNavMesh_init(mesh.get(), &settings), "a Detour mesh")?;
            check(sys::dtNavMeshQuery_init(query.get(), mesh.get(), 64), "a Detour query")?;
            Ok(Self { query, mesh, filter, climb })
        }
    }

    pub fn remove_tile(&mut self, at: IVec2, level: u8) -> Result<(), RecastError> {
        // SAFETY: the reference is the mesh's own, and nothing borrows the tile while `self` is borrowed mutably.
        unsafe {
            match sys::dtNavMesh_getTileRefAt(self.mesh.get(), at.x, at.y, level.into()) {
                0 => Ok(()),
                old => check(sys::dtNavMesh_removeTile(self.mesh.get(), old, null_mut(), null_mut()), "a Detour mesh"),
            }
        }
    }

    /// Adds one level of a tile, and returns its first polygon if it has any.
    pub fn add_tile(&mut self, at: IVec2, level: u8, polygons: &TilePolygons) -> Result<Option<PolyRef>, RecastError> {
        let mesh = self.mesh.get();
        let (flags, areas) = (vec![1_u16; polygons.areas.len()], vec![0_u8; polygons.areas.len()]);
        let corner = (at.as_vec2() * TILE_SIZE).extend(-HEIGHT_OFFSET as f32 * CELL_HEIGHT);
        // SAFETY: all zeros is valid for the settings. `TilePolygons` holds only checked indices, its arrays outlive
        // the call that copies them, and the new data is either given to the mesh or freed.
        unsafe {
            if polygons.polygons.is_empty() {
                return Ok(None);
            }
            let mut settings = sys::dtNavMeshCreateParams {
                verts: polygons.vertices.as_ptr().cast(),
                vertCount: polygons.vertices.len() as i32,
                polys: polygons.polygons.as_ptr().cast(),
                polyFlags: flags.as_ptr(),
                polyAreas: areas.as_ptr(),
                polyCount: polygons.polygons.len() as i32,
                nvp: MAX_CORNERS as i32,
                tileX: at.x,
                tileY: at.y,
                tileLayer: level.into(),
                bmin: to_recast(corner),
                bmax: to_recast((corner + TILE_SIZE).with_z(-corner.z)),
                // Detour joins tile edges that are within twice this, and floors are at least 36 units apart.
                walkableClimb: self.climb.min(17.0),
                cs: CELL_SIZE,
                ch: CELL_HEIGHT,
                ..std::mem::zeroed()
            };
            let (mut data, mut size, mut tile) = (null_mut(), 0, 0);
            if !sys::dtCreateNavMeshData(&mut settings, &mut data, &mut size) {
                return Err(RecastError("a Detour tile"));
            }
            let added =
                sys::dtNavMesh_addTile(mesh, data, size, sys::dtTileFlags_DT_TILE_FREE_DATA as i32, 0, &mut tile);
            check(added, "a Detour mesh").inspect_err(|_| sys::dtFree(data.cast()))?;
            Ok(Some(PolyRef(tile)))
        }
    }

    /// `None` for a reference from before its tile was rebuilt.
    pub fn polygon(&self, reference: PolyRef) -> Option<Polygon<'_>> {
        let (mut tile, mut polygon) = (std::ptr::null(), std::ptr::null());
        // SAFETY: Detour checks the reference, and on success points into a tile that lasts while `self` is borrowed.
        unsafe {
            check(sys::dtNavMesh_getTileAndPolyByRef(self.mesh.get(), reference.0, &mut tile, &mut polygon), "")
                .ok()?;
            Some(Polygon { tile: &*tile, polygon: &*polygon })
        }
    }

    /// Walks in a straight line, seen from above, and returns the share of the way that is on the mesh.
    /// `crossed` is given the polygons on the way.
    pub fn walk_straight(&self, start: PolyRef, from: Vec3, to: Vec3, crossed: impl FnOnce(&[PolyRef])) -> f32 {
        let mut path = [PolyRef(0); MAX_RAY_POLYGONS];
        let (mut share, mut normal, mut count) = (0.0, [0.0; 3], 0);
        let (from, to) = (to_recast(from), to_recast(to));
        // SAFETY: Detour checks the reference and the points, and writes at most `path.len()` references.
        let status = unsafe {
            let (query, room) = (self.query.get(), path.len() as i32);
            sys::dtNavMeshQuery_raycast(
                query,
                start.0,
                from.as_ptr(),
                to.as_ptr(),
                &self.filter,
                &mut share,
                normal.as_mut_ptr(),
                path.as_mut_ptr().cast(),
                &mut count,
                room,
            )
        };
        crossed(&path[..count as usize]);
        if status == sys::DT_SUCCESS { share.min(1.0) } else { 0.0 }
    }

    /// The shortest line through a corridor: each corner, with the polygon that is entered there.
    pub fn pull_string(&self, from: Vec3, to: Vec3, corridor: &[PolyRef]) -> Vec<(Vec3, PolyRef)> {
        let room = corridor.len() + 2;
        let (mut points, mut entered, mut count) = (vec![[0.0; 3]; room], vec![PolyRef(0); room], 0);
        let (from, to) = (to_recast(from), to_recast(to));
        // SAFETY: Detour checks the references and the points, and both outputs have room for `room` corners.
        unsafe {
            sys::dtNavMeshQuery_findStraightPath(
                self.query.get(),
                from.as_ptr(),
                to.as_ptr(),
                corridor.as_ptr().cast(),
                corridor.len() as i32,
                points.as_mut_ptr().cast(),
                null_mut(),
                entered.as_mut_ptr().cast(),
                &mut count,
                room as i32,
                0,
            );
        }
        points.into_iter().map(from_recast).zip(entered).take(count as usize).collect()
    }
}
