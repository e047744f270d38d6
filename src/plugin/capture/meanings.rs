//! What the game makes of each entity, remembered by its class.

use crate::bot::catalogue::Part;
use crate::game::Game;
use metamod_ffi::Engine;
use metamod_ffi::abi::{EntVars, StringOffset};
use rustc_hash::FxHashMap;

#[derive(Clone, Copy)]
pub(super) enum Meaning {
    Gib,
    Supply,
    /// With how far off it does harm.
    Loose(Part, f32),
    /// With its name, if the game's definition lists that.
    Other(&'static str),
}

/// The same offset is the same text, and the same number the same model, for as long as the map runs.
#[derive(Default)]
pub(super) struct Meanings {
    by_class: FxHashMap<StringOffset, Meaning>,
    by_model: FxHashMap<(StringOffset, i32), Meaning>,
}

fn meaning_of(class: &str, game: &Game) -> Meaning {
    let (catalogue, structures) = (&game.rules.catalogue, game.definition.structures.as_ref());
    match catalogue.role_of(class) {
        _ if class == "gib" => Meaning::Gib,
        Some((part, reach)) => Meaning::Loose(part, reach),
        None if structures.is_none() && catalogue.is_supply(class) => Meaning::Supply,
        None => {
            Meaning::Other(structures.and_then(|it| it.classes.iter().find(|known| **known == class)).unwrap_or(&""))
        }
    }
}

impl Meanings {
    pub fn of(&mut self, engine: &Engine, vars: &EntVars, game: &Game) -> Meaning {
        let text = |offset| engine.string(offset).to_lowercase();
        match *self.by_class.entry(vars.classname).or_insert_with(|| meaning_of(&text(vars.classname), game)) {
            Meaning::Loose(Part::ByModel, _) => {
                *self.by_model.entry((vars.classname, vars.modelindex)).or_insert_with(|| {
                    let role = game.rules.catalogue.role_by_model(&text(vars.classname), &text(vars.model));
                    role.map_or(Meaning::Other(""), |(part, reach)| Meaning::Loose(part, reach))
                })
            }
            meaning => meaning,
        }
    }
}
