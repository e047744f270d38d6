//! `regulars.cfg`, and the bots who then join under its names.

use super::{Depth, Target};
use crate::stage::{Duel, Mod, has_no_error, shipped};
use surefoot::plugin::paths::HOME;
use surefoot::plugin::readers;
use surefoot::text::TextFile;

pub const TARGET: Target = Target {
    name: "roster",
    seeds,
    words: &[
        "[",
        "]\n",
        "\nmodel ",
        "\ncolours ",
        "\nskill ",
        "\ntemperament ",
        "\nweapons ",
        "\"",
        ";quit",
        "\\",
        "\u{feff}",
    ],
    run,
};

const FILE: &str = "regulars.cfg";
/// The rest are like these.
const SEED_LINES: usize = 18;

fn seeds() -> Vec<Vec<u8>> {
    let first = shipped(FILE).split_inclusive(|&byte| byte == b'\n').take(SEED_LINES).flatten().copied().collect();
    vec![first, "[Горал]\nskill expert\n[山羊 2]\n".into()]
}

fn run(input: &[u8], depth: Depth) -> bool {
    let is_accepted = readers::faults_of_the_regulars(&TextFile::new(FILE, input)).is_empty();
    if depth == Depth::Read {
        return is_accepted;
    }
    let mut duel = Duel::start(Mod::chosen_by(input.len()), &[(&format!("{HOME}/{FILE}"), input)]);
    has_no_error(&duel.play_on(2.0)) && is_accepted
}
