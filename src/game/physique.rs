//! How a mod's players move, where neither their profile nor the server's cvars say so.

use crate::nav::{Ability, Profile, QUAKE_PROFILE};
use crate::physics::Rules;
use crate::text::{Objection, number_within, one_of, parse_switch};

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Physique {
    /// In units a second.
    speed: Option<f32>,
    /// What the game uses in place of `sv_airaccelerate`.
    air_accelerate: Option<f32>,
    never_crouches: bool,
    ignores_ladders: bool,
    jumps_as_in_quake: bool,
}

impl Physique {
    pub const KEYS: [&str; 5] = ["speed", "air_accelerate", "crouch", "ladders", "jump"];

    pub fn set(&mut self, key: &str, value: &str) -> Result<(), Objection> {
        let switch = || parse_switch(value).ok_or("1 or 0".to_string());
        match key {
            "speed" => self.speed = Some(number_within(value, 30.0..=2000.0)?),
            "air_accelerate" => self.air_accelerate = Some(number_within(value, 0.0..=1000.0)?),
            "crouch" => self.never_crouches = !switch()?,
            "ladders" => self.ignores_ladders = !switch()?,
            "jump" => self.jumps_as_in_quake = one_of(value, &[("half-life", false), ("quake", true)])?,
            _ => return Err(Objection::Because(format!("[game] has no `{key}`"))),
        }
        Ok(())
    }

    /// What a map is to be baked for.
    pub fn amend(&self, mut profiles: Vec<Profile>, rules: Rules) -> (Vec<Profile>, Rules) {
        for profile in &mut profiles {
            profile.speed = self.speed.or(profile.speed);
            profile.ladder_speed = profile.ladder_speed.filter(|_| !self.ignores_ladders);
            // A long jump begins with a crouch.
            let needs_a_crouch = |ability: &Ability| matches!(ability, Ability::Crouch | Ability::LongJump);
            profile.abilities.retain(|ability| !(self.never_crouches && needs_a_crouch(ability)));
        }
        if let Some(first) = profiles.first_mut().filter(|_| self.jumps_as_in_quake) {
            first.name = QUAKE_PROFILE.into();
        }
        (profiles, Rules { air_accelerate: self.air_accelerate.unwrap_or(rules.air_accelerate), ..rules })
    }
}
