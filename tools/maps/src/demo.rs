//! The demo map: a yard with a pool, a house, a tower and a gallery, and most ways of getting about.

use crate::{Brush, Fill, MapWriter};

pub fn demo() -> MapWriter {
    let mut map = MapWriter::room([0, 0, -160], [2048, 1536, 512]);
    // The yard, and its pool.
    map.block_with_hole([[0, 0, -160], [2048, 1536, 0]], [[192, 960, -144], [640, 1344, 0]]);
    map.add(Brush::block([192, 960, -144], [640, 1344, -12]).filled_with(Fill::Water));
    map.add(Brush::prism(&[[900, 700], [1000, 640], [1100, 700], [1100, 820], [1000, 880], [900, 820]], 0, 512));

    // The house has a door to the east and a vent to the north. Stairs lead to its roof.
    map.block([256, 192, 128], [768, 640, 144])
        .block([256, 192, 0], [272, 640, 128])
        .block([256, 192, 0], [768, 208, 128]);
    map.block_with_hole([[752, 192, 0], [768, 640, 128]], [[0, 368, 0], [2048, 464, 112]]);
    map.block_with_hole([[256, 544, 0], [768, 640, 128]], [[352, 0, 0], [432, 1536, 44]]);
    map.solid_entity("func_door", [756, 368, 0], [764, 464, 112], &[("angle", "90"), ("wait", "3"), ("speed", "200")]);
    map.stairs([96, 256, 0], [256, 384, 144], 9);

    // The gallery along the east wall has a ramp, a lift, and a gap to jump.
    map.block([1728, 0, 0], [2048, 640, 160]).block([1728, 800, 0], [2048, 1536, 160]);
    map.add(Brush::ramp([1408, 0, 0], [1728, 160, 160], [1, 0]));
    map.solid_entity("func_plat", [1600, 1400, 152], [1726, 1532, 160], &[("height", "154")]);

    // The tower has a ladder, and a teleporter on top.
    map.block([1088, 1152, 0], [1344, 1408, 192]).solid_entity("func_ladder", [1200, 1148, 0], [1232, 1152, 192], &[]);
    map.solid_entity("trigger_teleport", [1280, 1344, 192], [1344, 1408, 288], &[("target", "roof")]);
    map.point("info_teleport_destination", [640, 320, 152], &[("targetname", "roof")]);
    map.block([1152, 256, 0], [1248, 352, 40]).block([1248, 256, 0], [1344, 352, 96]);

    for feet in [
        [96, 96, 0],
        [96, 800, 0],
        [800, 1440, 0],
        [1500, 720, 0],
        [1000, 100, 0],
        [512, 380, 0],
        [1900, 300, 160],
        [1900, 1200, 160],
    ] {
        map.spawn(feet);
    }
    let items = [
        ("weapon_rpg", [1150, 1250, 200]),
        ("weapon_shotgun", [340, 280, 8]),
        ("weapon_crossbow", [416, 1152, -136]),
        ("weapon_9mmAR", [400, 500, 152]),
        ("item_battery", [1296, 304, 104]),
        ("item_healthkit", [1980, 1480, 168]),
    ];
    for (class, origin) in items {
        map.point(class, origin, &[]);
    }
    map
}
