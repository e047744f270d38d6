//! `chat.cfg`, and what a person says to the bots.
//!
//! An input is three texts with a zero byte between each and the next: the person's name, what they type, and the file.

use super::{Depth, Target};
use crate::stage::{Duel, Mod, has_no_error, shipped};
use glam::Vec3;
use std::ffi::CString;
use surefoot::plugin::paths::HOME;
use surefoot::plugin::readers;
use surefoot::text::TextFile;

pub const TARGET: Target = Target {
    name: "chat",
    seeds,
    words: &[
        "{name}",
        "{map}",
        "{",
        "\n[kill]\n",
        "\n[welcome]\n",
        "say ",
        "say_team ",
        "Ibex",
        "\"",
        ";quit",
        "%s",
        "#",
    ],
    run,
};

const FILE: &str = "chat.cfg";
/// Engines cut a name to this many bytes.
const MAX_NAME_BYTES: usize = 31;
/// Long enough for a bot to have typed its answer.
const TYPING_SECONDS: f64 = 12.0;

fn seeds() -> Vec<Vec<u8>> {
    let short = b"[welcome]\nhi {name}, this is {map}\n[death]\nwell done, {name}\n";
    vec![[b"Ann\0say hello Ibex\0", &shipped(FILE)[..]].concat(), [b"Bo\0say_team gg\0", &short[..]].concat()]
}

fn run(input: &[u8], depth: Depth) -> bool {
    let mut parts = input.splitn(3, |&byte| byte == 0);
    let [name, typed, file] = [(); 3].map(|()| parts.next().unwrap_or_default());
    let is_accepted = readers::faults_of_the_chat(&TextFile::new(FILE, file)).is_empty();
    if depth == Depth::Read {
        return is_accepted;
    }
    let mut duel = Duel::start(Mod::Deathmatch, &[(&format!("{HOME}/{FILE}"), file)]);
    duel.play_on(0.5);
    // The host knows players by their names, and no bot's has this sign.
    let name = format!("{}~", String::from_utf8_lossy(&name[..name.len().min(MAX_NAME_BYTES - 1)]));
    let bot = duel.host.players().remove(0).name;
    duel.host.add_person(&name, Vec3::new(200.0, 110.0, 0.0));
    duel.host.type_as(&name, &CString::new(typed).expect("it ends at the first zero"));
    duel.host.kill(&name, &bot);
    has_no_error(&duel.play_on(TYPING_SECONDS)) && is_accepted
}
