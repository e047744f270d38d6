//! Reads the operator's files of skills, sizes, mods and build orders. Each is laid over what is built in.

use super::paths::Paths;
use super::quota::Sizes;
use crate::bot::Skills;
use crate::game::Rulebook;
use crate::game::ns::Playbook;
use crate::text::{Sheet, TextError, TextFile};
use std::path::Path;

/// The mod whose rules stand in for those of any other.
pub const HALF_LIFE: &str = "valve";

#[derive(Default)]
pub(super) struct Files {
    pub sizes: Sizes,
    /// Whether there are rules for the running mod.
    pub knows_the_mod: bool,
    skills_sheet: Sheet,
    sizes_sheet: Sheet,
    mod_sheets: [Sheet; 2],
    playbook_sheet: Sheet,
}

pub(super) fn report(faults: impl IntoIterator<Item = TextError>) {
    faults.into_iter().for_each(|fault| log::error!("{fault}"));
}

/// An empty one if there is none, and `None` if it cannot be read.
fn open(path: &Path) -> Option<TextFile> {
    TextFile::read_or(path, "").map_err(|fault| report([fault])).ok()
}

impl Files {
    pub fn read_skills(&mut self, paths: &Paths) -> Option<Skills> {
        let (file, mut skills) = (open(&paths.skills())?, Skills::default());
        report(skills.read(&file, &mut self.skills_sheet));
        Some(skills)
    }

    pub fn read_sizes(&mut self, paths: &Paths) {
        let Some(file) = open(&paths.sizes()) else { return };
        let (sizes, faults) = Sizes::read(&file, &mut self.sizes_sheet);
        self.sizes = sizes;
        report(faults);
    }

    pub fn read_playbook(&mut self, paths: &Paths) -> Option<Playbook> {
        let (file, mut playbook) = (open(&paths.playbook())?, Playbook::default());
        report(playbook.read(&file, &mut self.playbook_sheet));
        Some(playbook)
    }

    pub fn read_rulebook(&mut self, paths: &Paths) -> Option<Rulebook> {
        let (name, mut rulebook) = (paths.mod_name(), Rulebook::default());
        self.knows_the_mod = name == HALF_LIFE || paths.rules_of(&name).exists();
        let layers = [HALF_LIFE].into_iter().chain((name != HALF_LIFE).then_some(name.as_str()));
        for (layer, sheet) in layers.zip(&mut self.mod_sheets) {
            report(rulebook.read(&open(&paths.rules_of(layer))?, sheet));
        }
        Some(rulebook)
    }
}
