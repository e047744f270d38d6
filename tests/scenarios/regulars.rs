//! Who the bots are, and their coming and going.

use crate::arena::{CELL, PAINT_GUN, yard};
use crate::lifecycle::names;
use crate::support::{Server, at, library};

const FILE: &str = "valve/addons/surefoot/regulars.cfg";

fn with_files(files: &[(&str, &str)]) -> Server {
    let mut server = Server::unstarted(&surefoot_maps::demo(), 16);
    files.iter().for_each(|(name, text)| server.write(name, text));
    server.write("valve/maps/other.bsp", yard().to_bytes());
    server.load(&library());
    server.host.change_level("test").unwrap();
    server
}

#[test]
fn a_regular_keeps_its_looks_and_its_level_from_map_to_map() {
    let file = "[[SF] Ёж #1] // a clan\nModel leet gina\ncolors 10, 200\nskill = hard\n[Plain]";
    let mut server = with_files(&[(FILE, file)]);
    server.add_bots(3);
    let looks = |server: &Server| server.host.players().into_iter().map(|bot| bot.user_info).collect::<Vec<_>>();
    let first = looks(&server);
    assert_eq!(names(&server), ["[SF] Ёж #1", "Plain", "Ibex"]);
    assert_eq!(["model", "topcolor", "bottomcolor", "*bot"].map(|key| &first[0][key]), ["gina", "10", "200", "1"]);
    server.host.change_level("other").unwrap();
    server.settle();
    server.host.run(2.0);
    assert_eq!(looks(&server), first);
    let status = server.ask("surefoot status");
    assert_eq!([status.matches("(hard)").count(), status.matches("(normal)").count()], [1, 2], "{status}");
}

#[test]
fn a_fault_among_the_regulars_is_named_by_its_line() {
    let file =
        "skill 5\n[Ann]\nskill 200\nweapons spoon\ncolours 1\ntemperament wild\n[a;b]\nskill 1\n[ann]\n[Bo\n[Cy]";
    let mut server = with_files(&[]);
    server.write(FILE, file);
    let said = server.ask("surefoot reload");
    let faulty: Vec<_> = (1..=11).filter(|line| said.contains(&format!("regulars.cfg, line {line}:"))).collect();
    assert_eq!(faulty, [1, 3, 4, 5, 6, 7, 9, 10], "{said}");
    server.add_bots(2);
    assert_eq!(names(&server), ["Ann", "Cy"]);
}

#[test]
fn the_quotas_bots_go_home_after_a_death_and_others_come() {
    let mut server =
        with_files(&[("valve/addons/surefoot/surefoot.cfg", "sf_quota 2\nsf_stay_minutes 0.5\nsf_mode hold")]);
    server.host.run(5.0);
    server.settle();
    server.host.run(50.0);
    assert_eq!(names(&server), ["Ibex", "Chamois"]);
    server.host.kill("Chamois", "Ibex");
    server.host.run(16.0);
    assert_eq!(names(&server), ["Markhor", "Chamois"]);
    server.host.change_level("test").unwrap();
    server.host.run(6.0);
    assert_eq!(names(&server), ["Chamois", "Markhor"]);
}

#[test]
fn bots_can_wait_for_the_first_person() {
    let mut server = Server::with_bots(&yard(), 1);
    server.host.command("sf_wait_for_people 1");
    server.host.run(1.0);
    server.host.command("surefoot mode play");
    server.host.run(40.0);
    assert!(server.bot().distance < 10.0 && server.bot().deaths == 0, "{:?}", server.bot());
    assert!(server.ask("surefoot status").contains("waiting for a person"));
    server.host.add_person("Ann", at(CELL));
    server.host.run(5.0);
    assert!(server.bot().distance > 500.0);
}

#[test]
fn more_waiting_bots_than_spawn_points_do_not_kill_each_other_for_ever() {
    let mut server = Server::new(&yard());
    server.host.command("sf_wait_for_people 1");
    server.add_bots(5);
    server.host.command("surefoot mode play");
    server.host.run(60.0);
    let state =
        |server: &Server| server.host.players().iter().map(|it| (it.deaths, it.distance as u32)).collect::<Vec<_>>();
    let settled = state(&server);
    assert!(settled.iter().any(|&(deaths, _)| deaths > 0), "the yard has too many spawn points");
    server.host.run(30.0);
    assert_eq!(state(&server), settled);
}

#[test]
fn a_maps_settings_outlast_server_cfg_and_end_with_the_map() {
    let file = "[TE* x]\nsf_skill easy\nsf_chat 0\n[test.bsp]\nsf_skill hard\nsf_quota many";
    let mut server = with_files(&[("valve/addons/surefoot/maps.cfg", file)]);
    assert!(server.host.take_console().join("\n").contains("maps.cfg, line 6: sf_quota must be"));
    let values = |server: &Server| ["sf_skill", "sf_chat"].map(|name| server.host.cvar_text(name).unwrap());
    server.host.run(1.0);
    server.host.command("sf_skill expert");
    server.host.run(10.0);
    assert_eq!(values(&server), ["hard", "0"]);
    server.host.change_level("other").unwrap();
    server.host.run(1.0);
    assert_eq!(values(&server), ["expert", "1"]);
    server.host.change_level("test").unwrap();
    server.host.run(10.0);
    server.host.command("sf_skill novice");
    server.host.run(1.0);
    assert_eq!(values(&server), ["novice", "0"], "later in a map the console has the last word");
}

#[test]
fn a_weapon_that_is_banned_or_outside_the_mode_is_not_fired() {
    let cases = [
        ("sf_weapons pistols", true),
        ("sf_weapons knives", false),
        ("sf_weapons rpg+shotgun", false),
        ("sf_banned_weapons 9mmhandgun", false),
        ("sf_banned_weapons rpg", true),
    ];
    for (setting, is_fired) in cases {
        let mut server = Server::duel(&yard(), "expert", PAINT_GUN);
        server.host.command(setting);
        server.host.run(1.0);
        server.host.put("Target", server.before_the_bot(200.0, 0.0).clamp(at([50, 50, 0]), at([1150, 750, 0])));
        server.host.fire_a_blank("Target");
        server.host.run(4.0);
        assert_eq!(server.field("fired", "weapon").contains(&"weapon_9mmhandgun".into()), is_fired, "{setting}");
    }
    let mut server = Server::with_bots(&yard(), 1);
    server.host.command("sf_weapons spoon");
    server.host.run(2.0);
    assert_eq!(server.host.take_console().join("\n").matches("no weapon `spoon`").count(), 1);
}
