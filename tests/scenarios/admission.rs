//! Bots are neither lost nor doubled, whatever the server, its files and its plugins do.

use crate::lifecycle::names;
use crate::support::{Server, at, library};
use surefoot_host::Welcome;

pub fn start(slots: usize, commands: &[&str]) -> Server {
    let mut map = crate::arena::yard();
    for index in 0..16 {
        map.spawn([100 + index * 64, 100, 0]);
    }
    let mut server = Server::unstarted(&map, slots);
    server.load(&library());
    commands.iter().chain(&["sf_mode hold"]).for_each(|line| server.host.command(line));
    server.host.change_level("test").unwrap();
    server
}

/// Runs the commands, and counts the players once the map's opening is over.
fn players_after(server: &mut Server, commands: &[&str]) -> usize {
    commands.iter().for_each(|line| server.host.command(line));
    server.host.run(12.0);
    names(server).len()
}

pub fn errors(server: &mut Server) -> Vec<String> {
    server.host.take_console().into_iter().filter(|line| line.contains("error")).collect()
}

#[test]
fn a_kick_under_a_quota_holds_through_level_changes_until_the_quota_changes() {
    let mut server = start(16, &["sf_quota 8"]);
    assert_eq!(players_after(&mut server, &[]), 8);
    assert_eq!(players_after(&mut server, &["surefoot kick"]), 7);
    assert_eq!(players_after(&mut server, &["changelevel test"]), 7);
    assert_eq!(players_after(&mut server, &["changelevel test", "sf_quota 8"]), 7, "as from server.cfg");
    assert_eq!(players_after(&mut server, &["sf_quota 10"]), 10);
    assert_eq!(players_after(&mut server, &["sf_fill manual", "changelevel test", "sf_quota 2"]), 10);
}

#[test]
fn the_quota_does_not_replace_an_added_bot_that_is_kicked() {
    let mut server = start(16, &["sf_quota 3", "surefoot add 3"]);
    assert_eq!(players_after(&mut server, &[]), 3);
    assert_eq!(players_after(&mut server, &["surefoot kick all"]), 0);
}

#[test]
fn an_add_in_a_file_that_runs_on_every_map_gives_the_same_bots_on_each() {
    let mut server = start(32, &[]);
    for map in 0..4 {
        assert_eq!(players_after(&mut server, &["changelevel test", "surefoot add 6"]), 6, "map {map}");
    }
    assert!(server.host.take_console().concat().contains("so it keeps its 6 bots. See also sf_quota."));
    assert_eq!(players_after(&mut server, &["surefoot kick"]), 5);
    assert_eq!(players_after(&mut server, &["changelevel test", "surefoot add 6"]), 6);
    assert_eq!(players_after(&mut server, &["surefoot add 6"]), 12, "typed in the middle of the map");
}

#[test]
fn an_add_that_is_typed_twice_counts_twice() {
    let mut server = start(32, &[]);
    assert_eq!(players_after(&mut server, &["surefoot add 6", "surefoot add 6"]), 12);
    assert_eq!(players_after(&mut server, &["changelevel test", "surefoot add 2"]), 14);
}

#[test]
fn a_server_cfg_that_runs_twice_for_a_map_counts_once_and_may_be_edited() {
    let mut server = start(32, &[]);
    server.host.add_cvar("mapchangecfgfile", "server.cfg");
    server.write("valve/server.cfg", "hostname x; exec Bots.cfg // ours\r\nexec server.cfg\r\n");
    let mut with_lines = |lines: &[&str]| {
        server.write("valve/bots.cfg", lines.join("\r\n"));
        players_after(&mut server, &[&["changelevel test"], lines, lines].concat())
    };
    assert_eq!(with_lines(&["surefoot add 4", "evobot addbot", "evobot addbot"]), 6);
    assert_eq!(with_lines(&["surefoot add 4", "evobot addbot", "evobot addbot"]), 6);
    assert_eq!(with_lines(&["surefoot ADD \"2\" // fewer", "evobot addbot"]), 3);
}

#[test]
fn bots_that_have_just_been_kicked_leave_their_slots_and_names_to_new_ones() {
    let mut server = start(8, &["surefoot add 7"]);
    players_after(&mut server, &[]);
    assert_eq!(players_after(&mut server, &["surefoot kick all", "surefoot add 6"]), 6);
    assert_eq!(names(&server)[0], "Ibex");
}

#[test]
fn slots_that_people_hold_before_the_game_hears_of_them_are_counted() {
    let mut server = start(6, &[]);
    assert!(["p0", "p1", "p2"].iter().all(|name| server.host.hold_a_slot(name)));
    assert_eq!(players_after(&mut server, &["surefoot add 5"]), 2);
    assert_eq!(server.host.take_console().concat().matches("3 bots will join when there is room").count(), 1);
    assert_eq!(server.ask("surefoot status").matches("waiting for a free slot").count(), 3);
    assert!(server.host.hold_a_slot("p3"), "one is kept free");
    assert_eq!(players_after(&mut server, &[]), 1);
    assert_eq!(players_after(&mut server, &["kick p0", "kick p1", "kick p2", "kick p3"]), 5);
}

#[test]
fn slots_that_linger_cost_no_bot() {
    let mut server = start(4, &["sf_free_slots 0"]);
    server.host.let_slots_linger();
    assert_eq!(players_after(&mut server, &["surefoot add 4"]), 4);
    assert_eq!(players_after(&mut server, &["changelevel test"]), 4);
    assert_eq!(players_after(&mut server, &["kick Ibex"]), 3);
    server.host.add_person("p0", at([100, 700, 0]));
    assert_eq!(players_after(&mut server, &["changelevel test", "surefoot add 1"]), 4);
    assert_eq!(errors(&mut server), [""; 0]);
}

#[test]
fn a_refusal_is_named_once_and_tried_again_at_growing_intervals_until_it_ends() {
    let cases = [
        (Welcome::Refused, "refuses the connection (`not on the list`)"),
        (Welcome::Kicked, "kicks bots soon after they join"),
        (Welcome::KickedAtOnce, "kicked while connecting"),
        (Welcome::NoSlot, "the engine has no free slot"),
    ];
    for ((welcome, cause), wish) in cases.iter().flat_map(|&case| [(case, "sf_quota 4"), (case, "surefoot add 4")]) {
        let mut server = start(8, &[]);
        server.host.set_frame_rate(20);
        server.host.welcome_bots(welcome);
        server.host.command(wish);
        server.host.run(200.0);
        let (said, attempts) = (errors(&mut server), server.host.take_attempts());
        assert!(said.len() == 1 && said[0].contains(cause), "{welcome:?}, {wish}: {said:?}");
        let intervals: Vec<_> = attempts.windows(2).map(|pair| (pair[1] - pair[0]).round()).collect();
        assert_eq!(intervals, [2.0, 4.0, 8.0, 16.0, 32.0, 60.0, 60.0], "{welcome:?}, {wish}");
        assert!(server.ask("surefoot status").contains(cause));
        server.host.welcome_bots(Welcome::Admitted);
        server.host.run(60.0);
        assert_eq!((names(&server).len(), errors(&mut server)), (4, vec![]), "{welcome:?}, {wish}");
    }
}

#[test]
fn no_bot_is_lost_where_metamod_reports_no_disconnect() {
    let mut server = start(4, &["sf_free_slots 0"]);
    server.host.let_slots_linger();
    server.host.command("changelevel test");
    server.host.hide_disconnects();
    server.host.welcome_bots(Welcome::Kicked);
    assert_eq!(players_after(&mut server, &["surefoot add 4"]), 0);
    assert_eq!((server.host.take_attempts().len(), errors(&mut server).len()), (3, 1));
    server.host.welcome_bots(Welcome::Admitted);
    assert_eq!(players_after(&mut server, &[]), 4);
    assert_eq!(players_after(&mut server, &["surefoot kick all", "surefoot add 4"]), 4);
    assert_eq!(errors(&mut server), [""; 0]);
}

#[test]
fn the_quota_refills_slots_whose_leavers_the_game_still_dresses() {
    let mut server = start(8, &["sf_quota 6"]);
    server.host.hide_disconnects();
    assert_eq!(players_after(&mut server, &[]), 6);
    assert_eq!(players_after(&mut server, &["sf_quota 0"]), 0);
    assert_eq!(players_after(&mut server, &["sf_quota 6"]), 6);
}

#[test]
fn the_quota_backs_off_from_a_plugin_that_kicks_after_some_seconds() {
    let mut server = start(8, &["sf_quota 2"]);
    server.host.set_frame_rate(20);
    for _ in 0..40 {
        server.host.run(5.0);
        names(&server).iter().for_each(|name| server.host.command(&format!("kick {name}")));
    }
    let attempts = server.host.take_attempts();
    assert!(errors(&mut server).len() == 1 && (8..=18).contains(&attempts.len()), "{attempts:?}");
}

#[test]
fn an_unknown_team_is_refused_with_the_teams_that_there_are() {
    let mut server = start(8, &["mp_teamplay 1"]);
    let answer = server.ask("surefoot add 2 blue");
    assert_eq!(answer, "[Surefoot] error: there is no team `blue`. It can be hgrunt or scientist.");
    assert_eq!(players_after(&mut server, &["surefoot add Scientist 2"]), 2);
    let models = |server: &Server| server.host.players().into_iter().map(|bot| bot.model).collect::<Vec<_>>();
    players_after(&mut server, &["mp_teamlist red;blue", "changelevel test"]);
    assert_eq!((errors(&mut server).len(), models(&server)), (1, vec!["red".into(), "blue".into()]));
    players_after(&mut server, &["mp_teamlist hgrunt;scientist", "changelevel test"]);
    assert_eq!(models(&server), ["scientist"; 2]);
}

#[test]
fn a_bot_answers_to_the_name_that_a_plugin_gave_it() {
    let mut server = start(8, &["surefoot add 3"]);
    players_after(&mut server, &[]);
    server.host.rename("Ibex", "Rex");
    server.host.rename("Chamois", "Ibex");
    assert!(server.ask("surefoot status").contains("Rex "));
    assert_eq!(server.ask("surefoot skill hard rex"), "");
    players_after(&mut server, &["surefoot kick Ibex"]);
    assert_eq!(names(&server), ["Rex", "Markhor"]);
}
