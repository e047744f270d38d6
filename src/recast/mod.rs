//! Owning wrappers over Recast and Detour. They use GoldSrc's axes outside and Recast's, where y is up, inside.

mod layers;
mod mesh;
mod polygons;

pub use layers::{Span, split_into_layers};
pub use mesh::{DetourMesh, PolyRef, Polygon, Portal};
pub use polygons::{Grid, PolygonBuilder, TilePolygons};

use glam::{IVec2, Vec3};

/// The side of a cell, and one step of a stored height, in units.
pub const CELL_SIZE: f32 = 4.0;
pub const CELL_HEIGHT: f32 = 2.0;
pub const TILE_CELLS: i32 = 36;
pub const TILE_SIZE: f32 = TILE_CELLS as f32 * CELL_SIZE;
/// A cell's neighbours, in the order of the bits of a portal mask.
pub const SIDES: [IVec2; 4] = [IVec2::NEG_X, IVec2::Y, IVec2::X, IVec2::NEG_Y];
/// Detour joins a tile to at most this many in each neighbouring column.
pub const MAX_LEVELS: u8 = 32;

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("the floor is too intricate for {0}")]
pub struct RecastError(pub &'static str);

fn to_recast(point: Vec3) -> [f32; 3] {
    [point.x, point.z, point.y]
}

fn from_recast([x, up, y]: [f32; 3]) -> Vec3 {
    Vec3::new(x, y, up)
}

fn check(status: recastnavigation_sys::dtStatus, stage: &'static str) -> Result<(), RecastError> {
    if status & recastnavigation_sys::DT_FAILURE == 0 { Ok(()) } else { Err(RecastError(stage)) }
}

/// An object of the C++ libraries, with the function that frees it.
struct Owned<T> {
    pointer: std::ptr::NonNull<T>,
    free: unsafe extern "C" fn(*mut T),
}

impl<T> Owned<T> {
    /// # Safety
    /// `pointer` is null, or a new object that `free` releases.
    unsafe fn new(pointer: *mut T, free: unsafe extern "C" fn(*mut T)) -> Result<Self, RecastError> {
        Ok(Self { pointer: std::ptr::NonNull::new(pointer).ok_or(RecastError("the memory that is free"))?, free })
    }

    fn get(&self) -> *mut T {
        self.pointer.as_ptr()
    }
}

impl<T> Drop for Owned<T> {
    fn drop(&mut self) {
        // SAFETY: `new` pairs the object with its own `free`, and this runs once.
        unsafe { (self.free)(self.get()) }
    }
}
