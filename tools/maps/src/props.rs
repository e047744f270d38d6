//! Prop courses: 2,048 units from start to goal, with the baked mesh running under every prop.

use crate::{COURSE_END, MapWriter, Point};

const HALF_WIDTH: i32 = 512;
const HEIGHT: i32 = 400;
/// What falls waits at this height.
const SHELF: i32 = 200;

/// A pushable. Its size is that of its collision box, which is a unit more a side than its brush.
#[derive(Clone, Copy)]
pub struct Pushable {
    pub size: Point,
    pub friction: &'static str,
}

pub const CRATE: Pushable = Pushable { size: [64, 64, 72], friction: "399" };
const CHAIR: Pushable = Pushable { size: [24, 24, 40], friction: "150" };
const BIN: Pushable = Pushable { size: [32, 32, 40], friction: "200" };
const CAN: Pushable = Pushable { size: [8, 8, 12], friction: "50" };

impl Pushable {
    pub fn sized(self, depth: i32, width: i32) -> Self {
        Self { size: [depth, width, self.size[2]], ..self }
    }
}

impl MapWriter {
    /// The hall of every prop course, with spawn points far enough apart that the game finds a free one for each of six bots.
    pub fn prop_hall() -> Self {
        let mut map = Self::room([-1408, -HALF_WIDTH, 0], [1280, HALF_WIDTH, HEIGHT]);
        for spawn in 0..9 {
            map.spawn([-COURSE_END - spawn / 3 * 160, (spawn % 3 - 1) * 160, 0]);
        }
        map
    }

    /// `foot` is the middle of its base.
    pub fn pushable(&mut self, kind: Pushable, foot: Point) -> &mut Self {
        let [x, y, z] = kind.size;
        let block = [[1 - x / 2, 1 - y / 2, 0], [x - x / 2 - 1, y - y / 2 - 1, z - 2]];
        self.placed_entity("func_pushable", block, foot, &[("friction", kind.friction)])
    }

    fn scatter(&mut self, kind: Pushable, places: impl IntoIterator<Item = [i32; 2]>) -> &mut Self {
        places.into_iter().fold(self, |map, [x, y]| map.pushable(kind, [x, y, 0]))
    }

    /// Crates side by side from one y to another.
    fn bar(&mut self, x: i32, from: i32, to: i32) -> &mut Self {
        (from..to).step_by(64).fold(self, |map, y| {
            let width = (to - y).min(64);
            map.pushable(CRATE.sized(64, width), [x, y + width / 2, 0])
        })
    }

    /// Crates from wall to wall, but for one gap.
    pub fn crate_wall(&mut self, x: i32, gap_middle: i32, gap: i32) -> &mut Self {
        self.bar(x, -HALF_WIDTH, gap_middle - gap / 2).bar(x, gap_middle - gap / 2 + gap, HALF_WIDTH)
    }

    fn narrow(&mut self, half_length: i32, half_width: i32) -> &mut Self {
        self.block([-half_length, -HALF_WIDTH, 0], [half_length, -half_width, HEIGHT]);
        self.block([-half_length, half_width, 0], [half_length, HALF_WIDTH, HEIGHT])
    }

    /// A shelf that breaks when the first player passes `trigger_x`.
    fn shelf(&mut self, from_x: i32, to_x: i32, trigger_x: i32) -> &mut Self {
        let keys = [("targetname", "shelf"), ("spawnflags", "1"), ("health", "1")];
        self.solid_entity("func_breakable", [from_x, -HALF_WIDTH, SHELF - 8], [to_x, HALF_WIDTH, SHELF], &keys);
        let far_corner = [trigger_x + 16, HALF_WIDTH, 128];
        self.solid_entity("trigger_once", [trigger_x, -HALF_WIDTH, 0], far_corner, &[("target", "shelf")])
    }

    /// It swings across the way.
    fn bag(&mut self, x: i32, y: i32, speed: &str) -> &mut Self {
        let keys = [("spawnflags", "65"), ("angles", "0 0 -15"), ("distance", "30"), ("speed", speed)];
        self.placed_entity("func_pendulum", [[-12, -12, -170], [12, 12, -90]], [x, y, 190], &keys)
    }

    fn pane(&mut self, x: i32, from: i32, to: i32) -> &mut Self {
        self.solid_entity("func_breakable", [x - 2, from, 0], [x + 2, to, HEIGHT], &[("health", "20")])
    }
}

/// Places in rows and columns about the hall's middle, each moved by up to `jitter` in a way that never changes.
fn field([rows, columns]: [i32; 2], pitch: i32, jitter: i32) -> impl Iterator<Item = [i32; 2]> {
    (0..rows * columns).map(move |n| {
        let nudge = |prime: i32| (n * n * prime + n * 7) % (jitter * 2 + 1) - jitter;
        let place = |index: i32, count: i32| (index * 2 + 1 - count) * pitch / 2;
        [place(n / columns, rows) + nudge(31), place(n % columns, columns) + nudge(57)]
    })
}

type Furnish = fn(&mut MapWriter) -> &mut MapWriter;

const COURSES: [(&str, Furnish); 30] = [
    ("empty", |map| map),
    ("crate", |map| map.bar(0, -32, 32)),
    ("row2", |map| map.bar(0, -64, 64)),
    ("row3", |map| map.bar(0, -96, 96)),
    ("row5", |map| map.bar(0, -160, 160)),
    ("bars", |map| (-2..=2).fold(map, |map, n| map.bar(n * 240, (n & 1) * 96 - 112, (n & 1) * 96 + 16))),
    ("wall0", |map| map.crate_wall(0, 0, 64)),
    ("wall160", |map| map.crate_wall(0, 160, 64)),
    ("wall448", |map| map.crate_wall(0, 448, 64)),
    ("gap48", |map| map.crate_wall(0, 0, 48)),
    ("gap40", |map| map.crate_wall(0, 0, 40)),
    ("gap34", |map| map.crate_wall(0, 0, 34)),
    ("gap30", |map| map.crate_wall(0, 0, 30)),
    ("diagonal", |map| map.scatter(CRATE, (-3..=3).map(|n| [n * 64; 2]))),
    ("blob", |map| map.scatter(CRATE, field([4, 4], 76, 5))),
    ("cup", |map| map.bar(128, -224, 224).scatter(CRATE, (0..8).map(|n| [64 - n / 2 * 64, n % 2 * 384 - 192]))),
    ("maze", |map| map.crate_wall(-320, 448, 128).crate_wall(0, -448, 128).crate_wall(320, 448, 128)),
    ("chicane", |map| {
        map.narrow(640, 128).scatter(CRATE.sized(128, 160), (-2..=2).map(|n| [n * 240, (n & 1) * 96 - 48]))
    }),
    ("pillars", |map| {
        (-3..=3)
            .fold(map, |map, n| map.block([-32, n * 160 - 32, 0], [32, n * 160 + 32, HEIGHT]))
            .scatter(CRATE, [-240, -80, 80, 400].map(|y| [0, y]))
    }),
    ("scattered", |map| {
        let kinds = [CRATE, CHAIR, CRATE.sized(40, 80), BIN].into_iter().cycle();
        field([9, 5], 150, 30).zip(kinds).fold(map, |map, (place, kind)| map.scatter(kind, [place]))
    }),
    ("falling", |map| {
        field([7, 2], 150, 36).fold(map.shelf(-600, 600, -800), |map, [x, y]| map.pushable(CRATE, [x, y, SHELF]))
    }),
    ("bags_row", |map| (-3..=3).fold(map, |map, n| map.bag(0, n * 80, ["40", "50"][(n & 1) as usize]))),
    ("bags_doorway", |map| map.narrow(16, 96).bag(0, 0, "40").bag(64, 40, "50")),
    ("vehicle", |map| map.shelf(900, 1150, 500).pushable(CRATE.sized(96, 192), [COURSE_END, 0, SHELF])),
    ("chair_corridor", |map| map.narrow(640, 80).scatter(CHAIR, field([10, 1], 110, 40))),
    ("chairs", |map| map.scatter(CHAIR, field([16, 23], 44, 0))),
    ("bins", |map| map.scatter(BIN, field([1, 30], 34, 0))),
    ("cans", |map| map.scatter(CAN, field([20, 20], 40, 12)).scatter(CRATE, [[-480, 20], [480, -20]])),
    ("glass_doors", |map| {
        for [from, to] in [[-HALF_WIDTH, -304], [-208, -48], [48, 208], [304, HALF_WIDTH]] {
            map.block([-16, from, 0], [16, to, HEIGHT]);
        }
        map.pane(0, -304, -208).pane(0, -48, 48).pane(0, 208, 304);
        map.scatter(CRATE, [[-200, -40], [-300, 60]]).scatter(CHAIR, [[120, 0]])
    }),
    ("glass_corridor", |map| {
        map.narrow(400, 80).pane(-300, -80, 80).pane(300, -80, 80).scatter(CHAIR, field([4, 1], 110, 40))
    }),
];

/// Every course can be passed, but `gap30`.
pub fn prop_courses() -> Vec<(&'static str, MapWriter)> {
    let build = |(name, furnish): (&'static str, Furnish)| {
        let mut map = MapWriter::prop_hall();
        furnish(&mut map);
        (name, map)
    };
    COURSES.map(build).into()
}
