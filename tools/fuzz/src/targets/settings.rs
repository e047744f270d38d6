//! The operator's files. The first byte of an input chooses the file, and the rest is its text.

use super::{Depth, Target};
use crate::stage::{Duel, Mod, has_no_error, shipped, without_comments};
use surefoot::bot::Skills;
use surefoot::game::Rulebook;
use surefoot::game::counter_strike::Buying;
use surefoot::game::ns::Playbook;
use surefoot::nav::Profiles;
use surefoot::plugin::evobot::{TEMPLATE, config::Config};
use surefoot::plugin::paths::HOME;
use surefoot::plugin::settings;
use surefoot::text::{Sheet, TextFile};

pub const TARGET: Target = Target {
    name: "settings",
    seeds,
    words: &["nan", "inf", "1e38", "1e-40", " 0\n", " -1\n", "4294967296", "[", "]", "\"", ";quit", "\u{feff}"],
    run,
};

/// Returns whether it found no fault.
type Reader = fn(&TextFile) -> bool;

const EVOBOTS: &str = "../evobot/evobot.cfg";
const WARES: &str = "mods/cstrike.cfg";
const BUYING: &str = "buying.cfg";

/// Each file within the plugin's folder, with its reader. `None` is one that only the running plugin reads.
const FILES: &[(&str, Option<Reader>)] = &[
    ("surefoot.cfg", Some(|file| settings::parse(file, Skills::default()).filter(Result::is_err).count() == 0)),
    ("skills.cfg", Some(|file| Skills::default().read(file, &mut Sheet::default()).is_empty())),
    ("mods/valve.cfg", Some(|file| Rulebook::default().read(file, &mut Sheet::default()).is_empty())),
    ("profiles.toml", Some(|file| Profiles::parse(file).is_ok())),
    ("ns.cfg", Some(|file| Playbook::default().read(file, &mut Sheet::default()).is_empty())),
    (EVOBOTS, Some(|file| Config::parse(file).1.is_empty())),
    ("sizes.cfg", None),
    ("names.txt", None),
    ("maps.cfg", None),
    (WARES, Some(|file| Rulebook::counter_strike().read(file, &mut Sheet::default()).is_empty())),
    (BUYING, Some(|file| Buying::default().read(file, &Rulebook::counter_strike(), &mut Sheet::default()).is_empty())),
];

fn seeds() -> Vec<Vec<u8>> {
    let text = |name: &str| match name {
        EVOBOTS => without_comments(&TextFile::new(name, TEMPLATE)),
        "sizes.cfg" => "ya* 2/1\n".into(),
        "maps.cfg" => "[ya* other]\nsf_skill_range easy-hard\nsf_weapons pistols+rpg\n".into(),
        _ => shipped(name),
    };
    (0..).zip(FILES).map(|(choice, (name, _))| [vec![choice], text(name)].concat()).collect()
}

fn run(input: &[u8], depth: Depth) -> bool {
    let Some((&choice, bytes)) = input.split_first() else { return false };
    let (name, reader) = FILES[usize::from(choice) % FILES.len()];
    let is_accepted = reader.is_none_or(|read| read(&TextFile::new(name, bytes)));
    if depth == Depth::Read {
        return is_accepted;
    }
    // A file with faults is played with too, as its other lines count.
    let game = match name {
        "ns.cfg" | EVOBOTS => Mod::NaturalSelection,
        WARES | BUYING => Mod::CounterStrike,
        _ => Mod::Deathmatch,
    };
    let mut duel = Duel::start(game, &[(&format!("{HOME}/{name}"), bytes)]);
    duel.host.command("surefoot reload");
    has_no_error(&duel.play_on(1.5))
}
