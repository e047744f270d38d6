//! The quick ways to ask about the floor and the solids, against going through everything.

use crate::support::baked;
use glam::Vec3;
use surefoot::map::{Brush, Hull, Map, Owner, Shape, Solid};
use surefoot::nav::Spot;
use surefoot_maps::MapWriter;

fn hall() -> MapWriter {
    let mut map = MapWriter::room([0, 0, 0], [768, 512, 320]);
    map.spawn([64, 400, 0]).add(surefoot_maps::Brush::ramp([128, 0, 0], [384, 192, 128], [1, 0]));
    map.block([384, 0, 112], [768, 192, 128]).solid_entity("func_wall", [500, 300, 0], [620, 316, 96], &[]);
    map
}

fn point_in(random: &mut fastrand::Rng, size: [f32; 3]) -> Vec3 {
    Vec3::from(size.map(|length| random.f32() * length))
}

#[test]
fn the_nearest_spot_is_the_nearest_of_all() {
    let (nav, mut random) = (baked(&hall()), fastrand::Rng::with_seed(1));
    let mesh = &nav.meshes[0];
    for round in 0..2000 {
        // Every other one is just above the floor.
        let point = point_in(&mut random, [768.0, 512.0, if round % 2 == 0 { 6.0 } else { 160.0 }]);
        let distance = |spot: Spot| spot.point.distance_squared(point);
        let least = mesh.spots_near(point, 256.0, -200.0..200.0).map(distance).min_by(f32::total_cmp);
        assert_eq!(mesh.nearest(point, 256.0, -200.0..200.0).map(distance), least, "at {point}");
    }
}

#[test]
fn level_floor_has_one_height_and_a_ramp_has_many() {
    let nav = baked(&hall());
    let height_at = |x: f32, y: f32, about: f32| {
        nav.meshes[0].nearest(Vec3::new(x, y, about), 0.1, -12.0..12.0).map_or(f32::NAN, |spot| spot.point.z)
    };
    for x in (130..360).step_by(7).map(|x| x as f32) {
        // A body on a slope rests on its uphill edge.
        let on_the_ramp = (x + 16.0 - 128.0) / 2.0;
        assert!((height_at(x, 96.0, on_the_ramp) - on_the_ramp).abs() < 3.0, "at {x}");
        assert!(height_at(x, 400.0, 0.0).abs() < 1.5, "at {x}");
    }
}

#[test]
fn no_solid_in_reach_is_passed_over_however_it_is_turned() {
    let (map, mut random) = (Map::from_bytes(&hall().to_bytes(), None).unwrap(), fastrand::Rng::with_seed(2));
    let mut scene = map.fixed_scene();
    scene.solids.extend((0..40).map(|index| {
        let (origin, angles) = (point_in(&mut random, [300.0; 3]), point_in(&mut random, [360.0; 3]));
        Solid::new(Shape::Brush(Brush::new(&map.bsp, 1, origin, angles)), Owner::Prop(index))
    }));
    scene.solids.retain(|solid| solid.owner != Owner::Prop(3));
    scene.solids.truncate(30);
    let mut found = 0;
    for hull in [Hull::Point, Hull::Standing, Hull::Large, Hull::Crouched].repeat(500) {
        let point = point_in(&mut random, [1400.0; 3]) - 550.0;
        let place = surefoot::map::Bounds::around(point, Vec3::splat(8.0));
        let all: Vec<_> = scene.solids.iter().filter(|solid| solid.reach(hull).touches(place)).collect();
        assert_eq!(scene.solids.in_reach(hull, place).collect::<Vec<_>>(), all);
        found += all.len();
    }
    assert!(found > 100, "only {found} were in reach");
}
