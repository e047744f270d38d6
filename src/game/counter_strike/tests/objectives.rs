//! The bomb, and the modes that have none.

use super::super::Variant;
use super::super::board::Bomb;
use super::super::side::Side::{CounterTerrorists, Terrorists};
use super::rig::{EAST, FRIEND, NORTH_SITE, Rig, WEST};
use crate::bot::behaviour::{Fire, Move};
use crate::bot::fixture::{DEPOT, ENEMY, ME};
use crate::map::{Bounds, ObjectiveKind};
use crate::physics::Buttons;
use crate::world::{LandmarkKind, Object, ObjectKind};
use glam::Vec3;
use metamod_ffi::Field::{Coordinate, Whole};

pub fn drop_the_bomb(rig: &mut Rig, at: Vec3, is_planted: bool) {
    rig.announce("BombDrop", &[Coordinate(at.x), Coordinate(at.y), Coordinate(at.z), Whole(is_planted.into())]);
    if is_planted {
        rig.bench.snapshot.objects = vec![Object { index: 50, kind: ObjectKind::Bomb, origin: at }];
        rig.bench.add_prop(50, Bounds::new(Vec3::new(-3.0, -6.0, 0.0), Vec3::new(3.0, 6.0, 8.0)).moved(at));
        rig.print("#Bomb_Planted");
    }
}

#[test]
fn the_carrier_plants_when_its_screen_says_that_it_can() {
    let mut rig = Rig::new(Terrorists, NORTH_SITE);
    rig.give("weapon_c4", None, 1);
    // With little on the clock, it takes the nearest site.
    rig.tell("RoundTime", &[Whole(20)]);
    assert_eq!(rig.settled(), ["planting the bomb: it has it"]);
    assert_eq!(rig.think().firing(), None);
    rig.show_icon("c4", 2);
    assert_eq!(rig.think().firing(), Some(Fire::Manual(6, Buttons::ATTACK)));
}

#[test]
fn a_dropped_bomb_is_fetched_by_the_nearest() {
    let doing = |friend_at: Vec3| {
        let mut rig = Rig::new(Terrorists, WEST);
        rig.join(FRIEND, Terrorists, friend_at);
        drop_the_bomb(&mut rig, WEST + Vec3::Y * 500.0, false);
        rig.settled().remove(0)
    };
    assert_eq!(doing(WEST - Vec3::Y * 500.0), "fetching the bomb: it has been dropped");
    assert_eq!(doing(WEST + Vec3::Y * 450.0), "guarding the bomb: another fetches it");
}

#[test]
fn a_side_with_an_aim_of_its_own_does_not_fetch_the_other_sides_bomb() {
    let mut rig = Rig::new(CounterTerrorists, EAST);
    let site = rig.state().atlas.with(ObjectiveKind::BombSite).next().unwrap();
    rig.state().atlas.places[site].kind = LandmarkKind::Objective(ObjectiveKind::SafetyZone);
    rig.state().brief(ME).unwrap().board.bomb = Bomb::Dropped(WEST);
    assert_eq!(rig.settled(), ["escaping: that wins the round"]);
}

#[test]
fn a_planted_bomb_is_guarded_from_a_post_that_sees_it_and_left_in_time() {
    let mut rig = Rig::new(Terrorists, NORTH_SITE);
    drop_the_bomb(&mut rig, NORTH_SITE, true);
    assert_eq!(rig.settled(), ["guarding the planted bomb: it must not be defused"]);
    let post = rig.think().movement().destination().unwrap();
    assert!(
        post.distance(NORTH_SITE) > 200.0
            && rig.bench.nav.map.fixed_scene().has_line_of_fire(post + Vec3::Z * 56.0, NORTH_SITE + Vec3::Z * 56.0)
    );
    rig.bench.now += 34.0;
    assert!(rig.think().movement().destination().unwrap().distance(NORTH_SITE) > 1600.0);
    assert_eq!(rig.bench.doing(), ["fleeing the bomb: it is about to go off"]);
}

#[test]
fn a_bomb_that_is_seen_is_defused_if_there_is_time() {
    let doing = |seconds_gone: f64, has_a_kit: bool| {
        let mut rig = Rig::new(CounterTerrorists, NORTH_SITE - Vec3::X * 150.0);
        rig.show_icon("defuser", has_a_kit.into());
        drop_the_bomb(&mut rig, NORTH_SITE, true);
        rig.bench.now += seconds_gone;
        rig.settled().remove(0)
    };
    assert_eq!([doing(0.0, false), doing(35.0, true)], ["defusing the bomb: it has been found"; 2]);
    assert_eq!(doing(35.0, false), "fleeing the bomb: it is about to go off");
}

#[test]
fn one_against_three_keeps_its_gun() {
    let doing = |enemies: usize| {
        let mut rig = Rig::new(CounterTerrorists, EAST - Vec3::Y * 900.0);
        (1..enemies).for_each(|more| rig.join(FRIEND + more, Terrorists, WEST));
        rig.give("weapon_m4a1", Some(30), 90);
        rig.print("#Bomb_Planted");
        rig.state().brief(ME).unwrap().board.bomb = super::super::board::Bomb::Found(NORTH_SITE);
        rig.settled().remove(0)
    };
    assert_eq!(
        [2, 3].map(doing),
        ["defusing the bomb: it has been found", "saving its gun: the site cannot be retaken"]
    );
}

#[test]
fn where_players_come_back_the_bomb_is_let_be() {
    let mut rig = Rig::new(Terrorists, WEST);
    rig.give("weapon_c4", None, 1);
    rig.state().conditions.announced = Variant::RESPAWN;
    assert_eq!(rig.settled(), ["hunting an enemy: it is thought to be there"]);
}

#[test]
fn zombies_hunt_and_the_living_hold_a_stronghold() {
    let [mut zombie, mut human] =
        [(Terrorists, WEST), (CounterTerrorists, EAST)].map(|(side, feet)| Rig::new(side, feet));
    [&mut zombie, &mut human]
        .into_iter()
        .for_each(|rig| rig.state().conditions.options.variant = Some(Variant::ZOMBIE));
    assert!(zombie.settled()[0].starts_with("hunting"));
    assert_eq!(human.settled(), ["holding a stronghold: zombies are coming"]);
    let Move::To(..) = human.think().movement() else { panic!("it stays where it is") };
    let post = human.think().movement().destination().unwrap();
    assert!(DEPOT.1.strongholds.iter().any(|it| it.at.distance(post) < 300.0));

    human.join(ME, Terrorists, EAST);
    human.join(ENEMY, CounterTerrorists, WEST);
    assert!(human.settled()[0].starts_with("hunting"), "it has been bitten");
}
