//! What a route costs, and who may take it.

use crate::support::{baked, baked_with, course, kinds, route, route_for};
use surefoot::map::Game;
use surefoot::nav::{Kind, Nav, Planner, Reach, Route, Traveller};
use surefoot::physics::FallDamage;
use surefoot_maps::{Brush, Fill, MapWriter};

fn cliff(height: i32) -> MapWriter {
    let mut map = MapWriter::room([0, 0, 0], [1024, 2048, 1200]);
    map.block([0, 0, 0], [512, 2048, height]).spawn([400, 64, height]);
    map
}

fn way_down(nav: &Nav, height: i32, health: f32, fall_damage: FallDamage) -> Option<Vec<Kind>> {
    let traveller = Traveller { health, fall_damage, ..Traveller::fresh(Game::Deathmatch) };
    kinds(&route_for(nav, "player", &traveller, [400, 64, height], [700, 64, 0]))
}

#[test]
fn a_drop_is_never_fatal() {
    let nav = baked(&cliff(800));
    assert_eq!(way_down(&nav, 800, 100.0, FallDamage::Fixed), Some(vec![Kind::Drop]));
    assert_eq!(way_down(&nav, 800, 10.0, FallDamage::Fixed), None);
    assert_eq!(way_down(&nav, 800, 100.0, FallDamage::Realistic), None);
}

#[test]
fn a_drop_that_hurts_is_weighed_against_the_way_round() {
    let nav = baked(cliff(240).solid_entity("func_ladder", [512, 1960, 0], [516, 1992, 240], &[]));
    assert_eq!(way_down(&nav, 240, 100.0, FallDamage::Realistic), Some(vec![Kind::Drop]));
    assert_eq!(way_down(&nav, 240, 30.0, FallDamage::Realistic), Some(vec![Kind::Ladder]));
}

#[test]
fn a_long_jump_takes_the_module() {
    let (course, fresh) = (course("long_gap"), Traveller::fresh(Game::Deathmatch));
    let nav = baked(&course.map);
    assert!(matches!(route(&nav, course.start, course.goal), Route::Partial(_)));
    assert_eq!(
        kinds(&route_for(&nav, "player", &Traveller { has_long_jump: true, ..fresh }, course.start, course.goal)),
        Some(vec![Kind::LongJump])
    );
    let light = baked_with(&course.map, |recipe| recipe.rules.gravity = 400.0);
    assert_eq!(kinds(&route(&light, course.start, course.goal)), Some(vec![Kind::GapJump]));
}

#[test]
fn no_route_stays_under_water_for_longer_than_a_breath() {
    for (length, is_possible) in [(1500, true), (3500, false)] {
        let mut map = MapWriter::room([0, 0, 0], [length + 512, 128, 400]);
        map.block([256, 0, 100], [length + 256, 128, 400])
            .add(Brush::block([0, 0, 0], [length + 512, 128, 200]).filled_with(Fill::Water));
        let nav = baked(map.spawn([64, 64, 200]));
        assert_eq!(kinds(&route(&nav, [64, 64, 190], [length + 400, 64, 190])).is_some(), is_possible, "{length}");
    }
}

fn door_with_a_button_on_one_side() -> Nav {
    let mut map = MapWriter::room([0, 0, 0], [1024, 256, 300]);
    map.solid_entity(
        "func_door",
        [500, 0, 0],
        [516, 256, 300],
        &[("targetname", "door"), ("angle", "-1"), ("wait", "4")],
    );
    baked(map.solid_entity("func_button", [200, 0, 40], [216, 4, 56], &[("target", "door")]).spawn([64, 128, 0]))
}

#[test]
fn a_prepared_planner_finds_the_same_routes_and_searches_for_no_button() {
    let nav = door_with_a_button_on_one_side();
    let (graph, traveller) = (nav.graphs().next().unwrap(), Traveller::fresh(nav.map.layout.game));
    for ends in [[64, 900], [900, 64]] {
        let [from, to] = ends.map(|x| crate::support::at([x, 128, 0]));
        let plan = |planner: &mut Planner| {
            let route = planner.route(&graph, &traveller, from, to);
            (route.status(), route.path().map(|path| path.seconds), planner.take_effort())
        };
        let (mut plain, mut prepared) = (Planner::default(), Planner::prepared_for(&graph));
        // As after a tile's rebuild.
        prepared.forget_errands();
        let [first, second] = [(); 2].map(|()| plan(&mut plain));
        assert!(first.2 > second.2, "the button was not searched for");
        assert_eq!(plan(&mut prepared), second);
    }
}

#[test]
fn a_door_opens_only_from_the_side_that_has_its_button() {
    let nav = door_with_a_button_on_one_side();
    assert!(matches!(route(&nav, [64, 128, 0], [900, 128, 0]), Route::Complete(_)));
    assert!(matches!(route(&nav, [900, 128, 0], [64, 128, 0]), Route::Partial(_)));
}

#[test]
fn a_teleporter_works_at_any_distance_and_is_preferred_to_a_long_walk() {
    let mut map = MapWriter::room([-4000, 0, 0], [4000, 256, 200]);
    map.solid_entity("trigger_teleport", [-4000, 0, 0], [-3950, 256, 100], &[("target", "far")]);
    let nav =
        baked(map.point("info_teleport_destination", [3900, 128, 8], &[("targetname", "far")]).spawn([-3500, 128, 0]));
    assert_eq!(kinds(&route(&nav, [-3500, 128, 0], [3500, 128, 0])), Some(vec![Kind::Teleport]));
}

#[test]
fn each_profile_goes_where_its_body_can() {
    let ways = |name: &str| {
        let mut course = course(name);
        let nav = baked(course.map.point("team_hive", [900, 200, 700], &[]));
        let way = |profile| {
            kinds(&route_for(&nav, profile, &Traveller::fresh(Game::NaturalSelection), course.start, course.goal))
        };
        ["marine", "skulk", "gorge", "lerk", "fade", "onos"].map(way)
    };
    let [walk, crouch, ladder, climb, tuck] =
        [vec![], vec![Kind::Crouch], vec![Kind::Ladder], vec![Kind::WallClimb], vec![Kind::DuckJump]].map(Some);
    assert_eq!(ways("vent"), [crouch.clone(), walk.clone(), walk.clone(), walk, crouch, None]);
    assert_eq!(ways("ladder"), [ladder.clone(), climb.clone(), ladder.clone(), None, ladder.clone(), ladder]);
    let first_kinds = ways("duck_jump").map(|kinds| kinds.map(|kinds| kinds[..1].to_vec()));
    assert_eq!(first_kinds, [tuck.clone(), climb, None, None, tuck.clone(), tuck]);
}

#[test]
fn a_profile_never_takes_a_forbidden_kind() {
    for (name, kind) in [("ladder", Kind::Ladder), ("vent", Kind::Crouch), ("plat", Kind::Lift)] {
        let course = course(name);
        let nav = baked_with(&course.map, |recipe| recipe.profiles[0].forbidden.push(kind));
        assert_eq!(kinds(&route(&nav, course.start, course.goal)), None, "{name}");
    }
}

#[test]
fn a_pit_is_a_place_with_no_way_out() {
    let mut map = MapWriter::room([0, 0, 0], [1024, 1024, 400]);
    let nav = baked(
        map.block_with_hole([[0, 0, 0], [1024, 1024, 150]], [[100, 100, 0], [300, 300, 150]]).spawn([600, 600, 150]),
    );
    let graph = nav.graphs().next().unwrap();
    let traps = Reach::new(&graph, &Traveller::fresh(Game::Deathmatch), &mut Planner::default()).traps(&graph);
    assert!(
        traps.len() == 1 && traps[0].0.point.z == 0.0 && (traps[0].1 / (168.0 * 168.0) - 1.0).abs() < 0.05,
        "{traps:?}"
    );
}
