//! Players: spawning, moving, using, smashing, being hurt and dying.

use super::arms::{Arms, GUN_ID};
use super::machine::Class;
use super::{Game, PushMode};
use crate::edicts::Edicts;
use crate::notices::Notice;
use glam::Vec3;
use metamod_ffi::Field;
use metamod_ffi::abi::{flags, movetype, solid};
use surefoot::map::{Bounds, Hull, Owner};
use surefoot::physics::{BREATH_SECONDS, Body, Buttons, Command, FallDamage, Player, Rules, advance};

const USE_RADIUS: f32 = 64.0;
const USE_COSINE: f32 = 0.7;
const CROWBAR_REACH: f32 = 48.0;
const CROWBAR_DAMAGE: f32 = 25.0;
const CROWBAR_SECONDS: f64 = 0.25;
const DROWNING_DAMAGE_PER_SECOND: f32 = 5.0;

pub(crate) struct Person {
    pub body: Player,
    pub health: f32,
    pub deaths: u32,
    pub distance: f32,
    pub commanded_msec: u64,
    pub(super) has_changed: bool,
    /// Set by a spawn or a teleporter.
    must_turn: bool,
    pub(super) arms: Option<Arms>,
    /// A dead player respawns by letting go of every button, and then pressing one.
    has_let_go: bool,
    has_crowbar_out: bool,
    next_blow: f64,
    seconds_under_water: f32,
    is_driving: bool,
    /// Shares of gravity and friction that triggers have just given it.
    given: [Option<f32>; 2],
}

impl Person {
    /// `None` for the dead, who are in nobody's way.
    pub(super) fn bounds(&self) -> Option<Bounds> {
        (self.health > 0.0).then(|| Bounds::around(self.body.origin, self.body.hull().half_size()))
    }

    pub(super) fn publish(&mut self, index: usize, edicts: &mut Edicts) {
        let (body, is_alive) = (&self.body, self.health > 0.0);
        let ground =
            edicts.pointer(if let Some(Owner::Prop(index) | Owner::Player(index)) = body.ground { index } else { 0 });
        let vars = edicts.vars(index);
        let (half, angles) = (body.hull().half_size(), [body.view.pitch, body.view.yaw, 0.0]);
        [vars.origin, vars.velocity, vars.basevelocity, vars.mins, vars.maxs] =
            [body.origin, body.velocity, body.base_velocity, -half, half].map(Into::into);
        (vars.v_angle, vars.angles, vars.groundentity) = (angles, angles, ground);
        vars.fixangle |= i32::from(std::mem::take(&mut self.must_turn));
        vars.flags &= flags::CLIENT | flags::FAKE_CLIENT | flags::FROZEN | flags::NO_TARGET;
        vars.flags |=
            if body.on_ground() { flags::ON_GROUND } else { 0 } | if body.crouched { flags::DUCKING } else { 0 };
        vars.flags |= if self.is_driving { flags::ON_TRAIN } else { 0 };
        (vars.in_duck, vars.duck_time, vars.fall_velocity) =
            (body.crouching.into(), body.crouch_timer_ms as i32, body.fall_speed);
        (vars.button, vars.oldbuttons, vars.waterlevel) =
            (body.old_buttons.bits().into(), body.old_buttons.bits().into(), body.water_level.into());
        (vars.teleport_time, vars.movedir) =
            body.water_jump.map_or((0.0, [0.0; 3]), |(left, push)| (left as f32, push.into()));
        vars.movetype = if body.on_ladder { movetype::FLY } else { movetype::WALK };
        if is_alive != (vars.solid == solid::SLIDE_BOX) {
            vars.takedamage = f32::from(is_alive);
        }
        (vars.health, vars.deadflag, vars.solid) =
            (self.health, if is_alive { 0 } else { 2 }, if is_alive { solid::SLIDE_BOX } else { solid::NOT });
        (vars.weapons, vars.viewmodel) = if self.arms.is_some() { (1 << GUN_ID, 1) } else { (0, 0) };
        let [gravity, friction] = std::mem::take(&mut self.given);
        (vars.gravity, vars.friction) = (gravity.unwrap_or(vars.gravity), friction.unwrap_or(vars.friction));
        self.has_changed = false;
    }
}

impl Game {
    pub fn person(&self, index: usize) -> Option<&Person> {
        self.people.get(index)?.as_ref()
    }

    fn change(&mut self, index: usize, change: impl FnOnce(&mut Person)) {
        if let Some(Some(person)) = self.people.get_mut(index) {
            change(person);
            person.has_changed = true;
        }
    }

    /// Takes the spawn points in turn, skipping those that are occupied. If all are, the occupant dies.
    pub fn spawn(&mut self, index: usize) {
        let spawns = &self.map.layout.spawns;
        let class = ["info_team_start", "info_player_deathmatch"]
            .into_iter()
            .find(|&class| spawns.iter().any(|spawn| spawn.class == class));
        let mut origins: Vec<Vec3> = spawns
            .iter()
            .filter(|spawn| class.is_none_or(|class| spawn.class == class))
            .map(|spawn| spawn.origin + Vec3::Z)
            .collect();
        let turn = self.spawns_made % origins.len().max(1);
        origins.rotate_left(turn);
        self.spawns_made += 1;
        let occupants = |origin: Vec3| {
            let space = Bounds::around(origin, Hull::Standing.half_size());
            (0..self.people.len())
                .filter(|&other| {
                    self.person(other).and_then(Person::bounds).is_some_and(|bounds| bounds.touches(space))
                })
                .collect::<Vec<_>>()
        };
        let origin = origins
            .iter()
            .copied()
            .find(|&origin| occupants(origin).is_empty())
            .or(origins.first().copied())
            .unwrap_or_default();
        occupants(origin).into_iter().for_each(|other| self.hurt_by(index, other, f32::INFINITY));
        self.spawn_at(index, origin);
    }

    pub fn spawn_at(&mut self, index: usize, origin: Vec3) {
        let (deaths, distance, commanded_msec) =
            self.person(index).map_or((0, 0.0, 0), |old| (old.deaths, old.distance, old.commanded_msec));
        let body = Player::new(Body::HUMAN, origin - Hull::Standing.lift());
        self.people[index] = Some(Person {
            body,
            health: 100.0,
            deaths,
            distance,
            commanded_msec,
            has_changed: true,
            must_turn: true,
            arms: None,
            has_let_go: false,
            has_crowbar_out: false,
            next_blow: 0.0,
            seconds_under_water: 0.0,
            is_driving: false,
            given: [None; 2],
        });
        self.arm(index);
    }

    pub fn remove(&mut self, index: usize) {
        self.people[index] = None;
    }

    pub fn place(&mut self, index: usize, origin: Vec3) {
        self.change(index, |person| (person.body.origin, person.body.velocity) = (origin, Vec3::ZERO));
    }

    pub fn select_weapon(&mut self, index: usize, name: &str) {
        self.change(index, |person| person.has_crowbar_out = name == "weapon_crowbar");
    }

    /// Damage from the map.
    pub fn hurt(&mut self, index: usize, damage: f32) {
        self.hurt_by(0, index, damage);
    }

    /// `attacker` is a player's index, or zero.
    pub fn hurt_by(&mut self, attacker: usize, index: usize, damage: f32) {
        let is_fatal = self.person(index).is_some_and(|person| person.health > 0.0 && damage >= person.health);
        self.change(index, |person| {
            person.deaths += u32::from(is_fatal);
            person.health = (person.health - damage).max(0.0);
        });
        if is_fatal {
            let weapon = Field::Text(if attacker == 0 { "world" } else { "player" }.into());
            let fields = vec![Field::Whole(attacker as i32), Field::Whole(index as i32), weapon];
            self.notices.push(Notice::Announcement { name: c"DeathMsg", fields });
        }
    }

    pub(super) fn explode(&mut self, centre: Vec3, magnitude: f32) {
        const REACH: f32 = 2.5;
        for index in 0..self.people.len() {
            let damage =
                self.person(index).map_or(0.0, |person| magnitude - person.body.origin.distance(centre) / REACH);
            self.hurt(index, damage.max(0.0));
        }
    }

    /// What the triggers that a body is in make of its gravity and its friction.
    fn fields_at(&self, body: &Player) -> [Option<f32>; 2] {
        [("trigger_gravity", "gravity", 1.0), ("func_friction", "modifier", 0.01)].map(|(class, key, scale)| {
            let mut fields = self.machines.iter().filter(|it| it.class == Class::Field && it.entity.class() == class);
            let field = fields.rfind(|field| field.brush.holds(&self.map.bsp, body.hull(), body.origin))?;
            Some(field.entity.number(key) * scale)
        })
    }

    pub fn run_command(
        &mut self,
        index: usize,
        command: &Command,
        rules: &Rules,
        fall_damage: FallDamage,
        push_mode: PushMode,
    ) {
        self.change(index, |person| person.commanded_msec += u64::from(command.msec));
        let Some(&Person { body: before, health, has_let_go, is_driving, .. }) = self.person(index) else { return };
        if health <= 0.0 {
            self.change(index, |person| {
                (person.body.old_buttons, person.has_let_go) = (command.buttons, command.buttons.is_empty())
            });
            if has_let_go && !command.buttons.is_empty() {
                self.spawn(index);
            }
            return;
        }
        self.stage(&[Owner::Player(index)]);
        if self.has_semiclip {
            self.scene.solids.retain(|solid| !matches!(solid.owner, Owner::Player(_)));
        }
        let mut body = before;
        let contacts = advance(&mut body, command, rules, &self.scene);
        let seconds = f32::from(command.msec) / 1000.0;
        // The game is told of a touch with the velocity that the player had just before it.
        let wish = command.view.flat_forward() * command.movement.x + command.view.right() * command.movement.y;
        let unchecked = (before.velocity + wish * rules.accelerate * seconds).clamp_length_max(rules.max_speed);
        for &owner in &contacts.touched {
            self.machine_of(owner).into_iter().for_each(|machine| self.shove(machine, &mut body, unchecked, push_mode));
        }
        body.has_long_jump |= self
            .map
            .layout
            .items
            .iter()
            .any(|item| item.class == "item_longjump" && item.origin.distance(body.feet()) < 48.0);
        let (mut harm, given) = (contacts.damage_per_second, self.fields_at(&body));
        let pressed = command.buttons - before.old_buttons;
        let is_driving = self.work_the_train(&body, pressed, is_driving);
        self.change(index, |person| {
            (person.is_driving, person.given) = (is_driving, given);
            person.distance += if contacts.teleported { 0.0 } else { body.origin.distance(before.origin) };
            (person.body, person.must_turn) = (body, contacts.teleported);
            person.seconds_under_water = if body.water_level == 3 { person.seconds_under_water + seconds } else { 0.0 };
            harm += if person.seconds_under_water > BREATH_SECONDS { DROWNING_DAMAGE_PER_SECOND } else { 0.0 };
        });
        self.hurt(index, harm * seconds + fall_damage.at(contacts.landing_speed));

        self.enter_fields(&body);
        for owner in contacts.touched {
            self.machine_of(owner).into_iter().for_each(|machine| self.touch(machine, &body));
        }
        if pressed.contains(Buttons::USE) {
            self.use_what_is_ahead(&body);
        }
        if command.buttons.contains(Buttons::ATTACK) {
            self.strike(index, &body);
        }
        self.work_the_gun(index, &body, command.buttons);
    }

    pub(super) fn machine_of(&self, owner: Owner) -> Option<usize> {
        self.machines.iter().position(|machine| machine.owner() == owner)
    }

    fn use_what_is_ahead(&mut self, body: &Player) {
        let in_reach = (0..self.machines.len()).filter(|&index| {
            self.is_usable(index) && self.machines[index].outer_bounds().distance(body.origin) <= USE_RADIUS
        });
        let aim = |index: usize| {
            (self.machines[index].outer_bounds().nearest_point(body.eyes()) - body.eyes())
                .normalize_or_zero()
                .dot(body.view.forward())
        };
        if let Some(index) =
            in_reach.filter(|&index| aim(index) > USE_COSINE).max_by(|&a, &b| aim(a).total_cmp(&aim(b)))
        {
            self.activate(index, Some(body));
        }
    }

    fn strike(&mut self, index: usize, body: &Player) {
        let now = self.now;
        if self.person(index).is_some_and(|person| person.has_crowbar_out && now >= person.next_blow) {
            self.change(index, |person| person.next_blow = now + CROWBAR_SECONDS);
            let blow = self.scene.trace(Hull::Point, body.eyes(), body.eyes() + body.view.forward() * CROWBAR_REACH);
            blow.hit
                .and_then(|owner| self.machine_of(owner))
                .into_iter()
                .for_each(|machine| self.damage_machine(machine, CROWBAR_DAMAGE));
        }
    }
}
