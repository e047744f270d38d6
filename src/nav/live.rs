//! A profile's mesh and links as they are now, with the props that are at rest built into their tiles.
//!
//! A tile is always built from its baked layers and the props on it, so the order of changes leaves no trace.

use super::{Graph, Layer, Link, LinkSet, Mesh, Surface, Terrain, cell_centre, cell_of, tile_of};
use crate::map::{Bounds, Bsp, Hull, Prop, Resistance, Shape};
use crate::recast::{CELL_SIZE, PolygonBuilder, RecastError, TILE_CELLS, TILE_SIZE};
use glam::{IVec2, Vec2, Vec3};
use std::collections::{BTreeMap, BTreeSet};

/// Nothing is built in that is wider than this, in units.
const MAX_PROP_SIZE: f32 = 4096.0;

pub struct LiveNav {
    mesh: Mesh,
    links: LinkSet,
    builder: PolygonBuilder,
    /// The largest that the profile has.
    hull: Hull,
    /// By whatever number the caller knows them.
    props: BTreeMap<usize, Prop>,
    out_of_date: BTreeSet<[i32; 2]>,
}

/// Paints the props of one tile on its layers.
struct Painter<'a> {
    bsp: &'a Bsp,
    props: Vec<&'a Prop>,
    /// Crouched, and standing.
    hulls: [Hull; 2],
    step: f32,
}

impl Painter<'_> {
    fn resistance_at(&self, hull: Hull, feet: Vec3) -> Option<Resistance> {
        self.props
            .iter()
            .filter(|prop| prop.solid.stops(self.bsp, hull, feet, self.step))
            .map(|prop| prop.resistance)
            .max()
    }

    /// What the props add to a cell, or `None` if they close it. It stays open if any of it is free, or a gap of 34
    /// units would be lost.
    fn terrain_at(&self, feet: Vec3) -> Option<Terrain> {
        let is_closed = |index: i32| {
            let offset = (Vec2::new((index % 3) as f32, (index / 3) as f32) - 1.0) * CELL_SIZE / 3.0;
            self.resistance_at(self.hulls[0], feet + offset.extend(0.0)) == Some(Resistance::Heavy)
        };
        // A box that stops two opposite samples stops all nine, and most closed cells are like that.
        let corner = Vec3::new(CELL_SIZE, CELL_SIZE, 0.0) / 3.0;
        let covers = |prop: &&Prop| {
            prop.resistance == Resistance::Heavy
                && matches!(prop.solid.shape, Shape::Box(_))
                && [feet - corner, feet + corner]
                    .into_iter()
                    .all(|sample| prop.solid.stops(self.bsp, self.hulls[0], sample, self.step))
        };
        if self.props.iter().any(covers) {
            return None;
        }
        match self.resistance_at(self.hulls[0], feet) {
            Some(Resistance::Heavy) => (!(0..9).all(is_closed)).then_some(Terrain::empty()),
            Some(Resistance::Breakable) => Some(Terrain::PROP | Terrain::AVOID),
            Some(Resistance::Light) => Some(Terrain::PROP),
            None if self.resistance_at(self.hulls[1], feet) == Some(Resistance::Heavy) => Some(Terrain::CROUCH),
            None => Some(Terrain::empty()),
        }
    }

    fn paint(&self, tile: IVec2, layer: &mut Layer) {
        let reach = self.props.iter().fold(Bounds::EMPTY, |all, prop| all.union(prop.solid.reach(self.hulls[1])));
        let first = tile * TILE_CELLS + layer.corner.truncate();
        let low = cell_of(reach.min.truncate()).clamp(first, first + layer.size) - first;
        let high = cell_of(reach.max.truncate()).clamp(first - 1, first + layer.size - 1) - first;
        for cell in (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| IVec2::new(x, y))) {
            let Some(height) = layer.height_of(cell) else { continue };
            let (index, feet) = ((cell.x + cell.y * layer.size.x) as usize, cell_centre(first + cell).extend(height));
            if !reach.contains(feet + self.hulls[1].lift()) {
                continue;
            }
            let baked = layer.surfaces[usize::from(layer.areas[index]) - 1];
            layer.areas[index] = match self.terrain_at(feet) {
                Some(terrain) => {
                    layer.area_of(Surface { terrain: baked.terrain | terrain, ..baked }).unwrap_or(layer.areas[index])
                }
                None => 0,
            };
        }
    }
}

impl LiveNav {
    /// A copy of a baked graph, with no props.
    pub fn new(baked: &Graph) -> Result<Self, RecastError> {
        let mesh = baked.mesh.duplicate(baked.rules.step_size)?;
        let links = LinkSet::attached(&mesh, baked.links.iter().map(|(_, link)| link.clone()).collect());
        let builder = PolygonBuilder::new(Mesh::climb_cells(baked.rules.step_size));
        Ok(Self {
            mesh,
            links,
            builder,
            hull: baked.body.standing,
            props: BTreeMap::new(),
            out_of_date: BTreeSet::new(),
        })
    }

    pub fn graph<'a>(&'a self, baked: &Graph<'a>) -> Graph<'a> {
        Graph { mesh: &self.mesh, links: &self.links, ..*baked }
    }

    /// Builds a prop in, moves it, or with `None` takes it out. The tiles follow in `rebuild`.
    pub fn set_prop(&mut self, id: usize, prop: Option<Prop>) {
        let prop = prop.filter(|prop| prop.solid.bounds().size().max_element() <= MAX_PROP_SIZE);
        let old = match prop {
            Some(prop) => self.props.insert(id, prop),
            None => self.props.remove(&id),
        };
        for bounds in [old, prop]
            .iter()
            .flatten()
            .filter(|_| old != prop)
            .map(|prop| prop.solid.reach(self.hull).grown(Vec3::splat(CELL_SIZE)))
        {
            let (low, high) = (tile_of(bounds.min.truncate()), tile_of(bounds.max.truncate()));
            self.out_of_date.extend((low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| [x, y])));
        }
    }

    /// Replaces the links between gates, which players build and destroy.
    pub fn set_gates(&mut self, gates: Vec<Link>) {
        self.links.set_gates(&self.mesh, gates);
    }

    pub fn prop_ids(&self) -> impl Iterator<Item = usize> {
        self.props.keys().copied()
    }

    pub fn is_up_to_date(&self) -> bool {
        self.out_of_date.is_empty()
    }

    /// Rebuilds one tile that is out of date, and says which. A tile that Detour refuses is left as it was baked.
    pub fn rebuild(&mut self, baked: &Graph) -> Option<IVec2> {
        let (at, tile) = std::iter::from_fn(|| self.out_of_date.pop_first())
            .find_map(|at| Some((at.into(), baked.mesh.tile_at(at.into())?)))?;
        let corner = IVec2::as_vec2(&at) * TILE_SIZE;
        let column = Bounds::new(corner.extend(f32::MIN), (corner + TILE_SIZE).extend(f32::MAX));
        let (bsp, step, hulls) = (&baked.map.bsp, baked.rules.step_size, [baked.body.crouched, baked.body.standing]);
        let painter = Painter {
            bsp,
            props: self.props.values().filter(|prop| prop.solid.reach(hulls[1]).touches(column)).collect(),
            hulls,
            step,
        };
        let mut painted = tile.clone();
        painted.layers.iter_mut().for_each(|layer| painter.paint(at, layer));
        if self.mesh.replace_tile(painted, &mut self.builder).is_err() {
            self.mesh.replace_tile(tile.clone(), &mut self.builder).ok()?;
        }
        let heavy = || self.props.values().filter(|prop| prop.resistance == Resistance::Heavy);
        self.links.reattach(&self.mesh, column, |leg| {
            heavy().any(|prop| prop.solid.meets_walk(bsp, hulls[0], leg, step).is_some())
        });
        Some(at)
    }
}
