//! `surefoot mark`: adds an annotation where a player stands or looks.

use super::{Outcome, Refusal, refuse, running};
use crate::map::{Hull, Scene};
use crate::nav::Annotations;
use crate::plugin::marks::Stance;
use crate::plugin::paths::file_for_map;
use crate::plugin::{Surefoot, senses};
use crate::text::TextFile;
use metamod_ffi::abi::{EntVars, flags};
use metamod_ffi::{Client, Engine};
use std::path::Path;

const SIGHT_RANGE: f32 = 4096.0;

/// The player with that name, or with none the first person.
pub(super) fn find_player(engine: &Engine, name: &str) -> Result<Client, Refusal> {
    let is_meant = |vars: &EntVars| match name.is_empty() {
        true => vars.flags & flags::FAKE_CLIENT == 0,
        false => engine.string(vars.netname).eq_ignore_ascii_case(name),
    };
    match engine.clients().find(|client| engine.vars(client.entity()).is_some_and(is_meant)) {
        Some(client) => Ok(client),
        None if name.is_empty() => refuse("there is no person in the game"),
        None => refuse(format!("there is no player called `{name}`")),
    }
}

fn stance_of(engine: &Engine, scene: &Scene, client: Client) -> Option<Stance> {
    let vars = engine.vars(client.entity())?;
    let eyes = senses::vector(vars.origin) + senses::vector(vars.view_ofs);
    let sight = scene.trace(Hull::Point, eyes, eyes + senses::view(vars).forward() * SIGHT_RANGE).end;
    Some(Stance { feet: senses::feet(engine, client), sight })
}

/// Writes the file anew as UTF-8, and only if all of it is then valid.
fn append(path: &Path, entry: &str) -> Result<(), Box<dyn std::error::Error>> {
    let old = TextFile::read_or(path, "")?.text;
    let text = format!("{}\n\n{entry}", old.trim_end()).trim_start_matches('\n').to_owned();
    Annotations::parse(&TextFile::new(path, &text))?;
    Ok(crate::write_whole(path, text.as_bytes())
        .map_err(|error| format!("cannot write {}: {error}", path.display()))?)
}

impl Surefoot {
    pub(super) fn mark(&mut self, engine: &mut Engine, arguments: &[&str]) -> Outcome {
        let [what, name @ ..] = arguments else { return Err(Refusal::Usage) };
        let level = running(&mut self.level)?;
        let Some(navigation) = &level.navigation else {
            return refuse("the map is not loaded; add a bot, and wait until `surefoot status` says that it is ready");
        };
        let stance = stance_of(engine, &navigation.world.scene, find_player(engine, &name.join(" "))?);
        let Some(entry) =
            level.half_marks.entry(&what.to_lowercase(), stance.ok_or(Refusal::Usage)?).or_else(refuse)?
        else {
            log::info!("Noted. Now mark the other end, or the control.");
            return Ok(());
        };
        let path = file_for_map(&self.paths.navmeshes(), &level.name, "toml");
        append(&path, &entry).or_else(|fault| refuse(format!("{fault}. Nothing was added")))?;
        log::info!("Added to {}: {}", path.display(), entry.trim_end().replace('\n', "; "));
        self.reload_the_mesh(engine);
        Ok(())
    }
}
