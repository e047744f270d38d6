//! The tile cache: floor as grids of cells, from which a tile's polygons can be built at any time.

use crate::map::Need;
use crate::recast::{CELL_HEIGHT, CELL_SIZE, TILE_CELLS, TILE_SIZE};
use glam::{I16Vec2, IVec2, IVec3, Vec2};

bitflags::bitflags! {
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
    pub struct Terrain: u16 {
        /// Too low to stand.
        const CROUCH = 1;
        /// Deep enough to swim: the surface of water, or its bed.
        const WATER = 1 << 1;
        /// With the head under water.
        const SUBMERGED = 1 << 2;
        const HURTS = 1 << 3;
        const AVOID = 1 << 4;
        const PRECISE = 1 << 5;
        const CLIFF = 1 << 6;
        /// The floor is the top of the mover that the surface needs.
        const ON_MOVER = 1 << 7;
        /// Under a prop that can be shoved, climbed or broken.
        const PROP = 1 << 8;
        /// In or beside a hazard that is switched. It gives the hazard polygons of its own, for a route to go round.
        const SWITCHED = 1 << 9;
    }
}

impl Terrain {
    /// Whether one can run and jump here, as far as the bake can tell.
    pub(crate) fn is_dry_and_open(self) -> bool {
        (Self::PRECISE | Self::CLIFF | Self::SWITCHED).contains(self)
    }

    /// Whether a slip here is a fall.
    pub fn is_marked(self) -> bool {
        self.intersects(Self::PRECISE | Self::CLIFF)
    }
}

/// What a piece of floor is like.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Surface {
    pub terrain: Terrain,
    pub need: Option<Need>,
    /// What a conveyor or a push trigger adds to a player's velocity, in units a second.
    pub drift: I16Vec2,
}

/// `floor` is a call into the C library on the processors that the plugin is built for.
fn round_down(point: Vec2) -> IVec2 {
    let truncated = point.as_ivec2();
    truncated.saturating_sub(IVec2::from(truncated.as_vec2().cmpgt(point)))
}

pub fn cell_of(point: Vec2) -> IVec2 {
    round_down(point / CELL_SIZE)
}

pub fn cell_centre(cell: IVec2) -> Vec2 {
    (cell.as_vec2() + 0.5) * CELL_SIZE
}

pub fn tile_of(point: Vec2) -> IVec2 {
    round_down(point / TILE_SIZE)
}

/// Connected floor within one tile, nowhere over itself. Heights are those of the feet.
#[derive(Debug, Clone, PartialEq)]
pub struct Layer {
    /// Its first cell within the tile, and the height that zero stands for, in steps of `CELL_HEIGHT`.
    pub corner: IVec3,
    pub size: IVec2,
    /// Above zero only where connected floor passes over itself within the tile.
    pub level: u8,
    pub heights: Vec<u8>,
    /// Zero for no floor; otherwise one more than an index into `surfaces`.
    pub areas: Vec<u8>,
    pub portals: Vec<u8>,
    pub surfaces: Vec<Surface>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Tile {
    pub at: IVec2,
    pub layers: Vec<Layer>,
}

impl Tile {
    pub(super) fn levels(&self) -> std::ops::Range<u8> {
        0..self.layers.iter().map(|layer| layer.level + 1).max().unwrap_or(0)
    }
}

impl Layer {
    /// The value that stands for a surface in `areas`. `None` if the layer has no room for another.
    pub fn area_of(&mut self, surface: Surface) -> Option<u8> {
        let index = self.surfaces.iter().position(|&known| known == surface).unwrap_or(self.surfaces.len());
        let area = u8::try_from(index + 1).ok()?;
        self.surfaces.resize(self.surfaces.len().max(index + 1), surface);
        Some(area)
    }

    pub(super) fn height_of(&self, cell: IVec2) -> Option<f32> {
        let inside = cell.cmpge(IVec2::ZERO).all() && cell.cmplt(self.size).all();
        let index = inside.then(|| (cell.x + cell.y * self.size.x) as usize).filter(|&index| self.areas[index] != 0)?;
        Some(self.in_units(self.heights[index]))
    }

    fn in_units(&self, height: u8) -> f32 {
        (self.corner.z + i32::from(height)) as f32 * CELL_HEIGHT
    }

    /// The height of all its floor, if that is level.
    pub(super) fn level_height(&self) -> Option<f32> {
        let mut heights =
            self.heights.iter().zip(&self.areas).filter(|&(_, &area)| area != 0).map(|(&height, _)| height);
        let first = heights.next()?;
        heights.all(|height| height == first).then(|| self.in_units(first))
    }

    /// The height at a point in or just beside the layer, which is in the tile `tile`.
    pub(super) fn height_near(&self, tile: IVec2, point: Vec2) -> Option<f32> {
        let cell = cell_of(point) - tile * TILE_CELLS - self.corner.truncate();
        let ring = |radius: i32| {
            let offsets = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)];
            offsets.into_iter().find_map(|offset| self.height_of(cell + IVec2::from(offset) * radius))
        };
        self.height_of(cell).or_else(|| ring(1)).or_else(|| ring(2))
    }
}
