//! `surefoot check`.

use crate::baking::Subject;
use crate::findings::Findings;
use crate::say;
use anyhow::Result;
use glam::Vec3;

#[derive(clap::Args)]
pub struct Arguments {
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    subject: Subject,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let nav = arguments.subject.nav()?;
    let (graph, layout) = (arguments.subject.graph(&nav)?, &nav.map.layout);
    let findings = Findings::of(&graph, &arguments.subject.traveller(&graph));
    if arguments.json {
        say!("{}", findings.to_json());
        return Ok(());
    }
    let at = |point: Vec3| format!("{:.0} {:.0} {:.0}", point.x, point.y, point.z);
    for (what, faults, total) in
        [("Spawn points", &findings.spawns, layout.spawns.len()), ("Items", &findings.items, layout.items.len())]
    {
        say!("{what} that cannot be reached: {} of {total}", faults.len());
        for fault in faults {
            say!("  {} at {}: {}", fault.place.class, at(fault.place.origin), fault.cause);
        }
    }
    say!("Places with no way out: {}", findings.traps.len());
    for (place, area) in findings.traps {
        say!("  {area:.0} square units at {}", at(place));
    }
    say!("Not understood: {}", findings.puzzles.len());
    for puzzle in findings.puzzles {
        say!("  {} at {}: {}", puzzle.class, at(puzzle.at), puzzle.cause);
    }
    if !findings.objectives.is_empty() {
        say!("Objectives: {}", findings.objectives.len());
    }
    for (objective, is_reached) in findings.objectives {
        let verdict = if is_reached { "reached" } else { "out of reach" };
        say!("  {} at {}: {verdict}", objective.kind.name(), at(objective.place.origin));
    }
    for line in findings.shortcomings {
        say!("{line}.");
    }
    Ok(())
}
