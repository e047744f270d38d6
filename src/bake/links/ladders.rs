//! Proposes climbs. Every face of every ladder is covered in rungs, points where a player can hold on, so that
//! slanted, stacked, wide and teleporting ladders need no cases of their own.

use super::proof::landing_of;
use super::proposal::{Proposal, simplified};
use super::survey::Survey;
use crate::bake::BakeError;
use crate::map::{Brush, Effect, Hull};
use crate::nav::{Kind, Motion, Spot};
use crate::physics::ladder_normal;
use glam::{IVec3, Vec3};
use petgraph::graph::{DiGraph, NodeIndex};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

const ROW_SPACING: f32 = 16.0;
const COLUMN_SPACING: f32 = 20.0;
const RAIL_CLEARANCE: f32 = 3.0;
const NEIGHBOUR_DISTANCE: f32 = 36.0;
/// How far from a rung a floor may be, for getting on or off.
const ENTRY_REACH: f32 = 112.0;
/// From each floor, climbs are proposed to this many of the nearest others, and to the largest ones.
const NEAREST_EXITS: usize = 10;
const LARGEST_EXITS: usize = 6;
const MAX_RUNGS: usize = 200_000;

#[derive(Debug, Clone, Copy)]
struct Rung {
    /// Where the feet of a standing body would be.
    feet: Vec3,
    facing: Vec3,
    /// Above zero where holding on is awkward: off the middle, or with no room to stand.
    awkwardness: f32,
    /// Where it sends whoever touches it.
    teleport: Option<Vec3>,
}

/// A floor, and the rung by which to get on or off there.
#[derive(Clone, Copy)]
struct Entry {
    spot: Spot,
    rung: NodeIndex,
    /// False where the ladder is left by being teleported off it.
    can_mount: bool,
}

fn standing(survey: &Survey) -> Hull {
    survey.profiles[0].body().standing
}

fn rungs_of(survey: &Survey, ladder: &Brush, facing: Vec3) -> Vec<Rung> {
    let (hull, scene, tall) = (survey.mesh.hull, &survey.scene, standing(survey));
    let (centre, size) = (ladder.bounds.centre(), ladder.bounds.size().min(Vec3::splat(8192.0)));
    let across = facing.cross(Vec3::Z);
    let (half_width, half_depth) =
        (size.dot(across.abs()) / 2.0, size.dot(facing.abs()) / 2.0 + hull.half_size().x + 4.0);
    let columns = ((half_width - 2.0).max(0.0) / COLUMN_SPACING).ceil() as i32;
    let rows = ((size.z / 2.0 + hull.half_size().z - 2.0) / ROW_SPACING).ceil() as i32;
    let rung_at = |(column, row): (i32, i32)| {
        let aside = (half_width - 2.0) * column as f32 / columns.max(1) as f32;
        let middle =
            centre + across * aside + Vec3::Z * (size.z / 2.0 + hull.half_size().z - 2.0) * row as f32 / rows as f32;
        let face = ladder.trace(&scene.bsp, hull, middle - facing * half_depth, middle + facing * half_depth);
        let held = face.end + facing * 0.25;
        // Hard against a rail, the least error would keep a body off the ladder.
        let room = |side: f32| f32::from(scene.fits(hull, held + across * side * RAIL_CLEARANCE));
        let point = held + across * (room(1.0) - room(-1.0)) * RAIL_CLEARANCE;
        let normal = ladder_normal(scene, ladder, point).filter(|_| !face.is_clear() && scene.fits(hull, point))?;
        let teleport = scene.triggers_at(tall, point).find_map(|trigger| match trigger.effect {
            Effect::Teleport { to, .. } => Some(to),
            _ => None,
        });
        let awkwardness = aside.abs() / half_width.max(1.0) * 0.3 + if scene.fits(tall, point) { 0.0 } else { 2.0 };
        (normal.dot(facing) < -0.3).then(|| Rung {
            feet: point - tall.lift(),
            facing: -normal.with_z(0.0).normalize(),
            awkwardness,
            teleport,
        })
    };
    let wanted = (-columns..=columns).take_while(|_| survey.job.is_wanted());
    wanted.flat_map(|column| (-rows..=rows).map(move |row| (column, row))).filter_map(rung_at).collect()
}

fn join_rungs(survey: &Survey, rungs: &mut DiGraph<Rung, f32>) {
    let bucket = |point: Vec3| (point / NEIGHBOUR_DISTANCE).floor().as_ivec3();
    let mut buckets: FxHashMap<IVec3, Vec<NodeIndex>> = FxHashMap::default();
    for index in rungs.node_indices() {
        buckets.entry(bucket(rungs[index].feet)).or_default().push(index);
    }
    let lift = standing(survey).lift();
    for index in rungs.node_indices().take_while(|_| survey.job.is_wanted()) {
        let rung = rungs[index];
        let place = rung.teleport.unwrap_or(rung.feet);
        let around =
            (0..27).filter_map(|cell| buckets.get(&(bucket(place) + IVec3::new(cell % 3, cell / 3 % 3, cell / 9) - 1)));
        for &other in around.flatten().filter(|&&other| other != index) {
            let (next, distance) = (rungs[other], rungs[other].feet.distance(place));
            let is_in_line = rung.teleport.is_some() && next.teleport.is_none()
                || rung.teleport.is_none() && rung.facing.dot(next.facing) > 0.7;
            if distance <= NEIGHBOUR_DISTANCE
                && is_in_line
                && survey.scene.trace(survey.mesh.hull, place + lift, next.feet + lift).is_clear()
            {
                rungs.add_edge(index, other, distance * (1.0 + next.awkwardness));
            }
        }
    }
}

/// The best few ways on and off among some rungs: one for each floor, side and stretch of a wide ladder.
fn entries(survey: &Survey, rungs: &DiGraph<Rung, f32>, group: &[NodeIndex]) -> Vec<Entry> {
    let mut options: BTreeMap<_, Vec<(f32, Entry)>> = BTreeMap::new();
    let mut teleports: Vec<(Vec3, Entry)> = Vec::new();
    for &index in group.iter().take_while(|_| survey.job.is_wanted()) {
        let rung = rungs[index];
        if let Some(to) = rung.teleport {
            let is_new = rungs.neighbors(index).next().is_none()
                && !teleports
                    .iter()
                    .any(|(known, entry)| *known == to && rungs[entry.rung].feet.distance(rung.feet) < 24.0);
            teleports.extend(
                is_new
                    .then(|| landing_of(survey, to))
                    .flatten()
                    .map(|spot| (to, Entry { spot, rung: index, can_mount: false })),
            );
            continue;
        }
        for spot in survey.mesh.spots_near(rung.feet, ENTRY_REACH, -72.0..56.0) {
            let offset = spot.point - rung.feet;
            let distance = offset.truncate().length() + (offset.z + 6.0).abs() + rung.awkwardness * 8.0;
            let stretch = (rung.feet.truncate() / 160.0).floor().as_ivec2().to_array();
            let key = (
                survey.island(spot),
                (spot.point.z / 48.0).floor() as i32,
                stretch,
                (rung.facing * 0.9).round().as_ivec3().to_array(),
            );
            options.entry(key).or_default().push((distance, Entry { spot, rung: index, can_mount: true }));
        }
    }
    let best = options.into_values().take_while(|_| survey.job.is_wanted()).filter_map(|mut options| {
        options.sort_by(|a, b| a.0.total_cmp(&b.0));
        options.into_iter().take(12).find_map(|(_, entry)| {
            let rung = rungs[entry.rung];
            let offset = (entry.spot.point - rung.feet).truncate();
            // Standing clear of the ladder, so that it is not held by accident.
            let away = if offset.length() > 6.0 { offset.normalize() } else { -rung.facing.truncate() };
            let spot =
                survey.footing(survey.stepped(entry.spot, away, if offset.length() > 6.0 { 10.0 } else { 20.0 }))?;
            let held = rung.feet + standing(survey).lift() - survey.mesh.hull.lift();
            let is_clear_at = |z: f32| survey.is_clear(&[held, held.with_z(z), spot.point.with_z(z), spot.point]);
            let is_free = survey.scene.ladder_at(standing(survey), spot.point + standing(survey).lift()).is_none();
            (is_free && (is_clear_at(spot.point.z + 1.0) || is_clear_at(held.z.max(spot.point.z) + 12.0)))
                .then_some(Entry { spot, ..entry })
        })
    });
    best.chain(teleports.into_iter().map(|(_, entry)| entry)).collect()
}

fn climb(rungs: &DiGraph<Rung, f32>, from: Entry, to: Entry) -> Option<Proposal> {
    let (_, way) = petgraph::algo::astar(rungs, from.rung, |rung| rung == to.rung, |edge| *edge.weight(), |_| 0.0)?;
    let legs = way.split_inclusive(|&rung| rungs[rung].teleport.is_some());
    let via = legs.flat_map(|leg| {
        let mut points = simplified(&leg.iter().map(|&rung| rungs[rung].feet).collect::<Vec<_>>(), 7.0);
        // A rung counts as reached from a little way off, so the climb must aim beyond a teleporter's edge.
        if let [.., before, last] = &mut points[..]
            && leg.last().is_some_and(|&rung| rungs[rung].teleport.is_some())
        {
            *last += (*last - *before).normalize_or_zero() * 24.0;
        }
        points
    });
    let kind = if way.iter().any(|&rung| rungs[rung].teleport.is_some()) { Kind::Teleport } else { Kind::Ladder };
    Some(Proposal::new(kind, Motion::Ladder, from.spot, to.spot).via(via.collect()).facing(rungs[from.rung].facing))
}

pub(super) fn propose(survey: &Survey) -> Result<Vec<Proposal>, BakeError> {
    let (job, mut rungs) = (survey.job, DiGraph::new());
    for ladder in &survey.map.layout.ladders {
        for rung in
            [Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::NEG_Y].into_iter().flat_map(|facing| rungs_of(survey, ladder, facing))
        {
            rungs.add_node(rung);
        }
        job.check()?;
        if rungs.node_count() > MAX_RUNGS {
            return Err(BakeError::TooLarge);
        }
    }
    join_rungs(survey, &mut rungs);
    job.check()?;
    let mut joined = petgraph::unionfind::UnionFind::new(rungs.node_count());
    for edge in rungs.raw_edges() {
        joined.union(edge.source(), edge.target());
    }
    let mut groups: BTreeMap<NodeIndex, Vec<NodeIndex>> = BTreeMap::new();
    for index in rungs.node_indices() {
        groups.entry(joined.find(index)).or_default().push(index);
    }

    let proposals = job.map_owned(groups.into_values().collect(), |group| {
        // A search clears memory for every node of its graph, so each ladder gets a graph of its own.
        let rungs =
            rungs.filter_map(|index, rung| group.binary_search(&index).ok().map(|_| *rung), |_, cost| Some(*cost));
        let entries = entries(survey, &rungs, &rungs.node_indices().collect::<Vec<_>>());
        let mut proposals = Vec::new();
        for &from in entries.iter().filter(|entry| entry.can_mount) {
            job.check()?;
            let mut exits: Vec<Entry> = entries
                .iter()
                .copied()
                .filter(|to| to.rung != from.rung || survey.island(to.spot) != survey.island(from.spot))
                .collect();
            exits.sort_by(|a, b| {
                a.spot.point.distance(from.spot.point).total_cmp(&b.spot.point.distance(from.spot.point))
            });
            let nearest = NEAREST_EXITS.min(exits.len());
            exits[nearest..].sort_by_key(|exit| std::cmp::Reverse(survey.islands[survey.island(exit.spot)].len()));
            proposals
                .extend(exits.into_iter().take(NEAREST_EXITS + LARGEST_EXITS).filter_map(|to| climb(&rungs, from, to)));
        }
        Ok(proposals)
    })?;
    Ok(proposals.into_iter().flatten().collect())
}
