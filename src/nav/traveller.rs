//! Who a route is for, and what each step costs them. Costs are in seconds.

use super::hazards::{DEADLY_DAMAGE_PER_SECOND, harm_along};
use super::{Ability, Feat, Graph, Kind, Link, LinkId, RoutePenalties, RouteStyle, Spot, Surface, Terrain};
use crate::map::{Game, MoverId, Need};
use crate::physics::FallDamage;
use crate::recast::PolyRef;
use glam::Vec3;

/// Lining up for a link, and the risk of missing it.
const LINK_OVERHEAD_SECONDS: f32 = 0.35;
/// Whoever drops into a lift's shaft may meet the lift, and has to wait among its riders.
const SHAFT_SECONDS: f32 = 12.0;
/// Drawing the gun and the rounds that it spends, and a team-mate's time.
const GAUSS_SECONDS: f32 = 0.5;
const BOOST_SECONDS: f32 = 5.0;
/// What it is worth to avoid losing all one's health.
const LIFE_SECONDS: f32 = 80.0;
/// A real fall may be a little harder than the proved one.
pub(super) const FALL_SPEED_MARGIN: f32 = 15.0;
const HURTS_FACTOR: f32 = 25.0;
const SWITCHED_HAZARD_FACTOR: f32 = 10.0;
const AVOID_FACTOR: f32 = 8.0;
const CLIFF_FACTOR: f32 = 2.0;
const PROP_FACTOR: f32 = 4.0;
/// A jump, a climb or a crawl is made with a gun that cannot hit, and one at a time.
const WARY_LINK_SECONDS: f32 = 5.0;
const WARY_FACTOR: f32 = 2.0;
/// Followers neither crouch nor swim, but their leader may have to leave such floor.
const NO_WALK_FACTOR: f32 = 100.0;

/// What a link costs besides, for someone whom hostages or the like follow. `None` if they could not follow.
fn cost_for_followers(link: &Link) -> Option<f32> {
    /// They hop up and drop down this far, in units, and often need another try.
    const RISES: std::ops::Range<f32> = -200.0..38.0;
    const RETRY_SECONDS: f32 = 6.0;
    let is_simple = matches!(link.kind, Kind::Scramble | Kind::Drop | Kind::Jump) && !link.crouched;
    (is_simple && RISES.contains(&(link.to.z - link.from.z))).then_some(RETRY_SECONDS)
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
    /// The bot's own extra costs.
    pub grudges: Option<&'a RoutePenalties>,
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

    fn style(&self) -> RouteStyle {
        self.grudges.map_or(RouteStyle::Fastest, |penalties| penalties.style)
    }

    pub fn pose_of(&self, mover: MoverId) -> Option<u8> {
        self.poses.get(usize::from(mover.0)).copied().unwrap_or(Some(0))
    }

    /// The health that a link costs, if the landing is `extra_speed` harder than the proved one.
    pub fn harm_of(&self, graph: &Graph, link: &Link, extra_speed: f32) -> f32 {
        let landing_speed = if graph.profile.can(Ability::SafeFall) { 0.0 } else { link.landing_speed };
        link.damage + graph.profile.model().fall_damage(self.fall_damage, landing_speed + extra_speed)
    }

    /// The cost of taking a link, or `None` if it is forbidden, beyond this traveller, or fatal.
    pub fn link_cost(&self, graph: &Graph, id: LinkId) -> Option<f32> {
        let link = graph.links.get(id);
        if self.harm_of(graph, link, FALL_SPEED_MARGIN) >= self.health
            || link.jump == super::Jump::Long && !self.has_long_jump
            || !self.grudges.map(|penalties| penalties.means).unwrap_or_default().allow(link)
        {
            return None;
        }
        let penalty = self.grudges.map_or(Some(0.0), |penalties| penalties.link_cost(id))?;
        let penalty = penalty
            + match link.feat() {
                Some(Feat::Gauss { .. }) => GAUSS_SECONDS,
                Some(Feat::Boost) => BOOST_SECONDS,
                Some(Feat::Speed { .. }) | None => 0.0,
            }
            + match self.style() {
                RouteStyle::Fastest => 0.0,
                RouteStyle::Wary => WARY_LINK_SECONDS * if link.kind == Kind::Drop { 0.5 } else { 1.0 },
                RouteStyle::Leading => cost_for_followers(link)?,
            };
        let mut legs = link.travelled_legs();
        let harm = legs.try_fold(1.0, |worst, [from, to]| Some(self.hazard_factor(graph, from, to)?.max(worst)))?;
        let time = link.seconds * harm * graph.profile.cost_factor(link.kind)? + LINK_OVERHEAD_SECONDS;
        let is_a_lift = |need: &Need| {
            let mover = graph.map.layout.mover(need.mover);
            mover.is_lift() && mover.can_be_ridden()
        };
        let time = time + if link.kind == Kind::Drop && link.needs.iter().any(is_a_lift) { SHAFT_SECONDS } else { 0.0 };
        Some(time + self.harm_of(graph, link, 0.0) / self.health * LIFE_SECONDS + penalty)
    }

    /// What has been learnt of the places on and beside a polygon. A path may take any line over it.
    pub(super) fn learnt_cost(&self, graph: &Graph, spot: Spot) -> f32 {
        let nearest = |to: Vec3| graph.mesh.nearest_on(spot.poly, to.truncate()).point;
        self.grudges.map_or(0.0, |penalties| penalties.learnt.near(spot.point, nearest))
    }

    /// Whether a short cut must keep off a polygon that the search did not choose.
    pub(super) fn shuns(&self, graph: &Graph, poly: PolyRef) -> bool {
        let has_hazards = self.grudges.is_some_and(|penalties| !penalties.hazards.is_empty());
        let has_places = self.grudges.is_some_and(|penalties| penalties.learnt.has_places());
        has_hazards && graph.mesh.surface(poly).terrain.contains(Terrain::SWITCHED)
            || has_places && self.learnt_cost(graph, graph.mesh.centre(poly)) > 0.0
    }

    /// How many times its duration a way counts for among the hazards that are on. `None` if it enters a deadly one.
    fn hazard_factor(&self, graph: &Graph, from: Vec3, to: Vec3) -> Option<f32> {
        let Some(penalties) = self.grudges.filter(|penalties| !penalties.hazards.is_empty()) else { return Some(1.0) };
        let harm = |leg| harm_along(&penalties.hazards, &graph.map.bsp, graph.body.standing, leg);
        match harm([from, to]) {
            0.0 => Some(1.0),
            DEADLY_DAMAGE_PER_SECOND.. if harm([from, from]) == 0.0 => None,
            _ => Some(SWITCHED_HAZARD_FACTOR),
        }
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
        let dislike = dislike
            * match self.style() {
                RouteStyle::Wary if kind != Kind::Walk => WARY_FACTOR,
                RouteStyle::Leading if kind != Kind::Walk => NO_WALK_FACTOR,
                _ => 1.0,
            };
        let seconds = from.distance(to) / speed;
        let penalty = self.grudges.map_or(0.0, |penalties| penalties.crossing_cost(from, to));
        let peril = self.grudges.map_or(1.0, |penalties| penalties.peril_factor(to));
        Some((
            seconds,
            seconds * dislike * peril * self.hazard_factor(graph, from, to)? * graph.profile.cost_factor(kind)?
                + penalty,
        ))
    }
}
