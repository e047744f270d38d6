//! What a bot is given for one tick of movement, and where that puts it on the mesh.

use super::detour_memory::DetourSearch;
use super::world::{Neighbour, World};
use crate::movement::{feelers::feel, intent::offset_to};
use crate::nav::{Graph, Planner, RoutePenalties, Spot, Traveller};
use crate::physics::{FallDamage, Player};
use glam::Vec3;
use smallvec::SmallVec;

/// Mesh further than this from the feet is not underfoot, in units.
pub const ON_MESH_REACH: f32 = 50.0;
/// The bots of one frame search this many polygons between them, and go on with that on their next ticks.
const SEARCH_BUDGET_POLYGONS: usize = 400;

pub struct Context<'a> {
    /// With the props that are at rest built in, and without any.
    pub graph: Graph<'a>,
    pub baked: Graph<'a>,
    pub detours: &'a mut DetourSearch,
    pub world: &'a World,
    pub planner: &'a mut Planner,
    pub random: &'a mut fastrand::Rng,
    pub me: &'a Player,
    /// The bot's own index in the crowd.
    pub index: usize,
    pub health: f32,
    pub fall_damage: FallDamage,
    /// In seconds. It never runs backwards.
    pub now: f64,
}

impl<'a> Context<'a> {
    pub(crate) fn polygons_to_spare(&self) -> usize {
        SEARCH_BUDGET_POLYGONS.saturating_sub(self.world.polygons_searched)
    }

    pub fn traveller<'b>(&self, penalties: &'b RoutePenalties) -> Traveller<'b>
    where
        'a: 'b,
    {
        Traveller {
            health: self.health,
            fall_damage: self.fall_damage,
            has_long_jump: self.me.has_long_jump,
            poses: &self.world.poses,
            unlocked: &self.world.unlocked,
            grudges: Some(penalties),
        }
    }

    /// Everyone in the crowd but this bot.
    pub(crate) fn others(&self) -> impl Iterator<Item = &'a Neighbour> + Clone + use<'a> {
        let index = self.index;
        self.world.crowd.iter().filter(move |other| other.index != index)
    }

    /// How high a jump takes the feet, if they are drawn up in the air.
    pub(crate) fn tucked_jump_height(&self) -> f32 {
        self.graph.rules.jump_height() + self.me.body.tuck()
    }

    /// Where the bot is on the mesh as it was baked, which is what `Reach` knows.
    pub fn baked_underfoot(&self) -> Option<Spot> {
        self.baked.mesh.find_again(self.underfoot()?, 8.0)
    }

    /// The mesh under the bot's feet, or just beside them with nothing in between.
    pub fn underfoot(&self) -> Option<Spot> {
        let (me, feet) = (self.me, self.me.feet());
        let rise = if me.is_swimming() { -96.0..96.0 } else { -64.0..self.graph.rules.step_size + 2.0 };
        if let Some(spot) =
            self.graph.mesh.nearest(feet, 1.0, rise.clone()).filter(|spot| (spot.point.z - feet.z).abs() < 10.0)
        {
            return Some(spot);
        }
        let mut spots: SmallVec<[Spot; 32]> = self.graph.mesh.spots_near(feet, ON_MESH_REACH, rise).collect();
        let distance = |spot: &Spot| ((spot.point - feet) * Vec3::new(1.0, 1.0, 1.5)).length();
        spots.sort_unstable_by(|a, b| distance(a).total_cmp(&distance(b)));
        spots.into_iter().find(|spot| {
            let offset = offset_to(me, spot.point);
            let way = feel(&self.world.scene, me.body.crouched, feet, offset, self.graph.rules.step_size);
            (1.0 - way.fraction) * offset.length() < 8.0
        })
    }
}
