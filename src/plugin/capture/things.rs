//! The loose things of a snapshot: what is thrown, laid or dropped.

use crate::map::{Hull, Scene};
use crate::physics::View;
use crate::plugin::senses::vector;
use crate::world::{Role, Snapshot, Thing};
use metamod_ffi::abi::EntVars;
use metamod_ffi::{Engine, Entity};
use rustc_hash::FxHashMap;

const BEAM_LENGTH: f32 = 2048.0;

#[derive(Default)]
pub(super) struct Things {
    /// The entity of each of the snapshot's things.
    entities: Vec<Entity>,
    /// Each as it was at this walk, and at the one before.
    known: FxHashMap<Entity, Thing>,
    known_before: FxHashMap<Entity, Thing>,
    count: u64,
}

impl Things {
    pub fn begin_walk(&mut self, snapshot: &mut Snapshot) {
        std::mem::swap(&mut self.known, &mut self.known_before);
        self.known.clear();
        self.entities.clear();
        snapshot.things.clear();
        snapshot.loot.clear();
    }

    pub fn meet(
        &mut self,
        engine: &Engine,
        scene: &Scene,
        (entity, vars): (Entity, &EntVars),
        kind: (Role, f32),
        snapshot: &mut Snapshot,
    ) {
        let ((role, reach), origin, velocity) = (kind, vector(vars.origin), vector(vars.velocity));
        let thing = self.known_before.get(&entity).copied().unwrap_or_else(|| {
            self.count += 1;
            // A mine's angles are a model's, in which a positive pitch is up.
            let beam = View { pitch: -vector(vars.angles).x, yaw: vector(vars.angles).y }.forward() * BEAM_LENGTH;
            let beam_end =
                if role == Role::Mine { scene.trace(Hull::Point, origin, origin + beam).end } else { origin };
            Thing {
                id: self.count,
                role,
                origin,
                velocity,
                reach,
                owner: engine.owner_of(vars).map(Entity::index),
                beam_end,
            }
        });
        let thing = Thing { origin, velocity, ..thing };
        self.known.insert(entity, thing);
        if role == Role::Loot {
            snapshot.loot.push(thing);
        } else {
            self.entities.push(entity);
            snapshot.things.push(thing);
        }
    }

    pub fn follow(&self, engine: &Engine, snapshot: &mut Snapshot) {
        for (thing, &entity) in snapshot.things.iter_mut().zip(&self.entities) {
            if let Some(vars) = engine.vars(entity).filter(|_| thing.role != Role::Mine) {
                (thing.origin, thing.beam_end, thing.velocity) =
                    (vector(vars.origin), vector(vars.origin), vector(vars.velocity));
            }
        }
    }
}
