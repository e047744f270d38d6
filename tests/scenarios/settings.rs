//! What the operator has set stays set, and physics that cannot be baked for leave no bot standing.

use crate::support::{Server, course, library};

const SETTINGS: &str = "valve/addons/surefoot/surefoot.cfg";
const EVOBOTS: &str = "valve/addons/evobot/evobot.cfg";
const SHIPPED: &str = include_str!("../../config/surefoot.cfg");

fn start(file: &str, text: &str) -> Server {
    let mut server = Server::unstarted(&course("level").map, 8);
    server.write(file, text);
    server.load(&library());
    server.host.change_level("test").unwrap();
    server
}

fn values_after<const N: usize>(server: &mut Server, commands: &[&str], cvars: [&str; N]) -> [String; N] {
    commands.iter().for_each(|line| server.host.command(line));
    cvars.map(|name| server.host.cvar_text(name).unwrap())
}

#[test]
fn a_reload_applies_only_what_has_changed_in_the_file() {
    let (mut server, cvars) = (start(SETTINGS, SHIPPED), ["sf_quota", "sf_skill", "sf_seed"]);
    let typed = ["sf_quota 4", "surefoot skill hard", "sf_seed 5", "surefoot reload"];
    assert_eq!(values_after(&mut server, &typed, cvars), ["4", "hard", "5"]);
    server.write(SETTINGS, SHIPPED.replace("sf_seed 1", "sf_seed 9").replace("sf_quota 0", "SF_QUOTA = \"0\" // same"));
    assert_eq!(values_after(&mut server, &["surefoot reload"], cvars), ["4", "hard", "9"]);
    assert_eq!(values_after(&mut server, &["sf_seed 2", "surefoot reload"], cvars), ["4", "hard", "2"]);
    server.write(SETTINGS, SHIPPED);
    assert_eq!(values_after(&mut server, &["surefoot reload"], cvars), ["4", "hard", "1"]);
}

#[test]
fn evobots_file_too_sets_only_what_has_changed_unless_it_is_asked_for() {
    let mut server = start(EVOBOTS, "MaxStuckTime=20\nLerkCooldown=30");
    let cvars = ["sf_max_stuck_time", "sf_lerk_cooldown", "sf_commander"];
    let typed = ["sf_max_stuck_time 5", "evobot stopcommander", "surefoot reload", "changelevel test"];
    assert_eq!(values_after(&mut server, &typed, cvars), ["5", "30", "always"]);
    server.write(EVOBOTS, "MaxStuckTime=20\nLerkCooldown=40");
    assert_eq!(values_after(&mut server, &["changelevel test"], cvars), ["5", "40", "always"]);
    assert_eq!(values_after(&mut server, &["evobot loadconfig"], cvars), ["20", "40", "always"]);
}

#[test]
fn bots_play_on_the_nearest_safe_physics_and_one_line_says_so() {
    let cases = [
        ("sv_maxspeed 9999", "sv_maxspeed were 320 (it is 9999, and the range is 30 to 2000)"),
        ("sv_stepsize 32", "sv_stepsize were 30"),
        ("sv_gravity 40", "sv_gravity were 50"),
        ("sv_accelerate 99999", "sv_accelerate were 10000"),
    ];
    for (command, clause) in cases {
        let mut server = Server::new(&course("level").map);
        server.host.command(command);
        server.add_bots(1);
        let lines = server.settling_lines();
        assert!(lines.matches(clause).count() == 1 && !lines.contains("error"), "{lines}");
        assert!(server.travel([960, 128, 256]), "{command}");
    }
}
