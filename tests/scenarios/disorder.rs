//! What operators and players do at the worst moment.

use crate::arena::{PAINT_GUN, yard};
use crate::support::{Server, at, course, library};
use std::sync::Barrier;
use surefoot::bake::{Job, Recipe, bake};
use surefoot::map::{Game, Map};
use surefoot::nav::NavData;
use surefoot::plugin::settings;
use surefoot_maps::MapWriter;

/// Every setting takes at least one of these.
const VALUES: [&str; 20] = [
    "0",
    "1",
    "3",
    "32",
    "tour",
    "hold",
    "easy",
    "hard",
    "manual",
    "balanceonly",
    "4:3",
    "none",
    "tiles",
    "keys",
    "marked",
    "always",
    "zombie",
    "people",
    "?/?/?",
    "nonsense",
];

fn assert_no_panic(server: &mut Server) {
    let console = server.host.take_console();
    assert!(!console.iter().any(|line| line.contains("panicked")), "{console:?}");
}

#[test]
fn bots_are_added_before_at_and_after_the_start_of_a_map_while_a_person_connects() {
    let mut server = Server::unstarted(&surefoot_maps::demo(), 8);
    server.load(&library());
    server.host.command("surefoot mode tour");
    server.host.command("surefoot add");
    server.host.change_level("test").unwrap();
    server.host.command("surefoot add");
    server.host.frame();
    server.host.command("surefoot add");
    let slot = server.host.connect_person("Slow").unwrap();
    server.host.command("surefoot add");
    server.settle();
    server.host.run(8.0);
    let bots = server.host.players();
    assert!(bots.len() == 4 && bots.iter().all(|bot| bot.index != slot && bot.distance > 500.0), "{bots:?}");
}

#[test]
fn every_setting_is_changed_at_the_start_and_in_the_middle_of_a_fight() {
    for name in settings::names().map(std::ffi::CStr::to_string_lossy) {
        let mut server = Server::duel(&yard(), "normal", PAINT_GUN);
        server.host.put("Target", at([400, 400, 0]));
        server.host.fire_a_blank("Target");
        server.host.run(3.0);
        assert!(!server.host.take_shots().is_empty());
        let mut taken = Vec::new();
        for value in VALUES {
            server.host.command(&format!("{name} {value}"));
            taken.extend((!server.ask("surefoot status").contains("error:")).then_some(value));
            server.host.run(0.6);
            assert_no_panic(&mut server);
        }
        assert!(!taken.is_empty(), "{name} takes none of the values");
        for value in taken {
            server.write("valve/addons/surefoot/surefoot.cfg", format!("{name} {value}"));
            server.load(&library());
            server.host.run(0.6);
            assert!(!server.host.take_console().concat().contains("error:"), "{name} {value}");
        }
    }
}

#[test]
fn random_orders_of_adding_kicking_unloading_and_changing_level_leave_bots_that_play() {
    let commands = [
        "surefoot add 3",
        "surefoot kick",
        "surefoot kick all",
        "kick Ibex",
        "kick Guest",
        "changelevel test",
        "changelevel other",
        "surefoot bake",
        "surefoot reload",
        "surefoot mode play",
        "surefoot mode tour",
        "surefoot verify 2",
        "surefoot show path",
        "sf_quota 6",
        "sf_quota 0",
    ];
    let (mut server, mut random) = (Server::new(&course("door_lift").map), fastrand::Rng::with_seed(6));
    server.write("valve/maps/other.bsp", yard().to_bytes());
    for _ in 0..500 {
        match random.usize(..commands.len() + 4).checked_sub(4) {
            Some(index) => server.host.command(commands[index]),
            None if random.u8(..4) == 0 => server.load(&library()),
            None if random.u8(..3) == 0 => server.host.begin_intermission(),
            None if random.bool() => server.host.hand_out(PAINT_GUN),
            None => drop(server.host.add_person("Guest", at([200, 128, 256]))),
        }
        server.host.run([0.0, 0.01, 0.3, 2.0][random.usize(..4)]);
        assert_no_panic(&mut server);
    }
    for command in ["sf_quota 0", "surefoot kick all", "changelevel test"] {
        server.host.command(command);
    }
    server.add_bots(1);
    assert!(server.host.players().len() == 1 && server.travel(course("door_lift").goal));
}

#[test]
fn two_servers_that_store_one_bake_at_once_never_leave_half_of_it() {
    let map = Map::from_bytes(&course("ladder").map.to_bytes(), None).unwrap();
    let data = bake(&map, &Recipe::standard(Game::Deathmatch), &Job::new(0)).unwrap().data;
    let (folder, together) = (tempfile::tempdir().unwrap(), Barrier::new(2));
    let path = folder.path().join("navmeshes/ladder.sfnav");
    let store_and_load = || {
        together.wait();
        for _ in 0..50 {
            data.save(&path).unwrap();
            assert!(NavData::load(&path, data.key, &map.layout).unwrap() == data);
        }
    };
    std::thread::scope(|scope| drop([scope.spawn(store_and_load), scope.spawn(store_and_load)]));
    assert_eq!(std::fs::read_dir(path.parent().unwrap()).unwrap().count(), 1);
}

/// Time is not measured, as it would depend on the machine. Planning is what a chase could multiply.
#[test]
fn thirty_one_bots_after_one_target_plan_seldom_whether_it_can_be_reached_or_not() {
    const SECONDS: usize = 20;
    for target in [[600, 700, 0], [600, 400, 120]] {
        let mut map = MapWriter::room([0, 0, 0], [1200, 800, 256]);
        map.block([560, 360, 0], [640, 440, 120]);
        (0..31).for_each(|index| _ = map.spawn([60 + index % 16 * 70, 60 + index / 16 * 70, 0]));
        let mut server = Server::new(&map);
        for command in ["mp_teamplay 1", "sf_free_slots 0", "changelevel test", "surefoot add 31 hgrunt"] {
            server.host.command(command);
        }
        server.host.add_person("Target", at(target));
        server.host.set_model("Target", "scientist");
        // With a gun they would not need to go anywhere.
        server.host.hand_out(surefoot_host::Gun { class: Some("weapon_crowbar"), ..PAINT_GUN });
        server.settle();
        server.host.run(10.0);
        let before = server.events("replan").len();
        for _ in 0..SECONDS {
            server.host.fire_a_blank("Target");
            server.host.run(1.0);
        }
        let replans = server.events("replan").len() - before;
        let fighters = server.events("behaviour").into_iter().filter(|event| event["what"] == "Target");
        let fighters: std::collections::BTreeSet<String> = fighters.map(|event| event["bot"].to_string()).collect();
        assert!(fighters.len() >= 25, "{} went after it", fighters.len());
        // The navigator would allow three a second.
        assert!((1..=31 * SECONDS * 3 / 2).contains(&replans), "{replans} plans");
    }
}

/// The engine's clock is a 32-bit float, which moves in steps of 2 ms after six hours and 62 ms after a week.
#[test]
fn bots_keep_their_pace_on_a_map_that_has_run_for_a_week() {
    let toured = [0, 6, 7 * 24].map(|hours| {
        let mut server = Server::new(&surefoot_maps::demo());
        server.host.age_the_map(hours * 3600);
        server.add_bots(1);
        server.host.command("surefoot mode tour");
        let before = server.bot().commanded_msec;
        server.host.run(60.0);
        assert!((server.bot().commanded_msec - before).abs_diff(60_000) < 100, "after {hours} hours");
        assert_eq!(server.events("goal_missed").len() + server.events("link_failed").len(), 0, "after {hours} hours");
        server.bot().distance
    });
    assert!(toured.iter().all(|&distance| distance > toured[0] * 0.85), "{toured:?}");
}
