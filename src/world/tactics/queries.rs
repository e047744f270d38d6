//! What a bot asks of the tactical facts as it plays.

use super::HEAD;
use super::cells::Cell;
use super::posts::Post;
use super::survey::TacticalMap;
use glam::Vec3;
use smallvec::SmallVec;

const MAX_OPENINGS: usize = 3;
/// Directions that are nearer to each other than this are one angle.
const SAME_ANGLE_COSINE: f32 = 0.8;
/// In units: an opening is at least this far off, and a guard in a crossfire is best at that distance and apart by the last.
const NEAREST_OPENING: f32 = 120.0;
const CROSSFIRE_DISTANCE: f32 = 420.0;
const GUARD_SPACING: f32 = 130.0;
/// What it counts for, in units, to have cover on one side, to stand where all pass, and to share an angle with another.
const COVER_WORTH: f32 = 70.0;
const TRAFFIC_DRAWBACK: f32 = 500.0;
const SAME_ANGLE_DRAWBACK: f32 = 350.0;

impl TacticalMap {
    /// The heads of those who would come into view of a cell by the busiest ways, one for each angle. The busiest is first.
    pub(crate) fn openings(&self, from: Cell) -> SmallVec<[Vec3; MAX_OPENINGS]> {
        let (points, mut openings) = (&self.cells.points, SmallVec::<[Vec3; MAX_OPENINGS]>::new());
        let way = |head: Vec3| (head - points[from]).truncate().normalize_or_zero();
        let inflow = |cell: Cell| {
            let hidden = self.cells.ways_out[cell].iter().filter(|&&(next, _)| !self.sight.sees(from, next));
            hidden.map(|&(next, _)| self.traffic[next].min(self.traffic[cell])).fold(0.0, f32::max)
        };
        let seen = self.sight.seen_from(from).filter(|&cell| points[cell].distance(points[from]) > NEAREST_OPENING);
        let mut edges: SmallVec<[_; 256]> = seen.map(|cell| (inflow(cell), cell)).filter(|it| it.0 > 0.0).collect();
        edges.sort_unstable_by(|a, b| b.0.total_cmp(&a.0));
        for head in edges.into_iter().map(|(_, cell)| points[cell] + HEAD) {
            let is_new = openings.iter().all(|&other| way(other).dot(way(head)) < SAME_ANGLE_COSINE);
            openings.extend((is_new && openings.len() < MAX_OPENINGS).then_some(head));
        }
        openings
    }

    /// The nearest place to stand that `is_wanted`, within so many seconds' way.
    pub(crate) fn nearest(&self, from: Cell, seconds: f32, is_wanted: impl Fn(Cell) -> bool) -> Option<Vec3> {
        let mut near = self.cells.within(from, seconds).map(|(cell, _)| cell);
        near.find(|&cell| self.cells.is_stand[cell] && is_wanted(cell)).map(|cell| self.cells.points[cell])
    }

    /// A post for each of so many guards, who all see a place from different sides.
    pub(crate) fn crossfire(&self, place: Cell, guards: usize, seconds: f32) -> Vec<Post> {
        let (points, mut posts) = (&self.cells.points, Vec::<Post>::new());
        let near = self.cells.within(place, seconds).map(|(cell, _)| cell);
        let stands: Vec<Cell> = near.filter(|&it| self.cells.is_stand[it] && self.sight.sees(place, it)).collect();
        let way = |at: Vec3| (at - points[place]).truncate().normalize_or_zero();
        for _ in 0..guards {
            let drawback = |&cell: &Cell| {
                let alike = posts.iter().filter(|it| way(it.at).dot(way(points[cell])) > SAME_ANGLE_COSINE).count();
                (points[cell].distance(points[place]) - CROSSFIRE_DISTANCE).abs()
                    + self.traffic[cell] * TRAFFIC_DRAWBACK
                    + f32::from(self.sight.exposure[cell])
                    + alike as f32 * SAME_ANGLE_DRAWBACK
                    - f32::from(self.sight.cover[cell]) * COVER_WORTH
            };
            let free =
                stands.iter().filter(|&&cell| posts.iter().all(|it| it.at.distance(points[cell]) > GUARD_SPACING));
            let best = free.copied().min_by_key(|cell| drawback(cell) as i32);
            posts.extend(best.map(|cell| Post { at: points[cell], watch: points[place] + HEAD }));
        }
        posts
    }

    /// The place near a cell that is hidden from an enemy, and least seen by whoever passes, watching the busiest floor by it.
    pub(crate) fn ambush(&self, near: Cell, enemy: Cell, seconds: f32) -> Option<Post> {
        let cells: Vec<Cell> = self.cells.within(near, seconds).map(|(cell, _)| cell).collect();
        let busiest = *cells.iter().max_by_key(|&&cell| self.traffic[cell].to_bits())?;
        let openness = |cell: Cell| self.sight.seen_from(cell).map(|it| self.traffic[it]).sum::<f32>();
        let stands =
            cells.into_iter().filter(|&it| self.cells.is_stand[it] && it != busiest && !self.sight.sees(enemy, it));
        let at = self.cells.points[stands.min_by_key(|&cell| openness(cell).to_bits())?];
        Some(Post { at, watch: self.cells.points[busiest] + HEAD })
    }
}
