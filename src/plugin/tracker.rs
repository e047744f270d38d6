//! Keeps the bots' copy of the world in step with the server's movers, props and people.

use super::senses::{self, vector};
use crate::map::{Brush, Map, MoverId, Owner, Shape, Solid};
use crate::movement::{Neighbour, TICK_RATE, World};
use glam::Vec3;
use metamod_ffi::abi::{EntVars, solid};
use metamod_ffi::{Client, Engine, Entity};

/// How often the entity table is searched for things that have appeared, in seconds.
const SEARCH_SECONDS: f64 = 0.5;
/// Missiles and the like are smaller than this, in units.
const MIN_PROP_WIDTH: f32 = 6.0;

struct Tracked {
    entity: Entity,
    owner: Owner,
    model: Option<usize>,
}

#[derive(Default)]
pub(super) struct Tracker {
    /// In the order of their indices.
    tracked: Vec<Tracked>,
    next_search: f64,
    next_look: f64,
}

fn shape_of(map: &Map, vars: &EntVars, model: Option<usize>) -> Option<Shape> {
    match (vars.solid, model) {
        (solid::BSP, Some(model)) => {
            Some(Shape::Brush(Brush::new(&map.bsp, model, vector(vars.origin), vector(vars.angles))))
        }
        (solid::BOX | solid::SLIDE_BOX, _) => Some(senses::bounds(vars))
            .filter(|bounds| bounds.size().truncate().min_element() >= MIN_PROP_WIDTH)
            .map(Shape::Box),
        _ => None,
    }
}

impl Tracker {
    pub fn owner_of(&self, entity: Entity) -> Owner {
        self.tracked
            .binary_search_by_key(&entity.index(), |tracked| tracked.entity.index())
            .map_or(Owner::Fixed, |found| self.tracked[found].owner)
    }

    fn search(&mut self, engine: &Engine, map: &Map) {
        let is_fixed = |model| {
            map.layout.fixed.iter().any(|solid| matches!(solid.shape, Shape::Brush(brush) if brush.model == model))
        };
        let track = |entity: Entity| {
            let vars = engine.vars(entity)?;
            let model = engine
                .string(vars.model)
                .strip_prefix('*')
                .and_then(|number| number.parse().ok())
                .filter(|&model| model < map.bsp.models.len());
            let owner = match map.layout.movers.iter().position(|mover| Some(mover.model) == model) {
                Some(mover) => Owner::Mover(MoverId(mover as u16)),
                None if vars.solid < solid::BOX || model.is_some_and(is_fixed) => return None,
                None => Owner::Prop(entity.index()),
            };
            Some(Tracked { entity, owner, model })
        };
        self.tracked.clear();
        self.tracked.extend(engine.entities().filter_map(track));
    }

    /// Does nothing if the last look is less than a tick old.
    pub fn update(&mut self, engine: &Engine, map: &Map, world: &mut World, now: f64, is_bot: impl Fn(Client) -> bool) {
        if now < self.next_look {
            return;
        }
        self.next_look = now + 0.99 / TICK_RATE as f64;
        if now >= self.next_search {
            self.next_search = now + SEARCH_SECONDS;
            self.search(engine, map);
        }
        world.scene.solids.truncate(map.layout.fixed.len());
        world.poses.clear();
        world.travelling.clear();
        world.poses.extend(map.layout.movers.iter().map(|mover| mover.pose_when(None)));
        for tracked in &self.tracked {
            let Some((vars, shape)) =
                engine.vars(tracked.entity).and_then(|vars| Some((vars, shape_of(map, vars, tracked.model)?)))
            else {
                continue;
            };
            world.scene.solids.push(Solid::new(shape, tracked.owner));
            if let (Owner::Mover(id), Shape::Brush(brush)) = (tracked.owner, shape) {
                let is_still = vector(vars.velocity) == Vec3::ZERO && vector(vars.avelocity) == Vec3::ZERO;
                world.poses[usize::from(id.0)] = map.layout.mover(id).pose_when(Some(&brush)).filter(|_| is_still);
                if !is_still && !map.layout.mover(id).locks.is_empty() && !world.unlocked.contains(&id) {
                    world.unlocked.push(id);
                }
                world.travelling.extend((!is_still).then(|| (id, vector(vars.velocity))));
            }
        }

        // Bots put themselves in the crowd as they move.
        let is_solid = |client: &Client| {
            engine.vars(client.entity()).is_some_and(|vars| senses::is_alive(vars) && vars.solid != solid::NOT)
        };
        let mut bots = 0_u64;
        for client in engine.clients().filter(is_solid).filter(|&client| is_bot(client)) {
            bots |= 1 << (client.entity().index() % 64);
        }
        world.crowd.retain(|neighbour| bots & 1 << (neighbour.index % 64) != 0);
        let humans = engine
            .clients()
            .filter(is_solid)
            .filter(|&client| !is_bot(client))
            .filter_map(|client| Some((client, engine.vars(client.entity())?)));
        world.crowd.extend(humans.map(|(client, vars)| {
            Neighbour::human(client.entity().index(), senses::bounds(vars), vector(vars.velocity))
        }));
    }
}
