//! Files from strangers: the readers refuse them or cope, and never crash. `tools/fuzz` has the random ones.

use crate::support::{course, route};
use glam::{IVec2, IVec3};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use std::sync::{Arc, LazyLock};
use surefoot::bake::{Job, Recipe, bake};
use surefoot::map::{BspError, Game, Hull, Map, MapError, parse_entities};
use surefoot::nav::{Layer, Mesh, NavData, Surface, Tile};

static BSP: LazyLock<Vec<u8>> = LazyLock::new(|| course("door_lift").map.to_bytes());
static BAKED: LazyLock<(Arc<Map>, NavData)> = LazyLock::new(|| {
    let map = Map::from_bytes(&BSP, None).unwrap();
    let data = bake(&map, &Recipe::standard(Game::Deathmatch), &Job::new(0)).unwrap().data;
    (Arc::new(map), data)
});

fn lump_start(lump: usize) -> usize {
    u32::from_le_bytes(BSP[4 + lump * 8..][..4].try_into().unwrap()) as usize
}

fn patched(at: usize, bytes: &[u8]) -> Result<Map, MapError> {
    let mut bsp = BSP.clone();
    bsp[at..at + bytes.len()].copy_from_slice(bytes);
    Map::from_bytes(&bsp, None)
}

#[test]
fn a_bsp_that_is_not_goldsrc_or_not_whole_is_refused_by_cause() {
    let cases = [
        (patched(0, b"BSP2"), BspError::OtherEngine("BSP2 (extended Quake)")),
        (patched(0, &[38, 0, 0, 0]), BspError::Version(38)),
        (patched(lump_start(14) + 48, &[0; 4]), BspError::NoCrouchHull),
        (patched(lump_start(9) + 4, &[0; 4]), BspError::Corrupt("a tree loops, or is deeper than any map's")),
        (patched(lump_start(9), &[0xff; 2]), BspError::Corrupt("a node names a missing plane")),
        (patched(lump_start(1), &f32::NAN.to_le_bytes()), BspError::Corrupt("a plane has no direction or no position")),
        (Map::from_bytes(&BSP[..50], None), BspError::TooShort(50)),
        (Map::from_bytes(&BSP[..BSP.len() - 1], None), BspError::Truncated("models")),
    ];
    for (result, expected) in cases {
        assert_eq!(result.err().map(|error| error.to_string()), Some(expected.to_string()));
    }
}

#[test]
fn version_29_and_blue_shifts_swapped_lumps_are_read() {
    let swapped = [&BSP[12..20], &BSP[4..12]].concat();
    for map in [patched(0, &[29]), patched(4, &swapped)] {
        assert_eq!(map.unwrap().entities, BAKED.0.entities);
    }
}

#[test]
fn entities_are_read_as_leniently_as_the_engine_reads_them() {
    let entities = parse_entities(
        b"// comment\r\n{\"classname \" \"a{b}\" speed 12.5x \"origin\" \"1 2\" \"name\" \"\xe9\"}\0junk",
    )
    .unwrap();
    assert_eq!(
        (entities[0].class(), entities[0].number("speed"), entities[0].origin().to_array()),
        ("a{b}", 12.5, [1.0, 2.0, 0.0])
    );
    assert_eq!(
        parse_entities(b"{\n\"a\" \"b\"\n\"c\" }").unwrap_err().to_string(),
        "the entity list is corrupt at line 3: a key has no value"
    );
}

#[test]
fn a_bake_survives_being_stored() {
    let (map, data) = &*BAKED;
    assert!(
        !data.links[0].is_empty() && NavData::from_bytes(&data.to_bytes(), data.key, &map.layout).unwrap() == *data
    );
}

#[test]
fn a_route_over_floor_with_forged_spikes_has_an_end() {
    let (map, mut data, mut random) = (BAKED.0.clone(), BAKED.1.clone(), fastrand::Rng::with_seed(1));
    for layer in data.meshes.iter_mut().flat_map(|(_, tiles)| tiles).flat_map(|tile| &mut tile.layers) {
        layer.heights.iter_mut().filter(|_| random.u8(..100) == 0).for_each(|height| *height = 250);
    }
    let nav = Recipe::standard(Game::Deathmatch).open(map, data).unwrap();
    let mut anywhere = || [random.i32(20..400), random.i32(20..230), 256];
    let routes = (0..500).map(|_| route(&nav, anywhere(), anywhere()));
    assert!(routes.filter(|route| route.path().is_some_and(|path| path.length().is_finite())).count() > 400);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn detour_survives_any_grid_of_cells(seed: u64, holes in 0..100_u8, comb: bool) {
        let mut random = fastrand::Rng::with_seed(seed);
        // A comb gives one region more neighbours than Detour's builder has room for.
        let is_floor = |cell: usize, random: &mut fastrand::Rng| if comb { cell.is_multiple_of(2) || cell / 36 == 18 } else { random.u8(..100) >= holes };
        let areas = (0..36 * 36).map(|cell| u8::from(is_floor(cell, &mut random))).collect();
        let [heights, portals] = [holes / 4, 255].map(|most| (0..36 * 36).map(|_| random.u8(..=most) * u8::from(!comb)).collect());
        let layer = Layer { corner: IVec3::ZERO, size: IVec2::splat(36), level: 0, heights, areas, portals, surfaces: vec![Surface::default()] };
        if let Ok(mesh) = Mesh::new(Hull::Crouched, vec![Tile { at: IVec2::ZERO, layers: vec![layer] }], 18.0) {
            prop_assert!(mesh.polys().flat_map(|poly| mesh.corners(poly)).all(|corner| (0.0..=144.0).contains(&corner.x) && (0.0..=144.0).contains(&corner.y)));
        }
    }
}

#[test]
fn a_speed_too_small_to_divide_by_counts_as_missing() {
    let travel_time = |speed| {
        let mut map = surefoot_maps::MapWriter::room([0, 0, 0], [256, 256, 256]);
        map.spawn([40, 40, 0]);
        map.solid_entity("func_plat", [128, 128, 142], [192, 192, 150], &[("height", "150"), ("speed", speed)]);
        Map::from_bytes(&map.to_bytes(), None).unwrap().layout.movers[0].travel_time
    };
    assert_eq!(["1e-40", "0", "75"].map(travel_time), [1.0, 1.0, 2.0]);
}
