//! Ways that a player takes and that are easily missed: each is baked, and a bot gets to its end.

use crate::support::Server;
use surefoot_maps::{Brush, Fill, MapWriter, Point};

#[track_caller]
fn arrives_by(kind: &str, map: &MapWriter, goal: Point) {
    let mut server = Server::with_bots(map, 1);
    assert!(server.travel(goal), "it ended at {} with {:?}", server.bot().feet, server.events("goal_missed"));
    assert!(server.field("link_done", "kind").iter().any(|done| done == kind));
}

#[test]
fn a_ladder_behind_a_rail_leads_out_of_a_pool() {
    let mut map = MapWriter::room([0; 3], [768, 256, 600]);
    map.block([0; 3], [128, 256, 160]).spawn([64, 128, 160]).block([512, 0, 0], [768, 256, 320]);
    map.add(Brush::block([128, 0, 0], [512, 256, 150]).filled_with(Fill::Water));
    map.solid_entity("func_ladder", [508, 112, 150], [512, 144, 320], &[]).block([508, 0, 100], [512, 112, 320]);
    arrives_by("ladder", &map, [700, 128, 320]);
}

#[test]
fn a_gap_is_jumped_at_a_slant_to_the_far_edge() {
    let mut map = MapWriter::room([0; 3], [1024, 1024, 900]);
    map.block([0, 176, 0], [256, 184, 500]).spawn([64, 180, 500]);
    map.block([400, 260, 0], [800, 600, 500]).block([384, 268, 0], [400, 1024, 900]);
    arrives_by("gap_jump", &map, [700, 500, 500]);
}

#[test]
fn a_run_across_a_jump_pad_carries_to_a_far_ledge() {
    let mut map = MapWriter::room([0; 3], [1280, 256, 1200]);
    map.spawn([64, 128, 0]).block([680, 0, 0], [1280, 256, 200]);
    map.solid_entity("trigger_push", [200, 32, 0], [392, 224, 160], &[("angle", "-1"), ("speed", "2800")]);
    arrives_by("push", &map, [1100, 128, 200]);
}

#[test]
fn a_jump_is_made_from_floor_with_a_current() {
    let mut map = MapWriter::room([0; 3], [1024, 256, 400]);
    map.spawn([64, 64, 0]).block([0, 160, 0], [1024, 256, 50]).block([0, 128, 0], [256, 160, 400]);
    map.solid_entity("trigger_push", [256, 0, 0], [1024, 160, 40], &[("angle", "360"), ("speed", "200")]);
    arrives_by("duck_jump", &map, [64, 208, 50]);
}

#[test]
fn an_alcove_beside_a_wind_that_a_fan_feeds_is_entered_and_left() {
    let mut map = MapWriter::room([0; 3], [1024, 256, 520]);
    // A shaft at the east end rises into a duct, which blows west and ends over the floor.
    map.spawn([64, 48, 0]).block([0, 96, 0], [1024, 256, 400]).block([640, 0, 128], [928, 96, 400]);
    map.block_with_hole([[0, 96, 400], [1024, 256, 520]], [[760, 96, 416], [900, 200, 480]]);
    map.block([640, 0, 488], [1024, 96, 520]);
    map.solid_entity("trigger_push", [936, 8, 8], [1016, 88, 408], &[("angle", "-1"), ("speed", "1200")]);
    map.solid_entity("trigger_push", [640, 0, 400], [1016, 96, 488], &[("angle", "180"), ("speed", "500")]);
    let mut server = Server::with_bots(&map, 1);
    assert!(server.travel([830, 160, 416]), "it ended at {}", server.bot().feet);
    assert!(server.travel([64, 48, 0]), "it ended at {}", server.bot().feet);
}
