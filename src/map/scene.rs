//! Everything that a player can run into at one moment, and traces through it.

use super::{Bounds, Brush, Bsp, Contents, Hull, Owner, Solids, Trace, Trigger};
use glam::Vec3;
use std::sync::Arc;

#[derive(Clone)]
pub struct Scene {
    pub bsp: Arc<Bsp>,
    /// Besides the world.
    pub solids: Solids,
    pub ladders: Vec<Brush>,
    pub liquids: Vec<(Brush, Contents)>,
    pub triggers: Vec<Trigger>,
}

impl Scene {
    /// Sweeps the centre of `hull` from `start` to `end`.
    pub fn trace(&self, hull: Hull, start: Vec3, end: Vec3) -> Trace {
        let mut trace = Trace::free(end);
        trace.take_if_nearer(self.bsp.impact(0, hull, start, end), Owner::Fixed, start, end);
        let swept = Bounds::new(start, trace.end);
        for solid in self.solids.in_reach(hull, swept) {
            trace.take_if_nearer(solid.impact(&self.bsp, hull, start, end), solid.owner, start, end);
        }
        trace
    }

    /// Whether `hull` has room with its centre on `point`.
    pub fn fits(&self, hull: Hull, point: Vec3) -> bool {
        self.bsp.contents(0, hull, point) != Contents::Solid && !self.is_in_an_entity(hull, point)
    }

    /// Whether `hull`, centred on `point`, overlaps any solid but the world.
    pub fn is_in_an_entity(&self, hull: Hull, point: Vec3) -> bool {
        let mut near = self.solids.in_reach(hull, Bounds { min: point, max: point });
        near.any(|solid| solid.impact(&self.bsp, hull, point, point).is_some())
    }

    /// What fills a point. Of entities, only liquids count.
    pub fn contents(&self, point: Vec3) -> Contents {
        self.contents_over(self.bsp.contents(0, Hull::Point, point), point)
    }

    /// The same, given what the world has there.
    pub(crate) fn contents_over(&self, world: Contents, point: Vec3) -> Contents {
        match world {
            Contents::Solid => Contents::Solid,
            world => self
                .liquids
                .iter()
                .find(|(brush, _)| brush.holds(&self.bsp, Hull::Point, point))
                .map_or(world, |liquid| liquid.1),
        }
    }

    pub(crate) fn is_in_a_liquid(&self, point: Vec3) -> bool {
        (self.bsp.has_a_liquid || !self.liquids.is_empty()) && self.contents(point).is_liquid()
    }

    pub fn ladder_at(&self, hull: Hull, point: Vec3) -> Option<&Brush> {
        self.ladders.iter().find(|ladder| ladder.holds(&self.bsp, hull, point))
    }

    pub fn triggers_at(&self, hull: Hull, point: Vec3) -> impl Iterator<Item = &Trigger> {
        self.triggers.iter().filter(move |trigger| trigger.brush.holds(&self.bsp, hull, point))
    }

    /// A copy without the entities that no player inside `bounds` can touch, which traces faster.
    pub fn near(&self, bounds: Bounds) -> Self {
        let is_near = |brush: &Brush| brush.reach(Hull::Large).touches(bounds);
        Self {
            bsp: self.bsp.clone(),
            solids: self.solids.in_reach(Hull::Large, bounds).copied().collect(),
            ladders: self.ladders.iter().copied().filter(is_near).collect(),
            liquids: self.liquids.iter().filter(|(brush, _)| is_near(brush)).copied().collect(),
            triggers: self.triggers.iter().filter(|trigger| is_near(&trigger.brush)).copied().collect(),
        }
    }
}
