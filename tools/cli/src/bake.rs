//! `surefoot bake`.

use crate::baking::{BakeOptions, map_name};
use crate::say;
use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Instant;
use surefoot::TacticalMap;
use surefoot::nav::Graph;
use surefoot::physics::MovementModel;
use surefoot::plugin::paths::file_for_map;

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(value_name = "MAP.bsp", required = true)]
    maps: Vec<PathBuf>,
    /// The navmeshes folder to write to
    #[arg(long, value_name = "DIR", default_value = "navmeshes")]
    out: PathBuf,
    /// Print one JSON object for each map
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    options: BakeOptions,
}

fn links_by_kind(graph: Graph) -> (String, BTreeMap<String, usize>) {
    let mut counts = BTreeMap::new();
    for (_, link) in graph.links.iter() {
        *counts.entry(link.kind.to_string()).or_default() += 1;
    }
    (graph.profile.name.clone(), counts)
}

fn bake_one(arguments: &Arguments, bsp: &Path) -> Result<Value> {
    let began = Instant::now();
    let order = arguments.options.order(bsp, &arguments.out, None)?;
    let data = order.bake()?;
    let file = order.store(&data, &arguments.out)?;
    let seconds = began.elapsed().as_secs_f64();
    let (key, nav) = (data.key, order.recipe.open(order.map, data)?);
    let (began, tactics_file) = (Instant::now(), file_for_map(&arguments.out, &order.name, TacticalMap::EXTENSION));
    if let Some(tactics) = TacticalMap::survey(&nav, &|| true) {
        tactics.save(&tactics_file, key).with_context(|| format!("cannot write {}", tactics_file.display()))?;
    }
    Ok(json!({
        "map": order.name,
        "game": if order.recipe.model() == MovementModel::CounterStrike { json!("cstrike") } else { json!(order.recipe.profiles[0].game) },
        "file": file.display().to_string(),
        "bytes": file.metadata()?.len(),
        "seconds": (seconds * 100.0).round() / 100.0,
        "tactics_seconds": (began.elapsed().as_secs_f64() * 100.0).round() / 100.0,
        "tiles": nav.meshes.iter().map(|mesh| mesh.tiles().len()).sum::<usize>(),
        "polygons": nav.meshes.iter().map(|mesh| mesh.polys().count()).sum::<usize>(),
        "links": nav.graphs().map(|graph| graph.links.iter().len()).sum::<usize>(),
        "profiles": nav.graphs().map(links_by_kind).collect::<BTreeMap<_, _>>(),
    }))
}

/// A map that fails does not stop the others.
pub fn run(arguments: &Arguments) -> Result<()> {
    let mut failed = 0;
    for bsp in &arguments.maps {
        match bake_one(arguments, bsp) {
            Ok(facts) if arguments.json => say!("{facts}"),
            Ok(facts) => {
                let [tiles, polygons, links, seconds] =
                    ["tiles", "polygons", "links", "seconds"].map(|key| &facts[key]);
                let file = facts["file"].as_str().unwrap_or_default();
                say!("{file}: {tiles} tiles, {polygons} polygons and {links} links in {seconds} s");
            }
            Err(error) => {
                if arguments.json {
                    say!("{}", json!({"map": map_name(bsp), "error": format!("{error:#}")}));
                }
                if arguments.maps.len() == 1 {
                    return Err(error);
                }
                eprintln!("error: {error:#}");
                failed += 1;
            }
        }
    }
    ensure!(failed == 0, "{failed} of {} maps were not baked", arguments.maps.len());
    Ok(())
}
