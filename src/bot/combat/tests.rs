//! The trigger, on a `Knowledge` that is built by hand.

use super::{SECOND_FIRE, Solution};
use crate::bot::catalogue::FireKind;
use crate::bot::fixture::{Bench, ENEMY, ME, START};
use crate::physics::{Buttons, View};
use glam::Vec3;

/// What is pressed on the next tick, with the view so many degrees off the enemy.
fn trigger(bench: &mut Bench, degrees_off: f32) -> Buttons {
    bench.now += 1.0 / 60.0;
    bench.at(|parts, here| {
        let (choice, seen) = (parts.targeting.weapon.unwrap(), *parts.knowledge.enemies.last_seen(ENEMY).unwrap());
        let aim = Solution::at_enemy(
            &here,
            choice.fire,
            seen,
            (seen.exposure, parts.catalogue.tempo.head_factor),
            parts.skill,
        );
        let view = View::along(aim.direction(0.0));
        let view = View { yaw: view.yaw + degrees_off, ..view };
        parts.gunner.shoot(&here, (parts.knowledge, parts.catalogue), Some(choice), Some((&aim, view)))
    })
}

fn facing(class: &str, prepare: impl FnOnce(&mut Bench)) -> Bench {
    let mut bench = Bench::new();
    bench.give(9, class, None, 100);
    bench.put(ENEMY, START + Vec3::X * 600.0);
    prepare(&mut bench);
    bench.notice();
    bench
}

#[test]
fn the_gauss_gun_is_charged_until_it_would_kill_and_let_go_only_on_target() {
    let mut bench = facing("weapon_gauss", |_| {});
    let modes = bench.catalogue.class_or_unknown("weapon_gauss").fires();
    let charge = *modes.iter().find(|fire| fire.kind == FireKind::Charge).unwrap();
    bench.targeting.weapon.as_mut().unwrap().fire = charge;
    let held = (0..600).take_while(|_| trigger(&mut bench, 0.0) == SECOND_FIRE).count() as f32 / 60.0;
    assert!((held - charge.interval * 125.0 / charge.damage).abs() < 0.05, "{held}");

    bench.now += 1.0;
    assert!((0..200).all(|_| trigger(&mut bench, 10.0) == SECOND_FIRE));
    assert_eq!(trigger(&mut bench, 0.0), Buttons::empty());
}

#[test]
fn a_charge_that_has_lost_its_target_is_put_away_and_not_fired() {
    let mut bench = facing("weapon_gauss", |bench| bench.give(1, "weapon_crowbar", None, 0));
    bench.knowledge.hud.set_drawn(9);
    bench.notice();
    bench.targeting.weapon.as_mut().unwrap().fire = bench.catalogue.class_or_unknown("weapon_gauss").fires()[1];
    assert_eq!(trigger(&mut bench, 10.0), SECOND_FIRE);
    bench.put(ENEMY, START).body = Default::default();
    bench.notice();
    assert_eq!(bench.targeting.weapon.map(|weapon| weapon.id), Some(1));
    assert_eq!(bench.gunner.tend(&bench.knowledge.hud, &bench.catalogue, true, false, bench.now), SECOND_FIRE);
}

#[test]
fn a_team_mate_near_the_line_holds_the_shot_only_if_it_could_be_hurt_or_would_stop_it() {
    let fires = |(aside, has_friendly_fire)| {
        let mut bench = facing("weapon_357", |bench| {
            bench.put(3, START + Vec3::new(300.0, aside, 0.0)).team = Some(0);
            (bench.snapshot.players[ME].team, bench.snapshot.has_friendly_fire) = (Some(0), has_friendly_fire);
        });
        trigger(&mut bench, 0.0) == Buttons::ATTACK
    };
    assert_eq!([(0.0, false), (40.0, false), (40.0, true), (90.0, true)].map(fires), [false, true, false, true]);
}
