//! Holds the host's movement and machines to trajectories that were recorded on ReHLDS.

#[path = "../recorder/plugin.rs"]
mod recorder;

use crate::support::Server;
use glam::Vec3;
use std::collections::BTreeMap;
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
