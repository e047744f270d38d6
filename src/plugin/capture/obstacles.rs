//! Keeps the bots' copy of the world in step with the server's movers, props and people.

use super::semiclip::Semiclip;
use super::sweeps::sweep;
use super::switches::Switches;
use crate::game::Definition;
use crate::map::{Bounds, Brush, Map, MoverId, MoverKind, Owner, Prop, Resistance, Shape, Solid, Trigger};
use crate::movement::{Manner, Neighbour, World};
use crate::nav::Graph;
use crate::physics::Buttons;
use crate::plugin::props::{PropLabel, Shove, ShoveWatch, label_at_first_sight};
use crate::plugin::senses::{self, vector};
use crate::world::{Embodiment, Snapshot};
use glam::Vec3;
use metamod_ffi::abi::{EntVars, flags, movetype, solid};
use metamod_ffi::{Client, Engine, Entity};

/// Missiles have no size at all.
const MIN_PROP_WIDTH: f32 = 0.5;
/// Nothing that is fired, thrown or stuck on a wall is larger, in units.
const MAX_PROJECTILE_SIZE: f32 = 32.0;
/// A slower prop only creeps, and counts as at rest. In units a second.
const CREEP_SPEED: f32 = 20.0;

struct Tracked {
    entity: Entity,
    owner: Owner,
    model: Option<usize>,
    label: PropLabel,
}

pub(in crate::plugin) struct Obstacles {
    pub switches: Switches,
    pub semiclip: Semiclip,
    /// As of this walk and of the one before, in the order of their indices.
    tracked: Vec<Tracked>,
    tracked_before: Vec<Tracked>,
    shoves: Vec<Shove>,
    shove_watch: ShoveWatch,
    sweeps: Vec<Trigger>,
}

fn shape_of(map: &Map, vars: &EntVars, model: Option<usize>) -> Option<Shape> {
    match (vars.solid, model) {
        (solid::BSP, Some(model)) => {
            Some(Shape::Brush(Brush::new(&map.bsp, model, vector(vars.origin), vector(vars.angles))))
        }
        (solid::BOX | solid::SLIDE_BOX, _) => Some(senses::bounds(vars))
            .filter(|bounds| bounds.size().truncate().min_element() >= MIN_PROP_WIDTH)
            .map(Shape::Box),
        _ => None,
    }
}

/// Each is a prop of its own, with a number that no entity has.
fn end_boxes(entity: Entity, vars: &EntVars, (offset, half_width): (f32, f32)) -> [Solid; 2] {
    const NUMBERS_APART: usize = 1 << 16;
    let (body, along) =
        (senses::bounds(vars), glam::Vec2::from_angle(vector(vars.angles).y.to_radians()).extend(0.0) * offset);
    [(1, along), (2, -along)].map(|(end, offset)| {
        let bounds = Bounds::around(body.centre() + offset, Vec3::new(half_width, half_width, body.size().z / 2.0));
        Solid::new(Shape::Box(bounds), Owner::Prop(entity.index() + end * NUMBERS_APART))
    })
}

/// A hive, or a plugin's barricade, hangs in the air as a missile does, but is larger.
fn is_a_projectile(vars: &EntVars) -> bool {
    vars.solid != solid::BSP
        && [movetype::FLY, movetype::MISSILE, movetype::BOUNCE].contains(&vars.movetype)
        && senses::bounds(vars).size().max_element() <= MAX_PROJECTILE_SIZE
}

/// `None` for what is no obstacle, or is in the bake. Any number of entities may share a brush model, so an entity is
/// one of the map's movers or walls only if it is where that one can be. `others` have been given their owners.
fn owner_for(map: &Map, entity: Entity, vars: &EntVars, model: Option<usize>, others: &[Tracked]) -> Option<Owner> {
    let (layout, bounds) = (&map.layout, senses::bounds(vars));
    let model = model.filter(|_| ![solid::BOX, solid::SLIDE_BOX].contains(&vars.solid));
    let is_free = |id: &MoverId| others.iter().all(|other| other.owner != Owner::Mover(*id));
    let distance = |id: &MoverId| layout.mover(*id).range().distance(bounds.centre());
    let movers = layout.mover_ids().filter(|&id| Some(layout.mover(id).model) == model).filter(is_free);
    let is_this_wall = |wall: &Solid| matches!(wall.shape, Shape::Brush(brush) if Some(brush.model) == model && brush.bounds.touches(bounds));
    match movers.min_by(|a, b| distance(a).total_cmp(&distance(b))) {
        Some(id) => Some(Owner::Mover(id)),
        None if vars.solid < solid::BOX || model.is_some() && layout.fixed.iter().any(is_this_wall) => None,
        None => Some(Owner::Prop(entity.index())),
    }
}

impl Tracked {
    /// `None` for what a player steps over, and for a mover, unless it is a door that has swung into the room.
    fn as_prop(&self, graph: &Graph, vars: &EntVars, solid: Solid) -> Option<Prop> {
        let (velocity, spin, height) = (vector(vars.velocity), vector(vars.avelocity), solid.bounds().size().z);
        let counts = match (self.owner, solid.shape) {
            (Owner::Mover(id), Shape::Brush(brush)) => {
                let mover = graph.map.layout.mover(id);
                mover.kind == MoverKind::Swinging
                    && spin == Vec3::ZERO
                    && mover.pose_when(Some(&brush)).is_some_and(|pose| mover.brush(pose).is_none())
            }
            // A thin thing that hangs in the air is not stepped over.
            _ => height > graph.rules.step_size || vars.flags & flags::ON_GROUND == 0,
        };
        let is_moving = match solid.shape {
            Shape::Box(_) => velocity.length() > CREEP_SPEED,
            Shape::Brush(_) => velocity != Vec3::ZERO || spin != Vec3::ZERO,
        };
        let later = is_moving.then(|| match solid.shape {
            Shape::Brush(brush) => {
                let after = |seconds: f32| {
                    Brush::new(
                        &graph.map.bsp,
                        brush.model,
                        brush.origin + velocity * seconds,
                        vector(vars.angles) + spin * seconds,
                    )
                };
                // Whoever is caught between two things that swing is wedged for good, so all the way there counts.
                if spin == Vec3::ZERO {
                    Shape::Brush(after(1.0))
                } else {
                    Shape::Box(brush.bounds.union(after(0.5).bounds).union(after(1.0).bounds))
                }
            }
            // One that is falling will stop somewhere on the way, and not under the floor.
            Shape::Box(bounds) => Shape::Box(bounds.moved(velocity).union(bounds.moved(velocity.with_z(0.0)))),
        });
        let can_be_climbed = height < graph.rules.jump_height() && vars.flags & flags::ON_GROUND != 0;
        let resistance = if can_be_climbed { Resistance::Light } else { self.label.resistance(vars) };
        counts.then(|| Prop { solid, resistance, later: later.map(|shape| Solid { shape, ..solid }) })
    }
}

impl Obstacles {
    pub fn new(map: &Map) -> Self {
        let (semiclip, tracked, tracked_before, shoves, shove_watch, sweeps) = Default::default();
        Self { switches: Switches::new(map), semiclip, tracked, tracked_before, shoves, shove_watch, sweeps }
    }

    pub fn owner_of(&self, entity: Entity) -> Owner {
        self.tracked
            .binary_search_by_key(&entity.index(), |tracked| tracked.entity.index())
            .map_or(Owner::Fixed, |found| self.tracked[found].owner)
    }

    pub(super) fn begin_walk(&mut self) {
        std::mem::swap(&mut self.tracked, &mut self.tracked_before);
        self.tracked.clear();
    }

    pub(super) fn meet(&mut self, engine: &Engine, map: &Map, (entity, vars): (Entity, &EntVars), is_a_follower: bool) {
        if is_a_projectile(vars) {
            return;
        }
        let (known, model) =
            (&self.tracked_before, senses::brush_model(engine, vars).filter(|&model| model < map.bsp.models.len()));
        model.into_iter().for_each(|model| self.switches.meet(entity, model));
        // A `func_monsterclip` is solid to all but players.
        if model.is_none() && vars.solid < solid::BOX
            || vars.flags & flags::MONSTER_CLIP != 0 && vars.solid == solid::BSP
        {
            return;
        }
        let old = known.binary_search_by_key(&entity.index(), |old| old.entity.index()).map(|found| &known[found]);
        let old = old.ok().filter(|old| (old.entity, old.model) == (entity, model));
        let mover = old.map(|old| old.owner).filter(|owner| matches!(owner, Owner::Mover(_)));
        let others = if known.is_empty() { &self.tracked } else { known };
        let Some(owner) = mover.or_else(|| owner_for(map, entity, vars, model, others)) else { return };
        let first_label = || if is_a_follower { PropLabel::Follower } else { label_at_first_sight(map, vars, model) };
        let label = old.map_or_else(first_label, |old| old.label);
        self.tracked.push(Tracked { entity, owner, model, label });
    }

    /// Call on every tick, once the snapshot has its players.
    pub(super) fn follow(
        &mut self,
        engine: &Engine,
        graph: &Graph,
        world: &mut World,
        game: &Definition,
        (snapshot, is_bot): (&Snapshot, impl Fn(Client) -> bool),
    ) {
        let map = graph.map;
        world.scene.solids.truncate(map.layout.fixed.len());
        world.scene.triggers.truncate(map.layout.triggers.len());
        world.poses.clear();
        world.travelling.clear();
        world.props.clear();
        world.health.clear();
        world.teams.clear();
        world.rooted.clear();
        world.poses.extend(map.layout.movers.iter().map(|mover| mover.pose_when(None)));
        for tracked in &mut self.tracked {
            let Some((vars, shape)) =
                engine.vars(tracked.entity).and_then(|vars| Some((vars, shape_of(map, vars, tracked.model)?)))
            else {
                continue;
            };
            tracked.label = tracked.label.corrected_by(vars);
            let mut add = |solid: Solid| {
                world.scene.solids.push(solid);
                let may_be_broken = vars.takedamage != 0.0 && tracked.label != PropLabel::Follower;
                world.health.extend(may_be_broken.then_some((solid.owner, vars.health)));
                world.teams.extend((vars.team != 0).then_some((solid.owner, vars.team)));
                world.props.extend(tracked.as_prop(graph, vars, solid));
            };
            add(Solid::new(shape, tracked.owner));
            if vars.team != 0
                && let Some(ends) = game.structures.as_ref().and_then(|it| (it.ends_of)(&senses::user_fields(vars)))
            {
                end_boxes(tracked.entity, vars, ends).into_iter().for_each(add);
            }
            let is_still = vector(vars.velocity) == Vec3::ZERO && vector(vars.avelocity) == Vec3::ZERO;
            if let Shape::Brush(brush) = shape
                && !is_still
                && self.switches.machinery.crushes(brush.model)
            {
                self.sweeps.extend(sweep(map, tracked.owner, brush, vars));
            }
            if let (Owner::Mover(id), Shape::Brush(brush)) = (tracked.owner, shape) {
                world.poses[usize::from(id.0)] = map.layout.mover(id).pose_when(Some(&brush)).filter(|_| is_still);
                if !is_still && !world.unlocked.contains(&id) {
                    world.unlocked.push(id);
                }
                world.travelling.extend((!is_still).then(|| (id, vector(vars.velocity))));
            }
        }

        self.switches.follow(engine, map, world, snapshot.now);
        world.scene.triggers.append(&mut self.sweeps);
        self.semiclip.observe(snapshot);
        self.update_crowd(engine, world, snapshot, is_bot);
        self.shove_watch.update(world, &self.shoves, snapshot.now);
    }

    fn update_crowd(
        &mut self,
        engine: &Engine,
        world: &mut World,
        snapshot: &Snapshot,
        is_bot: impl Fn(Client) -> bool,
    ) {
        let mut bots = 0_u64;
        let can_be_shoved = world.props.iter().any(|prop| prop.resistance == Resistance::Light);
        self.shoves.clear();
        world.crowd.retain(|neighbour| neighbour.manner != Manner::Human);
        for (client, vars) in
            engine.clients_with_vars().filter(|(_, vars)| senses::is_alive(vars) && vars.solid != solid::NOT)
        {
            let index = client.entity().index();
            if can_be_shoved {
                let keys = Buttons::from_bits_truncate(vars.button as u16);
                self.shoves.push(Shove::new(senses::bounds(vars), senses::view(vars), keys));
            }
            if snapshot.players[index].body.embodiment == Embodiment::Rooted {
                let solid = Solid::new(Shape::Box(senses::bounds(vars)), Owner::Prop(index));
                world.scene.solids.push(solid);
                world.props.push(Prop { solid, resistance: Resistance::Heavy, later: None });
                world.health.push((solid.owner, vars.health));
                world.teams.insert(solid.owner, vars.team);
                world.rooted.push(solid.owner);
            } else if is_bot(client) {
                bots |= 1 << (index % 64);
            } else {
                world.crowd.push(Neighbour::human(index, senses::bounds(vars), vector(vars.velocity)));
            }
        }
        // Bots put themselves in the crowd as they move.
        world.crowd.retain(|neighbour| neighbour.manner == Manner::Human || bots & 1 << (neighbour.index % 64) != 0);
    }
}
