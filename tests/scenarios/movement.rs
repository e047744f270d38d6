//! The movement pipeline: its clock, when it plans, and what it does when things go wrong.

use crate::support::{Server, at, course};
use surefoot_maps::MapWriter;

fn tour(frames_a_second: u64, bots: usize, seconds: f64) -> Server {
    let mut server = Server::with_bots(&surefoot_maps::demo(), bots);
    server.host.set_frame_rate(frames_a_second);
    server.host.command("surefoot mode tour");
    server.host.run(seconds);
    server
}

#[test]
fn bots_tour_the_demo_map() {
    let server = tour(100, 8, 120.0);
    let (reached, missed) = (server.events("goal_reached").len(), server.events("goal_missed").len());
    assert!(reached > 150 && missed * 50 <= reached, "{reached} reached, {missed} missed");
    let visited = server.field("goal_reached", "what");
    for what in ["info_player_deathmatch", "a place", "weapon_rpg", "weapon_crossbow"] {
        assert!(visited.iter().any(|known| known == what), "nobody reached {what}");
    }
}

#[test]
fn a_run_repeats_exactly_and_another_seed_gives_another() {
    let end = |seed: u32| {
        let mut server = Server::new(&surefoot_maps::demo());
        server.host.command(&format!("sf_seed {seed}"));
        server.add_bots(4);
        server.host.command("surefoot mode tour");
        server.host.run(20.0);
        server.host.players().iter().map(|player| player.feet).collect::<Vec<_>>()
    };
    assert_eq!(end(7), end(7));
    assert_ne!(end(7), end(8));
}

#[test]
fn a_bot_covers_the_same_distance_at_any_frame_rate() {
    let distances = [30, 100, 500, 1000].map(|rate| {
        let server = tour(rate, 1, 20.0);
        let lost_msec = (server.host.time() - 1.0) * 1000.0 - server.bot().commanded_msec as f64;
        assert!((0.0..70.0).contains(&lost_msec), "{lost_msec} ms were lost at {rate} frames a second");
        server.bot().distance
    });
    assert!(
        distances.iter().all(|distance| (distance / distances[1] - 1.0).abs() < 0.02 && *distance > 3000.0),
        "{distances:?}"
    );
}

#[test]
fn a_steady_goal_is_planned_once_and_a_restless_one_three_times_a_second() {
    let mut server = Server::with_bots(&course("level").map, 1);
    assert!(server.travel([960, 128, 256]));
    assert_eq!(server.field("replan", "reason"), ["no path"]);
    for frame in 0..300 {
        server.send("all", [100 + frame % 2 * 100, 128, 256]);
        server.host.run(0.02);
    }
    let plans = server.events("replan").len() - 1;
    assert!((15..=19).contains(&plans), "{plans} plans in 6 s");
    assert_eq!(server.field("replan", "reason").last().unwrap(), "goal changed");
}

#[test]
fn a_bot_stops_when_it_is_no_longer_sent_anywhere() {
    let mut server = Server::with_bots(&course("level").map, 1);
    server.send("all", [960, 128, 256]);
    server.host.run(1.0);
    server.host.command("surefoot mode hold");
    let stopped = server.bot().feet;
    server.host.run(2.0);
    assert!(stopped.x > 300.0 && server.bot().feet.distance(stopped) < 24.0);
}

#[test]
fn a_partial_path_is_followed_and_is_never_a_success() {
    let mut course = course("drop");
    course.map.spawn(course.goal);
    let mut server = Server::with_bots(&course.map, 1);
    server.host.put("Ibex", at(course.goal));
    assert!(!server.travel(course.start));
    assert!(server.bot().feet.x < 560.0, "it went as near as it could");
    assert_eq!(
        (server.field("goal_missed", "reason"), server.events("goal_reached").len()),
        (vec!["no route".into()], 0)
    );
    assert_eq!(server.field("replan", "result"), ["partial"]);
}

/// A walkway of this height along the south wall of a hall, with a ramp up to it.
fn walkway(height: i32) -> MapWriter {
    let mut map = MapWriter::room([0, 0, 0], [1536, 768, 400]);
    map.block([256, 0, 0], [1536, 96, height])
        .add(surefoot_maps::Brush::ramp([64, 0, 0], [256, 96, height], [1, 0]))
        .spawn([320, 48, height]);
    map
}

#[test]
fn a_path_is_dropped_for_the_right_reason_when_the_bot_is_thrown_off_it() {
    for (height, thrown_to, reason) in
        [(128, [700, 130, 0], "far below"), (0, [700, 400, 0], "off to the side"), (40, [700, 130, 12], "fell off")]
    {
        let mut map = if height > 0 { walkway(height) } else { MapWriter::room([0, 0, 0], [1536, 768, 400]) };
        let mut server = Server::with_bots(map.spawn([320, 48, height]), 1);
        server.send("all", [1480, 48, height]);
        server.host.run(1.0);
        server.host.put("Ibex", at(thrown_to));
        server.host.run(12.0);
        assert_eq!(server.field("replan", "reason"), ["no path", reason]);
        assert_eq!(server.events("goal_reached").len(), 1);
    }
}

#[test]
fn a_bot_walks_round_a_person_without_touching_the_unstuck_moves() {
    let mut server = Server::with_bots(&course("level").map, 1);
    server.host.add_person("somebody", at([400, 128, 256]));
    assert!(server.travel([960, 128, 256]));
    assert_eq!(server.events("unstick").len(), 0);
}

#[test]
fn a_bot_that_gets_no_nearer_for_a_second_tries_ever_stronger_remedies() {
    let mut server = Server::with_bots(&course("vent").map, 1);
    server.host.add_person("plug", at([480, 121, 256]));
    assert!(!server.travel([960, 128, 256]));
    let remedies = server.field("unstick", "remedy");
    assert!(
        remedies.len() >= 4 && remedies.contains(&"jump".into()) && remedies.last().unwrap() == "another goal",
        "{remedies:?}"
    );
    assert_eq!(server.field("goal_missed", "reason"), ["stuck"]);
}

#[test]
fn a_link_that_fails_gets_dearer_and_the_next_route_takes_another() {
    let mut map = course("ladder").map;
    map.solid_entity("func_ladder", [508, 8, 256], [512, 40, 576], &[]);
    // The bake does not know of pushables, and this one hangs in the way up the nearer ladder.
    map.solid_entity("func_pushable", [440, 100, 450], [508, 160, 460], &[]);
    let mut server = Server::with_bots(&map, 1);
    assert!(server.travel([960, 128, 576]));
    let (failed, done) = (server.events("link_failed"), server.events("link_done"));
    assert!(failed.len() == 1 && done.last().unwrap()["link"] != failed[0]["link"], "{failed:?} {done:?}");
}

#[test]
fn a_bot_in_a_place_with_no_way_out_starts_a_new_life() {
    let mut map = MapWriter::room([0, 0, 0], [1024, 1024, 400]);
    map.block_with_hole([[0, 0, 0], [1024, 1024, 200]], [[100, 100, 0], [180, 180, 200]]).spawn([600, 600, 200]);
    let mut server = Server::with_bots(&map, 1);
    server.host.put("Ibex", at([140, 140, 0]));
    server.host.command("sf_max_stuck_time 5");
    server.host.command("surefoot mode tour");
    server.host.run(10.0);
    assert_eq!(
        (server.events("suicide").len(), server.bot().deaths, server.bot().health, server.bot().feet.z.round()),
        (1, 1, 100.0, 200.0)
    );
}

#[test]
fn a_bot_that_is_left_under_water_comes_up_for_air() {
    let mut server = Server::with_bots(&course("flooded_tunnel").map, 1);
    assert!(server.travel([340, 128, 0]));
    server.host.run(30.0);
    assert_eq!(server.bot().health, 100.0);
}

#[test]
fn bots_take_turns_on_a_ladder() {
    let mut course = course("ladder");
    for y in [32, 224] {
        course.map.spawn([64, y, 256]);
    }
    let mut server = Server::with_bots(course.map.spawn([960, 32, 576]).spawn([960, 224, 576]), 5);
    for (number, bot) in server.host.players().into_iter().enumerate() {
        server.send(
            &bot.name,
            if bot.feet.z < 400.0 { [700 + number as i32 * 60, 128, 576] } else { [number as i32 * 60, 128, 256] },
        );
    }
    server.host.run(25.0);
    assert_eq!((server.events("goal_reached").len(), server.events("link_failed").len()), (5, 0));
    assert_eq!(server.field("link_done", "kind"), ["ladder"; 5]);
}
