//! `surefoot check`.

use crate::baking::Subject;
use crate::output::rounded;
use crate::say;
use anyhow::Result;
use glam::Vec3;
use serde_json::json;
use surefoot::map::Place;
use surefoot::nav::{Graph, Planner, Reach};

#[derive(clap::Args)]
pub struct Arguments {
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    subject: Subject,
}

/// Each place that has a fault, and the fault.
fn faults<'a>(graph: &Graph, reach: &Reach, places: &'a [Place]) -> Vec<(&'a Place, &'static str)> {
    let fault = |place| match graph.spot_of(place) {
        None => Some("no reachable floor"),
        Some(spot) if !reach.includes(spot.poly) => Some("no route from any spawn point"),
        Some(spot) if !reach.has_way_out(spot.poly) => Some("no way back"),
        Some(_) => None,
    };
    places.iter().filter_map(|place| Some((place, fault(place)?))).collect()
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let nav = arguments.subject.nav()?;
    let (graph, layout) = (arguments.subject.graph(&nav)?, &nav.map.layout);
    let reach = Reach::new(&graph, &arguments.subject.traveller(&graph), &mut Planner::default());
    let mut spawns = faults(&graph, &reach, &layout.spawns);
    let is_cut_off =
        |place: &&Place| graph.spot_of(place).is_some_and(|spot| !reach.leads_to_the_largest_part(spot.poly));
    spawns
        .extend(layout.spawns.iter().filter(is_cut_off).map(|place| (place, "cut off from the main part of the map")));
    let (items, traps) = (faults(&graph, &reach, &layout.items), reach.traps(&graph));

    if arguments.json {
        let at = |point: Vec3| point.to_array().map(rounded);
        let list = |faults: &[(&Place, &str)]| {
            faults
                .iter()
                .map(|(place, fault)| json!({"class": place.class, "at": at(place.origin), "fault": fault}))
                .collect::<Vec<_>>()
        };
        let traps: Vec<_> =
            traps.iter().map(|(spot, area)| json!({"at": at(spot.point), "area": area.round()})).collect();
        say!(
            "{}",
            json!({"spawns": layout.spawns.len(), "items": layout.items.len(), "unreachable_spawns": list(&spawns), "unreachable_items": list(&items), "no_way_out": traps})
        );
        return Ok(());
    }
    let at = |point: Vec3| format!("{:.0} {:.0} {:.0}", point.x, point.y, point.z);
    for (what, faults, total) in [("Spawn points", &spawns, layout.spawns.len()), ("Items", &items, layout.items.len())]
    {
        say!("{what} that cannot be reached: {} of {total}", faults.len());
        for (place, fault) in faults {
            say!("  {} at {}: {fault}", place.class, at(place.origin));
        }
    }
    say!("Places with no way out: {}", traps.len());
    for (spot, area) in traps {
        say!("  {area:.0} square units at {}", at(spot.point));
    }
    Ok(())
}
