//! libFuzzer over the target that `SUREFOOT_FUZZ` names. `tools/dev fuzz` builds and runs it.

#![no_main]

use std::sync::LazyLock;
use surefoot_fuzz::{Depth, TARGETS, Target};

/// One input in this many is used as well as read. Those few still take most of the time.
const USED_ONE_IN: u64 = 64;

static TARGET: LazyLock<&Target> = LazyLock::new(|| {
    let name = std::env::var("SUREFOOT_FUZZ").unwrap_or_default();
    TARGETS.iter().find(|target| target.name == name).unwrap_or_else(|| {
        let names: Vec<_> = TARGETS.iter().map(|target| target.name).collect();
        eprintln!("there is no target `{name}`. There are: {}", names.join(" "));
        std::process::exit(2)
    })
});

/// Writes the seeds and the dictionary into the current folder, before libFuzzer looks for them.
fn prepare() -> std::io::Result<()> {
    std::fs::create_dir_all("corpus")?;
    for (index, seed) in (TARGET.seeds)().iter().enumerate() {
        std::fs::write(format!("corpus/seed-{index}"), seed)?;
    }
    let escaped = |word: &str| word.bytes().map(|byte| format!("\\x{byte:02x}")).collect::<String>();
    std::fs::write("words", TARGET.words.iter().map(|word| format!("\"{}\"\n", escaped(word))).collect::<String>())
}

libfuzzer_sys::fuzz_target!(init: prepare().expect("the current folder can be written"), |input: &[u8]| {
    let is_used = xxhash_rust::xxh3::xxh3_64(input).is_multiple_of(USED_ONE_IN);
    (TARGET.run)(input, if is_used { Depth::Use } else { Depth::Read });
});
