//! What the plugin does at the edges of Natural Selection. The host does not play that game, so the tests set its fields.

use crate::support::{Server, at, library};
use metamod_ffi::Field::Whole;
use surefoot::game::Marks;

/// The values of `playerclass`.
const READY_ROOM: i32 = 1;
pub const PLAYING: i32 = 2;

/// A server of that game with no bots, and with `files` in its folder.
pub fn start(files: &[(&str, &str)]) -> Server {
    let mut map = crate::arena::yard();
    for index in 0..12 {
        map.spawn([100 + index * 64, 100, 0]);
    }
    let mut server = Server::unstarted_in("ns", &map, 16);
    files.iter().for_each(|(name, text)| server.write(name, text));
    server.load(&library());
    server.host.add_cvar("mp_combattime", "10");
    server.host.change_level("test").unwrap();
    server
}

fn mark(server: &mut Server, name: &str, team: i32, player_class: i32) {
    let body = if team == 2 { 3 } else { 1 };
    server.host.mark(name, Marks { team, player_class, whole: [0, 0, body, 0], ..Marks::default() });
}

/// Sends each bot to the ready room in turn, and lets it on to the team that it asks for. Returns those teams.
pub fn seat_the_joiners(server: &mut Server) -> Vec<i32> {
    let bots = server.host.players();
    let seat = |bot: surefoot_host::PlayerView| {
        mark(server, &bot.name, 0, READY_ROOM);
        server.host.take_client_commands();
        server.host.run(1.1);
        let asked = server.host.take_client_commands().pop().unwrap();
        let team = 1 + ["jointeamone", "jointeamtwo"].iter().position(|line| *line == asked).unwrap() as i32;
        mark(server, &bot.name, team, PLAYING);
        team
    };
    bots.into_iter().map(seat).collect()
}

#[test]
fn a_bot_asks_for_its_team_until_it_is_let_in_and_again_after_each_round() {
    let mut server = start(&[]);
    server.host.command("sf_chat 0");
    assert!(server.ask("surefoot add 1 blue").contains("marines or aliens"));
    server.host.command("surefoot add 1 aliens");
    server.host.run(1.0);
    let name = server.bot().name;
    for round in 0..2 {
        mark(&mut server, &name, 0, READY_ROOM);
        assert!(server.host.add_person(&format!("p{round}"), at([100 + round * 64, 700, 0])));
        server.host.run(3.0);
        assert_eq!(server.host.take_client_commands(), ["jointeamtwo"; 3]);
        mark(&mut server, &name, 2, PLAYING);
        server.host.run(3.0);
        assert_eq!(server.host.take_client_commands(), [""; 0]);
    }
}

#[test]
fn a_marine_has_a_task_only_while_the_round_runs_whenever_people_join() {
    let mut server = start(&[]);
    server.host.command("surefoot add 1 marines");
    server.host.run(1.0);
    server.settle();
    seat_the_joiners(&mut server);
    let (name, mut tasks) = (server.bot().name, Vec::new());
    for (message, fields) in [(c"Countdown", vec![3]), (c"PlayHUDNot", vec![0, 56]), (c"GameStatus", vec![2, 4])] {
        server.host.send_message(&name, message, fields.into_iter().map(Whole).collect());
        let number = tasks.len() as i32;
        assert!(server.host.add_person(&format!("p{number}"), at([100 + number * 64, 700, 0])));
        mark(&mut server, &format!("p{number}"), 1, PLAYING);
        server.host.run(2.0);
        tasks.push(server.events("behaviour").len());
    }
    assert_eq!(server.field("round", "phase"), ["countdown", "running", "over"]);
    assert!(tasks[0] == 0 && tasks[1] > 0 && tasks[2] == tasks[1], "{tasks:?}");
}

#[test]
fn a_wrong_build_is_named_with_its_line() {
    let mut server = start(&[]);
    server.write("ns/addons/surefoot/ns.cfg", "[combat marines]\nrash hmg\n[commander]\norder portal tank\n");
    let answer = server.ask("surefoot reload");
    assert!(answer.contains("ns.cfg, line 2: `hmg` must come after `shotgun`"), "{answer}");
    assert!(answer.contains("ns.cfg, line 4: `tank` has no place here"), "{answer}");
    assert!(server.ask("surefoot builds nowhere.cfg").contains("nowhere.cfg"));
}

#[test]
fn random_orders_of_rounds_kicks_and_level_changes_leave_bots_that_play() {
    let commands = ["surefoot add 2", "surefoot kick all", "evobot disable", "evobot loadconfig", "changelevel test"];
    let messages = [(c"Countdown", vec![3]), (c"PlayHUDNot", vec![0, 56]), (c"GameStatus", vec![2, 4])];
    let (mut server, mut random) = (start(&[]), fastrand::Rng::with_seed(6));
    for _ in 0..150 {
        let players = server.host.players();
        match (random.u8(..3), random.choice(&players)) {
            (0, Some(bot)) => mark(&mut server, &bot.name, random.i32(0..3), random.i32(READY_ROOM..=PLAYING)),
            (1, Some(bot)) => {
                let (message, fields) = random.choice(&messages).unwrap();
                server.host.send_message(&bot.name, message, fields.iter().copied().map(Whole).collect());
            }
            _ => server.host.command(random.choice(commands).unwrap()),
        }
        server.settle();
        server.host.run([0.01, 0.6, 2.0][random.usize(..3)]);
        assert!(!(server.settling_lines() + &server.host.take_console().concat()).contains("panicked"));
    }
    for command in ["evobot disable", "surefoot kick all", "changelevel test", "surefoot add 1 marines"] {
        server.host.command(command);
    }
    server.host.run(1.0);
    seat_the_joiners(&mut server);
    let (name, tasks) = (server.bot().name, server.events("behaviour").len());
    server.host.send_message(&name, c"PlayHUDNot", vec![Whole(0), Whole(56)]);
    server.host.run(2.0);
    assert!(server.events("behaviour").len() > tasks);
}
