//! The quota, the free slot, and how bots look to others.

use crate::admission::start;
use crate::support::{Server, at};

/// People have names that start with `p`.
fn join(server: &mut Server, number: usize, model: &str) {
    assert!(server.host.add_person(&format!("p{number}"), at([100 + number as i32 * 40, 700, 0])), "a slot is free");
    server.host.set_model(&format!("p{number}"), model);
}

fn settled_bots(server: &mut Server) -> Vec<String> {
    server.host.run(12.0);
    server.host.players().into_iter().map(|player| player.name).filter(|name| !name.starts_with('p')).collect()
}

fn team_sizes(server: &Server) -> [usize; 2] {
    ["hgrunt", "scientist"].map(|team| server.host.players().iter().filter(|player| player.model == team).count())
}

#[test]
fn random_comings_and_goings_settle_on_the_quota_with_even_teams_and_no_churn() {
    let mut server = start(12, &["mp_teamplay 1", "sf_quota 10"]);
    let (mut random, mut people) = (fastrand::Rng::with_seed(3), [[false; 5]; 2]);
    assert_eq!(settled_bots(&mut server).len(), 10);
    for _ in 0..40 {
        let (team, seat, joined) = (random.usize(..2), random.usize(..5), server.events("joined").len());
        people[team][seat] ^= true;
        if people[team][seat] {
            join(&mut server, team * 5 + seat, ["hgrunt", "scientist"][team]);
        } else {
            server.host.command(&format!("kick p{}", team * 5 + seat));
        }
        settled_bots(&mut server);
        assert_eq!(team_sizes(&server), [5, 5]);
        assert_eq!(server.events("joined").len() - joined, usize::from(!people[team][seat]));
    }
}

#[test]
fn someone_who_reconnects_moves_no_bot() {
    let mut server = start(12, &["sf_quota 4"]);
    join(&mut server, 0, "gina");
    let before = settled_bots(&mut server);
    server.host.command("kick p0");
    server.host.run(2.0);
    join(&mut server, 0, "gina");
    assert_eq!((settled_bots(&mut server), server.events("joined").len()), (before, 3));
}

#[test]
fn a_slot_is_free_for_each_who_connects_and_an_added_bot_comes_back() {
    let mut server = start(4, &["sf_quota 32"]);
    server.host.command("surefoot add");
    assert_eq!(settled_bots(&mut server).len(), 3);
    for number in 0..4 {
        assert!(server.host.connect_person(&format!("p{number}")).is_some(), "{number}");
        server.host.run(0.05);
    }
    assert!(settled_bots(&mut server).is_empty());
    ["kick p0", "kick p1"].iter().for_each(|line| server.host.command(line));
    assert_eq!(settled_bots(&mut server), ["Ibex"]);
}

#[test]
fn spectators_count_if_the_operator_says_so() {
    let mut server = start(12, &["sf_quota 4"]);
    join(&mut server, 0, "gina");
    server.host.make_spectator("p0");
    assert_eq!(settled_bots(&mut server).len(), 4);
    server.host.command("sf_count_spectators 1");
    assert_eq!(settled_bots(&mut server).len(), 3);
}

#[test]
fn balanceonly_evens_the_teams_and_manual_changes_nothing() {
    let mut server = start(12, &["mp_teamplay 1", "sf_quota 10", "sf_fill balanceonly"]);
    assert!(settled_bots(&mut server).is_empty());
    [(0, "hgrunt"), (1, "hgrunt"), (2, "hgrunt"), (3, "scientist")]
        .iter()
        .for_each(|&(number, team)| join(&mut server, number, team));
    assert_eq!((settled_bots(&mut server).len(), team_sizes(&server)), (2, [3, 3]));
    server.host.set_model("p0", "scientist");
    assert!(settled_bots(&mut server).is_empty());
    server.host.command("sf_fill fillteams");
    assert_eq!(settled_bots(&mut server).len(), 6);
    assert!(server.ask("surefoot kick").contains("sf_fill is now manual"));
    server.host.command("kick p0");
    assert_eq!(settled_bots(&mut server).len(), 5);
}

#[test]
fn a_map_has_its_own_size_and_a_wrong_one_leaves_the_old() {
    let mut server = start(16, &["mp_teamplay 1", "sf_quota 2"]);
    let reload = |server: &mut Server, text: &str| {
        server.write("valve/addons/surefoot/sizes.cfg", text);
        let answer = server.ask("surefoot reload");
        settled_bots(server);
        (team_sizes(server), answer)
    };
    assert_eq!(reload(&mut server, "other 12\r\n\r\nTE* = 6\r\n").0, [3, 3]);
    assert_eq!(reload(&mut server, "te* 6\nTest 5/2 // uneven\n").0, [5, 2]);
    let (sizes, answer) = reload(&mut server, "te* 6\ntest lots\n");
    assert!(sizes == [5, 2] && answer.contains("sizes.cfg, line 2: test must be a whole number up to 32"), "{answer}");
    assert_eq!(reload(&mut server, "").0, [1, 1]);
}

#[test]
fn bots_look_different_wear_the_prefix_and_are_announced_to_other_plugins() {
    let mut server = start(12, &["sf_name_prefix \"[B;%s]\""]);
    server.host.command("surefoot add 8");
    let names = settled_bots(&mut server);
    assert!(names[0] == "[Bs]Ibex" && server.host.announced() == names, "{names:?}");
    for key in ["model", "topcolor", "bottomcolor"] {
        let values: std::collections::HashSet<_> =
            server.host.players().into_iter().map(|bot| bot.user_info[key].clone()).collect();
        assert!(values.len() >= 4, "{key}: {values:?}");
    }
    assert_eq!(server.ask("surefoot kick ibex"), "[Surefoot] Removed 1 bot.");
}
