//! What one bot's mishap teaches the others.

use crate::hall::{FLOOR, GOAL, START, add_button};
use crate::support::{Server, at};
use surefoot_maps::MapWriter;

/// Sends a bot from the start, and returns how far north it went. The map kills it in `deadly`, if it passes there.
fn northmost(server: &mut Server, name: &str, deadly: Option<[i32; 3]>) -> f32 {
    server.host.put(name, at(START));
    server.send(name, GOAL);
    let mut most = 0.0_f32;
    for _ in 0..300 {
        server.host.run(0.05);
        let bot = server.player(name);
        most = most.max(bot.feet.y);
        if bot.health > 0.0 && deadly.is_some_and(|spot| bot.feet.distance(at(spot)) < 40.0) {
            server.host.hurt(name, 500.0);
        }
    }
    server.host.put(name, at([20, 20, FLOOR]));
    most
}

/// A second way leads round through an annexe to the north.
fn with_two_ways() -> MapWriter {
    let mut map = MapWriter::room([0, 0, FLOOR], [1024, 640, 512]);
    map.block([300, 200, FLOOR], [700, 500, 512]).spawn(START).spawn([64, 600, FLOOR]);
    map
}

#[test]
fn deaths_at_one_spot_send_every_bot_round_it_and_status_says_so() {
    let mut server = Server::with_bots(&with_two_ways(), 2);
    let other = server.host.players()[1].name.clone();
    server.host.put(&other, at([64, 600, FLOOR]));
    for _ in 0..2 {
        northmost(&mut server, "Ibex", Some([500, 128, FLOOR]));
    }
    assert_eq!(server.field("learnt", "cause"), ["death"]);
    assert!(server.ask("surefoot status").contains("Learnt: the place at 4"));
    assert!(northmost(&mut server, &other, None) > 500.0);
}

#[test]
fn a_door_that_never_opens_is_learnt_of() {
    let mut map = with_two_ways();
    map.solid_entity("func_door", [500, 0, FLOOR], [508, 200, 512], &[("angle", "-1"), ("targetname", "door")]);
    add_button(&mut map, [440, FLOOR], &[("target", "door")]);
    // This control is wired to nothing.
    let mut server = Server::annotated(&map, "[[control]]\nmover = [504, 100, 300]\nat = [400, 0, 304]", 2);
    for (bot, y) in server.host.players().into_iter().zip([60, 140]) {
        server.host.put(&bot.name, at([380, 100, FLOOR]));
        server.send(&bot.name, [620, y, FLOOR]);
        server.host.run(20.0);
    }
    assert!(server.host.players().iter().all(|bot| bot.feet.x > 600.0));
    assert!(server.field("learnt", "what").contains(&"door".into()), "{:?}", server.events("learnt"));
}

#[test]
fn an_item_in_a_pit_with_no_way_out_is_left_there() {
    let mut map = MapWriter::room([0; 3], [1024, 256, 768]);
    map.block_with_hole([[0; 3], [1024, 256, FLOOR]], [[400, 0, FLOOR - 150], [600, 128, 768]]).spawn(START);
    map.point("weapon_rpg", [500, 64, FLOOR - 140], &[]).point("weapon_shotgun", [900, 200, FLOOR + 8], &[]);
    let mut server = Server::with_bots(&map, 1);
    for mode in ["play", "tour"] {
        server.host.command(&format!("surefoot mode {mode}"));
        let before = server.bot().distance;
        for _ in 0..90 {
            server.host.run(1.0);
            assert!(server.bot().feet.z > FLOOR as f32 - 1.0);
        }
        assert!(server.bot().distance > before + 2000.0);
    }
}
