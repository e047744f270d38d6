//! Where ReHLDS, Xash3D, the games and other plugins differ from what a bot might assume.

use crate::arena::yard;
use crate::support::{Server, at, course, library};
use metamod_ffi::abi::fixangle;
use std::collections::HashSet;
use std::time::{Duration, SystemTime};
use surefoot::map::Map;
use surefoot_maps::{MapWriter, Point};

const BEYOND_THE_WALL: Point = [900, 128, 256];

/// The level course, with a wall across it.
fn walled(keys: &[(&str, &str)]) -> MapWriter {
    let mut map = course("level").map;
    map.solid_entity("func_wall", [500, 0, 256], [516, 256, 768], keys).spawn([960, 128, 256]);
    map
}

/// On Xash3D they join some time into a map, and only then is it loaded.
fn wait_for_the_bots(server: &mut Server) {
    server.host.run(5.0);
    server.settle();
}

fn restart(server: &mut Server) {
    server.host.change_level("test").unwrap();
    wait_for_the_bots(server);
}

/// Whether the first bot's mesh has a way past the wall, whatever the engine has put there.
fn plans_past_the_wall(server: &mut Server) -> bool {
    server.send("all", BEYOND_THE_WALL);
    server.host.run(0.1);
    server.field("replan", "result").pop().unwrap() == "complete"
}

#[test]
fn a_bots_commands_get_every_seed_that_a_persons_do() {
    let mut server = Server::with_bots(&yard(), 1);
    server.host.set_frame_rate(60);
    let seeds = (0..4000).map(|_| {
        server.host.frame();
        server.host.last_command_seed() as u8
    });
    assert_eq!(seeds.collect::<HashSet<_>>().len(), 256, "a game looks the spread up by the lowest byte");
}

#[test]
fn an_admin_plugin_meets_each_bot_once_and_as_a_bot() {
    assert_eq!(Server::with_bots(&surefoot_maps::demo(), 3).host.arrivals_taken_for_bots(), [true; 3]);
}

#[test]
fn a_command_that_another_plugin_fakes_inside_a_bots_own_keeps_its_words() {
    let mut server = Server::unstarted(&yard(), 4);
    server.write("valve/addons/surefoot/mods/valve.cfg", "[game]\njoin menuselect 1\n");
    server.load(&library());
    server.host.change_level("test").unwrap();
    server.host.nest_a_client_command("drop");
    server.add_bots(1);
    assert_eq!(server.host.take_client_commands(), ["menuselect 1", "drop"]);
}

#[test]
fn a_turning_floor_turns_a_bots_view_once_and_leaves_its_pitch() {
    let mut server = Server::with_bots(&yard(), 1);
    server.host.command("surefoot look all 300 400 250");
    server.host.run(2.0);
    server.host.command("surefoot look all off");
    let before = server.bot();
    assert!(before.view.pitch < -30.0, "{:?}", before.view);
    server.host.with_vars(before.index, |vars| {
        // The engine's `angles` are the model's, which leans by a third of the view's pitch, and the other way.
        (vars.fixangle, vars.avelocity[1], vars.angles[0]) = (fixangle::ADD_YAW, 5.0, -vars.v_angle[0] / 3.0);
    });
    server.host.run(0.2);
    let view = server.bot().view;
    assert_eq!((view.pitch, view.yaw), (before.view.pitch, before.view.yaw + 5.0));
    assert_eq!(server.host.with_vars(before.index, |vars| vars.avelocity[1]), 0.0);
}

#[test]
fn bots_play_on_when_one_player_is_shown_the_scores() {
    let mut server = Server::with_bots(&yard(), 1);
    server.host.add_person("Guest", at([1400, 100, 0]));
    server.host.show_the_scores_to("Guest");
    assert!(server.travel([900, 400, 0]));
}

#[test]
fn the_map_that_is_baked_is_the_one_that_the_engine_found() {
    let mut server = Server::with_bots(&walled(&[]), 1);
    assert!(!plans_past_the_wall(&mut server));
    server.write("archive/test.bsp", course("level").map.to_bytes());
    server.host.pack_file("maps/test.bsp", server.path("archive/test.bsp"));
    restart(&mut server);
    assert!(plans_past_the_wall(&mut server));
}

#[test]
fn an_entity_that_is_not_in_deathmatch_is_there_on_xash() {
    let mut server = Server::with_bots(&walled(&[("spawnflags", "2048")]), 1);
    assert!(plans_past_the_wall(&mut server));
    server.host.add_cvar("host_ver", "0.21");
    restart(&mut server);
    assert!(!plans_past_the_wall(&mut server));
}

#[test]
fn a_map_that_marks_no_entity_has_one_bake_for_both_engines() {
    let mut server = Server::with_bots(&walled(&[]), 1);
    server.host.add_cvar("host_ver", "0.21");
    restart(&mut server);
    assert_eq!(server.field("nav_ready", "source"), ["bake", "cache"]);
}

#[test]
fn xash_reads_an_entity_file_of_any_folder_of_the_mod_unless_it_is_older_than_the_map() {
    let without_the_wall = walled(&[]).entity_text().replace("func_wall", "func_illusionary");
    for (folder, age, is_read) in [("mod_downloads", 0, true), ("mod", 3600, false), ("valve", 0, false)] {
        let mut server = Server::unstarted_in("mod", &walled(&[]), 4);
        let name = format!("{folder}/maps/test.ent");
        server.write(&name, &without_the_wall);
        let file = std::fs::File::options().write(true).open(server.path(&name)).unwrap();
        file.set_modified(SystemTime::now() - Duration::from_secs(age)).unwrap();
        server.host.add_cvar("host_ver", "0.21");
        server.load(&library());
        server.host.change_level("test").unwrap();
        server.add_bots(1);
        wait_for_the_bots(&mut server);
        assert_eq!(plans_past_the_wall(&mut server), is_read, "{name}");
    }
}

#[test]
fn gravity_that_is_set_late_on_every_visit_is_baked_for_only_once() {
    let mut server = Server::with_bots(&course("level").map, 1);
    for _ in 0..3 {
        for gravity in [600, 400] {
            server.host.command(&format!("sv_gravity {gravity}"));
            server.host.run(0.6);
            server.settle();
        }
        // A game does this as it spawns the world.
        server.host.command("sv_gravity 800");
        restart(&mut server);
    }
    assert_eq!(server.field("nav_ready", "source"), [&["bake"; 3][..], &["cache"; 7]].concat());
    server.host.command("sv_gravity 300");
    restart(&mut server);
    let files = std::fs::read_dir(server.path("valve/addons/surefoot/navmeshes")).unwrap();
    assert_eq!(files.filter(|file| !file.as_ref().unwrap().path().ends_with("test.sftac")).count(), 3);
}

/// The same map as BSP30ext, with `padding` unused clip nodes of 32 bits before all but the world's first.
fn extended(bsp: &[u8], padding: i32) -> Vec<u8> {
    const HEADER_BYTES: usize = 124;
    const EXTRA_LUMPS: usize = 12;
    let whole = |bytes: &[u8]| i32::from_le_bytes(bytes[..4].try_into().unwrap());
    let moved = |node: i32| if node > 0 { node + padding } else { node };
    let mut lumps: Vec<Vec<u8>> = bsp[4..HEADER_BYTES]
        .chunks(8)
        .map(|place| bsp[whole(place) as usize..][..whole(&place[4..]) as usize].to_vec())
        .collect();
    if padding > 0 {
        let child = |bytes: &[u8]| moved(i16::from_le_bytes([bytes[0], bytes[1]]).into());
        let mut nodes: Vec<_> =
            lumps[9].chunks(8).map(|node| [whole(node), child(&node[4..]), child(&node[6..])]).collect();
        nodes.splice(1..1, (0..padding).map(|_| [0, -1, -1]));
        lumps[9] = nodes.into_iter().flatten().flat_map(i32::to_le_bytes).collect();
        for root in lumps[14].chunks_mut(64).flat_map(|model| model[40..52].chunks_mut(4)) {
            root.copy_from_slice(&moved(whole(root)).to_le_bytes());
        }
    }
    let extra = [&b"XASH\x04\0\0\0"[..], &[0; EXTRA_LUMPS * 8]].concat();
    let (mut header, mut body) = (bsp[..4].to_vec(), extra);
    for lump in lumps {
        header.extend([HEADER_BYTES + body.len(), lump.len()].map(|number| (number as u32).to_le_bytes()).concat());
        body.extend(lump);
    }
    [header, body].concat()
}

#[test]
fn a_bsp30ext_map_bakes_as_the_plain_one_does() {
    use surefoot::bake::{Job, Recipe, bake};
    let baked = |bytes: &[u8]| {
        let map = Map::from_bytes(bytes, None).unwrap();
        let data = bake(&map, &Recipe::standard(map.layout.game), &Job::new(0)).unwrap().data;
        (data.meshes, data.links)
    };
    let plain = walled(&[]).block([200, 0, 256], [300, 256, 296]).to_bytes();
    let expected = baked(&plain);
    assert!(!expected.1[0].is_empty());
    // Both parities, as an even count of wide nodes is also a whole number of narrow ones.
    for padding in [0, 70_000, 70_001, 300_000] {
        assert!(baked(&extended(&plain, padding)) == expected, "with {padding} more clip nodes");
    }
    let refusal = Map::from_bytes(&extended(&plain, 1 << 19), None).err().unwrap().to_string();
    assert!(refusal.contains("clip nodes, and no map has over 524288"), "{refusal}");
}
