//! References and far links, after their tiles have been rebuilt.

use crate::support::{at, baked, catch_up, kinds};
use surefoot::map::{Bounds, Owner, Prop, Resistance, Shape, Solid};
use surefoot::nav::{Kind, Link, LiveNav, Motion, Planner, Traveller};
use surefoot_maps::{MapWriter, Point};

fn bin(foot: Point) -> Option<Prop> {
    let bounds = Bounds::new(at(foot), at(foot) + 16.0);
    Some(Prop { solid: Solid::new(Shape::Box(bounds), Owner::Prop(1)), resistance: Resistance::Light, later: None })
}

#[test]
fn a_teleporter_across_the_map_works_after_either_end_is_rebuilt() {
    let mut map = MapWriter::room([-4000, 0, 0], [4000, 140, 200]);
    map.solid_entity("trigger_teleport", [-4000, 0, 0], [-3950, 140, 100], &[("target", "far")]);
    let nav =
        baked(map.point("info_teleport_destination", [3900, 64, 8], &[("targetname", "far")]).spawn([-3500, 64, 0]));
    let (graph, traveller) = (nav.graphs().next().unwrap(), Traveller::fresh(nav.map.layout.game));
    let mut live = LiveNav::new(&graph).unwrap();
    for prop in [bin([-3920, 0, 0]), bin([3900, 120, 0]), None] {
        live.set_prop(0, prop);
        assert!(catch_up(&mut live, &graph) > 0);
        let route = Planner::default().route(&live.graph(&graph), &traveller, at([-3500, 64, 0]), at([3500, 64, 0]));
        assert_eq!(kinds(&route), Some(vec![Kind::Teleport]));
    }
}

#[test]
fn a_phase_gate_is_taken_while_it_stands_and_a_rebuilt_tile_does_not_bring_it_back() {
    let nav = baked(MapWriter::room([-4000, 0, 0], [4000, 140, 200]).spawn([-3500, 64, 0]));
    let (graph, traveller) = (nav.graphs().next().unwrap(), Traveller::fresh(nav.map.layout.game));
    let mut live = LiveNav::new(&graph).unwrap();
    let gate = || Link::new(Kind::Teleport, Motion::Gate, at([-3900, 64, 0]), at([3900, 64, 0]));
    for (gates, prop) in [(vec![gate()], bin([-3920, 0, 0])), (vec![], None), (vec![gate()], bin([3900, 120, 0]))] {
        let expected = vec![Kind::Teleport; gates.len()];
        live.set_gates(gates);
        live.set_prop(0, prop);
        assert!(catch_up(&mut live, &graph) > 0);
        let route = Planner::default().route(&live.graph(&graph), &traveller, at([-3500, 64, 0]), at([3500, 64, 0]));
        assert_eq!(kinds(&route), Some(expected));
    }
}

#[test]
fn a_reference_never_comes_back_into_use_however_often_its_tile_is_rebuilt() {
    let nav = baked(MapWriter::room([0, 0, 0], [140, 140, 128]).spawn([64, 64, 0]));
    let graph = nav.graphs().next().unwrap();
    let mut live = LiveNav::new(&graph).unwrap();
    let mut seen: std::collections::HashSet<_> = live.graph(&graph).mesh.polys().collect();
    let first = *seen.iter().next().unwrap();
    for round in 0..5000 {
        live.set_prop(0, bin([40 + round % 2 * 40, 60, 0]));
        assert_eq!(catch_up(&mut live, &graph), 1);
        assert!(live.graph(&graph).mesh.polys().all(|poly| seen.insert(poly)), "in round {round}");
    }
    assert_eq!(live.graph(&graph).mesh.corners(first).count(), 0);
}
