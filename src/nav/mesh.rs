//! The polygons of one hull's floor, with the true heights that Detour's cached tiles lack.

use super::{Surface, Tile, tile_of};
use crate::map::{Bounds, Hull, nearest_on_segment};
use crate::recast::{
    CELL_HEIGHT, DetourMesh, Grid, PolyRef, Polygon, PolygonBuilder, Portal, RecastError, TilePolygons,
};
use glam::{IVec2, Vec2, Vec3};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::sync::{Arc, OnceLock};

/// Points are kept this far inside a polygon, in units, so that a ray can start from them.
const EDGE_MARGIN: f32 = 0.05;

/// A point on the mesh, at the height of the feet.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Spot {
    pub poly: PolyRef,
    pub point: Vec3,
}

struct PolyFacts {
    surface: Surface,
    layer: usize,
    bounds: Bounds,
    centre: Vec3,
    /// Whether it is all at the centre's height, which spares reading the layer.
    is_level: bool,
    /// Seen from above. A copy of Detour's, which would take several more reads of far-off memory.
    outline: SmallVec<[Vec2; 6]>,
}

/// What the builder made of one level of a tile.
struct Built {
    level: u8,
    polygons: TilePolygons,
    /// For each polygon, its layer and the height of that if it is level.
    layer_of: Vec<(usize, Option<f32>)>,
}

/// One level of a tile, as it stands in Detour.
struct Slot {
    tile: usize,
    first: PolyRef,
    polys: Vec<PolyFacts>,
    built: Arc<Built>,
    /// Detour's, side by side, from when they are first needed until a tile beside this one changes.
    portals: OnceLock<Portals>,
}

struct Portals {
    all: Vec<Portal>,
    /// Where each polygon's begin, and last where they all end.
    starts: Vec<u32>,
}

pub struct Mesh {
    /// The smallest hull that the floor is for.
    pub hull: Hull,
    /// As they were baked. Copies share them.
    tiles: Arc<Vec<Tile>>,
    /// Those that have been replaced, by their indices, and all as they are now if that has been asked for.
    replacements: FxHashMap<usize, Tile>,
    current: OnceLock<Vec<Tile>>,
    detour: DetourMesh,
    /// By Detour's own numbering. One that is not in use has no polygons.
    slots: Vec<Slot>,
    /// Each tile's index in `tiles`, and its slots.
    columns: FxHashMap<IVec2, (usize, Vec<usize>)>,
}

impl Mesh {
    /// The highest step between joined cells, in steps of `CELL_HEIGHT`.
    pub fn climb_cells(step_size: f32) -> i32 {
        (step_size / CELL_HEIGHT).ceil() as i32
    }

    pub fn new(hull: Hull, tiles: Vec<Tile>, step_size: f32) -> Result<Self, RecastError> {
        Self::new_while(hull, tiles, step_size, &|| true)
    }

    /// Leaves the remaining tiles unbuilt once the mesh is no longer wanted.
    pub(crate) fn new_while(
        hull: Hull,
        tiles: Vec<Tile>,
        step_size: f32,
        is_wanted: &dyn Fn() -> bool,
    ) -> Result<Self, RecastError> {
        let detour = DetourMesh::new(tiles.iter().map(|tile| tile.levels().len()).sum(), step_size)?;
        let (replacements, current, slots, columns) = Default::default();
        let mut mesh = Self { hull, tiles: Arc::new(tiles), replacements, current, detour, slots, columns };
        let mut builder = PolygonBuilder::new(Self::climb_cells(step_size));
        (0..mesh.tiles.len()).take_while(|_| is_wanted()).try_for_each(|tile| mesh.build_tile(tile, &mut builder))?;
        Ok(mesh)
    }

    /// A copy to change. It reuses the polygons, as building them is most of what a mesh costs.
    pub(super) fn duplicate(&self, step_size: f32) -> Result<Self, RecastError> {
        let detour = DetourMesh::new(self.tiles.iter().map(|tile| tile.levels().len()).sum(), step_size)?;
        let columns = self.columns.iter().map(|(&at, &(tile, _))| (at, (tile, Vec::new()))).collect();
        let (tiles, replacements, (current, slots)) =
            (self.tiles.clone(), self.replacements.clone(), Default::default());
        let mut copy = Self { hull: self.hull, tiles, replacements, current, detour, slots, columns };
        for slot in self.slots.iter().filter(|slot| !slot.polys.is_empty()) {
            copy.add_level(slot.tile, slot.built.clone())?;
        }
        Ok(copy)
    }

    pub fn tile_at(&self, at: IVec2) -> Option<&Tile> {
        self.columns.get(&at).map(|&(tile, _)| self.tile(tile))
    }

    fn tile(&self, index: usize) -> &Tile {
        self.replacements.get(&index).unwrap_or(&self.tiles[index])
    }

    /// Puts a tile in the place of one that has the same levels. Every reference into the old one goes out of date.
    pub(super) fn replace_tile(&mut self, tile: Tile, builder: &mut PolygonBuilder) -> Result<(), RecastError> {
        let &(index, _) = self.columns.get(&tile.at).ok_or(RecastError("a tile"))?;
        self.replacements.insert(index, tile);
        self.current.take();
        self.build_tile(index, builder)
    }

    fn build_tile(&mut self, index: usize, builder: &mut PolygonBuilder) -> Result<(), RecastError> {
        #[cfg(test)]
        crate::work::count(crate::work::TILE);
        let (at, levels) = (self.tiles[index].at, self.tiles[index].levels());
        for slot in self.columns.insert(at, (index, Vec::new())).into_iter().flat_map(|(_, slots)| slots) {
            self.slots[slot].polys.clear();
        }
        for (_, slots) in
            [IVec2::X, IVec2::Y, -IVec2::X, -IVec2::Y].iter().filter_map(|&way| self.columns.get(&(at + way)))
        {
            slots.iter().for_each(|&slot| self.slots[slot].portals = OnceLock::new());
        }
        levels.clone().try_for_each(|level| self.detour.remove_tile(at, level))?;
        levels.into_iter().try_for_each(|level| self.build_level(index, level, builder))
    }

    /// All the layers of a level go into one Detour tile, because Detour joins only 32 tiles of a column.
    fn build_level(&mut self, tile_index: usize, level: u8, builder: &mut PolygonBuilder) -> Result<(), RecastError> {
        let tile = self.tile(tile_index);
        let (mut polygons, mut layer_of) = (TilePolygons::default(), Vec::new());
        for (index, layer) in tile.layers.iter().enumerate().filter(|(_, layer)| layer.level == level) {
            let grid = Grid {
                corner: layer.corner,
                size: layer.size,
                heights: &layer.heights,
                areas: &layer.areas,
                portals: &layer.portals,
            };
            builder.add(&grid, &mut polygons)?;
            layer_of.resize(polygons.areas.len(), (index, layer.level_height()));
        }
        self.add_level(tile_index, Arc::new(Built { level, polygons, layer_of }))
    }

    fn add_level(&mut self, tile_index: usize, built: Arc<Built>) -> Result<(), RecastError> {
        let (at, Built { level, polygons, layer_of }) = (self.tiles[tile_index].at, &*built);
        let Some(first) = self.detour.add_tile(at, *level, polygons)? else { return Ok(()) };
        let tile = self.tile(tile_index);
        let facts = |(index, (&area, (layer_index, level_height))): (usize, (&u8, (usize, Option<f32>)))| {
            let (layer, polygon) = (&tile.layers[layer_index], self.detour.polygon(first.sibling(index))?);
            let centre = polygon.corners().sum::<Vec3>() / polygon.corners().count() as f32;
            let height = layer.height_near(tile.at, centre.truncate()).unwrap_or(centre.z);
            Some(PolyFacts {
                surface: *layer.surfaces.get(usize::from(area).checked_sub(1)?)?,
                layer: layer_index,
                bounds: Bounds::of(polygon.corners()),
                centre: centre.with_z(height),
                outline: polygon.corners().map(Vec3::truncate).collect(),
                is_level: level_height == Some(height),
            })
        };
        let polys = polygons.areas.iter().zip(layer_of.iter().copied()).enumerate().map(facts).collect::<Option<_>>();
        let slot = Slot {
            tile: tile_index,
            first,
            polys: polys.ok_or(RecastError("a tile"))?,
            built,
            portals: OnceLock::new(),
        };
        self.columns.entry(at).or_default().1.push(first.slot());
        // Detour hands out the slot that was freed last, or else the first that was never used.
        match self.slots.get_mut(first.slot()) {
            Some(old) => *old = slot,
            None => self.slots.push(slot),
        }
        Ok(())
    }

    pub fn tiles(&self) -> &[Tile] {
        if self.replacements.is_empty() {
            return &self.tiles;
        }
        self.current.get_or_init(|| (0..self.tiles.len()).map(|index| self.tile(index).clone()).collect())
    }

    /// The tiles without the layers that have no wanted polygon.
    pub fn into_tiles_with(self, wanted: impl Fn(PolyRef) -> bool) -> Vec<Tile> {
        let mut kept: Vec<Vec<bool>> = self.tiles.iter().map(|tile| vec![false; tile.layers.len()]).collect();
        for poly in self.polys().filter(|&poly| wanted(poly)) {
            kept[self.slots[poly.slot()].tile][self.facts(poly).layer] = true;
        }
        let mut tiles = self.tiles().to_vec();
        for (tile, kept) in tiles.iter_mut().zip(kept) {
            let mut kept = kept.into_iter();
            tile.layers.retain(|_| kept.next() == Some(true));
        }
        tiles.retain(|tile| !tile.layers.is_empty());
        tiles
    }

    fn facts(&self, poly: PolyRef) -> &PolyFacts {
        &self.slots[poly.slot()].polys[poly.index()]
    }

    fn polys_of(slot: &Slot) -> impl Iterator<Item = PolyRef> {
        (0..slot.polys.len()).map(|index| slot.first.sibling(index))
    }

    pub fn polys(&self) -> impl Iterator<Item = PolyRef> {
        self.slots.iter().flat_map(Self::polys_of)
    }

    /// The polygons whose boxes touch `bounds`, seen from above.
    pub fn polys_near(&self, bounds: Bounds) -> impl Iterator<Item = PolyRef> {
        let (low, high) = (tile_of(bounds.min.truncate()), tile_of(bounds.max.truncate()));
        let column = bounds.grown(Vec3::Z * f32::MAX);
        (low.y..=high.y)
            .flat_map(move |y| (low.x..=high.x).filter_map(move |x| self.columns.get(&IVec2::new(x, y))))
            .flat_map(|(_, slots)| slots.iter().flat_map(|&slot| Self::polys_of(&self.slots[slot])))
            .filter(move |&poly| self.facts(poly).bounds.touches(column))
    }

    /// False for a polygon of a tile that has since been rebuilt.
    pub fn has(&self, poly: PolyRef) -> bool {
        let slot = self.slots.get(poly.slot());
        slot.is_some_and(|slot| poly.index() < slot.polys.len() && slot.first.sibling(poly.index()) == poly)
    }

    /// The same spot after its tile may have been rebuilt, or the nearest to it if a prop now stands there.
    pub fn find_again(&self, spot: Spot, reach: f32) -> Option<Spot> {
        self.nearest(spot.point, reach, -20.0..20.0)
    }

    pub fn corners(&self, poly: PolyRef) -> impl Iterator<Item = Vec3> {
        self.detour.polygon(poly).into_iter().flat_map(Polygon::corners)
    }

    pub fn edges(&self, poly: PolyRef) -> impl Iterator<Item = [Vec3; 2]> {
        self.detour.polygon(poly).into_iter().flat_map(Polygon::edges)
    }

    pub fn portals(&self, poly: PolyRef) -> impl Iterator<Item = Portal> {
        let portals = self.has(poly).then(|| {
            let slot = &self.slots[poly.slot()];
            let Portals { all, starts } = slot.portals.get_or_init(|| self.gather_the_portals(slot));
            &all[starts[poly.index()] as usize..starts[poly.index() + 1] as usize]
        });
        portals.unwrap_or_default().iter().copied()
    }

    fn gather_the_portals(&self, slot: &Slot) -> Portals {
        let (mut all, mut starts) = (Vec::new(), vec![0]);
        for poly in Self::polys_of(slot) {
            all.extend(self.detour.polygon(poly).into_iter().flat_map(Polygon::portals));
            starts.push(all.len() as u32);
        }
        all.shrink_to_fit();
        Portals { all, starts }
    }

    pub fn surface(&self, poly: PolyRef) -> Surface {
        self.facts(poly).surface
    }

    pub fn centre(&self, poly: PolyRef) -> Spot {
        Spot { poly, point: self.facts(poly).centre }
    }

    /// In square units, seen from above.
    pub fn area(&self, poly: PolyRef) -> f32 {
        let centre = self.facts(poly).centre;
        self.edges(poly).map(|[from, to]| (from - centre).cross(to - centre).z).sum::<f32>().abs() / 2.0
    }

    /// The point of `poly` that is nearest to `point`, seen from above.
    pub fn nearest_on(&self, poly: PolyRef, point: Vec2) -> Spot {
        let (slot, facts) = (&self.slots[poly.slot()], self.facts(poly));
        // A polygon is convex, so the nearest point is on an edge that has the point beyond it.
        let mut nearest = None::<Vec2>;
        for (index, &from) in facts.outline.iter().enumerate() {
            let to = *facts.outline.get(index + 1).unwrap_or(&facts.outline[0]);
            if (to - from).perp_dot(point - from) >= 0.0 {
                let candidate = nearest_on_segment(from.extend(0.0), to.extend(0.0), point.extend(0.0)).truncate();
                if nearest.is_none_or(|old| candidate.distance_squared(point) < old.distance_squared(point)) {
                    nearest = Some(candidate);
                }
            }
        }
        let flat = nearest.map_or(point, |edge| edge.move_towards(facts.centre.truncate(), EDGE_MARGIN));
        let tile = (!facts.is_level).then(|| self.tile(slot.tile));
        let height = tile.and_then(|tile| tile.layers[facts.layer].height_near(tile.at, flat));
        Spot { poly, point: flat.extend(height.unwrap_or(facts.centre.z)) }
    }

    /// A spot moved up to so many units towards the middle of its polygon.
    pub(crate) fn inwards(&self, spot: Spot, distance: f32) -> Spot {
        self.nearest_on(spot.poly, spot.point.move_towards(self.facts(spot.poly).centre, distance).truncate())
    }

    /// The nearest point of each polygon, where it is within `reach` sideways and `rise` above or below.
    pub fn spots_near(&self, point: Vec3, reach: f32, rise: std::ops::Range<f32>) -> impl Iterator<Item = Spot> {
        // Corner heights are rough, so the boxes only rule out floors that are far off.
        const ROUGHNESS: f32 = 96.0;
        let heights = point.z + rise.start..point.z + rise.end;
        let (low, high) = (heights.start - ROUGHNESS, heights.end + ROUGHNESS);
        self.polys_near(Bounds::around(if point.is_finite() { point } else { Vec3::splat(1e6) }, Vec3::splat(reach)))
            .filter(move |&poly| self.facts(poly).bounds.max.z >= low && self.facts(poly).bounds.min.z <= high)
            .map(move |poly| self.nearest_on(poly, point.truncate()))
            .filter(move |spot| {
                heights.contains(&spot.point.z) && spot.point.truncate().distance(point.truncate()) <= reach
            })
    }

    pub fn nearest(&self, point: Vec3, reach: f32, rise: std::ops::Range<f32>) -> Option<Spot> {
        /// Most points are on the mesh, and a spot that is this near spares the wide search. In units.
        const NEAR: f32 = 4.0;
        let distance = |spot: &Spot| spot.point.distance_squared(point);
        let within =
            |reach| self.spots_near(point, reach, rise.clone()).min_by(|a, b| distance(a).total_cmp(&distance(b)));
        let near = (reach > NEAR * 4.0).then(|| within(NEAR)).flatten();
        near.filter(|spot| distance(spot) < NEAR * NEAR).or_else(|| within(reach))
    }

    /// Walks straight towards `to` until the mesh ends, and gives the last spot and the share of the way.
    pub fn walk(&self, from: Spot, to: Vec2) -> (Spot, f32) {
        self.walk_over(from, to, |_| {})
    }

    /// The same, telling `crossed` each polygon on the way.
    pub fn walk_over(&self, from: Spot, to: Vec2, crossed: impl FnMut(PolyRef)) -> (Spot, f32) {
        let mut last = from.poly;
        let share = self.detour.walk_straight(from.poly, from.point, to.extend(from.point.z), |polys| {
            last = *polys.last().unwrap_or(&last);
            polys.iter().copied().for_each(crossed);
        });
        (self.nearest_on(last, from.point.truncate().lerp(to, share)), share)
    }

    /// Whether a straight walk from one spot ends at the other, and not on a floor above or below it.
    pub fn is_straight_walk(&self, from: Spot, to: Spot) -> bool {
        self.walk(from, to.point.truncate()).0.point.distance(to.point) < 6.0
    }

    pub(super) fn pull_string(&self, from: Spot, to: Spot, corridor: &[PolyRef]) -> Vec<Spot> {
        let corners = self.detour.pull_string(from.point, to.point, corridor);
        let inner = corners.get(1..corners.len().saturating_sub(1)).unwrap_or_default();
        [from]
            .into_iter()
            .chain(inner.iter().map(|&(point, poly)| self.nearest_on(poly, point.truncate())))
            .chain([to])
            .collect()
    }
}
