//! The files of skills and of mods, and games that no file describes.

use crate::arena::{CELL, PAINT_GUN, booth, yard};
use crate::support::{Server, at, library, utf16};
use surefoot::bot::Skills;
use surefoot::game::Rulebook;
use surefoot::text::{Sheet, TextFile};
use surefoot_host::Gun;

fn shots_at_someone_in_sight(server: &mut Server) -> usize {
    server.host.command("surefoot look all 9000 400 64");
    server.host.put("Target", at([500, 400, 0]));
    server.host.run(5.0);
    server.host.put("Target", at(CELL));
    server.host.take_shots().len()
}

#[test]
fn the_shipped_files_have_no_faults() {
    let file = |text| TextFile::new("shipped", text);
    assert_eq!(Skills::default().read(&file(Skills::DEFAULT_TEXT), &mut Sheet::default()), []);
    assert_eq!(Rulebook::default().read(&file(Rulebook::DEFAULT_TEXT), &mut Sheet::default()), []);
    assert_eq!(Skills::default().names().collect::<Vec<_>>(), ["novice", "easy", "normal", "hard", "expert"]);
}

#[test]
fn a_level_is_read_however_it_was_saved_and_a_wrong_value_leaves_the_old() {
    let mut sheet = Sheet::default();
    let mut read = |text: &str| {
        let mut skills = Skills::default();
        let faults = skills.read(&TextFile::new("skills.cfg", utf16(text)), &mut sheet);
        (skills.named("élite").unwrap(), faults.iter().map(ToString::to_string).collect::<Vec<_>>())
    };
    let (good, faults) = read("\u{feff}[ ÉLITE ] # ours\r\n\r\nReaction = 0,15\r\nturn_speed\t\"700\"\r\n");
    assert_eq!((good.reaction, good.turn_speed, faults.len()), (0.15, 700.0, 0));
    assert_eq!(good.aim_error, Skills::default().named("normal").unwrap().aim_error);
    let (kept, faults) = read("[élite]\nreaction soon\nturn_speed 1,000\nluck 3\n[hard\nreaction 2\n");
    assert_eq!(kept, good);
    assert_eq!(
        faults,
        [
            "skills.cfg, line 2: reaction must be a number from 0 to 5, and not `soon`",
            "skills.cfg, line 3: turn_speed must be a number from 30 to 5000, and not `1,000`",
            "skills.cfg, line 4: a level has no `luck`",
            "skills.cfg, line 5: a heading must end with `]`",
        ]
    );
}

#[test]
fn a_skill_is_set_for_one_bot_or_for_all_and_may_be_the_operators_own() {
    let mut server = Server::duel(&booth(), "expert", PAINT_GUN);
    server.write("valve/addons/surefoot/skills.cfg", "[Asleep]\nreaction 5\n");
    server.host.command("surefoot reload");
    assert_eq!(server.ask("surefoot skill ASLEEP ibex"), "");
    assert!(server.ask("surefoot status").ends_with("(asleep)") && shots_at_someone_in_sight(&mut server) == 0);
    assert!(
        server
            .ask("surefoot skill")
            .contains("The skill is expert. It can be novice, easy, normal, hard, expert or asleep.")
    );
    assert!(server.ask("surefoot skill godlike").contains("there is no level `godlike`"));
    assert!(server.ask("surefoot skill easy nobody").contains("there is no bot called `nobody`"));
    server.host.command("sf_skill godlike");
    assert!(server.ask("surefoot status").contains("expert or asleep), and not `godlike`. It stays expert."));
    server.host.run(1.0);
    server.host.command("surefoot skill hard all");
    assert!(server.ask("surefoot status").ends_with("(hard)") && shots_at_someone_in_sight(&mut server) > 5);
}

#[test]
fn an_unknown_weapon_is_fired_and_so_is_one_that_the_game_never_names() {
    for class in [Some("weapon_Ray_Gun"), None] {
        let mut server = Server::duel(&booth(), "hard", Gun { class, ..PAINT_GUN });
        assert!(shots_at_someone_in_sight(&mut server) > 5, "{class:?}");
    }
}

#[test]
fn a_bot_with_no_ammunition_or_no_weapon_goes_on_playing() {
    for gun in [Some(Gun { rounds: 0, ..PAINT_GUN }), None] {
        let mut server = Server::with_bots(&yard(), 1);
        gun.into_iter().for_each(|gun| server.host.hand_out(gun));
        server.host.add_person("Target", at([600, 400, 0]));
        server.host.command("surefoot mode play");
        server.host.run(20.0);
        assert!(
            server.bot().distance > 4000.0 && !server.has_behaved("fighting Target: is in sight"),
            "{:?}",
            server.behaviours()
        );
    }
}

#[test]
fn a_weapon_is_used_as_its_file_says() {
    let mut server = Server::duel(&booth(), "hard", Gun { class: Some("weapon_ray"), ..PAINT_GUN });
    let describe = |server: &mut Server, text: &str| {
        server.write("valve/addons/surefoot/mods/valve.cfg", text);
        let answer = server.ask("surefoot reload");
        server.settle();
        (shots_at_someone_in_sight(server) > 0, answer)
    };
    assert!(!describe(&mut server, "[weapon_ray first]\nkind missile\nblast 600\n").0, "it would hurt itself");
    let (fires, answer) =
        describe(&mut server, "[weapon_ray first]\nkind missile\nblast huge\n[weapon_ray third]\nrange 99\n");
    assert!(
        !fires && answer.contains("valve.cfg, line 3: blast must be a number from 0 to 2000, and not `huge`"),
        "{answer}"
    );
    assert!(
        answer.contains("line 5: its heading must end with first, second, zoom or laser, and not `third`"),
        "{answer}"
    );
    assert!(describe(&mut server, "[weapon_ray first]\nrange 100\n[weapon_ray second]\nrange 900\n").0);
    assert_eq!(server.field("fired", "fire"), ["second"]);
}

#[test]
fn an_unknown_mod_is_mentioned_once_and_a_described_one_gets_its_commands() {
    let mut server = Server::unstarted_in("Strife", &yard(), 8);
    server.load(&library());
    server.host.command("surefoot add 2");
    let mut said = Vec::new();
    for _ in 0..2 {
        server.host.change_level("test").unwrap();
        server.host.run(2.0);
        said.extend(server.host.take_console());
    }
    assert_eq!(said.iter().filter(|line| line.contains("The mod `strife` is unknown")).count(), 1, "{said:?}");

    server.write(
        "Strife/addons/surefoot/mods/strife.cfg",
        "[game]\nteams number\njoin jointeam {team}; joinclass 4\nmodels rebel\n",
    );
    server.host.unload_plugin();
    server.host.frame();
    server.load(&library());
    server.host.command("surefoot add 1 2");
    server.host.run(2.0);
    assert!(!server.host.take_console().concat().contains("unknown"));
    assert_eq!(
        (server.host.take_client_commands(), server.bot().model),
        (vec!["jointeam 2".into(), "joinclass 4".into()], "rebel".into())
    );
}

#[test]
fn a_mod_whose_file_is_shipped_is_played_by_it_though_nobody_has_copied_it() {
    let mut server = Server::unstarted_in("dmc", &yard(), 8);
    server.load(&library());
    server.host.change_level("test").unwrap();
    server.host.command("surefoot add 1");
    server.host.run(2.0);
    assert!(!server.host.take_console().concat().contains("unknown"));
    assert_eq!(server.host.take_client_commands(), ["_firstspawn"]);
}
