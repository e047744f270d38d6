//! Small maps with one obstacle each, between a spawn point and a goal.

use crate::{Brush, Fill, MapWriter, Point};

/// Every course is a hall of this size, in which the way runs along x.
const HALL: Point = [1024, 256, 768];
/// The height of the ground at the start, which leaves room for pits.
const GROUND: i32 = 256;

pub struct Course {
    pub name: &'static str,
    /// Both at the height of the feet.
    pub start: Point,
    pub goal: Point,
    pub map: MapWriter,
}

/// The ground between two values of x, up to `rise` above the start's.
fn ground(map: &mut MapWriter, from: i32, to: i32, rise: i32) -> &mut MapWriter {
    map.block([from, 0, 0], [to, HALL[1], GROUND + rise])
}

fn level(map: &mut MapWriter) -> &mut MapWriter {
    ground(map, 0, HALL[0], 0)
}

fn terrace(map: &mut MapWriter, rise: i32) -> &mut MapWriter {
    ground(ground(map, 0, 512, 0), 512, HALL[0], rise)
}

/// Level ground, and a wall across it with an opening from y = 97.
fn partition(map: &mut MapWriter, thickness: i32, width: i32, height: i32) -> &mut MapWriter {
    level(map).block_with_hole(
        [[512, 0, GROUND], [512 + thickness, HALL[1], HALL[2]]],
        [[0, 97, GROUND], [HALL[0], 97 + width, GROUND + height]],
    )
}

fn doorway<'a>(map: &'a mut MapWriter, class: &str, keys: &[(&str, &str)]) -> &'a mut MapWriter {
    partition(map, 16, 80, 112).solid_entity(class, [516, 97, GROUND], [524, 177, GROUND + 112], keys)
}

/// On the south wall, at chest height over ground that is `rise` above the start's.
fn button<'a>(map: &'a mut MapWriter, x: i32, rise: i32, keys: &[(&str, &str)]) -> &'a mut MapWriter {
    let keys = [keys, &[("spawnflags", "1")]].concat();
    map.solid_entity("func_button", [x, 0, GROUND + rise + 40], [x + 16, 4, GROUND + rise + 56], &keys)
}

/// A terrace 192 high, and before it a platform with its top at `top` above the ground.
fn lift<'a>(map: &'a mut MapWriter, class: &str, top: i32, keys: &[(&str, &str)]) -> &'a mut MapWriter {
    terrace(map, 192).solid_entity(class, [400, 4, GROUND + top - 8], [510, 132, GROUND + top], keys)
}

fn chasm(map: &mut MapWriter, width: i32) -> &mut MapWriter {
    ground(ground(map, 0, 320, 0), 320 + width, HALL[0], 0)
        .add(Brush::block([320, 0, 0], [320 + width, HALL[1], 64]).filled_with(Fill::Lava))
}

type Build = fn(&mut MapWriter) -> &mut MapWriter;

/// Each course's name, how far its goal is above its start, and what is in between.
const COURSES: &[(&str, i32, Build)] = &[
    ("level", 0, level),
    ("stairs", 144, |map| terrace(map, 144).stairs([384, 0, GROUND], [512, 96, GROUND + 144], 8)),
    ("ramp", 128, |map| terrace(map, 128).add(Brush::ramp([352, 160, GROUND], [512, 256, GROUND + 128], [1, 0]))),
    ("vent", 0, |map| partition(map, 192, 48, 40)),
    ("narrow_door", 0, |map| partition(map, 16, 34, 80)),
    ("drop", -160, |map| terrace(map, -160)),
    ("jump", 40, |map| terrace(map, 40)),
    ("duck_jump", 58, |map| terrace(map, 58)),
    ("gap", 0, |map| chasm(map, 192)),
    ("long_gap", 0, |map| chasm(map, 400).point("item_longjump", [64, 128, GROUND + 8], &[])),
    ("ladder", 320, |map| {
        terrace(map, 320).solid_entity("func_ladder", [508, 112, GROUND], [512, 144, GROUND + 320], &[])
    }),
    ("ladder_to_side", 160, |map| {
        level(map)
            .block([512, 0, GROUND], [528, 96, HALL[2]])
            .block([400, 100, GROUND + 144], [HALL[0], 256, GROUND + 160]);
        map.solid_entity("func_ladder", [508, 32, GROUND], [512, 64, GROUND + 400], &[])
    }),
    ("flooded_tunnel", 0, |map| {
        ground(ground(map, 0, 256, 0), 768, HALL[0], 0).block([448, 0, 96], [576, HALL[1], HALL[2]]);
        map.add(Brush::block([256, 0, 0], [768, HALL[1], GROUND - 12]).filled_with(Fill::Water))
    }),
    ("touch_door", 0, |map| doorway(map, "func_door", &[("angle", "-1"), ("wait", "3")])),
    ("use_door", 0, |map| doorway(map, "func_door", &[("angle", "90"), ("wait", "3"), ("spawnflags", "256")])),
    ("swing_door", 0, |map| {
        let keys = [("origin", "520 97 256"), ("distance", "90"), ("wait", "3")];
        partition(map, 16, 80, 112).solid_entity("func_door_rotating", [-2, 0, 0], [2, 80, 112], &keys)
    }),
    ("button_door", 0, |map| {
        doorway(map, "func_door", &[("angle", "-1"), ("wait", "4"), ("targetname", "door")]);
        button(button(map, 300, 0, &[("target", "relay")]), 700, 0, &[("target", "door")]);
        map.point("trigger_relay", [0; 3], &[("targetname", "relay"), ("target", "manager"), ("triggerstate", "2")]);
        map.point("multi_manager", [0; 3], &[("targetname", "manager"), ("door", "0.5")])
    }),
    ("locked_door", 0, |map| {
        doorway(map, "func_door", &[("angle", "-1"), ("wait", "3"), ("master", "lock")]);
        button(map, 200, 0, &[("target", "lock"), ("wait", "-1")]).point(
            "multisource",
            [0; 3],
            &[("targetname", "lock")],
        )
    }),
    ("glass_wall", 0, |map| doorway(map, "func_breakable", &[("health", "40")])),
    ("glass_floor", -160, |map| {
        ground(map, 0, HALL[0], -160).block([512, 0, GROUND], [528, HALL[1], HALL[2]]);
        map.block_with_hole([[0, 0, GROUND - 8], [512, HALL[1], GROUND]], [[256, 80, 0], [352, 176, HALL[2]]]);
        map.solid_entity("func_breakable", [256, 80, GROUND - 4], [352, 176, GROUND], &[("health", "20")])
    }),
    ("plat", 192, |map| lift(map, "func_plat", 192, &[("height", "184")])),
    ("door_lift", 192, |map| {
        lift(map, "func_door", 8, &[("angle", "-1"), ("lip", "-176"), ("spawnflags", "32"), ("targetname", "lift")]);
        button(
            button(map, 384, 0, &[("target", "lift"), ("delay", "1")]),
            516,
            192,
            &[("target", "lift"), ("delay", "1")],
        )
    }),
    ("train_lift", 192, |map| {
        lift(map, "func_train", 8, &[("target", "low")]);
        map.point("path_corner", [455, 68, GROUND + 4], &[("targetname", "low"), ("target", "high"), ("wait", "3")]);
        map.point("path_corner", [455, 68, GROUND + 188], &[("targetname", "high"), ("target", "low"), ("wait", "3")])
    }),
    ("teleporter", 0, |map| {
        partition(map, 16, 0, 0).point("info_teleport_destination", [800, 64, GROUND + 8], &[("targetname", "exit")]);
        map.solid_entity("trigger_teleport", [448, 192, GROUND], [512, 256, GROUND + 96], &[("target", "exit")])
    }),
    ("fan", 320, |map| {
        terrace(map, 320).solid_entity(
            "trigger_push",
            [416, 0, GROUND],
            [512, 96, GROUND + 340],
            &[("angle", "-1"), ("speed", "1200")],
        )
    }),
    ("conveyor", 0, |map| {
        level(map).block([384, 120, GROUND], [640, 136, HALL[2]]);
        map.solid_entity(
            "func_conveyor",
            [384, 0, GROUND],
            [640, 120, GROUND + 4],
            &[("angle", "0"), ("speed", "400")],
        );
        map.solid_entity(
            "func_conveyor",
            [384, 136, GROUND],
            [640, 256, GROUND + 4],
            &[("angle", "180"), ("speed", "400")],
        )
    }),
    ("hazard", 0, |map| {
        level(map).solid_entity("trigger_hurt", [384, 0, GROUND], [640, 176, GROUND + 128], &[("dmg", "10")])
    }),
];

fn build(&(name, rise, obstacle): &(&'static str, i32, Build)) -> Course {
    let (mut map, start) = (MapWriter::room([0; 3], HALL), [64, 128, GROUND]);
    obstacle(&mut map).spawn(start);
    Course { name, start, goal: [960, 128, GROUND + rise], map }
}

pub fn courses() -> Vec<Course> {
    COURSES.iter().map(build).collect()
}

pub fn course(name: &str) -> Option<Course> {
    COURSES.iter().find(|(known, ..)| *known == name).map(build)
}
