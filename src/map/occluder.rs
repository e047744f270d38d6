//! A rectangle that lies wholly inside a wall. A line through it is blocked, which takes no trace to tell.

use super::bsp::SOLID_LEAF;
use super::{Bsp, Hull};
use glam::Vec3;
use smallvec::SmallVec;

/// Players move sideways far more than up and down, so its height takes at most this share of the room, and so many units.
const HEIGHT_SHARE: f32 = 0.5;
const MAX_HEIGHT: f32 = 32.0;
const MAX_WIDTH: f32 = 1024.0;

/// The default hides nothing.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Occluder {
    centre: Vec3,
    side: Vec3,
    up: Vec3,
    /// How far it reaches along `side` and against it, and the same for `up`, in units.
    widths: [f32; 2],
    heights: [f32; 2],
}

impl Occluder {
    pub fn hides(&self, from: Vec3, to: Vec3) -> bool {
        let (normal, start) = (self.side.cross(self.up), from - self.centre);
        let (before, beyond) = (normal.dot(start), normal.dot(to - self.centre));
        let crossing = start + (to - from) * (before / (before - beyond));
        let is_within = |axis: Vec3, [along, against]: [f32; 2]| (-against..along).contains(&axis.dot(crossing));
        before * beyond < 0.0 && is_within(self.side, self.widths) && is_within(self.up, self.heights)
    }
}

impl Bsp {
    /// One that is square to `line`, in the leaf of the world that has `centre`. It hides nothing unless that is solid.
    pub(super) fn occluder_at(&self, centre: Vec3, line: Vec3) -> Occluder {
        let side = Vec3::Z.cross(line).normalize_or(Vec3::X);
        let up = line.cross(side).normalize_or_zero();
        // A leaf is what lies behind each plane on the way to it. Of each: how far off it is, and how much nearer a unit
        // along `side` and along `up` brings it.
        let mut walls = SmallVec::<[(f32, f32, f32); 64]>::new();
        let mut index = self.models[0].roots[Hull::Point as usize];
        while index >= 0 {
            let node = &self.nodes[index as usize];
            let height = node.height_of(centre);
            let outward = if height < 0.0 { node.normal } else { -node.normal };
            walls.push((height.abs(), outward.dot(side), outward.dot(up)));
            index = node.children[usize::from(height < 0.0)];
        }
        if index != SOLID_LEAF {
            return Occluder::default();
        }
        let (mut heights, mut widths) = ([MAX_HEIGHT; 2], [MAX_WIDTH; 2]);
        let limit = |reach: &mut [f32; 2], room: f32, rate: f32| {
            let reach = &mut reach[usize::from(rate < 0.0)];
            if *reach * rate.abs() > room {
                *reach = room / rate.abs();
            }
        };
        walls.iter().for_each(|&(room, _, rise)| limit(&mut heights, room * HEIGHT_SHARE, rise));
        for &(room, slant, rise) in &walls {
            limit(&mut widths, room - heights[usize::from(rise < 0.0)] * rise.abs(), slant);
        }
        Occluder { centre, side, up, widths, heights }
    }
}

#[cfg(test)]
mod tests {
    use super::super::{Map, Optics};
    use super::*;
    use std::cell::Cell;

    #[test]
    fn it_changes_no_answer_and_spares_most_traces_between_two_who_walk() {
        let map = Map::from_bytes(&surefoot_maps::demo().to_bytes(), None).unwrap();
        let (scene, optics, bounds) = (map.fixed_scene(), Optics::new(&map), map.bsp.models[0].bounds);
        let (mut random, mut spared, mut blocked) = (fastrand::Rng::with_seed(1), 0, 0);
        let mut share = || Vec3::new(random.f32(), random.f32(), random.f32());
        for _ in 0..500 {
            let (ends, occluder) =
                ([(); 2].map(|()| bounds.min + bounds.size() * share()), Cell::<Occluder>::default());
            let steps = [(); 2].map(|()| (share() - 0.5) * Vec3::new(24.0, 24.0, 4.0));
            for step in (0..40).filter(|_| ends.iter().all(|&end| map.bsp.is_in_the_air(end))) {
                // They take turns to look.
                let [from, to] = [step % 2, 1 - step % 2].map(|who| ends[who] + steps[who] * step as f32);
                let is_open = optics.has_line_of_sight(&scene, from, to);
                (spared, blocked) = (spared + i32::from(occluder.get().hides(from, to)), blocked + i32::from(!is_open));
                assert_eq!(optics.sees_past(&occluder, &scene, from, to), is_open, "{from} to {to}");
            }
        }
        assert!(blocked > 1000 && spared * 2 > blocked, "{spared} of {blocked}");
    }
}
