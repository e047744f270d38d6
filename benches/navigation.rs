//! Baking, loading and route finding, on the demo map or on the BSP that `SUREFOOT_BENCH_MAP` names.

mod support;

use criterion::{Criterion, criterion_group, criterion_main};
use std::sync::Arc;
use surefoot::bake::{Job, Recipe, bake};
use surefoot::map::Map;
use surefoot::nav::{LiveNav, NavData, Planner, Reach, Traveller};

fn navigation(criterion: &mut Criterion) {
    let bsp = std::env::var_os("SUREFOOT_BENCH_MAP")
        .map_or_else(|| surefoot_maps::demo().to_bytes(), |path| std::fs::read(path).unwrap());
    let map = Map::from_bytes(&bsp, None).unwrap();
    let (recipe, traveller) = (Recipe::standard(map.layout.game), Traveller::fresh(map.layout.game));
    let file = bake(&map, &recipe, &Job::new(0)).unwrap().data.to_bytes();
    println!("peak memory after one bake: {}", support::memory("VmHWM"));

    let mut group = criterion.benchmark_group("navigation");
    group.sample_size(10);
    group.bench_function("bake", |bencher| bencher.iter(|| bake(&map, &recipe, &Job::new(0)).unwrap().data));

    // All that the plugin does when the first bot is added, but for reading the two files.
    let load = || {
        let map = Arc::new(Map::from_bytes(&bsp, None).unwrap());
        let nav = recipe.open(map.clone(), NavData::from_bytes(&file, recipe.key(&map), &map.layout).unwrap()).unwrap();
        let reach = Reach::new(&nav.graphs().next().unwrap(), &traveller, &mut Planner::default());
        let live = LiveNav::new(&nav.graphs().next().unwrap()).unwrap();
        (nav, reach, live)
    };
    group.bench_function("load", |bencher| bencher.iter(load));

    let (nav, reach, _) = load();
    let (graph, mut planner, mut random) =
        (nav.graphs().next().unwrap(), Planner::default(), fastrand::Rng::with_seed(1));
    let mut spawns = map.layout.spawns.iter().filter_map(|spawn| graph.spot_of(spawn));
    let home = spawns.find(|spot| reach.leads_to_the_largest_part(spot.poly)).unwrap();
    group.bench_function("route", |bencher| {
        bencher.iter(|| {
            let [from, to] = [(); 2].map(|()| reach.random_spot(&graph, home.poly, &mut random).unwrap());
            planner.route_between(&graph, &traveller, from, to)
        });
    });
}

criterion_group!(benches, navigation);
criterion_main!(benches);
