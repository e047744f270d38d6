//! The places that a map of Counter-Strike marks for its game.

use super::{Bounds, Brush, Bsp, Entity, Hull, Map, Place};
use glam::Vec3;

/// Of the terrorists, and of the counter-terrorists.
pub(crate) const SIDE_SPAWN_CLASSES: [&str; 2] = ["info_player_deathmatch", "info_player_start"];
/// How far a point entity's zone reaches, in units.
const ZONE_RADIUS: f32 = 256.0;
/// How near a player must come to a hostage or a gun, in units.
const TOUCH_RADIUS: f32 = 72.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum ObjectiveKind {
    BombSite,
    Hostage,
    RescueZone,
    SafetyZone,
    EscapeZone,
    BuyZone,
    /// A gun on the floor.
    Armoury,
}

impl ObjectiveKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::BombSite => "bomb site",
            Self::Hostage => "hostage",
            Self::RescueZone => "rescue zone",
            Self::SafetyZone => "VIP's safety zone",
            Self::EscapeZone => "escape zone",
            Self::BuyZone => "buy zone",
            Self::Armoury => "gun on the floor",
        }
    }

    fn of(class: &str) -> Option<Self> {
        Some(match class {
            "func_bomb_target" | "info_bomb_target" => Self::BombSite,
            "hostage_entity" | "monster_scientist" => Self::Hostage,
            "func_hostage_rescue" | "info_hostage_rescue" => Self::RescueZone,
            "func_vip_safetyzone" => Self::SafetyZone,
            "func_escapezone" => Self::EscapeZone,
            "func_buyzone" => Self::BuyZone,
            "armoury_entity" => Self::Armoury,
            _ => return None,
        })
    }
}

#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Objective {
    pub kind: ObjectiveKind,
    /// Its class, and its middle.
    pub place: Place,
    pub bounds: Bounds,
    /// With none, it is the ball within its bounds.
    brush: Option<Brush>,
}

impl Objective {
    fn new(kind: ObjectiveKind, entity: &Entity, bsp: &Bsp) -> Self {
        let brush = entity.model_in(bsp).map(|model| Brush::new(bsp, model, entity.origin(), Vec3::ZERO));
        let is_a_thing = matches!(kind, ObjectiveKind::Hostage | ObjectiveKind::Armoury);
        let ball = Bounds::around(entity.origin(), Vec3::splat(if is_a_thing { TOUCH_RADIUS } else { ZONE_RADIUS }));
        let bounds = brush.map_or(ball, |brush| brush.bounds);
        Self { kind, place: Place { class: entity.class().into(), origin: bounds.centre() }, bounds, brush }
    }

    /// Whether a standing player with its feet at a point is within it.
    pub fn holds(&self, bsp: &Bsp, feet: Vec3) -> bool {
        let centre = feet + Hull::Standing.lift();
        match &self.brush {
            Some(brush) => brush.holds(bsp, Hull::Standing, centre),
            None => centre.distance(self.place.origin) < self.bounds.size().x / 2.0,
        }
    }
}

impl Map {
    /// As the game takes them: a brush for a zone outranks points, and hostages with neither go to their rescuers' start.
    pub fn objectives(&self) -> Vec<Objective> {
        let objective = |entity| Some(Objective::new(ObjectiveKind::of(Entity::class(entity))?, entity, &self.bsp));
        let mut all: Vec<Objective> = self.entities.iter().filter_map(objective).collect();
        for kind in [ObjectiveKind::BombSite, ObjectiveKind::RescueZone] {
            if all.iter().any(|it| it.kind == kind && it.brush.is_some()) {
                all.retain(|it| it.kind != kind || it.brush.is_some());
            }
        }
        let has = |kind| all.iter().any(|it| it.kind == kind);
        if has(ObjectiveKind::Hostage) && !has(ObjectiveKind::RescueZone) {
            let start = self.entities.iter().find(|entity| entity.class() == SIDE_SPAWN_CLASSES[1]);
            all.extend(start.map(|start| Objective::new(ObjectiveKind::RescueZone, start, &self.bsp)));
        }
        all
    }

    /// Whether it has an entity that only Counter-Strike knows.
    pub fn is_for_counter_strike(&self) -> bool {
        self.entities.iter().any(|it| it.class() != "monster_scientist" && ObjectiveKind::of(it.class()).is_some())
    }
}
