//! A hall for a test to put machinery in, between a spawn point and a goal.

use crate::support::{Server, course};
use surefoot_maps::{MapWriter, Point};

pub type Keys<'a> = &'a [(&'a str, &'a str)];

pub const FLOOR: i32 = 256;
pub const START: Point = [64, 128, FLOOR];
pub const GOAL: Point = [960, 128, FLOOR];
/// The terrace's goal.
pub const UPSTAIRS: Point = [960, 128, FLOOR + 192];

pub fn hall() -> MapWriter {
    course("level").map
}

/// With a wall across it, and in that a doorway of this class.
pub fn with_doorway(class: &str, keys: Keys) -> MapWriter {
    let mut map = hall();
    map.block_with_hole([[512, 0, FLOOR], [528, 256, 768]], [[0, 97, FLOOR], [1024, 177, FLOOR + 112]]);
    map.solid_entity(class, [516, 97, FLOOR], [524, 177, FLOOR + 112], keys);
    map
}

/// With a door that rises, and is called `door`.
pub fn with_door(keys: Keys) -> MapWriter {
    with_doorway("func_door", &[keys, &[("angle", "-1"), ("targetname", "door")]].concat())
}

/// With its far half raised.
pub fn with_terrace() -> MapWriter {
    let mut map = hall();
    map.block([512, 0, FLOOR], [1024, 256, UPSTAIRS[2]]);
    map
}

/// On the south wall at chest height. It is pressed with the use key, unless `keys` give other flags.
pub fn add_button(map: &mut MapWriter, [x, floor]: [i32; 2], keys: Keys) {
    let flags: Keys = if keys.iter().any(|(key, _)| *key == "spawnflags") { &[] } else { &[("spawnflags", "1")] };
    map.solid_entity("func_button", [x, 0, floor + 40], [x + 16, 4, floor + 56], &[keys, flags].concat());
}

impl Server {
    pub fn deaths(&self) -> u32 {
        self.host.players().iter().map(|player| player.deaths).sum()
    }
}
