//! A map: its BSP, its entities, what they mean to a player, and hull traces through all of it.

mod bounds;
mod bsp;
mod control;
mod entities;
mod floors;
mod hazards;
mod hull;
mod layout;
mod machinery;
mod mover_making;
mod movers;
mod neighbourhood;
mod objectives;
mod occluder;
mod optics;
mod owner;
mod props;
mod pvs;
mod row_probe;
mod scene;
mod solid;
mod solids;
mod track;
mod trigger;
mod wiring;

pub use bounds::{Bounds, nearest_on_segment};
pub use bsp::{Bsp, BspError, MAX_COORDINATE, Model};
pub use control::{Control, Operation, slide_vector, swing_vector};
pub use entities::{Entity, EntityError, Spawning, parse_entities};
pub use floors::Floor;
pub use hull::{Contents, Hull, Trace, WALKABLE_NORMAL_Z};
pub use layout::{Game, Layout, Place};
pub use machinery::Puzzle;
pub(crate) use machinery::{Alarm, Handling, Machinery, Vehicle};
pub use movers::{Mover, MoverKind, Need, Pose, corner_position};
pub(crate) use neighbourhood::Neighbourhood;
pub(crate) use objectives::SIDE_SPAWN_CLASSES;
pub use objectives::{Objective, ObjectiveKind};
pub(crate) use occluder::Occluder;
pub(crate) use optics::Cloud;
pub use optics::Optics;
pub use owner::{MoverId, Owner};
pub use props::{Prop, Resistance};
pub(crate) use row_probe::RowProbe;
pub use scene::Scene;
pub use solid::{Brush, Shape, Solid};
pub use solids::Solids;
pub use trigger::{Effect, Trigger};
pub(crate) use wiring::ANNOTATED_CONTROL;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

/// The largest real maps are a tenth of this.
const MAX_FILE_BYTES: u64 = 256 << 20;

#[derive(Debug, thiserror::Error)]
pub enum MapError {
    #[error("cannot read {}: {cause}", path.display())]
    Read { path: PathBuf, cause: std::io::Error },
    #[error("{}: {cause}", path.display())]
    InFile { path: PathBuf, cause: Box<MapError> },
    #[error(transparent)]
    Bsp(#[from] BspError),
    #[error(transparent)]
    Entities(#[from] EntityError),
}

pub struct Map {
    pub bsp: Arc<Bsp>,
    /// The entities that the server spawns.
    pub entities: Vec<Entity>,
    pub layout: Layout,
    /// Changes whenever the BSP or the entities do.
    pub fingerprint: u64,
}

impl Map {
    /// The map without anything that can move or break.
    pub fn fixed_scene(&self) -> Scene {
        let Layout { fixed, ladders, liquids, triggers, .. } = &self.layout;
        Scene {
            bsp: self.bsp.clone(),
            solids: fixed.iter().copied().collect(),
            ladders: ladders.clone(),
            liquids: liquids.clone(),
            triggers: triggers.clone(),
        }
    }

    /// The same map with more entities, of which a bake depends on `baked` and not on `others`.
    pub(crate) fn with_entities(&self, baked: Vec<Entity>, others: Vec<Entity>) -> Self {
        let fingerprint = match baked[..] {
            [] => self.fingerprint,
            _ => xxh3_64_with_seed(format!("{baked:?}").as_bytes(), self.fingerprint),
        };
        let entities = [self.entities.clone(), baked, others].concat();
        Self { bsp: self.bsp.clone(), layout: Layout::new(&self.bsp, &entities), entities, fingerprint }
    }

    /// Reads a BSP, with the entities of `entity_file` in place of its own if one is given.
    pub fn load(path: &Path, entity_file: Option<&Path>) -> Result<Self, MapError> {
        Self::load_spawning(path, entity_file, Spawning::Deathmatch)
    }

    /// As `load`, for an engine that may spawn other entities.
    pub fn load_spawning(path: &Path, entity_file: Option<&Path>, spawning: Spawning) -> Result<Self, MapError> {
        let entities = entity_file.map(read).transpose()?;
        Self::from_bytes_spawning(&read(path)?, entities.as_deref(), spawning).map_err(|cause| {
            let path = entity_file.filter(|_| matches!(cause, MapError::Entities(_))).unwrap_or(path);
            MapError::InFile { path: path.into(), cause: Box::new(cause) }
        })
    }

    pub fn from_bytes(bytes: &[u8], entity_text: Option<&[u8]>) -> Result<Self, MapError> {
        Self::from_bytes_spawning(bytes, entity_text, Spawning::Deathmatch)
    }

    pub(crate) fn from_bytes_spawning(
        bytes: &[u8],
        entity_text: Option<&[u8]>,
        spawning: Spawning,
    ) -> Result<Self, MapError> {
        let (bsp, own_text) = Bsp::parse(bytes)?;
        let text = entity_text.unwrap_or(own_text);
        let mut entities = parse_entities(text)?;
        entities.retain(|entity| spawning == Spawning::Everything || entity.exists_in_deathmatch());
        // A map that marks no entity has one fingerprint on every engine.
        let marked = entities.iter().filter(|entity| !entity.exists_in_deathmatch()).count() as u64;
        let fingerprint = xxh3_64_with_seed(text, xxh3_64(bytes).wrapping_add(marked));
        let layout = Layout::new(&bsp, &entities);
        Ok(Self { bsp: Arc::new(bsp), entities, layout, fingerprint })
    }
}

fn read(path: &Path) -> Result<Vec<u8>, MapError> {
    crate::read_limited(path, MAX_FILE_BYTES).map_err(|cause| MapError::Read { path: path.into(), cause })
}
