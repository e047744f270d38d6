//! The bot's own body and the map around it: what of movement's `Context` says nothing about an enemy.

use crate::map::{Machinery, Owner, Scene, Trigger};
use crate::movement::{Context, Navigator};
use crate::nav::{BoostCall, Graph, Reach, Spot, Terrain, harm_along};
use crate::physics::{FallDamage, Player};
use glam::Vec3;

#[derive(Clone, Copy)]
pub(crate) struct Locale<'a> {
    /// In seconds.
    pub now: f64,
    /// Private, so that an action cannot pass for another player.
    index: usize,
    pub me: &'a Player,
    pub health: f32,
    pub fall_damage: FallDamage,
    /// With the props that are at rest built in, and without any.
    pub graph: Graph<'a>,
    pub baked: Graph<'a>,
    pub scene: &'a Scene,
    /// Private, as it holds the health of whatever can be broken.
    cx: &'a Context<'a>,
}

impl<'a> Locale<'a> {
    pub fn of(cx: &'a Context<'a>) -> Self {
        let Context { now, index, me, health, fall_damage, graph, baked, world, .. } = *cx;
        Self { now, index, me, health, fall_damage, graph, baked, scene: &world.scene, cx }
    }

    pub fn index(&self) -> usize {
        self.index
    }

    pub fn underfoot(&self) -> Option<Spot> {
        self.cx.underfoot()
    }

    pub fn baked_underfoot(&self) -> Option<Spot> {
        self.cx.baked_underfoot()
    }

    /// The floor under a point that may be on a wall or in the air.
    pub fn floor_under(&self, point: Vec3) -> Option<Spot> {
        [24.0, 96.0].into_iter().find_map(|radius| self.baked.mesh.nearest(point, radius, -1000.0..24.0))
    }

    /// Whether a spot is fit to go to for no pressing reason.
    pub fn is_worth_a_visit(&self, reach: &Reach, spot: Spot) -> bool {
        /// With less health than this, a bot goes nowhere that takes a painful fall to get to or to leave.
        const AMPLE_HEALTH: f32 = 50.0;
        self.baked.is_fit_to_visit(spot)
            && (self.health >= AMPLE_HEALTH || reach.is_harmless_round_trip(spot.poly))
            && !self.is_to_be_shunned(spot.point)
    }

    /// Whether a hazard is on there, or bots have died or been trapped there.
    pub fn is_to_be_shunned(&self, feet: Vec3) -> bool {
        self.meets_a_hazard([feet; 2]) || self.cx.planner.lessons.costs.at(feet) > 0.0
    }

    /// Whether a straight run meets a hazard that is not in the bake, or machinery that crushes.
    pub fn meets_a_hazard(&self, leg: [Vec3; 2]) -> bool {
        harm_along(self.live_hazards(), &self.scene.bsp, self.graph.body.standing, leg) > 0.0
    }

    /// Whether a step or two along `leg` would run into a player whom the bot knows to be there.
    pub fn meets_a_player(&self, [from, to]: [Vec3; 2]) -> bool {
        let (half, way) = (self.me.hull().half_size(), (to - from).normalize_or_zero());
        let meets = |centre: Vec3| self.cx.others().any(|other| other.bounds.grown(half - 1.0).contains(centre));
        [16.0, 40.0, 64.0].into_iter().any(|distance| meets(self.me.origin + way * distance))
    }

    pub fn has_a_player_on_top(&self) -> bool {
        // To other players, a crouching body may be taller than its hull: in Counter-Strike, by 14 units.
        let (feet, half) = (self.me.feet(), self.me.body.standing.half_size());
        self.cx.others().map(|other| other.feet() - feet).any(|offset| {
            offset.truncate().abs().max_element() < half.x && (half.z - 2.0..half.z * 2.0).contains(&offset.z)
        })
    }

    pub fn boost_call_of(&self, climber: usize) -> Option<&BoostCall> {
        self.cx.planner.boost_calls.of(climber, self.now)
    }

    /// Whether the bot is on floor from which no route leads to the main part of the map.
    pub fn is_cut_off(&self, reach: &Reach) -> bool {
        self.baked_underfoot().is_some_and(|here| !reach.leads_to_the_largest_part(here.poly))
    }

    /// Whether a place has floor from which play goes on, and nothing to shun.
    pub fn is_safe_to_go_to(&self, reach: &Reach, feet: Vec3) -> bool {
        let spot = self.baked.mesh.nearest(feet, 48.0, -64.0..24.0).filter(|_| !self.is_to_be_shunned(feet));
        spot.zip(self.baked_underfoot()).is_some_and(|(spot, from)| {
            !self.baked.mesh.surface(spot.poly).terrain.contains(Terrain::HURTS)
                && reach.is_round_trip(from.poly, spot.poly)
        })
    }

    pub fn live_hazards(&self) -> &'a [Trigger] {
        self.cx.world.live_hazards(self.graph.map)
    }

    pub fn machinery(&self) -> &'a Machinery {
        self.cx.planner.machinery(&self.baked)
    }

    /// Whether a prop is on the move.
    pub fn is_moving(&self, owner: Owner) -> bool {
        self.cx.world.props.iter().any(|prop| prop.solid.owner == owner && prop.later.is_some())
    }

    pub fn is_facing(&self, point: Vec3) -> bool {
        self.me.view.forward().dot((point - self.me.eyes()).normalize_or_zero()) > 0.97
    }

    pub fn is_near_a_ledge(&self, navigator: &Navigator) -> bool {
        navigator.is_near_a_ledge(self.cx)
    }

    pub fn open_way_ahead(&self, navigator: &'a Navigator) -> impl Iterator<Item = Vec3> {
        navigator.open_way_ahead(self.cx)
    }
}
