//! What a bot has learnt to avoid. Costs are in seconds.

use super::lessons::LearntCosts;
use super::{LinkId, Means};
use crate::map::{MoverId, Trigger, nearest_on_segment};
use glam::Vec3;
use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::Arc;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum RouteStyle {
    #[default]
    Fastest,
    /// On plain floor where that is not much further, with the gun ready.
    Wary,
    /// For someone who can only walk to follow.
    Leading,
}

/// Extra costs that one bot adds to its routes. Each failure makes the thing dearer, and the cost fades with time.
#[derive(Debug, Clone, Default)]
pub struct RoutePenalties {
    links: FxHashMap<LinkId, f32>,
    movers: FxHashMap<MoverId, f32>,
    /// Places where the bot was held up.
    places: Vec<(Vec3, f32)>,
    /// Places that are under fire.
    perils: Vec<Vec3>,
    /// What all bots have learnt, as of the last plan.
    pub(crate) learnt: Arc<LearntCosts>,
    /// Whether the bot has found no way anywhere, and so takes even what has been closed.
    pub(crate) is_desperate: bool,
    pub(crate) style: RouteStyle,
    pub(crate) means: Means,
    /// The links that its body, as it is now, cannot make.
    pub(crate) beyond_its_body: FxHashSet<LinkId>,
    /// Those that are not in the bake, and are on or about to be.
    pub(crate) hazards: Vec<Trigger>,
}

impl RoutePenalties {
    const FIRST_SECONDS: f32 = 10.0;
    const HALF_LIFE_SECONDS: f32 = 120.0;
    const PLACE_HALF_LIFE_SECONDS: f32 = 15.0;
    const PLACE_RADIUS: f32 = 48.0;
    /// How far a peril reaches, across and up, in units, and how many times its duration a way within it counts for.
    const PERIL_REACH: Vec3 = Vec3::new(480.0, 480.0, 240.0);
    const PERIL_FACTOR: f32 = 4.0;

    pub(crate) fn with_means(means: Means) -> Self {
        Self { means, ..Self::default() }
    }

    pub fn set_perils(&mut self, perils: impl Iterator<Item = Vec3>) {
        self.perils.clear();
        self.perils.extend(perils);
    }

    pub(super) fn peril_factor(&self, point: Vec3) -> f32 {
        let is_near = |peril: &Vec3| ((point - *peril) / Self::PERIL_REACH).length_squared() < 1.0;
        if self.perils.iter().any(is_near) { Self::PERIL_FACTOR } else { 1.0 }
    }

    pub fn against_link(&mut self, link: LinkId) {
        Self::raise(self.links.entry(link).or_default());
    }

    pub fn against_mover(&mut self, mover: MoverId) {
        Self::raise(self.movers.entry(mover).or_default());
    }

    pub fn against_place(&mut self, place: Vec3) {
        self.places.push((place, Self::FIRST_SECONDS));
    }

    /// For a breakable that takes no damage.
    pub fn rule_out(&mut self, mover: MoverId) {
        self.movers.insert(mover, f32::INFINITY);
    }

    fn raise(seconds: &mut f32) {
        *seconds = *seconds * 2.0 + Self::FIRST_SECONDS;
    }

    pub fn fade(&mut self, seconds: f32) {
        let fade = |cost: &mut f32, half_life: f32| {
            *cost *= 0.5_f32.powf(seconds / half_life);
            *cost > 1.0
        };
        self.links.retain(|_, cost| fade(cost, Self::HALF_LIFE_SECONDS));
        self.movers.retain(|_, cost| fade(cost, Self::HALF_LIFE_SECONDS));
        self.places.retain_mut(|(_, cost)| fade(cost, Self::PLACE_HALF_LIFE_SECONDS));
    }

    fn learnt_cost(&self, lesson: Option<&(f32, bool)>) -> Option<f32> {
        lesson.map_or(Some(0.0), |&(cost, is_closed)| (!is_closed || self.is_desperate).then_some(cost))
    }

    pub(super) fn mover_cost(&self, mover: MoverId) -> Option<f32> {
        let own = Some(self.movers.get(&mover).copied().unwrap_or(0.0)).filter(|cost| cost.is_finite())?;
        Some(own.max(self.learnt_cost(self.learnt.movers.get(&mover))?))
    }

    pub(super) fn link_cost(&self, link: LinkId) -> Option<f32> {
        let learnt =
            self.learnt_cost(self.learnt.links.get(&link)).filter(|_| !self.beyond_its_body.contains(&link))?;
        Some(learnt.max(self.links.get(&link).copied().unwrap_or(0.0)))
    }

    pub(super) fn crossing_cost(&self, from: Vec3, to: Vec3) -> f32 {
        let distance = |place: Vec3| nearest_on_segment(from, to, place).distance(place);
        let near = self.places.iter().filter(|(place, _)| distance(*place) < Self::PLACE_RADIUS);
        near.map(|(_, cost)| cost).sum()
    }
}
