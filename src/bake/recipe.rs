//! Everything besides the map that a bake depends on.

use crate::map::{Game, Map};
use crate::nav::{Annotations, Profile, Profiles};
use crate::physics::{MovementModel, Rules};
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// Raise this when the bake, the traversals or the physics change, so that stored bakes are made again.
const BAKE_REVISION: u32 = 5;
/// In units a second.
const MAX_SPEED: f32 = 2000.0;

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

/// Each rule with its cvar, and the least and the most that can be baked for.
fn ranges(rules: &mut Rules) -> [(&'static str, &mut f32, f32, f32); 8] {
    [
        ("sv_gravity", &mut rules.gravity, 50.0, 8000.0),
        ("sv_maxspeed", &mut rules.max_speed, 30.0, MAX_SPEED),
        ("sv_stepsize", &mut rules.step_size, 2.0, 30.0),
        ("sv_accelerate", &mut rules.accelerate, 1.0, 10_000.0),
        ("sv_airaccelerate", &mut rules.air_accelerate, 0.0, 1e6),
        ("sv_friction", &mut rules.friction, 0.0, 50.0),
        ("edgefriction", &mut rules.edge_friction, 0.0, 50.0),
        ("sv_stopspeed", &mut rules.stop_speed, 0.0, 2000.0),
    ]
}

/// A cap that no profile reaches makes no difference, so it must not make a bake stale.
fn reachable_speed(rules: &Rules, profiles: &[Profile]) -> Result<f32, RecipeError> {
    let fastest = profiles.iter().map(|profile| profile.body().speed).reduce(f32::max);
    Ok(rules.max_speed.min(fastest.ok_or(RecipeError::NoProfile)?))
}

impl Recipe {
    pub fn new(game: Game, rules: Rules, profiles: &Profiles, annotations: Annotations) -> Result<Self, RecipeError> {
        Self::for_profiles(profiles.of(game), rules, annotations)
    }

    /// The profiles are those of one game.
    pub fn for_profiles(profiles: Vec<Profile>, rules: Rules, annotations: Annotations) -> Result<Self, RecipeError> {
        let mut rules = profiles.first().ok_or(RecipeError::NoProfile)?.model().enforce(rules);
        rules.max_speed = reachable_speed(&rules, &profiles)?;
        for (name, &mut value, min, max) in ranges(&mut rules) {
            if !(min..=max).contains(&value) {
                return Err(RecipeError::Rule { name, value, min, max });
            }
        }
        Ok(Self { rules, profiles, annotations })
    }

    /// For the nearest rules that are safe to bake for, with a clause on each that had to change.
    pub(crate) fn nearest(
        profiles: Vec<Profile>,
        mut rules: Rules,
        annotations: Annotations,
    ) -> Result<(Self, Vec<String>), RecipeError> {
        let mut asked = rules;
        let speed = reachable_speed(&rules, &profiles)?;
        // Such a cap is lifted so that a plugin can set each player's own. Jumps that were proved at the top of the
        // range would be beyond those players.
        rules.max_speed = if speed > MAX_SPEED { Rules::default().max_speed } else { speed };
        asked.max_speed = speed;
        let mut changes = Vec::new();
        for ((name, value, min, max), (_, &mut asked, ..)) in ranges(&mut rules).into_iter().zip(ranges(&mut asked)) {
            *value = value.clamp(min, max);
            if *value != asked {
                changes.push(format!("{name} were {value} (it is {asked}, and the range is {min} to {max})"));
            }
        }
        Ok((Self::for_profiles(profiles, rules, annotations)?, changes))
    }

    pub fn model(&self) -> MovementModel {
        self.profiles.first().map_or(MovementModel::HalfLife, Profile::model)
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
