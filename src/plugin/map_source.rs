//! Reads the map that the engine is playing: the same files, and the same entities of them.

use super::paths::Paths;
use super::senses::is_xash;
use crate::map::{Map, MapError, Spawning};
use metamod_ffi::Engine;

fn spawning(engine: &Engine) -> Spawning {
    let is_deathmatch = engine.cvar_number(c"deathmatch") != Some(0.0);
    if is_deathmatch && !is_xash(engine) { Spawning::Deathmatch } else { Spawning::Everything }
}

/// A map's files, as the engine has given them.
pub(super) struct MapFiles {
    /// Each with its name.
    bsp: (String, Vec<u8>),
    entities: (String, Option<Vec<u8>>),
    spawning: Spawning,
}

impl MapFiles {
    pub fn parse(self) -> Result<Map, String> {
        let Self { bsp: (bsp_file, bsp), entities: (entity_file, entities), spawning } = self;
        Map::from_bytes_spawning(&bsp, entities.as_deref(), spawning).map_err(|cause| {
            let is_of_entities = entities.is_some() && matches!(cause, MapError::Entities(_));
            format!("{}: {cause}", if is_of_entities { entity_file } else { bsp_file })
        })
    }
}

/// The engine is asked for each file, as its order of folders depends on its kind, its options and its archives.
pub(super) fn read_map(engine: &Engine, paths: &Paths, name: &str) -> Result<MapFiles, String> {
    let (bsp_file, entity_file) = (format!("maps/{name}.bsp"), format!("maps/{name}.ent"));
    let bsp = engine.read_file(&bsp_file).ok_or_else(|| format!("the engine no longer finds {bsp_file}"))?;
    // ReHLDS reads an entity file when a cvar says so. Xash3D reads one of the mod's own that is not older than the map.
    let has_entity_file = if is_xash(engine) {
        paths.find_map_file(name, "ent").is_none_or(|file| paths.is_in_the_mod(&file))
            && !engine.is_file_older(&entity_file, &bsp_file)
    } else {
        engine.cvar_number(c"sv_use_entity_file").is_some_and(|value| value > 0.0)
    };
    let entities = has_entity_file.then(|| engine.read_file(&entity_file)).flatten();
    Ok(MapFiles { bsp: (bsp_file, bsp), entities: (entity_file, entities), spawning: spawning(engine) })
}
