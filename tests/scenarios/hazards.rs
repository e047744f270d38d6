//! Hurt triggers that are switched or are for one team, and set pieces.

use crate::arena::PAINT_GUN;
use crate::hall::{FLOOR, GOAL, Keys, START, add_button, hall};
use crate::support::{Server, at};
use surefoot_maps::MapWriter;

/// Across the straight way, with room to go round by the north wall.
fn with_hazard(keys: Keys) -> MapWriter {
    let mut map = hall();
    map.solid_entity("trigger_hurt", [384, 0, FLOOR], [640, 176, FLOOR + 128], &[keys, &[("dmg", "50")]].concat());
    map
}

/// Whether a bot that is sent to the goal goes round. One that does is unhurt.
fn goes_round(server: &mut Server) -> bool {
    server.host.put("Ibex", at(START));
    server.send("Ibex", GOAL);
    let northmost = (0..60).fold(0.0, |most: f32, _| {
        server.host.run(0.1);
        most.max(server.bot().feet.y)
    });
    let went_round = northmost > 176.0;
    assert!(server.bot().feet.distance(at(GOAL)) < 24.0 && (!went_round || server.bot().health == 100.0));
    went_round
}

#[test]
fn a_hazard_is_gone_round_only_while_it_is_on() {
    let mut map = with_hazard(&[("targetname", "field"), ("spawnflags", "2")]);
    map.solid_entity("trigger_once", [0, 0, FLOOR], [16, 16, FLOOR + 16], &[("target", "field")]);
    let mut server = Server::with_bots(&map, 1);
    assert!(!goes_round(&mut server));
    server.host.put("Ibex", at([20, 20, FLOOR]));
    server.host.run(1.0);
    assert!(goes_round(&mut server));
}

#[test]
fn a_hazard_for_one_team_is_gone_round_by_all_but_the_other_teams() {
    let by_team = [0, 1, 2].map(|team| {
        let mut server = Server::with_bots(&with_hazard(&[("team_no", "1")]), 1);
        server.host.with_vars(1, |vars| vars.team = team);
        goes_round(&mut server)
    });
    assert_eq!(by_team, [true, true, false]);
}

/// A button in a shelter at the west end sounds a siren, and 12 seconds later kills everyone outside.
fn with_air_strike() -> MapWriter {
    let mut map = hall();
    add_button(&mut map, [32, FLOOR], &[("target", "strike"), ("wait", "30")]);
    map.point("multi_manager", [0; 3], &[("targetname", "strike"), ("siren", "0"), ("blast", "12"), ("blast#1", "13")]);
    map.point("ambient_generic", [500, 128, 400], &[("targetname", "siren")]);
    let keys = [("targetname", "blast"), ("spawnflags", "2"), ("dmg", "1000")];
    map.solid_entity("trigger_hurt", [256, 0, FLOOR], [1024, 256, 768], &keys);
    map
}

#[test]
fn bots_set_off_a_set_piece_and_shelter_from_it() {
    let mut map = with_air_strike();
    map.spawn([800, 128, FLOOR]);
    let mut server = Server::with_bots(map.spawn([900, 200, FLOOR]), 3);
    server.host.hand_out(PAINT_GUN);
    for bot in [1, 2, 3] {
        server.host.with_vars(bot, |vars| vars.flags |= metamod_ffi::abi::flags::NO_TARGET);
    }
    server.host.command("surefoot mode play");
    // An order outranks taking shelter.
    server.send(&server.host.players()[2].name, [1000, 20, FLOOR]);
    server.host.run(150.0);
    let players = server.host.players();
    let was_killed: Vec<bool> = players.iter().map(|player| player.deaths > 0 || player.health <= 0.0).collect();
    assert_eq!(was_killed, [false, false, true]);
}
