//! One command's worth of movement, in the order that the game applies the rules.

use super::{Buttons, Command, Fatigue, LONG_JUMP_LIFT, LONG_JUMP_SPEED, MovementModel, Player, Rules};
use crate::map::{Owner, Scene, Trace};
use glam::Vec3;

/// A player rising faster than this is never on the ground, in units a second.
const LIFT_OFF_SPEED: f32 = 180.0;
/// Ground this close below holds the player, in units.
pub const GROUND_SNAP: f32 = 2.0;
const MAX_VELOCITY: f32 = 2000.0;

/// What happened during one command.
#[derive(Debug, Clone, Default)]
pub struct Contacts {
    /// The entities that the player ran into or stood on.
    pub touched: Vec<Owner>,
    /// The downward speed of a landing on dry ground; otherwise zero.
    pub landing_speed: f32,
    pub teleported: bool,
    pub damage_per_second: f32,
}

pub(super) struct Step<'a> {
    pub model: MovementModel,
    pub player: &'a mut Player,
    pub fatigue: &'a mut Fatigue,
    pub rules: &'a Rules,
    pub scene: &'a Scene,
    pub command: Command,
    pub seconds: f32,
    pub top_speed: f32,
    pub contacts: Contacts,
}

/// Moves a living player of Half-Life by one command, and applies the triggers that it ends up in.
pub fn advance(player: &mut Player, command: &Command, rules: &Rules, scene: &Scene) -> Contacts {
    MovementModel::HalfLife.advance((player, &mut Fatigue::default()), command, rules, scene)
}

impl MovementModel {
    /// As [`advance`], for a player of any game.
    pub fn advance(
        self,
        (player, fatigue): (&mut Player, &mut Fatigue),
        command: &Command,
        rules: &Rules,
        scene: &Scene,
    ) -> Contacts {
        let is_slowed_by_use = self == Self::HalfLife && player.on_ground() && command.buttons.contains(Buttons::USE);
        let top_speed = player.body.top_speed(rules) / if is_slowed_by_use { 3.0 } else { 1.0 };
        let command = Command { movement: command.movement.clamp_length_max(top_speed), ..*command };
        let (seconds, contacts) = (f32::from(command.msec) / 1000.0, Contacts::default());
        player.view = command.view;
        fatigue.rest(command.msec);
        let mut step = Step { model: self, player, fatigue, rules, scene, command, seconds, top_speed, contacts };
        step.renew_base_velocity();
        step.run();
        step.player.old_buttons = command.buttons;
        step.touch_triggers();
        step.contacts
    }
}

impl Step<'_> {
    pub fn held(&self, button: Buttons) -> bool {
        self.command.buttons.contains(button)
    }

    pub fn just_pressed(&self, button: Buttons) -> bool {
        self.held(button) && !self.player.old_buttons.contains(button)
    }

    pub fn sweep(&self, start: Vec3, end: Vec3) -> Trace {
        self.scene.trace(self.player.hull(), start, end)
    }

    pub fn touch(&mut self, trace: &Trace) {
        self.contacts.touched.extend(trace.hit.filter(|&owner| owner != Owner::Fixed));
    }

    fn run(&mut self) {
        self.player.crouch_timer_ms = self.player.crouch_timer_ms.saturating_sub(self.command.msec.into());
        if !self.come_free() {
            return self.crouch();
        }
        self.find_ground();
        if !self.player.on_ground() {
            self.player.fall_speed = -self.player.velocity.z;
        }
        let climbs = self.player.body.ladder_speed > 0.0;
        let ladder = self.scene.ladder_at(self.player.hull(), self.player.origin).filter(|_| climbs);
        self.crouch();
        self.player.on_ladder = ladder.is_some_and(|ladder| self.hold_ladder(ladder));
        if self.player.on_ladder {
            let carried = self.player.base_velocity;
            self.player.velocity += carried;
            self.slide();
            self.player.velocity -= carried;
            return;
        }
        self.player.clinging = self.finds_a_hold();
        if !self.player.is_swimming() {
            self.fall_half_a_step();
            self.player.velocity.z += std::mem::take(&mut self.player.base_velocity.z) * self.seconds;
        }
        if self.player.water_jump.is_some() {
            self.climb_out_of_water();
        } else if self.player.is_swimming() {
            self.swim();
        } else {
            if ladder.is_none() && self.player.on_ground() && self.just_pressed(Buttons::JUMP) {
                self.jump();
            }
            self.move_on_land();
        }
    }

    /// A body inside another player cannot move, but jumping or crouching lifts it out if there is room close by.
    fn come_free(&mut self) -> bool {
        const SHIFTS: [f32; 3] = [-8.0, 0.0, 8.0];
        const RISES: [f32; 5] = [0.0, 18.0, 36.0, 54.0, 72.0];
        let (scene, hull, origin) = (self.scene, self.player.hull(), self.player.origin);
        let mut players = scene.solids.iter().filter(|solid| matches!(solid.owner, Owner::Player(_)));
        if !players.any(|solid| solid.holds(&scene.bsp, hull, origin)) {
            return true;
        }
        let struggles = self.command.buttons.intersects(Buttons::JUMP | Buttons::DUCK | Buttons::ATTACK);
        let places = RISES.map(|z| SHIFTS.map(|x| SHIFTS.map(|y| origin + Vec3::new(x, y, z))));
        let free = places.into_iter().flatten().flatten().find(|&place| struggles && scene.fits(hull, place));
        self.player.origin = free.unwrap_or(origin);
        free.is_some()
    }

    fn move_on_land(&mut self) {
        if self.player.on_ground() || self.player.clinging {
            self.walk();
        } else {
            self.fly();
        }
        self.find_ground();
        let limit = Vec3::splat(MAX_VELOCITY);
        self.player.velocity = (self.player.velocity - self.player.base_velocity).clamp(-limit, limit);
        if !self.player.is_swimming() {
            self.fall_half_a_step();
        }
        if self.player.on_ground() {
            if !self.player.clinging {
                self.player.velocity.z = 0.0;
            }
            let fall_speed = std::mem::take(&mut self.player.fall_speed);
            self.contacts.landing_speed = if self.player.water_level == 0 { fall_speed } else { 0.0 };
        }
    }

    /// Gravity acts in two halves, before and after the move.
    fn fall_half_a_step(&mut self) {
        if self.player.water_jump.is_none() && !self.player.clinging {
            self.player.velocity.z -= self.rules.gravity * self.seconds / 2.0;
        }
    }

    pub fn find_ground(&mut self) {
        self.measure_water();
        self.player.ground = None;
        if self.player.velocity.z > LIFT_OFF_SPEED {
            return;
        }
        let below = self.sweep(self.player.origin, self.player.origin - Vec3::Z * GROUND_SNAP);
        self.touch(&below);
        if below.hit_floor() {
            self.player.ground = below.hit;
            self.player.water_jump = None;
            if !self.player.is_swimming() && !self.player.clinging {
                self.player.origin = below.end;
            }
        }
    }

    fn jump(&mut self) {
        const LONG_JUMP_MIN_SPEED: f32 = 50.0;
        let (limit, cut_to) = self.model.hop_cap();
        let ducks = self.held(Buttons::DUCK) && self.player.crouch_timer_ms > 0;
        let player = &mut *self.player;
        (player.ground, player.clinging) = (None, false);
        if player.velocity.length() > limit * self.top_speed {
            player.velocity = player.velocity.normalize() * cut_to * self.top_speed;
        }
        player.velocity = if player.has_long_jump && ducks && player.velocity.length() > LONG_JUMP_MIN_SPEED {
            (player.view.forward() * LONG_JUMP_SPEED).with_z(LONG_JUMP_LIFT)
        } else {
            player.velocity.with_z(self.model.jump_speed())
        };
        if self.model == MovementModel::CounterStrike {
            player.velocity.z *= std::mem::replace(self.fatigue, Fatigue::AFTER_A_JUMP).vigour();
        }
        self.fall_half_a_step();
    }

    /// A skulk holds on to anything that lies within a few units, diagonally above it.
    fn finds_a_hold(&self) -> bool {
        const REACH: f32 = 6.5;
        let lets_go = self.held(Buttons::DUCK) || self.player.old_buttons.contains(Buttons::JUMP);
        let origin = self.player.origin;
        self.player.body.clings
            && !lets_go
            && !self.player.is_swimming()
            && [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)]
                .into_iter()
                .any(|(x, y)| !self.sweep(origin, origin + Vec3::new(x, y, 1.0) * REACH).is_clear())
    }
}
