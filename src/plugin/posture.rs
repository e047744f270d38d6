//! What a bot's last decision took its body to be. While that holds, only its place and its speed need reading again.

use super::senses::vector;
use crate::physics::{Buttons, Player, Rules, View};
use glam::Vec3;
use metamod_ffi::abi::EntVars;

/// A body that is further than this from where it was has been put there, in units.
const LONGEST_WAY: f32 = 96.0;

/// The fields in which any change calls for a new decision.
#[derive(PartialEq)]
struct Condition {
    states: [i32; 7],
    amounts: [f32; 4],
    base_velocity: [f32; 3],
    ground: usize,
}

impl Condition {
    fn of(vars: &EntVars) -> Self {
        Self {
            states: [
                vars.flags,
                vars.movetype,
                vars.waterlevel,
                vars.fixangle,
                vars.in_duck,
                vars.weapons,
                vars.iuser[2],
            ],
            amounts: [vars.health, vars.maxspeed, vars.gravity, vars.friction],
            base_velocity: vars.basevelocity,
            ground: vars.groundentity.addr(),
        }
    }
}

pub(super) struct Posture {
    condition: Condition,
    /// The engine's, which is not always the body's centre.
    origin: Vec3,
    me: Player,
    pub rules: Rules,
}

impl Posture {
    pub fn new(vars: &EntVars, me: Player, rules: Rules) -> Self {
        Self { condition: Condition::of(vars), origin: vector(vars.origin), me, rules }
    }

    /// `None` if the body has done more than move on.
    pub fn body_now(&self, vars: &EntVars, view: View) -> Option<Player> {
        let way = vector(vars.origin) - self.origin;
        (self.condition == Condition::of(vars) && way.length_squared() < LONGEST_WAY.powi(2)).then(|| Player {
            origin: self.me.origin + way,
            velocity: vector(vars.velocity),
            view,
            old_buttons: Buttons::from_bits_truncate(vars.oldbuttons as u16),
            ..self.me
        })
    }
}
