//! Keeps the `Surroundings` in step with the server: the players, their noises, the items, and what is thrown.

use super::census;
use super::senses::{self, vector};
use super::sites::Stockist;
use crate::bot::{Figure, Noise, NoiseKind, Role, Screen, Surroundings, Thing};
use crate::game::{Mod, Presence, TeamsBy};
use crate::map::{Hull, Optics, Scene};
use crate::movement::TICK_RATE;
use crate::nav::{Distances, Graph, Traveller};
use crate::physics::View;
use glam::Vec3;
use metamod_ffi::abi::{EntVars, StringOffset, effects, flags, movetype};
use metamod_ffi::{Client, Engine, Entity, Sound};
use rustc_hash::FxHashMap;

/// How often the entity table is searched, and the players' names and teams are read, in seconds.
const SEARCH_SECONDS: f64 = 0.25;
/// More than all players make between two moments at which a bot listens.
const MAX_NOISES: usize = 256;
/// In a game of several players, steps are silent up to this speed, in units a second.
const SILENT_SPEED: f32 = 220.0;
/// One player's steps, and its shots, are heard this often at most, in seconds.
const NOISE_SECONDS: f64 = 0.3;
const BEAM_LENGTH: f32 = 2048.0;

#[derive(Clone, Copy)]
enum Meaning {
    Nothing,
    Supply,
    Loose(Role, f32),
}

#[derive(Clone, Copy, Default)]
struct Slot {
    client: Option<Client>,
    next_footstep: f64,
    next_shot: f64,
}

pub(super) struct Lookout {
    pub around: Surroundings,
    /// How many more entities the server has room for.
    pub free_entities: usize,
    stockist: Stockist,
    /// By class name. The same offset is the same text for as long as the map runs.
    meanings: FxHashMap<StringOffset, Meaning>,
    /// By the players' indices.
    slots: Vec<Slot>,
    /// The entity of each thing, and each loose entity as it was at the last two searches.
    loose: Vec<Entity>,
    known: FxHashMap<Entity, Thing>,
    known_before: FxHashMap<Entity, Thing>,
    things_seen: u64,
    teams: Vec<String>,
    has_footsteps: bool,
    next_look: f64,
    next_search: f64,
}

fn is_drawn(vars: &EntVars) -> bool {
    vars.effects & effects::NOT_DRAWN == 0
}

impl Lookout {
    pub fn new(engine: &Engine, graph: &Graph, traveller: &Traveller, game: &dyn Mod) -> Self {
        let (stockist, sites) = Stockist::survey(graph, game);
        let around = Surroundings {
            optics: Optics::new(graph.map),
            screen: Screen::Wide,
            figures: vec![Figure::default(); engine.max_clients() + 1],
            noises: Default::default(),
            noises_made: 0,
            things: Vec::new(),
            loot: Vec::new(),
            sites,
            distances: Distances::new(graph, traveller),
            has_friendly_fire: false,
        };
        Self {
            around,
            free_entities: engine.entity_capacity(),
            stockist,
            meanings: FxHashMap::default(),
            slots: vec![Slot::default(); engine.max_clients() + 1],
            loose: Vec::new(),
            known: FxHashMap::default(),
            known_before: FxHashMap::default(),
            things_seen: 0,
            teams: Vec::new(),
            has_footsteps: true,
            next_look: 0.0,
            next_search: 0.0,
        }
    }

    /// Call when a bot has joined.
    pub fn search_soon(&mut self) {
        self.next_search = 0.0;
    }

    pub fn update(&mut self, engine: &Engine, scene: &Scene, game: &dyn Mod, teams_by: TeamsBy, now: f64) {
        if now < self.next_look {
            return;
        }
        self.next_look = now + 0.99 / TICK_RATE as f64;
        // One a tick, so that a map with many items causes no hitch.
        if let Some(site) = self.around.sites.get(self.around.distances.goals()) {
            self.around.distances.add_goal(site.spot);
        }
        if now >= self.next_search {
            self.next_search = now + SEARCH_SECONDS;
            self.has_footsteps = engine.cvar_number(c"mp_footsteps") != Some(0.0);
            self.around.has_friendly_fire = engine.cvar_number(c"mp_friendlyfire") != Some(0.0);
            self.call_the_roll(engine, teams_by);
            self.search(engine, scene, game);
        }
        (1..self.slots.len()).for_each(|index| self.follow_player(engine, game, index, now));
        for (thing, &entity) in self.around.things.iter_mut().zip(&self.loose) {
            if let Some(vars) = engine.vars(entity).filter(|_| thing.role != Role::Mine) {
                (thing.origin, thing.beam_end, thing.velocity) =
                    (vector(vars.origin), vector(vars.origin), vector(vars.velocity));
            }
        }
    }

    fn call_the_roll(&mut self, engine: &Engine, teams_by: TeamsBy) {
        self.slots.iter_mut().for_each(|slot| slot.client = None);
        for client in engine.clients() {
            let index = client.entity().index();
            let (Some(vars), Some(figure)) = (engine.vars(client.entity()), self.around.figures.get_mut(index)) else {
                continue;
            };
            self.slots[index].client = Some(client);
            engine.string(vars.netname).as_ref().clone_into(&mut figure.name);
            figure.team = census::team_of(engine, client, teams_by).map(|team| {
                self.teams.iter().position(|known| *known == team).unwrap_or_else(|| {
                    self.teams.push(team);
                    self.teams.len() - 1
                })
            });
        }
    }

    fn follow_player(&mut self, engine: &Engine, game: &dyn Mod, index: usize, now: f64) {
        let (figure, slot) = (&mut self.around.figures[index], &mut self.slots[index]);
        let vars = slot.client.and_then(|client| engine.vars(client.entity()));
        let vars = vars.filter(|vars| !census::is_spectator(vars)).map(|vars| (vars, senses::bearing(vars, game)));
        let vars = vars.filter(|(_, bearing)| bearing.presence == Presence::Afoot);
        figure.is_playing = vars.is_some();
        let Some((vars, bearing)) = vars else { return };
        let (is_on_ground, is_on_ladder) = (vars.flags & flags::ON_GROUND != 0, vars.movetype == movetype::FLY);
        (figure.origin, figure.velocity) = (vector(vars.origin), vector(vars.velocity));
        (figure.half_width, figure.half_height) = (vector(vars.maxs).x, vector(vars.maxs).z);
        figure.is_drawn = is_drawn(vars) && !bearing.is_camouflaged;
        figure.is_airborne = !is_on_ground && !is_on_ladder && !bearing.is_clinging && vars.waterlevel < 2;
        // Footsteps pass through no hook, so they are told by the rule that makes them.
        let is_loud = is_on_ground && figure.velocity.truncate().length_squared() > SILENT_SPEED.powi(2)
            || is_on_ladder && figure.velocity != Vec3::ZERO;
        if is_loud && self.has_footsteps && now >= slot.next_footstep {
            slot.next_footstep = now + NOISE_SECONDS;
            let noise = Noise::footstep(figure.origin, index);
            self.make(noise);
        }
    }

    fn meaning_of(&mut self, engine: &Engine, game: &dyn Mod, class: StringOffset) -> Meaning {
        *self.meanings.entry(class).or_insert_with(|| {
            let class = engine.string(class).to_lowercase();
            match game.role_of(&class) {
                Some((role, reach)) => Meaning::Loose(role, reach),
                None if game.is_supply(&class) => Meaning::Supply,
                None => Meaning::Nothing,
            }
        })
    }

    fn search(&mut self, engine: &Engine, scene: &Scene, game: &dyn Mod) {
        std::mem::swap(&mut self.known, &mut self.known_before);
        self.known.clear();
        self.loose.clear();
        self.around.things.clear();
        self.around.loot.clear();
        self.around.sites.iter_mut().for_each(|site| site.is_stocked = false);
        self.free_entities = engine.entity_capacity();
        for (entity, vars) in engine.entities_with_vars() {
            self.free_entities -= 1;
            if !is_drawn(vars) || vars.movetype == movetype::FOLLOW {
                continue;
            }
            match self.meaning_of(engine, game, vars.classname) {
                Meaning::Nothing => {}
                Meaning::Supply => self.stockist.stock(&mut self.around.sites, vars, senses::brush_model(engine, vars)),
                Meaning::Loose(role, reach) => {
                    let known = self.known_before.get(&entity).copied();
                    let (origin, velocity) = (vector(vars.origin), vector(vars.velocity));
                    let thing = known.unwrap_or_else(|| {
                        self.things_seen += 1;
                        let owner = engine.owner_of(vars).map(Entity::index);
                        let beam_end = if role == Role::Mine { beam_end(scene, vars) } else { origin };
                        Thing { id: self.things_seen, role, origin, velocity, reach, owner, beam_end }
                    });
                    let thing = Thing { origin, velocity, ..thing };
                    self.known.insert(entity, thing);
                    if role == Role::Loot {
                        self.around.loot.push(thing);
                    } else {
                        self.loose.push(entity);
                        self.around.things.push(thing);
                    }
                }
            }
        }
        self.around.loot.sort_unstable_by_key(|thing| thing.id);
    }

    fn make(&mut self, noise: Noise) {
        if self.around.noises.len() == MAX_NOISES {
            self.around.noises.pop_front();
        }
        self.around.noises.push_back(noise);
        self.around.noises_made += 1;
    }

    pub fn hear_weapon(&mut self, client: Client, now: f64) {
        let index = client.entity().index();
        if let Some(slot) = self.slots.get_mut(index).filter(|slot| now >= slot.next_shot) {
            slot.next_shot = now + NOISE_SECONDS;
            self.make(Noise::shot(self.around.figures[index].origin, index));
        }
    }

    /// Takes in a sound, if it is a sign of a player.
    pub fn hear_sound(&mut self, sound: &Sound) {
        let maker = Some(sound.source.index()).filter(|index| (1..self.slots.len()).contains(index));
        let (folder, file) = sound.sample.split_once('/').unwrap_or_default();
        let kind = match (folder, maker) {
            ("doors" | "buttons" | "plats", _) => NoiseKind::Door,
            // An item makes this one by itself, when it comes back.
            ("items", None) if file.starts_with("suitchargeok") => return,
            ("items", _) => NoiseKind::Pickup,
            (_, Some(_)) => NoiseKind::Body,
            (_, None) => return,
        };
        self.make(Noise::new(kind, vector(sound.origin), maker, sound.volume, sound.attenuation));
    }
}

/// A mine's angles are a model's, in which a positive pitch is up.
fn beam_end(scene: &Scene, vars: &EntVars) -> Vec3 {
    let (origin, angles) = (vector(vars.origin), vector(vars.angles));
    scene.trace(Hull::Point, origin, origin + View { pitch: -angles.x, yaw: angles.y }.forward() * BEAM_LENGTH).end
}
