//! A player's body, as it really is.

use super::Appearance;
use crate::map::Bounds;
use glam::Vec3;

/// The game's field of view is the width of a 4:3 screen, in degrees. A wider screen shows more at the sides.
pub const USUAL_FIELD_OF_VIEW: f32 = 90.0;

/// The most of a player that can be seen.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Exposure {
    Chest,
    Head,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Embodiment {
    Walking,
    /// In the game, with a body that cannot move and that others must walk round.
    Rooted,
    /// In the game with no body, as when it commands or has been swallowed.
    Bodiless,
    /// Dead, spectating or in a ready room.
    #[default]
    Absent,
}

/// What a game makes of a player's user fields.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct BodyState {
    pub embodiment: Embodiment,
    /// The name of its navigation profile, in a game that has several.
    pub profile: Option<&'static str>,
    pub is_clinging: bool,
    /// Whether it is faster hopping than running.
    pub hops: bool,
    pub is_camouflaged: bool,
    /// In degrees, if it is not the usual one.
    pub field_of_view: Option<f32>,
    /// How far above its origin it is best hit, in units, if it has no head to aim at.
    pub aim_height: Option<f32>,
    pub appearance: Appearance,
}

#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct PlayerState {
    /// Players with the same number are team-mates. `None` is against everyone.
    pub team: Option<usize>,
    pub body: BodyState,
    pub is_drawn: bool,
    /// Marked as no target, or unable to take damage.
    pub is_protected: bool,
    /// The centre of the body.
    pub origin: Vec3,
    pub velocity: Vec3,
    pub half_size: Vec3,
    /// Which way the body is turned, on the level.
    pub facing: Vec3,
    pub is_airborne: bool,
    /// A bit for each, by its id.
    pub weapons: u32,
}

impl PlayerState {
    /// Everyone is told of a death, so this is no secret.
    pub fn is_playing(&self) -> bool {
        self.body.embodiment == Embodiment::Walking
    }

    /// From the centre of the body.
    pub fn offset_of(&self, part: Exposure) -> Vec3 {
        let share = match part {
            Exposure::Chest => 0.4,
            Exposure::Head => 0.75,
        };
        Vec3::Z * self.half_size.z * share
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::around(self.origin, self.half_size)
    }

    pub fn is_ally_of(&self, other: &Self) -> bool {
        self.team.is_some() && self.team == other.team
    }
}
