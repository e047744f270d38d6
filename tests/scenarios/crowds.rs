//! Bots among each other, and among people.

use crate::footing::crossing;
use crate::support::{Server, at, baked, course, route};
use surefoot::physics::{Buttons, Command, View};
use surefoot_maps::{COURSE_END, MapWriter};

/// Sends each bot to the other end, and returns how many arrive in this time.
fn swap_ends(server: &mut Server, far_height: i32, seconds: f64) -> usize {
    for (number, bot) in server.host.players().into_iter().enumerate() {
        let [x, y] = [COURSE_END + number as i32 / 6 * 80, number as i32 % 6 * 80 - 200];
        server.send(&format!("\"{}\"", bot.name), if bot.feet.x < 0.0 { [x, y, far_height] } else { [-x, y, 0] });
    }
    server.host.run(seconds);
    server.events("goal_reached").len()
}

#[test]
fn two_way_traffic_gets_through_with_manners_and_jams_without() {
    // With room for two lanes, nobody has to wait at all.
    let limits = [
        ("ledge_two_way", 8.0),
        ("strip_two_way", 30.0),
        ("ladder_two_way", 30.0),
        ("lift_two_way", 30.0),
        ("vent_two_way", 30.0),
    ];
    for (name, seconds) in limits {
        let course = crossing(name);
        let arrivals = [1, 0].map(|manners| {
            let mut server = Server::with_bots(&course.map, course.bots);
            server.host.command(&format!("sf_manners {manners}"));
            let arrived = swap_ends(&mut server, course.far_height, seconds);
            assert!(
                manners == 0 || server.events("link_failed").is_empty() && server.events("unstick").is_empty(),
                "{name}"
            );
            arrived
        });
        assert!(arrivals[0] == course.bots && arrivals[1] < course.bots, "{name}: {arrivals:?}");
    }
}

#[test]
fn thirty_bots_get_through_one_door() {
    let mut server = Server::with_bots(&crossing("door_of_30").map, 30);
    assert_eq!(swap_ends(&mut server, 0, 30.0), 30);
}

#[test]
fn a_column_on_a_long_ladder_gets_off_at_the_top_without_waiting_for_itself() {
    let mut map = MapWriter::room([-1200, -256, 0], [1200, 256, 1100]);
    map.block([0, -256, 0], [1200, 256, 900]).solid_entity("func_ladder", [-4, -16, 0], [0, 16, 900], &[]);
    (0..6).fold(&mut map, |map, n| map.spawn([-200 - n * 160, 0, 0]));
    let mut server = Server::with_bots(&map, 6);
    assert_eq!((swap_ends(&mut server, 900, 16.0), server.events("link_failed").len()), (6, 0));
}

#[test]
fn two_who_are_put_in_one_spot_come_apart() {
    let mut server = Server::with_bots(course("level").map.spawn([400, 128, 256]), 2);
    for bot in server.host.players() {
        server.host.put(&bot.name, at([700, 128, 256]));
    }
    server.host.run(2.5);
    let [a, b] = [0, 1].map(|index| server.host.players()[index].feet);
    assert!((a - b).truncate().abs().max_element() >= 32.0 && (a.z - b.z).abs() < 1.0, "{a} {b}");
}

/// Walks a person along the x axis, and returns how far they come.
fn walk_east(server: &mut Server, buttons: Buttons, seconds: u32) -> f32 {
    let command = Command { view: View::default(), movement: glam::Vec3::X * 320.0, buttons, msec: 10 };
    for _ in 0..seconds * 100 {
        server.host.steer("somebody", &command);
        server.host.frame();
    }
    server.player("somebody").feet.x
}

#[test]
fn a_bot_that_stands_in_a_doorway_makes_room_for_a_person() {
    let mut server = Server::with_bots(&course("narrow_door").map, 1);
    assert!(server.travel([520, 114, 256]));
    server.host.add_person("somebody", at([200, 114, 256]));
    assert!(walk_east(&mut server, Buttons::empty(), 4) > 800.0);
}

#[test]
fn a_bot_backs_out_of_a_vent_for_a_person_and_then_goes_on() {
    let mut server = Server::with_bots(&course("vent").map, 1);
    assert!(server.travel([800, 121, 256]));
    server.host.add_person("somebody", at([400, 121, 256]));
    server.send("all", [64, 128, 256]);
    assert!(walk_east(&mut server, Buttons::DUCK, 8) > 800.0);
    server.host.run(6.0);
    assert_eq!(server.events("goal_reached").len(), 2);
}

#[test]
fn a_bot_on_top_of_a_crate_hops_off_for_one_that_is_sent_there() {
    let mut map = MapWriter::room([0; 3], [512, 512, 300]);
    map.block([250, 250, 0], [262, 262, 40]).spawn([64, 64, 0]).spawn([440, 440, 0]);
    let mut server = Server::with_bots(&map, 2);
    assert!(server.travel([256, 256, 40]));
    server.send(&server.host.players()[1].name, [256, 256, 40]);
    server.host.run(6.0);
    assert_eq!(server.events("goal_reached").len(), 2);
}

#[test]
fn bots_share_a_lift_whose_button_is_outside_it() {
    let mut course = course("door_lift");
    let mut server = Server::with_bots(course.map.spawn([224, 32, 256]).spawn([224, 224, 256]), 3);
    for (number, bot) in server.host.players().into_iter().enumerate() {
        server.send(&bot.name, [800 + number as i32 * 64, 128, 448]);
    }
    server.host.run(30.0);
    assert_eq!((server.events("goal_reached").len(), server.events("link_failed").len()), (3, 0));
}

#[test]
fn two_at_opposite_ends_of_a_long_ladder_do_not_meet_on_it() {
    let mut map = MapWriter::room([-400, -256, 0], [400, 256, 1000]);
    map.block([0, -256, 0], [400, 256, 800]);
    map.solid_entity("func_ladder", [-4, -16, 0], [0, 16, 800], &[]).spawn([-200, 0, 0]).spawn([200, 0, 800]);
    let mut server = Server::with_bots(&map, 2);
    server.host.command("mp_falldamage 1");
    server.host.run(1.0);
    server.settle();
    for bot in server.host.players() {
        server.send(&bot.name, if bot.feet.z < 100.0 { [300, 100, 800] } else { [-300, 100, 0] });
    }
    server.host.run(16.0);
    assert_eq!((server.events("goal_reached").len(), server.events("link_failed").len()), (2, 0));
}

#[test]
fn those_who_wait_their_turn_stand_still() {
    let mut server = Server::with_bots(&crossing("vent_two_way").map, 6);
    server.host.command("surefoot watch on");
    assert_eq!(swap_ends(&mut server, 0, 30.0), 6);
    let snapshots = server.events("snapshot");
    let bots = |snapshot: &serde_json::Value| snapshot["bots"].as_array().unwrap().clone();
    let pairs = snapshots.windows(2).flat_map(|pair| bots(&pair[0]).into_iter().zip(bots(&pair[1])));
    let waiting: Vec<_> =
        pairs.filter(|(before, after)| before["at"] == after["at"] && after["path"][0].is_array()).collect();
    let pressing =
        waiting.iter().filter(|(before, after)| before["pushing"] == true && after["pushing"] == true).count();
    assert!(waiting.len() > 60 && pressing * 20 < waiting.len(), "{pressing} of {}", waiting.len());
}

#[test]
fn a_crowd_before_a_pane_of_glass_breaks_it() {
    let mut server = Server::with_bots(&crossing("glass_corridor").map, 6);
    assert_eq!(swap_ends(&mut server, 0, 25.0), 6);
}

#[test]
fn two_on_opposite_sides_of_a_links_start_both_take_it() {
    let mut course = course("jump");
    let nav = baked(course.map.spawn([64, 32, 256]));
    let path = route(&nav, course.start, course.goal).path().unwrap().clone();
    let start = nav.profiles[0].1.get(path.waypoints.iter().find_map(|waypoint| waypoint.link).unwrap()).from;
    let mut server = Server::with_bots(&course.map, 2);
    for (bot, side) in server.host.players().into_iter().zip([-1, 1]) {
        server.host.put(&bot.name, start + glam::Vec3::X * 16.5 * side as f32);
        server.send(&bot.name, [900 + side * 50, start.y as i32, 296]);
    }
    server.host.run(6.0);
    assert_eq!((server.events("goal_reached").len(), server.events("link_failed").len()), (2, 0));
}
