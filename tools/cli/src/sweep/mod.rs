//! `surefoot sweep`: bakes, checks and plays each map of a folder, and ranks them by trouble.

mod page;
mod play;
mod tally;

use crate::baking::{first_graph, map_name};
use crate::findings::Findings;
use crate::hosted::HostOptions;
use crate::picture::Picture;
use crate::real_server::ServerOptions;
use crate::{output, say};
use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};
use std::path::{Path, PathBuf};
use surefoot::nav::Traveller;
use surefoot::plugin::paths::Paths;

/// A spawn point that is cut off, and all of a map's items, each count for as much trouble as this.
const SPAWN_TROUBLE: f64 = 2.0;
const ITEMS_TROUBLE: f64 = 20.0;

#[derive(clap::Args)]
pub struct Arguments {
    /// A folder of .bsp files
    #[arg(value_name = "DIR")]
    maps: PathBuf,
    /// Where to write sweep.json and sweep.html
    #[arg(long, value_name = "DIR", default_value = "sweep")]
    out: PathBuf,
    #[arg(long, value_name = "N", default_value_t = 12, value_parser = clap::value_parser!(u8).range(1..=31))]
    bots: u8,
    /// How much game time to run on each map
    #[arg(long, value_name = "S", default_value_t = 600, value_parser = clap::value_parser!(u32).range(1..=36_000))]
    seconds: u32,
    /// What the bots do [default: play on a server, and tour in the host, which has no weapons]
    #[arg(long, value_parser = ["play", "tour"])]
    mode: Option<String>,
    #[arg(long, value_name = "K", default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    host: HostOptions,
    #[command(flatten)]
    server: ServerOptions,
}

/// One map's entry in the JSON, and its picture as a PNG.
struct Report {
    facts: Value,
    picture: Option<Vec<u8>>,
}

fn maps_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = std::fs::read_dir(folder).with_context(|| format!("cannot read the folder {}", folder.display()))?;
    let is_a_map = |path: &PathBuf| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("bsp"));
    let mut maps: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).filter(is_a_map).collect();
    ensure!(!maps.is_empty(), "{} has no .bsp files", folder.display());
    maps.sort();
    Ok(maps)
}

fn examine(arguments: &Arguments, bsp: &Path) -> Result<Report> {
    let navmeshes = match &arguments.server.server {
        Some(directory) => Paths::new(arguments.server.mod_folder(directory)).navmeshes(),
        None => arguments.host.navmeshes.clone(),
    };
    let order = arguments.host.bake.order_for(arguments.server.mod_in_play(), bsp, &navmeshes, None)?;
    // The bake is stored, so that neither the plugin nor the next sweep makes it again.
    let data = order.data(&navmeshes)?;
    order.store(&data, &navmeshes)?;
    let nav = order.recipe.open(order.map, data)?;
    let graph = first_graph(&nav)?;
    let (findings, tally) = (Findings::of(&graph, &Traveller::fresh(graph.profile.game)), play::play(arguments, bsp)?);

    let mut picture = Picture::of_floor(&graph, f32::MIN..=f32::MAX, &order.name);
    for (name, colour, places) in findings.marks().into_iter().chain(tally.marks()) {
        picture.add_marks(name, colour, &places);
    }
    let lost_items = findings.items.len() as f64 / nav.map.layout.items.len().max(1) as f64;
    let trouble = tally.trouble() + findings.spawns.len() as f64 * SPAWN_TROUBLE + lost_items * ITEMS_TROUBLE;
    let facts = json!({
        "map": order.name, "trouble": output::rounded(trouble as f32), "check": findings.to_json(), "play": tally.to_json(),
    });
    Ok(Report { facts, picture: Some(picture.to_png()?) })
}

/// A map that fails does not stop the others, and the files are written anew after each.
pub fn run(arguments: &Arguments) -> Result<()> {
    let (maps, mut reports) = (maps_in(&arguments.maps)?, Vec::new());
    let [data, page] = ["sweep.json", "sweep.html"].map(|name| arguments.out.join(name));
    for bsp in &maps {
        let report = examine(arguments, bsp).unwrap_or_else(|error| Report {
            facts: json!({"map": map_name(bsp), "error": format!("{error:#}")}),
            picture: None,
        });
        match report.facts["error"].as_str() {
            Some(error) => eprintln!("error: {}: {error}", map_name(bsp)),
            None => say!("{}: trouble {}", map_name(bsp), report.facts["trouble"]),
        }
        reports.push(report);
        let trouble = |report: &Report| report.facts["trouble"].as_f64().unwrap_or(f64::INFINITY);
        reports.sort_by(|a, b| trouble(b).total_cmp(&trouble(a)));
        let all: Vec<&Value> = reports.iter().map(|report| &report.facts).collect();
        let summary =
            json!({"bots": arguments.bots, "seconds": arguments.seconds, "mode": play::mode(arguments), "maps": all});
        output::write(&data, format!("{summary:#}\n"))?;
        output::write(&page, page::page(&summary, reports.iter().map(|report| report.picture.as_deref())))?;
    }
    say!("{}\n{}", data.display(), page.display());
    let failed = reports.iter().filter(|report| report.picture.is_none()).count();
    ensure!(failed == 0, "{failed} of {} maps could not be swept", maps.len());
    Ok(())
}
