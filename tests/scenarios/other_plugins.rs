//! What an admin's plugins do to players and items, and how a bot takes it.

use crate::arena::{PAINT_GUN, booth, yard};
use crate::support::{Server, at, course};
use metamod_ffi::Field::Whole;
use metamod_ffi::abi::{EntVars, flags};
use surefoot::physics::Buttons;
use surefoot_host::Gun;
use surefoot_maps::MapWriter;

const BOT: usize = 1;
const TARGET: usize = 2;

fn facing_the_target() -> Server {
    let mut server = Server::duel(&booth(), "expert", PAINT_GUN);
    server.face_east();
    server
}

fn shots_within(server: &mut Server, seconds: f64) -> usize {
    server.host.put("Target", at([500, 400, 0]));
    server.host.run(seconds);
    server.host.take_shots().len()
}

#[test]
fn a_player_who_is_invisible_or_protected_is_left_alone_and_a_faint_one_is_not() {
    let changes: [fn(&mut EntVars); 6] = [
        |vars| (vars.rendermode, vars.renderamt) = (4, 0.0),
        |vars| (vars.rendermode, vars.renderamt) = (2, 10.0),
        |vars| vars.flags |= flags::NO_TARGET,
        |vars| vars.takedamage = 0.0,
        |vars| (vars.rendermode, vars.renderamt) = (2, 120.0),
        |vars| (vars.rendermode, vars.renderamt) = (0, 0.0),
    ];
    let is_shot_at = changes.map(|change| {
        let mut server = facing_the_target();
        server.host.with_vars(TARGET, change);
        shots_within(&mut server, 3.0) > 0
    });
    assert_eq!(is_shot_at, [false, false, false, false, true, true]);
}

#[test]
fn a_flash_blinds_a_bot_until_it_has_faded() {
    let mut server = facing_the_target();
    server.host.send_message("Ibex", c"ScreenFade", [4096, 3 * 4096, 0, 255, 255, 255, 255].map(Whole).into());
    assert_eq!(shots_within(&mut server, 3.0), 0);
    assert!(shots_within(&mut server, 2.0) > 0);
}

#[test]
fn a_frozen_bot_does_nothing_until_it_is_let_go() {
    let mut server = Server::duel(&yard(), "expert", PAINT_GUN);
    server.host.put("Ibex", at([100, 400, 0]));
    server.host.with_vars(BOT, |vars| vars.flags |= flags::FROZEN);
    server.host.put("Target", at([500, 500, 0]));
    let before = server.bot();
    for _ in 0..400 {
        server.host.run(0.1);
        assert_eq!((server.bot().view, server.bot().buttons), (before.view, Buttons::empty()));
    }
    assert_eq!((server.events("suicide").len(), server.events("unstick").len()), (0, 0));
    server.host.with_vars(BOT, |vars| vars.flags &= !flags::FROZEN);
    server.host.fire_a_blank("Target");
    assert!(shots_within(&mut server, 3.0) > 0);
}

#[test]
fn a_bot_that_is_held_by_its_speed_is_not_stuck_and_goes_on_afterwards() {
    let mut server = Server::with_bots(&yard(), 1);
    server.host.command("surefoot goto all 1100 400 0");
    server.host.run(0.5);
    server.host.with_vars(BOT, |vars| vars.maxspeed = 1.0);
    server.host.run(60.0);
    assert_eq!(["suicide", "unstick", "goal_missed", "goal_reached"].map(|name| server.events(name).len()), [0; 4]);
    server.host.with_vars(BOT, |vars| vars.maxspeed = 0.0);
    server.host.run(5.0);
    assert_eq!(server.events("goal_reached").len(), 1);
}

#[test]
fn the_view_never_turns_faster_than_the_skill_whoever_asks() {
    for (level, degrees_a_second) in [("novice", 150.0), ("hard", 600.0)] {
        let mut server = Server::with_bots(&surefoot_maps::demo(), 1);
        server.host.set_frame_rate(120);
        ["surefoot mode tour", &format!("surefoot skill {level}")].iter().for_each(|line| server.host.command(line));
        server.host.run(1.0);
        let turns = (0..7200).filter_map(|_| {
            let before = server.bot();
            server.host.frame();
            let turn = ((server.bot().view.yaw - before.view.yaw + 180.0).rem_euclid(360.0) - 180.0).abs();
            // A teleporter turns the view too.
            (server.bot().feet.distance(before.feet) < 32.0).then_some(turn / 0.017)
        });
        let fastest = turns.fold(0.0, f32::max);
        assert!(fastest <= degrees_a_second * 1.01 && fastest > degrees_a_second / 2.0, "{level}: {fastest}");
    }
}

#[test]
fn glass_is_broken_from_outside_the_blast_of_the_only_weapon() {
    let glass = course("glass_wall");
    for (class, blast) in [("weapon_rpg", 300.0), ("weapon_egon", 64.0)] {
        let mut server = Server::with_bots(&glass.map, 1);
        server.host.hand_out(Gun { class: Some(class), ..PAINT_GUN });
        server.send("Ibex", glass.goal);
        let (mut nearest, mut first_shot) = (0.0_f32, None);
        for _ in 0..1500 {
            server.host.frame();
            let x = server.bot().feet.x;
            nearest = if first_shot.is_none() { nearest.max(x) } else { nearest };
            first_shot = first_shot.or(server.host.take_shots().first().map(|_| x));
        }
        assert!(first_shot.is_some_and(|x| nearest - x > blast - 56.0), "{class}: {first_shot:?}, {nearest}");
    }
}

fn times_of(server: &Server, what: &str) -> Vec<f64> {
    let began = server.events("behaviour").into_iter().filter(|event| event["what"] == what);
    began.map(|event| event["time"].as_f64().unwrap()).collect()
}

#[test]
fn an_item_that_comes_to_be_needed_is_fetched_soon_however_short_the_roams_are() {
    for seed in 1..=3 {
        let mut map = MapWriter::room([0, 0, 0], [700, 500, 256]);
        map.spawn([100, 100, 0]).point("item_healthkit", [600, 400, 8], &[]);
        let mut server = Server::with_bots(&map, 1);
        server.host.hand_out(PAINT_GUN);
        server.host.command("surefoot mode play");
        server.host.command(&format!("sf_seed {seed}"));
        server.host.add_entity("item_healthkit", at([600, 400, 8]), 0.0);
        server.host.run(5.0);
        assert_eq!(times_of(&server, "item_healthkit"), [0.0; 0]);
        server.host.hurt(&server.bot().name, 60.0);
        server.host.run(5.0);
        assert!(!times_of(&server, "item_healthkit").is_empty(), "{:?}", server.behaviours());
    }
}

#[test]
fn an_item_that_a_plugin_places_is_fetched_once_it_has_been_seen() {
    let fetches = |place| {
        let mut map = yard();
        // A cubicle that opens only on to a gap along the north wall.
        map.block([900, 500, 0], [1200, 516, 256]).block([900, 500, 0], [916, 764, 256]);
        let mut server = Server::duel(&map, "normal", PAINT_GUN);
        server.host.run(0.5);
        server.host.put("Ibex", at([100, 400, 0]));
        server.host.with_vars(BOT, |vars| vars.maxspeed = 1.0);
        server.host.command("surefoot look all 9000 400 64");
        server.host.add_entity("item_battery", at(place), 0.0);
        server.host.run(10.0);
        times_of(&server, "item_battery").len()
    };
    assert_eq!([[600, 400, 8], [1000, 560, 8]].map(fetches), [1, 0]);
}

#[test]
fn guns_that_are_absent_or_cannot_be_taken_are_given_up() {
    // The host lets nobody pick up a gun.
    for are_there in [true, false] {
        let (mut map, places) = (yard(), (0..12).map(|number| [150 + number % 4 * 300, 100 + number / 4 * 300, 8]));
        places.clone().for_each(|place| _ = map.point("weapon_egon", place, &[]));
        let mut server = Server::duel(&map, "normal", PAINT_GUN);
        let listing = [1, 100, -1, -1, 3, 2, 10, 0].map(Whole);
        server.host.send_message(
            "Ibex",
            c"WeaponList",
            [metamod_ffi::Field::Text("weapon_egon".into())].into_iter().chain(listing).collect(),
        );
        places.filter(|_| are_there).for_each(|place| _ = server.host.add_entity("weapon_egon", at(place), 0.0));
        let is_collecting = |_: &usize| {
            server.host.run(0.5);
            server.ask("surefoot status").contains("collecting")
        };
        let half_seconds = (0..600).filter(is_collecting).count();
        assert!((1..60).contains(&half_seconds), "{are_there}: {half_seconds} of 600");
    }
}
