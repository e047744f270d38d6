//! Buttons, wheels, trains and wiring: a bot works each, and what is not understood is listed.

use crate::arena::PAINT_GUN;
use crate::hall::{FLOOR, GOAL, Keys, START, UPSTAIRS, add_button, hall, with_door, with_doorway, with_terrace};
use crate::support::{Server, baked, kinds, route};
use surefoot::map::Map;
use surefoot_maps::{MapWriter, Point};

#[track_caller]
fn arrives(map: &MapWriter, goal: Point) -> Server {
    let mut server = Server::with_bots(map, 1);
    server.host.hand_out(PAINT_GUN);
    assert!(server.travel(goal), "it ended at {} with {:?}", server.bot().feet, server.events("goal_missed"));
    assert_eq!(server.deaths(), 0);
    server
}

fn has_a_route(map: &MapWriter, goal: Point) -> bool {
    kinds(&route(&baked(map), START, goal)).is_some()
}

fn causes(map: &MapWriter) -> Vec<String> {
    Map::from_bytes(&map.to_bytes(), None).unwrap().puzzles().into_iter().map(|puzzle| puzzle.cause).collect()
}

fn with_lift(lift: Keys, button: Keys) -> MapWriter {
    let mut map = with_terrace();
    let keys = [lift, &[("angle", "-1"), ("lip", "-176"), ("spawnflags", "32"), ("targetname", "lift")]].concat();
    map.solid_entity("func_door", [400, 4, FLOOR], [510, 132, FLOOR + 8], &keys);
    for place in [[384, FLOOR], [516, UPSTAIRS[2]]] {
        add_button(&mut map, place, &[button, &[("target", "lift"), ("delay", "1")]].concat());
    }
    map
}

#[test]
fn a_lift_is_started_by_a_button_that_is_touched() {
    arrives(&with_lift(&[], &[("spawnflags", "257")]), UPSTAIRS);
}

#[test]
fn a_crowd_shares_a_lift_that_crushes_and_nobody_dies() {
    let mut map = with_lift(&[("dmg", "1000")], &[]);
    for x in [128, 192, 256] {
        map.spawn([x, 200, FLOOR]);
    }
    let mut server = Server::with_bots(&map, 4);
    server.host.command("surefoot mode tour");
    server.host.run(400.0);
    assert_eq!(server.deaths(), 0, "{:?}", server.events("died"));
    let rides = server.field("link_done", "kind").iter().filter(|kind| *kind == "lift").count();
    assert!(rides > 30, "{rides} rides");
}

#[test]
fn a_button_with_health_is_shot_from_this_side_of_its_door() {
    let mut map = with_door(&[("wait", "4")]);
    for x in [100, 700] {
        add_button(&mut map, [x, FLOOR + 100], &[("target", "door"), ("health", "10")]);
    }
    assert!(!arrives(&map, GOAL).host.take_shots().is_empty());
}

#[test]
fn a_wheel_is_held_until_its_door_is_open_and_one_that_cannot_be_used_is_no_way() {
    let with_wheel = |flags| {
        let mut map = with_doorway("momentary_door", &[("angle", "-1"), ("targetname", "door")]);
        let keys = [("target", "door"), ("distance", "180"), ("speed", "60"), ("spawnflags", flags)];
        map.placed_entity("momentary_rot_button", [[-8, -2, -8], [8, 2, 8]], [400, 2, FLOOR + 48], &keys);
        map
    };
    arrives(&with_wheel("0"), GOAL);
    assert!(!has_a_route(&with_wheel("1"), GOAL));
}

#[test]
fn a_door_with_a_wait_of_nothing_stays_open_however_far_off_its_button_is() {
    let with_wait = |wait| {
        let mut map = with_door(&[("wait", wait), ("speed", "1000")]);
        add_button(&mut map, [16, FLOOR], &[("target", "door")]);
        map
    };
    arrives(&with_wait("0"), GOAL);
    assert!(!has_a_route(&with_wait("0.2"), GOAL));
}

#[test]
fn a_button_with_a_master_is_pressed_after_the_one_that_releases_it() {
    let mut map = with_door(&[("wait", "-1")]);
    add_button(&mut map, [400, FLOOR], &[("target", "door"), ("master", "lock")]);
    add_button(&mut map, [100, FLOOR], &[("target", "lock"), ("wait", "-1")]);
    map.point("multisource", [0; 3], &[("targetname", "lock")]);
    // Nothing shows that it is locked, so it is tried first.
    let operated = arrives(&map, GOAL).events("operated");
    let is_the_lock: Vec<bool> = operated.iter().map(|event| event["at"][0].as_f64() < Some(200.0)).collect();
    assert_eq!(is_the_lock, [false, true, false]);
}

#[test]
fn a_teleporter_with_a_master_is_unlocked_first() {
    let mut map = hall();
    map.block([512, 0, FLOOR], [528, 256, 768]);
    map.point("info_teleport_destination", [800, 64, FLOOR + 8], &[("targetname", "exit")]);
    let keys = [("target", "exit"), ("master", "lock")];
    map.solid_entity("trigger_teleport", [448, 192, FLOOR], [512, 256, FLOOR + 96], &keys);
    map.point("multisource", [0; 3], &[("targetname", "lock")]);
    add_button(&mut map, [100, FLOOR], &[("target", "lock"), ("wait", "-1")]);
    assert_eq!(arrives(&map, GOAL).events("operated").len(), 1);
}

#[test]
fn a_wall_is_removed_by_a_killtarget() {
    let mut map = with_doorway("func_wall", &[("targetname", "wall")]);
    add_button(&mut map, [200, FLOOR], &[("target", "relay")]);
    map.point("trigger_relay", [0; 3], &[("targetname", "relay"), ("killtarget", "wall")]);
    arrives(&map, GOAL);
}

#[test]
fn a_button_is_pointed_at_its_door_by_another() {
    let mut map = with_door(&[("wait", "-1")]);
    add_button(&mut map, [400, FLOOR], &[("target", "relay")]);
    add_button(&mut map, [100, FLOOR], &[("target", "change")]);
    map.point("trigger_relay", [0; 3], &[("targetname", "relay"), ("target", "nothing"), ("triggerstate", "2")]);
    let keys = [("targetname", "change"), ("target", "relay"), ("m_iszNewTarget", "door")];
    map.point("trigger_changetarget", [0; 3], &keys);
    arrives(&map, GOAL);
}

#[test]
fn a_global_state_releases_a_door() {
    let mut map = with_doorway("func_door", &[("angle", "-1"), ("wait", "3"), ("master", "lock")]);
    map.point("multisource", [0; 3], &[("targetname", "lock"), ("globalstate", "power")]);
    let keys = [("targetname", "switch"), ("globalstate", "power"), ("triggermode", "1"), ("spawnflags", "1")];
    map.point("env_global", [0; 3], &keys);
    assert!(!has_a_route(&map, GOAL));
    add_button(&mut map, [100, FLOOR], &[("target", "switch")]);
    arrives(&map, GOAL);
}

#[test]
fn a_named_train_is_started_by_its_button() {
    let mut map = with_terrace();
    map.solid_entity("func_train", [400, 4, FLOOR], [510, 132, FLOOR + 8], &[("target", "low"), ("targetname", "it")]);
    map.point("path_corner", [455, 68, FLOOR + 4], &[("targetname", "low"), ("target", "high"), ("wait", "3")]);
    map.point("path_corner", [455, 68, FLOOR + 188], &[("targetname", "high"), ("target", "low"), ("wait", "3")]);
    add_button(&mut map, [200, FLOOR], &[("target", "it")]);
    assert_eq!(arrives(&map, UPSTAIRS).events("operated").len(), 1);
}

#[test]
fn a_plat_that_turns_is_ridden() {
    let mut map = with_terrace();
    let keys = [("height", "184"), ("rotation", "90")];
    map.placed_entity("func_platrot", [[-48, -48, -8], [48, 48, 0]], [440, 128, UPSTAIRS[2]], &keys);
    arrives(&map, UPSTAIRS);
}

#[test]
fn a_train_on_a_track_is_driven_over_a_chasm() {
    let mut map = MapWriter::room([0; 3], [1600, 256, 1500]);
    map.block([0, 0, 0], [256, 256, 1200]).block([1344, 0, 0], [1600, 256, 1200]).spawn([64, 128, 1200]);
    let keys = [("target", "near"), ("speed", "200"), ("height", "0"), ("wheels", "32")];
    map.placed_entity("func_tracktrain", [[-64, -64, -8], [64, 64, 0]], [322, 128, 1200], &keys);
    map.point("path_track", [322, 128, 1200], &[("targetname", "near"), ("target", "far")]);
    map.point("path_track", [1278, 128, 1200], &[("targetname", "far")]);
    arrives(&map, [1500, 128, 1200]);
}

#[test]
fn a_monster_clip_is_no_wall() {
    arrives(&with_doorway("func_monsterclip", &[]), GOAL);
}

#[test]
fn a_brush_that_forbids_building_is_a_wall_only_in_natural_selection() {
    let mut map = with_doorway("func_nobuild", &[]);
    assert!(has_a_route(&map, GOAL));
    assert!(!has_a_route(map.point("info_team_start", [START[0], START[1], FLOOR + 40], &[]), GOAL));
}

#[test]
fn a_strong_breakable_is_broken_only_if_there_is_no_other_way() {
    let mut map = with_doorway("func_breakable", &[("health", "900")]);
    assert!(has_a_route(&map, GOAL));
    map = hall();
    map.block([512, 60, FLOOR], [528, 97, 768]).block([512, 177, FLOOR], [528, 256, 768]);
    map.solid_entity("func_breakable", [516, 97, FLOOR], [524, 177, 768], &[("health", "900")]);
    let route = route(&baked(&map), START, GOAL);
    assert!(kinds(&route).is_some() && route.path().unwrap().waypoints.iter().all(|it| it.surface.need.is_none()));
}

#[test]
fn a_breakable_that_explodes_is_shot_from_beyond_its_blast() {
    let map = with_doorway("func_breakable", &[("health", "20"), ("explodemagnitude", "100")]);
    let mut server = Server::with_bots(&map, 1);
    server.host.hand_out(surefoot_host::Gun { damage: 10.0, ..PAINT_GUN });
    server.host.put("Ibex", crate::support::at([470, 137, FLOOR]));
    assert!(server.travel(GOAL));
    assert_eq!(server.bot().health, 100.0);
}

#[test]
fn what_is_not_understood_is_listed_with_what_it_is_taken_for() {
    let mut map = with_door(&[]);
    add_button(&mut map, [100, FLOOR], &[("target", "dor")]);
    map.solid_entity("func_mystery", [300, 0, FLOOR], [310, 10, FLOOR + 10], &[]);
    assert_eq!(
        causes(&map),
        [
            "nothing fires it, so it is taken for a wall",
            "it fires `dor`, which nothing is called",
            "its class is not known, so it is met as the server shows it"
        ]
    );
}

/// Following every path through these would never end.
#[test]
fn wiring_that_loops_and_branches_through_thousands_of_entities_is_followed() {
    const STAGES: usize = 2000;
    let mut map = with_door(&[("wait", "-1")]);
    add_button(&mut map, [100, FLOOR], &[("target", "stage0")]);
    for stage in 0..STAGES {
        for next in [stage + 1, stage + 1, 0] {
            let [name, target] = [stage, next].map(|number| format!("stage{number}"));
            map.point("trigger_relay", [0; 3], &[("targetname", &name), ("target", &target), ("triggerstate", "2")]);
        }
    }
    map.point("trigger_relay", [0; 3], &[("targetname", "stage3"), ("target", "door"), ("triggerstate", "2")]);
    assert!(has_a_route(&map, GOAL));
}

#[test]
fn two_buttons_that_one_player_cannot_hold_at_once_open_nothing() {
    for (wait, opens) in [("1", false), ("5", true)] {
        let mut map = with_door(&[("wait", "4")]);
        map.point("multisource", START, &[("targetname", "both"), ("target", "door")]);
        for x in [20, 460] {
            add_button(&mut map, [x, FLOOR], &[("target", "both"), ("wait", wait)]);
        }
        assert_eq!(has_a_route(&map, GOAL), opens, "with a wait of {wait}");
    }
}

#[test]
fn a_doorway_that_one_door_shuts_as_another_opens_it_is_a_wall() {
    let mut map = with_door(&[("wait", "-1"), ("spawnflags", "32")]);
    add_button(&mut map, [300, FLOOR], &[("target", "door")]);
    assert!(has_a_route(&map, GOAL));
    let starts_open = [("angle", "-1"), ("targetname", "door"), ("wait", "-1"), ("spawnflags", "33")];
    map.solid_entity("func_door", [516, 97, FLOOR], [524, 177, FLOOR + 112], &starts_open);
    assert!(!has_a_route(&map, GOAL));
}
