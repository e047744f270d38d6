//! Cuts a mesh into cells along a grid. Floor in one square is one cell only if it is joined within that square.

use super::cells::{Cell, Cells, square_of};
use crate::map::Bounds;
use crate::nav::{Graph, Reach, Spot, Terrain, Traveller};
use crate::recast::PolyRef;
use glam::{IVec2, Vec2, Vec3};
use petgraph::unionfind::UnionFind;
use rustc_hash::FxHashMap;
use std::ops::Range;

/// In units. The grid is made coarser until a map has no more cells than this.
pub(super) const FINEST_SPACING: f32 = 80.0;
pub(super) const MAX_CELLS: usize = 3000;
const MAX_TRIES: usize = 8;
/// A cell with less than this share of a square's area becomes part of a neighbour.
const SLIVER_SHARE: f32 = 0.2;
const SHORTEST_STEP_SECONDS: f32 = 0.05;

/// The part of one polygon that is in one square.
struct Piece {
    square: IVec2,
    middle: Spot,
    bounds: Bounds,
    area: f32,
}

/// What is left of a convex outline where `depth` is not negative.
fn clipped(outline: &[Vec2], depth: impl Fn(Vec2) -> f32) -> Vec<Vec2> {
    let edges = outline.iter().zip(outline.iter().cycle().skip(1));
    let kept = edges.flat_map(|(&from, &to)| {
        let (a, b) = (depth(from), depth(to));
        [(a >= 0.0).then_some(from), ((a < 0.0) != (b < 0.0)).then(|| from.lerp(to, a / (a - b)))]
    });
    kept.flatten().collect()
}

fn pieces_of(graph: &Graph, poly: PolyRef, spacing: f32) -> impl Iterator<Item = Piece> {
    let (mesh, bounds) = (graph.mesh, Bounds::of(graph.mesh.corners(poly)));
    let whole: Vec<Vec2> = mesh.corners(poly).map(Vec3::truncate).collect();
    let [first, last] = [bounds.min, bounds.max].map(|corner| square_of(corner, spacing));
    let squares = (first.x..=last.x).flat_map(move |x| (first.y..=last.y).map(move |y| IVec2::new(x, y)));
    squares.filter_map(move |square| {
        let low = square.as_vec2() * spacing;
        let outline = (0..2).fold(whole.clone(), |outline, axis| {
            clipped(&clipped(&outline, |at| at[axis] - low[axis]), |at| low[axis] + spacing - at[axis])
        });
        let fan = outline.windows(2).map(|edge| (edge[0] - outline[0]).perp_dot(edge[1] - outline[0]));
        let area = Some(fan.sum::<f32>().abs() / 2.0).filter(|&area| area > 0.1)?;
        let middle = mesh.nearest_on(poly, outline.iter().sum::<Vec2>() / outline.len() as f32);
        Some(Piece { square, middle, bounds: Bounds::of(outline.iter().map(|at| at.extend(middle.point.z))), area })
    })
}

struct Cutting {
    pieces: Vec<Piece>,
    by_poly: FxHashMap<PolyRef, Range<usize>>,
}

impl Cutting {
    fn piece_at(&self, poly: PolyRef, point: Vec3) -> Option<usize> {
        let gap = |&piece: &usize| self.pieces[piece].bounds.distance(point.with_z(self.pieces[piece].middle.point.z));
        self.by_poly.get(&poly)?.clone().min_by_key(|piece| gap(piece).to_bits())
    }

    /// The pairs of pieces between which one can walk.
    fn neighbours(&self, graph: &Graph, spacing: f32) -> Vec<[usize; 2]> {
        let mut pairs = Vec::new();
        for (number, piece) in self.pieces.iter().enumerate() {
            let (poly, reach) = (piece.middle.poly, piece.bounds.grown(Vec3::new(1.0, 1.0, 1e4)));
            let siblings = self.by_poly[&poly].clone().filter(|&other| self.pieces[other].bounds.touches(reach));
            pairs.extend(siblings.map(|other| [number, other]));
            for portal in graph.mesh.portals(poly).filter(|_| number == self.by_poly[&poly].start) {
                let [from, to] = portal.ends;
                let count = (from.distance(to) * 2.0 / spacing).ceil().max(1.0);
                let points = (0..count as u32).map(|step| from.lerp(to, (step as f32 + 0.5) / count));
                pairs.extend(points.filter_map(|at| Some([self.piece_at(poly, at)?, self.piece_at(portal.to, at)?])));
            }
        }
        pairs
    }

    /// For each piece, the largest piece of its cell.
    fn heads(&self, pairs: &[[usize; 2]], spacing: f32) -> Vec<usize> {
        let (pieces, mut groups) = (&self.pieces, UnionFind::<usize>::new(self.pieces.len()));
        pairs.iter().filter(|&&[a, b]| pieces[a].square == pieces[b].square).for_each(|&[a, b]| _ = groups.union(a, b));
        let (labels, mut areas) = (groups.clone().into_labeling(), vec![0.0; pieces.len()]);
        labels.iter().zip(pieces).for_each(|(&label, piece)| areas[label] += piece.area);
        for &[a, b] in pairs {
            // Each sliver joins one neighbour only, or two cells would become one through it.
            if (0.0..spacing * spacing * SLIVER_SHARE).contains(&areas[labels[a]])
                && areas[labels[b]] >= areas[labels[a]]
            {
                areas[labels[a]] = if groups.union(a, b) { -1.0 } else { areas[labels[a]] };
            }
        }
        let (labels, mut heads) = (groups.into_labeling(), Vec::from_iter(0..pieces.len()));
        for (number, &label) in labels.iter().enumerate() {
            heads[label] = std::cmp::max_by_key(heads[label], number, |&it| pieces[it].area.to_bits());
        }
        labels.iter().map(|&label| heads[label]).collect()
    }
}

fn cut(graph: &Graph, reach: &Reach, spacing: f32) -> Cells {
    let mut cutting = Cutting { pieces: Vec::new(), by_poly: FxHashMap::default() };
    for poly in graph.mesh.polys().filter(|&poly| reach.includes(poly)) {
        let first = cutting.pieces.len();
        cutting.pieces.extend(pieces_of(graph, poly, spacing));
        cutting.by_poly.insert(poly, first..cutting.pieces.len());
    }
    let pairs = cutting.neighbours(graph, spacing);
    let (heads, mut cells, mut numbers) = (cutting.heads(&pairs, spacing), Cells::default(), FxHashMap::default());
    let mut cell_of: Vec<Cell> = Vec::new();
    for (piece, head) in cutting.pieces.iter().zip(heads) {
        let cell = *numbers.entry(head).or_insert_with(|| {
            let (spot, unfit) =
                (cutting.pieces[head].middle, Terrain::CROUCH | Terrain::WATER | Terrain::CLIFF | Terrain::PRECISE);
            let is_plain = graph.is_fit_to_visit(spot) && !graph.mesh.surface(spot.poly).terrain.intersects(unfit);
            cells.is_stand.push(is_plain && reach.is_harmless_round_trip(spot.poly) && reach.has_way_out(spot.poly));
            cells.points.push(spot.point);
            cells.points.len() - 1
        });
        cells.pieces.entry(piece.square).or_default().push(([piece.bounds.min, piece.bounds.max], cell));
        cell_of.push(cell);
    }
    let traveller = Traveller::fresh(graph.profile.game);
    let links = graph.links.iter().filter_map(|(id, _)| {
        let [from, to] = graph.links.ends(id).map(|end| cutting.piece_at(end.poly, end.point));
        Some((cell_of[from?], cell_of[to?], traveller.link_cost(graph, id)?))
    });
    let walks = pairs.iter().map(|pair| pair.map(|piece| cell_of[piece]));
    let walks = walks.map(|[from, to]| (from, to, cells.points[from].distance(cells.points[to]) / graph.speed));
    let mut ways_out = vec![Vec::<(Cell, f32)>::new(); cells.points.len()];
    for (from, to, seconds) in walks.chain(links) {
        if from != to && ways_out[from].iter().all(|&(known, _)| known != to) {
            ways_out[from].push((to, seconds.max(SHORTEST_STEP_SECONDS)));
        }
    }
    Cells { spacing, ways_out, ..cells }
}

/// `None` for a map that has too many separate scraps of floor on any grid.
pub(super) fn into_cells(graph: &Graph, reach: &Reach) -> Option<Cells> {
    let area: f32 = graph.mesh.polys().filter(|&poly| reach.includes(poly)).map(|poly| graph.mesh.area(poly)).sum();
    let mut spacing = (area / MAX_CELLS as f32).sqrt().max(FINEST_SPACING);
    (0..MAX_TRIES).find_map(|_| {
        let cells = cut(graph, reach, spacing);
        spacing *= (cells.points.len() as f32 / MAX_CELLS as f32).sqrt().max(1.0) * 1.1;
        (1..=MAX_CELLS).contains(&cells.points.len()).then_some(cells)
    })
}
