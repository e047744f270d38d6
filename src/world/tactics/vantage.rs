//! The best places on a whole map for sniping, for holding height, and for a last stand.

use super::HEAD;
use super::cells::{Cell, Cells};
use super::posts::Post;
use super::sight::SightLines;

const MAX_OF_A_KIND: usize = 10;
/// In units.
const SPACING: f32 = 450.0;
const SNIPING_DISTANCE: f32 = 1100.0;
const PERCH_HEIGHT: f32 = 72.0;
const PERCH_DISTANCES: std::ops::Range<f32> = 200.0..1200.0;
/// A stronghold is judged by the floor that is this many seconds' way from it, and has room for a team within that many.
const APPROACH_SECONDS: std::ops::Range<f32> = 1.8..2.6;
const ROOM_SECONDS: f32 = 0.9;
/// That takes so many cells, each with as many neighbours.
const ROOM_CELLS: usize = 4;

pub(super) struct Floor<'a> {
    pub cells: &'a Cells,
    pub sight: &'a SightLines,
    pub traffic: &'a [f32],
}

impl Floor<'_> {
    /// The best few that are apart. `rate` gives a cell's merit, and the cell to watch from it.
    fn best(&self, rate: impl Fn(Cell) -> Option<(f32, Cell)>) -> Vec<Post> {
        let (points, stands) = (&self.cells.points, self.cells.all().filter(|&cell| self.cells.is_stand[cell]));
        let mut rated: Vec<_> = stands.filter_map(|cell| Some((rate(cell)?, cell))).collect();
        rated.sort_by(|a, b| b.0.0.total_cmp(&a.0.0));
        let mut posts: Vec<Post> = Vec::new();
        for ((_, watched), cell) in rated {
            let is_apart = posts.len() < MAX_OF_A_KIND && posts.iter().all(|it| it.at.distance(points[cell]) > SPACING);
            posts.extend(is_apart.then(|| Post { at: points[cell], watch: points[watched] + HEAD }));
        }
        posts
    }

    /// The traffic of the seen cells that count, against how open the watcher is, and the busiest of them.
    fn command_of(&self, from: Cell, counts: impl Fn(glam::Vec3) -> bool) -> Option<(f32, Cell)> {
        let seen = self.sight.seen_from(from).filter(|&to| counts(self.cells.points[to] - self.cells.points[from]));
        let busiest = seen.clone().max_by_key(|&to| self.traffic[to].to_bits()).filter(|&to| self.traffic[to] > 0.0)?;
        let (traffic, shelter) =
            (seen.map(|to| self.traffic[to]).sum::<f32>(), 1.0 + f32::from(self.sight.cover[from]));
        Some((traffic * shelter / f32::from(self.sight.exposure[from]).sqrt(), busiest))
    }

    pub fn sniping_lines(&self) -> Vec<Post> {
        self.best(|cell| self.command_of(cell, |offset| offset.length() > SNIPING_DISTANCE))
    }

    pub fn perches(&self) -> Vec<Post> {
        self.best(|cell| self.command_of(cell, |it| it.z < -PERCH_HEIGHT && PERCH_DISTANCES.contains(&it.length())))
    }

    /// Those with few ways in, all in view.
    pub fn strongholds(&self) -> Vec<Post> {
        let ways_in = self.cells.ways_in();
        self.best(|cell| {
            let near = super::cells::flood(&ways_in, [cell]).take_while(|&(_, way)| way < APPROACH_SECONDS.end);
            let near: Vec<_> = (self.sight.cover[cell] >= 2).then(|| near.collect())?;
            let room = near
                .iter()
                .filter(|&&(it, way)| {
                    way < ROOM_SECONDS && self.cells.is_stand[it] && self.cells.ways_out[it].len() >= ROOM_CELLS
                })
                .count();
            let ring = near.iter().filter(|(_, way)| APPROACH_SECONDS.contains(way)).map(|&(it, _)| it);
            let seen: Vec<Cell> = ring.clone().filter(|&it| self.sight.sees(cell, it)).collect();
            let merit = seen.len() as f32 / (ring.count() as f32 + 2.0).powi(2);
            seen.get(seen.len() / 2).filter(|_| room >= ROOM_CELLS).map(|&watched| (merit, watched))
        })
    }
}
