//! The look-ahead and the rebuilding of a tile.

use criterion::{Criterion, criterion_group, criterion_main};
use glam::Vec3;
use std::sync::Arc;
use std::time::Instant;
use surefoot::bake::{Job, Recipe, bake};
use surefoot::map::{Bounds, Map, Owner, Prop, Resistance, Shape, Solid};
use surefoot::movement::detour::{DetourSearch, Outcome, Reach, Seen, Stretch, plan};
use surefoot::movement::{Context, World};
use surefoot::nav::{Graph, LiveNav, Planner, Route, Traveller};
use surefoot::physics::{FallDamage, Player};

const WIDE_SAMPLES: usize = 2000;

fn crate_at(x: f32, y: f32) -> Prop {
    let bounds = Bounds::around(Vec3::new(x, y, 36.0), Vec3::new(32.0, 32.0, 36.0));
    Prop { solid: Solid::new(Shape::Box(bounds), Owner::Prop(1)), resistance: Resistance::Heavy, later: None }
}

/// Three walls of crates, with gaps at alternate ends.
fn maze() -> Vec<Prop> {
    let wall = |(x, first): (f32, f32)| (0..14).map(move |n| crate_at(x, first + n as f32 * 64.0));
    [(-320.0, -480.0), (0.0, -352.0), (320.0, -480.0)].into_iter().flat_map(wall).collect()
}

/// Calls `measure` with a bot at `feet`, on its way down the hall.
fn on_the_way<T>(
    graph: Graph,
    props: Vec<Prop>,
    feet: Vec3,
    measure: impl FnOnce(&mut Context, &dyn Fn(&Context, &mut Stretch)) -> T,
) -> T {
    let (mut planner, mut world) = (Planner::default(), World::new(graph.map.fixed_scene()));
    let route = planner.route(&graph, &Traveller::fresh(graph.map.layout.game), feet, Vec3::X * 1024.0);
    let Route::Complete(path) = route else { panic!("the hall has no route") };
    world.scene.solids.extend(props.iter().map(|prop| prop.solid));
    world.props = props;
    let mut cx = Context {
        graph,
        baked: graph,
        detours: &mut DetourSearch::default(),
        world: &world,
        planner: &mut planner,
        random: &mut fastrand::Rng::with_seed(1),
        me: &Player::new(graph.body, feet),
        index: 1,
        health: 100.0,
        fall_damage: FallDamage::Fixed,
        now: 0.0,
    };
    measure(&mut cx, &|cx, stretch| stretch.follow(cx, &path.waypoints))
}

/// This process's, where the system tells.
fn resident_memory() -> String {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    status.lines().find_map(|line| line.strip_prefix("VmRSS:")).map_or("unknown", str::trim).into()
}

fn props(criterion: &mut Criterion) {
    let map = Arc::new(Map::from_bytes(&surefoot_maps::MapWriter::prop_hall().to_bytes(), None).unwrap());
    let recipe = Recipe::standard(map.layout.game);
    let nav = recipe.open(map.clone(), bake(&map, &recipe, &Job::new(0)).unwrap().data).unwrap();
    let (graph, mut stretch) = (nav.graphs().next().unwrap(), Stretch::default());

    on_the_way(graph, maze(), Vec3::X * -1024.0, |cx, follow| {
        criterion.bench_function("look that finds nothing", |bencher| {
            bencher.iter(|| {
                follow(cx, &mut stretch);
                assert!(stretch.look(cx).is_none());
            })
        });
    });
    on_the_way(graph, vec![crate_at(0.0, 0.0)], Vec3::X * -240.0, |cx, follow| {
        follow(cx, &mut stretch);
        let wanted = stretch.look(cx).unwrap();
        criterion.bench_function("near plan", |bencher| {
            bencher.iter(|| assert!(matches!(plan(cx, &mut Seen::default(), &wanted, Reach::Near), Outcome::Found(_))))
        });
    });

    let (mut live, mut place) = (LiveNav::new(&graph).unwrap(), 0.0);
    criterion.bench_function("tile", |bencher| {
        bencher.iter(|| {
            // In the middle of a tile, so that no other is touched.
            place = 1.0 - place;
            live.set_prop(0, Some(crate_at(72.0 + place, 72.0)));
            assert!(live.rebuild(&graph).is_some() && live.is_up_to_date());
        })
    });

    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..3 {
        for id in 0..10_000 {
            for prop in [Some(crate_at(random.f32() * 2048.0 - 1024.0, random.f32() * 1024.0 - 512.0)), None] {
                live.set_prop(id, prop);
                while live.rebuild(&graph).is_some() {}
            }
        }
        println!("memory after 10,000 more props have come and gone: {}", resident_memory());
    }

    let wide_search = |_| {
        let feet =
            Vec3::new((random.i32(-1..=1) * 320 - random.i32(60..250)) as f32, random.i32(-300..300) as f32, 0.0);
        on_the_way(graph, maze(), feet, |cx, follow| {
            follow(cx, &mut stretch);
            let wanted = stretch.look(cx)?;
            plan(cx, &mut Seen::default(), &wanted, Reach::Near);
            let began = Instant::now();
            matches!(plan(cx, &mut Seen::default(), &wanted, Reach::Wide), Outcome::Found(_)).then(|| began.elapsed())
        })
    };
    let mut times: Vec<_> = (0..WIDE_SAMPLES).filter_map(wide_search).collect();
    times.sort();
    let [median, p99] = [50, 99].map(|percent| times[times.len() * percent / 100]);
    println!("wide search, from {} places in a maze: median {median:.0?}, p99 {p99:.0?}", times.len());
}

criterion_group!(benches, props);
criterion_main!(benches);
