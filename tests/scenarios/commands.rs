//! The console command, the settings and the names.

use crate::lifecycle::names;
use crate::support::{Server, at, course, library, utf16};

#[test]
fn a_mistyped_command_gets_one_line_that_says_what_is_wrong() {
    let mut server = Server::with_bots(&course("level").map, 1);
    let cases = [
        ("ad", "there is no command `ad`"),
        ("add -1", "`add -1` does not fit `surefoot add [count] [team]`"),
        ("add 2 a;b", "does not fit"),
        ("kick Nobody", "there is no bot called `Nobody`"),
        ("goto all 1 2", "does not fit `surefoot goto <name|all> x y z`"),
        ("goto all 1 2 nan", "does not fit"),
        ("goto all 9000 0 0", "there is no floor that a bot can reach at 9000 0 0"),
        ("mode dance", "does not fit `surefoot mode play|tour|hold`"),
        ("log /no/such/folder/log", "cannot write to /no/such/folder/log"),
        ("show mesh", "there is no person in the game"),
    ];
    for (command, complaint) in cases {
        let answer = server.ask(&format!("surefoot {command}"));
        assert!(answer.contains(complaint) && answer.lines().count() == 1, "{command}: {answer}");
    }
    assert!(server.travel([960, 128, 256]), "and the log and the bot are as they were");
}

#[test]
fn a_full_server_takes_as_many_bots_as_it_has_room_for() {
    let mut server = Server::unstarted(&surefoot_maps::demo(), 5);
    server.load(&library());
    server.host.change_level("test").unwrap();
    server.host.add_person("Ibex", at([1000, 100, 0]));
    assert_eq!(
        server.ask("surefoot add 5 robo"),
        "[Surefoot] error: the server is full, with 5 slots, of which sf_free_slots keeps 1 for people: 3 of 5 bots were added."
    );
    server.host.run(2.0);
    let bots: Vec<_> =
        server.host.players().into_iter().skip(1).map(|bot| format!("{} {}", bot.name, bot.model)).collect();
    assert_eq!(bots, ["Chamois robo", "Markhor robo", "Tahr robo"]);
    server.host.command("surefoot kick");
    server.host.frame();
    assert_eq!(server.host.players().len(), 3);
    server.host.command("surefoot kick all");
    server.host.frame();
    assert_eq!(server.host.players().len(), 1);
}

#[test]
fn names_come_from_the_file_however_it_was_saved_and_stay_text() {
    let mut server = Server::new(&surefoot_maps::demo());
    let text = "\u{feff}// comment\r\n\r\nZoë Two\r\n\"x\";quit %s\r\n";
    server.write("valve/addons/surefoot/names.txt", utf16(text));
    server.host.command("surefoot reload");
    server.add_bots(3);
    assert_eq!(names(&server), ["Zoë Two", "xquit s", "Bot 1"]);
    server.send("zoë two", [1000, 100, 0]);
    server.host.run(0.5);
    assert!(server.ask("surefoot status").contains("Zoë Two          going to an ordered place at 1000 100 0"));
}

#[test]
fn a_wrong_setting_is_named_and_the_old_value_stays() {
    let mut server = Server::new(&course("level").map);
    server.write(
        "valve/addons/surefoot/surefoot.cfg",
        "\u{feff}SF_Mode = \"Tour\" // why not\r\nsf_max_stuck_time 7,5\r\nsf_seed many\r\nsf_sped 1\r\n",
    );
    let answer = server.ask("surefoot reload");
    assert!(
        answer.contains("surefoot.cfg, line 3: sf_seed must be a whole number, 0 or more, and not `many`"),
        "{answer}"
    );
    assert!(
        answer.contains("surefoot.cfg, line 4: there is no setting `sf_sped`") && answer.matches("error").count() == 2,
        "{answer}"
    );
    server.host.command("sf_mode dance");
    server.host.command("sf_max_stuck_time -1");
    let answer = server.ask("surefoot status");
    assert!(
        answer.contains("It stays tour.") && answer.contains("It stays 7.5.") && answer.contains("mode tour"),
        "{answer}"
    );
}

#[test]
fn show_draws_the_path_or_the_mesh_until_it_is_turned_off() {
    let mut server = Server::with_bots(&course("level").map, 1);
    server.host.add_person("viewer", at([500, 32, 256]));
    let mut beams = |command: &str| {
        server.host.command(command);
        server.host.take_messages();
        server.host.run(0.5);
        server.host.take_messages()
    };
    beams("surefoot goto all 960 128 256");
    let path = beams("surefoot show path");
    assert!(path.len() == 1 && (path[0][0] - 64.0).abs() < 8.0 && path[0][3] == 960.0, "{path:?}");
    assert!(beams("surefoot show mesh viewer").len() > 10);
    assert!(beams("surefoot show off").is_empty());
}
