//! Profiles: what each kind of body can do, and what it prefers.

use super::Kind;
use crate::map::{Game, Hull};
use crate::physics::{Body, MovementModel};
use crate::text::{TextError, TextFile};
use serde::Deserialize;
use std::collections::BTreeMap;

pub(super) const MAX_PROFILES: usize = 32;
pub(crate) const COUNTER_STRIKE_PROFILE: &str = "counter_strike";
pub(crate) const QUAKE_PROFILE: &str = "quake";

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ability {
    Crouch,
    LongJump,
    WallClimb,
    SafeFall,
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Profile {
    pub name: String,
    pub game: Game,
    pub hull: Hull,
    pub speed: Option<f32>,
    pub ladder_speed: Option<f32>,
    #[serde(default)]
    pub abilities: Vec<Ability>,
    #[serde(default)]
    pub forbidden: Vec<Kind>,
    #[serde(default)]
    pub costs: BTreeMap<Kind, f32>,
    pub melee: Option<String>,
}

impl Profile {
    pub fn can(&self, ability: Ability) -> bool {
        self.abilities.contains(&ability)
    }

    pub fn model(&self) -> MovementModel {
        if self.name.eq_ignore_ascii_case(COUNTER_STRIKE_PROFILE) {
            MovementModel::CounterStrike
        } else if self.name.eq_ignore_ascii_case(QUAKE_PROFILE) {
            MovementModel::Quake
        } else {
            MovementModel::HalfLife
        }
    }

    pub fn body(&self) -> Body {
        let crouched = match self.hull {
            Hull::Large if self.can(Ability::Crouch) => Hull::Standing,
            Hull::Standing if self.can(Ability::Crouch) => Hull::Crouched,
            hull => hull,
        };
        Body {
            standing: self.hull,
            crouched,
            speed: self.speed.unwrap_or(f32::INFINITY),
            ladder_speed: self.ladder_speed.unwrap_or(0.0),
            clings: self.can(Ability::WallClimb),
        }
    }

    /// How many times its duration a segment counts for, or `None` if it is forbidden.
    pub fn cost_factor(&self, kind: Kind) -> Option<f32> {
        (!self.forbidden.contains(&kind)).then(|| self.costs.get(&kind).copied().unwrap_or(1.0))
    }

    fn fault(&self) -> Option<&'static str> {
        let is_word = |text: &String| !text.is_empty() && text.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        if !is_word(&self.name) || !self.melee.iter().all(is_word) {
            Some("`name` and `melee` must be single words of letters, digits and `_`")
        } else if self.hull == Hull::Point {
            Some("`hull` must be \"standing\", \"crouched\" or \"large\"")
        } else if !self.speed.iter().chain(&self.ladder_speed).all(|speed| (30.0..=2000.0).contains(speed)) {
            Some("a speed must be from 30 to 2000")
        } else if !self.costs.values().all(|cost| (1.0..=1000.0).contains(cost)) {
            Some("a cost must be from 1 to 1000")
        } else {
            None
        }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Profiles(Vec<Profile>);

impl Profiles {
    pub const DEFAULT_TEXT: &str = include_str!("../../config/profiles.toml");

    pub fn parse(file: &TextFile) -> Result<Self, TextError> {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct Contents {
            profile: Vec<toml::Spanned<Profile>>,
        }
        let mut profiles: Vec<Profile> = Vec::new();
        for entry in file.toml::<Contents>()?.profile {
            let (start, profile) = (entry.span().start, entry.into_inner());
            let repeated = profiles.iter().any(|known| known.name.eq_ignore_ascii_case(&profile.name));
            let crowded = profiles.len() == MAX_PROFILES;
            match profile
                .fault()
                .or(repeated.then_some("this name is used twice"))
                .or(crowded.then_some("there are over 32 profiles"))
            {
                Some(cause) => return Err(file.fault_at(start, cause)),
                None => profiles.push(profile),
            }
        }
        Ok(Self(profiles))
    }

    pub fn of(&self, game: Game) -> Vec<Profile> {
        self.0.iter().filter(|it| it.game == game && it.model() != MovementModel::CounterStrike).cloned().collect()
    }

    /// Those that move by `model`, on a map of `game`. A file with none for Counter-Strike gets the built-in one.
    pub fn moving_by(&self, model: MovementModel, game: Game) -> Vec<Profile> {
        let own = |all: &Self| all.0.iter().find(|profile| profile.model() == model).cloned();
        match model {
            MovementModel::HalfLife | MovementModel::Quake => self.of(game),
            MovementModel::CounterStrike => own(self).or_else(|| own(&Self::default())).into_iter().collect(),
        }
    }

    pub fn named(&self, name: &str) -> Option<&Profile> {
        self.0.iter().find(|profile| profile.name.eq_ignore_ascii_case(name))
    }

    pub fn names(&self) -> Vec<&str> {
        self.0.iter().map(|profile| profile.name.as_str()).collect()
    }
}

impl Default for Profiles {
    fn default() -> Self {
        Self::parse(&TextFile::new("profiles.toml", Self::DEFAULT_TEXT)).expect("the built-in profiles are valid")
    }
}
