//! `surefoot render`.

use crate::baking::{Subject, map_name};
use crate::findings::Findings;
use crate::picture::{Facts, Format, Picture};
use crate::say;
use anyhow::{Context, Result, ensure};
use glam::Vec3;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use surefoot::TacticalMap;

/// A floor given by one height takes in what is this near to it, in units.
const FLOOR_TOLERANCE: f32 = 56.0;

#[derive(clap::Args)]
pub struct Arguments {
    /// The picture to write: a .png or a .svg
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Draw only the floor at this height, or between these two
    #[arg(long, value_name = "Z|LOW:HIGH", allow_hyphen_values = true, value_parser = parse_floor)]
    floor: Option<RangeInclusive<f32>>,
    /// Leave the links out
    #[arg(long)]
    no_links: bool,
    /// Draw these tactical facts in place of the links
    #[arg(long, value_name = "FACTS", value_delimiter = ',', ignore_case = true)]
    tactics: Vec<Facts>,
    /// Draw the places that see the floor at this point
    #[arg(long, value_names = ["X", "Y", "Z"], num_args = 3, allow_negative_numbers = true)]
    seen_from: Option<Vec<f32>>,
    #[command(flatten)]
    subject: Subject,
}

fn parse_floor(text: &str) -> Result<RangeInclusive<f32>, &'static str> {
    match text.split(':').map(surefoot::text::parse_number).collect::<Option<Vec<_>>>().as_deref() {
        Some(&[height]) => Ok(height - FLOOR_TOLERANCE..=height + FLOOR_TOLERANCE),
        Some(&[low, high]) => Ok(low.min(high)..=low.max(high)),
        _ => Err("expected a height, or two with a colon between them"),
    }
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let format = Format::of(&arguments.out)?;
    let nav = arguments.subject.nav()?;
    let graph = arguments.subject.graph(&nav)?;
    let heights = arguments.floor.clone().unwrap_or(f32::MIN..=f32::MAX);
    let all = || graph.mesh.polys().map(|poly| graph.mesh.centre(poly).point.z);
    let (lowest, highest) = (all().fold(f32::MAX, f32::min), all().fold(f32::MIN, f32::max));
    ensure!(
        all().any(|height| heights.contains(&height)),
        "there is no floor at that height; the map's floors are from {lowest} to {highest}"
    );

    let mut picture =
        Picture::of_floor(&graph, heights, &format!("{}: {}", map_name(&arguments.subject.map), graph.profile.name));
    if !arguments.tactics.is_empty() || arguments.seen_from.is_some() {
        let tactics =
            TacticalMap::survey(&nav, &|| true).context("the map's floor is in too many pieces for tactics")?;
        let overview = tactics.overview();
        arguments.tactics.iter().for_each(|&facts| picture.add_facts(facts, &overview));
        if let Some(point) = arguments.seen_from.as_deref().map(Vec3::from_slice) {
            let seen = tactics.seen_from(point).with_context(|| format!("there is no floor at {point}"))?;
            picture.add_view(point, &seen, overview.spacing);
        }
    } else if !arguments.no_links {
        picture.add_links(&graph);
    }
    picture.add_places(&graph);
    let findings = Findings::of(&graph, &arguments.subject.traveller(&graph));
    picture.add_objectives(&findings.objectives.iter().map(|(objective, _)| objective.clone()).collect::<Vec<_>>());
    for (name, colour, places) in findings.marks() {
        picture.add_marks(name, colour, &places);
    }
    picture.save(&arguments.out, format)?;
    say!("{}", arguments.out.display());
    Ok(())
}
