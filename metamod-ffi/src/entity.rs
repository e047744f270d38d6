//! Handles to entities and clients, which notice when their slot has passed to another.

use crate::abi::{Edict, EntVars, Vector};
use crate::engine::{Engine, call};
use crate::slots::has_a_client;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

/// Counts level changes, after which every slot is new whatever its serial number says.
pub(crate) static MAP_GENERATION: AtomicU32 = AtomicU32::new(0);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Entity {
    index: i32,
    /// The edict's serial number; for a player's slot, which is never freed, the user id.
    occupant: i32,
    generation: u32,
}

impl Entity {
    pub fn index(self) -> usize {
        self.index as usize
    }
}

/// A connected player, human or not.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Client(pub(crate) Entity);

impl Client {
    pub fn entity(self) -> Entity {
        self.0
    }

    pub fn user_id(self) -> i32 {
        self.0.occupant
    }
}

impl Engine {
    fn occupant_of(&self, index: i32) -> Option<(*mut Edict, Entity)> {
        if !(0..self.globals().max_entities).contains(&index) {
            return None;
        }
        // SAFETY: the index is in range, and the engine returns null or one of its edicts.
        unsafe {
            let edict = call!(engine::EDICT_AT(index))?;
            if edict.is_null() || (*edict).free != 0 {
                return None;
            }
            let occupant = if (1..=self.globals().max_clients).contains(&index) {
                // Xash3D goes on giving the user id of one who has left.
                call!(engine::PLAYER_USER_ID(edict)).filter(|&id| id > 0 && has_a_client(edict))?
            } else {
                (*edict).serial
            };
            Some((edict, Entity { index, occupant, generation: MAP_GENERATION.load(Relaxed) }))
        }
    }

    /// # Safety
    /// `edict` is null or one of the engine's.
    pub(crate) unsafe fn entity_of(&self, edict: *const Edict) -> Option<Entity> {
        if edict.is_null() {
            return None;
        }
        // SAFETY: the caller vouches for the edict.
        let index = unsafe { call!(engine::INDEX_OF_EDICT(edict)) }?;
        self.occupant_of(index).map(|(_, entity)| entity)
    }

    pub(crate) fn edict(&self, entity: Entity) -> Option<*mut Edict> {
        self.occupant_of(entity.index).filter(|&(_, now)| now == entity).map(|(edict, _)| edict)
    }

    /// The entity's fields, or `None` once it is gone.
    pub fn vars(&self, entity: Entity) -> Option<&EntVars> {
        // SAFETY: the edict is live, and changes only in calls that borrow `self` mutably.
        self.edict(entity).map(|edict| unsafe { &(*edict).vars })
    }

    /// What an entity stands on.
    pub fn ground_of(&self, entity: Entity) -> Option<Entity> {
        let vars = self.vars(entity).filter(|vars| vars.flags & crate::abi::flags::ON_GROUND != 0)?;
        // SAFETY: the field is null or one of the engine's edicts.
        unsafe { self.entity_of(vars.groundentity) }
    }

    /// Who threw or fired an entity.
    pub fn owner_of(&self, vars: &EntVars) -> Option<Entity> {
        // SAFETY: the field is null or one of the engine's edicts.
        unsafe { self.entity_of(vars.owner) }
    }

    /// How many entities there can be, besides the world and the players.
    pub fn entity_capacity(&self) -> usize {
        (self.globals().max_entities - self.globals().max_clients - 1).max(0) as usize
    }

    /// Everything on the map but the world and the players.
    pub fn entities(&self) -> impl Iterator<Item = Entity> {
        self.entities_with_vars().map(|(entity, _)| entity)
    }

    pub fn entities_with_vars(&self) -> impl Iterator<Item = (Entity, &EntVars)> {
        self.occupants(self.globals().max_clients + 1..self.globals().max_entities)
    }

    fn occupants(&self, indices: std::ops::Range<i32>) -> impl Iterator<Item = (Entity, &EntVars)> {
        // SAFETY: the edict is live, and changes only in calls that borrow `self` mutably.
        indices.filter_map(|index| self.occupant_of(index)).map(|(edict, entity)| (entity, unsafe { &(*edict).vars }))
    }

    /// Everyone who is in the game.
    pub fn clients(&self) -> impl Iterator<Item = Client> {
        self.clients_with_vars().map(|(client, _)| client)
    }

    /// Whoever has a slot, in the game or on the way to it.
    pub fn client_at(&self, index: i32) -> Option<Client> {
        let slot = Some(index).filter(|index| (1..=self.globals().max_clients).contains(index))?;
        self.occupant_of(slot).map(|(_, entity)| Client(entity))
    }

    pub fn clients_with_vars(&self) -> impl Iterator<Item = (Client, &EntVars)> {
        self.occupants(1..self.globals().max_clients + 1)
            .filter(|(_, vars)| vars.flags & crate::abi::flags::CLIENT != 0)
            .map(|(entity, vars)| (Client(entity), vars))
    }

    /// Has the engine remove an entity. The game is not asked, so it must be one that nothing refers to.
    pub fn discard(&mut self, entity: Entity) {
        if let Some(edict) = self.edict(entity) {
            // SAFETY: the edict is live, and no reference into it outlives the mutable borrow.
            unsafe { (*edict).vars.flags |= crate::abi::flags::DISCARDED };
        }
    }

    /// Puts an entity down at rest. This is for test rigs: no player can do it.
    pub fn place(&mut self, entity: Entity, origin: Vector) {
        let Some(edict) = self.edict(entity).filter(|_| origin.iter().all(|value| value.is_finite())) else { return };
        // SAFETY: the edict is live, and the origin is three finite floats.
        unsafe {
            (*edict).vars.velocity = [0.0; 3];
            call!(engine::SET_ORIGIN(edict, origin.as_ptr()));
        }
    }
}
