//! Playing offline: the server is in the player's own game, which pauses, and starts one game after another.

use crate::lifecycle::names;
use crate::support::{Server, at, library};

const PLAYER: &str = "Player";

/// In the menu, with the plugin loaded.
fn launched() -> Server {
    let mut server = Server::unstarted(&surefoot_maps::demo(), 1);
    server.load(&library());
    server.host.command("surefoot mode tour");
    server
}

fn start_a_game(server: &mut Server, slots: usize) {
    server.host.start_listen_server("test", slots).unwrap();
    assert!(server.host.add_person(PLAYER, at([1000, 100, 0])));
}

fn assert_the_bots_play(server: &mut Server) {
    server.settle();
    server.host.run(10.0);
    let players = server.host.players();
    assert_eq!((players[0].index, players[0].name.as_str(), players[0].commanded_msec), (1, PLAYER, 0));
    assert!(players.len() > 1 && players[1..].iter().all(|bot| bot.distance > 1000.0), "{players:?}");
}

#[test]
fn the_player_in_slot_1_is_never_moved_or_kicked_and_is_shown_the_paths() {
    let mut server = launched();
    start_a_game(&mut server, 8);
    server.host.command("surefoot add 3");
    assert_the_bots_play(&mut server);
    assert_eq!(server.ask("surefoot show path"), "");
    server.host.run(1.0);
    assert!(!server.host.take_messages().is_empty());
    assert!(server.ask("surefoot kick Player").contains("there is no bot called `Player`"));
    server.host.command("surefoot kick all");
    server.host.frame();
    assert_eq!(names(&server), [PLAYER]);
}

#[test]
fn no_bot_takes_slot_1_while_the_player_is_still_loading() {
    let mut server = launched();
    server.host.command("surefoot add 2");
    server.host.start_listen_server("test", 8).unwrap();
    server.host.run(2.0);
    assert!(server.host.add_person(PLAYER, at([1000, 100, 0])));
    assert_the_bots_play(&mut server);
    assert_eq!(names(&server).len(), 3);
}

#[test]
fn a_pause_changes_nothing_that_the_bots_do() {
    let play = |pause: fn(&mut Server)| {
        let mut server = launched();
        start_a_game(&mut server, 8);
        server.host.command("surefoot add 3");
        server.settle();
        server.host.run(3.0);
        pause(&mut server);
        server.host.run(3.0);
        server.host.players().into_iter().map(|bot| (bot.feet, bot.commanded_msec, bot.deaths)).collect::<Vec<_>>()
    };
    let unbroken = play(|_| {});
    assert!(unbroken[1].1 > 5000, "{unbroken:?}");
    let with_no_frames = |server: &mut Server| {
        server.host.set_paused(true);
        server.host.run(60.0);
        assert!(server.ask("surefoot status").contains("bots: 3"));
        server.host.set_paused(false);
    };
    assert_eq!(play(with_no_frames), unbroken);
    assert_eq!(play(|server| (0..6000).for_each(|_| server.host.still_frame())), unbroken);
}

#[test]
fn bots_that_are_added_or_kicked_in_a_pause_have_come_and_gone_after_it() {
    let mut server = launched();
    start_a_game(&mut server, 8);
    server.host.command("surefoot add 2");
    assert_the_bots_play(&mut server);
    server.host.set_paused(true);
    for command in ["surefoot kick Ibex", "surefoot bake", "kick Chamois", "surefoot add 3"] {
        server.host.command(command);
        server.host.run(1.0);
    }
    server.host.set_paused(false);
    assert_the_bots_play(&mut server);
    assert_eq!(names(&server).len(), 4);
}

#[test]
fn later_games_in_one_process_have_as_many_of_the_bots_as_fit() {
    let mut server = launched();
    start_a_game(&mut server, 16);
    server.host.command("surefoot add 6");
    server.host.frame();
    // The first game is left in the middle of its bake.
    for (slots, players) in [(16, 7), (4, 3), (32, 7)] {
        server.host.end_the_game();
        assert!(server.ask("surefoot status").contains("no map is running"));
        start_a_game(&mut server, slots);
        assert_the_bots_play(&mut server);
        assert_eq!(names(&server).len(), players, "with {slots} slots");
    }
}
