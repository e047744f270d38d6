//! What a deathmatch bot chooses to do, on a `Knowledge` that is built by hand.

use super::DEFINITION;
use crate::bot::behaviour::{Fire, Mark};
use crate::bot::fixture::{Bench, ENEMY, START};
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
