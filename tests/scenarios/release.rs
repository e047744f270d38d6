//! The files, commands, cvars and events of the last release, from `tests/data/release`. Add to those, and take nothing out.

#[path = "../support/json_shape.rs"]
mod json_shape;

use crate::arena::{PAINT_GUN, yard};
use crate::natural_selection::{PLAYING, seat_the_joiners, start};
use crate::support::{Server, at, course, library, prop_course, route};
use base64::prelude::{BASE64_STANDARD, Engine};
use json_shape::lost_fields;
use metamod_ffi::Field::Whole;
use serde_json::{Value, json};
use std::path::Path;
use std::sync::Arc;
use surefoot::bake::Recipe;
use surefoot::bot::BotEvent;
use surefoot::game::Marks;
use surefoot::map::Map;
use surefoot::movement::NavEvent;
use surefoot::nav::{Annotations, Kind, LinkId, NavData};
use surefoot::text::TextFile;

const SETTINGS_FILES: [&str; 7] =
    ["surefoot.cfg", "skills.cfg", "sizes.cfg", "ns.cfg", "profiles.toml", "names.txt", "mods/valve.cfg"];

fn released(name: &str) -> String {
    std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/release").join(name)).unwrap()
}

fn released_bytes(name: &str) -> Vec<u8> {
    BASE64_STANDARD.decode(released(&format!("{name}.base64")).split_whitespace().collect::<String>()).unwrap()
}

#[track_caller]
fn assert_no_complaint(console: &str, about: &str) {
    let console = console.to_lowercase();
    assert!(!["error", "warning", "unknown"].iter().any(|word| console.contains(word)), "{about}: {console}");
}

/// With the release's files as an operator has them, and a bot on its map.
fn upgraded_server() -> Server {
    let mut server = Server::unstarted(&yard(), 8);
    for name in SETTINGS_FILES {
        server.write(&format!("valve/addons/surefoot/{name}"), released(&format!("settings/{name}")));
    }
    server.write("valve/maps/ladder.bsp", released_bytes("ladder.bsp"));
    server.write("valve/addons/surefoot/navmeshes/ladder.toml", released("ladder.toml"));
    server.write("valve/addons/surefoot/navmeshes/ladder.sfnav", released_bytes("ladder.sfnav"));
    server.load(&library());
    server.host.change_level("ladder").unwrap();
    server.add_bots(1);
    server
}

#[test]
fn a_server_plays_with_its_files() {
    let mut server = upgraded_server();
    let console = server.settling_lines();
    assert_no_complaint(&console, "loading");
    // A later revision of the bake has another key.
    assert!(console.contains("from the cache") || console.contains("baked for another version"), "{console}");
    assert!(server.travel([960, 128, 576]));
}

#[test]
fn its_files_for_natural_selection_and_evobot_are_read() {
    let [playbook, evobot] = ["ns.cfg", "evobot.cfg"].map(|name| released(&format!("settings/{name}")));
    let mut server = start(&[("ns/addons/surefoot/ns.cfg", &playbook), ("ns/addons/evobot/evobot.cfg", &evobot)]);
    assert_no_complaint(&server.host.take_console().concat(), "loading");
    let builds = format!("surefoot builds \"{}\"", server.path("ns/addons/surefoot/ns.cfg").display());
    for line in [&builds, "surefoot add 1 marines", "surefoot add 1 aliens", "evobot addbot 1", "evobot removebot 2"] {
        assert_no_complaint(&server.ask(line), line);
    }
}

#[test]
fn its_bake_opens_and_has_the_ways_that_it_had() {
    let map = Arc::new(Map::from_bytes(&released_bytes("ladder.bsp"), None).unwrap());
    let annotations = Annotations::parse(&TextFile::new("ladder.toml", released("ladder.toml"))).unwrap();
    let Annotations { obstructions, areas, added_links, forbidden_links, .. } = &annotations;
    assert_eq!([obstructions.len(), areas.len(), added_links.len(), forbidden_links.len()], [2, 3, 1, 1]);

    let bytes = released_bytes("ladder.sfnav");
    let key = u64::from_le_bytes(bytes[16..24].try_into().unwrap());
    let data = NavData::from_bytes(&bytes, key, &map.layout).unwrap();
    assert_eq!((data.meshes[0].1.len(), data.links[0].len()), (14, 3));
    let nav = Recipe { annotations, ..Recipe::standard(map.layout.game) }.open(map, data).unwrap();
    assert_eq!(crate::support::kinds(&route(&nav, [64, 128, 256], [960, 128, 576])), Some(vec![Kind::Ladder]));
}

#[test]
fn every_command_is_still_understood() {
    let mut server = upgraded_server();
    server.host.add_person("Guest", at([400, 128, 256]));
    for line in released("commands.txt").lines() {
        assert_no_complaint(&server.ask(line), line);
        server.host.run(0.3);
    }
}

/// A line has a cvar, its default, and other values.
#[test]
fn every_cvar_has_its_default_and_takes_its_values() {
    let mut server = Server::new(&yard());
    for line in released("cvars.txt").lines() {
        let (name, values) = line.split_once(' ').unwrap();
        let values: Vec<&str> = values.split(' ').map(|value| value.trim_matches('"')).collect();
        assert_eq!(server.host.cvar_text(name).as_deref(), Some(values[0]), "{name}");
        for value in values.into_iter().rev() {
            server.host.command(&format!("{name} \"{value}\""));
            server.host.run(0.6);
            assert_no_complaint(&server.host.take_console().concat(), line);
            assert_eq!(server.host.cvar_text(name).as_deref(), Some(value), "{name}");
        }
    }
}

fn events_of_moving() -> Vec<Value> {
    let mut server = Server::with_bots(&course("button_door").map, 1);
    server.travel(course("button_door").goal);
    server.write("valve/addons/surefoot/profiles.toml", "not toml");
    server.host.command("surefoot reload");
    server.all_events()
}

fn events_of_a_goal_missed() -> Vec<Value> {
    let mut server = Server::with_bots(&course("drop").map, 1);
    server.travel(course("drop").goal);
    server.travel(course("drop").start);
    server.all_events()
}

fn events_of_verifying() -> Vec<Value> {
    let mut server = Server::with_bots(&course("ladder").map, 1);
    server.host.command("surefoot verify 1");
    server.host.run(60.0);
    server.all_events()
}

fn events_among_props(defence: &str) -> Vec<Value> {
    let mut server = Server::new(&prop_course("cup"));
    server.host.command(&format!("sf_prop_defence {defence}"));
    server.host.command("surefoot watch on");
    server.add_bots(1);
    server.travel([surefoot_maps::COURSE_END, 0, 0]);
    server.all_events()
}

fn events_of_fighting() -> Vec<Value> {
    let mut server = Server::duel(&yard(), "expert", PAINT_GUN);
    server.host.put("Target", server.before_the_bot(300.0, 0.0));
    server.host.run(5.0);
    server.all_events()
}

fn events_of_a_round() -> Vec<Value> {
    const GORGE: i32 = 4;
    let mut server = start(&[]);
    server.host.command("surefoot watch on");
    server.host.command("surefoot add 1 aliens");
    server.host.run(1.0);
    server.settle();
    seat_the_joiners(&mut server);
    let name = server.bot().name;
    server.host.send_message(&name, c"PlayHUDNot", vec![Whole(0), Whole(56)]);
    server.host.run(2.0);
    server.host.mark(&name, Marks { team: 2, player_class: PLAYING, whole: [0, 0, GORGE, 0], ..Marks::default() });
    server.host.run(2.0);
    server.host.send_message(&name, c"GameStatus", vec![Whole(2), Whole(4)]);
    server.host.run(2.0);
    server.all_events()
}

/// These come of mishaps, or of a real game, so they are made here as a bot makes them.
fn events_made_directly() -> Vec<Value> {
    let (link, kind, from, to) = (LinkId(0), Kind::Jump, at([0; 3]), at([64; 3]));
    vec![
        json!(NavEvent::LinkFailed { link, kind, cause: "fell short", from, to }),
        json!(NavEvent::Unstick { attempt: 1, remedy: "jump" }),
        json!(BotEvent::Suicide { reason: "stuck" }),
        json!(BotEvent::Did { deed: "placed portal".into() }),
    ]
}

#[test]
fn every_event_still_has_its_fields() {
    let events = [
        events_of_moving(),
        events_of_a_goal_missed(),
        events_of_verifying(),
        events_among_props("tiles"),
        events_among_props("lookahead"),
        events_of_fighting(),
        events_of_a_round(),
        events_made_directly(),
    ]
    .concat();
    for line in released("events.jsonl").lines() {
        let released: Value = serde_json::from_str(line).unwrap();
        let of_its_kind = events.iter().filter(|event| event["event"] == released["event"]);
        let lost = of_its_kind.map(|event| lost_fields(&released, event)).min_by_key(Vec::len);
        assert_eq!(lost, Some(Vec::new()), "{line}");
    }
}
