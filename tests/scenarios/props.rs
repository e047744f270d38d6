//! Bots among props, with each defence.

use crate::support::{Server, at, prop_course};
use surefoot_maps::{COURSE_END, CRATE, MapWriter, Point, Pushable};

const GOAL: Point = [COURSE_END, 0, 0];

fn start(map: &MapWriter, defence: &str) -> Server {
    let mut server = Server::new(map);
    server.host.command(&format!("sf_prop_defence {defence}"));
    server.host.command("sf_max_stuck_time 0");
    server.add_bots(1);
    server.host.run(1.0);
    server
}

fn crosses_cleanly(map: &MapWriter, defence: &str) -> bool {
    let mut server = start(map, defence);
    server.travel(GOAL) && server.events("unstick").is_empty()
}

#[test]
fn either_defence_alone_crosses_what_traps_a_bot_with_none() {
    for name in ["maze", "cup", "wall448", "pillars"] {
        let crossings = ["none", "tiles", "lookahead"].map(|defence| crosses_cleanly(&prop_course(name), defence));
        assert_eq!(crossings, [false, true, true], "{name}");
    }
}

#[test]
fn with_both_defences_every_course_that_can_be_passed_is() {
    for (name, map) in surefoot_maps::prop_courses() {
        let mut server = start(&map, "both");
        server.travel(GOAL);
        assert_eq!(server.bot().feet.x > (COURSE_END - 96) as f32, name != "gap30", "{name}");
    }
}

#[test]
fn a_gap_too_narrow_is_reported_and_not_pushed_at() {
    let mut server = start(&prop_course("gap30"), "both");
    assert!(!server.travel(GOAL));
    assert_eq!(server.field("goal_missed", "reason"), ["no route"]);
    server.host.run(1.0);
    let before = server.bot().feet;
    server.host.run(10.0);
    assert_eq!((server.bot().feet, server.events("unstick").len()), (before, 0));
}

#[test]
fn light_props_are_crossed_when_only_the_forward_key_pushes() {
    for name in ["bins", "chairs"] {
        let mut server = start(&prop_course(name), "both");
        server.host.command("pushablemode -1");
        assert!(server.travel(GOAL), "{name}");
    }
}

/// From the last snapshot that lists them.
fn watched_props(server: &Server) -> Vec<serde_json::Value> {
    server.events("snapshot").into_iter().rev().find_map(|event| event["props"].as_array().cloned()).unwrap()
}

fn wall_with_a_breakable_crate(gap: i32) -> MapWriter {
    let mut map = MapWriter::prop_hall();
    let keys = [("friction", "399"), ("spawnflags", "128"), ("health", "40")];
    map.crate_wall(0, -64, gap).placed_entity("func_pushable", [[-31, -31, 0], [31, 31, 70]], [0, -64, 0], &keys);
    map
}

#[test]
fn a_breakable_crate_is_smashed_only_when_it_is_in_the_way() {
    for (gap, is_smashed) in [(64, true), (200, false)] {
        let mut server = start(&wall_with_a_breakable_crate(gap), "both");
        server.host.command("surefoot watch on");
        assert!(server.travel(GOAL));
        assert_eq!(watched_props(&server).iter().all(|prop| prop[6] != 1), is_smashed, "gap {gap}");
    }
}

#[test]
fn a_crate_that_takes_no_damage_is_given_up() {
    let mut server = start(&wall_with_a_breakable_crate(64), "both");
    server.host.make_invulnerable();
    assert!(!server.travel(GOAL));
    assert_eq!(server.field("goal_missed", "reason"), ["stuck"]);
    assert!(!server.events("unstick").is_empty(), "it went on hitting until it ran out of time");
}

/// Two walls, each with a gap of 34 units at any place, and crates strewn where they cannot close the lane.
#[test]
fn wherever_a_lane_of_34_units_lies_the_bot_arrives() {
    for seed in 0..24 {
        let (mut map, mut random) = (MapWriter::prop_hall(), fastrand::Rng::with_seed(seed));
        for x in [-400, 400] {
            map.crate_wall(x + random.i32(-16..16), random.i32(-200..200) * 2 + 1, 34);
        }
        // Each stays in its own square of 128, with 17 units to spare on every side.
        for [x, y] in [-640, -128, 0, 128, 640].into_iter().flat_map(|x| (-3..=3).map(move |y| [x, y * 128])) {
            let [depth, width] = [(); 2].map(|()| random.i32(20..=47) * 2);
            let [dx, dy] = [depth, width].map(|size| random.i32(size / 2 - 47..=47 - size / 2));
            map.pushable(CRATE.sized(depth, width), [x + dx, y + dy, 0]);
        }
        for defence in ["both", "lookahead"] {
            let mut server = start(&map, defence);
            assert!(server.travel(GOAL), "seed {seed}, {defence}: the bot is at {}", server.bot().feet);
        }
    }
}

#[test]
fn a_prop_that_lands_on_a_live_path_has_it_planned_again() {
    let mut server = start(&MapWriter::prop_hall(), "tiles");
    server.send("all", GOAL);
    server.host.run(0.5);
    let index = server.host.add_entity("crate", glam::Vec3::ZERO, 0.0);
    server.host.with_vars(index, |vars| {
        (vars.solid, vars.mins, vars.maxs) = (metamod_ffi::abi::solid::BOX, [-64.0, -200.0, 0.0], [64.0, 200.0, 96.0])
    });
    server.host.run(2.0);
    let plans = server.events("replan");
    let (first, last) = (&plans[0], plans.last().unwrap());
    assert_eq!((&last["reason"], &last["result"]), (&"tiles changed".into(), &"complete".into()), "after {first}");
    server.host.run(15.0);
    assert_eq!(server.events("goal_reached").len(), 1);
}

/// How the plugin takes each prop, from west to east: 0 for light, 1 for breakable and 2 for heavy.
fn resistances(server: &mut Server) -> Vec<i64> {
    server.host.command("surefoot watch on");
    server.travel([-COURSE_END, 400, 0]);
    let mut props = watched_props(server);
    props.sort_by_key(|prop| prop[0].as_i64());
    props.iter().map(|prop| prop[6].as_i64().unwrap()).collect()
}

const LIGHT_CRATE: Pushable = Pushable { friction: "100", ..CRATE };

#[test]
fn props_that_share_a_model_keep_their_own_weights() {
    let (mut map, block) = (MapWriter::prop_hall(), [[-31, -31, 0], [31, 31, 70]]);
    map.pushable(LIGHT_CRATE, [0, 0, 0]).pushable(Pushable { friction: "390", ..CRATE }, [200, 0, 0]);
    map.pushable(LIGHT_CRATE, [400, 0, 0]).placed_entity("func_wall", block, [600, 0, 0], &[]);
    assert_eq!(resistances(&mut start(&map, "both")), [0, 2, 0]);
}

/// Two rooms, with a doorway at y = 128 and a long way round. A light crate fills the doorway, and has a kerb behind it.
fn wedged_doorway() -> MapWriter {
    let mut map = MapWriter::room([0; 3], [1024, 2048, 200]);
    map.block([480, 0, 0], [640, 92, 200]).block([480, 164, 0], [640, 1900, 200]).block([546, 92, 0], [640, 164, 16]);
    map.pushable(LIGHT_CRATE, [512, 128, 0]).spawn([64, 128, 0]).spawn([64, 320, 0]);
    map
}

#[test]
fn a_light_prop_that_does_not_yield_is_an_obstacle_for_every_bot_until_it_moves() {
    let mut server = Server::with_bots(&wedged_doorway(), 2);
    let other = server.host.players()[1].name.clone();
    let first_route_of_the_other = |server: &mut Server, goal: Point| {
        let before = server.events("replan").len();
        server.send(&other, goal);
        server.host.run(0.1);
        server.events("replan")[before]["length"].as_f64().unwrap()
    };
    assert!(server.travel([960, 128, 0]));
    assert_eq!(server.field("unstick", "remedy"), [""; 0]);
    assert!(first_route_of_the_other(&mut server, [960, 400, 0]) > 3000.0);

    server.host.command("surefoot mode hold");
    server.host.add_person("somebody", at([600, 128, 16]));
    for _ in 0..30 {
        server.host.drive("somebody", glam::Vec3::NEG_X * 320.0);
        server.host.frame();
    }
    server.host.put("somebody", at([960, 1000, 0]));
    server.host.run(2.0);
    assert!(first_route_of_the_other(&mut server, [960, 300, 0]) < 1500.0);
}

#[test]
fn a_low_prop_that_cannot_be_climbed_is_an_obstacle() {
    let mut map = MapWriter::room([0; 3], [1024, 2048, 200]);
    map.block([480, 0, 0], [640, 92, 200]).block([480, 164, 0], [640, 1900, 200]).block([480, 92, 74], [640, 164, 200]);
    map.pushable(Pushable { size: [64, 64, 42], ..CRATE }, [560, 128, 0]).spawn([64, 128, 0]);
    let mut server = Server::with_bots(&map, 1);
    assert!(server.travel([960, 128, 0]));
    assert_eq!(server.field("unstick", "remedy"), [""; 0]);
}

#[test]
fn a_prop_that_a_plugin_makes_or_resizes_counts() {
    use metamod_ffi::abi::{movetype, solid};
    let mut server = start(&MapWriter::prop_hall(), "both");
    let index = server.host.add_entity("barricade", glam::Vec3::ZERO, 0.0);
    let mut route_past = |half_width: f32| {
        server.host.with_vars(index, |vars| {
            (vars.solid, vars.movetype) = (solid::BOX, movetype::FLY);
            (vars.mins, vars.maxs) = ([-32.0, -half_width, 0.0], [32.0, half_width, 96.0]);
        });
        server.host.command("surefoot mode hold");
        server.host.put("Ibex", at([-200, 0, 0]));
        server.host.run(2.0);
        server.send("all", [200, 0, 0]);
        server.host.run(0.1);
        server.events("replan").last().unwrap()["length"].as_f64().unwrap()
    };
    let lengths = [100.0, 400.0].map(&mut route_past);
    assert!((450.0..600.0).contains(&lengths[0]) && lengths[1] > 900.0, "{lengths:?}");
}
