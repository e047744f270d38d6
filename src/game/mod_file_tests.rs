//! The files of the mods that have no code of their own, and the keys that those need.

use super::recordings::each_message;
use super::{Rulebook, deathmatch};
use crate::bot::catalogue::Trigger;
use crate::bot::combat::{SECOND_FIRE, Solution};
use crate::bot::fixture::{Bench, ENEMY, START};
use crate::bot::perception::{Hud, read_message};
use crate::map::Game;
use crate::nav::Profiles;
use crate::physics::{Rules, View};
use crate::text::{Sheet, TextFile};
use glam::Vec3;
use metamod_ffi::Field::Whole;

const DMC: &str = include_str!("../../config/mods/dmc.cfg");
const GEARBOX: &str = include_str!("../../config/mods/gearbox.cfg");
/// What Deathmatch Classic sent a bot that took a rocket launcher, died, and took it again.
const TWO_LIVES: &str = include_str!("../../tests/data/dmc/two_lives.jsonl");

fn over_half_life(text: &str) -> Rulebook {
    let mut rules = Rulebook::default();
    assert_eq!(rules.read(&TextFile::new("mod", text), &mut Sheet::default()), []);
    rules
}

fn screen_of(text: &str) -> Hud {
    let mut hud = Hud::default();
    hud.learn_from(&over_half_life(text).catalogue);
    hud
}

#[test]
fn the_shipped_files_have_no_faults_and_their_ammunition_feeds_weapons_that_they_describe() {
    for catalogue in [DMC, GEARBOX].map(|text| over_half_life(text).catalogue) {
        for (name, _) in catalogue.classes() {
            let class = catalogue.class(name).unwrap_or_else(|| panic!("{name} is the same as nothing"));
            assert!(class.feeds.iter().all(|weapon| catalogue.weapon_named(weapon).is_some()), "{name}");
        }
    }
}

#[test]
fn a_mod_that_inherits_nothing_has_only_its_own_classes_wherever_it_says_so() {
    let shotgun = "[weapon_shotgun first]\ndamage 24\n";
    for (line, has_a_crowbar, fires) in [("", true, 2), ("[game]\ninherit 0\n", false, 1)] {
        for text in [format!("{line}{shotgun}"), format!("{shotgun}{line}")] {
            let catalogue = over_half_life(&text).catalogue;
            assert_eq!(catalogue.class("weapon_crowbar").is_some(), has_a_crowbar);
            assert_eq!(catalogue.class_or_unknown("weapon_shotgun").fires().len(), fires);
        }
    }
}

#[test]
fn a_spawn_flag_chooses_the_variant_of_an_item() {
    let catalogue = over_half_life(DMC).catalogue;
    let amount = |flags: u32| {
        catalogue.class_or_unknown(&catalogue.variant_of("item_health".into(), |flag| flags & flag != 0)).amount
    };
    assert_eq!([0, 1, 2, 2 | 256, 256].map(amount), [25.0, 15.0, 100.0, 100.0, 25.0]);
}

#[test]
fn weapons_that_are_named_by_their_bits_are_followed_through_two_lives() {
    let held_at = |time| {
        let mut hud = screen_of(DMC);
        each_message(TWO_LIVES, 0.0..time, |_, name, fields, now| {
            read_message(&mut hud, name, fields, deathmatch::DEFINITION.weapon_states, now);
        });
        hud.carried = hud.announced.unwrap();
        (hud.carried_weapons().count(), hud.drawn().map(|held| (held.class.clone(), held.clip, hud.spare(held))))
    };
    assert_eq!(held_at(4.0), (2, Some(("weapon_shotgun".into(), None, 25))));
    assert_eq!(held_at(13.0), (3, Some(("weapon_shotgun".into(), None, 23))));
    assert_eq!(held_at(14.0), (0, None));
    assert_eq!(held_at(17.0), (3, Some(("weapon_rocketl".into(), None, 4))));
}

#[test]
fn only_the_message_that_a_file_names_says_what_is_carried() {
    let announced = |text| {
        let mut hud = screen_of(text);
        read_message(&mut hud, "Weapons", &[Whole(6), Whole(0)], deathmatch::DEFINITION.weapon_states, 0.0);
        hud.announced
    };
    assert_eq!([GEARBOX, "[game]\ncarried weapons", DMC, ""].map(announced), [Some(6), Some(6), None, None]);
}

#[test]
fn a_map_is_baked_for_the_players_that_the_file_describes() {
    let (profiles, rules) =
        (Profiles::default().of(Game::Deathmatch), Rules { air_accelerate: 0.7, ..Rules::default() });
    assert_eq!(over_half_life(GEARBOX).physique.amend(profiles.clone(), rules), (profiles.clone(), rules));
    let (profiles, rules) = over_half_life(DMC).physique.amend(profiles, rules);
    let body = profiles[0].body();
    assert_eq!((body.speed, body.tuck(), body.ladder_speed, rules.air_accelerate), (300.0, 0.0, 0.0, 10.0));
}

#[test]
fn a_wrong_value_is_named_with_what_it_can_be() {
    for (line, cause) in [
        ("ids bytes", "ids must be numbers or bits"),
        ("carried Q Items", "carried must be a message's name"),
        ("submerged knees", "submerged must be feet, waist or eyes"),
        ("inherit some", "inherit must be 1 or 0"),
        ("speed 5", "speed must be a number from 30 to 2000"),
    ] {
        let faults = Rulebook::default().read(&TextFile::new("mod", format!("[game]\n{line}")), &mut Sheet::default());
        assert!(faults[0].to_string().contains(cause), "{faults:?}");
    }
}

/// A bot of a mod with a weapon in its hands and an enemy in sight.
fn armed(text: &str, weapon: &str, distance: f32) -> Bench {
    let mut bench = Bench::new();
    bench.catalogue = over_half_life(text).catalogue;
    bench.give(9, weapon, None, 50);
    bench.put(ENEMY, START + Vec3::X * distance);
    bench.notice();
    bench
}

#[test]
fn a_lofted_shot_is_aimed_lower_by_its_loft_and_fired_along_that_view() {
    let aim = |loft: f32, error: f32| {
        let mut bench = armed(&format!("{DMC}[weapon_grenadel first]\nloft {loft}\n"), "weapon_grenadel", 300.0);
        bench.at(|parts, here| {
            let (choice, seen) = (parts.targeting.weapon.unwrap(), *parts.knowledge.enemies.last_seen(ENEMY).unwrap());
            let aim = Solution::at_enemy(&here, choice.fire, seen, (seen.exposure, 1.0), parts.skill);
            let wanted = View::along(aim.direction(0.0));
            let aimed = Some((&aim, View { pitch: wanted.pitch + error, ..wanted }));
            (
                wanted.pitch,
                !parts.gunner.shoot(&here, (parts.knowledge, parts.catalogue), Some(choice), aimed).is_empty(),
            )
        })
    };
    let (plain, lofted) = (aim(0.0, 0.0), aim(18.0, 0.0));
    assert!((lofted.0 - plain.0 - 18.0).abs() < 0.1, "{plain:?} {lofted:?}");
    assert_eq!((lofted.1, aim(18.0, -18.0).1), (true, false));
}

#[test]
fn a_laser_that_a_shot_has_put_out_is_not_switched() {
    let switches_after = |seconds: f64| {
        let mut bench = armed(GEARBOX, "weapon_eagle", 900.0);
        bench.now += seconds;
        bench.at(|parts, here| {
            let choice = parts.targeting.weapon.filter(|choice| choice.fire.trigger == Trigger::Laser).unwrap();
            parts.gunner.shoot(&here, (parts.knowledge, parts.catalogue), Some(choice), None) == SECOND_FIRE
        })
    };
    assert_eq!([0.0, 2.0].map(switches_after), [false, true]);
}

#[test]
fn a_weapon_that_shorts_out_is_put_away_at_the_depth_that_the_file_gives() {
    let is_used_at = |water_level| {
        let mut bench = armed(DMC, "weapon_lightning", 300.0);
        bench.me.water_level = water_level;
        bench.notice();
        bench.targeting.weapon.is_some()
    };
    assert_eq!([1, 2].map(is_used_at), [true, false]);
}
