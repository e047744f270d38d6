//! Names and chat come from strangers, and stay text.

use crate::arena::{PAINT_GUN, yard};
use crate::support::{Server, at, course};
use std::path::{Component, Path};
use surefoot::plugin::paths::file_for_map;

#[test]
fn no_name_of_a_map_leads_out_of_its_folder() {
    let folder = Path::new("navmeshes");
    for name in ["../up", "..\\up", "/etc/up", "C:\\up", "C:up", "a/../../up", "..", ".", "", "\\\\host\\share"] {
        let path = file_for_map(folder, name, "sfnav");
        let parts: Vec<_> = path.strip_prefix(folder).unwrap().components().collect();
        let is_a_plain_name = |part: &std::ffi::OsStr| !part.to_string_lossy().contains(['\\', ':']);
        assert!(matches!(parts[..], [Component::Normal(part)] if is_a_plain_name(part)), "{name}: {path:?}");
    }
}

#[test]
fn a_map_outside_the_maps_folder_is_baked_into_navmeshes() {
    let mut server = Server::new(&course("level").map);
    server.write("valve/up.bsp", course("level").map.to_bytes());
    server.write("valve/addons/surefoot/up.toml", "not its annotations");
    server.host.change_level("../up").unwrap();
    server.add_bots(1);
    assert_eq!(server.field("nav_ready", "map"), ["../up"]);
    assert!(server.path("valve/addons/surefoot/navmeshes/.._up.sfnav").exists());
    assert!(!server.path("valve/addons/surefoot/up.sfnav").exists());
}

#[test]
fn no_chat_name_or_model_runs_a_server_command() {
    let mut server = Server::duel(&yard(), "normal", PAINT_GUN);
    for command in ["mp_teamplay 1", "mp_teamlist \"\"", "changelevel test", "sf_quota 8"] {
        server.host.command(command);
    }
    let lines = ["surefoot kick all", "x;sv_gravity 1", "x\nsv_gravity 1", "\";sv_gravity 1;\"", "%s%n", "!add 9"];
    for (index, line) in (0..).zip(lines) {
        server.host.add_person(line, at([300 + 100 * index, 400, 0]));
        server.host.set_model(line, line);
        server.host.say(line, line);
        server.host.run(5.0);
    }
    let commands = server.host.take_server_commands();
    assert!(!commands.is_empty(), "the quota made room for the people");
    assert!(commands.iter().all(|line| line.strip_prefix("kick #").is_some_and(|id| id.parse::<u8>().is_ok())));
    assert_eq!((server.host.players().len(), server.field("nav_ready", "source").len()), (8, 2));
}

#[test]
fn what_the_console_quotes_is_short_and_cannot_command_a_terminal() {
    let mut server = Server::new(&course("level").map);
    let line = server.ask(&format!("surefoot \x1b[2J\x07{}", "é".repeat(5000)));
    assert!(line.starts_with("[Surefoot] error: there is no command ` [2J é") && line.len() < 1024, "{line}");
}
