//! Smoke, flashes, thin cover, grenades, and joining a friend's fight.

use super::super::board::Contact;
use super::super::side::Side::{CounterTerrorists, Terrorists};
use super::rig::{FRIEND, Rig};
use crate::bot::behaviour::{Fire, Mark, Move};
use crate::bot::fixture::{Bench, DEPOT, ENEMY, ME, catalogue_of};
use crate::bot::perception::read_message;
use crate::world::Noise;
use glam::Vec3;
use metamod_ffi::Field::Whole;

/// In the south lane, which is open for 1,500 units to the east.
const LANE: Vec3 = Vec3::new(700.0, 150.0, 0.0);

fn facing_an_enemy(class: &str, clip: Option<u32>) -> Rig {
    let mut rig = Rig::new(Terrorists, LANE);
    rig.give(class, clip, 1);
    rig.bench.put(ENEMY, LANE + Vec3::X * 700.0);
    rig
}

#[test]
fn smoke_hides_an_enemy_and_its_edge_does_not() {
    let fights = |offset: f32| {
        let mut rig = facing_an_enemy("weapon_ak47", Some(30));
        rig.bench.add_cloud(LANE + Vec3::new(350.0, offset, 50.0), 130.0);
        rig.settled()[0] == "fighting Enemy: is in sight"
    };
    assert_eq!([0.0, 128.0].map(fights), [false, true]);
}

#[test]
fn a_flash_takes_the_target_away_for_as_long_as_it_blinds() {
    let mut rig = facing_an_enemy("weapon_ak47", Some(30));
    rig.settled();
    let (white, now) = ([4096 * 2, 4096 * 3, 0, 255, 255, 255, 255].map(Whole), rig.bench.now);
    read_message(&mut rig.bench.knowledge.hud, "ScreenFade", &white, super::super::DEFINITION.weapon_states, now);
    let fires = [0; 5].map(|_| matches!(rig.think().firing(), Some(Fire::At(_, Mark::Enemy(ENEMY)))));
    assert_eq!(fires, [false, false, false, true, true]);
}

#[test]
fn thin_cover_is_shot_through_only_at_a_sound_and_only_by_a_gun_that_passes_it() {
    let fires = |class: &str, thickness: i32, is_heard: bool| {
        let mut map = surefoot_maps::MapWriter::room([0, 0, 0], [800, 400, 200]);
        map.block([300, 0, 0], [300 + thickness, 400, 200]).spawn([200, 200, 0]);
        let mut bench = Bench::on(&map, Vec3::new(200.0, 200.0, 0.0));
        bench.catalogue = catalogue_of(super::super::DEFINITION.rules);
        bench.give(5, class, Some(30), 90);
        let origin = bench.put(ENEMY, Vec3::new(420.0, 200.0, 0.0)).origin;
        bench.notice_amid(|snapshot| {
            if is_heard {
                snapshot.add_noise(Noise::footstep(origin, ENEMY));
            }
        });
        bench.with_situation(|bot, _| crate::bot::actions::shoot_through_cover(bot))
    };
    assert!(fires("weapon_ak47", 12, true));
    assert_eq!(
        [fires("weapon_ak47", 12, false), fires("weapon_ak47", 60, true), fires("weapon_mp5navy", 12, true)],
        [false; 3]
    );
}

#[test]
fn a_bot_with_only_a_grenade_throws_it_at_an_enemy_in_sight() {
    let mut rig = facing_an_enemy("weapon_hegrenade", None);
    rig.settled();
    (0..30).for_each(|_| drop(rig.bench.tick()));
    assert_eq!(rig.bench.doing()[0], "throwing weapon_hegrenade: it has no gun");
}

#[test]
fn no_grenade_is_thrown_at_an_enemy_whom_a_friend_stands_by() {
    let mut rig = facing_an_enemy("weapon_hegrenade", None);
    rig.join(FRIEND, Terrorists, LANE + Vec3::new(650.0, 100.0, 0.0));
    rig.settled();
    for _ in 0..90 {
        rig.bench.tick();
        assert!(!rig.bench.doing()[0].starts_with("throwing"));
    }
}

#[test]
fn a_bot_steps_out_to_where_it_sees_the_enemy_that_a_friend_is_fighting() {
    let (behind_the_screen, enemy) = (Vec3::new(2330.0, 400.0, 0.0), Vec3::new(2050.0, 750.0, 0.0));
    let mut rig = Rig::new(CounterTerrorists, behind_the_screen);
    rig.give("weapon_m4a1", Some(30), 90);
    rig.settled();
    let now = rig.bench.now;
    rig.state().brief(ME).unwrap().board.contacts[ENEMY] = Some(Contact { place: enemy, time: now, seen_at: now });
    let place = rig.bench.tick().movement().destination().unwrap();
    assert_eq!(rig.bench.doing(), ["backing up a friend: it is in a fight"]);
    let [place, enemy] = [place, enemy].map(|point| DEPOT.1.cells.at(point).unwrap());
    assert!(DEPOT.1.sight.sees(place, enemy));
}

#[test]
fn no_grenade_is_thrown_into_the_back_of_a_friend() {
    let throws = |aside: f32| {
        let mut rig = facing_an_enemy("weapon_hegrenade", None);
        rig.join(FRIEND, Terrorists, LANE + Vec3::new(40.0, aside, 0.0));
        rig.settled();
        (0..90).any(|_| (rig.bench.tick(), rig.bench.doing()[0].starts_with("throwing")).1)
    };
    assert_eq!([0.0, 100.0].map(throws), [false, true]);
}

#[test]
fn a_bot_that_is_slowed_by_a_hit_stands_to_shoot() {
    let mut rig = facing_an_enemy("weapon_ak47", Some(30));
    rig.settled();
    assert!(matches!(rig.bench.tick().movement(), Move::Towards(_)));
    rig.bench.knowledge.hit_at = Some(rig.bench.now);
    let requests = rig.bench.tick();
    assert!(requests.movement() == Move::Hold && requests.firing().is_some());
}
