//! A map's annotations, over the workshop.

use super::{Depth, Target};
use crate::stage::{RECIPE, WORKSHOP, bake_and_search};
use surefoot::bake::Recipe;
use surefoot::nav::Annotations;
use surefoot::text::TextFile;

pub const TARGET: Target = Target {
    name: "annotations",
    seeds,
    words: &["[[obstruction]]", "[[area]]", "[[link]]", "[[forbid]]", "carve = true", "nan", "inf", "-65536", "1e-40"],
    run,
};

const SAMPLE: &str = "\
[[obstruction]]\noutline = [[150, 0], [200, 0], [170, 40]]\nelevation = 0\nheight = 72
[[area]]\ncentre = [60, 64]\nradius = 20\nelevation = 0\nheight = 8\nmark = \"avoid\"
[[link]]\nfrom = [300, 40, 96]\nto = [220, 30, 0]\nboth_ways = true
[[forbid]]\nfrom = [300, 100, 96]\nto = [200, 100, 0]\nradius = 64
";

fn seeds() -> Vec<Vec<u8>> {
    vec![SAMPLE.into(), SAMPLE.encode_utf16().flat_map(u16::to_le_bytes).collect()]
}

fn run(bytes: &[u8], depth: Depth) -> bool {
    let file = TextFile::new("map.toml", bytes);
    match Annotations::parse(&file) {
        Ok(annotations) if depth == Depth::Use => {
            bake_and_search(WORKSHOP.0.clone(), &Recipe { annotations, ..RECIPE.clone() });
        }
        Ok(_) => {}
        Err(fault) => {
            assert!(fault.line.is_some_and(|line| line <= file.text.lines().count() + 1), "{fault}");
            return false;
        }
    }
    true
}
