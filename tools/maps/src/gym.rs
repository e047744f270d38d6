//! The map on which trajectories are recorded. Each lane runs along x, and is 256 wide.

use crate::{Brush, Fill, MapWriter};

pub fn gym() -> MapWriter {
    let mut map = MapWriter::room([0, 0, -256], [2048, 3584, 768]);
    map.block_with_hole([[0, 0, -256], [2048, 3584, 0]], [[256, 1536, -192], [768, 1792, 0]]).spawn([1900, 128, 0]);
    // Lane 0 is bare. Then a slope, stairs, a slanting wall, a low tunnel and a ladder.
    map.add(Brush::ramp([256, 256, 0], [640, 512, 192], [1, 0])).add(Brush::ramp(
        [640, 256, 0],
        [1280, 512, 192],
        [-1, 0],
    ));
    map.stairs([256, 512, 0], [512, 768, 128], 8).block([512, 512, 0], [768, 768, 128]);
    map.add(Brush::prism(&[[256, 768], [1280, 768], [1280, 1000]], 0, 256));
    map.block([256, 1024, 44], [512, 1280, 128]);
    map.block([256, 1280, 0], [512, 1536, 256]).solid_entity("func_ladder", [252, 1376, 0], [256, 1440, 256], &[]);
    // From y = 1536: a pool, a door, a door with a button, a lift, a teleporter, a fan and a conveyor, and a train.
    map.add(Brush::block([256, 1536, -192], [768, 1792, -12]).filled_with(Fill::Water));
    map.solid_entity("func_door", [256, 1856, 0], [272, 1984, 128], &[("angle", "-1"), ("wait", "1")]);
    map.solid_entity(
        "func_door",
        [256, 2112, 0],
        [272, 2240, 128],
        &[("angle", "90"), ("wait", "1"), ("targetname", "door")],
    );
    map.solid_entity(
        "func_button",
        [160, 2200, 48],
        [176, 2208, 72],
        &[("angle", "90"), ("target", "door"), ("delay", "0.5")],
    );
    map.solid_entity("func_plat", [256, 2368, 184], [384, 2496, 192], &[("height", "184")])
        .block([386, 2304, 0], [640, 2560, 192]);
    map.solid_entity("trigger_teleport", [256, 2624, 0], [320, 2752, 128], &[("target", "exit")]);
    map.point("info_teleport_destination", [900, 2688, 64], &[("targetname", "exit")]);
    map.solid_entity("trigger_push", [256, 2816, 0], [512, 2944, 200], &[("angles", "-60 0 0"), ("speed", "1100")]);
    map.solid_entity("func_conveyor", [256, 3072, 0], [768, 3328, 8], &[("angle", "0"), ("speed", "150")]);
    map.solid_entity("func_train", [192, 3392, 0], [320, 3520, 8], &[("target", "near"), ("targetname", "train")]);
    map.solid_entity("trigger_multiple", [240, 3392, 8], [272, 3520, 64], &[("target", "train"), ("wait", "30")]);
    map.point("path_corner", [256, 3456, 4], &[("targetname", "near"), ("target", "far")]);
    map.point("path_corner", [456, 3456, 104], &[("targetname", "far"), ("target", "near"), ("spawnflags", "1")]);
    map
}
