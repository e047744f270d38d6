//! The first guess at how a prop resists, before anyone has shoved it.

use crate::map::{Map, Resistance};
use glam::Vec3;
use metamod_ffi::abi::{EntVars, movetype};

/// A pushable with a lower top speed is heavy, in units a second.
const LIGHT_SPEED: f32 = 100.0;
/// A pushable this near to where the map puts one of its model is that one, in units.
const SPAWN_RADIUS: f32 = 16.0;

/// It is kept for as long as the entity lives.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::plugin) enum PropLabel {
    /// The map gives it so much friction that it only creeps.
    HeavyPushable,
    /// The map gives it little friction, or says nothing of it.
    Pushable,
    /// A hostage or the like, which steps aside for its friends, and must never be struck.
    Follower,
    Unpushable,
}

fn is_pushable(vars: &EntVars) -> bool {
    vars.movetype == movetype::PUSH_STEP
}

/// The game moves a pushable's `friction` into its private data when it spawns, so that is read from the entity's own
/// entry in the map. Entries may share a model, and a plugin's pushable has none.
pub(in crate::plugin) fn label_at_first_sight(map: &Map, vars: &EntVars, model: Option<usize>) -> PropLabel {
    if !is_pushable(vars) {
        return PropLabel::Unpushable;
    }
    let offset = |entry: &crate::map::Entity| entry.origin() - Vec3::from(vars.origin);
    let entries = map.entities.iter().filter(|entry| {
        entry.class() == "func_pushable"
            && entry.brush_model() == model
            && offset(entry).truncate().length() < SPAWN_RADIUS
    });
    match entries.min_by(|a, b| offset(a).length().total_cmp(&offset(b).length())) {
        Some(entry) if 400.0 - entry.number("friction") < LIGHT_SPEED => PropLabel::HeavyPushable,
        _ => PropLabel::Pushable,
    }
}

impl PropLabel {
    /// A heavy pushable that is seen to slide fast was mislabelled.
    pub fn corrected_by(self, vars: &EntVars) -> Self {
        let slides = Vec3::from(vars.velocity).truncate().length() >= LIGHT_SPEED;
        if self == Self::HeavyPushable && slides { Self::Pushable } else { self }
    }

    pub fn resistance(self, vars: &EntVars) -> Resistance {
        match self {
            Self::Pushable | Self::Follower => Resistance::Light,
            Self::HeavyPushable if vars.takedamage != 0.0 => Resistance::Breakable,
            _ => Resistance::Heavy,
        }
    }
}
