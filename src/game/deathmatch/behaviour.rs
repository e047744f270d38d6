//! What a bot can be doing.

use super::ordnance::Use;
use glam::Vec3;

#[derive(Debug, Clone, Copy, Default)]
pub(super) enum Behaviour {
    /// Between one thing and the next.
    #[default]
    Idle,
    /// Going to a site, by its number, and using one that is a charger.
    Collect(usize),
    Recharge {
        site: usize,
        since: f64,
    },
    /// Going to what a dead player dropped.
    Loot(Vec3),
    Roam(Vec3),
    /// Dodging about in front of an enemy, by its index.
    Fight(usize),
    Pursue {
        enemy: usize,
        place: Vec3,
    },
    Retreat(Vec3),
    /// Getting away from a place, with no path.
    Evade {
        from: Vec3,
        until: f64,
    },
    Use(Use),
}

impl Behaviour {
    pub fn name(&self) -> &'static str {
        use super::rulebook::Kind;
        match self {
            Self::Idle => "standing",
            Self::Collect(_) | Self::Loot(_) => "collecting",
            Self::Recharge { .. } => "recharging",
            Self::Roam(_) => "roaming",
            Self::Fight(_) => "fighting",
            Self::Pursue { .. } => "pursuing",
            Self::Retreat(_) => "retreating",
            Self::Evade { .. } => "evading",
            Self::Use(weapon) if weapon.is_detonation() => "detonating",
            Self::Use(weapon) if weapon.kind == Kind::Mine => "laying",
            Self::Use(_) => "throwing",
        }
    }
}

/// A behaviour, what or whom it concerns, and why it was taken up.
#[derive(Debug, Clone, Default)]
pub(super) struct Activity {
    pub behaviour: Behaviour,
    pub what: String,
    pub reason: &'static str,
}

impl std::fmt::Display for Activity {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "{}: {}", format!("{} {}", self.behaviour.name(), self.what).trim_end(), self.reason)
    }
}
