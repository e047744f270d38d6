//! What a deathmatch bot chooses to do, on a `Knowledge` that is built by hand.

use super::DEFINITION;
use crate::bot::behaviour::{Fire, Mark};
use crate::bot::fixture::{Bench, ENEMY, START};
use crate::world::{ItemSpot, Noise, NoiseKind};
use glam::Vec3;

fn meeting(class: &str, distance: f32, health: f32) -> Bench {
    let mut bench = Bench::new();
    bench.health = health;
    bench.give(2, class, None, 50);
    bench.put(ENEMY, START + Vec3::X * distance);
    bench.notice();
    bench.start((DEFINITION.first_action)());
    bench
}

#[test]
fn any_single_weapon_is_used_against_an_enemy_in_sight() {
    let cases = [
        ("weapon_9mmar", 500.0, "fighting Enemy: is in sight"),
        ("weapon_crowbar", 500.0, "pursuing Enemy: has only a melee weapon"),
        ("weapon_rpg", 120.0, "fighting Enemy: is in sight"),
        ("weapon_handgrenade", 600.0, "throwing weapon_handgrenade: has no gun"),
        ("weapon_handgrenade", 150.0, "fighting Enemy: is in sight"),
        ("weapon_satchel", 250.0, "throwing weapon_satchel: has no gun"),
        ("weapon_snark", 500.0, "throwing weapon_snark: has no gun"),
    ];
    for (class, distance, doing) in cases {
        assert_eq!(meeting(class, distance, 100.0).doing(), [doing], "{class} at {distance}");
    }
}

#[test]
fn a_badly_hurt_bot_backs_away_firing_unless_the_enemy_is_upon_it() {
    let mut bench = meeting("weapon_9mmar", 500.0, 20.0);
    // Only a fifth of the hall lies behind it.
    let has_turned = |bench: &mut Bench| {
        bench.notice();
        let requests = bench.tick();
        requests.movement().destination().map(|place| (place, requests.firing()))
    };
    let (place, fire) = (0..20).find_map(|_| has_turned(&mut bench)).unwrap();
    assert!(place.x < START.x && matches!(fire, Some(Fire::At(_, Mark::Enemy(ENEMY)))), "{place} {fire:?}");
    assert_eq!(meeting("weapon_9mmar", 150.0, 20.0).doing(), ["fighting Enemy: is in sight"]);
}

#[test]
fn with_tactics_a_bot_reloads_behind_the_pillar() {
    let doing = |has_tactics: bool| {
        let mut bench = Bench::new();
        has_tactics.then(|| bench.survey());
        bench.stand(Vec3::new(850.0, 1460.0, 0.0), Vec3::new(1700.0, 1460.0, 0.0));
        bench.give(2, "weapon_9mmar", Some(0), 100);
        bench.put(ENEMY, Vec3::new(1700.0, 1460.0, 0.0));
        bench.notice();
        bench.start((DEFINITION.first_action)());
        bench.doing().remove(0)
    };
    assert_eq!([true, false].map(doing), ["taking cover: its gun is empty", "fighting Enemy: is in sight"]);
}

#[test]
fn a_big_item_that_is_heard_being_taken_is_timed_and_a_small_one_is_not() {
    let timed = |class: &str| {
        let (mut bench, place) = (Bench::new(), START - Vec3::X * 250.0);
        let spot = bench.nav.graphs().next().unwrap().locate(place).unwrap();
        bench.spots = vec![ItemSpot { class: class.into(), spot, landmark: place, fixture: None, is_in_the_map: true }];
        bench.snapshot.stocked = vec![false];
        bench.notice();
        bench.snapshot.add_noise(Noise::new(NoiseKind::Pickup, place, Some(ENEMY), 1.0, 0.8));
        bench.notice();
        bench.knowledge.items.timed_return(0).map(|then| (then - bench.now).round())
    };
    assert_eq!(["weapon_egon", "weapon_snark"].map(timed), [Some(19.0), None]);
}

#[test]
fn a_well_armed_bot_with_nobody_about_holds_high_ground() {
    let mut map = surefoot_maps::MapWriter::room([0, 0, 0], [1600, 1200, 400]);
    map.stairs([800, 1000, 0], [1200, 1200, 128], 8).block([1200, 800, 0], [1600, 1200, 128]).spawn([100, 100, 0]);
    let holds = |class: &str| {
        let mut bench = Bench::on(&map, Vec3::new(1000.0, 600.0, 0.0));
        bench.survey();
        bench.give(2, class, None, 50);
        bench.start((DEFINITION.first_action)());
        (0..40).any(|_| {
            bench.notice();
            bench.tick();
            bench.doing() == ["holding high ground: it is well armed"]
        })
    };
    assert_eq!(["weapon_crossbow", "weapon_9mmhandgun"].map(holds), [true, false]);
}
