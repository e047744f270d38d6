//! Who a route is for, and what each step costs them. Costs are in seconds.

use super::{Ability, Graph, Kind, Link, LinkId, Surface, Terrain};
use crate::map::{Game, MoverId, Need, nearest_on_segment};
use crate::physics::FallDamage;
use glam::Vec3;
use rustc_hash::FxHashMap;

/// Lining up for a link, and the risk of missing it.
const LINK_OVERHEAD_SECONDS: f32 = 0.35;
/// Whoever drops into a lift's shaft may meet the lift, and has to wait among its riders.
const SHAFT_SECONDS: f32 = 12.0;
/// What it is worth to avoid losing all one's health.
const LIFE_SECONDS: f32 = 80.0;
/// A real fall may be a little harder than the proved one.
pub(super) const FALL_SPEED_MARGIN: f32 = 15.0;
const HURTS_FACTOR: f32 = 25.0;
const AVOID_FACTOR: f32 = 8.0;
const CLIFF_FACTOR: f32 = 2.0;
const PROP_FACTOR: f32 = 4.0;

/// What has let a bot down. Each failure makes the thing dearer, and the memory fades.
#[derive(Debug, Clone, Default)]
pub struct Grudges {
    links: FxHashMap<LinkId, f32>,
    movers: FxHashMap<MoverId, f32>,
    /// Places where the bot was held up.
    places: Vec<(Vec3, f32)>,
    /// Places that are under fire.
    perils: Vec<Vec3>,
}

impl Grudges {
    const FIRST_SECONDS: f32 = 10.0;
    const HALF_LIFE_SECONDS: f32 = 120.0;
    const PLACE_HALF_LIFE_SECONDS: f32 = 15.0;
    const PLACE_RADIUS: f32 = 48.0;
    /// How far a peril reaches, across and up, in units, and how many times its duration a way within it counts for.
    const PERIL_REACH: Vec3 = Vec3::new(480.0, 480.0, 240.0);
    const PERIL_FACTOR: f32 = 4.0;

    pub fn set_perils(&mut self, perils: impl Iterator<Item = Vec3>) {
        self.perils.clear();
        self.perils.extend(perils);
    }

    fn peril_factor(&self, point: Vec3) -> f32 {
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

    pub(super) fn mover_cost(&self, mover: MoverId) -> Option<f32> {
        Some(self.movers.get(&mover).copied().unwrap_or(0.0)).filter(|cost| cost.is_finite())
    }

    fn crossing_cost(&self, from: Vec3, to: Vec3) -> f32 {
        let distance = |place: Vec3| nearest_on_segment(from, to, place).distance(place);
        self.places.iter().filter(|(place, _)| distance(*place) < Self::PLACE_RADIUS).map(|(_, cost)| cost).sum()
    }
}

#[derive(Clone, Copy)]
pub struct Traveller<'a> {
    pub health: f32,
    pub fall_damage: FallDamage,
    pub has_long_jump: bool,
    /// The pose of each mover, or `None` between poses. One that is not listed is in its first.
    pub poses: &'a [Option<u8>],
    /// The movers that have been seen to move, whose locks must therefore be open.
    pub unlocked: &'a [MoverId],
    pub grudges: Option<&'a Grudges>,
}

impl Traveller<'_> {
    /// Someone who has just spawned on a map that has just started, under the game's usual settings.
    pub fn fresh(game: Game) -> Self {
        let fall_damage = match game {
            Game::Deathmatch => FallDamage::Fixed,
            Game::NaturalSelection => FallDamage::Realistic,
        };
        Self { health: 100.0, fall_damage, has_long_jump: false, poses: &[], unlocked: &[], grudges: None }
    }

    pub fn pose_of(&self, mover: MoverId) -> Option<u8> {
        self.poses.get(usize::from(mover.0)).copied().unwrap_or(Some(0))
    }

    /// The health that a link costs, if the landing is `extra_speed` harder than the proved one.
    pub fn harm_of(&self, graph: &Graph, link: &Link, extra_speed: f32) -> f32 {
        let landing_speed = if graph.profile.can(Ability::SafeFall) { 0.0 } else { link.landing_speed };
        link.damage + self.fall_damage.at(landing_speed + extra_speed)
    }

    /// The cost of taking a link, or `None` if it is forbidden, beyond this traveller, or fatal.
    pub fn link_cost(&self, graph: &Graph, id: LinkId) -> Option<f32> {
        let link = graph.links.get(id);
        if self.harm_of(graph, link, FALL_SPEED_MARGIN) >= self.health
            || link.jump == super::Jump::Long && !self.has_long_jump
        {
            return None;
        }
        let grudge = self.grudges.and_then(|grudges| grudges.links.get(&id)).unwrap_or(&0.0);
        let time = link.seconds * graph.profile.cost_factor(link.kind)? + LINK_OVERHEAD_SECONDS;
        let is_a_lift = |need: &Need| {
            let mover = graph.map.layout.mover(need.mover);
            mover.is_lift() && mover.can_be_ridden()
        };
        let time = time + if link.kind == Kind::Drop && link.needs.iter().any(is_a_lift) { SHAFT_SECONDS } else { 0.0 };
        Some(time + self.harm_of(graph, link, 0.0) / self.health * LIFE_SECONDS + grudge)
    }

    /// The time to cross a surface and what that time counts for, or `None` if it cannot be crossed that way.
    pub(super) fn crossing(&self, graph: &Graph, surface: Surface, from: Vec3, to: Vec3) -> Option<(f32, f32)> {
        let kind = graph.kind_of(surface);
        let mut speed = graph.speed_of(kind);
        if surface.drift != glam::I16Vec2::ZERO && from.distance(to) > 1.0 {
            let (heading, drift) = ((to - from).truncate().normalize_or_zero(), surface.drift.as_vec2());
            let headway = (speed.powi(2) - heading.perp_dot(drift).powi(2)).sqrt() + heading.dot(drift);
            speed = Some(headway).filter(|&headway| headway > speed / 5.0)?;
        }
        let factors = [
            (Terrain::HURTS, HURTS_FACTOR),
            (Terrain::AVOID, AVOID_FACTOR),
            (Terrain::CLIFF, CLIFF_FACTOR),
            (Terrain::PROP, PROP_FACTOR),
        ];
        let dislike: f32 = factors
            .iter()
            .filter(|(terrain, _)| surface.terrain.contains(*terrain))
            .map(|(_, factor)| factor)
            .product();
        let seconds = from.distance(to) / speed;
        let grudge = self.grudges.map_or(0.0, |grudges| grudges.crossing_cost(from, to));
        let peril = self.grudges.map_or(1.0, |grudges| grudges.peril_factor(to));
        Some((seconds, seconds * dislike * peril * graph.profile.cost_factor(kind)? + grudge))
    }
}
