//! Courses for landings, ledges and crowds. Each has a platform at both ends, and its obstacle in between.

use crate::{Brush, COURSE_END, Crossing, MapWriter, Subject};

const HALF_LENGTH: i32 = 1536;
const HALF_WIDTH: i32 = 512;
/// The platforms end this far from the middle.
const BRINK: i32 = 512;
/// Deep enough to hurt, with no way out.
const PIT: i32 = -320;
const CEILING: i32 = 512;
const STOREY: i32 = 320;
/// The game spawns nobody within 128 units of another player.
const SPAWN_SPACING: i32 = 160;

fn hall() -> MapWriter {
    MapWriter::room([-HALF_LENGTH, -HALF_WIDTH, PIT], [HALF_LENGTH, HALF_WIDTH, CEILING])
}

impl MapWriter {
    /// Solid ground from wall to wall.
    fn ground(&mut self, from: i32, to: i32, top: i32) -> &mut Self {
        self.block([from, -HALF_WIDTH, PIT], [to, HALF_WIDTH, top])
    }

    fn platforms(&mut self) -> &mut Self {
        self.ground(-HALF_LENGTH, -BRINK, 0).ground(BRINK, HALF_LENGTH, 0)
    }

    /// Closes the middle of the hall, but for what is between two values of y.
    fn channel(&mut self, from: i32, to: i32) -> &mut Self {
        self.block([-BRINK, -HALF_WIDTH, PIT], [BRINK, from, CEILING]);
        self.block([-BRINK, to, PIT], [BRINK, HALF_WIDTH, CEILING])
    }

    /// A wall across level ground, with an opening in its middle.
    fn wall(&mut self, thickness: i32, width: i32, height: i32) -> &mut Self {
        let wall = [[-thickness / 2, -HALF_WIDTH, 0], [thickness / 2, HALF_WIDTH, CEILING]];
        let opening = [[-BRINK, -width / 2, 0], [BRINK, width / 2, height]];
        self.ground(-HALF_LENGTH, HALF_LENGTH, 0).block_with_hole(wall, opening)
    }

    fn spawns(&mut self, [rows, columns]: [i32; 2], end: i32, height: i32) -> &mut Self {
        (0..rows * columns).fold(self, |map, n| {
            let [x, y] = [n / columns * 2 + 1 - rows, n % columns * 2 + 1 - columns].map(|at| at * SPAWN_SPACING / 2);
            map.spawn([end + x, y, height])
        })
    }

    fn one_way(&mut self) -> &mut Self {
        self.spawns([3, 3], -COURSE_END, 0)
    }

    /// Six bots fill the six spawn points.
    fn two_way(&mut self, far_height: i32) -> &mut Self {
        self.spawns([1, 3], -COURSE_END, 0).spawns([1, 3], COURSE_END, far_height)
    }

    /// A walkway 41 units wide beside a sunken bed. For a few seconds, a gust that the bake cannot know of blows
    /// whoever passes off it.
    fn gusty_walkway(&mut self, depth: i32) -> &mut Self {
        self.platforms().one_way().channel(0, 137).ground(-BRINK, BRINK, -depth);
        self.block([-BRINK, 0, -depth], [BRINK, 41, 0]);
        let gust = [("targetname", "gust"), ("spawnflags", "2"), ("angle", "90"), ("speed", "600")];
        self.solid_entity("trigger_push", [-200, 0, 0], [-120, 41, 72], &gust);
        self.solid_entity("trigger_once", [-BRINK, 0, -depth], [16 - BRINK, 137, 72], &[("target", "weather")]);
        self.point("multi_manager", [0; 3], &[("targetname", "weather"), ("gust", "0"), ("gust#1", "3")])
    }

    /// A strip 24 units wide that winds over the pit, under a ceiling too low to jump across its bends.
    fn winding_strip(&mut self) -> &mut Self {
        const CORNERS: [[i32; 2]; 10] = [
            [-BRINK, 0],
            [-384, 0],
            [-384, 160],
            [-160, 160],
            [-160, -128],
            [64, -128],
            [64, 96],
            [320, 96],
            [320, 0],
            [BRINK, 0],
        ];
        self.platforms().block([-BRINK - 64, -HALF_WIDTH, 76], [BRINK + 64, HALF_WIDTH, CEILING]);
        CORNERS.windows(2).fold(self, |map, leg| {
            let [[x0, y0], [x1, y1]] = [leg[0], leg[1]];
            map.block([x0.min(x1) - 12, y0.min(y1) - 12, -16], [x0.max(x1) + 12, y0.max(y1) + 12, 0])
        })
    }

    /// Two storeys that are joined only by a square shaft, which opens to the near end below and the far end above.
    fn shaft(&mut self, side: i32) -> &mut Self {
        let half = side / 2;
        self.ground(-HALF_LENGTH, HALF_LENGTH, 0).two_way(STOREY);
        self.block([half, -HALF_WIDTH, 0], [HALF_LENGTH, HALF_WIDTH, STOREY]);
        self.block([-half, -HALF_WIDTH, 0], [half, -half, CEILING])
            .block([-half, half, 0], [half, HALF_WIDTH, CEILING]);
        self.block([-half - 16, -HALF_WIDTH, 112], [-half, HALF_WIDTH, CEILING])
    }
}

fn course(name: &'static str, subject: Subject, build: impl FnOnce(&mut MapWriter) -> &mut MapWriter) -> Crossing {
    let mut map = hall();
    build(&mut map);
    Crossing::new(name, subject, map)
}

fn landings() -> [Crossing; 3] {
    let wedge = course("wedge", Subject::Landings, |map| {
        map.gusty_walkway(40).add(Brush::prism(&[[96, 137], [320, 65], [BRINK, 65], [BRINK, 137]], -40, CEILING))
    });
    let trench = course("trench", Subject::Landings, |map| map.gusty_walkway(56));
    let drops = course("drops", Subject::Landings, |map| {
        map.ground(-HALF_LENGTH, -BRINK, 0)
            .ground(-BRINK, -128, -24)
            .ground(-128, 256, -64)
            .ground(256, HALF_LENGTH, -192)
            .one_way()
    });
    let annotations = "[[obstruction]]\noutline = [[-512, 41], [512, 41], [512, 137], [-512, 137]]\n\
                       elevation = -64\nheight = 16\ncarve = true\n";
    [wedge, Crossing { annotations, ..trench }, Crossing { far_height: -192, fall_line: PIT, ..drops }]
}

fn steering() -> [Crossing; 3] {
    let strip = course("strip", Subject::Steering, |map| map.winding_strip().one_way());
    let strip_two_way = course("strip_two_way", Subject::Steering, |map| map.winding_strip().two_way(0));
    // The rail is the low part of a wall as thin as itself, and the beam runs along behind that wall.
    let rail_hop = course("rail_hop", Subject::Steering, |map| {
        let wall = [[0, -HALF_WIDTH, -16], [3, HALF_WIDTH, CEILING]];
        map.ground(-HALF_LENGTH, 0, 0).one_way().block_with_hole(wall, [[0, -320, 39], [3, -192, CEILING]]);
        map.block([3, -HALF_WIDTH, -16], [13, HALF_WIDTH, 0]).block([3, 384, -16], [BRINK, HALF_WIDTH, 0]);
        map.ground(BRINK, HALF_LENGTH, 0)
    });
    [strip, strip_two_way, rail_hop].map(|course| Crossing { watched: Some([100, 400, 64]), ..course })
}

fn crowds() -> [Crossing; 5] {
    let ledge = course("ledge_two_way", Subject::Crowds, |map| {
        map.platforms().two_way(0).channel(0, HALF_WIDTH).block([-BRINK, 0, -16], [BRINK, 56, 0])
    });
    let ladder = course("ladder_two_way", Subject::Crowds, |map| {
        map.shaft(64).solid_entity("func_ladder", [28, -16, 0], [32, 16, STOREY], &[])
    });
    let lift = course("lift_two_way", Subject::Crowds, |map| {
        let keys = [("target", "low"), ("speed", "200")];
        map.shaft(96).solid_entity("func_train", [-46, -46, -8], [46, 46, 0], &keys);
        map.point("path_corner", [0, 0, 0], &[("targetname", "low"), ("target", "high"), ("wait", "3")]);
        map.point("path_corner", [0, 0, STOREY - 4], &[("targetname", "high"), ("target", "low"), ("wait", "3")])
    });
    let vent = course("vent_two_way", Subject::Crowds, |map| map.wall(384, 48, 40).two_way(0));
    let door = course("door_of_30", Subject::Crowds, |map| {
        let keys = [("angle", "-1"), ("wait", "3"), ("speed", "200")];
        map.wall(16, 64, 112).spawns([6, 6], -COURSE_END, 0).solid_entity(
            "func_door",
            [-4, -32, 0],
            [4, 32, 112],
            &keys,
        )
    });
    let [ladder, lift] = [ladder, lift].map(|course| Crossing { far_height: STOREY, ..course });
    [ledge, ladder, lift, vent, Crossing { bots: 30, ..door }]
}

pub(crate) fn courses() -> impl Iterator<Item = Crossing> {
    landings().into_iter().chain(steering()).chain(crowds())
}
