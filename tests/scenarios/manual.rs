//! The manual and the shipped files agree with the code.

use surefoot::nav::{Annotations, Kind, Profiles};
use surefoot::plugin::commands::SUBCOMMANDS;
use surefoot::plugin::settings::{self, parse};
use surefoot::text::TextFile;

const COMMANDS: &str = include_str!("../../docs/commands.md");

#[test]
fn every_command_and_setting_is_in_the_manual() {
    let commands = SUBCOMMANDS
        .iter()
        .map(|command| format!("surefoot {} {}", command.name, command.arguments.replace('|', "\\|")));
    for name in commands.chain(settings::names().map(|name| name.to_string_lossy().into())) {
        assert!(COMMANDS.contains(&format!("| `{}` |", name.trim())), "{name}");
    }
}

#[test]
fn the_shipped_settings_file_sets_every_setting() {
    let file = TextFile::new("surefoot.cfg", include_str!("../../config/surefoot.cfg"));
    let names: Vec<_> = parse(&file, Default::default()).map(|line| line.unwrap().0).collect();
    assert_eq!(names, settings::names().collect::<Vec<_>>());
}

#[test]
fn the_profiles_file_lists_every_kind() {
    assert!(Kind::ALL.iter().all(|kind| Profiles::DEFAULT_TEXT.contains(&format!(" {kind}"))));
}

#[test]
fn the_manuals_annotations_are_valid() {
    let examples: String = include_str!("../../docs/annotations.md")
        .split("```toml")
        .skip(1)
        .map(|block| block.split("```").next().unwrap())
        .collect();
    let annotations = Annotations::parse(&TextFile::new("annotations.md", examples)).unwrap();
    assert_eq!(
        [
            annotations.obstructions.len(),
            annotations.areas.len(),
            annotations.added_links.len(),
            annotations.forbidden_links.len()
        ],
        [2, 1, 1, 1]
    );
}

#[test]
fn the_manuals_mod_is_valid() {
    let example = include_str!("../../docs/mods.md").split("```cfg").nth(1).unwrap().split("```").next().unwrap();
    let faults = surefoot::game::Rulebook::default().read(&TextFile::new("mods.md", example), &mut Default::default());
    assert!(faults.is_empty(), "{faults:?}");
}
