//! The memory of the search for a way round props. The search itself is in `obstacles::detour`.

use crate::map::{Prop, Resistance};
use crate::nav::Spot;
use glam::{IVec2, Vec2};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Node {
    /// Unknown until the search reaches it.
    pub(crate) spot: Option<Spot>,
    /// Some prop's box is over it, so its resistance must be worked out.
    pub(crate) is_under_a_prop: bool,
    /// One of the nodes that are not cells is within two cells of it.
    pub(crate) is_near_a_point: bool,
    pub(crate) resistance: Option<Resistance>,
    pub(crate) cost: f32,
    pub(crate) parent: Option<u32>,
    pub(crate) is_closed: bool,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Corner {
    pub(crate) spot: Spot,
    pub(crate) resistance: Option<Resistance>,
    /// It is the corner of a prop, in a narrow place.
    pub(crate) is_tight: bool,
}

/// The search's memory, which all bots share and which is kept from one search to the next.
#[derive(Default)]
pub struct DetourSearch {
    pub(crate) origin: Vec2,
    pub(crate) cell_size: f32,
    pub(crate) size: IVec2,
    /// The cells, row by row, and then the start, the goal and the tight corners.
    pub(crate) nodes: Vec<Node>,
    pub(crate) open: BinaryHeap<Reverse<(u32, u32)>>,
    pub(crate) props: Vec<Prop>,
    pub(crate) route: Vec<Corner>,
    pub(crate) searched: u32,
    /// The server frame in which the wide search was last run.
    pub(crate) wide_frame: Option<u64>,
}
