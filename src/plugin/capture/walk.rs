//! One tick's capture, and the walk over the entity table.

use super::item_spots::ItemSpots;
use super::meanings::{Meaning, Meanings};
use super::objects::{self, Objects};
use super::obstacles::Obstacles;
use super::players::{Players, entity_state};
use super::things::Things;
use crate::bot::catalogue::{Catalogue, Part};
use crate::game::Game;
use crate::map::Optics;
use crate::movement::{TICK_RATE, World};
use crate::nav::Graph;
use crate::plugin::census::Census;
use crate::world::{ObjectKind, Sightlines, Snapshot};
use metamod_ffi::abi::{effects, movetype};
use metamod_ffi::{Client, Engine, Sound};

/// How often the entity table is walked, and the players' names and teams are read, in seconds.
const WALK_SECONDS: f64 = 0.25;
/// A gib that never comes to rest never fades. ReHLDS overruns a list with 600 entities near one player, and every engine
/// stops when its table is full. This many leave room for the walls nearby, and for everyone to be gibbed at once.
const MAX_GIBS: usize = 250;

/// The parts of a capture that need the map's navigation.
pub(in crate::plugin) struct Scenery<'a> {
    pub graph: Graph<'a>,
    pub world: &'a mut World,
    pub obstacles: &'a mut Obstacles,
    pub optics: &'a mut Optics,
    pub items: Option<&'a mut ItemSpots>,
}

#[derive(Default)]
pub(in crate::plugin) struct Capture {
    pub snapshot: Snapshot,
    pub sightlines: Sightlines,
    players: Players,
    things: Things,
    objects: Objects,
    meanings: Meanings,
    next_tick: f64,
    next_walk: f64,
}

impl Capture {
    /// Call when a bot has joined, or there is a new mesh.
    pub fn hurry(&mut self) {
        (self.next_tick, self.next_walk) = (0.0, 0.0);
    }

    /// Call after a capture while no bot plays, so that the next waits for the next walk.
    pub fn rest(&mut self) {
        self.next_tick = self.next_walk;
    }

    /// Call when the game's rules have been read again.
    pub fn forget_the_classes(&mut self) {
        self.meanings = Meanings::default();
    }

    /// Does nothing, and returns false, if the last capture is less than a tick old.
    pub fn update(
        &mut self,
        engine: &mut Engine,
        (game, census): (&Game, &Census),
        mut scenery: Option<Scenery>,
        is_ours: impl Fn(Client) -> bool,
        now: f64,
    ) -> bool {
        if now < self.next_tick {
            return false;
        }
        (self.next_tick, self.snapshot.now) = (now + 0.99 / TICK_RATE as f64, now);
        if now >= self.next_walk {
            self.next_walk = now + WALK_SECONDS;
            self.players.call_the_roll(engine, census, &game.rules, &mut self.snapshot);
            self.walk(engine, game, scenery.as_mut());
        }
        self.players.follow(engine, game, &is_ours, &mut self.snapshot);
        self.things.follow(engine, &mut self.snapshot);
        self.objects.follow(engine, &mut self.snapshot);
        if let Some(Scenery { graph, world, obstacles, optics, items }) = scenery {
            self.sightlines.follow(&graph.map.bsp, &self.snapshot.players);
            optics.clouds.clone_from(&self.snapshot.clouds);
            obstacles.follow(engine, &graph, world, game.definition, (&self.snapshot, is_ours));
            items.into_iter().for_each(ItemSpots::measure_one);
        }
        true
    }

    fn walk(&mut self, engine: &mut Engine, game: &Game, mut scenery: Option<&mut Scenery>) {
        let (snapshot, mut gibs, mut surplus) = (&mut self.snapshot, 0, Vec::new());
        (snapshot.walks, snapshot.free_entities) = (snapshot.walks + 1, engine.entity_capacity());
        snapshot.entities.clear();
        snapshot.stocked.clear();
        self.things.begin_walk(snapshot);
        self.objects.begin_walk(snapshot);
        if let Some(scenery) = &mut scenery {
            scenery.obstacles.begin_walk();
            snapshot.stocked.resize(scenery.items.as_ref().map_or(0, |items| items.map().spots.len()), false);
        }
        for (entity, vars) in engine.entities_with_vars() {
            snapshot.free_entities -= 1;
            let is_drawn = vars.effects & effects::NOT_DRAWN == 0 && vars.movetype != movetype::FOLLOW;
            let meaning = is_drawn.then(|| self.meanings.of(engine, vars, game));
            let is_a_follower = matches!(meaning, Some(Meaning::Loose(Part::Object(ObjectKind::Follower), _)));
            scenery.iter_mut().for_each(|it| it.obstacles.meet(engine, it.graph.map, (entity, vars), is_a_follower));
            let Some(meaning) = meaning else { continue };
            match (meaning, &mut scenery) {
                (Meaning::Gib, _) if vars.movetype == movetype::BOUNCE => {
                    gibs += 1;
                    surplus.extend((gibs > MAX_GIBS).then_some(entity));
                }
                (Meaning::Supply, Some(Scenery { graph, items: Some(items), .. })) => {
                    items.meet(engine, graph, vars, &mut snapshot.stocked);
                }
                (Meaning::Loose(Part::Object(kind), _), _) => self.objects.meet(entity, vars, kind, snapshot),
                (Meaning::Loose(Part::Flag, _), _) => self.objects.meet_a_flag(engine, entity, vars, snapshot),
                (Meaning::Loose(Part::ControlPoint, _), _) => self.objects.meet_a_control_point(entity, vars, snapshot),
                (Meaning::Loose(Part::Thing(role), reach), Some(scenery)) => {
                    self.things.meet(engine, &scenery.world.scene, (entity, vars), (role, reach), snapshot);
                }
                (Meaning::Other(class), _)
                    if game.definition.structures.is_some() && (vars.team != 0 || vars.iuser[2] != 0) =>
                {
                    snapshot.entities.push(entity_state(entity.index(), class, None, vars));
                }
                _ => {}
            }
        }
        snapshot.loot.sort_unstable_by_key(|thing| thing.id);
        surplus.into_iter().for_each(|gib| engine.discard(gib));
    }

    pub fn hear_weapon(&mut self, client: Client, now: f64) {
        self.players.hear_weapon(client, now, &mut self.snapshot);
    }

    pub fn hear_sound(&mut self, sound: &Sound, catalogue: &Catalogue, now: f64) {
        objects::hear(sound, catalogue, now, &mut self.snapshot);
        self.players.hear_sound(sound, &catalogue.dialect, &mut self.snapshot);
    }
}
