//! A sweep as one web page, with no script and nothing beside it.

use base64::prelude::{BASE64_STANDARD, Engine};
use html_escape::encode_safe;
use serde_json::Value;

/// Each column's heading, and where its list is in a map's entry.
const COLUMNS: [(&str, &str); 8] = [
    ("Stuck", "/play/stuck"),
    ("Gave up", "/play/suicides_for_being_stuck"),
    ("Killed by the map", "/play/killed_by_the_map"),
    ("Links failed", "/play/links_failed"),
    ("Spawns cut off", "/check/unreachable_spawns"),
    ("Items not reached", "/check/unreachable_items"),
    ("No way out", "/check/no_way_out"),
    ("Not understood", "/check/not_understood"),
];
/// Of each list, so many entries are shown.
const MAX_LISTED: usize = 12;

fn text(value: &Value) -> String {
    encode_safe(value.as_str().unwrap_or_default()).into()
}

fn list<'a>(map: &'a Value, pointer: &str) -> &'a [Value] {
    map.pointer(pointer).and_then(Value::as_array).map_or(&[], Vec::as_slice)
}

fn row(rank: usize, map: &Value) -> String {
    let counts = COLUMNS.map(|(_, pointer)| format!("<td>{}", list(map, pointer).len())).concat();
    let cells = match map["error"].is_string() {
        true => format!("<td colspan=\"{}\" class=\"error\">{}", COLUMNS.len() + 1, text(&map["error"])),
        false => format!("<td>{}{counts}", map["trouble"]),
    };
    format!("<tr><th><a href=\"#map{rank}\">{}</a>{cells}\n", text(&map["map"]))
}

/// A place, with what is there if the entry says.
fn entry(value: &Value) -> String {
    let at = value.get("at").unwrap_or(value).as_array().into_iter().flatten();
    let at: Vec<String> = at.map(|part| format!("{:.0}", part.as_f64().unwrap_or(0.0))).collect();
    let words = ["class", "what", "standing", "fault", "cause"].iter().filter_map(|&key| value.get(key)).map(text);
    format!("<li><code>{}</code> {}", at.join(" "), words.collect::<Vec<_>>().join(": "))
}

fn section(rank: usize, map: &Value, picture: &[u8]) -> String {
    let lists =
        COLUMNS.into_iter().chain([("Learnt", "/play/learnt")]).map(|(heading, pointer)| (heading, list(map, pointer)));
    let lists = lists.filter(|(_, all)| !all.is_empty()).map(|(heading, all)| {
        format!(
            "<h3>{heading}: {}</h3><ul>{}</ul>",
            all.len(),
            all.iter().take(MAX_LISTED).map(entry).collect::<String>()
        )
    });
    let (name, data) = (text(&map["map"]), BASE64_STANDARD.encode(picture));
    format!(
        "<section id=\"map{rank}\"><h2>{name}</h2><img alt=\"{name} from above\" src=\"data:image/png;base64,{data}\">\
         <div>{}</div></section>\n",
        lists.collect::<String>()
    )
}

/// `pictures` are in the order of the summary's maps.
pub(super) fn page<'a>(summary: &Value, pictures: impl Iterator<Item = Option<&'a [u8]>>) -> String {
    let maps = || list(summary, "/maps").iter().enumerate();
    let sections = maps().zip(pictures).filter_map(|((rank, map), picture)| Some(section(rank, map, picture?)));
    format!(
        "{}<p>{} bots in {} mode, for {} s of game time on each map. The worst is first.</p>\n\
         <table>\n<tr><th>Map<th>Trouble{}\n{}</table>\n{}",
        include_str!("page.html"),
        summary["bots"],
        text(&summary["mode"]),
        summary["seconds"],
        COLUMNS.map(|(heading, _)| format!("<th>{heading}")).concat(),
        maps().map(|(rank, map)| row(rank, map)).collect::<String>(),
        sections.collect::<String>()
    )
}
