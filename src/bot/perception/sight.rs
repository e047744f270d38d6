//! What is on a bot's screen.

use crate::map::{Bounds, Hull, Optics, Owner, Scene};
use crate::physics::View;
use crate::world::{Exposure, PlayerState, Sightlines};
use glam::Vec3;

const PLAYER_RADIUS: f32 = 16.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Screen {
    Wide,
    Classic,
}

impl Screen {
    pub const NAMES: [(&str, Self); 2] = [("16:9", Self::Wide), ("4:3", Self::Classic)];

    fn aspect(self) -> f32 {
        match self {
            Self::Wide => 16.0 / 9.0,
            Self::Classic => 4.0 / 3.0,
        }
    }
}

pub struct Frustum {
    eyes: Vec3,
    /// The inward normals of the four planes that meet at the eyes.
    sides: [Vec3; 4],
}

impl Frustum {
    pub fn new(eyes: Vec3, view: View, field_of_view: f32, screen: Screen) -> Self {
        let half_height = (field_of_view / 2.0).to_radians().tan() * 3.0 / 4.0;
        let (forward, right) = (view.forward(), view.right());
        let up = right.cross(forward);
        let (across, along) = (forward * half_height * screen.aspect(), forward * half_height);
        Self { eyes, sides: [across + right, across - right, along + up, along - up].map(Vec3::normalize) }
    }

    /// Whether any of an upright cylinder is in view.
    pub fn holds_cylinder(&self, centre: Vec3, radius: f32, half_height: f32) -> bool {
        let offset = centre - self.eyes;
        self.sides.iter().all(|side| {
            let inside = side.dot(offset);
            inside >= 0.0 || inside + radius * side.truncate().length() + half_height * side.z.abs() >= 0.0
        })
    }
}

/// What shows of a player before its head does: round a corner, or under a wagon or a door.
#[derive(Debug, Clone, Copy)]
pub(super) enum Limb {
    LeftShoulder,
    RightShoulder,
    Shins,
}

/// A bot's eyes at one moment.
pub struct Sight<'a> {
    pub frustum: Frustum,
    pub optics: &'a Optics,
    pub scene: &'a Scene,
}

impl Sight<'_> {
    /// For something small, such as an item or a grenade.
    pub fn sees_point(&self, point: Vec3) -> bool {
        self.frustum.holds_cylinder(point, 0.0, 0.0)
            && self.optics.has_line_of_sight(self.scene, self.frustum.eyes, point)
    }
}

/// The same eyes, for looking at players.
pub(crate) struct Scrutiny<'a> {
    sight: &'a Sight<'a>,
    /// With the index of the bot's own player.
    shared: Option<(&'a Sightlines, usize)>,
    /// A bit for each player who is sure to be out of sight.
    hidden: u64,
}

impl<'a> Scrutiny<'a> {
    pub fn new(sight: &'a Sight, shared: Option<(&'a Sightlines, usize)>) -> Self {
        Self { sight, shared, hidden: shared.map_or(0, |(lines, viewer)| lines.hidden_from(viewer)) }
    }

    fn may_see(&self, index: usize, player: &PlayerState) -> bool {
        self.hidden >> (index % 64) & 1 == 0
            && player.is_drawn
            && self.sight.frustum.holds_cylinder(player.origin, PLAYER_RADIUS, player.half_size.z)
    }

    fn sees_part_of(&self, index: usize, point: Vec3) -> bool {
        let Sight { frustum, optics, scene } = self.sight;
        match self.shared.and_then(|(lines, viewer)| lines.occluder_between(viewer, index)) {
            Some(occluder) => optics.sees_past(occluder, scene, frustum.eyes, point),
            None => optics.has_line_of_sight(scene, frustum.eyes, point),
        }
    }

    /// The first of `parts` that is in sight.
    pub fn first_seen(&self, index: usize, player: &PlayerState, parts: &[Exposure]) -> Option<Exposure> {
        let is_in_sight = |part: &Exposure| self.sees_part_of(index, player.origin + player.offset_of(*part));
        self.may_see(index, player).then(|| parts.iter().copied().find(is_in_sight))?
    }

    /// The first of some limbs that is in sight, from the player's origin.
    pub(super) fn first_limb_seen(&self, index: usize, player: &PlayerState, limbs: &[Limb]) -> Option<Vec3> {
        const HALF_WIDTH: f32 = 12.0;
        if !self.may_see(index, player) {
            return None;
        }
        let across = Vec3::Z.cross(player.origin - self.sight.frustum.eyes).normalize_or_zero() * HALF_WIDTH;
        let mut offsets = limbs.iter().map(|limb| match limb {
            Limb::LeftShoulder => player.offset_of(Exposure::Chest) + across,
            Limb::RightShoulder => player.offset_of(Exposure::Chest) - across,
            Limb::Shins => Vec3::Z * player.half_size.z * -0.7,
        });
        offsets.find(|&offset| self.sees_part_of(index, player.origin + offset))
    }
}

/// Whether a line ends on a box, or on the ends that a long structure has beyond its box.
pub(crate) fn line_ends_on(scene: &Scene, eyes: Vec3, point: Vec3, bounds: Bounds) -> bool {
    const LONGEST_END: f32 = 32.0;
    let line = scene.trace(Hull::Point, eyes, point);
    bounds.distance(line.end) < if matches!(line.hit, Some(Owner::Prop(_))) { LONGEST_END } else { 2.0 }
}

/// The point of a box to look at, if nothing is in between.
pub(crate) fn visible_point(scene: &Scene, eyes: Vec3, bounds: Bounds) -> Option<Vec3> {
    let point = bounds.nearest_point(eyes.lerp(bounds.centre(), 0.9)).move_towards(bounds.centre(), 4.0);
    line_ends_on(scene, eyes, point, bounds).then_some(point)
}
