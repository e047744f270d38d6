//! The annotations that add to a map, typed or placed from where one stands.

use crate::hall::{FLOOR, GOAL, START, add_button, hall, with_door};
use crate::support::{ANNOTATIONS_FILE, Server, at, course};
use surefoot_maps::Point;

fn mark(server: &mut Server, what: &str, feet: Point) -> String {
    server.host.put("Admin", at(feet) - glam::Vec3::Z);
    let answer = server.ask(&format!("surefoot mark {what} Admin"));
    server.host.put("Admin", at([20, 20, FLOOR]));
    server.settle();
    server.host.run(0.5);
    answer
}

#[test]
fn a_danger_that_is_marked_in_the_game_is_gone_round_and_the_rest_of_the_file_is_kept() {
    let mut server = Server::annotated(&hall(), "# The operator's own remark", 1);
    server.host.add_person("Admin", at([20, 20, FLOOR]));
    assert!(mark(&mut server, "danger", [512, 100, FLOOR]).contains("Added to"));
    let text = std::fs::read_to_string(server.path(ANNOTATIONS_FILE)).unwrap();
    assert!(text.starts_with("# The operator's own remark\n\n[[danger]]\ncentre = [512, 100]\n"), "{text}");
    server.send("Ibex", GOAL);
    for _ in 0..60 {
        server.host.run(0.1);
        assert!(server.bot().feet.distance(at([512, 100, FLOOR])) > 80.0);
    }
    assert!(server.bot().feet.distance(at(GOAL)) < 24.0);
}

#[test]
fn a_link_is_marked_by_its_two_ends() {
    let mut server = Server::with_bots(&course("gap").map, 1);
    server.host.add_person("Admin", at([20, 20, FLOOR]));
    assert!(mark(&mut server, "jump", [540, 128, FLOOR]).contains("`surefoot mark from` must come first"));
    assert!(mark(&mut server, "jmup", START).contains("`jmup` cannot be marked"));
    assert!(!server.path(ANNOTATIONS_FILE).exists());
    mark(&mut server, "from", [300, 128, FLOOR]);
    mark(&mut server, "jump", [540, 128, FLOOR]);
    let text = std::fs::read_to_string(server.path(ANNOTATIONS_FILE)).unwrap();
    assert_eq!(text, "[[link]]\nkind = \"jump\"\nfrom = [300, 128, 256]\nto = [540, 128, 256]\n");
}

#[test]
fn a_teleporter_that_a_plugin_makes_can_be_annotated() {
    let mut map = hall();
    map.block([512, 0, FLOOR], [528, 256, 768]);
    let mut server =
        Server::annotated(&map, "[[link]]\nkind = 'teleport'\nfrom = [300, 200, 256]\nto = [700, 64, 256]", 1);
    server.send("Ibex", GOAL);
    for _ in 0..200 {
        server.host.run(0.05);
        if server.bot().feet.distance(at([300, 200, FLOOR])) < 16.0 {
            server.host.put("Ibex", at([700, 64, FLOOR]));
        }
    }
    assert!(server.bot().feet.distance(at(GOAL)) < 24.0);
}

#[test]
fn an_annotated_control_takes_the_place_of_those_in_the_wiring() {
    let mut map = with_door(&[("wait", "4")]);
    add_button(&mut map, [440, FLOOR], &[("target", "door")]);
    add_button(&mut map, [100, FLOOR], &[("target", "door")]);
    let mut server = Server::annotated(&map, "[[control]]\nmover = [520, 137, 300]\nat = [108, 4, 304]", 1);
    assert!(server.travel(GOAL));
    let operated = server.events("operated");
    assert!(operated.len() == 1 && operated[0]["at"][0].as_f64().unwrap() < 200.0, "{operated:?}");
}

#[test]
fn a_bot_in_play_waits_at_a_camp_and_watches_its_point() {
    let mut server =
        Server::annotated(&hall(), "[[camp]]\nat = [700, 40, 256]\nwatch = [700, 250, 320]\nseconds = 15", 1);
    server.host.command("surefoot mode play");
    let seconds_there = (0..120).filter(|_| {
        server.host.run(1.0);
        let bot = server.bot();
        bot.feet.distance(at([700, 40, FLOOR])) < 24.0 && bot.view.forward().y > 0.95
    });
    assert!(seconds_there.count() >= 12);
}

#[test]
fn status_gives_each_bots_team_health_and_position() {
    let mut server = Server::with_bots(&hall(), 1);
    server.host.hurt("Ibex", 35.0);
    let status = server.ask("surefoot status");
    assert!(status.contains("Ibex: no team, health 65, at 64 128 256"), "{status}");
}
