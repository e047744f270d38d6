//! The tactical facts as plain points and lines, for a picture.

use super::posts::Post;
use super::survey::TacticalMap;
use glam::Vec3;

/// Whatever is by cell is in the order of `cells`. Whatever comes as a pair of lists is by side.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Overview {
    /// A point on the floor of each cell, and the side of one in units.
    pub cells: Vec<Vec3>,
    pub spacing: f32,
    /// By cell: how many cells it sees, on how many of eight sides it has cover, and how many seconds each side takes to it.
    pub exposure: Vec<u16>,
    pub cover: Vec<u8>,
    pub arrival: [Vec<f32>; 2],
    /// Each across the floor.
    pub choke_points: Vec<[Vec3; 2]>,
    pub routes: [Vec<Vec<Vec3>>; 2],
    /// Each from where to stand to what is watched, or to where the grenade goes off.
    pub posts: [Vec<[Vec3; 2]>; 2],
    pub sniping_lines: Vec<[Vec3; 2]>,
    pub perches: Vec<[Vec3; 2]>,
    pub strongholds: Vec<[Vec3; 2]>,
    pub flashes: Vec<[Vec3; 2]>,
    pub smokes: Vec<[Vec3; 2]>,
}

impl TacticalMap {
    pub fn overview(&self) -> Overview {
        let lines = |posts: &[Post]| posts.iter().map(|post| [post.at, post.watch]).collect::<Vec<_>>();
        let lanes = |side: usize| self.sites.iter().flat_map(move |site| &site.lanes[side]);
        let throws = |kind| {
            let all = lanes(0).chain(lanes(1)).flat_map(|lane| &lane.throws);
            all.filter(|throw| throw.kind == kind).map(|throw| [throw.from, throw.ends_at]).collect()
        };
        Overview {
            cells: self.cells.points.clone(),
            spacing: self.cells.spacing,
            exposure: self.sight.exposure.clone(),
            cover: self.sight.cover.clone(),
            arrival: self.arrival.clone(),
            choke_points: self.choke_points.clone(),
            routes: [0, 1].map(|side| lanes(side).map(|lane| lane.points.clone()).collect()),
            posts: [0, 1].map(|side| self.sites.iter().flat_map(|site| lines(&site.posts[side])).collect()),
            sniping_lines: lines(&self.sniping_lines),
            perches: lines(&self.perches),
            strongholds: lines(&self.strongholds),
            flashes: throws(super::throws::ThrowKind::Flash),
            smokes: throws(super::throws::ThrowKind::Smoke),
        }
    }

    /// The cells that see the floor at a point. `None` if there is no floor there.
    pub fn seen_from(&self, point: Vec3) -> Option<Vec<Vec3>> {
        Some(self.sight.seen_from(self.cells.at(point)?).map(|cell| self.cells.points[cell]).collect())
    }
}
