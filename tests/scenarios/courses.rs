//! A bot crosses each course by a player's means, and comes back where there is a way.

use crate::support::{Server, course};

#[derive(Clone, Copy, PartialEq)]
enum Way {
    There,
    AndBack,
}

/// `links` are the kinds that must be taken, and `operated` how many controls must be worked on the way there.
fn cross(name: &str, way: Way, links: &[&str], operated: usize) -> Server {
    // The slowest turner first: each link, press and smash must wait for its view.
    cross_at("novice", name, way, links, operated);
    cross_at("expert", name, way, links, operated)
}

fn cross_at(skill: &str, name: &str, way: Way, links: &[&str], operated: usize) -> Server {
    let course = course(name);
    let mut server = Server::new(&course.map);
    server.host.command(&format!("sf_skill {skill}"));
    server.add_bots(1);
    assert!(server.travel(course.goal), "stopped at {}", server.bot().feet);
    assert_eq!(server.field("link_done", "kind"), links);
    assert_eq!(server.events("operated").len(), operated);
    assert!(way == Way::There || server.travel(course.start), "stopped at {} on the way back", server.bot().feet);
    for event in ["link_failed", "unstick", "goal_missed"] {
        assert_eq!(server.events(event), Vec::<serde_json::Value>::new());
    }
    assert_eq!((server.bot().health, server.bot().deaths), (100.0, 0));
    server
}

macro_rules! courses {
    ($($name:ident: $way:ident, $links:expr, $operated:expr;)*) => {$(
        #[test]
        fn $name() {
            cross(stringify!($name), Way::$way, &$links, $operated);
        }
    )*};
}

courses! {
    level: AndBack, [], 0;
    stairs: AndBack, [], 0;
    ramp: AndBack, [], 0;
    vent: AndBack, [], 0;
    narrow_door: AndBack, [], 0;
    drop: There, ["drop"], 0;
    jump: AndBack, ["jump"], 0;
    duck_jump: AndBack, ["duck_jump"], 0;
    gap: AndBack, ["gap_jump"], 0;
    long_gap: AndBack, ["long_jump"], 0;
    ladder: AndBack, ["ladder"], 0;
    ladder_to_side: AndBack, ["ladder"], 0;
    flooded_tunnel: AndBack, ["drop", "swim", "swim", "climb_out"], 0;
    touch_door: AndBack, [], 0;
    use_door: AndBack, [], 1;
    swing_door: AndBack, [], 0;
    button_door: AndBack, [], 1;
    locked_door: AndBack, [], 1;
    glass_wall: AndBack, [], 0;
    glass_floor: There, ["drop"], 0;
    plat: AndBack, ["lift"], 0;
    door_lift: AndBack, ["lift"], 0;
    train_lift: AndBack, ["lift"], 0;
    teleporter: There, ["teleport"], 0;
    fan: There, ["push"], 0;
    conveyor: AndBack, [], 0;
    hazard: AndBack, [], 0;
}

#[test]
fn a_lift_that_is_away_is_called_and_waited_for() {
    let course = course("door_lift");
    let mut server = cross("door_lift", Way::There, &["lift"], 0);
    server.host.put("Ibex", crate::support::at(course.start));
    assert!(server.travel(course.goal));
    assert_eq!(server.events("operated").len(), 1);
    assert_eq!((server.bot().health, server.events("link_failed").len()), (100.0, 0));
}

#[test]
fn links_are_proved_and_taken_under_the_servers_own_physics() {
    // With less gravity, the ledge that took a duck-jump takes a plain one.
    for (name, cvar, kind) in [
        ("gap", "sv_maxspeed 270", "gap_jump"),
        ("drop", "sv_gravity 400", "drop"),
        ("duck_jump", "sv_gravity 400", "jump"),
    ] {
        let mut server = Server::new(&course(name).map);
        server.host.command(cvar);
        server.add_bots(1);
        assert!(server.travel(course(name).goal), "{name} with {cvar}");
        assert_eq!((server.field("link_done", "kind"), server.events("link_failed").len()), (vec![kind.into()], 0));
    }
}

#[test]
fn verify_passes_every_link_of_the_demo_map() {
    let mut server = Server::with_bots(&surefoot_maps::demo(), 1);
    server.host.command("surefoot verify 10");
    server.host.run(900.0);
    let verdict = &server.events("verified")[0]["verdict"];
    assert!(verdict["links"].as_u64().unwrap() > 40, "{verdict}");
    assert_eq!((&verdict["links_passed"], &verdict["routes_passed"]), (&verdict["links"], &10.into()), "{verdict}");
}

#[test]
fn verify_counts_a_link_that_is_blocked_as_failed() {
    let mut map = course("gap").map;
    // The bake does not know of pushables, and this one fills the far side.
    map.solid_entity("func_pushable", [512, 0, 256], [600, 256, 500], &[("friction", "399")]);
    let mut server = Server::with_bots(&map, 1);
    server.host.command("surefoot verify 0");
    server.host.run(600.0);
    let verdict = &server.events("verified")[0]["verdict"];
    assert!(verdict["links_passed"] == 0 && verdict["failures"].as_array().unwrap().len() >= 2, "{verdict}");
}

#[test]
fn verify_ends_though_bots_are_kicked_in_the_middle_of_a_route_or_a_link() {
    for routes in [0, 3] {
        let mut server = Server::with_bots(&course("ladder").map, 1);
        server.host.command(&format!("surefoot verify {routes}"));
        server.host.run(0.6);
        assert!(server.ask("surefoot status").contains("going to"));
        server.host.command("surefoot kick all");
        server.add_bots(1);
        server.host.run(120.0);
        let verdict = &server.events("verified")[0]["verdict"];
        assert_eq!((&verdict["links_passed"], &verdict["routes_passed"]), (&verdict["links"], &routes.into()));
    }
}

#[test]
fn a_bot_that_is_called_away_from_a_breakable_breaks_it_later() {
    let mut map = surefoot_maps::MapWriter::room([0, 0, 0], [768, 128, 128]);
    map.spawn([64, 64, 0]).solid_entity("func_breakable", [400, 0, 0], [416, 128, 128], &[("health", "200")]);
    let mut server = Server::with_bots(&map, 1);
    server.send("all", [700, 64, 0]);
    let has_struck = (0..500).any(|_| {
        server.host.frame();
        server.bot().buttons.contains(surefoot::physics::Buttons::ATTACK)
    });
    server.host.run(0.1);
    assert!(has_struck && server.bot().feet.x < 400.0);
    server.send("all", [64, 64, 0]);
    server.host.run(5.0);
    assert!(server.travel([700, 64, 0]));
}
