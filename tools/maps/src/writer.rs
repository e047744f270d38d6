//! A map under construction.

use crate::lumps::Lumps;
use crate::{Brush, Point};

const WALL: i32 = 16;

type Keys<'a> = &'a [(&'a str, &'a str)];

#[derive(Debug, Clone, Default)]
pub struct MapWriter {
    world: Vec<Brush>,
    /// The brushes of each brush entity, in order.
    models: Vec<Vec<Brush>>,
    shared_models: std::collections::HashMap<[Point; 2], usize>,
    entities: String,
}

impl MapWriter {
    /// A closed room with this space inside.
    pub fn room(min: Point, max: Point) -> Self {
        let mut map = Self::default();
        for axis in 0..3 {
            let (mut low, mut high) = (min.map(|part| part - WALL), max.map(|part| part + WALL));
            (low[axis], high[axis]) = (min[axis] - WALL, min[axis]);
            map.block(low, high);
            (low[axis], high[axis]) = (max[axis], max[axis] + WALL);
            map.block(low, high);
        }
        map
    }

    pub fn add(&mut self, brush: Brush) -> &mut Self {
        self.world.push(brush);
        self
    }

    /// A block with no volume is left out.
    pub fn block(&mut self, min: Point, max: Point) -> &mut Self {
        if (0..3).all(|axis| min[axis] < max[axis]) { self.add(Brush::block(min, max)) } else { self }
    }

    /// A block with a hole right through it, or a hollow in it.
    pub fn block_with_hole(&mut self, [mut min, mut max]: [Point; 2], [hole_min, hole_max]: [Point; 2]) -> &mut Self {
        for axis in 0..3 {
            let with = |mut point: Point, value: i32| {
                point[axis] = value;
                point
            };
            if hole_min[axis] > min[axis] {
                self.block(min, with(max, hole_min[axis]));
            }
            if hole_max[axis] < max[axis] {
                self.block(with(min, hole_max[axis]), max);
            }
            (min[axis], max[axis]) = (min[axis].max(hole_min[axis]), max[axis].min(hole_max[axis]));
        }
        self
    }

    /// Steps that rise towards +x, from the bottom of the box to its top.
    pub fn stairs(&mut self, min: Point, max: Point, steps: i32) -> &mut Self {
        for step in 0..steps {
            self.block(
                [min[0] + (max[0] - min[0]) * step / steps, min[1], min[2]],
                [max[0], max[1], min[2] + (max[2] - min[2]) * (step + 1) / steps],
            );
        }
        self
    }

    fn entity(&mut self, class: &str, place: (&str, &str), keys: Keys) -> &mut Self {
        let pairs = [("classname", class), place].into_iter().chain(keys.iter().copied());
        self.entities +=
            &format!("{{\n{}}}\n", pairs.map(|(key, value)| format!("\"{key}\" \"{value}\"\n")).collect::<String>());
        self
    }

    pub fn point(&mut self, class: &str, [x, y, z]: Point, keys: Keys) -> &mut Self {
        self.entity(class, ("origin", &format!("{x} {y} {z}")), keys)
    }

    /// A deathmatch spawn point over the floor at `feet`.
    pub fn spawn(&mut self, [x, y, z]: Point) -> &mut Self {
        self.point("info_player_deathmatch", [x, y, z + 37], &[])
    }

    /// A brush entity of one block. With an `origin` key, the block is relative to that.
    pub fn solid_entity(&mut self, class: &str, min: Point, max: Point, keys: Keys) -> &mut Self {
        self.models.push(vec![Brush::block(min, max)]);
        self.entity(class, ("model", &format!("*{}", self.models.len())), keys)
    }

    /// As `solid_entity`, with the block relative to `origin`. Like blocks share a model, as an engine has only 512.
    pub fn placed_entity(&mut self, class: &str, block: [Point; 2], [x, y, z]: Point, keys: Keys) -> &mut Self {
        let model = *self.shared_models.entry(block).or_insert_with(|| {
            self.models.push(vec![Brush::block(block[0], block[1])]);
            self.models.len()
        });
        let origin = format!("{x} {y} {z}");
        self.entity(class, ("model", &format!("*{model}")), &[keys, &[("origin", &origin)]].concat())
    }

    pub fn entity_text(&self) -> String {
        format!("{{\n\"classname\" \"worldspawn\"\n}}\n{}", self.entities)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut lumps = Lumps::default();
        let is_for_ns =
            ["team_hive", "team_command", "info_team_start"].iter().any(|class| self.entities.contains(class));
        // Hull 2 is an onos in Natural Selection. In Half-Life it is a cube, and large pushables fall through any other.
        let large_half_height = if is_for_ns { 54.0 } else { 32.0 };
        [&self.world].into_iter().chain(&self.models).for_each(|brushes| lumps.add_model(brushes, large_half_height));
        lumps.into_file(&self.entity_text())
    }
}
