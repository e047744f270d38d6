//! The workloads whose instructions `tools/dev bench` counts, on the demo map or on the BSP that `SUREFOOT_BENCH_MAP` names.
//!
//! Given a workload's name it runs that, and otherwise it lists them. Valgrind starts afresh at `begin_to_count`, and counts
//! only inside `count_this` and the plugin's own part of a frame.

use std::hint::black_box;
use std::path::Path;
use std::sync::Arc;
use surefoot::bake::{Job, Recipe, bake};
use surefoot::map::Map;
use surefoot::nav::{LiveNav, Nav, NavData, Planner, Reach, Traveller};
use surefoot_host::{Gun, Host, PluginSource};

const ROUTES: usize = 100;
/// In game seconds. Bots join one at a time.
const JOINING_SECONDS: f64 = 12.0;
const COUNTED_SECONDS: usize = 20;

struct Workload {
    name: &'static str,
    /// What the figure is for, and how many of those are counted.
    unit: (&'static str, usize),
    run: fn(&[u8]),
}

const fn of_frames(name: &'static str, run: fn(&[u8])) -> Workload {
    Workload { name, unit: ("second", COUNTED_SECONDS), run }
}

const WORKLOADS: [Workload; 8] = [
    Workload { name: "bake", unit: ("map", 1), run: bake_the_map },
    Workload { name: "load", unit: ("map", 1), run: load_the_map },
    Workload { name: "route", unit: ("route", ROUTES), run: find_routes },
    of_frames("no-bots-1000fps", |bsp| play(bsp, 1000, &[])),
    of_frames("30-waiting-1000fps", |bsp| play(bsp, 1000, &["sf_wait_for_people 1", "surefoot add 30"])),
    of_frames("30-touring-100fps", |bsp| play(bsp, 100, &["surefoot mode tour", "surefoot add 30"])),
    of_frames("30-fighting-100fps", |bsp| play(bsp, 100, &["surefoot add 30"])),
    of_frames("30-fighting-1000fps", |bsp| play(bsp, 1000, &["surefoot add 30"])),
];

#[unsafe(no_mangle)]
#[inline(never)]
fn begin_to_count() {
    black_box("counting");
}

#[unsafe(no_mangle)]
#[inline(never)]
fn count_this(work: &mut dyn FnMut()) {
    work();
    // A call in the last place would become a jump, which is not seen to return.
    black_box(());
}

fn parse(bsp: &[u8]) -> (Arc<Map>, Recipe) {
    let map = Map::from_bytes(bsp, None).expect("the map can be read");
    let recipe = Recipe::standard(map.layout.game);
    (Arc::new(map), recipe)
}

/// On one thread, as only that one is counted.
fn stored_bake(bsp: &[u8]) -> Vec<u8> {
    let (map, recipe) = parse(bsp);
    bake(&map, &recipe, &Job::new(usize::MAX)).expect("the map bakes").data.to_bytes()
}

fn open(bsp: &[u8], file: &[u8]) -> (Nav, Reach) {
    let (map, recipe) = parse(bsp);
    let data = NavData::from_bytes(file, recipe.key(&map), &map.layout).expect("the bake is current");
    let nav = recipe.open(map, data).expect("the bake opens");
    let graph = nav.graphs().next().expect("there is a profile");
    let reach = Reach::new(&graph, &Traveller::fresh(graph.profile.game), &mut Planner::prepared_for(&graph));
    black_box(LiveNav::new(&graph).is_ok());
    (nav, reach)
}

fn bake_the_map(bsp: &[u8]) {
    count_this(&mut || drop(black_box(stored_bake(bsp))));
}

fn load_the_map(bsp: &[u8]) {
    let file = stored_bake(bsp);
    count_this(&mut || drop(black_box(open(bsp, &file))));
}

fn find_routes(bsp: &[u8]) {
    let (nav, reach) = open(bsp, &stored_bake(bsp));
    let graph = nav.graphs().next().expect("there is a profile");
    let (mut planner, mut random) = (Planner::prepared_for(&graph), fastrand::Rng::with_seed(1));
    let mut spawns = nav.map.layout.spawns.iter().filter_map(|spawn| graph.spot_of(spawn));
    let home = spawns.find(|spot| reach.leads_to_the_largest_part(spot.poly)).expect("a spawn point leads somewhere");
    for _ in 0..ROUTES {
        let [from, to] = [(); 2].map(|()| reach.random_spot(&graph, home.poly, &mut random).unwrap_or(home));
        count_this(&mut || {
            drop(black_box(planner.route_between(&graph, &Traveller::fresh(graph.profile.game), from, to)))
        });
    }
}

fn write(path: &Path, bytes: &[u8]) {
    let folder_made = path.parent().map_or(Ok(()), std::fs::create_dir_all);
    folder_made.and_then(|()| std::fs::write(path, bytes)).expect("a temporary file can be written");
}

fn play(bsp: &[u8], frames_a_second: u64, commands: &[&str]) {
    let folder = tempfile::tempdir().expect("there is a folder for temporary files");
    let game = folder.path().join("valve");
    write(&game.join("maps/bench.bsp"), bsp);
    let mut host = Host::new(&game, 32);
    host.load_plugin(&PluginSource::Linked(surefoot::ENTRY_POINTS)).expect("the plugin loads");
    host.change_level("bench").expect("the map loads");
    host.hand_out(Gun { class: Some("weapon_9mmhandgun"), damage: 8.0, rounds: 250 });
    host.set_frame_rate(frames_a_second);
    commands.iter().for_each(|line| host.command(line));
    // The clock stands still during the bake, so that every run is the same.
    while {
        host.still_frame();
        host.take_console();
        host.command("surefoot status");
        host.take_console().iter().any(|line| line.contains("is baking"))
    } {
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    host.run(JOINING_SECONDS);
    begin_to_count();
    host.run(COUNTED_SECONDS as f64);
    assert_eq!(host.players().is_empty(), commands.is_empty());
}

fn main() {
    let wanted = std::env::args().nth(1);
    let Some(workload) = WORKLOADS.iter().find(|workload| wanted.as_deref() == Some(workload.name)) else {
        return WORKLOADS
            .iter()
            .for_each(|Workload { name, unit: (unit, count), .. }| println!("{name} {count} {unit}"));
    };
    let own = std::env::var_os("SUREFOOT_BENCH_MAP").map(|path| std::fs::read(path).expect("the map can be read"));
    (workload.run)(&own.unwrap_or_else(|| surefoot_maps::demo().to_bytes()));
}
