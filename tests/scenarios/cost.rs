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
fn bots_that_all_need_a_long_search_plan_on_different_frames() {
    // The way to the goal is round the far end of a wall, so each search covers most of the hall.
    let mut map = MapWriter::room([0, 0, 0], [4000, 3600, 200]);
    map.block([3700, 0, 0], [3716, 3500, 200]);
    for (x, y) in (1..12).flat_map(|column| (1..12).map(move |row| (column * 300, row * 300))) {
        map.block([x, y, 0], [x + 64, y + 64, 200]);
    }
    for place in 1..=6 {
        map.spawn([100, place * 200, 0]);
    }
    let mut server = Server::with_bots(&map, 6);
    server.host.run(1.0);
    server.host.set_frame_rate(60);
    server.host.command("surefoot goto all 3850 100 0");
    server.host.run(0.2);
    let mut times: Vec<_> = server.events("replan").iter().map(|event| event["time"].as_f64()).collect();
    assert_eq!(times.len(), 6);
    times.dedup();
    assert_eq!(times.len(), 6, "{times:?}");
}
