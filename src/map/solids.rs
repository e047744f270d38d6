//! The solids of a scene, and a quick way to those that are near something.

use super::{Bounds, Hull, Solid};
use glam::Vec3;

#[derive(Clone, Default)]
pub struct Solids {
    solids: Vec<Solid>,
    /// Of each solid. Every trace goes through them all, and these take a quarter of the processor's cache that those would.
    bounds: Vec<Bounds>,
}

impl Solids {
    pub fn push(&mut self, solid: Solid) {
        self.bounds.push(solid.bounds());
        self.solids.push(solid);
    }

    pub fn truncate(&mut self, count: usize) {
        self.bounds.truncate(count);
        self.solids.truncate(count);
    }

    pub fn retain(&mut self, is_kept: impl FnMut(&Solid) -> bool) {
        self.solids.retain(is_kept);
        self.bounds.clear();
        self.bounds.extend(self.solids.iter().map(Solid::bounds));
    }

    /// Those whose bounds touch `bounds`.
    pub fn touching(&self, bounds: Bounds) -> impl Iterator<Item = &Solid> {
        self.bounds.iter().zip(&self.solids).filter(move |(own, _)| own.touches(bounds)).map(|(_, solid)| solid)
    }

    /// Those that `hull` could meet with its centre inside `bounds`.
    pub fn in_reach(&self, hull: Hull, bounds: Bounds) -> impl Iterator<Item = &Solid> {
        // More than `Solid::reach` adds, however the solid is turned.
        let margin = Vec3::splat(hull.half_size().length() + 2.0);
        self.touching(bounds.grown(margin)).filter(move |solid| solid.reach(hull).touches(bounds))
    }
}

impl std::ops::Deref for Solids {
    type Target = [Solid];

    fn deref(&self) -> &[Solid] {
        &self.solids
    }
}

impl Extend<Solid> for Solids {
    fn extend<I: IntoIterator<Item = Solid>>(&mut self, solids: I) {
        solids.into_iter().for_each(|solid| self.push(solid));
    }
}

impl FromIterator<Solid> for Solids {
    fn from_iter<I: IntoIterator<Item = Solid>>(solids: I) -> Self {
        let mut all = Self::default();
        all.extend(solids);
        all
    }
}
