//! Holds the host's movement and machines, and the model of Counter-Strike's movement, to trajectories that were recorded on ReHLDS.

#[path = "../recorder/plugin.rs"]
mod recorder;

use crate::support::Server;
use glam::Vec3;
use std::collections::BTreeMap;
use surefoot::map::{Hull, Map};
use surefoot::physics::{Body, Buttons, Command, Fatigue, MovementModel, Player, Rules, View};
use surefoot_host::PluginSource;

metamod_ffi::define_plugin!(recorder::Recorder, name: c"Recorder", tag: c"RECORDER");

fn parse(text: &str) -> Vec<(&str, Vec3)> {
    let rows = text.lines().map(|line| line.split(' ').collect::<Vec<_>>());
    rows.map(|words| (words[0], Vec3::from_array([2, 3, 4].map(|index| words[index].parse().unwrap())))).collect()
}

#[test]
fn the_host_stays_within_a_unit_of_the_real_server() {
    let mut server = Server::unstarted(&surefoot_maps::gym(), 2);
    server.host.load_plugin(&PluginSource::Linked(ENTRY_POINTS)).unwrap();
    server.host.change_level("test").unwrap();
    server.host.command(&format!("record \"{}\"", server.path("host.txt").display()));
    server.host.run(100.0);
    let hosted = std::fs::read_to_string(server.path("host.txt")).unwrap();
    let (hosted, real) = (parse(&hosted), parse(include_str!("../data/trajectories.txt")));
    assert_eq!(hosted.len(), real.len());

    let mut worst: BTreeMap<&str, f32> = BTreeMap::new();
    for ((name, ours), (_, theirs)) in hosted.into_iter().zip(real) {
        let error = worst.entry(name).or_default();
        *error = error.max(ours.distance(theirs));
    }
    println!("the largest error of each trajectory: {worst:.2?}");
    assert!(worst.len() == 16 && worst.values().all(|&error| error <= 1.0));
}

/// Where a player with a pistol is at each sample of a trajectory, on a map whose machines stand still.
fn simulate(model: MovementModel, map: &Map, [x, y]: [f32; 2], steps: &[recorder::Step]) -> impl Iterator<Item = Vec3> {
    let (scene, rules) = (map.fixed_scene(), model.enforce(Rules::default()));
    let mut player = Player::new(Body { speed: 250.0, ..Body::HUMAN }, Vec3::new(x, y, 40.0) - Hull::Standing.lift());
    let mut fatigue = Fatigue::default();
    let settling = (0..recorder::SETTLING_FRAMES).map(|_| recorder::command(&[], 0));
    let origins = settling.chain((0..).map(|frame| recorder::command(steps, frame))).map(move |sent| {
        let (view, buttons) = (View { pitch: sent.view_angles[0], yaw: sent.view_angles[1] }, sent.buttons);
        let command = Command {
            view,
            movement: sent.movement.into(),
            buttons: Buttons::from_bits_retain(buttons),
            msec: sent.msec,
        };
        model.advance((&mut player, &mut fatigue), &command, &rules, &scene);
        player.origin
    });
    origins.skip(recorder::SETTLING_FRAMES + recorder::FRAMES_A_SAMPLE - 1).step_by(recorder::FRAMES_A_SAMPLE)
}

#[test]
fn the_model_of_counter_strike_stays_within_a_unit_of_the_real_server_and_that_of_half_life_does_not() {
    let map = Map::from_bytes(&surefoot_maps::gym().to_bytes(), None).unwrap();
    let real = parse(include_str!("../data/cstrike/trajectories.txt"));
    let errors = |model| -> BTreeMap<&str, f32> {
        let error = |&(name, start, steps): &(&'static str, _, _)| {
            let theirs = real.iter().filter(|(other, _)| *other == name);
            let gaps =
                theirs.zip(simulate(model, &map, start, steps)).map(|((_, theirs), ours)| ours.distance(*theirs));
            Some((name, gaps.reduce(f32::max)?))
        };
        recorder::TRAJECTORIES.iter().filter_map(error).collect()
    };
    let [own, other] = [MovementModel::CounterStrike, MovementModel::HalfLife].map(errors);
    assert!(own.len() >= 9 && own.values().all(|&error| error <= 1.0), "{own:.2?}");
    assert!(other["jump"] > 50.0, "{other:.2?}");
}
