//! The players of a snapshot, and the noises that they make.

use crate::bot::catalogue::Dialect;
use crate::game::{Game, Rulebook};
use crate::plugin::census::{self, Census};
use crate::plugin::senses::{self, vector};
use crate::world::{BodyState, Driver, EntityState, Noise, NoiseKind, PlayerState, Snapshot};
use glam::Vec3;
use metamod_ffi::abi::{EntVars, effects, flags, movetype};
use metamod_ffi::{Client, Engine, Sound};

/// One player's steps, and its shots, are heard this often at most, in seconds.
const NOISE_SECONDS: f64 = 0.3;
/// A body that is drawn with less opacity than this, of 255, cannot be made out.
const FAINTEST_OPACITY: f32 = 26.0;

#[derive(Clone, Copy, Default)]
struct Slot {
    client: Option<Client>,
    next_footstep: f64,
    next_shot: f64,
}

#[derive(Default)]
pub(super) struct Players {
    /// By the players' indices.
    slots: Vec<Slot>,
    teams: Vec<String>,
    has_footsteps: bool,
}

pub(super) fn entity_state(index: usize, class: &'static str, driver: Option<Driver>, vars: &EntVars) -> EntityState {
    EntityState {
        index,
        class,
        driver,
        fields: senses::user_fields(vars),
        origin: vector(vars.origin),
        eyes: vector(vars.origin) + vector(vars.view_ofs),
        bounds: senses::bounds(vars),
        is_alive: senses::is_alive(vars),
        health: vars.health,
        max_health: vars.max_health,
        armour: vars.armorvalue,
        weapons: vars.weapons as u32,
        buttons: vars.button as u16,
    }
}

/// The normal render mode, which is zero, takes no account of the opacity.
fn can_be_made_out(vars: &EntVars) -> bool {
    vars.effects & effects::NOT_DRAWN == 0 && (vars.rendermode == 0 || vars.renderamt >= FAINTEST_OPACITY)
}

impl Players {
    pub fn call_the_roll(&mut self, engine: &Engine, census: &Census, rules: &Rulebook, snapshot: &mut Snapshot) {
        self.has_footsteps = engine.cvar_number(c"mp_footsteps") != Some(0.0);
        snapshot.has_friendly_fire = engine.cvar_number(c"mp_friendlyfire") != Some(0.0);
        self.slots.resize(engine.max_clients() + 1, Slot::default());
        self.slots.iter_mut().for_each(|slot| slot.client = None);
        snapshot.players.resize(self.slots.len(), PlayerState::default());
        for (client, vars) in engine.clients_with_vars() {
            let (index, name) = (client.entity().index(), engine.string(vars.netname));
            self.slots[index].client = Some(client);
            if snapshot.names.get(index).is_none_or(|known| *known != name) {
                let mut names = snapshot.names.to_vec();
                names.resize(self.slots.len(), String::new());
                names[index] = name.into();
                snapshot.names = names.into();
            }
            snapshot.players[index].team =
                census.team_of(engine, client, rules).filter(|_| !census.is_free_for_all).map(|team| {
                    self.teams.iter().position(|known| *known == team).unwrap_or_else(|| {
                        self.teams.push(team);
                        self.teams.len() - 1
                    })
                });
        }
    }

    pub fn follow(&mut self, engine: &Engine, game: &Game, is_ours: impl Fn(Client) -> bool, snapshot: &mut Snapshot) {
        let (game, silent_speed) = (game.definition, game.rules.catalogue.tempo.silent_speed);
        snapshot.player_entities.clear();
        for (index, slot) in self.slots.iter_mut().enumerate() {
            let player = &mut snapshot.players[index];
            let Some((client, vars)) = slot.client.and_then(|client| Some((client, engine.vars(client.entity())?)))
            else {
                player.body = BodyState::default();
                continue;
            };
            let body = if census::is_spectator(vars) { BodyState::default() } else { senses::body(vars, game) };
            let (is_on_ground, is_on_ladder) = (vars.flags & flags::ON_GROUND != 0, vars.movetype == movetype::FLY);
            let (origin, velocity, half_size) = (vector(vars.origin), vector(vars.velocity), vector(vars.maxs));
            *player = PlayerState {
                team: player.team,
                body,
                is_drawn: can_be_made_out(vars) && !body.is_camouflaged,
                is_protected: vars.flags & flags::NO_TARGET != 0 || vars.takedamage == 0.0,
                origin,
                velocity,
                half_size,
                facing: glam::Vec2::from_angle(vector(vars.angles).y.to_radians()).extend(0.0),
                weapons: vars.weapons as u32,
                is_airborne: !is_on_ground && !is_on_ladder && !body.is_clinging && vars.waterlevel < 2,
            };
            // Footsteps pass through no hook, so they are told by the rule that makes them.
            let is_loud = is_on_ground && velocity.truncate().length_squared() > silent_speed.powi(2)
                || is_on_ladder && velocity != Vec3::ZERO;
            if is_loud && player.is_playing() && self.has_footsteps && snapshot.now >= slot.next_footstep {
                slot.next_footstep = snapshot.now + NOISE_SECONDS;
                snapshot.add_noise(Noise::footstep(origin, index));
            }
            if game.structures.is_some() {
                let driver = match vars.flags & flags::FAKE_CLIENT {
                    _ if is_ours(client) => Driver::Surefoot,
                    0 => Driver::Person,
                    _ => Driver::OtherBot,
                };
                snapshot.player_entities.push(entity_state(index, "", Some(driver), vars));
            }
        }
    }

    pub fn hear_weapon(&mut self, client: Client, now: f64, snapshot: &mut Snapshot) {
        let index = client.entity().index();
        if let Some(slot) = self.slots.get_mut(index).filter(|slot| now >= slot.next_shot) {
            slot.next_shot = now + NOISE_SECONDS;
            snapshot.add_noise(Noise::shot(snapshot.players[index].origin, index));
        }
    }

    /// Takes in a sound, if it is a sign of a player.
    pub fn hear_sound(&self, sound: &Sound, dialect: &Dialect, snapshot: &mut Snapshot) {
        let maker = Some(sound.source.index()).filter(|index| (1..self.slots.len()).contains(index));
        let (folder, _) = sound.sample.split_once('/').unwrap_or_default();
        let kind = match (folder, maker) {
            ("doors" | "buttons" | "plats", _) => NoiseKind::Door,
            (_, None) if dialect.is_a_respawn(&sound.sample) => return,
            ("items", _) => NoiseKind::Pickup,
            (_, Some(_)) => NoiseKind::Body,
            (_, None) => return,
        };
        snapshot.add_noise(Noise::new(kind, vector(sound.origin), maker, sound.volume, sound.attenuation));
    }
}
