//! A* over a grid that is laid on the mesh, with the props on it.
//!
//! A grid this coarse cannot see a gap that is barely wider than the body, so each corner of a heavy prop that is
//! close to something else is a node as well.

use super::look::{bounds_of, places_of};
use crate::map::{Bounds, Prop, Resistance, Shape};
use crate::movement::Context;
use crate::movement::situation::{Corner, DetourSearch, Node};
use crate::nav::Spot;
use glam::{IVec2, Vec2, Vec3};
use std::cmp::Reverse;

pub(super) const CELL_SIZE: f32 = 16.0;
pub(super) const MAX_CELLS_A_SIDE: f32 = 96.0;
const CELL_GROWTH: f32 = 1.5;
/// What a cell costs, in free cells.
const LIGHT_COST: f32 = 4.0;
const HEAVY_COST: f32 = 1000.0;
/// How far off a prop's corner its node is, and how near something else must be for it to have one, in units.
const CORNER_GAP: f32 = 0.75;
const TIGHT_DISTANCE: f32 = 20.0;
const CORNER_REACH: f32 = 512.0;
/// A little greed finds nearly the same route in a fraction of the cells.
const GREED: f32 = 1.25;
const NEIGHBOURS: [[i32; 2]; 8] = [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [-1, 1], [-1, -1], [1, -1]];

impl DetourSearch {
    pub fn cells_searched(&self) -> u32 {
        self.searched
    }

    /// The last grid: the x and y of its corner, the size of a cell, and its columns and rows.
    pub fn grid(&self) -> [f32; 5] {
        [self.origin.x, self.origin.y, self.cell_size, self.size.x as f32, self.size.y as f32]
    }

    fn cell_count(&self) -> usize {
        self.size.element_product() as usize
    }

    fn cell_at(&self, point: Vec2) -> IVec2 {
        ((point - self.origin) / self.cell_size).floor().as_ivec2()
    }

    fn index_of(&self, cell: IVec2) -> Option<usize> {
        (cell.min_element() >= 0 && cell.cmplt(self.size).all()).then_some((cell.x + cell.y * self.size.x) as usize)
    }

    fn centre_of(&self, cell: IVec2) -> Vec2 {
        self.origin + (cell.as_vec2() + 0.5) * self.cell_size
    }

    fn cells_in(&self, min: Vec2, max: Vec2) -> impl Iterator<Item = IVec2> + use<> {
        let (low, high) = (self.cell_at(min).max(IVec2::ZERO), self.cell_at(max).min(self.size - 1));
        (low.y..=high.y).flat_map(move |y| (low.x..=high.x).map(move |x| IVec2::new(x, y)))
    }

    pub(super) fn resistance_at(&self, cx: &Context, feet: Vec3) -> Option<Resistance> {
        let stops = |prop: &&Prop| {
            places_of(prop)
                .any(|solid| solid.stops(&cx.world.scene.bsp, cx.graph.body.standing, feet, cx.graph.rules.step_size))
        };
        self.props.iter().filter(stops).map(|prop| prop.resistance).max()
    }

    /// Whether a straight walk stays on the mesh, and meets no prop that resists more than `tolerated`.
    pub(super) fn is_clear(&self, cx: &Context, from: Spot, to: Spot, tolerated: Option<Resistance>) -> bool {
        let (bsp, leg) = (&cx.world.scene.bsp, [from.point, to.point]);
        let is_met = |prop: &Prop| {
            places_of(prop)
                .any(|solid| solid.meets_walk(bsp, cx.graph.body.standing, leg, cx.graph.rules.step_size).is_some())
        };
        !self.props.iter().any(|prop| Some(prop.resistance) > tolerated && is_met(prop))
            && walk_to(cx, from, to.point.truncate(), 6.0).is_some_and(|end| (end.point.z - to.point.z).abs() < 18.0)
    }

    fn add_point(&mut self, spot: Spot) {
        let (point, reach) = (spot.point.truncate(), self.cell_size * 2.0);
        for cell in self.cells_in(point - reach, point + reach) {
            self.nodes[(cell.x + cell.y * self.size.x) as usize].is_near_a_point = true;
        }
        self.nodes.push(Node { spot: Some(spot), cost: f32::INFINITY, ..Node::default() });
    }

    fn add_tight_corners(&mut self, cx: &Context, prop: Prop) {
        let (Shape::Box(bounds), hull) = (prop.solid.shape, cx.graph.body.standing) else { return };
        let heights = bounds.min.z - hull.half_size().z * 2.0..bounds.max.z;
        for corner in bounds.grown(hull.half_size() + CORNER_GAP).corners().take(4) {
            let is_free = |point: Vec3| self.resistance_at(cx, point) <= Some(Resistance::Light);
            let floor = is_free(corner.with_z(bounds.min.z))
                .then(|| cx.baked.mesh.nearest(corner.with_z(0.0), 4.0, heights.clone()))
                .flatten();
            let Some(spot) = floor.map(|spot| Spot { point: corner.with_z(spot.point.z), ..spot }) else { continue };
            let outward = (corner - bounds.centre()).signum() * TIGHT_DISTANCE;
            let is_blocked = |beside: Vec3| !is_free(beside) || walk_to(cx, spot, beside.truncate(), 0.5).is_none();
            // A gap in a straight wall of props is narrow only once the corner is passed.
            let opens_a_lane = |[along, across]: [Vec3; 2]| {
                let inside = spot.point - outward.signum() * along * CORNER_GAP * 2.0;
                is_free(inside) && is_blocked(inside + outward * across)
            };
            let is_hemmed_in =
                [Vec3::X, Vec3::Y, Vec3::X + Vec3::Y].into_iter().any(|axes| is_blocked(spot.point + outward * axes))
                    || [[Vec3::X, Vec3::Y], [Vec3::Y, Vec3::X]].into_iter().any(opens_a_lane);
            if is_hemmed_in && is_free(spot.point) && cx.world.scene.fits(hull, spot.point + hull.lift() + Vec3::Z) {
                self.add_point(spot);
            }
        }
    }

    fn lay_out(&mut self, cx: &Context, region: Bounds, ends: [Spot; 2]) {
        let extent = region.size().truncate();
        self.cell_size = CELL_SIZE;
        while extent.max_element() > self.cell_size * MAX_CELLS_A_SIDE {
            self.cell_size *= CELL_GROWTH;
        }
        (self.origin, self.size, self.searched) =
            (region.min.truncate(), (extent / self.cell_size).ceil().as_ivec2(), 0);
        self.nodes.clear();
        self.nodes.resize(self.cell_count(), Node { cost: f32::INFINITY, ..Node::default() });
        ends.into_iter().for_each(|end| self.add_point(end));
        for index in 0..self.props.len() {
            let prop = self.props[index];
            let footprint = bounds_of(&prop).grown(Vec3::splat(
                cx.graph.body.standing.half_size().x
                    * if matches!(prop.solid.shape, Shape::Box(_)) { 1.0 } else { 2.5 },
            ));
            for cell in self.cells_in(footprint.min.truncate(), footprint.max.truncate()) {
                self.nodes[(cell.x + cell.y * self.size.x) as usize].is_under_a_prop = true;
            }
            if prop.resistance > Resistance::Light && prop.later.is_none() {
                self.add_tight_corners(cx, prop);
            }
        }
    }

    /// The cell's node if it can be walked to from `from`. The mesh is looked up when a cell is first reached.
    fn reach(&mut self, cx: &Context, from: Spot, cell: IVec2) -> Option<usize> {
        let index = self.index_of(cell)?;
        let known = self.nodes[index].spot;
        if known.is_some_and(|known| known.poly == from.poly) {
            return Some(index);
        }
        let spot = walk_to(cx, from, self.centre_of(cell), 0.1)?;
        if known.is_none() {
            let resistance = self.nodes[index].is_under_a_prop.then(|| self.resistance_at(cx, spot.point)).flatten();
            (self.nodes[index].spot, self.nodes[index].resistance) = (Some(spot), resistance);
        }
        // Another floor may have had the cell first.
        known.is_none_or(|known| (known.point.z - spot.point.z).abs() < 18.0).then_some(index)
    }

    fn relax(&mut self, from: usize, to: usize, [start, goal]: [Spot; 2], body_width: f32) {
        let (Some(here), Some(there)) = (self.nodes[from].spot, self.nodes[to].spot) else { return };
        let factor = match self.nodes[to].resistance {
            None => 1.0,
            Some(Resistance::Light) => LIGHT_COST,
            // A route may only start inside a prop, to step out of it.
            Some(_) if there.point.distance(start.point) <= body_width => HEAVY_COST,
            Some(_) => return,
        };
        let cost = self.nodes[from].cost + here.point.distance(there.point) * factor;
        if cost < self.nodes[to].cost && !self.nodes[to].is_closed {
            (self.nodes[to].cost, self.nodes[to].parent) = (cost, Some(from as u32));
            self.open.push(Reverse(((cost + there.point.distance(goal.point) * GREED).to_bits(), to as u32)));
        }
    }

    fn expand(&mut self, cx: &Context, index: usize, here: Spot, ends: [Spot; 2]) {
        let (cells, width, point) =
            (self.cell_count(), cx.graph.body.standing.half_size().x * 2.0, here.point.truncate());
        if index < cells {
            let (cell, mut is_open) = (self.cell_at(point), [false; 8]);
            for (side, offset) in NEIGHBOURS.into_iter().enumerate() {
                // Two props that touch at a corner leave no gap.
                let is_allowed = side < 4
                    || is_open[side - 4] && is_open[(side - 3) % 4]
                    || self.nodes[index].resistance > Some(Resistance::Light);
                let is_done = side >= 4
                    && self.index_of(cell + IVec2::from(offset)).is_some_and(|next| self.nodes[next].is_closed);
                if let Some(next) =
                    (is_allowed && !is_done).then(|| self.reach(cx, here, cell + IVec2::from(offset))).flatten()
                {
                    is_open[side] = self.nodes[next].resistance <= Some(Resistance::Light);
                    self.relax(index, next, ends, width);
                }
            }
        } else {
            let is_inside = self.resistance_at(cx, here.point) > Some(Resistance::Light);
            for cell in self.cells_in(point - self.cell_size * 1.5, point + self.cell_size * 1.5) {
                let Some(next) = self.reach(cx, here, cell) else { continue };
                if is_inside
                    || self.nodes[next]
                        .spot
                        .is_some_and(|there| self.is_clear(cx, here, there, Some(Resistance::Light)))
                {
                    self.relax(index, next, ends, width);
                }
            }
        }
        let reach = if index >= cells { CORNER_REACH } else { self.cell_size * 2.0 };
        for other in (cells + 1..self.nodes.len()).take(if index >= cells || self.nodes[index].is_near_a_point {
            usize::MAX
        } else {
            0
        }) {
            let Node { spot: Some(there), is_closed: false, .. } = self.nodes[other] else { continue };
            let distance = there.point.distance(here.point);
            if distance <= reach
                && self.is_clear(cx, here, there, Some(Resistance::Light).filter(|_| distance <= self.cell_size * 2.0))
            {
                self.relax(index, other, ends, width);
            }
        }
    }

    /// Searches among `props`, and leaves what it finds in `route`.
    pub(super) fn search(&mut self, cx: &Context, region: Bounds, ends: [Spot; 2]) -> bool {
        self.lay_out(cx, region, ends);
        let (start, goal) = (self.cell_count(), self.cell_count() + 1);
        self.nodes[start].cost = 0.0;
        self.open.clear();
        self.open.push(Reverse((0, start as u32)));
        self.route.clear();
        while let Some(Reverse((_, index))) = self.open.pop() {
            let index = index as usize;
            if index == goal {
                let backwards =
                    std::iter::successors(Some(goal), |&index| self.nodes[index].parent.map(|parent| parent as usize));
                self.route.extend(backwards.filter_map(|index| {
                    Some(Corner {
                        spot: self.nodes[index].spot?,
                        resistance: self.nodes[index].resistance,
                        is_tight: index > goal,
                    })
                }));
                self.route.reverse();
                return true;
            }
            if let Some(here) =
                self.nodes[index].spot.filter(|_| !std::mem::replace(&mut self.nodes[index].is_closed, true))
            {
                self.searched += 1;
                self.expand(cx, index, here, ends);
            }
        }
        false
    }
}

/// Where a straight walk over the baked mesh ends, if that is within `slack` of `to` and no closed door is on the way.
/// `from` may be just beside its polygon.
fn walk_to(cx: &Context, from: Spot, to: Vec2, slack: f32) -> Option<Spot> {
    let mesh = cx.baked.mesh;
    let is_open = |poly| mesh.surface(poly).need.is_none_or(|need| cx.world.meets(need));
    let within = mesh.nearest_on(from.poly, to);
    if within.point.truncate() == to {
        return Some(within);
    }
    let mut all_open = true;
    let (end, _) =
        mesh.walk_over(mesh.nearest_on(from.poly, from.point.truncate()), to, |poly| all_open &= is_open(poly));
    (all_open && end.point.truncate().distance(to) <= slack).then_some(end)
}
