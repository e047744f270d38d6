//! Chooses places for mixed props along the routes of a map.

use anyhow::{Context, Result, ensure};
use glam::Vec3;
use surefoot::map::{Bounds, Effect, Hull, Scene};
use surefoot::nav::{Graph, Kind, Planner, Reach, Traveller};
use surefoot_maps::{Point, Pushable};

const LIGHT_CRATE: Pushable = Pushable { size: [56, 56, 72], friction: "200" };
const HEAVY_CRATE: Pushable = Pushable { friction: "390", ..LIGHT_CRATE };
const LIGHT_BIN: Pushable = Pushable { size: [32, 32, 40], friction: "100" };
const LIGHT_POST: Pushable = Pushable { size: [32, 32, 72], friction: "250" };
const HEAVY_POST: Pushable = Pushable { friction: "399", ..LIGHT_POST };

/// No prop starts nearer than this to where a player appears, in units.
const ARRIVAL_CLEARANCE: f32 = 48.0;
/// A wall further than this from the route is not beside it, in units.
const WALL_REACH: f32 = 48.0;
/// Props start this far over the floor, and fall.
const DROP: f32 = 4.0;
const TRIES_A_PROP: usize = 200;

#[derive(Clone, Copy)]
enum Setting {
    Free,
    AgainstAWall,
    /// With a heavy post right behind it, along the route.
    Wedged,
}

const MIX: [(Pushable, Setting); 8] = [
    (LIGHT_CRATE, Setting::Free),
    (HEAVY_CRATE, Setting::Free),
    (LIGHT_CRATE, Setting::Wedged),
    (LIGHT_BIN, Setting::Free),
    (LIGHT_CRATE, Setting::AgainstAWall),
    (HEAVY_CRATE, Setting::Free),
    (LIGHT_POST, Setting::AgainstAWall),
    (HEAVY_POST, Setting::Free),
];

fn size_of(prop: Pushable) -> Vec3 {
    glam::IVec3::from(prop.size).as_vec3()
}

/// The room that a prop needs. The engine moves it as the next larger hull, fixed to its lowest corner.
fn room_for(prop: Pushable, foot: Vec3) -> Bounds {
    let (size, hull) =
        (size_of(prop), if prop.size[0] > 36 { Vec3::splat(64.0) } else { Hull::Standing.half_size() * 2.0 });
    let corner = foot - size.with_z(0.0) / 2.0;
    Bounds::new(corner, corner + size.max(hull))
}

fn fits(scene: &Scene, room: Bounds) -> bool {
    let half = Hull::Crouched.half_size();
    let mut centres = Bounds::new(room.min + half, room.max - half).corners();
    centres.all(|centre| scene.fits(Hull::Crouched, centre))
}

/// A point on plain floor along a route between two random places, and the axis that is nearest to its heading.
fn point_on_a_route(
    graph: &Graph,
    reach: &Reach,
    planner: &mut Planner,
    random: &mut fastrand::Rng,
) -> Option<[Vec3; 2]> {
    let home = graph.spot_of(random.choice(&graph.map.layout.spawns)?)?.poly;
    let [from, to] = [(); 2].map(|()| reach.random_spot(graph, home, random));
    let route = planner.route_between(graph, &Traveller::fresh(graph.profile.game), from?, to?);
    let mut left = route.path()?.length() * random.f32();
    let leg = route.path()?.waypoints.windows(2).find(|leg| {
        left -= leg[0].spot.point.distance(leg[1].spot.point);
        left <= 0.0
    })?;
    let heading = (leg[0].spot.point - leg[1].spot.point).with_z(0.0);
    let axis = Vec3::AXES[heading.abs().max_position()] * -heading.signum();
    let spot = graph.locate(leg[1].spot.point.move_towards(leg[0].spot.point, -left))?;
    (leg[1].kind == Kind::Walk && graph.is_fit_to_visit(spot)).then_some([spot.point.round() + Vec3::Z * DROP, axis])
}

/// The props that one draw makes at a point of a route. A route hugs its corners, so they are moved aside until they fit.
fn arrange(
    scene: &Scene,
    (prop, setting): (Pushable, Setting),
    [point, ahead]: [Vec3; 2],
) -> Option<Vec<(Pushable, Vec3)>> {
    let has_room = |foot: &Vec3| fits(scene, room_for(prop, *foot));
    let shifts =
        [0.0, 12.0, 24.0].into_iter().flat_map(|far| surefoot::movement::compass().map(move |way| way.round() * far));
    let foot = shifts.map(|shift| point + shift.extend(0.0)).find(has_room)?;
    Some(match setting {
        Setting::Free => vec![(prop, foot)],
        Setting::AgainstAWall => {
            let slid = |side: Vec3| {
                let steps = (1..=WALL_REACH as u32).map(|step| foot + side * step as f32);
                steps.into_iter().find(|foot| !has_room(foot)).map(|blocked| blocked - side)
            };
            vec![(prop, [ahead, ahead.cross(Vec3::Z), -ahead.cross(Vec3::Z)].into_iter().find_map(slid)?)]
        }
        Setting::Wedged => {
            let behind = foot + ahead * ((size_of(prop).x + size_of(HEAVY_POST).x) / 2.0 + 2.0);
            fits(scene, room_for(HEAVY_POST, behind)).then(|| vec![(prop, foot), (HEAVY_POST, behind)])?
        }
    })
}

/// Nothing keeps a prop from closing a route.
pub fn scatter(graph: &Graph, count: usize, seed: u64) -> Result<Vec<(Pushable, Point)>> {
    let (layout, mut planner, mut random) = (&graph.map.layout, Planner::default(), fastrand::Rng::with_seed(seed));
    let (scene, reach) =
        (graph.map.fixed_scene(), Reach::new(graph, &Traveller::fresh(graph.profile.game), &mut planner));
    layout.spawns.first().context("the map has no spawn point")?;
    let exits = layout.triggers.iter().filter_map(|trigger| match &trigger.effect {
        Effect::Teleport { to, .. } => Some(*to),
        _ => None,
    });
    let arrivals = layout.spawns.iter().map(|spawn| spawn.origin).chain(exits);
    let mut taken: Vec<Bounds> = arrivals.map(|place| Bounds::around(place, Vec3::splat(ARRIVAL_CLEARANCE))).collect();
    taken.extend(layout.movers.iter().map(|mover| mover.range()));
    let mut placed = Vec::new();
    for mut kind in MIX.into_iter().cycle() {
        match count - placed.len() {
            0 => break,
            1 => kind.1 = Setting::Free,
            _ => {}
        }
        let box_of = |&(prop, foot): &(Pushable, Vec3)| {
            Bounds::around(foot + size_of(prop) * Vec3::Z / 2.0, size_of(prop) / 2.0)
        };
        let is_free = |prop: &(Pushable, Vec3)| taken.iter().all(|other| !other.touches(box_of(prop)));
        let draw = |_| arrange(&scene, kind, point_on_a_route(graph, &reach, &mut planner, &mut random)?);
        let props = (0..TRIES_A_PROP).filter_map(draw).find(|props| props.iter().all(is_free)).unwrap_or_default();
        ensure!(!props.is_empty(), "the routes of this map have room for only {} props", placed.len());
        taken.extend(props.iter().map(box_of));
        placed.extend(props.into_iter().map(|(prop, foot)| (prop, foot.as_ivec3().into())));
    }
    Ok(placed)
}
