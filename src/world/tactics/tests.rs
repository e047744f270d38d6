//! The facts of the depot, whose shape is known.

use super::cutting::{FINEST_SPACING, MAX_CELLS};
use super::throws::{ThrowKind, could_blind};
use super::{Cell, HEAD, TacticalMap};
use crate::bot::fixture::{DEPOT, for_rounds};
use glam::Vec3;
use surefoot_maps::MapWriter;

const NORTH_SITE: Vec3 = Vec3::new(2700.0, 2100.0, 0.0);

fn cell(x: f32, y: f32) -> Cell {
    DEPOT.1.cells.at(Vec3::new(x, y, 0.0)).unwrap()
}

#[test]
fn a_lane_is_seen_along_and_a_wall_is_not_seen_through() {
    let sight = &DEPOT.1.sight;
    assert!(sight.sees(cell(700.0, 150.0), cell(2000.0, 150.0)) && sight.sees(cell(2000.0, 150.0), cell(700.0, 150.0)));
    assert!(!sight.sees(cell(1000.0, 150.0), cell(1000.0, 1200.0)));
    assert!(sight.cover[cell(1100.0, 1630.0)] >= 3 && sight.cover[cell(2700.0, 1200.0)] == 0);
}

#[test]
fn floor_on_either_side_of_a_thin_wall_is_never_one_cell() {
    let mut map = MapWriter::room([0, 0, 0], [800, 800, 200]);
    map.block([436, 0, 0], [444, 700, 200]).spawn([100, 100, 0]);
    let cells = &for_rounds(&map).1.cells;
    let [west, east] = [410.0, 470.0].map(|x| cells.at(Vec3::new(x, 100.0, 0.0)).unwrap());
    let (_, seconds) = cells.within(west, f32::MAX).find(|&(cell, _)| cell == east).unwrap();
    assert!((5.0..8.0).contains(&seconds), "{seconds}");
}

#[test]
fn the_doorway_is_a_choke_point_and_open_floor_has_none() {
    let is_near =
        |point: Vec3| DEPOT.1.choke_points.iter().any(|[left, right]| left.midpoint(*right).distance(point) < 100.0);
    assert!(is_near(Vec3::new(1300.0, 1200.0, 0.0)) && !is_near(Vec3::new(2600.0, 1200.0, 0.0)));
}

#[test]
fn each_side_is_first_on_its_own_half_and_a_site_has_distinct_routes() {
    let (map, far_end) = (&DEPOT.1, cell(2050.0, 1200.0));
    assert!(map.arrival[0][cell(700.0, 1200.0)] < 4.5 && map.arrival[1][cell(700.0, 1200.0)] > 11.0);
    assert!(map.arrival[1][far_end] < map.arrival[0][far_end]);
    let passes = |y: f32| {
        map.sites[0].lanes[0]
            .iter()
            .any(|lane| lane.points.iter().any(|it| it.distance(Vec3::new(1500.0, y, 0.0)) < 160.0))
    };
    assert!(passes(1200.0) && passes(2250.0));
}

#[test]
fn a_post_sees_what_it_watches_and_a_sniper_far() {
    let (map, scene) = (&DEPOT.1, DEPOT.0.map.fixed_scene());
    let posts = &map.sites[0].posts[1];
    assert!(posts.len() >= 4 && posts.iter().all(|post| post.at.distance(NORTH_SITE) < 900.0));
    assert!(!map.sniping_lines.is_empty() && map.sniping_lines.iter().all(|it| it.at.distance(it.watch) > 1100.0));
    assert!(posts.iter().chain(&map.sniping_lines).all(|post| scene.has_line_of_fire(post.at + HEAD, post.watch)));
}

#[test]
fn the_dead_end_is_the_best_stronghold_and_a_ledge_over_a_way_is_high_ground() {
    let best = DEPOT.1.strongholds[0];
    assert!((1040.0..1160.0).contains(&best.at.x) && best.watch.y > best.at.y, "{best:?}");
    assert_eq!(DEPOT.1.perches, []);
    let mut map = MapWriter::room([0, 0, 0], [1600, 1200, 400]);
    map.stairs([800, 1000, 0], [1200, 1200, 128], 8).block([1200, 800, 0], [1600, 1200, 128]).spawn([100, 100, 0]);
    let perches = &for_rounds(&map).1.perches;
    assert!(!perches.is_empty() && perches.iter().all(|it| it.at.z > 72.0 && it.watch.z < it.at.z), "{perches:?}");
}

#[test]
fn a_flash_reaches_the_site_and_not_those_who_wait_for_it() {
    let (scene, lanes) = (DEPOT.0.map.fixed_scene(), &DEPOT.1.sites[0].lanes[0]);
    let throws = || lanes.iter().flat_map(|lane| lane.throws.iter().map(move |throw| (lane, throw)));
    assert!([ThrowKind::Flash, ThrowKind::Smoke].iter().all(|&kind| throws().any(|(_, throw)| throw.kind == kind)));
    for (lane, flash) in throws().filter(|(_, throw)| throw.kind == ThrowKind::Flash) {
        assert!(could_blind(&scene, flash.ends_at, NORTH_SITE + HEAD));
        assert!(!scene.has_line_of_fire(flash.ends_at, lane.points[lane.staging] + HEAD));
    }
}

#[test]
fn a_crossfire_comes_from_different_sides_and_a_guard_watches_the_way_in() {
    let ways: Vec<Vec3> =
        DEPOT.1.crossfire(cell(2700.0, 2100.0), 2, 3.5).iter().map(|it| (it.at - NORTH_SITE).normalize()).collect();
    assert!(ways[0].dot(ways[1]) < 0.8, "{ways:?}");
    assert!(DEPOT.1.openings(cell(1100.0, 1650.0))[0].y > 2050.0);
}

#[test]
fn an_ambush_is_hidden_from_the_enemy_who_is_coming() {
    let enemy = cell(700.0, 2250.0);
    let post = DEPOT.1.ambush(cell(1100.0, 2200.0), enemy, 1.5).unwrap();
    assert!(post.at.y < 2100.0 && !DEPOT.1.sight.sees(enemy, cell(post.at.x, post.at.y)), "{post:?}");
}

#[test]
fn a_large_map_is_cut_more_coarsely() {
    let mut map = MapWriter::room([0, 0, 0], [5000, 5000, 200]);
    let cells = &for_rounds(map.spawn([100, 100, 0])).1.cells;
    assert!(DEPOT.1.cells.spacing == FINEST_SPACING && cells.spacing > FINEST_SPACING);
    assert!((MAX_CELLS / 2..=MAX_CELLS).contains(&cells.points.len()), "{}", cells.points.len());
}

#[test]
fn the_file_gives_the_same_facts_and_is_passed_over_when_stale_or_damaged() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("depot.sftac");
    DEPOT.1.save(&path, 7).unwrap();
    assert!(TacticalMap::load(&path, 7).as_ref() == Some(&*DEPOT.1) && TacticalMap::load(&path, 8).is_none());
    let mut bytes = std::fs::read(&path).unwrap();
    bytes[5000] ^= 1;
    for damaged in [&bytes[..], &bytes[..10], &[]] {
        std::fs::write(&path, damaged).unwrap();
        assert!(TacticalMap::load(&path, 7).is_none());
    }
    assert!(TacticalMap::survey(&DEPOT.0, &|| false).is_none());
}
