//! Everything besides the map that a bake depends on.

use crate::map::{Game, Map};
use crate::nav::{Annotations, Profile, Profiles};
use crate::physics::Rules;
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// Raise this when the bake, the traversals or the physics change, so that stored bakes are made again.
const BAKE_REVISION: u32 = 3;

#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum RecipeError {
    #[error("{name} is {value}, and a map can be baked only for values from {min} to {max}")]
    Rule { name: &'static str, value: f32, min: f32, max: f32 },
    #[error("profiles.toml has no profile for this game")]
    NoProfile,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Recipe {
    pub rules: Rules,
    /// Those of one game.
    pub profiles: Vec<Profile>,
    pub annotations: Annotations,
}

impl Recipe {
    pub fn new(
        game: Game,
        mut rules: Rules,
        profiles: &Profiles,
        annotations: Annotations,
    ) -> Result<Self, RecipeError> {
        let profiles = profiles.of(game);
        // A cap that no profile reaches makes no difference, so it must not make a bake stale.
        let fastest =
            profiles.iter().map(|profile| profile.body().speed).reduce(f32::max).ok_or(RecipeError::NoProfile)?;
        rules.max_speed = rules.max_speed.min(fastest);
        let limits = [
            ("sv_gravity", rules.gravity, 50.0, 8000.0),
            ("sv_maxspeed", rules.max_speed, 30.0, 2000.0),
            ("sv_stepsize", rules.step_size, 2.0, 30.0),
            ("sv_accelerate", rules.accelerate, 1.0, 10_000.0),
            ("sv_airaccelerate", rules.air_accelerate, 0.0, 1e6),
            ("sv_friction", rules.friction, 0.0, 50.0),
            ("edgefriction", rules.edge_friction, 0.0, 50.0),
            ("sv_stopspeed", rules.stop_speed, 0.0, 2000.0),
        ];
        match limits.into_iter().find(|&(_, value, min, max)| !(min..=max).contains(&value)) {
            Some((name, value, min, max)) => Err(RecipeError::Rule { name, value, min, max }),
            None => Ok(Self { rules, profiles, annotations }),
        }
    }

    /// What a server of the game has unless its operator says otherwise.
    pub fn default_rules(game: Game) -> Rules {
        match game {
            Game::Deathmatch => Rules::default(),
            Game::NaturalSelection => Rules { max_speed: 4000.0, ..Rules::default() },
        }
    }

    /// The game's usual rules, the built-in profiles and no annotations.
    pub fn standard(game: Game) -> Self {
        Self::new(game, Self::default_rules(game), &Profiles::default(), Annotations::default())
            .expect("the defaults are valid")
    }

    /// A bake is current for as long as this stays the same.
    pub fn key(&self, map: &Map) -> u64 {
        xxh3_64_with_seed(format!("{BAKE_REVISION} {self:?}").as_bytes(), map.fingerprint)
    }
}
