//! The floor of one hull, tile by tile.
//!
//! A clip hull is the map already grown by the player's box, so its upward faces are exactly where a player can
//! stand. They are sampled on a grid, judged, joined, trimmed back from ledges, and stored as layers.

mod field;
mod judge;
mod layering;
mod ledges;
mod raster;
mod source;

use super::{BakeError, Job, Recipe};
use crate::map::{Bounds, Brush, Floor, Hull, Machinery, Map, Need, Operation, Shape};
use crate::nav::{Additions, Tile, tile_of};
use crate::recast::{CELL_SIZE, TILE_SIZE};
use glam::{IVec2, Vec3};
use source::{BORDER_CELLS, FLOAT_DEPTH, Source, Support, taller};
use std::collections::BTreeMap;

/// A map 8,192 units a side has 3,249 tiles.
const MAX_TILES: usize = 60_000;
const MAX_SOURCES: usize = 500_000;
const MAX_SOURCES_IN_TILES: usize = 4_000_000;

/// Each placed model that can carry a player.
fn supports(map: &Map) -> Vec<(Brush, Support)> {
    let (layout, world) = (&map.layout, Brush::world(&map.bsp));
    let mut supports = vec![(world, Support::World), (world, Support::Water)];
    supports.extend(layout.liquids.iter().map(|&(brush, _)| (brush, Support::Water)));
    supports.extend(layout.fixed.iter().filter_map(|solid| match solid.shape {
        Shape::Brush(brush) => Some((brush, Support::Fixed(solid.conveyor))),
        Shape::Box(_) => None,
    }));
    for (id, mover) in layout.mover_ids().zip(&layout.movers) {
        // A hatch that opens when it is stepped on is no floor, where a lift that starts is one.
        let first_pose = u8::from(mover.own_operation() == Some(Operation::Touch) && !mover.is_lift());
        let poses = mover.pose_numbers().skip(first_pose.into());
        supports.extend(poses.filter_map(|pose| Some((*mover.brush(pose)?, Support::Mover(Need { mover: id, pose })))));
    }
    supports
}

fn sources_of(map: &Map, hull: Hull, brush: &Brush, support: Support) -> Option<Vec<Source>> {
    let (floors, to_feet) = match support {
        Support::Water => (map.bsp.liquid_surfaces(brush), taller(hull).lift() + Vec3::Z * FLOAT_DEPTH),
        _ => (map.bsp.floors(brush, hull), hull.lift()),
    };
    let lowered =
        |floor: Floor| Floor { corners: floor.corners.iter().map(|&corner| corner - to_feet).collect(), ..floor };
    Some(floors?.into_iter().map(|floor| Source { floor: lowered(floor), support }).collect())
}

pub(super) fn bake_tiles(map: &Map, recipe: &Recipe, hull: Hull, job: &Job) -> Result<Vec<Tile>, BakeError> {
    let mut sources = Vec::new();
    for (brush, support) in supports(map) {
        job.check()?;
        sources.extend(sources_of(map, hull, &brush, support).ok_or(BakeError::TooLarge)?);
        if sources.len() > MAX_SOURCES {
            return Err(BakeError::TooLarge);
        }
    }
    let mut by_tile: BTreeMap<(i32, i32), Vec<&Source>> = BTreeMap::new();
    let mut entries = 0;
    for source in &sources {
        let bounds =
            Bounds::of(source.floor.corners.iter().copied()).grown(Vec3::splat(BORDER_CELLS as f32 * CELL_SIZE));
        let (low, high) = (tile_of(bounds.min.truncate()), tile_of(bounds.max.truncate()));
        for at in (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| (y, x))) {
            by_tile.entry(at).or_default().push(source);
            entries += 1;
            if by_tile.len() > MAX_TILES || entries > MAX_SOURCES_IN_TILES {
                return Err(BakeError::TooLarge);
            }
        }
    }
    let (scene, machinery, dangers) = (map.fixed_scene(), Machinery::of(map), Additions::of(map).dangers);
    let grounds = judge::Grounds { map, recipe, scene, machinery, dangers };
    let tiles = job.map_owned(by_tile.into_iter().collect(), |((y, x), sources)| {
        let at = IVec2::new(x, y);
        let judge = judge::Judge::new(&grounds, hull, at);
        let mut field = raster::sample(at, &sources, &judge);
        field.join(&judge);
        field.trim(&judge);
        layering::layers(&field, recipe.rules.step_size)
            .map(|layers| Tile { at, layers })
            .map_err(|cause| BakeError::Tile { near: (at.as_vec2() + 0.5) * TILE_SIZE, cause })
    })?;
    Ok(tiles.into_iter().filter(|tile| !tile.layers.is_empty()).collect())
}
