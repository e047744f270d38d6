//! What a frame may cost, in counts that are the same on any machine.

use crate::arena::{PAINT_GUN, booth};
use crate::support::{Server, at};
use surefoot::bot::RELOAD;
use surefoot_host::PluginSource;
use surefoot_maps::MapWriter;

/// The settings and the quota are reviewed twice a second, whatever the bots do.
const REVIEWS_A_SECOND: usize = 2;

/// With the plugin linked in, as a library has an allocator of its own.
fn with_a_counted_bot(map: &MapWriter) -> Server {
    let mut server = Server::unstarted(map, 32);
    server.load(&PluginSource::Linked(surefoot::ENTRY_POINTS));
    server.host.change_level("test").unwrap();
    server.add_bots(1);
    server
}

fn frames_that_allocate(server: &mut Server, seconds: usize) -> usize {
    server.host.command("surefoot log off");
    // The host itself allocates for the messages about a shot or a reload.
    let allocates = |_: &usize| {
        allocation_counter::measure(|| server.host.frame()).count_total > 0
            && server.host.take_shots().is_empty()
            && !server.bot().buttons.contains(RELOAD)
    };
    (0..seconds * 100).filter(allocates).count()
}

#[test]
fn walking_round_corners_allocates_nothing() {
    let mut map = MapWriter::room([0, 0, 0], [3000, 600, 200]);
    map.spawn([100, 100, 0]).block([800, 0, 0], [832, 450, 200]).block([1400, 150, 0], [1432, 600, 200]);
    let mut server = with_a_counted_bot(&map);
    server.host.command("surefoot goto all 2900 100 0");
    server.host.run(1.0);
    assert!(frames_that_allocate(&mut server, 6) <= 6 * REVIEWS_A_SECOND);
    assert!(server.bot().feet.x > 1500.0);
}

#[test]
fn watching_an_enemy_and_aiming_at_it_allocate_nothing() {
    let mut server = with_a_counted_bot(&booth());
    server.host.hand_out(PAINT_GUN);
    server.host.add_person("Target", at([600, 400, 0]));
    server.host.command("surefoot mode play");
    server.host.run(8.0);
    assert!(!server.events("fired").is_empty());
    assert!(frames_that_allocate(&mut server, 6) <= 6 * REVIEWS_A_SECOND);
}

#[test]
fn a_long_search_is_spread_over_ticks_and_bots_take_turns() {
    // The goal is behind a wall, so each search covers the whole hall.
    let mut map = MapWriter::room([0, 0, 0], [4000, 3600, 200]);
    map.block([3700, 0, 0], [3716, 3600, 200]);
    for (x, y) in (1..12).flat_map(|column| (1..12).map(move |row| (column * 300, row * 300))) {
        map.block([x, y, 0], [x + 64, y + 64, 200]);
    }
    for place in 1..=6 {
        map.spawn([100, place * 200, 0]);
    }
    let mut server = Server::with_bots(map.spawn([3850, 3000, 0]), 6);
    for (bot, place) in server.host.players().iter().zip(1..) {
        server.host.put(&bot.name, at([100, place * 200, 0]));
    }
    server.host.run(1.0);
    server.host.set_frame_rate(60);
    server.host.command("surefoot goto all 3850 100 0");
    server.host.run(1.0);
    let times: Vec<_> = server.events("replan").iter().map(|event| event["time"].as_f64().unwrap()).collect();
    assert_eq!(server.field("replan", "result"), ["partial"; 6]);
    assert!(times.windows(2).all(|pair| pair[1] - pair[0] > 1.5 / 60.0), "{times:?}");
}

/// The commands of all bots in each of some frames.
fn commands_by_frame(server: &mut Server, frames: usize) -> Vec<usize> {
    let commanded = |server: &Server| server.host.players().iter().map(|bot| bot.commanded_msec).collect::<Vec<_>>();
    let frame = |_| {
        let before = commanded(server);
        server.host.frame();
        before.iter().zip(commanded(server)).filter(|&(&before, after)| after > before).count()
    };
    (0..frames).map(frame).collect()
}

#[test]
fn at_a_thousand_frames_a_second_thirty_bots_are_spread_over_the_frames_of_a_tick() {
    let mut map = crate::arena::yard();
    (0..30).fold(&mut map, |map, place| map.spawn([100 + place % 10 * 100, 100 + place / 10 * 100, 0]));
    let mut server = Server::with_bots(&map, 30);
    server.host.set_frame_rate(1000);
    server.host.run(0.1);
    let commands = commands_by_frame(&mut server, 1000);
    assert_eq!(commands.iter().sum::<usize>(), 30 * 60);
    assert!(commands.iter().all(|&count| count <= 4), "{commands:?}");
}

#[test]
fn bots_that_wait_for_a_person_send_four_commands_a_second_until_one_comes() {
    let mut server = Server::with_bots(crate::arena::yard().spawn([300, 400, 0]), 2);
    server.host.command("sf_wait_for_people 1");
    server.host.run(2.0);
    assert_eq!(commands_by_frame(&mut server, 100).iter().sum::<usize>(), 2 * 4);
    server.host.add_person("Ann", at([600, 600, 0]));
    server.host.run(1.0);
    assert_eq!(commands_by_frame(&mut server, 100).iter().sum::<usize>(), 2 * 60);
}

#[test]
fn a_stored_bake_is_read_beside_the_frames_and_taken_a_second_later() {
    let mut server = Server::with_bots(&crate::arena::yard(), 1);
    server.host.change_level("test").unwrap();
    let began = server.host.time();
    server.host.run(2.0);
    let ready = server.events("nav_ready").remove(1);
    assert_eq!(ready["source"], "cache");
    assert!((ready["time"].as_f64().unwrap() - began - 1.0).abs() < 0.05, "{ready}, from {began}");
}
