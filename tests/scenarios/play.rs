//! What a bot does in a game of deathmatch, and why.

use crate::arena::{CELL, PAINT_GUN, booth, yard};
use crate::support::{Server, at, course, library};
use glam::Vec3;
use surefoot::physics::Buttons;
use surefoot_host::Gun;
use surefoot_maps::MapWriter;

fn put_in_sight(server: &mut Server) {
    server.host.put("Ibex", at([100, 400, 0]));
    server.host.put("Target", at([600, 400, 0]));
    server.host.fire_a_blank("Target");
}

#[test]
fn a_bot_fights_reloads_and_says_why() {
    let mut server = Server::duel(&yard(), "hard", PAINT_GUN);
    put_in_sight(&mut server);
    server.host.run(15.0);
    assert!(server.ask("surefoot status").contains("Ibex             fighting Target: is in sight (hard)"));
    assert!(server.host.take_shots().len() > 25, "more than a clip");
    assert!(server.bot().distance > 2500.0, "it dodges all the while");
    assert_eq!(server.field("fired", "weapon")[0], "weapon_9mmhandgun");
}

#[test]
fn a_tour_a_hold_an_order_and_a_verify_never_fight() {
    for command in ["mode tour", "mode hold", "goto all 300 400 0", "verify 400"] {
        let mut server = Server::duel(&yard(), "expert", PAINT_GUN);
        server.host.command(&format!("surefoot {command}"));
        server.host.run(0.6);
        put_in_sight(&mut server);
        server.host.run(10.0);
        assert_eq!(server.host.take_shots(), [], "{command}");
    }
}

#[test]
fn dodging_stays_on_a_narrow_platform() {
    let mut map = MapWriter::room([0, 0, 0], [1516, 800, 600]);
    map.block([1200, 0, 0], [1216, 800, 600]).block([200, 200, 0], [300, 600, 300]).spawn([250, 400, 300]);
    map.block([700, 380, 0], [740, 420, 300]).solid_entity(
        "trigger_hurt",
        [0, 0, 0],
        [1200, 800, 32],
        &[("dmg", "1000")],
    );
    let mut server = Server::duel(&map, "expert", PAINT_GUN);
    server.host.put("Target", at([720, 400, 300]));
    for _ in 0..600 {
        server.host.run(0.1);
        assert!(server.bot().feet.z > 299.0, "{:?}", server.behaviours());
    }
    assert!(server.bot().distance > 8000.0, "{}", server.bot().distance);
}

#[test]
fn an_enemy_that_has_gone_from_sight_is_looked_for_where_it_was_and_then_forgotten() {
    let mut server = Server::duel(&yard(), "expert", PAINT_GUN);
    put_in_sight(&mut server);
    server.host.run(2.0);
    server.host.put("Target", at(CELL));
    server.host.run(10.5);
    assert!(server.has_behaved("pursuing Target: went out of sight"), "{:?}", server.behaviours());
    let reached = server.events("goal_reached");
    let goal = &reached.iter().find(|event| event["what"] == "Target").unwrap()["goal"];
    assert!(serde_json::from_value::<Vec3>(goal.clone()).unwrap().distance(at([600, 400, 0])) < 16.0, "{goal}");
    assert!(server.ask("surefoot status").contains("roaming: needs nothing that is near"));
}

#[test]
fn a_badly_hurt_bot_retreats_and_goes_on_shooting() {
    let mut server = Server::duel(&yard(), "expert", PAINT_GUN);
    server.send("Ibex", [700, 400, 0]);
    server.host.run(3.0);
    server.host.command("surefoot mode play");
    server.host.put("Target", at([1100, 400, 0]));
    server.host.fire_a_blank("Target");
    server.host.hurt("Ibex", 85.0);
    let distances = (0..30).map(|_| {
        server.host.run(0.1);
        server.bot().feet.distance(at([1100, 400, 0]))
    });
    let furthest = distances.fold(0.0, f32::max);
    assert!(server.has_behaved("retreating Target: badly hurt"), "{:?}", server.behaviours());
    assert!(furthest > 500.0 && !server.host.take_shots().is_empty(), "{furthest}");
}

#[test]
fn a_bot_fights_from_a_ladder() {
    let ladder = course("ladder");
    let mut map = ladder.map;
    map.point("weapon_egon", [960, 128, ladder.goal[2] + 8], &[]);
    let mut server = Server::with_bots(&map, 1);
    server.host.hand_out(PAINT_GUN);
    server.host.add_entity("weapon_egon", at([960, 128, ladder.goal[2] + 8]), 0.0);
    server.host.command("surefoot skill expert");
    server.host.command("surefoot mode play");
    let is_climbing = |server: &Server| (330.0..ladder.goal[2] as f32 - 20.0).contains(&server.bot().feet.z);
    for _ in 0..3000 {
        server.host.frame();
        if is_climbing(&server) {
            break;
        }
    }
    // Just above it, where neither can get past the other.
    let above = server.bot().feet + Vec3::Z * 90.0;
    server.host.add_person("Target", above);
    server.host.run(2.0);
    assert!(
        is_climbing(&server) && server.host.take_shots().iter().any(|shot| shot.hit.is_some()),
        "{:?}",
        server.behaviours()
    );
}

#[test]
fn items_are_fetched_by_need_and_by_the_way_there_and_not_again_until_they_are_back() {
    let (behind_a_wall, in_the_open) = ([100, 560, 8], [500, 300, 8]);
    let mut map = yard();
    map.block([0, 480, 0], [1100, 496, 256]).point("item_healthkit", behind_a_wall, &[]).point(
        "item_healthkit",
        in_the_open,
        &[],
    );
    let mut server = Server::duel(&map, "normal", PAINT_GUN);
    let kits = [behind_a_wall, in_the_open].map(|kit| server.host.add_entity("item_healthkit", at(kit), 0.0));
    server.host.run(10.0);
    assert!(!server.has_behaved("collecting item_healthkit: hurt"));

    server.send("Ibex", [100, 400, 0]);
    server.host.run(10.0);
    server.host.hurt("Ibex", 65.0);
    server.host.command("surefoot mode play");
    let mut visits = Vec::new();
    for _ in 0..600 {
        server.host.run(0.1);
        if server.bot().feet.distance(at(in_the_open)) < 40.0 {
            server.host.remove_entity(kits[1]);
        }
    }
    for event in server.events("goal_reached").iter().filter(|event| event["what"] == "item_healthkit") {
        visits.push((event["goal"][1].as_f64().unwrap().round() as i32, event["time"].as_f64().unwrap()));
    }
    let began = server.events("behaviour").into_iter().filter(|event| event["what"] == "item_healthkit");
    assert!(began.count() >= 2 && visits.len() >= 2, "{visits:?}");
    assert_eq!([visits[0].0, visits[1].0], [300, 560], "the nearer by the way there comes first");
    let returns = visits.iter().skip(1).filter(|(y, _)| *y == 300);
    assert!(returns.into_iter().all(|(_, time)| time - visits[0].1 > 25.0), "{visits:?}");
}

#[test]
fn the_long_jump_is_fetched_and_used() {
    let mut map = yard();
    map.point("item_longjump", [300, 400, 8], &[]);
    let mut server = Server::duel(&map, "normal", PAINT_GUN);
    server.host.add_entity("item_longjump", at([300, 400, 8]), 0.0);
    let speeds = (0..600).map(|_| {
        let before = server.bot().feet;
        server.host.run(0.1);
        (server.bot().feet - before).truncate().length() * 10.0
    });
    assert!(speeds.filter(|&speed| speed > 500.0).count() > 10);
}

#[test]
fn an_item_beyond_a_long_gap_is_fetched_once_the_bot_has_the_module() {
    let (mut map, battery) = (course("long_gap").map, [960, 128, 264]);
    let mut server = Server::with_bots(map.point("item_battery", battery, &[]), 1);
    server.host.add_entity("item_battery", at(battery), 0.0);
    server.host.add_entity("item_longjump", at([64, 128, 264]), 0.0);
    server.host.command("surefoot mode play");
    server.host.run(20.0);
    assert!(server.field("goal_reached", "what").contains(&"item_battery".into()));
}

#[test]
fn a_ledge_is_jumped_from_when_the_way_leads_down() {
    let mut map = MapWriter::room([0, 0, 0], [1516, 800, 500]);
    map.block([1200, 0, 0], [1216, 800, 500]).block([0, 0, 0], [500, 700, 128]).spawn([100, 300, 128]);
    map.point("weapon_egon", [1100, 300, 8], &[]);
    let jumps = (0..6).filter(|&delay| {
        let mut server = Server::duel(&map, "normal", PAINT_GUN);
        server.host.add_entity("weapon_egon", at([1100, 300, 8]), 0.0);
        server.host.put("Ibex", at([100 + delay * 40, 300, 128]));
        (0..300).any(|_| {
            server.host.frame();
            server.bot().feet.x > 560.0 && server.bot().feet.z > 150.0
        })
    });
    assert_eq!(jumps.collect::<Vec<_>>(), [0, 1, 2, 3, 4, 5]);
}

#[test]
fn a_grenade_in_sight_is_run_from() {
    let mut server = Server::duel(&yard(), "hard", PAINT_GUN);
    server.host.command("surefoot goto all 600 400 0");
    server.host.run(3.0);
    let grenade = server.before_the_bot(130.0, 0.0) + Vec3::Z * 2.0;
    server.host.add_entity("grenade", grenade, 0.0);
    server.host.command("surefoot mode play");
    server.host.command("surefoot look all 9000 400 64");
    server.host.run(1.5);
    assert!(server.bot().feet.distance(grenade) > 220.0, "{:?}", server.behaviours());
    assert!(server.has_behaved("evading a grenade: is within its reach"), "{:?}", server.behaviours());
}

#[test]
fn a_seen_beam_is_ducked_under_or_left_alone() {
    let crossings = |height: i32| {
        let mut server = Server::duel(&yard(), "normal", PAINT_GUN);
        server.host.add_entity("monster_tripmine", at([600, 8, height]), 90.0);
        let in_the_beam = (0..9000).filter_map(|_| {
            server.host.frame();
            Some(server.bot()).filter(|bot| (bot.feet.x - 600.0).abs() < 16.0)
        });
        in_the_beam.map(|bot| bot.buttons.contains(Buttons::DUCK) && bot.feet.z < 1.0).collect::<Vec<_>>()
    };
    let high = crossings(64);
    assert!(!high.is_empty() && high.iter().all(|&is_crouching| is_crouching));
    assert_eq!(crossings(20).len(), 0);
}

#[test]
fn no_team_mate_is_shot_at_or_shot_through_until_it_changes_sides() {
    let mut server = Server::unstarted(&booth(), 8);
    server.load(&library());
    server.host.command("mp_teamplay 1");
    server.host.change_level("test").unwrap();
    server.add_bots(1);
    server.host.hand_out(PAINT_GUN);
    for (name, model, x) in [("Friend", "HGrunt", 300), ("Foe", "scientist", 600)] {
        server.host.add_person(name, at([x, 400, 0]));
        server.host.set_model(name, model);
    }
    ["surefoot skill expert", "surefoot look all 9000 400 64", "surefoot mode play"]
        .iter()
        .for_each(|line| server.host.command(line));
    let mut victims = |change: &dyn Fn(&mut Server)| {
        change(&mut server);
        server.host.run(0.4);
        server.host.take_shots();
        server.host.run(5.0);
        let mut victims: Vec<usize> = server.host.take_shots().iter().filter_map(|shot| shot.hit).collect();
        victims.dedup();
        victims
    };
    assert_eq!(victims(&|server| assert_eq!(server.bot().model, "hgrunt")), [0; 0]);
    assert_eq!(victims(&|server| server.host.put("Friend", at([300, 550, 0]))), [3]);
    assert_eq!(victims(&|server| server.host.set_model("Foe", "hgrunt")), [0; 0]);
    assert_eq!(victims(&|server| server.host.set_model("Friend", "scientist")), [2]);
}

#[test]
fn nothing_is_pressed_during_the_intermission() {
    let mut server = Server::duel(&yard(), "expert", Gun { damage: 50.0, ..PAINT_GUN });
    put_in_sight(&mut server);
    server.host.run(0.3);
    server.host.begin_intermission();
    server.host.run(0.05);
    for frame in 0..1000 {
        if frame == 200 {
            server.host.hurt("Ibex", 100.0);
        }
        server.host.frame();
        assert_eq!(server.bot().buttons, Buttons::empty());
    }
}

#[test]
fn a_bot_waits_to_respawn_longer_after_a_short_life_and_longer_still_when_entities_run_short() {
    let mut server = Server::duel(&yard(), "normal", PAINT_GUN);
    let wait_after = |server: &mut Server, life: f64| {
        server.host.run(life);
        server.host.hurt("Ibex", 100.0);
        let died = server.host.time();
        while server.bot().health <= 0.0 {
            server.host.frame();
        }
        (server.host.time() - died).round()
    };
    assert_eq!([wait_after(&mut server, 10.0), wait_after(&mut server, 0.5)], [1.0, 5.0]);
    for _ in 0..1900 {
        server.host.add_entity("gib", Vec3::ZERO, 0.0);
    }
    assert!(wait_after(&mut server, 10.0) > 30.0);
}

#[test]
fn a_heap_of_gibs_is_thinned_and_nothing_else_that_bounces_is_touched() {
    use metamod_ffi::abi::{flags, movetype};
    let mut server = Server::duel(&yard(), "normal", PAINT_GUN);
    let heaps = ["gib", "item_ball"]
        .map(|class| (0..400).map(|_| server.host.add_entity(class, Vec3::ZERO, 0.0)).collect::<Vec<_>>());
    for &entity in heaps.iter().flatten() {
        server.host.with_vars(entity, |vars| vars.movetype = movetype::BOUNCE);
    }
    server.host.run(1.0);
    let mut is_kept = |entity: &usize| server.host.with_vars(*entity, |vars| vars.flags & flags::DISCARDED == 0);
    assert_eq!(heaps.map(|heap| heap.into_iter().filter(&mut is_kept).count()), [250, 400]);
}

#[test]
fn bots_take_a_corner_on_lines_of_their_own() {
    let mut map = MapWriter::room([0, 0, 0], [1600, 900, 200]);
    map.spawn([100, 100, 0]).block([500, 0, 0], [532, 500, 200]).block([1000, 400, 0], [1032, 900, 200]);
    map.point("item_battery", [1500, 800, 16], &[]);
    let clearance = |seed: u32| {
        let mut server = Server::new(&map);
        server.host.command(&format!("sf_seed {seed}"));
        server.add_bots(1);
        server.host.command("surefoot mode play");
        while server.bot().feet.x < 510.0 && server.host.time() < 20.0 {
            server.host.frame();
        }
        server.bot().feet.y - 516.0
    };
    let clearances = [1, 2, 3, 4, 5].map(clearance);
    let [least, most] = [f32::min, f32::max].map(|pick| clearances.into_iter().reduce(pick).unwrap());
    assert!(least >= 0.0 && most - least > 4.0 && most < 40.0, "{clearances:?}");
}
