//! What becomes floor, and what does not.

use crate::support::{at, baked, course, has_floor, kinds, route};
use glam::Vec3;
use surefoot::bake::{Job, Recipe, bake};
use surefoot::map::{Game, Hull, Map};
use surefoot::nav::{Kind, Route};
use surefoot_maps::{Brush, MapWriter};

fn hall() -> MapWriter {
    let mut map = MapWriter::room([0, 0, 0], [640, 320, 400]);
    map.spawn([48, 160, 0]);
    map
}

fn way_across(map: &MapWriter) -> Option<Vec<Kind>> {
    kinds(&route(&baked(map), [48, 160, 0], [600, 160, 0]))
}

#[test]
fn a_doorway_is_found_wherever_it_lies_if_it_is_wide_enough() {
    for offset in 0..4 {
        for (width, expected) in [(34, Some(vec![])), (31, None)] {
            let hole = [[0, 100 + offset, 0], [640, 100 + offset + width, 100]];
            assert_eq!(
                way_across(hall().block_with_hole([[300, 0, 0], [340, 320, 400]], hole)),
                expected,
                "{width} wide at {offset}"
            );
        }
    }
}

#[test]
fn headroom_decides_between_walking_crouching_and_no_way() {
    for (height, expected) in
        [(73, Some(vec![])), (71, Some(vec![Kind::Crouch])), (37, Some(vec![Kind::Crouch])), (35, None)]
    {
        assert_eq!(way_across(hall().block([300, 0, height], [400, 320, 400])), expected, "under {height}");
    }
}

#[test]
fn height_decides_between_a_step_a_jump_a_duck_jump_and_no_way() {
    for (height, expected) in
        [(18, Some(vec![])), (19, Some(vec![Kind::Jump])), (60, Some(vec![Kind::DuckJump])), (66, None)]
    {
        let nav = baked(hall().block([300, 0, 0], [640, 320, height]));
        assert_eq!(kinds(&route(&nav, [48, 160, 0], [600, 160, height])), expected, "up {height}");
    }
}

#[test]
fn brush_entities_count_as_the_server_spawns_them() {
    let cases = [
        ("func_wall", vec![], false),
        ("func_wall", vec![("spawnflags", "2048")], true),
        ("func_illusionary", vec![], true),
        ("func_door", vec![("targetname", "nothing_fires_this"), ("angle", "-1")], false),
        ("func_door", vec![("spawnflags", "8"), ("targetname", "passable")], true),
        ("func_breakable", vec![("health", "20")], true),
        ("func_breakable", vec![("health", "20"), ("material", "7")], false),
        ("func_breakable", vec![("spawnflags", "1")], false),
        ("func_wall_toggle", vec![("spawnflags", "1")], true),
        ("trigger_hurt", vec![("dmg", "1000")], false),
        ("trigger_hurt", vec![("dmg", "1000"), ("spawnflags", "2")], true),
    ];
    for (class, keys, is_open) in cases {
        assert_eq!(
            way_across(hall().solid_entity(class, [280, 0, 0], [360, 320, 400], &keys)).is_some(),
            is_open,
            "{class} {keys:?}"
        );
    }
}

#[test]
fn there_is_floor_under_a_wall_that_a_hive_switches() {
    for (key, is_switched) in [("targetondeath", true), ("targetonspawn", true), ("message", false)] {
        let mut map = hall();
        map.solid_entity("func_wall_toggle", [200, 0, 0], [440, 320, 400], &[("targetname", "clip")]);
        map.point("team_hive", [48, 48, 200], &[(key, "clip")]);
        assert_eq!(has_floor(&baked(&map), [320, 160, 0]), is_switched, "{key}");
    }
}

#[test]
fn a_floor_may_be_nothing_but_a_breakable() {
    let mut map = MapWriter::room([0, 0, -600], [640, 320, 400]);
    map.solid_entity("func_breakable", [0, 0, -16], [640, 320, 0], &[("health", "50")]).spawn([48, 160, 0]);
    assert_eq!(way_across(&map), Some(vec![]));
}

#[test]
fn floor_that_no_player_can_reach_is_dropped() {
    let nav = baked(hall().block([200, 100, 0], [400, 220, 200]));
    assert!(has_floor(&nav, [100, 160, 0]));
    assert!(!has_floor(&nav, [300, 160, 200]) && !has_floor(&nav, [300, 160, 416]) && !has_floor(&nav, [300, 160, 0]));
}

#[test]
fn missing_and_circular_targets_are_tolerated() {
    let mut map = hall();
    map.solid_entity(
        "func_door",
        [300, 0, 0],
        [316, 320, 400],
        &[("targetname", "a"), ("target", "b"), ("angle", "-1"), ("wait", "-1")],
    );
    map.point("trigger_relay", [0; 3], &[("targetname", "b"), ("target", "a")]).point(
        "multi_manager",
        [0; 3],
        &[("targetname", "b"), ("b", "0")],
    );
    map.solid_entity("func_train", [500, 0, 300], [540, 40, 308], &[("target", "loop")]).point(
        "path_corner",
        [520, 20, 304],
        &[("targetname", "loop"), ("target", "loop")],
    );
    map.solid_entity("func_train", [500, 100, 300], [540, 140, 308], &[("target", "missing")]);
    map.solid_entity("trigger_teleport", [100, 0, 0], [140, 320, 100], &[("target", "missing")]).point(
        "func_door",
        [0; 3],
        &[("model", "*999")],
    );
    assert_eq!(way_across(&map), None);
    assert_eq!(
        way_across(map.solid_entity("func_button", [200, 0, 40], [216, 4, 56], &[("target", "b")])),
        Some(vec![])
    );
}

#[test]
fn heights_are_true_on_stairs_and_the_floor_under_them_is_its_own() {
    let mut map = hall();
    for step in 0..12 {
        map.block([100 + step * 24, 0, 8 + step * 16], [124 + step * 24, 96, 16 + step * 16]);
    }
    let nav = baked(&map);
    let (graph, scene) = (nav.graphs().next().unwrap(), nav.map.fixed_scene());
    for x in (110..370).step_by(7) {
        let floor = scene.trace(Hull::Crouched, at([x, 48, 350]), at([x, 48, 0])).end - Hull::Crouched.lift();
        assert!((graph.locate(floor).unwrap().point.z - floor.z).abs() <= 18.0, "at {floor}");
    }
    assert_eq!(graph.locate(at([340, 48, 36])).unwrap().point.z, 0.0);
}

#[test]
fn a_player_can_sweep_between_any_two_polygons_that_are_joined() {
    let nav = baked(&surefoot_maps::demo());
    let (mesh, scene) = (&nav.meshes[0], nav.map.fixed_scene());
    let mut checked = 0;
    for (poly, portal) in mesh.polys().flat_map(|poly| mesh.portals(poly).map(move |portal| (poly, portal))) {
        let middle = portal.ends[0].midpoint(portal.ends[1]);
        let sides = [poly, portal.to]
            .map(|poly| mesh.nearest_on(poly, middle.move_towards(mesh.centre(poly).point, 3.0).truncate()).point);
        let [from, to] = sides.map(|side| side.with_z(sides[0].z.max(sides[1].z) + 4.0) + Hull::Crouched.lift());
        // An edge of the mesh may be a cell inside a wall, and a portal that short is no way through.
        if portal.ends[0].distance(portal.ends[1]) > 16.0 {
            assert!(
                (sides[0].z - sides[1].z).abs() <= 20.0 && scene.trace(Hull::Crouched, from, to).is_clear(),
                "at {middle}"
            );
            checked += 1;
        }
    }
    assert!(checked > 500);
}

#[test]
fn a_tower_of_40_floors_bakes_whole() {
    const STOREY: i32 = 128;
    let mut map = MapWriter::room([0, 0, -2560], [512, 320, 2560]);
    for storey in 1..40 {
        let (top, y) = (storey * STOREY - 2560, storey % 2 * 224);
        map.block_with_hole([[0, 0, top - 8], [512, 320, top]], [[128, y, top - 8], [384, y + 96, top]]);
        map.add(Brush::ramp([128, y, top - STOREY], [384, y + 96, top], [storey % 2 * 2 - 1, 0]));
    }
    let nav = baked(map.spawn([64, 160, -2560]));
    assert!((0..40).all(|storey| has_floor(&nav, [256, 160, storey * STOREY - 2560])));
    assert!(matches!(route(&nav, [64, 160, -2560], [256, 160, 39 * STOREY - 2560]), Route::Complete(_)));
}

#[test]
fn a_map_8192_units_a_side_bakes_whole() {
    let nav = baked(MapWriter::room([-4096; 3], [4096; 3]).spawn([0, 0, -4096]));
    let area: f32 = nav.meshes[0].polys().map(|poly| nav.meshes[0].area(poly)).sum();
    assert!((area / 8160.0_f32.powi(2) - 1.0).abs() < 1e-3, "{area}");
    let Route::Complete(path) = route(&nav, [-4000, -4000, -4096], [4000, 3000, -4096]) else { panic!("no route") };
    assert!(path.length() < Vec3::new(8000.0, 7000.0, 0.0).length() * 1.05, "{}", path.length());
}

#[test]
fn floors_at_the_top_and_the_bottom_of_the_tallest_map_have_their_true_heights() {
    let mut map = MapWriter::room([0, 0, -4096], [256, 256, 4096]);
    let nav = baked(map.block([0, 0, 3900], [256, 256, 3968]).spawn([128, 128, -4096]).spawn([128, 128, 3968]));
    for height in [-4096.0, 3968.0] {
        assert!(nav.meshes[0].nearest(Vec3::new(128.0, 128.0, height), 0.1, -2.0..2.0).is_some(), "at {height}");
    }
}

#[test]
fn a_bake_is_the_same_on_any_number_of_threads() {
    let (map, recipe) =
        (Map::from_bytes(&surefoot_maps::demo().to_bytes(), None).unwrap(), Recipe::standard(Game::Deathmatch));
    assert!(
        bake(&map, &recipe, &Job::new(0)).unwrap().data == bake(&map, &recipe, &Job::new(usize::MAX)).unwrap().data
    );
}

#[test]
fn a_long_ledge_gets_a_few_links_and_not_one_for_every_step_along_it() {
    let nav = baked(&course("jump").map);
    assert!((2..=6).contains(&nav.profiles[0].1.iter().len()));
}
