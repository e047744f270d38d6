//! A team's belief on the depot, where its one enemy starts in the west.

use super::{Belief, Watcher};
use crate::bot::fixture::DEPOT;
use crate::world::Cell;
use glam::Vec3;

const ENEMY: usize = 2;

fn cell(x: f32, y: f32) -> Cell {
    DEPOT.1.cells.at(Vec3::new(x, y, 0.0)).unwrap()
}

fn at_the_start() -> Belief {
    let mut belief = Belief::new(DEPOT.1.clone(), fastrand::Rng::with_seed(1));
    belief.likely_goals = vec![0, 1];
    belief.call_the_roll(&[ENEMY], Some(cell(200.0, 1200.0)), 0.0);
    belief
}

fn run(belief: &mut Belief, watchers: &[Watcher], seconds: std::ops::Range<u32>) {
    (seconds.start * 4..seconds.end * 4).for_each(|quarter| belief.update(watchers, f64::from(quarter + 1) / 4.0));
}

fn share(belief: &Belief, counts: impl Fn(Vec3) -> bool) -> f32 {
    belief.enemies_in(None, |cell| counts(DEPOT.1.cells.points[cell]))
}

#[test]
fn an_enemy_is_expected_no_sooner_than_it_could_run_there() {
    let mut belief = at_the_start();
    run(&mut belief, &[], 0..5);
    assert_eq!(share(&belief, |at| at.x > 1600.0), 0.0);
    run(&mut belief, &[], 5..20);
    assert!(share(&belief, |at| at.x > 1600.0) > 0.3 && (share(&belief, |_| true) - 1.0).abs() < 1e-3);
}

#[test]
fn a_lane_that_is_watched_is_known_to_be_empty_and_so_is_what_lies_behind_it() {
    let in_the_south_lane = |forward: Vec3| {
        let mut belief = at_the_start();
        run(&mut belief, &[Watcher { cell: cell(2100.0, 150.0), forward }], 0..9);
        share(&belief, |at| at.y < 300.0 && at.x > 700.0)
    };
    assert!(in_the_south_lane(Vec3::NEG_X) == 0.0 && in_the_south_lane(Vec3::X) > 0.0);
}

#[test]
fn a_sign_or_a_kill_places_an_enemy_and_its_death_removes_it() {
    let (mut belief, place) = (at_the_start(), Vec3::new(2700.0, 2100.0, 0.0));
    belief.note_sign(ENEMY, place, 1.0);
    assert!(share(&belief, |at| at.distance(place) < 200.0) > 0.99);
    belief.note_kill(ENEMY, Vec3::new(1100.0, 1650.0, 0.0), 5.0);
    assert!(belief.enemies_in(Some(5.0), |it| DEPOT.1.sight.sees(cell(1100.0, 1650.0), it)) > 0.99);
    belief.call_the_roll(&[], None, 6.0);
    assert_eq!(share(&belief, |_| true), 0.0);
}

#[test]
fn the_crosshair_goes_to_the_corner_that_an_enemy_is_about_to_come_round() {
    let (mut belief, feet) = (at_the_start(), Vec3::new(2700.0, 2100.0, 0.0));
    let threat = |belief: &Belief| belief.threat([cell(feet.x, feet.y); 5], feet + Vec3::Z * 53.0, Vec3::X);
    assert!(threat(&belief).is_none());
    belief.note_sign(ENEMY, Vec3::new(2050.0, 2000.0, 0.0), 1.0);
    let head = threat(&belief).unwrap().head;
    assert!(head.distance(Vec3::new(2150.0, 1700.0, 56.0)) < 150.0 && (head.z - 56.0).abs() < 2.0, "{head}");
}

#[test]
fn a_silent_enemy_is_expected_where_it_has_lain_in_wait_until_that_is_seen_empty() {
    let (mut belief, haunt) = (at_the_start(), cell(1100.0, 1650.0));
    belief.haunts = vec![(haunt, 10.0)];
    run(&mut belief, &[], 0..6);
    assert_eq!(belief.enemies_in(None, |it| it == haunt), 0.0);
    run(&mut belief, &[], 6..25);
    assert!(belief.enemies_in(None, |it| it == haunt) > 0.6);
    run(&mut belief, &[Watcher { cell: cell(1100.0, 2200.0), forward: Vec3::NEG_Y }], 25..26);
    assert!(belief.haunts.is_empty() && belief.enemies_in(None, |it| it == haunt) == 0.0);
}
