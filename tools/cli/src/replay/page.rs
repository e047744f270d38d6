//! A replay: event logs and the floor under them, in one web page that needs nothing else.

use anyhow::Result;
use serde_json::{Value, json};
use std::path::Path;
use surefoot::nav::Nav;

/// The polygons of the first profile's mesh, from above.
pub fn floor(nav: &Nav) -> Value {
    let polygons = nav.graphs().take(1).flat_map(|graph| {
        let mesh = graph.mesh;
        mesh.polys().map(move |poly| mesh.corners(poly).map(|corner| corner.truncate().as_ivec2()).collect::<Vec<_>>())
    });
    json!(polygons.collect::<Vec<_>>())
}

pub fn scene(title: &str, floor: &Value, events: &[Value]) -> Value {
    json!({"title": title, "floor": floor, "events": events})
}

pub fn save(path: &Path, scenes: &[Value]) -> Result<()> {
    // With no `<` in the data, no name can end its element.
    let data = serde_json::to_string(scenes)?.replace('<', "\\u003c");
    let page = format!(
        "{}<script id=\"scenes\" type=\"application/json\">{data}</script>\n<script>\n{}</script>\n",
        include_str!("page.html"),
        include_str!("player.js")
    );
    crate::output::write(path, page)
}
