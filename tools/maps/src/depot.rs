//! A map for rounds of Counter-Strike: three lanes from west to east, and a bomb site at each end of the east side.

use crate::MapWriter;

/// The terrorists start at 200 1200, and the others at 3000 1200. The sites are at 2700 2100 and 2700 300. The middle lane
/// has a doorway at 1300 1200, and the north one a dead end at 1100 1850. No wall is so high that a grenade cannot pass.
pub fn depot() -> MapWriter {
    let mut map = MapWriter::room([0, 0, 0], [3200, 2400, 900]);
    map.block([600, 300, 0], [1900, 1050, 200])
        .block_with_hole([[600, 1350, 0], [1900, 2100, 200]], [[1040, 1600, 0], [1160, 2100, 200]]);
    map.block([1280, 1050, 0], [1320, 1150, 200]).block([1280, 1250, 0], [1320, 1350, 200]);
    // Screens hide the sites from the lanes, and the starts from each other.
    map.block([2200, 1800, 0], [2240, 2400, 200]).block([2200, 0, 0], [2240, 600, 200]);
    map.block([2200, 900, 0], [2240, 1500, 200]).block([400, 1000, 0], [440, 1400, 200]);
    for y in [1060, 1130, 1200, 1270, 1340] {
        map.spawn([200, y, 0]).point("info_player_start", [3000, y, 40], &[]);
    }
    map.solid_entity("func_bomb_target", [2550, 1950, 0], [2850, 2250, 100], &[]);
    map.solid_entity("func_bomb_target", [2550, 150, 0], [2850, 450, 100], &[]);
    map.solid_entity("func_buyzone", [0, 900, 0], [400, 1500, 100], &[("team", "1")]);
    map.solid_entity("func_buyzone", [2800, 900, 0], [3200, 1500, 100], &[("team", "2")]);
    map
}
