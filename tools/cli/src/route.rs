//! `surefoot route`.

use crate::baking::Subject;
use crate::output::rounded;
use crate::say;
use anyhow::Result;
use glam::Vec3;
use serde_json::{Value, json};
use std::io::Read;
use std::path::PathBuf;
use surefoot::nav::{Planner, Route, Waypoint};
use surefoot::text::{TextError, TextFile, parse_number};

#[derive(clap::Args)]
pub struct Arguments {
    /// A file of `x y z x y z` lines, at floor or body height; - for standard input
    #[arg(long, value_name = "FILE")]
    pairs: PathBuf,
    #[command(flatten)]
    subject: Subject,
}

/// Six numbers between spaces, tabs or semicolons, where a comma is then a decimal one; or six between commas.
fn parse_pair(line: &str) -> Option<[Vec3; 2]> {
    let line = line.split('#').next().unwrap_or_default();
    let split = |separators: &str| {
        let words =
            line.split(|c: char| c.is_whitespace() || separators.contains(c)).map(|word| word.trim_matches(['"', ',']));
        <[f32; 6]>::try_from(words.filter(|word| !word.is_empty()).map(parse_number).collect::<Option<Vec<_>>>()?).ok()
    };
    let numbers = split(";").or_else(|| split(";,"))?;
    Some([Vec3::from_slice(&numbers), Vec3::from_slice(&numbers[3..])])
}

fn read_pairs(file: &TextFile) -> Result<Vec<[Vec3; 2]>, TextError> {
    let fault =
        |number, line| file.fault_on_line(number, format!("expected six numbers, `x y z x y z`, and found `{line}`"));
    file.lines().map(|(number, line)| parse_pair(line).ok_or_else(|| fault(number, line))).collect()
}

fn describe(route: &Route) -> Value {
    let point = |waypoint: &Waypoint| {
        let [x, y, z] = waypoint.spot.point.to_array().map(rounded);
        json!({"x": x, "y": y, "z": z, "kind": waypoint.kind})
    };
    json!({
        "status": route.status(),
        "length": route.path().map_or(0.0, |path| rounded(path.length())),
        "seconds": route.path().map_or(0.0, |path| rounded(path.seconds)),
        "points": route.path().iter().flat_map(|path| &path.waypoints).map(point).collect::<Vec<_>>(),
    })
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let file = if arguments.pairs.as_os_str() == "-" {
        let mut bytes = Vec::new();
        std::io::stdin().read_to_end(&mut bytes)?;
        TextFile::new("standard input", bytes)
    } else {
        TextFile::read(&arguments.pairs)?
    };
    let (pairs, nav) = (read_pairs(&file)?, arguments.subject.nav()?);
    let (graph, mut planner) = (arguments.subject.graph(&nav)?, Planner::default());
    let traveller = arguments.subject.traveller(&graph);
    for [from, to] in pairs {
        say!("{}", describe(&planner.route(&graph, &traveller, from, to)));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pairs_are_read_however_they_are_separated() {
        let expected = Some([Vec3::new(1.5, -2.0, 3.0), Vec3::new(4.0, 5.0, 6.0)]);
        for line in
            ["1.5 -2 3 4 5 6", "1.5,-2,3,4,5,6", "1,5;-2;3;4;5;6", "1.5, -2, 3, 4, 5, 6", "1,5\t-2\t3\t4\t5\t6 # note"]
        {
            assert_eq!(parse_pair(line), expected, "{line}");
        }
    }

    #[test]
    fn a_bad_pair_is_named_with_its_line() {
        let error = read_pairs(&TextFile::new("pairs.txt", "1 2 3 4 5 6\n\n1 2 3 4 5 nan\n")).unwrap_err();
        assert_eq!(
            error.to_string(),
            "pairs.txt, line 3: expected six numbers, `x y z x y z`, and found `1 2 3 4 5 nan`"
        );
    }
}
