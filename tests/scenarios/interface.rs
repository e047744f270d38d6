//! The C interface, as another plugin uses it.

use crate::arena::{CELL, PAINT_GUN, yard};
use crate::lifecycle::names;
use crate::support::{Server, at};
use std::cell::{Cell, RefCell};
use std::ffi::{CStr, c_char};
use std::ptr::{null, null_mut};
use surefoot::plugin::interface::abi::{Failure, GET_INTERFACE, GetInterface, Interface, Listener, VERSION};
use surefoot_maps::MapWriter;

macro_rules! by_the_header {
    ($call:expr) => {
        // SAFETY: the plugin is loaded, this thread is its game's, and each pointer is null or good, as the header asks.
        unsafe { $call }
    };
}

thread_local! {
    static HEARD: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
    static PLUGIN: Cell<Option<&'static Interface>> = const { Cell::new(None) };
    /// What the listener answers to a question.
    static ANSWER: Cell<i32> = const { Cell::new(0) };
}

fn hear(line: String) -> i32 {
    HEARD.with_borrow_mut(|heard| heard.push(line));
    ANSWER.get()
}

fn heard_in(server: &mut Server, seconds: f64) -> Vec<String> {
    server.host.run(seconds);
    HEARD.take()
}

extern "C" fn bot_added(bot: i32, ticket: i32) {
    hear(format!("added {bot} {ticket} {}", by_the_header! { (PLUGIN.get().unwrap().is_bot)(bot) }));
}

extern "C" fn mesh_ready() {
    hear("mesh".into());
}

extern "C" fn goal_reached(bot: i32) {
    hear(format!("reached {}", by_the_header! { (PLUGIN.get().unwrap().pause)(bot, 1) }));
}

extern "C" fn goal_failed(_: i32, reason: *const c_char) {
    hear(format!("failed {reason:?}", reason = by_the_header! { CStr::from_ptr(reason) }));
}

extern "C" fn enemy_chosen(bot: i32, enemy: i32) -> i32 {
    hear(format!("enemy {bot} {enemy}"))
}

extern "C" fn route_done(route: i32, result: i32) {
    hear(format!("route {route} {result}"));
}

extern "C" fn is_admin(_: i32) -> i32 {
    ANSWER.get()
}

extern "C" fn unloading() {
    hear("unloading".into());
}

fn getter(server: &Server) -> GetInterface {
    by_the_header! { std::mem::transmute(server.host.export(GET_INTERFACE).unwrap()) }
}

fn connect(server: &Server) -> &'static Interface {
    let (plugin, mut listener) = (by_the_header! { &*getter(server)(VERSION) }, Listener::default());
    listener.bot_added = Some(bot_added);
    listener.mesh_ready = Some(mesh_ready);
    listener.goal_reached = Some(goal_reached);
    listener.goal_failed = Some(goal_failed);
    listener.enemy_chosen = Some(enemy_chosen);
    listener.route_done = Some(route_done);
    listener.is_admin = Some(is_admin);
    listener.unloading = Some(unloading);
    assert_eq!(by_the_header! { (plugin.listen)(&listener) }, 1);
    PLUGIN.set(Some(plugin));
    plugin
}

#[test]
fn a_plugins_bot_is_announced_with_its_ticket_and_stays_for_one_map() {
    let mut server = Server::new(&yard());
    assert!(by_the_header! { getter(&server)(VERSION + 1) }.is_null());
    let plugin = connect(&server);
    server.host.command("sf_free_slots 31");
    let tickets = [0; 2].map(|_| by_the_header! { (plugin.add_bot)(c"Rex;quit".as_ptr(), null(), c"HARD".as_ptr()) });
    let mut heard = heard_in(&mut server, 1.0);
    heard.retain(|line| line != "mesh");
    assert_eq!(heard, [format!("added 0 {} 0", tickets[1]), format!("added 1 {} 1", tickets[0])]);
    let mut level = [1; 3];
    assert_eq!(by_the_header! { (plugin.get_skill)(1, level.as_mut_ptr(), 3) }, 2);
    assert_eq!((names(&server), level.map(|byte| byte as u8)), (vec!["Rexquit".into()], *b"ha\0"));
    server.host.change_level("test").unwrap();
    server.host.run(2.0);
    assert_eq!(names(&server), [""; 0]);
    server.host.unload_plugin();
    assert_eq!(HEARD.take(), ["unloading"]);
}

#[test]
fn a_bot_goes_to_its_goal_shooting_and_is_paused_there_from_the_listener() {
    let mut server = Server::duel(&yard(), "hard", PAINT_GUN);
    let plugin = connect(&server);
    server.host.run(0.1);
    server.host.put("Ibex", at([100, 100, 0]));
    server.host.put("Target", at([700, 700, 0]));
    server.host.fire_a_blank("Target");
    assert_eq!(by_the_header! { (plugin.set_goal)(1, &[1100.0, 100.0, 0.0]) }, 1);
    assert_eq!(heard_in(&mut server, 8.0), ["mesh", "enemy 1 2", "reached 1"]);
    assert!(server.bot().feet.distance(at([1100, 100, 0])) < 48.0 && !server.host.take_shots().is_empty());
    server.host.run(3.0);
    assert_eq!(server.host.take_shots(), []);
    server.host.put("Target", at(CELL));
    assert_eq!(by_the_header! { [(plugin.pause)(1, 0), (plugin.set_goal)(1, &[100.0, 100.0, 0.0])] }, [1, 1]);
    server.host.run(1.0);
    server.host.hurt("Ibex", 500.0);
    assert_eq!(heard_in(&mut server, 1.0).last().unwrap(), "failed \"died\"");
}

#[test]
fn an_enemy_that_is_vetoed_or_ignored_is_never_shot_at() {
    let mut server = Server::duel(&yard(), "expert", PAINT_GUN);
    let plugin = connect(&server);
    server.host.put("Target", at([600, 400, 0]));
    ANSWER.set(1);
    assert!(heard_in(&mut server, 20.0).len() > 3 && server.host.take_shots().is_empty());
    ANSWER.set(0);
    assert_eq!(by_the_header! { (plugin.ignore)(0, 2, 1) }, 1);
    assert!(heard_in(&mut server, 20.0).is_empty() && server.host.take_shots().is_empty());
    assert_eq!(by_the_header! { (plugin.ignore)(0, 2, 0) }, 1);
    server.host.run(10.0);
    assert!(!server.host.take_shots().is_empty());
    server.host.add_person("Other", at([620, 460, 0]));
    assert_eq!(by_the_header! { [(plugin.get_enemy)(1), (plugin.set_enemy)(1, 3)] }, [2, 1]);
    server.host.run(3.0);
    assert_eq!(by_the_header! { (plugin.get_enemy)(1) }, 3);
}

#[test]
fn the_mesh_answers_with_no_bots_and_a_burst_of_routes_is_spread_over_frames() {
    let mut map = MapWriter::room([0, 0, 0], [3000, 600, 200]);
    map.spawn([100, 100, 0]).block([800, 0, 0], [832, 450, 200]);
    let mut server = Server::new(&map);
    let (plugin, ends, mut point) = (connect(&server), [[100.0, 100.0, 36.0], [2900.0, 100.0, 0.0]], [0.0; 3]);
    assert_eq!(by_the_header! { (plugin.find_route)(&ends[0], &ends[1]) }, Failure::NoMesh as i32);
    server.settle();
    assert_eq!(heard_in(&mut server, 0.1), ["mesh"]);
    assert_eq!(by_the_header! { (plugin.nearest_floor)(&[816.0, 200.0, 150.0], &mut point) }, 1);
    assert!(point[2].abs() < 1.0 && (30.0..60.0).contains(&(point[0] - 816.0).abs()), "{point:?}");
    let routes: Vec<i32> = (0..513).map(|_| by_the_header! { (plugin.find_route)(&ends[0], &ends[1]) }).collect();
    assert_eq!(routes[512], Failure::Busy as i32);
    let on_one_frame = heard_in(&mut server, 0.01).len();
    assert!((1..20).contains(&on_one_frame), "{on_one_frame}");
    let mut length = 0.0;
    assert_eq!(by_the_header! { (plugin.get_distance)(routes[511], &mut length) }, Failure::Pending as i32);
    assert_eq!(heard_in(&mut server, 3.0).len() + on_one_frame, 512);
    assert_eq!(by_the_header! { (plugin.get_distance)(routes[511], &mut length) }, 1);
    assert!((2900.0..3000.0).contains(&length), "{length}");
    assert!(by_the_header! { (plugin.get_route)(routes[0], 1, &mut point) } > 2 && point[1] > 100.0, "{point:?}");
}

#[test]
fn a_bad_argument_is_a_plain_failure() {
    let mut server = Server::duel(&yard(), "hard", PAINT_GUN);
    let (plugin, good, mut text) = (connect(&server), [100.0, 100.0, 0.0], [0; 8]);
    server.host.run(0.1);
    let mut results = by_the_header! {
        vec![
            (plugin.kick)(0),
            (plugin.pause)(i32::MIN, 1),
            (plugin.get_team)(33, text.as_mut_ptr(), 8),
            (plugin.get_skill)(1, null_mut(), 8),
            (plugin.get_weapon)(1, text.as_mut_ptr(), 0),
            (plugin.set_skill)(1, c"godlike".as_ptr()),
            (plugin.set_team)(1, c"red".as_ptr()),
            (plugin.set_weapon)(1, c"spoon".as_ptr()),
            (plugin.set_enemy)(1, 1),
            (plugin.ignore)(1, 9, 1),
            (plugin.random_place)(null(), null_mut()),
            (plugin.find_route)(null(), &good),
            (plugin.get_distance)(-1, &mut 0.0),
            (plugin.listen)(null()),
        ]
    };
    for bad in [f32::NAN, f32::INFINITY, -1e30].map(|number| [0.0, number, 0.0]) {
        results.extend(by_the_header! {
            [(plugin.set_goal)(1, &bad), (plugin.set_look)(1, &bad), (plugin.nearest_floor)(&bad, &mut [0.0; 3])]
        });
    }
    assert_eq!(results, [Failure::BadArgument as i32; 23]);
    assert_eq!(by_the_header! { [(plugin.kick)(2), (plugin.kick)(9)] }, [Failure::NotABot as i32; 2]);
}

#[test]
fn an_admin_has_the_menu_only_while_a_listener_says_so() {
    let mut server = Server::duel(&yard(), "hard", PAINT_GUN);
    connect(&server);
    for (answer, line, is_shown) in [(0, c"sf_menu", false), (1, c"sf_menu", true), (0, c"menuselect 1", false)] {
        ANSWER.set(answer);
        server.host.type_as("Target", line);
        server.host.run(0.6);
        assert_eq!(!server.host.take_menu_text().is_empty(), is_shown);
    }
    assert_eq!(names(&server).len(), 2);
}

/// The names of a table's functions, in order.
fn members<'a>(text: &'a str, start: &str, name_of: impl Fn(&'a str) -> Option<&'a str>) -> Vec<&'a str> {
    text.split_once(start).unwrap().1.lines().take_while(|line| !line.starts_with('}')).filter_map(name_of).collect()
}

#[test]
fn the_header_compiles_and_has_the_plugins_tables() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/src/plugin/interface/surefoot.h");
    let flags = ["-std=c99", "-Wall", "-Wextra", "-pedantic", "-Werror", "-fsyntax-only", path];
    assert!(std::process::Command::new("cc").args(flags).status().unwrap().success());
    let (header, source) = (std::fs::read_to_string(path).unwrap(), include_str!("../../src/plugin/interface/abi.rs"));
    for (in_c, in_rust) in
        [("surefoot_listener {", "struct Listener {"), ("surefoot_interface {", "struct Interface {")]
    {
        let declared = members(&header, in_c, |line| line.split_once(" (*")?.1.split(')').next());
        assert!(!declared.is_empty(), "{in_c}");
        assert_eq!(declared, members(source, in_rust, |line| line.trim().strip_prefix("pub ")?.split(':').next()));
    }
}
