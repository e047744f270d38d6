//! The state that movement reads and writes.

use crate::map::{Hull, Owner};
use glam::{Vec2, Vec3};

/// The server's movement cvars.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Rules {
    pub gravity: f32,
    pub max_speed: f32,
    pub step_size: f32,
    pub accelerate: f32,
    pub air_accelerate: f32,
    pub friction: f32,
    pub edge_friction: f32,
    pub stop_speed: f32,
}

impl Rules {
    /// How high a jump lifts the feet, without tucking.
    pub fn jump_height(&self) -> f32 {
        super::JUMP_SPEED.powi(2) / (2.0 * self.gravity)
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            gravity: 800.0,
            max_speed: 320.0,
            step_size: 18.0,
            accelerate: 10.0,
            air_accelerate: 10.0,
            friction: 4.0,
            edge_friction: 2.0,
            stop_speed: 100.0,
        }
    }
}

/// What kind of creature moves.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Body {
    pub standing: Hull,
    /// The same as `standing` for one that cannot crouch.
    pub crouched: Hull,
    /// In units a second. The server's `sv_maxspeed` caps it.
    pub speed: f32,
    /// Zero for one that ignores ladders.
    pub ladder_speed: f32,
    /// Whether it sticks to walls and ceilings unless it holds the crouch button, as the skulk does.
    pub clings: bool,
}

impl Body {
    pub const HUMAN: Self = Self {
        standing: Hull::Standing,
        crouched: Hull::Crouched,
        speed: f32::INFINITY,
        ladder_speed: 200.0,
        clings: false,
    };

    pub fn top_speed(&self, rules: &Rules) -> f32 {
        self.speed.min(rules.max_speed)
    }

    /// How much higher the feet are after crouching in the air.
    pub fn tuck(&self) -> f32 {
        self.standing.half_size().z - self.crouched.half_size().z
    }
}

bitflags::bitflags! {
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
    pub struct Buttons: u16 {
        const ATTACK = 1;
        const JUMP = 1 << 1;
        const DUCK = 1 << 2;
        const FORWARD = 1 << 3;
        const BACK = 1 << 4;
        const USE = 1 << 5;
        const LEFT = 1 << 9;
        const RIGHT = 1 << 10;
    }
}

impl Buttons {
    /// 1 or -1 for whichever of two opposite keys is held, and 0 for both or neither.
    pub(crate) fn axis(self, plus: Self, minus: Self) -> f32 {
        f32::from(i8::from(self.contains(plus)) - i8::from(self.contains(minus)))
    }
}

/// The button of a weapon's second fire.
pub const SECOND_FIRE: Buttons = Buttons::from_bits_retain(1 << 11);

/// View angles in degrees. A positive pitch looks down.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct View {
    pub pitch: f32,
    pub yaw: f32,
}

fn wrapped(degrees: f32) -> f32 {
    degrees - (degrees / 360.0).round() * 360.0
}

impl View {
    /// As far up or down as a player can look.
    pub const MAX_PITCH: f32 = 89.0;

    pub fn along(direction: Vec3) -> Self {
        Self {
            pitch: -direction.z.atan2(direction.truncate().length()).to_degrees(),
            yaw: direction.y.atan2(direction.x).to_degrees(),
        }
    }

    /// The pitch and the yaw of the shortest turn to a direction, in degrees.
    pub(crate) fn turn_towards(self, direction: Vec3) -> glam::Vec2 {
        let wanted = Self::along(direction);
        glam::Vec2::new(wanted.pitch - self.pitch, wrapped(wanted.yaw - self.yaw))
    }

    pub(crate) fn turned_by(self, turn: glam::Vec2) -> Self {
        Self { pitch: (self.pitch + turn.x).clamp(-Self::MAX_PITCH, Self::MAX_PITCH), yaw: wrapped(self.yaw + turn.y) }
    }

    pub fn flat_forward(self) -> Vec3 {
        Vec2::from_angle(self.yaw.to_radians()).extend(0.0)
    }

    pub fn forward(self) -> Vec3 {
        let (down, level) = self.pitch.to_radians().sin_cos();
        self.flat_forward() * level - Vec3::Z * down
    }

    pub fn right(self) -> Vec3 {
        self.flat_forward().cross(Vec3::Z)
    }
}

/// One user command.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Command {
    pub view: View,
    /// Forward, right and up, in units a second.
    pub movement: Vec3,
    pub buttons: Buttons,
    pub msec: u8,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Player {
    pub body: Body,
    /// The centre of the hull.
    pub origin: Vec3,
    pub velocity: Vec3,
    /// What conveyors and push triggers add.
    pub base_velocity: Vec3,
    /// Whether a push trigger renewed `base_velocity` in the last command.
    pub pushed: bool,
    pub view: View,
    pub ground: Option<Owner>,
    pub crouched: bool,
    /// On the way down; the hull shrinks only at the end.
    pub crouching: bool,
    /// Counts down from 1,000 after the crouch button is pressed.
    pub crouch_timer_ms: u32,
    pub old_buttons: Buttons,
    /// 0 dry, 1 feet, 2 waist, 3 eyes.
    pub water_level: u8,
    /// While climbing out of water: the milliseconds left, and the horizontal velocity that is held.
    pub water_jump: Option<(u32, Vec3)>,
    pub on_ladder: bool,
    pub clinging: bool,
    /// Above the origin, in a game whose bodies have eyes of their own.
    pub eye_height: Option<f32>,
    pub fall_speed: f32,
    pub has_long_jump: bool,
}

impl Player {
    /// Standing still, with the feet at `feet`.
    pub fn new(body: Body, feet: Vec3) -> Self {
        Self {
            body,
            origin: feet + body.standing.lift(),
            velocity: Vec3::ZERO,
            base_velocity: Vec3::ZERO,
            pushed: false,
            view: View::default(),
            ground: None,
            crouched: false,
            crouching: false,
            crouch_timer_ms: 0,
            old_buttons: Buttons::empty(),
            water_level: 0,
            water_jump: None,
            on_ladder: false,
            clinging: false,
            eye_height: None,
            fall_speed: 0.0,
            has_long_jump: false,
        }
    }

    pub fn hull(&self) -> Hull {
        if self.crouched { self.body.crouched } else { self.body.standing }
    }

    pub fn feet(&self) -> Vec3 {
        self.origin - self.hull().lift()
    }

    pub fn eyes(&self) -> Vec3 {
        self.origin + Vec3::Z * self.eye_height.unwrap_or(if self.hull() == Hull::Crouched { 12.0 } else { 28.0 })
    }

    pub fn on_ground(&self) -> bool {
        self.ground.is_some()
    }

    pub fn is_swimming(&self) -> bool {
        self.water_level >= 2
    }

    pub fn is_airborne(&self) -> bool {
        !self.on_ground() && !self.is_swimming() && !self.on_ladder && !self.clinging
    }
}
