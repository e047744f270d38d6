//! The body that a bot really has: its own speed and gravity, and whether others can stop it.

use crate::hall::{FLOOR, GOAL, START, hall, with_terrace};
use crate::support::{Server, at, baked, course, kinds, route};
use metamod_ffi::abi::EntVars;

#[test]
fn a_gap_is_jumped_only_by_a_body_that_can_clear_it() {
    let changes: [fn(&mut EntVars); 3] = [|_| {}, |vars| vars.maxspeed = 150.0, |vars| vars.gravity = 3.0];
    let outcomes = changes.map(|change| {
        let mut server = Server::with_bots(&course("gap").map, 1);
        server.host.with_vars(1, change);
        server.host.run(0.5);
        (server.travel(GOAL), server.deaths())
    });
    assert_eq!(outcomes, [(true, 0), (false, 0), (false, 0)]);
}

#[test]
fn a_zone_of_low_gravity_gives_a_jump_that_is_too_high_elsewhere() {
    let (mut map, top) = (hall(), [960, 128, FLOOR + 100]);
    map.block([512, 0, FLOOR], [1024, 256, top[2]]);
    assert_eq!(kinds(&route(&baked(&map), START, top)), None);
    map.solid_entity("trigger_gravity", [200, 0, FLOOR], [700, 256, 768], &[("gravity", "0.3")]);
    assert!(Server::with_bots(&map, 1).travel(top));
}

#[test]
fn a_bot_stops_in_time_on_ice_before_a_drop() {
    let (mut map, floor) = (with_terrace(), FLOOR + 192);
    map.solid_entity("func_friction", [512, 0, floor], [1024, 256, floor + 80], &[("modifier", "20")]);
    let mut server = Server::with_bots(map.spawn([960, 128, floor]), 1);
    server.host.put("Ibex", at([960, 128, floor]));
    assert!(server.travel([540, 128, floor]));
    server.host.run(3.0);
    assert!((server.bot().feet.z - floor as f32).abs() < 1.0);
}

#[test]
fn a_bot_walks_through_someone_in_a_doorway_where_the_server_allows_it() {
    let arrives = [true, false].map(|is_allowed| {
        let mut server = Server::with_bots(&course("narrow_door").map, 1);
        server.host.add_person("Sentry", at([520, 114, FLOOR]));
        server.host.set_semiclip(is_allowed);
        server.travel(GOAL)
    });
    assert_eq!(arrives, [true, false]);
}
