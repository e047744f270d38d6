//! Hopping, and the links that require something of their user.

use crate::support::{Server, at, baked};
use std::collections::BTreeSet;
use surefoot_maps::{MapWriter, Point};

const FLOOR: i32 = 600;
const START: Point = [64, 200, FLOOR];

/// A room whose own floor kills.
fn pit() -> MapWriter {
    let mut map = MapWriter::room([0; 3], [3200, 1600, 1400]);
    map.solid_entity("trigger_hurt", [0; 3], [3200, 1600, 64], &[("dmg", "1000")]).spawn(START);
    map
}

fn with_floors(floors: &[[i32; 4]]) -> MapWriter {
    let mut map = pit();
    for &[west, south, east, north] in floors {
        map.block([west, south, FLOOR - 16], [east, north, FLOOR]);
    }
    map
}

/// A long run to a gap of that width, and beyond it an item at the point returned.
fn gap(width: i32) -> (MapWriter, Point) {
    let (mut map, item) = (with_floors(&[[0, 0, 1200, 400], [1200 + width, 0, 2000, 400]]), [1900, 200, FLOOR]);
    map.point("item_battery", item, &[]);
    (map, item)
}

/// A floor, and an item on a box of that height.
fn shelf(height: i32) -> (MapWriter, Point) {
    let (mut map, item) = (with_floors(&[[0, 0, 1200, 400]]), [1100, 200, FLOOR + height]);
    map.block([1000, 0, FLOOR], [1200, 400, item[2]]).point("item_battery", item, &[]).spawn([64, 100, FLOOR]);
    (map, item)
}

fn one_bot(map: &MapWriter, settings: &[&str]) -> Server {
    let mut server = Server::with_bots(map, 1);
    settings.iter().for_each(|line| server.host.command(line));
    server.host.run(1.0);
    server
}

fn feats_of(map: &MapWriter) -> BTreeSet<&'static str> {
    baked(map).graphs().next().unwrap().links.iter().filter_map(|(_, link)| link.feat_name()).collect()
}

fn seconds_to(goal: Point, map: &MapWriter, settings: &[&str]) -> f64 {
    let mut server = one_bot(map, settings);
    assert!(server.travel(goal) && server.deaths() == 0, "{settings:?}");
    assert_eq!(server.field("replan", "reason"), ["no path"], "{settings:?}");
    server.events("goal_reached")[0]["seconds"].as_f64().unwrap()
}

#[test]
fn a_better_player_is_faster_along_a_hall_unless_the_operator_forbids_it() {
    let map = with_floors(&[[0, 0, 3200, 400]]);
    let settings: [&[&str]; 4] = [&[], &["sf_skill hard"], &["sf_skill expert"], &["sf_skill expert", "sf_momentum 0"]];
    let [normal, hard, expert, forbidden] = settings.map(|settings| seconds_to([3100, 200, FLOOR], &map, settings));
    assert!(expert < normal * 0.75 && expert < hard && hard < normal * 0.9, "{normal} {hard} {expert}");
    assert!((forbidden - normal).abs() < 0.2, "{normal} {forbidden}");
}

#[test]
fn a_hopper_brakes_for_each_corner_of_a_catwalk_and_for_its_end() {
    for width in [64, 128, 256] {
        let legs = [[0, 232 - width, 1400, 232], [1400 - width, 200, 1400, 1400], [1400, 1400 - width, 2800, 1400]];
        let (map, goal) = (with_floors(&legs), [2770, 1400 - width / 2, FLOOR]);
        let [normal, expert] = ["sf_skill normal", "sf_skill expert"].map(|skill| seconds_to(goal, &map, &[skill]));
        assert!(expert < normal * if width > 64 { 0.9 } else { 1.01 }, "{width}: {normal} {expert}");
    }
}

#[test]
fn a_hopper_keeps_under_the_cap_and_turns_no_faster_than_its_level() {
    const STEP_SECONDS: f32 = 0.1;
    let mut server = one_bot(&with_floors(&[[0, 0, 3200, 400]]), &["sf_skill expert"]);
    server.send("all", [3100, 200, FLOOR]);
    let (mut fastest, mut highest) = (0.0_f32, 0.0_f32);
    for _ in 0..80 {
        let before = server.bot();
        server.host.run(STEP_SECONDS.into());
        let after = server.bot();
        assert!(after.view.forward().angle_between(before.view.forward()).to_degrees() <= 900.0 * STEP_SECONDS);
        fastest = fastest.max(server.host.with_vars(1, |vars| vars.velocity[0].hypot(vars.velocity[1])));
        highest = highest.max(after.feet.z - FLOOR as f32);
    }
    assert!((320.0 * 1.5..320.0 * 1.7).contains(&fastest) && highest > 40.0, "{fastest} {highest}");
}

#[test]
fn each_wider_gap_takes_a_harder_jump_which_only_a_bot_that_strafes_attempts() {
    let mut feats = Vec::new();
    for width in (320..=460).step_by(10) {
        let (map, item) = gap(width);
        let mut normal = one_bot(&map, &[]);
        assert_eq!((normal.travel(item), normal.deaths(), normal.events("link_failed").len()), (false, 0, 0));
        drop(normal);
        let mut expert = one_bot(&map, &["sf_skill expert"]);
        expert.travel(item);
        assert_eq!((expert.deaths(), expert.events("link_failed")), (0, vec![]), "{width}");
        feats.extend(expert.field("link_done", "feat"));
    }
    feats.dedup();
    assert_eq!(feats, ["running_jump", "strafe_jump", "jump_chain"]);
}

#[test]
fn a_gauss_jump_is_baked_only_to_floor_that_is_wanted_and_is_not_tried_without_the_gun() {
    let (map, item) = shelf(400);
    let mut bare = with_floors(&[[0, 0, 1200, 400]]);
    bare.block([1000, 0, FLOOR], [1200, 400, item[2]]);
    assert_eq!([&map, &bare].map(|map| feats_of(map).contains("gauss_jump")), [true, false]);
    let mut server = one_bot(&map, &["sf_skill expert"]);
    assert_eq!((server.travel(item), server.events("link_failed").len()), (false, 0));
    assert!(server.bot().feet.distance(at(item)) > 400.0);
}

#[test]
fn two_bots_boost_each_other_on_to_a_box_whether_or_not_the_lower_must_stand() {
    for height in [90, 125] {
        let mut server = Server::with_bots(&shelf(height).0, 2);
        server.host.command("surefoot verify 0");
        server.host.run(90.0);
        let tally = &server.events("verified")[0]["feats"]["boost"];
        assert!(tally["links"].as_u64() > Some(0) && tally["links"] == tally["links_passed"], "{height}: {tally}");
    }
}
