//! Landings, ledges, steering, and the marks that the bake makes for them.

use crate::support::{ANNOTATIONS_FILE, Server, at, baked, route};
use glam::Vec3;
use surefoot::nav::{Nav, Terrain};
use surefoot_maps::{Brush, COURSE_END, Crossing, Fill, MapWriter, Point};

pub fn crossing(name: &str) -> Crossing {
    surefoot_maps::crossings().into_iter().find(|course| course.name == name).unwrap()
}

/// One bot crosses a course. Returns the server, and whether the bot arrived.
fn cross(name: &str, setting: &str) -> (Server, bool) {
    let course = crossing(name);
    let mut server = Server::new(&course.map);
    server.write(ANNOTATIONS_FILE, course.annotations);
    server.host.command(setting);
    server.add_bots(1);
    if let Some([x, y, z]) = course.watched {
        assert_eq!(server.ask(&format!("surefoot look all {x} {y} {z}")), "");
    }
    let has_arrived = server.travel([COURSE_END, 0, course.far_height]);
    (server, has_arrived)
}

#[test]
fn the_landing_repath_keeps_a_bot_out_of_the_wedge() {
    let (with, has_arrived) = cross("wedge", "sf_landing_repath 1");
    assert!(has_arrived && with.events("unstick").is_empty());
    assert_eq!(with.field("replan", "reason"), ["no path", "fell off"]);
    drop(with);
    let (without, _) = cross("wedge", "sf_landing_repath 0");
    assert!(!without.events("unstick").is_empty() && !without.field("replan", "reason").contains(&"fell off".into()));
}

#[test]
fn a_planned_drop_is_no_fall() {
    let (server, has_arrived) = cross("drops", "sf_landing_repath 1");
    assert!(has_arrived && server.field("link_done", "kind").contains(&"drop".into()));
    assert_eq!(server.field("replan", "reason"), ["no path"]);
}

#[test]
fn in_a_trench_with_no_mesh_a_bot_climbs_out_before_it_plans() {
    let (server, has_arrived) = cross("trench", "sf_landing_repath 1");
    let plans = server.events("replan");
    assert!(has_arrived && plans.len() > 1, "{plans:?}");
    assert!(
        plans[1..].iter().all(|plan| plan["reason"] == "off the mesh" && plan["at"][2].as_f64() > Some(-1.0)),
        "{plans:?}"
    );
}

#[test]
fn a_bot_finds_the_far_stairs_out_of_a_deep_trench_that_bends() {
    let mut map = MapWriter::room([0, 0, 0], [1024, 1024, 400]);
    map.block([0, 0, 0], [1024, 400, 128]).block([0, 400, 0], [100, 1024, 128]).block([164, 464, 0], [1024, 1024, 128]);
    map.block([100, 800, 0], [164, 1024, 128]).stairs([700, 400, 0], [1024, 464, 128], 8).spawn([500, 200, 128]);
    let trench = "[[obstruction]]\noutline = [[0, 0], [1024, 0], [1024, 1024], [0, 1024]]\nelevation = -8\nheight = 100\ncarve = true";
    let mut server = Server::annotated(&map, trench, 1);
    server.host.put("Ibex", at([132, 760, 0]));
    assert!(server.travel([500, 200, 128]) && server.host.time() < 12.0, "at {}", server.host.time());
}

#[test]
fn a_bot_that_aims_elsewhere_keeps_to_the_strip_and_the_beam() {
    for name in ["strip", "rail_hop"] {
        for steering in ["exact", "marked"] {
            let (server, has_arrived) = cross(name, &format!("sf_steering {steering}"));
            assert!(has_arrived && server.events("link_failed").is_empty(), "{name}, {steering}");
        }
    }
}

/// How far, in units, on a straight walk while it looks half-way between two key combinations.
fn strays_from_its_line(steering: &str) -> f32 {
    let mut server = Server::with_bots(MapWriter::room([0; 3], [2048, 512, 200]).spawn([64, 256, 0]), 1);
    server.host.command(&format!("sf_steering {steering}"));
    server.host.command("surefoot look all 60000 25000 0");
    server.host.run(1.0);
    server.send("all", [2000, 256, 0]);
    let offsets = (0..200).map(|_| {
        server.host.run(0.02);
        (server.bot().feet.y - 256.0).abs()
    });
    offsets.fold(0.0, f32::max)
}

#[test]
fn keys_weave_where_exact_steering_holds_the_line() {
    let [keys, marked, exact] = ["keys", "marked", "exact"].map(strays_from_its_line);
    assert!(keys > 0.5 && marked == keys && exact < 0.1, "{keys} {marked} {exact}");
}

fn marks(nav: &Nav, point: Point) -> Terrain {
    let mesh = &nav.meshes[0];
    mesh.surface(mesh.nearest(at(point), 0.1, -8.0..8.0).unwrap().poly).terrain & (Terrain::PRECISE | Terrain::CLIFF)
}

/// A wide terrace this high, whose edge is at x = 512.
fn terrace(height: i32) -> MapWriter {
    let mut map = MapWriter::room([0; 3], [1024, 512, 800]);
    map.block([0; 3], [512, 512, height]).spawn([64, 256, height]);
    map
}

#[test]
fn an_edge_is_a_cliff_only_above_harm() {
    let filled = |fill| terrace(100).add(Brush::block([512, 0, 0], [1024, 512, 60]).filled_with(fill)).clone();
    let mut deep_water = terrace(400);
    deep_water.add(Brush::block([512, 0, 0], [1024, 512, 100]).filled_with(Fill::Water));
    let mut hurting = terrace(100);
    hurting.solid_entity("trigger_hurt", [540, 0, 0], [1024, 512, 20], &[("dmg", "10")]);
    let cases = [
        (terrace(100), 100, false),
        (terrace(300), 300, true),
        (filled(Fill::Lava), 100, true),
        (deep_water, 400, false),
        (hurting, 100, true),
    ];
    for (number, (map, height, is_cliff)) in cases.into_iter().enumerate() {
        let nav = baked(&map);
        assert_eq!(
            marks(&nav, [514, 256, height]),
            if is_cliff { Terrain::CLIFF } else { Terrain::empty() },
            "case {number}"
        );
        assert_eq!(marks(&nav, [460, 256, height]), Terrain::empty());
    }
}

#[test]
fn strips_walkways_and_rail_tops_are_precise() {
    for (name, point) in
        [("strip", [-272, 160, 0]), ("wedge", [-400, 30, 0]), ("rail_hop", [1, -256, 39]), ("rail_hop", [20, 100, 0])]
    {
        assert!(marks(&baked(&crossing(name).map), point).contains(Terrain::PRECISE), "{name} at {point:?}");
    }
}

#[test]
fn a_route_keeps_away_from_a_cliff_where_there_is_room() {
    let mut map = MapWriter::room([0; 3], [1024, 1024, 800]);
    map.block_with_hole([[0; 3], [1024, 1024, 300]], [[256, 0, 0], [768, 512, 300]]).spawn([64, 64, 300]);
    let route = route(&baked(&map), [64, 400, 300], [960, 400, 300]);
    let beside_the_pit: Vec<Vec3> =
        route.path().unwrap().points().filter(|point| (200.0..824.0).contains(&point.x)).collect();
    assert!(!beside_the_pit.is_empty() && beside_the_pit.iter().all(|point| point.y > 520.0), "{beside_the_pit:?}");
}

#[test]
fn a_bot_brakes_before_an_edge() {
    let mut server = Server::with_bots(&terrace(300), 1);
    // With so little friction, only braking in good time stops it.
    for line in ["sv_friction 0.5", "sf_steering marked"] {
        server.host.command(line);
    }
    server.host.run(1.0);
    server.settle();
    assert!(server.travel([516, 256, 300]));
    server.host.run(2.0);
    assert_eq!(server.bot().feet.z.round(), 300.0);
}

#[test]
fn two_falls_that_each_leave_some_health_are_not_planned_if_together_they_kill() {
    let mut map = MapWriter::room([0; 3], [1024, 256, 900]);
    map.block([0; 3], [256, 256, 600]).block([256, 0, 0], [768, 256, 300]).spawn([64, 128, 600]);
    let nav = baked(&map);
    let status = |health| {
        let traveller = surefoot::nav::Traveller { health, ..surefoot::nav::Traveller::fresh(nav.map.layout.game) };
        let through_both = crate::support::route_for(&nav, "player", &traveller, [64, 128, 600], [960, 128, 0]);
        through_both.status()
    };
    assert_eq!([status(25.0), status(15.0)], ["complete", "partial"]);
}

#[test]
fn a_weak_bot_on_tour_keeps_out_of_a_place_that_only_a_painful_fall_leaves() {
    let mut map = MapWriter::room([0; 3], [1536, 512, 900]);
    map.block([0; 3], [512, 512, 400]).block([512, 0, 0], [1024, 512, 300]).spawn([64, 256, 400]);
    map.point("info_teleport_destination", [64, 64, 410], &[("targetname", "top")]);
    map.solid_entity("trigger_teleport", [1472, 0, 0], [1536, 512, 96], &[("target", "top")]);
    let mut server = Server::with_bots(&map, 1);
    server.host.command("surefoot mode tour");
    server.host.run(240.0);
    assert!((30.0..50.0).contains(&server.bot().health), "{}", server.bot().health);
    assert_eq!((server.events("goal_missed").len(), server.events("suicide").len()), (0, 0));
}

#[test]
fn a_bot_feels_its_way_round_a_pocket_that_nothing_told_it_of() {
    let mut map = MapWriter::room([0; 3], [1024, 512, 200]);
    // With no defence against props, this pocket is on the path and the mesh knows nothing of it.
    for block in [[[500, 236, 0], [508, 276, 80]], [[488, 228, 0], [508, 236, 80]], [[488, 276, 0], [508, 284, 80]]] {
        map.solid_entity("func_pendulum", block[0], block[1], &[]);
    }
    let mut server = Server::new(map.spawn([64, 256, 0]));
    server.host.command("sf_prop_defence none");
    server.add_bots(1);
    assert!(server.travel([960, 256, 0]));
    assert_eq!(server.field("unstick", "remedy"), ["sidestep"]);
}
