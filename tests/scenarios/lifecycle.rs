//! Bots and bakes through level changes, unloading, and a cache that cannot be trusted.

use crate::support::{Server, course, library};

const CACHE: &str = "valve/addons/surefoot/navmeshes/test.sfnav";

pub fn names(server: &Server) -> Vec<String> {
    server.host.players().into_iter().map(|player| player.name).collect()
}

fn restart(server: &mut Server) {
    server.host.change_level("test").unwrap();
    server.settle();
    server.host.run(2.0);
}

#[test]
fn with_no_bots_nothing_is_read_or_written() {
    let mut server = Server::new(&course("level").map);
    std::fs::remove_file(server.path("valve/maps/test.bsp")).unwrap();
    server.host.run(5.0);
    assert!(server.host.take_console().is_empty() && !server.path("valve/addons").exists());
}

#[test]
fn bots_come_back_after_a_level_change_and_kicked_ones_do_not() {
    let mut server = Server::with_bots(&surefoot_maps::demo(), 4);
    server.host.command("surefoot kick chamois");
    server.host.command("kick Markhor");
    server.host.frame();
    for _ in 0..5 {
        restart(&mut server);
        assert_eq!(names(&server), ["Ibex", "Tahr"]);
    }
    assert_eq!(server.field("nav_ready", "source"), ["bake", "cache", "cache", "cache", "cache", "cache"]);
}

#[test]
fn bots_added_before_any_map_join_the_first() {
    let mut server = Server::unstarted(&surefoot_maps::demo(), 8);
    server.load(&library());
    assert!(server.ask("surefoot add 2").contains("No map is running yet"));
    for command in ["bake", "goto all 0 0 0", "show mesh", "verify"] {
        assert_eq!(server.ask(&format!("surefoot {command}")), "[Surefoot] error: no map is running.");
    }
    restart(&mut server);
    assert_eq!(names(&server).len(), 2);
}

#[test]
fn unloading_kicks_the_bots_and_loading_again_works_on_the_running_map() {
    let mut server = Server::with_bots(&surefoot_maps::demo(), 3);
    server.host.unload_plugin();
    server.host.frame();
    assert!(names(&server).is_empty());
    server.load(&library());
    server.add_bots(1);
    assert!(server.travel([1000, 100, 0]));
}

#[test]
fn a_level_change_or_an_unload_cancels_a_bake() {
    let mut map = surefoot_maps::MapWriter::room([-4000, -4000, 0], [4000, 4000, 128]);
    let mut server = Server::new(map.spawn([0, 0, 0]));
    server.write("valve/maps/small.bsp", course("level").map.to_bytes());
    server.host.command("surefoot add");
    server.host.frame();
    assert!(
        server.ask("surefoot status").contains("test is baking") && names(&server).len() == 1,
        "the server plays on"
    );
    server.host.change_level("small").unwrap();
    server.settle();
    server.host.change_level("test").unwrap();
    server.host.frame();
    server.host.unload_plugin();
    assert_eq!(server.field("nav_ready", "map"), ["small"]);
    assert!(!server.path(CACHE).exists());
}

#[test]
fn a_changed_map_or_changed_physics_are_baked_again() {
    let mut server = Server::with_bots(&course("level").map, 1);
    server.write("valve/maps/test.bsp", course("jump").map.to_bytes());
    restart(&mut server);
    assert!(server.settling_lines().contains("baked for another version of the map"));
    for cvar in ["sv_gravity 400", "sv_maxspeed 270", "sv_stepsize 16", "sv_airaccelerate 100"] {
        server.host.command(cvar);
        server.host.run(0.6);
        server.settle();
    }
    assert_eq!(server.field("nav_ready", "source"), ["bake"; 6]);
    assert!(server.travel(course("jump").goal));
}

#[test]
fn a_damaged_cache_is_baked_again() {
    let mut server = Server::with_bots(&course("level").map, 1);
    let good = std::fs::read(server.path(CACHE)).unwrap();
    let mut flipped = good.clone();
    flipped[good.len() / 2] ^= 1;
    for damaged in [&good[..good.len() / 2], &flipped, &[]] {
        server.write(CACHE, damaged);
        restart(&mut server);
        assert!(server.settling_lines().contains("test.sfnav: it is damaged"), "{}", server.settling_lines());
        assert_eq!(std::fs::read(server.path(CACHE)).unwrap(), good);
    }
}

#[test]
fn a_newer_cache_is_left_alone_and_the_bots_still_play() {
    let mut server = Server::new(&course("level").map);
    server.write(CACHE, b"SFNAV\0\x63\0 from the future");
    server.add_bots(1);
    assert!(server.settling_lines().contains("it has format 99, from a newer Surefoot"));
    assert!(server.travel([960, 128, 256]) && std::fs::read(server.path(CACHE)).unwrap().ends_with(b"future"));
}

#[test]
fn a_folder_that_cannot_be_written_costs_only_the_cache() {
    let mut server = Server::new(&course("level").map);
    // Permissions would not stop root, and a file in the folder's place stops anyone.
    server.write("valve/addons/surefoot/navmeshes", "");
    server.add_bots(1);
    assert_eq!(server.settling_lines().matches("error: cannot write").count(), 1, "{}", server.settling_lines());
    assert!(server.travel([960, 128, 256]));
}

#[test]
fn a_map_that_cannot_be_read_is_reported_once() {
    // The engine has read it whole, before the plugin was loaded.
    let mut server = Server::unstarted(&course("level").map, 4);
    server.host.change_level("test").unwrap();
    server.write("valve/maps/test.bsp", &course("level").map.to_bytes()[..400]);
    server.load(&library());
    server.add_bots(2);
    server.host.run(5.0);
    assert_eq!(server.events("nav_failed").len(), 1);
    assert!(server.settling_lines().contains("test.bsp: the file is truncated"), "{}", server.settling_lines());
}

#[test]
fn maps_are_found_in_every_content_folder_in_any_letter_case() {
    let mut server = Server::unstarted(&course("level").map, 4);
    server.write("valve/liblist.gam", "game \"Mod\"\r\nfallback_dir \"base\"\r\n");
    server.load(&library());
    server.host.command("surefoot add");
    for (file, name) in
        [("valve_addon/maps/ONE.BSP", "one"), ("Valve_Downloads/Maps/two.bsp", "TWO"), ("base/maps/Three.bsp", "three")]
    {
        server.write(file, course("level").map.to_bytes());
        server.host.change_level(name).unwrap();
        server.settle();
    }
    assert_eq!(server.field("nav_ready", "map"), ["one", "TWO", "three"]);
    server.host.change_level("Two").unwrap();
    server.settle();
    assert_eq!(server.field("nav_ready", "source"), ["bake", "bake", "bake", "cache"]);
    assert!(server.path("valve/addons/surefoot/navmeshes/two.sfnav").exists());
}

#[test]
fn an_entity_file_counts_only_where_the_engine_reads_it() {
    let mut walled = course("level").map;
    walled.solid_entity("func_wall", [500, 0, 256], [516, 256, 768], &[]).spawn([960, 128, 256]);
    let mut server = Server::with_bots(&walled, 1);
    server.write("valve/maps/test.ent", walled.entity_text().replace("func_wall", "func_illusionary"));
    restart(&mut server);
    assert!(!server.travel([900, 128, 256]));
    server.host.command("sv_use_entity_file 1");
    restart(&mut server);
    assert!(server.travel([900, 128, 256]));
}

#[test]
fn a_load_that_fails_is_not_tried_again_and_again() {
    let mut server = Server::with_bots(&course("level").map, 1);
    server.write("valve/addons/surefoot/profiles.toml", "not toml");
    server.host.command("mp_falldamage 1");
    server.host.run(5.0);
    assert_eq!(server.events("nav_failed").len(), 1);
}
