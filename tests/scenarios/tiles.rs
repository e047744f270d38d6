//! Tiles rebuilt round props.

use crate::support::{at, baked, catch_up, course};
use glam::Vec3;
use surefoot::map::{Bounds, Owner, Prop, Resistance, Shape, Solid};
use surefoot::nav::{Graph, LiveNav, Planner, Route, Traveller};
use surefoot_maps::MapWriter;

fn heavy(foot: Vec3, half_width: f32) -> Option<Prop> {
    let bounds = Bounds::around(foot + Vec3::Z * 40.0, Vec3::new(half_width, half_width, 40.0));
    Some(Prop { solid: Solid::new(Shape::Box(bounds), Owner::Prop(1)), resistance: Resistance::Heavy, later: None })
}

/// Some are off the mesh.
fn anywhere(random: &mut fastrand::Rng) -> Option<Prop> {
    heavy(at([random.i32(-1700..1700), random.i32(-800..800), 0]), 8.0 + random.f32() * 32.0)
}

/// Every polygon's corners and number of neighbours, in an order that does not depend on the order of building.
fn outline(graph: &Graph) -> Vec<String> {
    let mesh = graph.mesh;
    let describe = |poly| format!("{:?} {}", mesh.corners(poly).collect::<Vec<_>>(), mesh.portals(poly).count());
    let mut polygons: Vec<String> = mesh.polys().map(describe).collect();
    polygons.sort();
    polygons
}

#[test]
fn two_hundred_props_at_once_give_the_mesh_that_they_give_one_by_one() {
    let (nav, mut random) = (baked(&MapWriter::prop_hall()), fastrand::Rng::with_seed(1));
    let graph = nav.graphs().next().unwrap();
    let [mut fresh, mut worn] = [(); 2].map(|()| LiveNav::new(&graph).unwrap());
    for id in 0..200 {
        let prop = anywhere(&mut random);
        fresh.set_prop(id, prop);
        for place in [anywhere(&mut random), prop] {
            worn.set_prop(id, place);
            catch_up(&mut worn, &graph);
        }
    }
    catch_up(&mut fresh, &graph);
    assert_eq!(outline(&fresh.graph(&graph)), outline(&worn.graph(&graph)));
    assert_ne!(outline(&fresh.graph(&graph)), outline(&graph));
}

#[test]
fn a_prop_over_fifty_tiles_closes_them_and_leaves_no_trace() {
    let nav = baked(&MapWriter::prop_hall());
    let graph = nav.graphs().next().unwrap();
    let mut live = LiveNav::new(&graph).unwrap();
    live.set_prop(0, heavy(Vec3::ZERO, 600.0));
    assert!(catch_up(&mut live, &graph) > 50);
    let mesh = live.graph(&graph).mesh;
    assert!(mesh.polys().flat_map(|poly| mesh.corners(poly)).all(|corner| corner.x.abs() >= 612.0));
    live.set_prop(0, None);
    catch_up(&mut live, &graph);
    assert_eq!(outline(&live.graph(&graph)), outline(&graph));
}

#[test]
fn ten_thousand_additions_and_removals_leave_the_baked_mesh() {
    let (nav, mut random) = (baked(&MapWriter::prop_hall()), fastrand::Rng::with_seed(2));
    let graph = nav.graphs().next().unwrap();
    let mut live = LiveNav::new(&graph).unwrap();
    for id in 0..5000 {
        for prop in [anywhere(&mut random), None] {
            live.set_prop(id, prop);
            catch_up(&mut live, &graph);
        }
    }
    assert_eq!((live.prop_ids().count(), outline(&live.graph(&graph))), (0, outline(&graph)));
}

#[test]
fn a_link_survives_in_a_rebuilt_tile_unless_the_prop_blocks_it() {
    let ladder = course("ladder");
    let nav = baked(&ladder.map);
    let (graph, traveller) = (nav.graphs().next().unwrap(), Traveller::fresh(nav.map.layout.game));
    let route = |graph: &Graph| Planner::default().route(graph, &traveller, at(ladder.start), at(ladder.goal));
    let Route::Complete(path) = route(&graph) else { panic!("the ladder has no route") };
    let foot = graph.links.get(path.waypoints.iter().find_map(|waypoint| waypoint.link).unwrap()).from;
    let mut live = LiveNav::new(&graph).unwrap();
    for (prop, is_open) in [(heavy(foot + Vec3::Y * 70.0, 8.0), true), (heavy(foot, 64.0), false), (None, true)] {
        live.set_prop(0, prop);
        assert!(catch_up(&mut live, &graph) > 0);
        assert_eq!(matches!(route(&live.graph(&graph)), Route::Complete(_)), is_open, "{prop:?}");
    }
}
